//! Guides a new player through their first three matches. A hand points at each pair, and each
//! pair's path has one more turn than the last. The clock is stopped meanwhile.

use bevy::{prelude::*, window::PrimaryWindow};
use lian_content::{
    art::CELL,
    graphic::{Graphic, Inset},
};
use lian_runtime::Gallery;
use lian_tiles::{Grid, Pair, Path, Pos, Special};

use super::{
    InRun,
    ending::Ending,
    novelty::Novelties,
    opening::Opening,
    run::{Mode, Run},
    stats::BEST_SCORE,
};
use crate::{
    app::{
        play::{
            stats::Stats,
            tiles::stats::{BOARDS, PAIRS},
        },
        shell::illustrations::illustration,
    },
    board::{BoardGeometry, BoardSystems, BoardTime},
    tiles::{TileBoard, TileMark, TileMarks},
};

const STEPS: u32 = 3;
/// Larger levels get no guide, because listing their moves in every frame would take too long.
const LARGEST_AREA: usize = 200;
const HAND: Vec2 = Vec2::new(70.0, 80.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Guide>().add_systems(
        Update,
        (choose_pair, draw)
            .chain()
            .in_set(super::WithRun)
            .after(BoardSystems::Measure)
            .before(BoardSystems::Mirror),
    );
}

#[derive(Resource, Default, PartialEq)]
pub(super) struct Guide {
    /// The path of the pair that the hand points at, and the tile to click next.
    shown: Option<(Path, Pos)>,
    /// The board on which the guide was shown. A closing message stays above this board, so that
    /// the board does not change size during play.
    board: Option<Entity>,
    /// How many matches the player has made, or `None` when the guide is not running.
    step: Option<u32>,
}

impl Guide {
    /// The key of the message that is shown above the board.
    pub(super) fn message(&self) -> Option<String> {
        self.board?;
        Some(match (self.step, &self.shown) {
            (None, _) => "guide-done".into(),
            (Some(1..), Some((path, _))) => format!("guide-{}", path.points().len() - 2),
            _ => "guide-0".into(),
        })
    }
}

/// The shortest of the paths whose number of turns is nearest to `turns`.
fn example_path(grid: &Grid, turns: usize) -> Option<Path> {
    let is_open = |pos| grid.special(pos) != Some(Special::Hidden);
    let moves = grid
        .moves()
        .into_iter()
        .filter(|&(a, b)| is_open(a) && is_open(b));
    let paths = moves.filter_map(|(a, b)| grid.path(a, b));
    paths.min_by_key(|path| (path.points().len().abs_diff(turns + 2), path.length()))
}

fn choose_pair(
    board: Single<(Entity, &TileBoard, &mut BoardTime), With<InRun>>,
    (run, ending, opening): (If<Res<Run>>, Option<Res<Ending>>, Option<Res<Opening>>),
    stats: Res<Stats>,
    mut guide: ResMut<Guide>,
) {
    let (entity, board, mut time) = board.into_inner();
    let is_wanted =
        is_beginner(&stats) && run.mode == Mode::Level && run.level.area() <= LARGEST_AREA;
    let is_shown = is_wanted && ending.is_none() && !board.is_paused();
    let path = is_shown.then(|| example_path(board.game().grid(), stats.get(PAIRS) as usize));
    let shown = path.flatten().map(|path| {
        let (first, last) = ends(&path);
        (
            path,
            if board.selected() == Some(first) {
                last
            } else {
                first
            },
        )
    });
    time.set_if_neq(if is_wanted || opening.is_some() {
        BoardTime::Stopped
    } else {
        BoardTime::Real
    });
    let board = Some(entity).filter(|&entity| is_wanted || guide.board == Some(entity));
    guide.set_if_neq(Guide {
        shown,
        board,
        step: is_wanted.then(|| stats.get(PAIRS)),
    });
}

fn draw(
    board: Single<(Ref<BoardGeometry>, &mut TileMarks), With<InRun>>,
    (guide, novelties): (Res<Guide>, Res<Novelties>),
    window: Single<&Window, With<PrimaryWindow>>,
    (mut gallery, images): (ResMut<Gallery>, Option<ResMut<Assets<Image>>>),
) {
    let (geometry, mut marks) = board.into_inner();
    if !guide.is_changed() && !novelties.is_changed() && !geometry.is_changed() {
        return;
    }
    let mut wanted = TileMarks(novelties.marks.clone());
    if let Some((path, target)) = &guide.shown {
        let (first, last) = ends(path);
        wanted.extend([
            (first, TileMark::Path(path.clone())),
            (first, TileMark::Frame),
            (last, TileMark::Frame),
        ]);
        let hand = Graphic::from(Inset::new(&illustration("hand"), HAND));
        let scale = geometry.cell_size().x * window.scale_factor() / CELL;
        let image = images.map(|mut images| gallery.image(&hand, scale, &mut images));
        wanted.extend(image.map(|image| (*target, TileMark::Pointer(image))));
    }
    marks.set_if_neq(wanted);
}

fn ends(path: &Path) -> Pair {
    (path.points()[0], path.points()[path.points().len() - 1])
}

/// Whether the player has matched fewer pairs than the guide has steps, and has no cleared board or
/// score.
fn is_beginner(stats: &Stats) -> bool {
    stats.get(PAIRS) < STEPS && stats.get(BOARDS) == 0 && stats.get(BEST_SCORE) == 0
}
