//! Explains a wall, a shift or a special the first time that the player meets it, and points it out
//! on the board.

use bevy::prelude::*;
use lian_content::{Library, Part, Theme, TileSet, art::tiles as art};
use lian_tiles::{Cell, Draft, Grid, Pos, Shift};

use super::{
    InRun,
    opening::Opening,
    run::{Mode, Run},
};
use crate::{
    app::{
        play::{
            help_pictures::{special, special_name},
            icons::{QUARTERS, shift_arrows, slide_direction},
            tiles::progress::Progress,
        },
        shell::prelude::*,
    },
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileMark, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Novelties>().add_systems(
        Update,
        follow_board
            .after(BoardSystems::Referee)
            .in_set(super::WithRun)
            .before(BoardSystems::Measure),
    );
}

#[derive(Clone, Copy, PartialEq)]
enum Novelty {
    Wall,
    Shift(Shift),
    /// A crate or a special tile, by its mark in a level's file.
    Special(char),
}

/// What the level on the board has that the player has not met before.
#[derive(Resource, Default)]
pub(super) struct Novelties {
    /// These stay above the board for the whole level, so that the board does not change size.
    new: Vec<Novelty>,
    /// What points them out on the board, until the first match.
    pub(super) marks: Vec<(Pos, TileMark)>,
}

impl Novelty {
    fn all_in(draft: &Draft) -> Vec<Self> {
        let has = |symbol| draft.layout.iter().any(|row| row.contains(symbol));
        let mut all = Vec::from_iter(has('#').then_some(Self::Wall));
        all.extend((draft.shift != Shift::None).then_some(Self::Shift(draft.shift)));
        all.extend(has('+').then_some(Self::Special('+')));
        for special in draft.marks().map(|(_, mark)| Self::of_mark(mark)) {
            all.extend((!all.contains(&special)).then_some(special));
        }
        all
    }

    /// Keys and locks are explained together, and so are fuses of every length.
    fn of_mark(mark: char) -> Self {
        Self::Special(match special_name(mark) {
            "special-key" => 'l',
            "special-fuse" => 'f',
            _ => mark,
        })
    }

    /// The key of the message with the novelty's name. It is also stored in the player's progress.
    fn key(self) -> String {
        match self {
            Self::Wall => "wall".into(),
            Self::Shift(shift) => format!("shift-{shift:?}").to_lowercase(),
            Self::Special(mark) => special_name(mark).into(),
        }
    }

    fn marks(self, grid: &Grid) -> Vec<(Pos, TileMark)> {
        let is_it = |&(pos, cell): &(Pos, Cell)| match (cell, grid.special(pos)) {
            (Cell::Wall, _) => self == Self::Wall,
            (Cell::Crate, _) => self == Self::Special('+'),
            (_, special) => special.is_some_and(|special| Self::of_mark(special.mark()) == self),
        };
        // A frame round a tile would look like a hint.
        let mark = |(pos, cell): (Pos, Cell)| match cell.face() {
            Some(_) => (pos, TileMark::Label("!".into())),
            None => (pos, TileMark::Frame),
        };
        let Self::Shift(shift) = self else {
            return grid.cells().filter(is_it).map(mark).collect();
        };
        let last = IVec2::new(grid.width() - 1, grid.height() - 1).as_vec2();
        let arrow = |quarter: Vec2| {
            let (middle, way) = (
                last * (0.5 + quarter * 0.3),
                slide_direction(shift, quarter),
            );
            let [from, to] = [middle - way, middle + way].map(|at| {
                let cell = at.round().clamp(Vec2::ZERO, last).as_ivec2();
                Pos::new(cell.y, cell.x)
            });
            (from, TileMark::Arrow(to))
        };
        QUARTERS.map(arrow).into()
    }

    fn view(self, locale: &Locale, theme: &Theme, faces: &TileSet) -> View {
        let (sample, about) = match self {
            Self::Wall => (
                picture(art::block(Part::Wall, theme), 36.0),
                "wall-text".into(),
            ),
            Self::Shift(shift) => (shift_arrows(theme, shift), "shift-text".into()),
            Self::Special(mark) => (
                picture(special(mark, faces, theme), 36.0),
                self.key() + "-text",
            ),
        };
        let name = t!(locale, "new-here", name = t!(locale, &self.key()));
        let words = [
            text(Type::Heading, name),
            text(Type::Small, t!(locale, &about)),
        ];
        row(M)
            .child(sample)
            .child(column(0.0).grow().children(words))
    }
}

impl Novelties {
    /// Each novelty with its picture and its explanation, if there is any.
    pub(super) fn view(&self, locale: &Locale, theme: &Theme, faces: &TileSet) -> Option<View> {
        let entries = self
            .new
            .iter()
            .map(|novelty| novelty.view(locale, theme, faces));
        (!self.new.is_empty()).then(|| grid(S, self.new.len().min(2), entries))
    }
}

/// The novelties of `run`. A player has also met whatever is in the levels that they have cleared.
fn find(run: &Run, progress: &Progress, library: &Library) -> Vec<Novelty> {
    let mut new = Novelty::all_in(run.level.draft());
    new.retain(|novelty| run.mode != Mode::Trial && !progress.met.contains(&novelty.key()));
    let cleared = progress
        .levels
        .keys()
        .filter_map(|key| library.levels.get(key));
    for level in cleared.take(if new.is_empty() { 0 } else { usize::MAX }) {
        let known = Novelty::all_in(level.draft());
        new.retain(|novelty| !known.contains(novelty));
    }
    new
}

fn follow_board(
    board: Single<(Entity, Ref<TileBoard>), With<InRun>>,
    (run, library): (If<Res<Run>>, Res<Library>),
    mut reports: MessageReader<TileReport>,
    (mut novelties, mut progress): (ResMut<Novelties>, ResMut<Progress>),
    mut commands: Commands,
) {
    let (entity, board) = board.into_inner();
    let own = reports.read().filter(|report| report.board == entity);
    let changes: Vec<_> = own
        .map(|report| &report.event)
        .filter(|event| event.changes_grid())
        .collect();
    let is_next_board = changes.contains(&&TileEvent::Loaded);
    if board.is_added() || is_next_board {
        let new = find(&run, &progress, &library);
        let marks = new
            .iter()
            .flat_map(|novelty| novelty.marks(board.game().grid()))
            .collect();
        if is_next_board && !new.is_empty() {
            commands.insert_resource(Opening::FirstPress);
        }
        *novelties = Novelties { new, marks };
    } else if !changes.is_empty() && !novelties.marks.is_empty() {
        novelties.marks.clear();
        progress
            .met
            .extend(novelties.new.iter().map(|novelty| novelty.key()));
    }
}
