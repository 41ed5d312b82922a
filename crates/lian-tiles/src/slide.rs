//! Takes a pair off the board, and slides the tiles that are left.

use std::{collections::BTreeMap, ops::Range};

use crate::{Cell, Effect, Grid, Pair, Path, Pos, Refusal, Shift};

/// One tile's journey in a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// Where it was.
    pub from: Pos,
    /// Where it is now.
    pub to: Pos,
}

#[derive(Clone, Copy, PartialEq)]
enum Lines {
    Rows,
    Columns,
}

/// The top or left end of a line, or the other one.
#[derive(Clone, Copy)]
enum End {
    Near,
    Far,
}

/// Where the tiles of one line go.
#[derive(Clone, Copy)]
enum Pull {
    All(End),
    /// The first and the second half of each line.
    Halves(End, End),
    /// The first and the second half of the lines.
    Shear(End, End),
}

impl Shift {
    /// Whether tiles slide along rows, and whether along columns.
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
    /// Removes two equal tiles that a line joins, and lets the rest slide. Gives the line and the slides.
    ///
    /// # Errors
    /// If that is not a move.
    pub fn take(&mut self, pair: Pair, shift: Shift) -> Result<(Path, Vec<Slide>), Refusal> {
        self.take_noting(pair, shift, &mut Vec::new())
    }

    /// The line for a move, without making it.
    ///
    /// # Errors
    /// If that is not a move.
    pub fn check(&self, (a, b): Pair) -> Result<Path, Refusal> {
        let faces = self.get(a).face().zip(self.get(b).face());
        let (first, second) = faces.filter(|_| a != b).ok_or(Refusal::NotTwoTiles)?;
        let mismatch = (first != second).then_some(Refusal::DifferentFaces);
        if let Some(refusal) = self.refusal_at(a).or(self.refusal_at(b)).or(mismatch) {
            return Err(refusal);
        }
        self.path(a, b).ok_or(Refusal::NoPath)
    }

    /// Like [`Self::take`], and adds to `effects` what it does to specials and crates.
    pub(crate) fn take_noting(
        &mut self,
        (a, b): Pair,
        shift: Shift,
        effects: &mut Vec<Effect>,
    ) -> Result<(Path, Vec<Slide>), Refusal> {
        let path = self.check((a, b))?;
        self.lift((a, b), effects);
        self.burn(effects);
        Ok((path, self.slide_and_track(shift)))
    }

    /// Makes a move that is known to be one, and says whether no fuse has gone off.
    pub(crate) fn remove_safely(&mut self, pair: Pair, shift: Shift) -> bool {
        let mut effects = Vec::new();
        self.lift(pair, &mut effects);
        effects.clear();
        self.burn(&mut effects);
        self.slide(shift, |_| {});
        effects.is_empty()
    }

    /// `moved` hears of each tile's move along a row or a column.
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

    /// Like [`Self::slide`], and gives each moved tile's whole journey.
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

    /// Slides the tiles in `span` of a line towards one end of it, or up to a wall or a crate.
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
