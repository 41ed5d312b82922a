//! The effects of a Gomoku board: a ripple where a stone lands, the winning five lighting up, and
//! animations for a win, a loss and a draw.

use bevy::prelude::*;
use lian_content::palette;
use lian_gomoku::{Action, Line, Outcome, Victory};

use super::{GomokuBoard, GomokuDiagram, GomokuEvent, GomokuReport, LocalSeat, WithGomoku, layers};
use crate::board::{
    BoardSystems,
    draw::{
        Gesture,
        stage::{Stage, Stages, halo},
    },
};

/// The delay between one stone of the winning five lighting up and the next.
const STONE_SECONDS: f32 = 0.12;
/// The time until all the stones of the winning five are lit.
pub(super) const FIVE_SECONDS: f32 = 6.0 * STONE_SECONDS;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        spawn_effects
            .in_set(BoardSystems::Mirror)
            .in_set(WithGomoku),
    );
}

fn spawn_effects(
    mut reports: MessageReader<GomokuReport>,
    boards: Query<(&GomokuBoard, &GomokuDiagram, Option<&LocalSeat>)>,
    mut stages: Stages,
) {
    for report in reports.read() {
        if matches!(report.event, GomokuEvent::Loaded | GomokuEvent::Undone) {
            stages.clear(report.board);
        }
        let (Ok((board, diagram, local)), Some(mut stage)) =
            (boards.get(report.board), stages.of(report.board))
        else {
            continue;
        };

        match report.event {
            GomokuEvent::Acted(_, Action::Place(point) | Action::Pick(point)) => {
                stage.ripple(diagram.cell(point), 1.1, palette::IVORY, 0.08);
            }
            GomokuEvent::Ended(outcome) => {
                let is_lost = local
                    .is_some_and(|seat| outcome.winner() == Some(!board.game.color_of(seat.0)));
                mark_end(&mut stage, outcome, is_lost, diagram);
            }
            _ => {}
        }
    }
}

fn mark_end(stage: &mut Stage, outcome: Outcome, is_lost: bool, diagram: &GomokuDiagram) {
    let mut delay = 0.0;
    if let Outcome::Win(_, Victory::Five(five)) = outcome {
        light_up(
            stage,
            five,
            diagram,
            if is_lost {
                palette::VERMILION
            } else {
                palette::IVORY
            },
        );
        delay = FIVE_SECONDS;
    }
    match outcome {
        _ if is_lost => stage.wash(
            palette::INK.with_alpha(0.55),
            0.65,
            Gesture::Glow(1.8).after(delay),
        ),
        Outcome::Win(..) => stage.fireworks(delay),
        Outcome::Draw(_) => {
            stage.wash(
                palette::IVORY.with_alpha(0.35),
                0.65,
                Gesture::Glow(1.6).now(),
            );
            for (side, color) in [(-1.0, palette::INK), (1.0, palette::IVORY)] {
                for wave in [0.0, 0.4, 0.8] {
                    stage.ripple(
                        stage.geometry.middle() + Vec2::X * side * 1.2,
                        2.2,
                        color,
                        wave,
                    );
                }
            }
        }
    }
}

fn light_up(stage: &mut Stage, five: Line, diagram: &GomokuDiagram, color: Srgba) {
    let (from, to) = (diagram.cell(five.from), diagram.cell(five.to));
    let steps = (to - from).abs().max_element().max(1.0);
    for step in 0..=steps as u8 {
        let (at, delay) = (
            from.lerp(to, f32::from(step) / steps),
            f32::from(step + 1) * STONE_SECONDS,
        );
        stage.spawn_on(
            layers::HALOS,
            halo(125.0, color),
            at,
            Gesture::Glow(1.8 - delay).after(delay),
        );
        stage.ripple(at, 0.9, color, delay);
    }
}
