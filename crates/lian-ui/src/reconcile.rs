//! Updates the UI's entities to match a view, changing only what differs from the previous view.

use std::{mem::discriminant, sync::Arc};

use bevy::{
    a11y::AccessibilityNode,
    input_focus::tab_navigation::{TabGroup, TabIndex},
    picking::hover::Hovered,
    prelude::*,
    ui::InteractionDisabled,
    ui_widgets::{self, Slider, SliderStep, SliderValue, TrackClick},
};

use super::{
    Control, Controls, List, Motion, Role, View,
    accessibility::Description,
    controls::Pad,
    controls::SLIDER_STEP,
    pictures::Illustration,
    scale::Density,
    scroll::{Current, ScrollBar, scroll_bar},
    style::Style,
    text_field,
    view::Content,
    widgets::overlay,
};

#[derive(Resource)]
struct Root(Shown);

/// A view that is on the screen. The view's children are moved to `children`, where each is stored
/// with its entity.
struct Shown {
    entity: Entity,
    view: View,
    children: Vec<Self>,
    /// Whether [`Self::list_controls`] has anything to do among the children.
    has_controls_inside: bool,
}

/// Marks the node that reserves space for a board.
#[derive(Component)]
pub struct BoardSlot;

/// Marks a node whose place the app needs to know, with a number of the app's choice.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Spot(pub u32);

struct Pass<'w> {
    world: &'w mut World,
    density: f32,
}

/// Shows `layers`, stacked from back to front, as the whole interface. A layer that is `None` stays
/// as it was.
pub fn show(world: &mut World, layers: Vec<Option<View>>) {
    let density = world.resource::<Density>().0;
    let mut pass = Pass { world, density };
    let Root(mut root) = pass.world.remove_resource().unwrap_or_else(|| {
        let root = pass.update(None, overlay());
        pass.world
            .entity_mut(root.entity)
            .insert(TabGroup::default());
        Root(root)
    });
    root.children = pass.update_children(root.entity, root.children, layers);
    let mut controls = Controls::default();
    for layer in &root.children {
        layer.list_controls(&mut controls);
    }
    world.insert_resource(controls);
    world.insert_resource(Root(root));
}

impl Shown {
    fn list_controls(&self, controls: &mut Controls) {
        if self.view.skin.blocks() {
            controls.0.clear();
        }
        controls.0.extend(
            self.view
                .control
                .clone()
                .map(|control| (self.entity, *control)),
        );
        if self.has_controls_inside {
            self.children
                .iter()
                .for_each(|child| child.list_controls(controls));
        }
    }

    fn affects_controls(&self) -> bool {
        self.has_controls_inside || self.view.control.is_some() || self.view.skin.blocks()
    }
}

/// Whether the entity of one view can be reused for the other view.
fn are_alike(a: &View, b: &View) -> bool {
    let kinds = |view: &View| {
        let role = view
            .control
            .as_ref()
            .map(|control| discriminant(&control.role));
        (discriminant(&view.content), role)
    };
    a.key == b.key
        && a.spot == b.spot
        && a.list.is_some() == b.list.is_some()
        && kinds(a) == kinds(b)
}

/// Whether the entity of one view needs no change for the other, which is alike. That is true of most
/// views, and is quicker to find out than the entity is to fetch.
fn look_the_same(a: &View, b: &View) -> bool {
    let state = |view: &View| {
        let enabled = view.control.as_ref().map(|control| control.enabled);
        (view.skin, view.motion, view.is_current, enabled)
    };
    let is_slider = matches!(
        b.control.as_deref(),
        Some(Control {
            role: Role::Slider(..),
            ..
        })
    );
    !is_slider
        && b.list.is_none()
        && state(a) == state(b)
        && a.node == b.node
        && a.content == b.content
        && Description::of(a) == Description::of(b)
}

/// Takes the old child that `view` replaces: the child at `index`, if that child has the same key or
/// there is no new view. A key is also looked for at other positions, so a view that has moved keeps
/// its entity and the focus.
fn take_old_child(
    before: &mut [Option<Shown>],
    index: usize,
    view: Option<&View>,
) -> Option<Shown> {
    let has_key = |old: &Option<Shown>| {
        old.as_ref()
            .is_some_and(|old| view.is_none_or(|view| old.view.key == view.key))
    };
    let index = match before.get(index).is_some_and(has_key) {
        true => index,
        false if view?.key.is_some() => before.iter().position(has_key)?,
        false => return None,
    };
    before[index].take()
}

