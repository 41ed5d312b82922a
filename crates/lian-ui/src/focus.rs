//! Decides where the focus can go, and moves the focus with Bevy's tab order and directional
//! navigation.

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

use super::{
    Controls, Role, UiSystems,
    scroll::{Distance, Lists},
};
use crate::schedule::Interface;

/// How many pixels neighbouring controls may overlap because of rounding.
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

/// Makes sure that some control has the focus, so that the keyboard always works.
fn keep_focus(controls: Res<Controls>, mut focus: ResMut<InputFocus>) {
    if controls.get(focus.get()).is_some() {
        return;
    }
    // The preferred control gets the focus even while disabled, because some keys only work while
    // the focus is there.
    let preferred = controls.0.iter().find(|(_, control)| control.preferred);
    let first = || {
        controls.0.iter().find(|(_, control)| {
            control.enabled && control.focusable && !matches!(control.role, Role::ScrollBar)
        })
    };
    if let Some(&(entity, _)) = preferred.or_else(first) {
        focus.set(entity, FocusCause::Navigated);
    }
}

/// Makes the usable controls tab stops. A focused control stays a tab stop when it is disabled, so
/// that Tab can continue from there.
fn set_tab_stops(
    mut stops: Query<(Entity, &mut TabIndex, &Visibility)>,
    controls: Res<Controls>,
    focus: Res<InputFocus>,
) {
    for (entity, mut index, visibility) in &mut stops {
        let is_usable = visibility != Visibility::Hidden
            && controls
                .get(Some(entity))
                .is_some_and(|control| control.enabled && control.focusable);
        let is_stop = is_usable || focus.get() == Some(entity);
        index.set_if_neq(TabIndex(if is_stop { 0 } else { -1 }));
    }
}

/// Updates the focus after a click or a touch. A button does not take the focus, as it would with
/// `TabNavigationPlugin`, so the board keeps receiving keys.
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
    lists: Lists<'w, 's>,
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

/// The distance between the edges of two controls in a direction. Without this check, Bevy would
/// step sideways from a wide button into the row below.
fn gap(from: &FocusableArea, to: &FocusableArea, direction: CompassOctant) -> f32 {
    let gaps = (to.position - from.position).abs() - (from.size + to.size) / 2.0;
    gaps.dot(Dir2::from(direction).abs())
}

impl Navigator<'_, '_> {
    pub(super) fn tab(&mut self, action: NavAction) {
        self.go_to(self.tab_order.navigate(&self.focus, action).ok());
    }

    /// Scrolls the list that contains the focus, or else the first list that shows a scroll bar.
    /// Returns whether a list moved.
    pub(super) fn scroll(&mut self, controls: &Controls, distance: Distance) -> bool {
        let bars = controls
            .0
            .iter()
            .filter(|(_, control)| matches!(control.role, Role::ScrollBar));
        let mut places = self
            .focus
            .get()
            .into_iter()
            .chain(bars.map(|&(bar, _)| bar));
        let scrolled = places.find(|&place| !self.lists.around(place).is_empty());
        scrolled.is_some_and(|place| self.lists.scroll_around(place, distance))
    }

    /// Moves the focus to the nearest control straight ahead, or else to the nearest control on
    /// that side. Going up or down, the focus visits every item of its list before leaving. The
    /// focus enters another list only at a visible item.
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
        let own_lists = self.lists.around(origin.entity);
        let is_in_sight = |area: &&FocusableArea| {
            let mut lists = self.lists.around(area.entity).into_iter();
            lists.all(|list| own_lists.contains(&list) || !self.lists.hides(list, area.entity))
        };
        let candidates: Vec<_> = beyond.filter(is_in_sight).copied().collect();
        let is_vertical = matches!(direction, CompassOctant::North | CompassOctant::South);
        let is_in_same_list = |area: &&FocusableArea| {
            own_lists
                .first()
                .is_some_and(|list| is_vertical && self.lists.around(area.entity).contains(list))
        };
        let in_same_list: Vec<_> = candidates.iter().filter(is_in_same_list).copied().collect();
        let tries = [
            (&in_same_list, 0.01),
            (&in_same_list, 0.0),
            (&candidates, 0.01),
            (&candidates, 0.0),
        ];
        let nearest = tries
            .into_iter()
            .find_map(|(candidates, min_alignment_factor)| {
                let config = AutoNavigationConfig {
                    min_alignment_factor,
                    ..default()
                };
                find_best_candidate(origin, direction, candidates, &config)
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
