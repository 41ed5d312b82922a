//! The apps that the tests run the game in.

use std::{path::Path, time::Duration};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    gilrs::GilrsPlugin,
    input::InputPlugin,
    input_focus::{InputDispatchPlugin, InputFocusPlugin},
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    ui_widgets::ButtonPlugin,
    window::PrimaryWindow,
    winit::WinitPlugin,
};
use lian_content::Content;

use crate::{
    app::{
        features::FEATURES,
        launch::{add_game, use_one_thread},
        platform::store::Store,
        shell::language::ForcedLanguage,
    },
    computer::NodeLimit,
};

/// The minimum of Bevy that the game runs on. This app does no layout.
pub(super) fn bare_bevy() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        StatesPlugin,
        InputPlugin,
        InputFocusPlugin,
        InputDispatchPlugin,
        ButtonPlugin,
    ));
    app.world_mut().spawn((Window::default(), PrimaryWindow));
    app
}

/// All of Bevy except the desktop window, the graphics card and real gamepads.
pub(super) fn headless_bevy() -> App {
    let no_card = WgpuSettings {
        backends: None,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(RenderPlugin {
            render_creation: no_card.into(),
            ..default()
        })
        .set(AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        })
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins).world_mut().spawn(Camera2d);
    app
}

pub(super) fn game(mut app: App, features: &[fn(&mut App)], folder: &Path, language: &str) -> App {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .insert_resource(Content::with_mods(vec![folder.to_owned()]).unwrap())
        .insert_resource(Store::new(Some(folder.join("data"))).unwrap())
        .insert_resource(NodeLimit(Some(4000)))
        .insert_resource(ForcedLanguage(Some(language.to_owned())));
    add_game(&mut app, features);
    use_one_thread(&mut app);
    app.finish();
    app.cleanup();
    app
}

pub(super) fn app(folder: &Path, language: &str) -> App {
    game(bare_bevy(), FEATURES, folder, language)
}
