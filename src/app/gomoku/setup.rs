//! The screen where the rules of a game are chosen.

use std::num::NonZeroU32;

use bevy::prelude::*;
use lian_gomoku::{Clock, FoulMode, Game, Opening, Rule, Rules, Size};

use super::{series, words};
use crate::{
    app::{
        language::local,
        page::{framed, labelled},
        screen::{RulesFor, Screen},
        settings::Settings,
    },
    content::Library,
    ui::{Type, View, space::*, t, widgets::*},
};

const MINUTES: [u32; 12] = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120];
const INCREMENTS: [u32; 8] = [0, 1, 2, 3, 5, 10, 20, 30];
const MOVE_SECONDS: [u32; 9] = [5, 10, 15, 20, 30, 45, 60, 120, 300];

fn game_clock(minutes: u32, increment: u32) -> Clock {
    NonZeroU32::new(minutes.saturating_mul(60)).map_or(Clock::None, |seconds| Clock::Game { seconds, increment })
}

fn move_clock(seconds: u32) -> Clock {
    NonZeroU32::new(seconds).map_or(Clock::None, |seconds| Clock::Move { seconds })
}

fn rules(world: &mut World) -> &mut Rules {
    &mut world.resource_mut::<Settings>().into_inner().gomoku
}

pub(super) fn start(world: &mut World) {
    let game = Game::new(*rules(world));
    series::ask_to_begin(world, game, None);
}

/// Swap2 and Pro belong to Gomoku, and the openings with fifth moves to Renju.
fn suits(opening: Opening, rule: Rule) -> bool {
    match opening {
        Opening::Swap2 | Opening::Pro => rule != Rule::Renju,
        _ => rule == Rule::Renju || !opening.has_swaps(),
    }
}

fn set_rule(world: &mut World, rule: Rule) {
    let rules = rules(world);
    rules.rule = rule;
    if !suits(rules.opening, rule) {
        rules.opening = Opening::Free;
    }
}

pub(in crate::app) fn view(world: &World, purpose: RulesFor) -> View {
    let current = world.resource::<Settings>().gomoku;
    let explained = |group: &str, options: View, explanation: String| {
        labelled(t!(world, group), column(XS).child(options).child(text(Type::Small, explanation)))
    };
    let presets = choice_among(
        world
            .resource::<Library>()
            .presets
            .iter()
            .map(|(_, preset)| (local(world, &preset.name), preset.rules))
            .collect(),
        &current,
        |world, preset| *rules(world) = preset,
    );
    let rule = choice(
        [Rule::Freestyle, Rule::Standard, Rule::Renju].map(|rule| (words::name(world, "rule", rule), rule)),
        current.rule,
        set_rule,
    );
    let openings = Opening::ALL.iter().filter(|&&opening| suits(opening, current.rule));
    let openings = choice(
        openings.map(|&opening| (words::name(world, "opening", opening), opening)),
        current.opening,
        |world, opening| rules(world).opening = opening,
    );
    let form = column(M).children([
        explained("rule", rule, words::explanation(world, "rule", current.rule)),
        labelled(t!(world, "board-size"), sizes(current.size)),
        explained("opening", openings, words::explanation(world, "opening", current.opening)).height(80.0),
        explained(
            "fouls",
            fouls(world, current),
            current
                .foul_mode()
                .map_or_else(|| t!(world, "fouls-none"), |mode| words::explanation(world, "fouls", mode)),
        ),
        labelled(t!(world, "clock"), clocks(world, current.clock)),
    ]);
    let origin = match purpose {
        RulesFor::TwoPlayers => Screen::Menu,
        RulesFor::Computer => Screen::Opponents,
        RulesFor::Room => Screen::Lobby,
    };
    let finish = match purpose {
        RulesFor::TwoPlayers => command(world, "start", &["G"]).primary().on(start),
        RulesFor::Computer | RulesFor::Room => command(world, "use-rules", &["G"]).primary().on(origin.opener()),
    };
    let back = command(world, "back", &["Esc"]).on(origin.opener());
    framed(
        t!(world, "gomoku-setup"),
        back,
        860.0,
        [labelled(t!(world, "presets"), presets), divider(), form, finish.height(46.0)],
    )
}

fn fouls(world: &World, current: Rules) -> View {
    let option = |mode| {
        let option = button(words::name(world, "fouls", mode))
            .chosen(current.fouls == mode)
            .enabled(current.foul_mode().is_some());
        option.on(move |world| rules(world).fouls = mode)
    };
    equal_row(S, [FoulMode::Prevent, FoulMode::Lose, FoulMode::Claim].map(option))
}

fn sizes(current: Size) -> View {
    let set = |world: &mut World, size| rules(world).size = size;
    let usual =
        |size: Size| button(format!("{size} × {size}")).chosen(size == current).on(move |world| set(world, size));
    let all: Vec<Size> = Size::all().collect();
    equal_row(
        S,
        [usual(Size::STANDARD), usual(Size::GO), stepper(format!("{current} × {current}"), &all, current, set)],
    )
}

fn clocks(world: &World, current: Clock) -> View {
    let set = |world: &mut World, clock| rules(world).clock = clock;
    let kind = |label: &str, usual: Clock| {
        let is_chosen = std::mem::discriminant(&usual) == std::mem::discriminant(&current);
        button(t!(world, label)).chosen(is_chosen).on(move |world| set(world, if is_chosen { current } else { usual }))
    };
    let kinds = equal_row(
        S,
        [kind("clock-none", Clock::None), kind("clock-game", game_clock(10, 0)), kind("clock-move", move_clock(30))],
    );
    let amounts = match current {
        Clock::Game { seconds, increment } => {
            let minutes = seconds.get() / 60;
            let total =
                stepper(t!(world, "clock-minutes", minutes = minutes), &MINUTES, minutes, move |world, minutes| {
                    set(world, game_clock(minutes, increment))
                });
            let extra = stepper(
                t!(world, "clock-plus", seconds = increment),
                &INCREMENTS,
                increment,
                move |world, increment| set(world, Clock::Game { seconds, increment }),
            );
            [spacer(), total, extra]
        }
        Clock::Move { seconds } => [
            spacer(),
            spacer(),
            stepper(
                t!(world, "clock-each-move", seconds = seconds.get()),
                &MOVE_SECONDS,
                seconds.get(),
                move |world, seconds| set(world, move_clock(seconds)),
            ),
        ],
        _ => [spacer(), spacer(), spacer()],
    };
    column(S).child(kinds).child(equal_row(S, amounts).height(CONTROL_HEIGHT))
}
