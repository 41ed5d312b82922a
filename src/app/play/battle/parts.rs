//! The pictures and controls that the screens about battles share.

use bevy::prelude::*;
use lian_content::Hue;
use lian_tiles::{
    Level,
    battle::{Attack, Bird, Handicap, Team},
};

use crate::app::{
    platform::players::Animal,
    play::{
        computer::portrait::{Mood, portrait},
        icons::player_picture,
    },
    shell::prelude::*,
};

pub(super) fn attack_picture(attack: Attack, side: f32) -> View {
    drawing(
        &format!("attacks/{attack:?}").to_lowercase(),
        Vec2::splat(side),
    )
}

/// The birds of the battles are those of Gomoku.
pub(crate) fn bird_picture(bird: Bird, mood: Mood, side: f32) -> View {
    let level = u8::from(bird).try_into().unwrap_or_default();
    picture(portrait(level, mood, side).into(), side)
}

pub(crate) fn bird_name(locale: &Locale, bird: Bird) -> String {
    t!(locale, &format!("opponent-{bird}"))
}

/// The picture of a bird, or else of a person. A person whose own picture is not known here gets
/// one by their number.
pub(crate) fn face(
    bird: Option<Bird>,
    mood: Mood,
    (own, number): (Option<Animal>, u32),
    side: f32,
) -> View {
    match bird {
        Some(bird) => bird_picture(bird, mood, side),
        None => player_picture(
            own.unwrap_or(Animal::ALL[number as usize % Animal::ALL.len()]),
            side,
        ),
    }
}

pub(crate) fn team_hue(team: Team) -> Hue {
    match team {
        Team::Red => Hue::Vermilion,
        Team::Green => Hue::Jade,
    }
}

/// The four attacks, each with its picture and what it does.
pub(crate) fn legend(locale: &Locale, columns: usize) -> View {
    let entry = |attack| {
        let words = column(0.0).grow().children([
            text(Type::Heading, variant(locale, "attack", attack)).unbroken(),
            text(Type::Small, variant(locale, "attack-text", attack)),
        ]);
        row(S).children([attack_picture(attack, 44.0), words])
    };
    grid(S, columns, Attack::ALL.map(entry))
}

/// Such as "7 pairs fewer".
pub(crate) fn handicap_words(locale: &Locale, level: &Level, handicap: Handicap) -> String {
    match handicap.head_start(level.pairs()) {
        0 => t!(locale, "handicap-none"),
        count => t!(locale, "handicap-pairs", count = count),
    }
}

pub(crate) fn handicap_stepper(
    locale: &Locale,
    level: &Level,
    current: Handicap,
    set: Callback<Handicap>,
) -> View {
    stepper(
        handicap_words(locale, level, current),
        &Handicap::ALL,
        current,
        set,
    )
    .named(&t!(locale, "handicap"))
}
