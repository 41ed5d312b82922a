//! The steps that the game adds to Bevy's frame.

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

/// Where input and the results of other threads are taken in, in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intake;

/// Follows [`Intake`]. Features read each other's messages here, so a new screen shows in the frame of its click.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandOver;

/// Follows `Update`, and builds the interface for Bevy to lay out.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interface;

/// Follows `Last`, when the frame's typing has arrived and it is known whether the program ends.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Upkeep;
