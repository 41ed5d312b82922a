//! The settings, and their screen.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_gomoku::Rules;
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::{
    language::{self, local},
    mods::ModChoice,
    opponent::{Mind, Opener},
    page::{labelled, page},
    store::{self, Document, Store},
};
use crate::{
    audio::{Play, Sound},
    content::Library,
    ui::{Type, View, space::*, t, widgets::*},
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Settings>);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    version: Version<VERSION>,
    /// `None` follows the system.
    pub(super) language: Option<String>,
    /// The stems of files in `themes` and `tilesets`.
    pub(super) theme: String,
    pub(super) tile_set: String,
    pub(super) mods: Vec<ModChoice>,
    pub(super) music: Channel,
    pub(super) effects: Channel,
    pub(super) pause_on_focus_loss: bool,
    pub(super) move_numbers: bool,
    /// The name last given to the leaderboard.
    pub(super) name: String,
    /// The rules last chosen for Gomoku.
    pub(super) gomoku: Rules,
    /// The computer opponent last chosen, and who opens against it.
    pub(super) opponent: Mind,
    pub(super) opener: Opener,
    /// Whether a game from a record's position is against it too.
    pub(super) plays_on_alone: bool,
    /// The Gomocup engines that the player has added.
    pub(super) engines: Vec<PathBuf>,
    /// Whether threats are marked on the board.
    pub(super) warnings: bool,
}

/// A switch, and the volume that it switches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Channel {
    on: bool,
    percent: u8,
}

impl Document for Settings {
    const FILE: &str = "settings.ron";
    const VERSION: u32 = VERSION;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            language: None,
            theme: "light".into(),
            tile_set: "garden".into(),
            mods: Vec::new(),
            music: Channel { on: true, percent: 70 },
            effects: Channel { on: true, percent: 90 },
            pause_on_focus_loss: true,
            move_numbers: false,
            name: String::new(),
            gomoku: Rules::default(),
            opponent: Mind::default(),
            opener: Opener::default(),
            plays_on_alone: false,
            engines: Vec::new(),
            warnings: false,
        }
    }
}

impl Channel {
    fn level(self) -> f32 {
        f32::from(self.percent.min(100)) / 100.0
    }

    /// From 0, when it is off, to 1.
    pub(super) fn volume(self) -> f32 {
        if self.on { self.level() } else { 0.0 }
    }
}

pub(super) fn view(world: &World) -> View {
    let settings = world.resource::<Settings>();
    let toggle = |label: &str, is_on, set: fn(&mut Settings, bool)| {
        let switch = switch(is_on, move |world, is_on| set(&mut world.resource_mut(), is_on));
        row(M).child(text(Type::Body, t!(world, label)).grow()).child(switch)
    };
    let library = world.resource::<Library>();
    let themes = library.themes.iter().map(|(stem, theme)| (local(world, &theme.name), stem.to_owned())).collect();
    let tile_sets = library.tile_sets.iter().map(|(stem, set)| (local(world, &set.name), stem.to_owned())).collect();
    let folder = world.resource::<Store>().folder().display().to_string();
    page(
        world,
        "settings",
        620.0,
        [
            labelled(t!(world, "language"), language::chooser(world)),
            labelled(
                t!(world, "theme"),
                choice_among(themes, &settings.theme, |world, theme| world.resource_mut::<Settings>().theme = theme),
            ),
            labelled(
                t!(world, "tile-set"),
                choice_among(tile_sets, &settings.tile_set, |world, set| {
                    world.resource_mut::<Settings>().tile_set = set
                }),
            ),
            labelled(t!(world, "music"), channel(settings.music, None, |settings| &mut settings.music)),
            labelled(
                t!(world, "effects"),
                channel(settings.effects, Some(Sound::Select), |settings| &mut settings.effects),
            ),
            divider(),
            toggle("pause-on-focus-loss", settings.pause_on_focus_loss, |settings, is_on| {
                settings.pause_on_focus_loss = is_on
            }),
            toggle("show-move-numbers", settings.move_numbers, |settings, is_on| settings.move_numbers = is_on),
            toggle("warn-of-threats", settings.warnings, |settings, is_on| settings.warnings = is_on),
            divider(),
            text(Type::Small, t!(world, "data-folder", folder = folder)),
        ],
    )
}

/// Moving the slider switches the channel on, and plays `sample` at the new volume.
fn channel(current: Channel, sample: Option<Sound>, field: fn(&mut Settings) -> &mut Channel) -> View {
    let slide = move |world: &mut World, level: f32| {
        let slid = Channel { on: true, percent: (level * 100.0).round() as u8 };
        if std::mem::replace(field(&mut world.resource_mut()), slid) != slid {
            world.write_message_batch(sample.map(|sound| Play(sound, 0)));
        }
    };
    row(M)
        .child(slider(current.level(), slide).grow())
        .child(text(Type::Small, format!("{:.0}%", current.level() * 100.0)).width(36.0))
        .child(switch(current.on, move |world, is_on| field(&mut world.resource_mut()).on = is_on))
}
