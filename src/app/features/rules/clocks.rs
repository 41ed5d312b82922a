//! The controls for the kind of clock, and for its times.

use std::{mem::discriminant, num::NonZeroU32};

use lian_gomoku::Clock;
use lian_ui::prelude::*;

const MINUTES: [u32; 12] = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120];
const INCREMENTS: [u32; 8] = [0, 1, 2, 3, 5, 10, 20, 30];
const MOVE_SECONDS: [u32; 9] = [5, 10, 15, 20, 30, 45, 60, 120, 300];

fn game_clock(minutes: u32, increment: u32) -> Clock {
    NonZeroU32::new(minutes.saturating_mul(60))
        .map_or(Clock::None, |seconds| Clock::Game { seconds, increment })
}

fn move_clock(seconds: u32) -> Clock {
    NonZeroU32::new(seconds).map_or(Clock::None, |seconds| Clock::Move { seconds })
}

pub(super) fn view(locale: &Locale, current: Clock, choose: Callback<Clock>) -> View {
    let kind = |(label, usual): (&str, Clock)| {
        let is_chosen = discriminant(&usual) == discriminant(&current);
        button(t!(locale, label))
            .chosen(is_chosen)
            .on(choose.with(if is_chosen { current } else { usual }))
    };
    let kinds = [
        ("clock-none", Clock::None),
        ("clock-game", game_clock(10, 0)),
        ("clock-move", move_clock(30)),
    ];
    let amounts = match current {
        Clock::Game { seconds, increment } => {
            let minutes = seconds.get() / 60;
            let set_minutes = choose.map(move |minutes| game_clock(minutes, increment));
            let set_increment = choose.map(move |increment| Clock::Game { seconds, increment });
            let total = stepper(
                t!(locale, "clock-minutes", minutes = minutes),
                &MINUTES,
                minutes,
                set_minutes,
            );
            let extra = stepper(
                t!(locale, "clock-plus", seconds = increment),
                &INCREMENTS,
                increment,
                set_increment,
            );
            [spacer(), total, extra]
        }
        Clock::Move { seconds } => {
            let label = t!(locale, "clock-each-move", seconds = seconds.get());
            [
                spacer(),
                spacer(),
                stepper(label, &MOVE_SECONDS, seconds.get(), choose.map(move_clock)),
            ]
        }
        _ => [spacer(), spacer(), spacer()],
    };
    column(S)
        .child(equal_row(S, kinds.map(kind)))
        .child(equal_row(S, amounts).height(CONTROL_HEIGHT))
}
