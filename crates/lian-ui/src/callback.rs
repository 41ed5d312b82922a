//! A system kept as a value, to be run when a button is pressed or a job is done.

use std::sync::Arc;

use bevy::{
    ecs::{
        component::Mutable,
        system::{BoxedSystem, RunSystemError},
    },
    prelude::*,
};

/// Something to do with a `T`. As with any system, it is skipped if an `If` or a `Single` of it finds nothing.
pub struct Callback<T = ()>(Arc<dyn Fn(&mut World, T) + Send + Sync>);

impl<T> Clone for Callback<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + 'static> Callback<T> {
    /// Runs `system` with the value as its input.
    pub fn new<M>(system: impl IntoSystem<In<T>, (), M> + Clone + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |world, value| {
            run(
                world,
                Box::new(IntoSystem::into_system(system.clone())),
                value,
            )
        }))
    }

    /// The command that calls it once.
    pub fn call(self, value: T) -> impl Command<Out = ()> {
        move |world: &mut World| self.0(world, value)
    }

    /// Calls it with `value` each time.
    pub fn with(&self, value: T) -> Callback
    where
        T: Clone + Sync,
    {
        self.map(move |()| value.clone())
    }

    /// Calls it with what `convert` makes of another value.
    pub fn map<U>(&self, convert: impl Fn(U) -> T + Send + Sync + 'static) -> Callback<U> {
        let call = self.0.clone();
        Callback(Arc::new(move |world, value| call(world, convert(value))))
    }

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

/// Runs a system once, when these commands are applied.
pub trait RunCommands {
    fn run<M>(&mut self, callback: impl IntoCallback<M>);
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

/// Changes a resource with a value, if the resource is there.
pub fn set<R: Resource<Mutability = Mutable>, T: Send + 'static>(
    change: impl Fn(&mut R, T) + Send + Sync + 'static,
) -> Callback<T> {
    Callback(Arc::new(move |world, value| {
        if let Some(mut resource) = world.get_resource_mut() {
            change(&mut resource, value);
        }
    }))
}

/// Changes a resource, if it is there.
pub fn edit<R: Resource<Mutability = Mutable>>(
    change: impl Fn(&mut R) + Send + Sync + 'static,
) -> Callback {
    set(move |resource, ()| change(resource))
}

pub fn insert(resource: impl Resource + Clone) -> Callback {
    Callback(Arc::new(move |world, ()| {
        world.insert_resource(resource.clone())
    }))
}

pub fn remove<R: Resource>() -> Callback {
    Callback(Arc::new(|world, ()| _ = world.remove_resource::<R>()))
}

pub fn send(message: impl Message + Clone) -> Callback {
    Callback(Arc::new(move |world, ()| {
        _ = world.write_message(message.clone())
    }))
}
