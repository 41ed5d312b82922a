//! The screen where the birds for a battle are chosen.

use bevy::prelude::*;
use lian_content::{Hue, Library, Theme};
use lian_tiles::battle::{Bird, Handicap, Seat};

use super::{
    BIRDS,
    referee::{self, Contender},
};
use crate::app::{
    platform::{players::Players, store::on_player_change},
    play::{
        battle::{
            levels::BattleChoice,
            parts::{bird_name, bird_picture, handicap_stepper, legend},
            stats::{is_beaten, next_bird},
        },
        computer::portrait::Mood,
        stats::Stats,
    },
    shell::prelude::*,
};

const MOST_BIRDS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    on_player_change(app, |world| world.insert_resource(Form::default()));
    app.init_resource::<Form>().add_screen(BIRDS, view);
}

#[derive(Resource, Clone, Default)]
struct Form {
    /// The chosen birds, the latest choice last. Until the player chooses, there is the next bird to beat.
    chosen: Vec<Bird>,
    handicap: Handicap,
}

impl Form {
    fn birds(&self, stats: &Stats) -> Vec<Bird> {
        match self.chosen.is_empty() {
            true => vec![next_bird(stats)],
            false => self.chosen.clone(),
        }
    }
}

/// `birds` with `bird` in place of the earliest choice.
fn with_bird(birds: &[Bird], bird: Bird) -> Vec<Bird> {
    let place = birds.iter().position(|&chosen| chosen == bird);
    let mut birds = birds.to_vec();
    birds.remove(place.unwrap_or(0));
    birds.push(bird);
    birds
}

/// `birds` with the earliest choices left out, or with their nearest neighbours added.
fn with_count(birds: &[Bird], count: usize) -> Vec<Bird> {
    let latest = birds.last().map_or(0, |&bird| u8::from(bird));
    let mut others = Vec::from_iter(Bird::all().filter(|bird| !birds.contains(bird)));
    others.sort_by_key(|&bird| u8::from(bird).abs_diff(latest));
    let mut all = Vec::from_iter(birds.iter().rev().copied().chain(others).take(count));
    all.reverse();
    all
}

/// Starts a battle in which `next` takes the place of the slowest bird.
pub(super) fn challenge(next: Bird) -> Callback {
    let choose = move |mut form: ResMut<Form>, series: If<Res<referee::Series>>| {
        let mut birds = Vec::from_iter(series.contenders.iter().filter_map(|it| it.seat.bird));
        birds.sort();
        form.chosen = with_bird(&birds, next);
    };
    choose.into_callback().then(start)
}

fn start(
    (form, stats): (Res<Form>, Res<Stats>),
    (players, locale): (Res<Players>, Res<Locale>),
    mut commands: Commands,
) {
    let name = Some(players.current().name.clone()).filter(|name| !name.trim().is_empty());
    let player = Contender {
        name: name.unwrap_or_else(|| t!(locale, "the-player")),
        seat: Seat {
            handicap: form.handicap,
            ..default()
        },
        picture: Some(players.current().picture),
        device: None,
    };
    let bird = |bird| Contender {
        name: bird_name(&locale, bird),
        seat: Seat::of(bird),
        picture: None,
        device: None,
    };
    let birds = form.birds(&stats).into_iter().map(bird);
    commands.run_with(
        referee::start,
        Vec::from_iter([player].into_iter().chain(birds)),
    );
}

fn view(
    (form, choice): (Res<Form>, Res<BattleChoice>),
    (stats, library): (Res<Stats>, Res<Library>),
    (locale, theme): (Res<Locale>, Res<Theme>),
) -> Option<View> {
    let (birds, (_, level)) = (form.birds(&stats), choice.level(&library)?);
    let choose = set(|form: &mut Form, birds| form.chosen = birds);
    let card = |(bird, keys)| {
        let is_chosen = birds.contains(&bird);
        let note = match is_beaten(&stats, bird) {
            true => text(Type::Small, t!(locale, "beaten")).ink(Hue::Jade),
            false => text(
                Type::Small,
                t!(locale, "opponent-level", level = u8::from(bird)),
            ),
        };
        let words = column(0.0).children([
            text(Type::Heading, bird_name(&locale, bird)).unbroken(),
            note.unbroken(),
        ]);
        let face = bird_picture(bird, if is_chosen { Mood::Happy } else { Mood::Calm }, 60.0);
        let card = button_with([face, words.grow()])
            .chosen(is_chosen)
            .unshown_keys(keys);
        snug(card.on(choose.with(with_bird(&birds, bird)))).with(|node| node.column_gap = px(S))
    };
    let about = text(
        Type::Body,
        t!(locale, &format!("bird-{}-text", birds.last()?)),
    );
    let counts = (1..=MOST_BIRDS).map(|count| {
        (
            t!(locale, "bird-count", count = count),
            with_count(&birds, count),
        )
    });
    let handicap = handicap_stepper(
        &locale,
        level,
        form.handicap,
        set(|form: &mut Form, it| form.handicap = it),
    );
    let choices = grid(
        M,
        2,
        [
            lian_ui::widgets::choice(counts, birds.clone(), choose.clone()),
            handicap,
            choice.level_button(&locale, &theme, &library)?,
            row(0.0).child(choice.attacks_switch(&locale).grow()),
        ],
    );
    let attacks = choice.has_attacks.then(|| legend(&locale, 4));
    let start = command(&locale, "start-battle", &["G"])
        .primary()
        .on(start)
        .height(46.0);
    let cards = grid(S, 4, Bird::all().zip(DIGITS).map(card));
    let body = column(M)
        .children([cards, about.ink(Hue::InkSoft).unbroken().clipped(), choices])
        .child(attacks)
        .child(start);
    Some(page(&locale, "battle-birds", 860.0, [body]))
}
