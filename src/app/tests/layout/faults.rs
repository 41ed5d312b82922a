//! Finds what a player could not reach or read, from Bevy's layout.

use bevy::{prelude::*, text::TextLayoutInfo};
use lian_ui::{Controls, List, Role, Skin, scroll_range};

use super::super::Lian;

/// The pixels by which rounding may move an edge.
const SLACK: f32 = 2.5;

pub(super) fn of(lian: &mut Lian) -> Vec<String> {
    let window = lian.window();
    let window = lian.world().get::<Window>(window).unwrap().physical_size();
    let window = Rect::from_corners(Vec2::ZERO, window.as_vec2());
    let texts: Vec<_> = lian
        .world()
        .query_filtered::<Entity, With<Text>>()
        .iter(lian.app.world())
        .collect();
    let lists: Vec<_> = lian
        .world()
        .query_filtered::<Entity, With<List>>()
        .iter(lian.app.world())
        .collect();
    let world = lian.app.world();
    let name = |entity| String::from_iter(lian.words_under(entity).join("|").chars().take(60));
    let mut found = Vec::new();

    let controls = world.resource::<Controls>().0.iter();
    let controls = controls.filter(|(_, control)| !matches!(control.role, Role::ScrollBar));
    for &(entity, _) in controls.filter(|(entity, _)| is_shown(world, *entity)) {
        let fault = misplaced(world, entity, rect(world, entity), window);
        found.extend(fault.map(|fault| format!("the control {:?} {fault}", name(entity))));
    }
    for entity in texts.into_iter().filter(|&entity| is_shown(world, entity)) {
        let (mut area, laid_out) = (
            rect(world, entity),
            world.get::<TextLayoutInfo>(entity).unwrap(),
        );
        // The width is measured from the glyphs, because the space at a line break may hang over
        // the edge.
        let rights = laid_out
            .glyphs
            .iter()
            .map(|glyph| glyph.position.x + glyph.atlas_info.rect.width() / 2.0);
        let size = Vec2::new(
            rights.fold(0.0, f32::max),
            laid_out.size.y * laid_out.scale_factor,
        );
        area.max = area.max.max(area.min + size);
        let fault = misplaced(world, entity, area, window).filter(|_| !laid_out.glyphs.is_empty());
        found.extend(fault.map(|fault| format!("the text {:?} {fault}", name(entity))));
    }
    // If a whole card scrolls, its buttons are out of sight, even though the player could scroll to
    // them.
    let is_whole_card = |&list: &Entity| {
        let scrolls = scroll_range(world.get(list).unwrap()) > 0.0;
        scrolls
            && world.get::<Node>(list).unwrap().max_height != Val::Auto
            && world.get::<Skin>(list) == Some(&Skin::Card)
            && rect(world, list).height() > window.height() / 2.0
    };
    for card in lists.into_iter().filter(is_whole_card) {
        let range = scroll_range(world.get(card).unwrap());
        found.push(format!(
            "the whole card {:?} scrolls by {range}",
            name(card)
        ));
    }
    found
}

pub(super) fn rect(world: &World, entity: Entity) -> Rect {
    let centre = world.get::<UiGlobalTransform>(entity).unwrap().translation;
    Rect::from_center_size(centre, world.get::<ComputedNode>(entity).unwrap().size)
}

fn edges(Rect { min, max }: Rect) -> String {
    format!("{:.0}..{:.0} × {:.0}..{:.0}", min.x, max.x, min.y, max.y)
}

fn outwards(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&inner| {
        Some(world.get::<ChildOf>(inner)?.parent())
    })
}

fn is_shown(world: &World, entity: Entity) -> bool {
    outwards(world, entity).all(|outer| world.get::<Node>(outer).unwrap().display != Display::None)
}

/// Describes how `area` sticks out of a box around `entity`, or out of the window. A list may hold
/// more than it shows, and a freely placed node may reach beyond its parent.
fn misplaced(world: &World, entity: Entity, mut area: Rect, window: Rect) -> Option<String> {
    let holds =
        |outer: Rect, inner: Rect| outer.inflate(SLACK).union(inner) == outer.inflate(SLACK);
    let is_free =
        |entity| world.get::<Node>(entity).unwrap().position_type == PositionType::Absolute;
    // A key's label hangs over its button's corner, and only must not be cut off.
    let is_key_hint =
        outwards(world, entity).any(|outer| world.get::<Skin>(outer) == Some(&Skin::KeyHint));
    for (inner, outer) in outwards(world, entity).zip(outwards(world, entity).skip(1)) {
        let room = rect(world, outer);
        if world.get::<List>(outer).is_some() {
            let node = world.get::<ComputedNode>(outer).unwrap();
            let top = room.min.y - node.scroll_position.y;
            let content = top..=top + node.content_size.y.max(room.height()) + 2.0 * SLACK;
            if !content.contains(&(area.min.y + SLACK))
                || !content.contains(&area.max.y)
                || room.height() < 16.0
            {
                return Some(format!(
                    "at {} cannot be scrolled to in {}",
                    edges(area),
                    edges(room)
                ));
            }
            (area.min.y, area.max.y) = (room.min.y, room.max.y);
        }
        if !is_free(inner) && !is_key_hint && !holds(room, area) {
            return Some(format!("at {} leaves its box {}", edges(area), edges(room)));
        }
    }
    (!holds(window, area)).then(|| format!("at {} is outside the window", edges(area)))
}
