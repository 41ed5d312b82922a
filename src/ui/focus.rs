//! Says where the focus can go, and moves it with Bevy's tab order and directional navigation.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{
        FocusCause, InputFocus, InputFocusVisible,
        directional_navigation::{AutoNavigationConfig, FocusableArea},
        navigator::find_best_candidate,
        tab_navigation::{NavAction, TabIndex, TabNavigation},
    },
    math::CompassOctant,
    prelude::*,
};

use super::{Controls, Role, UiSystems};
use crate::schedule::Interface;

/// The pixels by which neighbours may overlap after rounding.
const OVERLAP: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Controls>.or_else(resource_changed::<InputFocus>);
    app.add_observer(follow_press).add_systems(
        Interface,
        (keep_focus, set_tab_stops.run_if(is_outdated))
            .chain()
            .in_set(UiSystems::Focus),
    );
}

/// Some control always has the focus, so the keyboard is never lost.
fn keep_focus(controls: Res<Controls>, mut focus: ResMut<InputFocus>) {
    if controls.get(focus.get()).is_some() {
        return;
    }
    // Even if it is disabled for now, since the keys that work from there would not from elsewhere.
    let preferred = controls.0.iter().find(|(_, control)| control.preferred);
    let first = || {
        controls
            .0
            .iter()
            .find(|(_, control)| control.enabled && control.focusable)
    };
    if let Some(&(entity, _)) = preferred.or_else(first) {
        focus.set(entity, FocusCause::Navigated);
    }
}

/// A control that is disabled while it has the focus stays a stop, for Tab to go on from.
fn set_tab_stops(
    mut stops: Query<(Entity, &mut TabIndex)>,
    controls: Res<Controls>,
    focus: Res<InputFocus>,
) {
    for (entity, mut index) in &mut stops {
        let is_usable = controls
            .get(Some(entity))
            .is_some_and(|control| control.enabled && control.focusable);
        let is_stop = is_usable || focus.get() == Some(entity);
        index.set_if_neq(TabIndex(if is_stop { 0 } else { -1 }));
    }
}

/// A button leaves the focus where it is, so that the board keeps the keyboard. `TabNavigationPlugin` would take it.
fn follow_press(
    press: On<Pointer<Press>>,
    controls: Res<Controls>,
    mut focus: ResMut<InputFocus>,
    mut ring: ResMut<InputFocusVisible>,
) {
    ring.0 = false;
    match controls.role(Some(press.entity)) {
        Some(Role::Slider(..)) => focus.set(press.entity, FocusCause::Pressed),
        Some(Role::Button(_) | Role::Board)
            if matches!(controls.role(focus.get()), Some(Role::Field(_))) =>
        {
            focus.clear()
        }
        _ => {}
    }
}

#[derive(SystemParam)]
pub(super) struct Navigator<'w, 's> {
    pub(super) focus: ResMut<'w, InputFocus>,
    ring: ResMut<'w, InputFocusVisible>,
    tab_order: TabNavigation<'w, 's>,
    stops: Query<
        'w,
        's,
        (
            Entity,
            &'static TabIndex,
            &'static UiGlobalTransform,
            &'static ComputedNode,
        ),
    >,
}

/// The room between two controls along a direction. Bevy alone would step sideways into the row below a wide button.
fn gap(from: &FocusableArea, to: &FocusableArea, direction: CompassOctant) -> f32 {
    let gaps = (to.position - from.position).abs() - (from.size + to.size) / 2.0;
    gaps.dot(Dir2::from(direction).abs())
}

impl Navigator<'_, '_> {
    pub(super) fn tab(&mut self, action: NavAction) {
        self.go_to(self.tab_order.navigate(&self.focus, action).ok());
    }

    /// Moves to the nearest control straight ahead, or failing that to the nearest on that side.
    pub(super) fn step(&mut self, direction: CompassOctant) {
        let stops = self.stops.iter().filter(|(_, index, ..)| index.0 >= 0);
        let areas: Vec<_> = stops
            .map(|(entity, _, place, node)| FocusableArea {
                entity,
                position: place.translation,
                size: node.size,
            })
            .collect();
        let Some(origin) = areas
            .iter()
            .find(|area| Some(area.entity) == self.focus.get())
        else {
            return;
        };
        let beyond = areas
            .iter()
            .filter(|area| gap(origin, area, direction) > -OVERLAP);
        let candidates: Vec<_> = beyond.copied().collect();
        let nearest = [0.01, 0.0].into_iter().find_map(|min_alignment_factor| {
            let config = AutoNavigationConfig {
                min_alignment_factor,
                ..default()
            };
            find_best_candidate(origin, direction, &candidates, &config)
        });
        self.go_to(nearest);
    }

    fn go_to(&mut self, entity: Option<Entity>) {
        self.ring.0 = true;
        if let Some(entity) = entity {
            self.focus.set(entity, FocusCause::Navigated);
        }
    }
}
