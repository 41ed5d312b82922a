//! Tells the player why a board has refused an action.

use bevy::prelude::*;

use super::words;
use crate::{
    app::toast,
    board::BoardSystems,
    gomoku::{GomokuEvent, GomokuReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, explain_refusals.after(BoardSystems::Draw));
}

fn explain_refusals(mut reports: MessageReader<GomokuReport>, mut commands: Commands) {
    for report in reports.read() {
        if let GomokuEvent::Refused(_, refusal) = report.event {
            commands.queue(move |world: &mut World| {
                if let Some(why) = words::refusal(world, refusal) {
                    toast::show(world, why);
                }
            });
        }
    }
}
