//! Asks a game against the clock to pause when the player switches to another window.

use bevy::{prelude::*, window::WindowFocused};
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        platform::settings::{self, Section},
        shell::prelude::*,
    },
    board::BoardSystems,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(settings::load_and_save::<PauseSettings>)
        .add_message::<WindowFocused>()
        .add_message::<PlayerIsAway>()
        .add_settings_row(SettingsRow::WindowSwitch(2), settings_row)
        .add_systems(Update, notice.before(BoardSystems::Clock));
}

/// The window has lost the focus, and the player wants their game paused then.
#[derive(Message)]
pub(crate) struct PlayerIsAway;

#[derive(Resource, Serialize, Deserialize)]
#[serde(default)]
struct PauseSettings {
    pause_on_focus_loss: bool,
}

impl Default for PauseSettings {
    fn default() -> Self {
        Self {
            pause_on_focus_loss: true,
        }
    }
}

impl Section for PauseSettings {}

fn settings_row(locale: Res<Locale>, settings: Res<PauseSettings>) -> View {
    let turn = set(|settings: &mut PauseSettings, is_on| settings.pause_on_focus_loss = is_on);
    labelled_switch(
        t!(locale, "pause-on-focus-loss"),
        settings.pause_on_focus_loss,
        turn,
    )
}

/// A new window is reported as unfocused before it first gets the focus. That report is ignored.
fn notice(
    mut changes: MessageReader<WindowFocused>,
    mut is_focused: Local<bool>,
    settings: Res<PauseSettings>,
    mut away: MessageWriter<PlayerIsAway>,
) {
    let has_lost_focus = changes.read().fold(false, |lost, change| {
        let was_focused = std::mem::replace(&mut *is_focused, change.focused);
        (lost || was_focused) && !change.focused
    });
    if has_lost_focus && settings.pause_on_focus_loss {
        away.write(PlayerIsAway);
    }
}
