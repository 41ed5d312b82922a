//! Warns about a component whose plugin has not been added.

use std::marker::PhantomData;

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};

/// A resource that exists once the plugin `P` has been added.
#[derive(Resource)]
pub(crate) struct IsAdded<P: Plugin>(PhantomData<P>);

impl<P: Plugin> Default for IsAdded<P> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// An `on_add` hook that warns if the plugin `P` is missing, for a component that does nothing
/// without `P`.
pub(crate) fn needs<P: Plugin>(world: DeferredWorld, context: HookContext) {
    if !world.contains_resource::<IsAdded<P>>() {
        let (entity, plugin) = (context.entity, ShortName::of::<P>());
        warn!(
            "the entity {entity} needs `{plugin}`; add it with `app.add_plugins({plugin}::default())`"
        );
    }
}
