//! Tells the player what could not be read of a file.

use bevy::prelude::*;
use lian_gomoku::record::{Collection, Fault, Location, Omission, Part};

use crate::{app::dialog::Dialogs, ui::t};

const MOST_SHOWN: usize = 3;

pub(super) fn tell(world: &mut World, collection: &Collection) {
    let count = collection.omissions.len() + collection.further_omissions;
    let more = (count > MOST_SHOWN).then(|| t!(world, "more-left-out", count = count - MOST_SHOWN));
    let shown = collection.omissions.iter().take(MOST_SHOWN).map(|omission| describe(world, omission));
    let lines: Vec<_> = shown.chain(more).collect();
    if !lines.is_empty() {
        world.resource_mut::<Dialogs>().notify("notice-left-out", lines.join("\n"));
    }
}

fn describe(world: &World, omission @ Omission { part, cause, .. }: &Omission) -> String {
    let place = match cause.location {
        Location::Text(line, column) => t!(world, "at-line", line = line.to_string(), column = column.to_string()),
        Location::Byte(offset) => t!(world, "at-byte", offset = offset.to_string()),
        _ => return omission.to_string(),
    };
    let (message, number, cause) = match (*part, &cause.fault) {
        (Part::Game(number), fault) => ("left-out-game", number, fault.to_string()),
        (Part::Variation(number), fault) => ("left-out-variation", number, fault.to_string()),
        (Part::Text, Fault::NotAMove(words)) => ("left-out-text", 0, words.clone()),
        (_, fault) => ("left-out-rest", 0, fault.to_string()),
    };
    t!(world, message, number = number.to_string(), place = place, cause = cause)
}
