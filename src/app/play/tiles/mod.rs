//! What every screen with Lianliankan shares: the campaign's order and stars, and requests to
//! the board.

pub(crate) mod bag;
mod board_setup;
pub(crate) mod campaign;
mod difficulty;
pub(crate) mod messages;
mod news;
pub(crate) mod progress;
pub(crate) mod stats;
pub(crate) mod together;

use bevy::prelude::*;
pub(crate) use difficulty::Difficulty;
use lian_content::Theme;
use lian_tiles::{Name, Shift};

use super::icons::shift_arrows;
use crate::{
    app::shell::prelude::*,
    tiles::{TileAction, TileBoard, TileEvent, TileRequest},
};

pub(super) fn plugin(app: &mut App) {
    messages::plugin(app);
    app.add_plugins((
        progress::plugin,
        news::plugin,
        board_setup::plugin,
        together::plugin,
    ));
}

/// A name in English and in Chinese, for a level that the game generates.
pub(crate) fn bilingual(english: &str, chinese: &str) -> Name {
    let mut name = Name::from(english);
    name.set("zh", chinese);
    name
}

/// The start of a level's name, short enough for a button.
pub(crate) fn short_name(name: &str) -> String {
    const LONGEST_NAME: usize = 18;
    name.chars().take(LONGEST_NAME).collect()
}

/// A button that resumes the saved game of the level with this name.
pub(crate) fn continue_button(locale: &Locale, name: &str, resume: Callback) -> View {
    let label = t!(locale, "continue-level", level = short_name(name));
    button(label).keys(&["K"]).on(resume)
}

/// Whether `event` changes nothing, or only the highlights around tiles.
pub(crate) fn is_minor(event: &TileEvent) -> bool {
    use TileEvent::*;
    matches!(
        event,
        Selected(_) | Deselected(_) | Lit(_) | Blocked(..) | Ignored(_)
    )
}

/// A callback that sends an action to the screen's board.
pub(crate) fn request(action: TileAction) -> Callback {
    let send = move |board: Single<Entity, With<TileBoard>>,
                     mut requests: MessageWriter<TileRequest>| {
        requests.write(TileRequest::new(*board, action.clone()));
    };
    send.into_callback()
}

pub(crate) fn shift_chooser(
    locale: &Locale,
    theme: &Theme,
    current: Shift,
    choose: Callback<Shift>,
) -> View {
    let options = Shift::ALL
        .iter()
        .map(|&shift| (variant(locale, "shift", shift), shift))
        .collect();
    let chooser = row(S)
        .child(choice_among(options, &current, choose).grow())
        .child(shift_arrows(theme, current));
    labelled(t!(locale, "shift"), chooser)
}
