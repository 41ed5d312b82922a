//! Systems stored as values, to be run when a button is pressed or a job finishes.

use std::sync::Arc;

use bevy::{
    ecs::{
        component::Mutable,
        system::{BoxedSystem, RunSystemError},
    },
    prelude::*,
};

/// A stored action that takes a `T`. Like any system, a callback is skipped if one of its `If` or
/// `Single` parameters finds nothing.
pub struct Callback<T = ()>(Arc<dyn Fn(&mut World, T) + Send + Sync>);

impl<T> Clone for Callback<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + 'static> Callback<T> {
    /// Makes a callback that runs `system` with the value as its input.
    pub fn new<M>(system: impl IntoSystem<In<T>, (), M> + Clone + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |world, value| {
            run(
                world,
                Box::new(IntoSystem::into_system(system.clone())),
                value,
            )
        }))
    }

    /// Returns a command that calls this callback once with `value`.
    pub fn call(self, value: T) -> impl Command<Out = ()> {
        move |world: &mut World| self.0(world, value)
    }

    /// Returns a callback without input that calls this callback with `value`.
    pub fn with(&self, value: T) -> Callback
    where
        T: Clone + Sync,
    {
        self.map(move |()| value.clone())
    }

    /// Returns a callback that passes its input through `convert`, then calls this callback.
    pub fn map<U>(&self, convert: impl Fn(U) -> T + Send + Sync + 'static) -> Callback<U> {
        let call = self.0.clone();
        Callback(Arc::new(move |world, value| call(world, convert(value))))
    }

    /// Returns a callback that runs this callback and then `next`.
    pub fn then<M>(self, next: impl IntoCallback<M>) -> Self {
        let next = next.into_callback();
        Self(Arc::new(move |world, value| {
            self.0(world, value);
            next.0(world, ());
        }))
    }
}

fn run<I: SystemInput + 'static>(
    world: &mut World,
    mut system: BoxedSystem<I>,
    input: I::Inner<'_>,
) {
    system.initialize(world);
    if let Err(RunSystemError::Failed(error)) = system.run(input, world) {
        bevy::ecs::error::panic(
            error,
            bevy::ecs::error::ErrorContext::System {
                name: system.name(),
                last_run: system.get_last_run(),
            },
        );
    }
}

/// A [`Callback`], or a system with no input.
pub trait IntoCallback<M> {
    /// Converts the value to a [`Callback`].
    fn into_callback(self) -> Callback;
}

impl IntoCallback<()> for Callback {
    fn into_callback(self) -> Callback {
        self
    }
}

impl<M, S: IntoSystem<(), (), M> + Clone + Send + Sync + 'static> IntoCallback<(M,)> for S {
    fn into_callback(self) -> Callback {
        Callback(Arc::new(move |world, ()| {
            run(world, Box::new(IntoSystem::into_system(self.clone())), ())
        }))
    }
}

/// Extends [`Commands`] with methods that run a system once, when the commands are applied.
pub trait RunCommands {
    /// Queues a callback, or a system without input.
    fn run<M>(&mut self, callback: impl IntoCallback<M>);
    /// Queues `system` with `value` as its input.
    fn run_with<T: Send + 'static, M>(
        &mut self,
        system: impl IntoSystem<In<T>, (), M> + Clone + Send + Sync + 'static,
        value: T,
    );
}

impl RunCommands for Commands<'_, '_> {
    fn run<M>(&mut self, callback: impl IntoCallback<M>) {
        self.queue(callback.into_callback().call(()));
    }

    fn run_with<T: Send + 'static, M>(
        &mut self,
        system: impl IntoSystem<In<T>, (), M> + Clone + Send + Sync + 'static,
        value: T,
    ) {
        self.queue(Callback::new(system).call(value));
    }
}

/// Returns a callback that changes the resource `R` using the callback's input. Does nothing if the
/// resource is missing.
pub fn set<R: Resource<Mutability = Mutable>, T: Send + 'static>(
    change: impl Fn(&mut R, T) + Send + Sync + 'static,
) -> Callback<T> {
    Callback(Arc::new(move |world, value| {
        if let Some(mut resource) = world.get_resource_mut() {
            change(&mut resource, value);
        }
    }))
}

/// Returns a callback that changes the resource `R`. Does nothing if the resource is missing.
pub fn edit<R: Resource<Mutability = Mutable>>(
    change: impl Fn(&mut R) + Send + Sync + 'static,
) -> Callback {
    set(move |resource, ()| change(resource))
}

/// Returns a callback that inserts a copy of `resource`.
pub fn insert(resource: impl Resource + Clone) -> Callback {
    Callback(Arc::new(move |world, ()| {
        world.insert_resource(resource.clone())
    }))
}

/// Returns a callback that removes the resource `R`.
pub fn remove<R: Resource>() -> Callback {
    Callback(Arc::new(|world, ()| _ = world.remove_resource::<R>()))
}

/// Returns a callback that writes a copy of `message`.
pub fn send(message: impl Message + Clone) -> Callback {
    Callback(Arc::new(move |world, ()| {
        _ = world.write_message(message.clone())
    }))
}
