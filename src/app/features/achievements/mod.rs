//! The Achievements screen, with three tabs: the achievements, the match effects that stars unlock
//! (each a [`Charm`]), and the player's statistics.
//!
//! Other features count the statistics in [`Stats`]. Start with `list.rs`, which defines the
//! achievements. `awards.rs` awards and announces them, and this file draws the screen.

mod awards;
mod list;

use bevy::prelude::*;
use lian_content::{Hue, Icon, Theme, graphic::Inset};
use list::Achievement;

use crate::app::{
    platform::settings::{Charm, Settings},
    play::{
        icons::icon,
        stats::{Stat, Stats},
    },
    shell::prelude::*,
};

const ACHIEVEMENTS: Screen = Screen::new("Achievements");
const COLUMNS: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Tab>()
        .add_plugins(awards::plugin)
        .add_screen(ACHIEVEMENTS, view)
        .add_menu_entry(
            MenuSection::Home.at(1, 0),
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
    stats: Res<Stats>,
    settings: Res<Settings>,
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> View {
    let earned = list::ALL
        .iter()
        .filter(|it| stats.achievements.contains_key(it.0))
        .count();
    let tabs = [
        (
            format!(
                "{} {earned} / {}",
                t!(locale, "achievements"),
                list::ALL.len()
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
        Tab::Achievements => achievements(&locale, &theme, &stats),
        Tab::Rewards => rewards(&locale, &theme, &stats, settings.charm),
        Tab::Statistics => statistics(&locale, &stats),
    };
    page(
        &locale,
        "achievements",
        860.0,
        [equal_row(S, tabs), body.height(412.0)],
    )
}

/// Lists all achievements, with the earned ones first.
fn achievements(locale: &Locale, theme: &Theme, stats: &Stats) -> View {
    let entry = |&achievement: &Achievement| {
        let Achievement(name, stat, goal) = achievement;
        let day = stats.achievements.get(name);
        let progress = match day {
            Some(day) => text(Type::Small, format!("✓ {day}")).ink(Hue::Jade),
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
    let mut all = list::ALL.to_vec();
    all.sort_by_key(|it| !stats.achievements.contains_key(it.0));
    grid(S, COLUMNS, all.iter().map(entry)).scrolling()
}

fn rewards(locale: &Locale, theme: &Theme, stats: &Stats, chosen: Option<Charm>) -> View {
    let stars = stats.get(Stat::Stars);
    let choose = set(|settings: &mut Settings, charm| settings.charm = charm);
    let option = |charm: Charm| {
        let sample = Inset::new(&illustration(&charm.illustration()), Vec2::splat(64.0));
        let price = row(XS).children([
            icon(Icon::Star, theme, Hue::Gold),
            text(Type::Body, charm.stars().to_string()),
        ]);
        let name = text(Type::Heading, variant(locale, "charm", charm)).unbroken();
        let face = column(XS)
            .centred()
            .children([picture(sample.into(), 64.0), name, price]);
        button_with([face])
            .enabled(stars >= charm.stars())
            .chosen(chosen == Some(charm))
            .on(choose.with(Some(charm)))
            .height(150.0)
    };
    let plain = button(t!(locale, "no-charm"))
        .chosen(chosen.is_none())
        .on(choose.with(None));
    column(M).keyed("rewards").children([
        text(Type::Body, t!(locale, "rewards-text", stars = stars)),
        grid(S, COLUMNS, Charm::ALL.map(option)),
        plain,
    ])
}

fn statistics(locale: &Locale, stats: &Stats) -> View {
    use Stat::*;
    let stat_box = |&stat: &Stat| {
        well(0.0)
            .centred()
            .child(text(Type::Figure, stats.get(stat).to_string()))
            .child(text(Type::Small, variant(locale, "figure", stat)).unbroken())
    };
    let tiles = [
        Pairs,
        Boards,
        LongestCombo,
        BestScore,
        Stars,
        Dailies,
        LongestStreak,
        EndlessBoard,
    ];
    let gomoku = [GomokuGames, ComputerWins, StrongestBeaten, Puzzles];
    column(M).keyed("figures").children([
        text(Type::Heading, t!(locale, "tiles")),
        grid(S, 4, tiles.iter().map(stat_box)),
        text(Type::Heading, t!(locale, "gomoku")),
        grid(S, 4, gomoku.iter().map(stat_box)),
        text(Type::Small, t!(locale, "figures-text")),
    ])
}
