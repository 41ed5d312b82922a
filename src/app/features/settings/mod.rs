//! The Settings screen. It lays out every row that a feature adds with `add_settings_row`.
//!
//! This file adds the rows for the window and the sound, and `looks.rs` adds those for the theme
//! and the tile set. Those settings are in `shell/settings.rs`.

mod looks;

use bevy::prelude::*;

use crate::{
    app::{
        platform::store::Store,
        play::messages::OpenSettings,
        shell::{
            file_dialog::open_folder,
            prelude::*,
            registry::Entries,
            settings::{Channel, Settings},
        },
    },
    audio::{PlaySound, Sound},
};

const SETTINGS: Screen = Screen::new("Settings");
const INTERFACE_PERCENTS: [u8; 5] = [75, 100, 125, 150, 200];

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(looks::plugin)
        .add_screen(SETTINGS, view)
        .open_on::<OpenSettings>(SETTINGS)
        .show_entries::<SettingsRow>(|screen| screen == SETTINGS)
        .add_menu_entry(
            MenuSection::Home.at(1, 1),
            link_to("settings", &["S"], SETTINGS),
        )
        .add_settings_row(SettingsRow::Choice(3), interface_size)
        .add_settings_row(SettingsRow::Choice(4), music)
        .add_settings_row(SettingsRow::Choice(5), effects)
        .add_settings_row(SettingsRow::WindowSwitch(0), full_screen)
        .add_settings_row(SettingsRow::WindowSwitch(1), reduced_motion);
}

fn view(locale: Res<Locale>, store: Res<Store>, rows: Res<Entries<SettingsRow>>) -> View {
    let choices = column(S).children(rows.matching(|row| matches!(row, SettingsRow::Choice(_))));
    let switches = [
        rows.matching(|row| matches!(row, SettingsRow::WindowSwitch(_))),
        rows.matching(|row| matches!(row, SettingsRow::BoardSwitch(_))),
    ];
    let switches = equal_row(XL, switches.map(|rows| column(XS).children(rows)));
    let folder = row(M).children([
        text(Type::Small, t!(locale, "data-folder-text")).grow(),
        button(t!(locale, "open-data-folder")).on(open_folder(store.folder().to_owned())),
    ]);
    page(
        &locale,
        "settings",
        820.0,
        [choices, divider(), switches, divider(), folder],
    )
}

fn interface_size(locale: Res<Locale>, settings: Res<Settings>) -> View {
    let fixed = INTERFACE_PERCENTS.map(|percent| (format!("{percent}%"), Some(percent)));
    let sizes = [(t!(locale, "interface-fit"), None)]
        .into_iter()
        .chain(fixed);
    let choose = set(|settings: &mut Settings, size| settings.interface_percent = size);
    labelled(
        t!(locale, "interface-size"),
        choice(sizes, settings.interface_percent, choose),
    )
}

fn full_screen(locale: Res<Locale>, settings: Res<Settings>) -> View {
    let turn = set(|settings: &mut Settings, is_on| settings.full_screen = is_on);
    labelled_switch(t!(locale, "full-screen"), settings.full_screen, turn)
}

fn reduced_motion(locale: Res<Locale>, settings: Res<Settings>) -> View {
    let turn = set(|settings: &mut Settings, is_on| settings.reduced_motion = is_on);
    labelled_switch(t!(locale, "reduced-motion"), settings.reduced_motion, turn)
}

fn music(locale: Res<Locale>, settings: Res<Settings>) -> View {
    labelled(
        t!(locale, "music"),
        channel(settings.music, None, |settings| &mut settings.music),
    )
}

fn effects(locale: Res<Locale>, settings: Res<Settings>) -> View {
    let controls = channel(settings.effects, Some(Sound::Select), |settings| {
        &mut settings.effects
    });
    labelled(t!(locale, "effects"), controls)
}

/// A volume slider and a switch. Moving the slider switches the channel on, and plays `sample` at
/// the new volume.
fn channel(
    current: Channel,
    sample: Option<Sound>,
    field: fn(&mut Settings) -> &mut Channel,
) -> View {
    let slide = move |In(level): In<f32>,
                      mut settings: ResMut<Settings>,
                      mut sounds: MessageWriter<PlaySound>| {
        let slid = Channel {
            on: true,
            percent: (level * 100.0).round() as u8,
        };
        if std::mem::replace(field(&mut settings), slid) != slid {
            sounds.write_batch(sample.map(PlaySound::new));
        }
    };
    row(M)
        .child(slider(current.level(), Callback::new(slide)).grow())
        .child(text(Type::Small, format!("{}%", current.percent)).width(36.0))
        .child(switch(
            current.on,
            set(move |settings, is_on| field(settings).on = is_on),
        ))
}