impl Pass<'_> {
    fn update(&mut self, before: Option<Shown>, mut view: View) -> Shown {
        if view.node.border != UiRect::ZERO {
            self.snap_borders(view.node.to_mut());
        }
        let (entity, old_children) = match before {
            Some(before) if are_alike(&before.view, &view) => {
                if !look_the_same(&before.view, &view) {
                    self.update_components(before.entity, Some(&before.view), &view);
                }
                let kept = before.view.kept.as_ref().zip(view.kept.as_ref());
                if kept.is_some_and(|(old, new)| Arc::ptr_eq(old, new)) {
                    return Shown { view, ..before };
                }
                (before.entity, before.children)
            }
            unlike => {
                if let Some(gone) = unlike {
                    self.world.despawn(gone.entity);
                }
                (self.spawn(&view), Vec::new())
            }
        };
        if let Some(kept) = &view.kept {
            view.children = kept.to_vec();
        }
        if view.list.is_some() {
            // Children that do not fit keep their size, and the list scrolls.
            view.children
                .iter_mut()
                .for_each(|child| child.node.to_mut().flex_shrink = 0.0);
            view.children.push(scroll_bar(&view.name));
        }
        let views = std::mem::take(&mut view.children).into_iter().map(Some);
        let children = self.update_children(entity, old_children, views);
        Shown {
            entity,
            view,
            has_controls_inside: children.iter().any(Shown::affects_controls),
            children,
        }
    }

    fn update_children(
        &mut self,
        parent: Entity,
        before: Vec<Shown>,
        views: impl IntoIterator<Item = Option<View>>,
    ) -> Vec<Shown> {
        let old_order: Vec<_> = before.iter().map(|child| child.entity).collect();
        let mut before: Vec<_> = before.into_iter().map(Some).collect();
        let views = views.into_iter();
        let mut after = Vec::with_capacity(views.size_hint().0);
        for (index, view) in views.enumerate() {
            after.push(
                match (take_old_child(&mut before, index, view.as_ref()), view) {
                    (Some(old), None) => old,
                    (old, view) => self.update(old, view.unwrap_or_else(View::hidden)),
                },
            );
        }
        for gone in before.into_iter().flatten() {
            self.world.despawn(gone.entity);
        }
        let children: Vec<_> = after.iter().map(|child| child.entity).collect();
        match children.strip_prefix(&old_order[..]) {
            _ if old_order.starts_with(&children) => {}
            Some(new) => _ = self.world.entity_mut(parent).add_children(new),
            None => _ = self.world.entity_mut(parent).replace_children(&children),
        }
        after
    }

    /// Rounds borders to whole pixels. Layout rounds each edge separately, so a border of
    /// fractional width would be uneven, or vanish in places.
    fn snap_borders(&self, node: &mut Style) {
        let UiRect {
            left,
            right,
            top,
            bottom,
        } = &mut node.border;
        for side in [left, right, top, bottom] {
            if let Val::Px(width) = side {
                *width = (*width * self.density).round() / self.density;
            }
        }
    }

    fn spawn(&mut self, view: &View) -> Entity {
        let basics = (
            Node::from(*view.node),
            view.skin,
            AccessibilityNode::default(),
        );
        let mut entity = match &view.control {
            Some(_) => self.world.spawn((basics, Hovered::default(), TabIndex(-1))),
            None if view.skin.blocks() || view.list.is_some() => self.world.spawn(basics),
            None => self.world.spawn((basics, Pickable::IGNORE)),
        };
        let slider = (
            Slider {
                track_click: TrackClick::Snap,
                ..default()
            },
            SliderStep(SLIDER_STEP),
        );
        match view.control.as_ref().map(|control| &control.role) {
            Some(Role::Button(_)) => _ = entity.insert(ui_widgets::Button),
            Some(Role::Slider(..)) => _ = entity.insert(slider),
            Some(Role::Pad(_)) => _ = entity.insert(Pad),
            Some(Role::Field(field)) => _ = entity.insert(text_field::editor(field)),
            Some(Role::Board) => _ = entity.insert(BoardSlot),
            Some(Role::ScrollBar) => _ = entity.insert(ScrollBar),
            None => {}
        }
        if let Some(spot) = view.spot {
            entity.insert(spot);
        }
        let entity = entity.id();
        self.update_components(entity, None, view);
        entity
    }

    fn update_components(&mut self, entity: Entity, before: Option<&View>, view: &View) {
        let mut entity = self.world.entity_mut(entity);
        if before.is_some_and(|before| before.node != view.node) {
            entity.insert(Node::from(*view.node));
        }
        if before.is_some_and(|before| before.skin != view.skin) {
            entity.insert(view.skin);
        }
        match &view.content {
            same if before.is_some_and(|before| before.content == *same) => {}
            Content::None => {}
            Content::Text(words) => _ = entity.insert(words.clone()),
            Content::Picture(graphic) => _ = entity.insert(Illustration(graphic.clone())),
        }
        if let Some(control) = &view.control {
            match (control.enabled, entity.contains::<InteractionDisabled>()) {
                (true, true) => _ = entity.remove::<InteractionDisabled>(),
                // Bevy never removes `Pressed` from a button that is disabled while held.
                (false, false) => {
                    _ = entity
                        .insert(InteractionDisabled)
                        .remove::<bevy::ui::Pressed>()
                }
                _ => {}
            }
            if let Role::Slider(value, _) = control.role {
                entity.insert(SliderValue(value));
            }
        }
        match view.motion {
            same if same == before.and_then(|before| before.motion) => {}
            Some(motion) => _ = entity.insert(motion),
            None => _ = entity.remove::<Motion>(),
        }
        if let Some(list) = &view.list {
            let old = before.and_then(|before| before.list.as_ref()?.window.as_ref());
            let position = entity
                .get::<ScrollPosition>()
                .map_or(0.0, |position| position.y);
            if let Some(y) = list
                .window
                .as_ref()
                .and_then(|window| window.jump(old, position))
            {
                entity.insert(ScrollPosition(Vec2::Y * y));
            }
            entity.insert(List::clone(list));
        }
        match (view.is_current, entity.contains::<Current>()) {
            (true, false) => _ = entity.insert(Current),
            (false, true) => _ = entity.remove::<Current>(),
            _ => {}
        }
        let description = Description::of(view);
        if before.is_none_or(|before| Description::of(before) != description)
            && let Some(mut node) = entity.get_mut::<AccessibilityNode>()
        {
            description.write(&mut node);
        }
    }
}
