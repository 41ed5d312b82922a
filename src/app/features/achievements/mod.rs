//! The Achievements screen, with three tabs: the achievements, the rewards that stars earn,
//! and the player's statistics.
//!
//! Other features register their achievements in [`StatGroups`], and count the statistics in
//! [`Stats`]. This file draws the screen, and `awards.rs` awards and announces the achievements.

mod awards;
mod medal;

use bevy::prelude::*;
use lian_content::{Hue, Icon, Theme};

use crate::app::{
    play::{
        achievements::{Achievement, StatGroups},
        icons::icon,
        stats::{Stat, Stats},
        tiles::progress::Progress,
    },
    shell::{
        prelude::*,
        rewards::{Reward, RewardKind, UsedRewards},
    },
};

const ACHIEVEMENTS: Screen = Screen::new("Achievements");
const COLUMNS: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Tab>()
        .add_plugins(awards::plugin)
        .add_screen(ACHIEVEMENTS, view)
        .add_menu_entry(
            MenuSection::More.at(0, 1),
            link_to("achievements", &["T"], ACHIEVEMENTS),
        );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Achievements,
    Rewards,
    Statistics,
}

fn view(
    tab: Res<Tab>,
    (stats, groups): (Res<Stats>, Res<StatGroups>),
    (used, progress): (Res<UsedRewards>, Res<Progress>),
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> View {
    let earned = groups
        .achievements()
        .filter(|it| stats.achievements.contains_key(it.name))
        .count();
    let tabs = [
        (
            format!(
                "{} {earned} / {}",
                t!(locale, "achievements"),
                groups.achievements().count()
            ),
            Tab::Achievements,
        ),
        (t!(locale, "rewards"), Tab::Rewards),
        (t!(locale, "figures"), Tab::Statistics),
    ];
    let tabs = tabs.into_iter().zip(DIGITS).map(|((label, other), keys)| {
        button(label)
            .keys(keys)
            .chosen(other == *tab)
            .on(insert(other))
    });
    let body = match *tab {
        Tab::Achievements => achievements(&locale, &theme, &stats, &groups),
        Tab::Rewards => rewards(&locale, &theme, &stats, &used).child(trophies(&locale, &progress)),
        Tab::Statistics => statistics(&locale, &stats, &groups),
    };
    page(
        &locale,
        "achievements",
        860.0,
        [equal_row(S, tabs), body.height(412.0)],
    )
}

/// Lists all achievements, with the earned ones first.
fn achievements(locale: &Locale, theme: &Theme, stats: &Stats, groups: &StatGroups) -> View {
    let entry = |achievement: &Achievement| {
        let &Achievement {
            name, stat, goal, ..
        } = achievement;
        let day = stats.achievements.get(name);
        let progress = match day {
            Some(day) => text(Type::Small, format!("✓ {}", day_words(locale, *day))).ink(Hue::Jade),
            None => gauge(stats.get(stat) as f32 / goal as f32, Hue::Jade),
        };
        let words = column(2.0).grow().children([
            text(Type::Heading, achievement.title(locale))
                .unbroken()
                .clipped(),
            text(Type::Small, achievement.task(locale)),
            progress,
        ]);
        strip()
            .padding(S)
            .with(|node| node.min_height = px(84))
            .children([achievement.medal(theme, day.is_some()), words])
    };
    let mut all = Vec::from_iter(groups.achievements());
    all.sort_by_key(|it| !stats.achievements.contains_key(it.name));
    grid(S, COLUMNS, all.into_iter().map(entry)).scrolling()
}

fn rewards(locale: &Locale, theme: &Theme, stats: &Stats, used: &UsedRewards) -> View {
    let stars = stats.get(Stat::STARS);
    let option = |reward: Reward| {
        let price = row(2.0).children([
            icon(Icon::Star, theme, Hue::Gold),
            text(Type::Small, reward.stars().to_string()).unbroken(),
        ]);
        let name = text(Type::Small, reward.name(locale))
            .ink(Hue::Ink)
            .unbroken();
        let face = column(2.0)
            .centred()
            .children([reward.sample(64.0), name, price]);
        let button = button_with([face])
            .enabled(stars >= reward.stars())
            .chosen(used.has(reward));
        snug(button.on(UsedRewards::toggle(reward)))
    };
    let shelf = |kind: RewardKind| {
        let rewards = Reward::all().filter(|reward| reward.kind() == kind);
        column(XS).children([
            text(Type::Heading, variant(locale, "rewards", kind)),
            grid(S, 6, rewards.map(option)),
        ])
    };
    column(M)
        .keyed("rewards")
        .scrolling()
        .child(text(Type::Body, t!(locale, "rewards-text", stars = stars)))
        .children(RewardKind::ALL.map(shelf))
}

/// A cup for each month whose daily boards have all been cleared.
fn trophies(locale: &Locale, progress: &Progress) -> View {
    let cup = |first: jiff::civil::Date| {
        let month = t!(
            locale,
            "month-of-year",
            month = first.month(),
            year = first.year().to_string()
        );
        column(2.0).centred().children([
            drawing("endings/trophy", Vec2::splat(72.0)),
            text(Type::Small, month).unbroken(),
        ])
    };
    column(XS).children([
        text(Type::Heading, t!(locale, "trophies")),
        text(Type::Small, t!(locale, "trophies-text")),
        grid(S, 6, progress.full_months().map(cup)),
    ])
}

fn statistics(locale: &Locale, stats: &Stats, groups: &StatGroups) -> View {
    let stat_box = |stat: Stat| {
        well(0.0)
            .centred()
            .child(text(Type::Figure, stats.get(stat).to_string()))
            .child(text(Type::Small, variant(locale, "figure", stat.name())).unbroken())
    };
    let boxes = |game| grid(S, 4, groups.shown(game).map(stat_box));
    column(M).keyed("figures").children([
        text(Type::Heading, t!(locale, "tiles")),
        boxes(GameKind::Lianliankan),
        text(Type::Heading, t!(locale, "gomoku")),
        boxes(GameKind::Gomoku),
    ])
}
