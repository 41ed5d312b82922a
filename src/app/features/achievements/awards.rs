//! Awards an achievement when its goal is reached, and announces it in a banner.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;
use lian_content::{Hue, Theme};
use lian_runtime::Wake;
use lian_ui::{UiSystems, schedule::Interface};

use crate::{
    app::{
        play::{
            achievements::{Achievement, StatGroups},
            finale::Finale,
            stats::Stats,
        },
        shell::prelude::*,
    },
    audio::{PlaySound, Sound},
};

const BANNER_TIME: Duration = Duration::from_millis(3500);

pub(super) fn plugin(app: &mut App) {
    let systems = (award.run_if(resource_changed::<Stats>), announce);
    app.init_resource::<Announcements>()
        .add_overlay(Layer::Toast, view)
        .add_systems(Interface, systems.chain().in_set(UiSystems::Prepare));
}

#[derive(Clone, Copy)]
enum Award {
    Achievement(&'static Achievement),
    /// Several achievements earned together, for example from an old save: the first, and how many.
    Several(&'static Achievement, usize),
}

#[derive(Resource, Default)]
struct Announcements {
    waiting: VecDeque<Award>,
    /// The award in the banner, and the time when the banner disappears.
    shown: Option<(Award, Duration)>,
}

fn award(
    mut stats: ResMut<Stats>,
    groups: Res<StatGroups>,
    mut announcements: ResMut<Announcements>,
) {
    let is_due = |it: &&Achievement| {
        stats.get(it.stat) >= it.goal && !stats.achievements.contains_key(it.name)
    };
    let due: Vec<_> = groups.achievements().filter(is_due).collect();
    for achievement in &due {
        stats
            .achievements
            .insert(achievement.name.into(), jiff::Zoned::now().date());
    }
    match due.len() {
        0 => {}
        1..=2 => announcements
            .waiting
            .extend(due.into_iter().map(Award::Achievement)),
        count => announcements
            .waiting
            .push_back(Award::Several(due[0], count)),
    }
}

/// Shows the waiting awards one at a time. A new banner waits while a game's [`Finale`] exists, so
/// that it does not compete with the end of the game.
fn announce(
    mut announcements: ResMut<Announcements>,
    finale: Option<Res<Finale>>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut sounds: MessageWriter<PlaySound>,
) {
    let now = time.elapsed();
    if announcements.shown.is_some_and(|(_, until)| until <= now) {
        announcements.shown = None;
    }
    if announcements.shown.is_none() && finale.is_none() && !announcements.waiting.is_empty() {
        announcements.shown = announcements
            .waiting
            .pop_front()
            .map(|award| (award, now + BANNER_TIME));
        sounds.write(PlaySound::new(Sound::Fanfare));
    }
    if let Some((_, until)) = announcements.shown {
        wake.after(until - now);
    }
}

fn view(announcements: Res<Announcements>, locale: Res<Locale>, theme: Res<Theme>) -> Option<View> {
    let (emblem, title, detail) = match announcements.shown?.0 {
        Award::Achievement(it) => (
            it.medal(&theme, true),
            t!(locale, "achievement-earned", name = it.title(&locale)),
            it.task(&locale),
        ),
        Award::Several(first, count) => (
            first.medal(&theme, true),
            t!(locale, "achievements"),
            t!(locale, "achievements-earned", count = count),
        ),
    };
    let words = column(0.0).children([
        text(Type::Heading, &title).unbroken(),
        text(Type::Small, &detail).unbroken(),
    ]);
    // In a game, the banner covers the level's name, and not the time or the tiles.
    let banner = strip()
        .padding(XS)
        .skin(Skin::Toast)
        .described(format!("{title}: {detail}"))
        .keyed(title)
        .with(|node| node.padding.right = px(L))
        .children([emblem.moving(Motion::Pop), words.ink(Hue::Card)]);
    Some(
        overlay()
            .with(|node| {
                (node.align_items, node.padding) = (AlignItems::Start, UiRect::axes(px(60), px(2)))
            })
            .child(banner),
    )
}
