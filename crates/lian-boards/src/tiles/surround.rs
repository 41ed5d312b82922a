//! What surrounds the tiles: the tray, walls, crates, the red frame, hints and the cursor.

use bevy::prelude::*;
use lian_content::{Frame, art::CELL, palette};
use lian_tiles::{Cell, Face, Item, Pair, Pos};

use super::{
    TileArt, TileBoard, TilePos, WithTiles, art, cell, layers, ledger::Ledger, pieces, pos,
    timer_bar,
};
use crate::board::{
    BoardCursor, BoardDrawing, BoardGeometry, BoardPart, BoardSystems, Partner, PartnerCursor,
    Shape, Theme,
    draw::{Decor, Gesture, Mark, Motion, Picture, Placement, cursor_brackets},
};

/// How far a tile rises, in cells, when it is selected and under the pointer.
const SELECTED_LIFT: f32 = 0.1;
const HOVER_LIFT: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        measure.in_set(BoardSystems::Measure),
        (
            draw_tray,
            show_walls.after(pieces::Follow),
            (frame_tiles, lift_tiles.after(pieces::Follow)).chain(),
        )
            .in_set(BoardSystems::Mirror),
    );
    app.register_required_components::<TileBoard, Walls>()
        .register_required_components::<TileBoard, Framed>()
        .add_systems(Update, systems.in_set(WithTiles));
}

/// The walls and crates that are shown. A running clock changes the board in every frame, but not
/// this component.
#[derive(Component, Default, PartialEq)]
struct Walls(Vec<(Pos, Cell)>);

/// The state that the frames and the cursor were last drawn from.
#[derive(Component, Clone, Default, PartialEq)]
struct Framed {
    /// The selected tile of each hand.
    selected: [Option<Pos>; 2],
    hint: Option<Pair>,
    lit: Vec<Pos>,
    cursor: BoardCursor,
    partner_cursor: Option<IVec2>,
    is_hammer_raised: bool,
    lifts: bool,
}

impl Framed {
    /// Where the tile at `pos` and its frames are drawn.
    fn place(&self, pos: Pos) -> Vec2 {
        let lift = match self.cursor {
            _ if !self.lifts => 0.0,
            _ if self.selected.contains(&Some(pos)) => SELECTED_LIFT,
            BoardCursor::Pointer(at) if super::pos(at) == pos => HOVER_LIFT,
            _ => 0.0,
        };
        cell(pos) - Vec2::Y * lift
    }

    fn of(
        board: &TileBoard,
        cursor: BoardCursor,
        partner: Option<&PartnerCursor>,
        drawing: BoardDrawing,
    ) -> Self {
        if !board.is_in_play() {
            return Self::default();
        }
        let grid = board.game.grid();
        let with_face = |lit: Face| {
            grid.tiles()
                .filter(move |&(pos, _)| board.open_face(pos) == Some(lit))
        };
        let lit = board.lit.into_iter().flat_map(with_face);
        let is_target =
            |cell: Cell| cell.face().is_some() || board.is_hammer_raised && cell != Cell::Empty;
        Self {
            selected: board.selected,
            hint: board.game.hint(),
            lit: lit.map(|(pos, _)| pos).collect(),
            is_hammer_raised: board.is_hammer_raised,
            lifts: drawing.draws(BoardPart::Effects) && drawing.draws(BoardPart::Pieces),
            partner_cursor: partner.and_then(|partner| partner.0.coordinates()),
            cursor: match cursor {
                BoardCursor::Pointer(at) if !is_target(grid.get(pos(at))) => BoardCursor::Away,
                other => other,
            },
        }
    }
}

fn measure(mut boards: Query<(&TileBoard, &TileArt, &BoardDrawing, &mut Shape)>) {
    for (TileBoard { game, .. }, own_art, drawing, mut shape) in &mut boards {
        let cells = IVec2::new(game.grid().width(), game.grid().height());
        let has_bar = game.time_limit().is_some() && drawing.draws(BoardPart::TimerBar);
        let header = if has_bar { timer_bar::room(cells) } else { 0.0 };
        shape.set_if_neq(Shape {
            header,
            ..tray_shape(cells, own_art)
        });
    }
}

pub(super) fn tray_shape(cells: IVec2, own_art: &TileArt) -> Shape {
    Shape {
        cells,
        aspect: own_art.aspect(),
        margin: art::margin(cells),
        header: 0.0,
        art_cell: own_art.art_cell(),
        can_zoom: true,
        orientation: default(),
    }
}

fn draw_tray(
    boards: Query<
        (Entity, &BoardGeometry, &TileArt),
        Or<(Changed<BoardGeometry>, Changed<TileArt>)>,
    >,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (board, geometry, own_art) in &boards {
        let tray = own_art.tray(tray_size(geometry), &theme);
        decor.show(board, layers::TRAY, [Mark::new(tray, geometry.middle())]);
    }
}

