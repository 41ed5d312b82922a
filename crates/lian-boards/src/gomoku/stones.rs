//! Keeps an entity for each stone in the board's position.

use std::collections::BTreeMap;

use bevy::prelude::*;
use lian_gomoku::{Board, Color, Point};
use serde::Serialize;

use super::{GomokuArt, GomokuBoard, GomokuDiagram, WithGomoku, layers};
use crate::board::{
    BoardPieces, BoardSystems, Orientation, Theme,
    draw::{Gesture, Placement},
    referee::Stamp,
    reports::{Announce, Judge},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        list_stones
            .in_set(BoardSystems::Referee)
            .after(Judge)
            .before(Announce),
        // A diagram may have changed since the referee ran.
        (list_stones, show_stones)
            .chain()
            .in_set(BoardSystems::Mirror),
    );
    app.register_required_components::<GomokuDiagram, Ledger>()
        .add_observer(replace_lost_stone)
        .add_systems(Update, systems.in_set(WithGomoku));
}

/// The point that a stone is on. A stone that is taken back loses this component at once, before
/// its vanishing animation ends.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
pub struct StonePoint(Point);

/// The colour of a stone.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
#[require(Name = Name::new("Stone"))]
pub struct StoneColor(Color);

/// The entity of each stone on a board.
#[derive(Component, Default)]
struct Ledger {
    /// The game that the stones belong to, and the position and orientation that they were last
    /// checked against.
    checked: Option<(Option<Stamp>, Board, Orientation)>,
    stones: BTreeMap<Point, (Entity, Color)>,
    /// The stones that have been removed since the board was last shown.
    gone: Vec<Entity>,
}

fn replace_lost_stone(
    lost: On<Despawn, StonePoint>,
    stones: Query<(&StonePoint, &ChildOf)>,
    mut ledgers: Query<&mut Ledger>,
) {
    if let Ok((point, board)) = stones.get(lost.entity)
        && let Ok(mut ledger) = ledgers.get_mut(board.parent())
        && ledger
            .stones
            .get(point)
            .is_some_and(|stone| stone.0 == lost.entity)
    {
        ledger.stones.remove(point);
        ledger
            .checked
            .iter_mut()
            .for_each(|(_, position, _)| position.remove(point.0));
    }
}

/// Makes sure that each stone of the game, or else of the diagram, has an entity. A new game gets
/// new entities.
fn list_stones(
    mut boards: Query<(
        Entity,
        Option<&GomokuBoard>,
        &GomokuDiagram,
        &mut Ledger,
        &mut BoardPieces,
    )>,
    mut commands: Commands,
) {
    for (entity, game, diagram, mut ledger, mut pieces) in &mut boards {
        let (deal, orientation) = (game.map(|board| board.deal), diagram.orientation());
        let position = game.map_or(&diagram.board, |board| board.game.board());
        let checked = ledger.checked.as_ref();
        if checked.is_some_and(|old| (old.0, &old.1, old.2) == (deal, position, orientation)) {
            continue;
        }
        let is_same_game = checked.is_some_and(|old| old.0 == deal);
        let Ledger {
            checked,
            stones,
            gone,
        } = &mut *ledger;
        let has_left = |&point: &Point, stone: &mut (Entity, Color)| {
            !is_same_game || position.get(point) != Some(stone.1)
        };
        gone.extend(stones.extract_if(.., has_left).map(|(_, (stone, _))| stone));
        for (point, color) in position.stones() {
            stones
                .entry(point)
                .or_insert_with(|| (commands.spawn(ChildOf(entity)).id(), color));
        }
        *checked = Some((deal, position.clone(), orientation));
        let cells = IVec2::splat(position.size().lines().into());
        *pieces = BoardPieces::new(
            (cells, orientation),
            stones.iter().map(|(&point, &(stone, _))| (point, stone)),
        );
    }
}

fn show_stones(
    mut boards: Query<(Ref<GomokuDiagram>, Ref<GomokuArt>, &mut Ledger)>,
    mut shown: Query<&mut Placement, With<StonePoint>>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for (diagram, own_art, mut ledger) in &mut boards {
        let is_restyled = theme.is_changed() || own_art.is_changed();
        if !ledger.is_changed() && !diagram.is_changed() && !is_restyled {
            continue;
        }
        for stone in ledger.bypass_change_detection().gone.drain(..) {
            match shown.contains(stone) {
                true => {
                    _ = commands
                        .entity(stone)
                        .try_remove::<(StonePoint, StoneColor)>()
                        .try_insert(Gesture::Vanish.now())
                }
                false => commands.entity(stone).try_despawn(),
            }
        }
        for (&point, &(stone, color)) in &ledger.stones {
            let placed = Placement {
                at: diagram.cell(point),
                layer: layers::STONES,
            };
            if let Ok(mut placement) = shown.get_mut(stone) {
                placement.set_if_neq(placed);
                if is_restyled {
                    commands
                        .entity(stone)
                        .try_insert(own_art.stone(color, &theme));
                }
            } else {
                let look = (own_art.stone(color, &theme), placed, Gesture::Drop.now());
                commands
                    .entity(stone)
                    .try_insert((StonePoint(point), StoneColor(color), look));
            }
        }
    }
}
