//! Awards each achievement and reward as its figure is reached, and says so in a corner.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;
use lian_content::{Hue, Theme, graphic::Inset};
use lian_runtime::Wake;
use lian_ui::{UiSystems, schedule::Interface};

use super::list::{self, Achievement};
use crate::{
    app::{
        platform::settings::Charm,
        play::{
            finale::Finale,
            stats::{Stat, Stats},
        },
        shell::prelude::*,
    },
    audio::{PlaySound, Sound},
};

const LIFETIME: Duration = Duration::from_millis(3500);

pub(super) fn plugin(app: &mut App) {
    let systems = (award.run_if(resource_changed::<Stats>), announce);
    app.init_resource::<News>()
        .add_overlay(Layer::Toast, view)
        .add_systems(Interface, systems.chain().in_set(UiSystems::Prepare));
}

#[derive(Clone, Copy)]
enum Award {
    Achievement(Achievement),
    /// So many at once, as when stored progress is first credited.
    Several(usize),
    Charm(Charm),
}

#[derive(Resource, Default)]
struct News {
    waiting: VecDeque<Award>,
    /// With when it goes.
    shown: Option<(Award, Duration)>,
}

fn award(mut stats: ResMut<Stats>, mut news: ResMut<News>, mut stars_before: Local<Option<u32>>) {
    let is_due =
        |it: &&Achievement| stats.get(it.1) >= it.2 && !stats.achievements.contains_key(it.0);
    let due: Vec<_> = list::ALL.iter().filter(is_due).copied().collect();
    for achievement in &due {
        stats
            .achievements
            .insert(achievement.0.into(), jiff::Zoned::now().date());
    }
    match due.len() {
        0 => {}
        1..=2 => news.waiting.extend(due.into_iter().map(Award::Achievement)),
        count => news.waiting.push_back(Award::Several(count)),
    }
    let stars = stats.get(Stat::Stars);
    let before = stars_before.replace(stars).unwrap_or(stars);
    for charm in Charm::ALL
        .into_iter()
        .filter(|charm| before < charm.stars() && charm.stars() <= stars)
    {
        news.waiting.push_back(Award::Charm(charm));
    }
}

/// The end of a game has its own moment first.
fn announce(
    mut news: ResMut<News>,
    finale: Option<Res<Finale>>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut sounds: MessageWriter<PlaySound>,
) {
    let now = time.elapsed();
    if news.shown.is_some_and(|(_, until)| until <= now) {
        news.shown = None;
    }
    if news.shown.is_none() && finale.is_none() && !news.waiting.is_empty() {
        news.shown = news
            .waiting
            .pop_front()
            .map(|award| (award, now + LIFETIME));
        sounds.write(PlaySound::new(Sound::Fanfare));
    }
    if let Some((_, until)) = news.shown {
        wake.after(until - now);
    }
}

fn view(news: Res<News>, locale: Res<Locale>, theme: Res<Theme>) -> Option<View> {
    let (emblem, title, detail) = match news.shown?.0 {
        Award::Achievement(it) => (
            it.medal(&theme, true),
            t!(locale, "achievement-earned", name = it.title(&locale)),
            it.task(&locale),
        ),
        Award::Several(count) => (
            list::ALL[0].medal(&theme, true),
            t!(locale, "achievements"),
            t!(locale, "achievements-earned", count = count),
        ),
        Award::Charm(charm) => {
            let sample = Inset::new(&illustration(&charm.illustration()), Vec2::splat(52.0));
            (
                picture(sample.into(), 52.0),
                variant(&locale, "charm", charm),
                t!(locale, "reward-earned"),
            )
        }
    };
    let words = column(0.0).children([
        text(Type::Heading, &title).unbroken(),
        text(Type::Small, &detail).unbroken(),
    ]);
    let banner = strip()
        .skin(Skin::Toast)
        .described(format!("{title}: {detail}"))
        .keyed(title)
        .with(|node| node.min_width = px(288))
        .children([emblem.moving(Motion::Pop), words.ink(Hue::Card)]);
    Some(
        overlay()
            .with(|node| {
                (node.align_items, node.padding) = (AlignItems::End, UiRect::axes(px(L), px(M)))
            })
            .child(banner),
    )
}
