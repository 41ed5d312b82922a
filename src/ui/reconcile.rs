//! Makes the UI's entities match a view, touching only what differs.

use std::{borrow::Cow, mem::Discriminant};

use bevy::{ecs::component::Mutable, picking::hover::Hovered, prelude::*};

use super::{Controls, Role, Skin, View, pictures::Illustration, text_field, view::Content};
use crate::wake::Wake;

#[derive(Resource)]
struct Root(Entity);

/// The node that holds the room for a board.
#[derive(Component)]
pub(crate) struct BoardSlot;

/// An entity is reused only for a view with the same identity.
#[derive(Component, PartialEq)]
struct Identity(Cow<'static, str>, Discriminant<Content>, Option<Discriminant<Role>>);

impl Identity {
    fn of(view: &View) -> Self {
        let role = view.control.as_ref().map(|control| std::mem::discriminant(&control.role));
        Self(view.key.clone(), std::mem::discriminant(&view.content), role)
    }
}

/// Shows `view` as the whole interface.
pub(crate) fn show(world: &mut World, mut view: View) {
    let root = world.get_resource::<Root>().map(|root| root.0).unwrap_or_else(|| {
        let root = spawn(world, &view);
        world.insert_resource(Root(root));
        root
    });
    let mut controls = Controls::default();
    let scale_factor = world.query::<&Window>().iter(world).next().map_or(1.0, Window::scale_factor);
    snap_borders(&mut view, scale_factor * world.resource::<UiScale>().0);
    update(world, root, view, &mut controls);
    world.insert_resource(controls);
}

/// Layout rounds each edge by itself, so a border of a fractional width would be uneven, or vanish in places.
fn snap_borders(view: &mut View, density: f32) {
    let UiRect { left, right, top, bottom } = &mut view.node.border;
    for side in [left, right, top, bottom] {
        if let Val::Px(width) = side {
            *width = (*width * density).round() / density;
        }
    }
    view.children.iter_mut().for_each(|child| snap_borders(child, density));
}

fn spawn(world: &mut World, view: &View) -> Entity {
    // A board follows the layout a frame later.
    world.resource_mut::<Wake>().now();
    let mut entity = world.spawn((Identity::of(view), Node::default()));
    if let Some(control) = &view.control {
        entity.insert(Hovered::default());
        match &control.role {
            Role::Field(field) => _ = entity.insert(text_field::editor(field)),
            Role::Board => _ = entity.insert(BoardSlot),
            Role::Button(_) | Role::Slider(..) => {}
        }
    } else if view.skin != Skin::Scrim {
        entity.insert(Pickable::IGNORE);
    }
    entity.id()
}

fn update(world: &mut World, entity: Entity, view: View, controls: &mut Controls) {
    if view.skin == Skin::Scrim {
        controls.0.clear();
    }
    controls.0.extend(view.control.map(|control| (entity, control)));

    let mut target = world.entity_mut(entity);
    set(&mut target, *view.node);
    set(&mut target, view.skin);
    match view.content {
        Content::None => {}
        Content::Text(words) => set(&mut target, words),
        Content::Picture(svg) => set(&mut target, Illustration(svg)),
    }

    let before = target.get::<Children>().map(|children| children.to_vec()).unwrap_or_default();
    let mut after = Vec::with_capacity(view.children.len());
    for (index, child) in view.children.into_iter().enumerate() {
        let reusable = before.get(index).copied().filter(|&old| world.get(old) == Some(&Identity::of(&child)));
        let entity = reusable.unwrap_or_else(|| spawn(world, &child));
        update(world, entity, child, controls);
        after.push(entity);
    }
    if after != before {
        for &gone in before.iter().filter(|old| !after.contains(old)) {
            world.despawn(gone);
        }
        world.entity_mut(entity).replace_children(&after);
    }
}

fn set<C: Component<Mutability = Mutable> + PartialEq>(entity: &mut EntityWorldMut, value: C) {
    match entity.get_mut::<C>() {
        Some(mut current) => _ = current.set_if_neq(value),
        None => _ = entity.insert(value),
    }
}