fn show_walls(
    mut boards: Query<(Entity, &TileBoard, Ref<Ledger>, Ref<TileArt>, &mut Walls)>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (entity, board, ledger, own_art, mut walls) in &mut boards {
        let is_restyled = own_art.is_changed() || theme.is_changed();
        // The ledger changes whenever the grid does.
        if !ledger.is_changed() && !is_restyled {
            continue;
        }
        let cells = board.game.grid().cells();
        let wanted = cells.filter(|(_, content)| matches!(content, Cell::Wall | Cell::Crate));
        if walls.set_if_neq(Walls(wanted.collect())) || is_restyled {
            let (wall, wooden_crate) = (own_art.wall(&theme), own_art.wooden_crate(&theme));
            let marks = walls.0.iter().map(|&(pos, content)| {
                let picture = if content == Cell::Wall {
                    &wall
                } else {
                    &wooden_crate
                };
                Mark::new(picture.clone(), cell(pos)).entering(Gesture::Appear.now())
            });
            decor.show(entity, layers::WALLS, marks);
        }
    }
}

/// The frames of a click and of a hint.
pub(super) fn usual_pictures(own_art: &TileArt, theme: &Theme) -> [Picture; 3] {
    [Frame::Selection, Frame::Hover, Frame::Hint]
        .map(|frame| own_art.reshaped(art::frame(frame, theme)).into())
}

fn frame_tiles(
    mut boards: Query<(
        Entity,
        &TileBoard,
        &BoardCursor,
        Option<(&Partner, &PartnerCursor)>,
        &BoardDrawing,
        Ref<TileArt>,
        &mut Framed,
    )>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (entity, board, &cursor, partner, &drawing, own_art, mut framed) in &mut boards {
        if !framed.set_if_neq(Framed::of(board, cursor, partner.map(|it| it.1), drawing))
            && !own_art.is_changed()
            && !theme.is_changed()
        {
            continue;
        }
        let mark = |graphic, pos| Mark::new(own_art.reshaped(graphic), framed.place(pos));
        let frame = |frame| art::frame(frame, &theme);
        let hinted = framed.hint.into_iter().flat_map(<[_; 2]>::from);
        let hinted = hinted.map(|pos| (frame(Frame::Hint), pos));
        let lit = framed.lit.iter().map(|&pos| (frame(Frame::SameFace), pos));
        let frames = hinted
            .chain(lit)
            .filter(|&(_, pos)| !framed.selected.contains(&Some(pos)))
            .map(|(graphic, pos)| mark(graphic, pos).entering(Gesture::Land.now()));
        let [first, second] = framed.selected;
        let first = first.map(|pos| mark(frame(Frame::Selection), pos));
        let second = second.map(|pos| mark(art::partner_frame(), pos));
        let selection = first
            .into_iter()
            .chain(second)
            .map(|it| it.entering(Gesture::Land.now()));
        decor.show(entity, layers::FRAMES, frames.chain(selection));

        let pointing = match framed.cursor {
            BoardCursor::Keyboard(at) => {
                Some(mark(cursor_brackets(art::PITCH, palette::INK), pos(at)))
            }
            BoardCursor::Pointer(at) => Some(mark(frame(Frame::Hover), pos(at))),
            BoardCursor::Away => None,
        };
        // The partner's brackets are smaller, so that both can be seen on one cell.
        let partner = framed
            .partner_cursor
            .map(|at| mark(cursor_brackets(art::PITCH - 18.0, palette::BLUE), pos(at)));
        let aimed = framed
            .cursor
            .coordinates()
            .into_iter()
            .chain(framed.partner_cursor);
        let aimed = aimed.filter(|_| framed.is_hammer_raised);
        let hammer = aimed.map(|at| {
            Mark::new(
                art::token(Item::Hammer, &theme),
                at.as_vec2() + Vec2::new(0.35, -0.35),
            )
        });
        decor.show(entity, layers::CURSOR, pointing.into_iter().chain(partner));
        decor.show(entity, layers::HAMMER, hammer);
    }
}

/// Raises the selected tile and the hovered tile. A tile that is sliding or shaking continues that
/// animation.
fn lift_tiles(
    boards: Query<(&Framed, &BoardGeometry, &Children), Changed<Framed>>,
    mut tiles: Query<(Entity, &TilePos, &mut Placement, Has<Motion>)>,
    mut commands: Commands,
) {
    for (framed, _, children) in boards.iter().filter(|(_, geometry, _)| !geometry.is_in_3d) {
        let mut own = tiles.iter_many_mut(children);
        while let Some((tile, pos, mut placement, is_moving)) = own.fetch_next() {
            let (from, to) = (placement.at, framed.place(**pos));
            if from != to {
                placement.at = to;
                if !is_moving {
                    commands
                        .entity(tile)
                        .try_insert(Gesture::Glide(from - to).now());
                }
            }
        }
    }
}

pub(super) fn tray_size(geometry: &BoardGeometry) -> Vec2 {
    (geometry.view.cells.as_vec2() + 2.0 * art::RIM) * geometry.cell_pixels / geometry.cell_pixels.x
        * CELL
}
