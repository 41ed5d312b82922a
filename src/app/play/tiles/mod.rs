//! What every screen with Lianliankan shares: runs, the campaign's order and stars, and requests to
//! the board.

mod board_setup;
pub(crate) mod campaign;
pub(crate) mod messages;
mod news;
pub(crate) mod progress;
mod run;
mod saved;
mod start;

use bevy::prelude::*;
use lian_content::Theme;
use lian_tiles::{Name, Shift};
pub(crate) use run::{Difficulty, Mode, Run, random_seed};
pub(crate) use saved::SavedRuns;
pub(crate) use start::start;

use super::icons::shift_arrows;
use crate::{
    app::{platform::store, shell::prelude::*},
    tiles::{TileAction, TileBoard, TileEvent, TileRequest},
};

pub(super) fn plugin(app: &mut App) {
    messages::plugin(app);
    app.add_plugins((
        progress::plugin,
        news::plugin,
        board_setup::plugin,
        campaign::plugin,
        store::load_and_save::<SavedRuns>,
    ));
}

/// A name in English and in Chinese, for a level that the game generates.
pub(crate) fn bilingual(english: &str, chinese: &str) -> Name {
    let mut name = Name::from(english);
    name.set("zh", chinese);
    name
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
