//! The schedules and system sets that the game adds to Bevy's frame.

use bevy::{
    app::MainScheduleOrder, ecs::schedule::ScheduleLabel, input_focus::InputFocusSystems,
    picking::PickingSystems, prelude::*,
};

pub(crate) fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_after(Update, Interface);
    order.insert_after(Last, Upkeep);
    let intake = Intake
        .after(PickingSystems::Last)
        .after(InputFocusSystems::Dispatch);
    app.configure_sets(PreUpdate, (intake, HandOver).chain());
}

/// The systems in `PreUpdate` that read input and the results of other threads.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intake;

/// The systems in which features read each other's messages. Runs right after [`Intake`], so that a
/// new screen appears in the same frame as the click that opened it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandOver;

/// The schedule that builds the interface for Bevy to lay out. Runs after `Update`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interface;

/// The schedule that runs after `Last`. By then the frame's typing has reached the text fields, and
/// it is known whether the program is exiting.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Upkeep;
