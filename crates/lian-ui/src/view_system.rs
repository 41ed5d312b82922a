//! Runs a view's system when something that it reads has changed.

use bevy::{
    ecs::{
        change_detection::Tick,
        component::ComponentId,
        system::{ReadOnlySystem, RunSystemError},
    },
    prelude::*,
};

use super::View;

/// A resource that every view depends on. Mark the resource as changed to rebuild all views.
#[derive(Resource, Default)]
pub struct AllViews {
    /// Components whose changes do not rebuild views, because they change in every frame. The code
    /// that owns such a component must mark the visible changes itself.
    pub unwatched: Vec<ComponentId>,
}

/// A read-only system that returns a [`View`] or an `Option<View>`.
pub trait IntoViewSystem<M> {
    /// Wraps the system without initialising it. Use [`ViewSystem::new`] to get a system that is
    /// ready to run.
    fn into_view_system(self) -> ViewSystem;
}

impl<M, O, S> IntoViewSystem<(M, O)> for S
where
    O: Into<Option<View>> + 'static,
    S: IntoSystem<(), O, M, System: ReadOnlySystem>,
{
    fn into_view_system(self) -> ViewSystem {
        let system = IntoSystem::into_system(IntoSystem::into_system(self).map(O::into));
        ViewSystem {
            system: Box::new(system),
            inputs: Vec::new(),
            seen: Vec::new(),
        }
    }
}

/// A system that builds a [`View`], with a record of the data that the system last read.
pub struct ViewSystem {
    system: Box<dyn ReadOnlySystem<In = (), Out = Option<View>>>,
    /// The resources and components that the system's parameters read.
    inputs: Vec<ComponentId>,
    /// The entities that held the inputs at the last run, each with the tick of its last change.
    /// Comparing this list also detects removals.
    seen: Vec<(Entity, Option<Tick>)>,
}

impl ViewSystem {
    /// Initialises `view` and records what the system reads.
    ///
    /// # Panics
    ///
    /// If the system reads the whole world, because its dependencies would then be unknown.
    pub fn new<M>(app: &mut App, view: impl IntoViewSystem<M>) -> Self {
        let mut view = view.into_view_system();
        let access = view.system.initialize(app.world_mut());
        let reads = access
            .combined_access()
            .try_reads_and_writes()
            .expect("a view names what it reads");
        view.inputs = reads
            .iter()
            .chain([app.world_mut().register_component::<AllViews>()])
            .collect();
        view
    }

    /// Builds the view again, or returns `None` if none of the system's inputs has changed. A
    /// system that is skipped gives a hidden view.
    pub fn rebuild(&mut self, world: &World) -> Option<View> {
        let mut seen = self.seen.iter();
        let mut is_same = true;
        visit_inputs(&self.inputs, world, |input| {
            is_same &= seen.next() == Some(&input)
        });
        if is_same && seen.next().is_none() {
            return None;
        }
        self.seen.clear();
        visit_inputs(&self.inputs, world, |input| self.seen.push(input));
        let view = self.system.run_readonly((), world).unwrap_or_else(|error| {
            if let RunSystemError::Failed(error) = error {
                error!("a view cannot be built: {error}");
            }
            None
        });
        Some(view.unwrap_or_else(View::hidden))
    }
}

/// Calls `visit` with each entity that holds an input, and the tick of its last change.
fn visit_inputs(
    inputs: &[ComponentId],
    world: &World,
    mut visit: impl FnMut((Entity, Option<Tick>)),
) {
    let (unwatched, archetypes) = (&world.resource::<AllViews>().unwatched, world.archetypes());
    for &input in inputs {
        // Most inputs are resources, which are quicker to find directly.
        if let Some(ticks) = world.get_resource_change_ticks_by_id(input) {
            visit((Entity::PLACEHOLDER, Some(ticks.changed)));
            continue;
        }
        let records = archetypes.component_index().get(&input);
        for &archetype in records.into_iter().flat_map(|records| records.keys()) {
            for holder in archetypes[archetype].entities() {
                let ticks = world.entity(holder.id()).get_change_ticks_by_id(input);
                let ticks = ticks.filter(|_| !unwatched.contains(&input));
                visit((holder.id(), ticks.map(|ticks| ticks.changed)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_is_rebuilt_only_when_its_input_is_changed_added_or_removed() {
        #[derive(Resource)]
        struct Shown;
        #[derive(Resource)]
        struct Other;

        let mut app = App::new();
        app.init_resource::<AllViews>();
        let mut view = ViewSystem::new(&mut app, |_: Option<Res<Shown>>| View::default());
        let changes: [(fn(&mut Commands), bool); 6] = [
            (|_| {}, true),
            (|_| {}, false),
            (|commands| commands.insert_resource(Other), false),
            (|commands| commands.insert_resource(Shown), true),
            (|commands| commands.insert_resource(Shown), true),
            (|commands| commands.remove_resource::<Shown>(), true),
        ];
        for (step, (change, is_built)) in changes.into_iter().enumerate() {
            change(&mut app.world_mut().commands());
            app.world_mut().flush();
            assert_eq!(view.rebuild(app.world()).is_some(), is_built, "step {step}");
        }
    }
}
