//! Teaches a newcomer on the board: a hand shows their first three matches, each with one more turn in its line. The
//! clock waits for them.

use bevy::prelude::*;
use lian_tiles::{Grid, Path, Pos, Special};

use super::{ending::Ending, run::InRun};
use crate::{
    app::play::{
        stats::{Figure, Stats},
        tiles::{Mode, Run},
    },
    app::shell::illustrations::illustration,
    board::{
        BoardGeometry, BoardPart, BoardSystems, BoardTime,
        draw::{Decor, Gesture, Layer, Mark, stage::dot},
    },
    content::{Frame, Theme},
    graphic::{Graphic, Inset},
    palette,
    tiles::{TileBoard, art, cell},
};

const STEPS: u32 = 3;
/// Listing the moves of a larger level in every frame would take too long.
const LARGEST_AREA: usize = 200;
const MARKS: Layer = Layer(6, BoardPart::Marks);
const HAND: Layer = Layer(9, BoardPart::Board);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Guide>()
        .add_systems(Update, (choose, draw).chain().in_set(BoardSystems::Mirror));
}

#[derive(Resource, Default, PartialEq)]
pub(super) struct Guide {
    /// The line of the pair that is pointed out, and the tile to click.
    shown: Option<(Path, Pos)>,
    /// The board that has been guided on. It keeps a last word, so that it does not change its size in play.
    board: Option<Entity>,
    /// The matches that have been made, while more are to be guided.
    step: Option<u32>,
}

impl Guide {
    /// The key of what is said above the board.
    pub(super) fn message(&self) -> Option<String> {
        self.board?;
        Some(match (self.step, &self.shown) {
            (None, _) => "guide-done".into(),
            (Some(1..), Some((path, _))) => format!("guide-{}", path.points().len() - 2),
            _ => "guide-0".into(),
        })
    }
}

/// The shortest line with the number of turns that is nearest to `turns`.
fn example(grid: &Grid, turns: usize) -> Option<Path> {
    let is_open = |pos| grid.special(pos) != Some(Special::Hidden);
    let moves = grid
        .moves()
        .into_iter()
        .filter(|&(a, b)| is_open(a) && is_open(b));
    let paths = moves.filter_map(|(a, b)| grid.path(a, b));
    paths.min_by_key(|path| (path.points().len().abs_diff(turns + 2), path.length()))
}

fn choose(
    board: Single<(Entity, &TileBoard, &mut BoardTime), With<InRun>>,
    (run, ending): (If<Res<Run>>, Option<Res<Ending>>),
    stats: Res<Stats>,
    mut guide: ResMut<Guide>,
) {
    let (entity, board, mut time) = board.into_inner();
    let is_wanted =
        stats.is_new_to_tiles(STEPS) && run.mode == Mode::Level && run.level.area() <= LARGEST_AREA;
    let is_shown = is_wanted && ending.is_none() && !board.is_paused();
    let path = is_shown.then(|| example(board.game().grid(), stats.get(Figure::Pairs) as usize));
    let shown = path.flatten().map(|path| {
        let (first, last) = (path.points()[0], path.points()[path.points().len() - 1]);
        (
            path,
            if board.selected() == Some(first) {
                last
            } else {
                first
            },
        )
    });
    time.set_if_neq(if is_wanted {
        BoardTime::Stopped
    } else {
        BoardTime::Real
    });
    let board = Some(entity).filter(|&entity| is_wanted || guide.board == Some(entity));
    guide.set_if_neq(Guide {
        shown,
        board,
        step: is_wanted.then(|| stats.get(Figure::Pairs)),
    });
}

fn draw(
    board: Single<(Entity, Ref<BoardGeometry>), With<InRun>>,
    guide: Res<Guide>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    let (board, geometry) = board.into_inner();
    if !guide.is_changed() && !geometry.is_changed() {
        return;
    }
    let (mut marks, mut hand) = (Vec::new(), None);
    if let Some((path, target)) = &guide.shown {
        let corners = path
            .points()
            .iter()
            .map(|&pos| art::onto_ring(cell(pos), Vec2::ZERO, geometry.cells().as_vec2()));
        let corners: Vec<_> = corners.collect();
        let ends = [corners[0], corners[corners.len() - 1]];
        for leg in corners.windows(2) {
            let count = (leg[0].distance(leg[1]) * 4.0).round().max(1.0);
            let places = (0..count as u16).map(|step| leg[0].lerp(leg[1], f32::from(step) / count));
            let clear = places.filter(|place| ends.iter().all(|end| end.distance(*place) > 0.45));
            marks.extend(clear.map(|place| Mark::new(dot(7.0, palette::GOLD), place)));
        }
        marks.extend(ends.map(|end| Mark::new(art::frame(Frame::Hint, &theme), end)));
        let picture = Graphic::from(Inset::new(&illustration("hand"), Vec2::new(70.0, 80.0)));
        let arrival = Gesture::Fly(Vec2::splat(0.8)).now();
        hand = Some(Mark::new(picture, cell(*target) + Vec2::new(0.3, 0.5)).entering(arrival));
    }
    decor.show(board, MARKS, marks);
    decor.show(board, HAND, hand);
}
