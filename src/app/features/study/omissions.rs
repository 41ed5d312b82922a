//! Tells the player what could not be read of a file.

use lian_gomoku::record::{Collection, Fault, Location, Omission, Part};

use crate::app::shell::prelude::*;

const MOST_SHOWN: usize = 3;

pub(super) fn tell(locale: &Locale, collection: &Collection, dialogs: &mut Dialogs) {
    let count = collection.omissions.len() + collection.further_omissions;
    let more =
        (count > MOST_SHOWN).then(|| t!(locale, "more-left-out", count = count - MOST_SHOWN));
    let shown = collection
        .omissions
        .iter()
        .take(MOST_SHOWN)
        .map(|omission| describe(locale, omission));
    let lines: Vec<_> = shown.chain(more).collect();
    if !lines.is_empty() {
        dialogs.notify("notice-left-out", lines.join("\n"));
    }
}

fn describe(locale: &Locale, omission @ Omission { part, cause, .. }: &Omission) -> String {
    let place = match cause.location {
        Location::Text(line, column) => t!(
            locale,
            "at-line",
            line = line.to_string(),
            column = column.to_string()
        ),
        Location::Byte(offset) => t!(locale, "at-byte", offset = offset.to_string()),
        _ => return omission.to_string(),
    };
    let (message, number, cause) = match (*part, &cause.fault) {
        (Part::Game(number), fault) => ("left-out-game", number, fault.to_string()),
        (Part::Variation(number), fault) => ("left-out-variation", number, fault.to_string()),
        (Part::Text, Fault::NotAMove(words)) => ("left-out-text", 0, words.clone()),
        (_, fault) => ("left-out-rest", 0, fault.to_string()),
    };
    t!(
        locale,
        message,
        number = number.to_string(),
        place = place,
        cause = cause
    )
}
