//! A minimal app with no window, as a host of the plugins.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};

/// Time stands still in it, except in [`wait`].
pub fn host<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .add_plugins(plugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.update();
    app
}

pub fn spawn(app: &mut App, board: impl Bundle) -> Entity {
    let board = app.world_mut().spawn(board).id();
    app.update();
    board
}

pub fn wait(app: &mut App, seconds: u64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(
        seconds,
    )));
    app.update();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
}

/// Presses all the keys within one frame.
pub fn press(app: &mut App, keys: &[KeyCode]) {
    set_keys(app, keys, ButtonState::Pressed);
}

pub fn set_keys(app: &mut App, keys: &[KeyCode], state: ButtonState) {
    let window = Entity::PLACEHOLDER;
    let input = |&key_code| KeyboardInput {
        key_code,
        logical_key: Key::Fn,
        state,
        text: None,
        repeat: false,
        window,
    };
    app.world_mut().write_message_batch(keys.iter().map(input));
    app.update();
}

/// The messages since the last call.
pub fn heard<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut()
        .resource_mut::<Messages<M>>()
        .drain()
        .collect()
}

/// The board's children that have both components.
pub fn pieces<A: Component + Copy, B: Component + Copy>(
    app: &App,
    board: Entity,
) -> Vec<(Entity, A, B)> {
    let world = app.world();
    let children = world.get::<Children>(board).into_iter().flatten();
    children
        .filter_map(|&child| Some((child, *world.get(child)?, *world.get(child)?)))
        .collect()
}

/// Whether an inspector would find a `C` on `entity`.
pub fn is_reflected<C: Component>(app: &App, entity: Entity) -> bool {
    let types = app.world().resource::<AppTypeRegistry>().read();
    let component = types.get_type_data::<ReflectComponent>(std::any::TypeId::of::<C>());
    component.is_some_and(|component| component.reflect(app.world().entity(entity)).is_some())
}
