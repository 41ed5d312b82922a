//! The screen with the settings.

use bevy::prelude::*;

use super::{Channel, Settings};
use crate::{
    app::{
        language::{self, local},
        page::{labelled, page},
        store::Store,
    },
    audio::{Play, Sound},
    content::Library,
    ui::{Type, View, space::*, t, widgets::*},
};

const INTERFACE_PERCENTS: [u8; 5] = [75, 100, 125, 150, 200];

pub(in crate::app) fn view(world: &World) -> View {
    let settings = world.resource::<Settings>();
    let toggle = |label: &str, is_on, field: fn(&mut Settings) -> &mut bool| {
        let switch = switch(is_on, move |world, is_on| *field(edit(world)) = is_on);
        row(S).child(switch).child(text(Type::Body, t!(world, label)).grow())
    };
    let library = world.resource::<Library>();
    let themes = library.themes.iter().map(|(stem, theme)| (local(world, &theme.name), stem.to_owned())).collect();
    let tile_sets = library.tile_sets.iter().map(|(stem, set)| (local(world, &set.name), stem.to_owned())).collect();
    let folder = world.resource::<Store>().folder().display().to_string();
    let sizes = INTERFACE_PERCENTS.map(|percent| (format!("{percent}%"), Some(percent)));
    let sizes = [(t!(world, "interface-fit"), None)].into_iter().chain(sizes);
    let form = column(S).children([
        labelled(t!(world, "language"), language::chooser(world)),
        labelled(t!(world, "theme"), choice_among(themes, &settings.theme, |world, theme| edit(world).theme = theme)),
        labelled(
            t!(world, "tile-set"),
            choice_among(tile_sets, &settings.tile_set, |world, set| edit(world).tile_set = set),
        ),
        labelled(
            t!(world, "interface-size"),
            choice(sizes, settings.interface_percent, |world, size| edit(world).interface_percent = size),
        ),
        labelled(t!(world, "music"), channel(settings.music, None, |settings| &mut settings.music)),
        labelled(
            t!(world, "effects"),
            channel(settings.effects, Some(Sound::Select), |settings| &mut settings.effects),
        ),
    ]);
    let switches = [
        column(XS).children([
            toggle("full-screen", settings.full_screen, |settings| &mut settings.full_screen),
            toggle("reduced-motion", settings.reduced_motion, |settings| &mut settings.reduced_motion),
            toggle("pause-on-focus-loss", settings.pause_on_focus_loss, |settings| &mut settings.pause_on_focus_loss),
        ]),
        column(XS).children([
            toggle("show-move-numbers", settings.move_numbers, |settings| &mut settings.move_numbers),
            toggle("warn-of-threats", settings.warnings, |settings| &mut settings.warnings),
        ]),
    ];
    let folder = text(Type::Small, t!(world, "data-folder", folder = folder));
    page(world, "settings", 820.0, [form, divider(), equal_row(XL, switches), divider(), folder])
}

fn edit(world: &mut World) -> &mut Settings {
    world.resource_mut::<Settings>().into_inner()
}

/// Moving the slider switches the channel on, and plays `sample` at the new volume.
fn channel(current: Channel, sample: Option<Sound>, field: fn(&mut Settings) -> &mut Channel) -> View {
    let slide = move |world: &mut World, level: f32| {
        let slid = Channel { on: true, percent: (level * 100.0).round() as u8 };
        if std::mem::replace(field(edit(world)), slid) != slid {
            world.write_message_batch(sample.map(|sound| Play(sound, 0)));
        }
    };
    row(M)
        .child(slider(current.level(), slide).grow())
        .child(text(Type::Small, format!("{:.0}%", current.level() * 100.0)).width(36.0))
        .child(switch(current.on, move |world, is_on| field(edit(world)).on = is_on))
}
