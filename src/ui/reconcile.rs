//! Makes the UI's entities match a view, touching only what differs from the view before.

use std::mem::discriminant;

use bevy::{picking::hover::Hovered, prelude::*};

use super::{Controls, Role, Skin, View, pictures::Illustration, style::Style, text_field, view::Content};
use crate::wake::Wake;

#[derive(Resource, Default)]
struct Root(Option<Shown>);

/// A view that is on the screen. Its children have been moved out of it, to stand here with their entities.
struct Shown {
    entity: Entity,
    view: View,
    children: Vec<Self>,
}

/// The node that holds the room for a board.
#[derive(Component)]
pub(crate) struct BoardSlot;

struct Pass<'w> {
    world: &'w mut World,
    controls: Controls,
    /// The pixels in a unit of the layout.
    density: f32,
}

/// Shows `view` as the whole interface.
pub(crate) fn show(world: &mut World, view: View) {
    let scale_factor = world.query::<&Window>().iter(world).next().map_or(1.0, Window::scale_factor);
    let (density, before) =
        (scale_factor * world.resource::<UiScale>().0, world.get_resource_or_init::<Root>().0.take());
    let mut pass = Pass { world, controls: Controls::default(), density };
    let shown = pass.update(before, view);
    pass.world.insert_resource(Root(Some(shown)));
    pass.world.insert_resource(pass.controls);
}

/// Whether one's entity can be used for the other.
fn are_alike(a: &View, b: &View) -> bool {
    let kinds =
        |view: &View| (discriminant(&view.content), view.control.as_ref().map(|control| discriminant(&control.role)));
    a.key == b.key && kinds(a) == kinds(b)
}

impl Pass<'_> {
    fn update(&mut self, before: Option<Shown>, mut view: View) -> Shown {
        self.snap_borders(&mut view.node);
        let (entity, old_children) = match before {
            Some(before) if are_alike(&before.view, &view) => {
                self.revise(before.entity, Some(&before.view), &view);
                (before.entity, before.children)
            }
            unlike => {
                if let Some(gone) = unlike {
                    self.world.despawn(gone.entity);
                }
                (self.spawn(&view), Vec::new())
            }
        };
        if view.skin == Skin::Scrim {
            self.controls.0.clear();
        }
        self.controls.0.extend(view.control.clone().map(|control| (entity, control)));
        let children = self.update_children(entity, old_children, std::mem::take(&mut view.children));
        Shown { entity, view, children }
    }

    fn update_children(&mut self, parent: Entity, before: Vec<Shown>, views: Vec<View>) -> Vec<Shown> {
        let (mut before, mut has_new) = (before.into_iter(), false);
        let update = |view| {
            let old = before.next();
            let (old_entity, new) = (old.as_ref().map(|old| old.entity), self.update(old, view));
            has_new |= old_entity != Some(new.entity);
            new
        };
        let after: Vec<_> = views.into_iter().map(update).collect();
        before.for_each(|gone| _ = self.world.despawn(gone.entity));
        if has_new {
            self.world.entity_mut(parent).replace_children(&after.iter().map(|child| child.entity).collect::<Vec<_>>());
        }
        after
    }

    /// Layout rounds each edge by itself, so a border of a fractional width would be uneven, or vanish in places.
    fn snap_borders(&self, node: &mut Style) {
        let UiRect { left, right, top, bottom } = &mut node.border;
        for side in [left, right, top, bottom] {
            if let Val::Px(width) = side {
                *width = (*width * self.density).round() / self.density;
            }
        }
    }

    fn spawn(&mut self, view: &View) -> Entity {
        // A board follows the layout a frame later.
        self.world.resource_mut::<Wake>().now();
        let basics = (Node::from(*view.node), view.skin);
        let mut entity = match &view.control {
            Some(_) => self.world.spawn((basics, Hovered::default())),
            None if view.skin == Skin::Scrim => self.world.spawn(basics),
            None => self.world.spawn((basics, Pickable::IGNORE)),
        };
        match view.control.as_ref().map(|control| &control.role) {
            Some(Role::Field(field)) => _ = entity.insert(text_field::editor(field)),
            Some(Role::Board) => _ = entity.insert(BoardSlot),
            Some(Role::Button(_) | Role::Slider(..)) | None => {}
        }
        let entity = entity.id();
        self.revise(entity, None, view);
        entity
    }

    fn revise(&mut self, entity: Entity, before: Option<&View>, view: &View) {
        if before.is_some_and(|before| before.node != view.node) {
            self.world.entity_mut(entity).insert(Node::from(*view.node));
        }
        if before.is_some_and(|before| before.skin != view.skin) {
            self.world.entity_mut(entity).insert(view.skin);
        }
        match &view.content {
            same if before.is_some_and(|before| before.content == *same) => {}
            Content::None => {}
            Content::Text(words) => _ = self.world.entity_mut(entity).insert(words.clone()),
            Content::Picture(svg) => _ = self.world.entity_mut(entity).insert(Illustration(svg.clone())),
        }
    }
}
