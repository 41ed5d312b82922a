//! Takes a pair off the board, and slides the tiles that are left.

use std::{collections::BTreeMap, ops::Range};

use crate::{Cell, Effect, Grid, Pair, Path, Pos, Refusal, Shift};

/// One tile's movement in a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// Where the tile was.
    pub from: Pos,
    /// Where the tile is now.
    pub to: Pos,
}

#[derive(Clone, Copy, PartialEq)]
enum Lines {
    Rows,
    Columns,
}

/// An end of a row or a column. `Near` is the top or the left.
#[derive(Clone, Copy)]
enum End {
    Near,
    Far,
}

/// The end of its row or column that each tile slides to.
#[derive(Clone, Copy)]
enum Pull {
    All(End),
    /// One end for the first half of each line, and one end for its second half.
    Halves(End, End),
    /// One end for all lines in the first half of the board, and one end for the other lines.
    Shear(End, End),
}

impl Shift {
    /// Whether tiles slide along rows, and whether they slide along columns.
    pub(crate) fn axes(self) -> (bool, bool) {
        let slides_along = |wanted| self.passes().iter().any(|&(lines, _)| lines == wanted);
        (slides_along(Lines::Rows), slides_along(Lines::Columns))
    }

    fn passes(self) -> &'static [(Lines, Pull)] {
        use {End::*, Lines::*, Pull::*};
        const APART: Pull = Halves(Near, Far);
        const TOGETHER: Pull = Halves(Far, Near);
        match self {
            Self::None => &[],
            Self::Down => &[(Columns, All(Far))],
            Self::Up => &[(Columns, All(Near))],
            Self::Left => &[(Rows, All(Near))],
            Self::Right => &[(Rows, All(Far))],
            Self::ApartVertically => &[(Columns, APART)],
            Self::ApartHorizontally => &[(Rows, APART)],
            Self::TogetherVertically => &[(Columns, TOGETHER)],
            Self::TogetherHorizontally => &[(Rows, TOGETHER)],
            Self::ShearHorizontally => &[(Rows, Shear(Near, Far))],
            Self::ShearVertically => &[(Columns, Shear(Far, Near))],
            Self::Inward => &[(Rows, TOGETHER), (Columns, TOGETHER)],
            Self::Outward => &[(Rows, APART), (Columns, APART)],
        }
    }
}

impl Grid {
    /// Removes two equal tiles that a line joins, and slides the other tiles. Returns the line and
    /// the slides.
    ///
    /// # Errors
    /// If the pair is not a legal move.
    pub fn take(&mut self, pair: Pair, shift: Shift) -> Result<(Path, Vec<Slide>), Refusal> {
        self.take_with_effects(pair, shift, &mut Vec::new())
    }

    /// Returns the line for a move, without making the move.
    ///
    /// # Errors
    /// If the pair is not a legal move.
    pub fn check(&self, (a, b): Pair) -> Result<Path, Refusal> {
        let faces = self.get(a).face().zip(self.get(b).face());
        let (first, second) = faces.filter(|_| a != b).ok_or(Refusal::NotTwoTiles)?;
        let mismatch = (first != second).then_some(Refusal::DifferentFaces);
        if let Some(refusal) = self.refusal_at(a).or(self.refusal_at(b)).or(mismatch) {
            return Err(refusal);
        }
        self.path(a, b).ok_or(Refusal::NoPath)
    }

    /// Like [`Self::take`], and adds what the move does to specials and crates to `effects`.
    pub(crate) fn take_with_effects(
        &mut self,
        (a, b): Pair,
        shift: Shift,
        effects: &mut Vec<Effect>,
    ) -> Result<(Path, Vec<Slide>), Refusal> {
        let path = self.check((a, b))?;
        self.remove_pair((a, b), effects);
        self.shorten_fuses(effects);
        Ok((path, self.slide_and_track(shift)))
    }

    /// Makes a move that is known to be legal. Returns `false` if a fuse went off.
    pub(crate) fn remove_safely(&mut self, pair: Pair, shift: Shift) -> bool {
        let mut effects = Vec::new();
        self.remove_pair(pair, &mut effects);
        effects.clear();
        self.shorten_fuses(&mut effects);
        self.slide(shift, |_| {});
        effects.is_empty()
    }

    /// Slides the tiles, and calls `moved` each time that a tile moves along a row or a column.
    pub(crate) fn slide(&mut self, shift: Shift, mut moved: impl FnMut(Slide)) {
        for &(lines, pull) in shift.passes() {
            let (count, length) = match lines {
                Lines::Rows => (self.height(), self.width()),
                Lines::Columns => (self.width(), self.height()),
            };
            for line in 0..count {
                let at = |index| match lines {
                    Lines::Rows => Pos::new(line, index),
                    Lines::Columns => Pos::new(index, line),
                };
                let mut pack = |span, end| self.pack(at, span, end, &mut moved);
                match pull {
                    Pull::All(end) => pack(0..length, end),
                    Pull::Shear(first, _) if line < middle(count) => pack(0..length, first),
                    Pull::Shear(_, second) => pack(0..length, second),
                    Pull::Halves(first, second) => {
                        pack(0..middle(length), first);
                        pack(middle(length)..length, second);
                    }
                }
            }
        }
    }

    /// Like [`Self::slide`], and returns the first and the final position of each tile that moved.
    pub(crate) fn slide_and_track(&mut self, shift: Shift) -> Vec<Slide> {
        let mut origins = BTreeMap::new();
        self.slide(shift, |Slide { from, to }| {
            let origin = origins.remove(&from).unwrap_or(from);
            origins.insert(to, origin);
        });
        origins
            .into_iter()
            .map(|(to, from)| Slide { from, to })
            .collect()
    }

    /// Slides the tiles in `span` of a row or a column towards `end`. Walls and crates stop them.
    fn pack(
        &mut self,
        at: impl Fn(i32) -> Pos,
        span: Range<i32>,
        end: End,
        moved: &mut impl FnMut(Slide),
    ) {
        let nth = |n| match end {
            End::Near => at(span.start + n),
            End::Far => at(span.end - 1 - n),
        };
        let mut free = 0;
        for n in 0..span.end - span.start {
            match self.get(nth(n)) {
                Cell::Empty => {}
                Cell::Wall | Cell::Crate => free = n + 1,
                tile @ Cell::Tile(_) => {
                    if free < n {
                        let (from, to) = (nth(n), nth(free));
                        self.set(from, Cell::Empty);
                        self.set(to, tile);
                        if let Some(special) = self.specials.remove(&from) {
                            self.specials.insert(to, special);
                        }
                        moved(Slide { from, to });
                    }
                    free += 1;
                }
            }
        }
    }
}

fn middle(length: i32) -> i32 {
    (length + 1) / 2
}
