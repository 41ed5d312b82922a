//! The engine's board. For every spot, the board tracks what a stone of either colour would make
//! there.

pub(crate) mod line;
mod openness;
pub(crate) mod shape;
mod spot;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;

use arrayvec::ArrayVec;
use lian_gomoku::{Color, Position, Rule, Size};

use self::{
    line::{FAR, Key, Keys, NEAR, NEIGHBOURS},
    openness::{Neighbours, Openness},
    spot::{MARGIN, STRIDE},
    tables::Tables,
};
pub(crate) use self::{
    openness::Neighbour,
    shape::Shape,
    spot::{SPOTS, STEPS, Spot, Spots},
    tactics::Urgency,
    threat::Threats,
};

pub(crate) const COLORS: [Color; 2] = [Color::Black, Color::White];
/// The number of points on the largest board.
pub(crate) const MAX_POINTS: usize = (Size::MAX.lines() as usize).pow(2);
pub(crate) type SpotList = ArrayVec<Spot, MAX_POINTS>;

#[derive(Clone)]
pub(crate) struct Board {
    rule: Rule,
    size: Size,
    tables: &'static Tables,
    to_move: Color,
    hash: u64,
    whole: Spots,
    occupied: Spots,
    openness: Openness,
    keys: Keys,
    /// The shapes that count for threats, with four bits for each line through a vacant spot.
    /// Black's are in the low half, and White's in the high half.
    shapes: [u32; SPOTS],
    threats: [[u8; SPOTS]; 2],
    /// The stones in the order of placing. Only the first `stones` entries are in use.
    placed: Box<[Placed]>,
    stones: usize,
    /// The undo log: the shapes and threats that each stone overwrote, oldest first. Only the
    /// first `logged` entries are in use.
    overwritten: Vec<Overwritten>,
    logged: usize,
}

#[derive(Clone, Copy)]
struct Placed {
    spot: Spot,
    color: Color,
    /// [`Board::logged`] before this stone was placed.
    logged: usize,
    /// The board's hash before this stone was placed.
    hash: u64,
}

#[derive(Clone, Copy, Default)]
struct Overwritten {
    spot: Spot,
    threats: [u8; 2],
    shapes: u32,
}

impl Board {
    pub(crate) fn new(position: &Position, rule: Rule) -> Self {
        let size = position.board.size();
        let unused = Placed {
            spot: Spot::default(),
            color: Color::Black,
            logged: 0,
            hash: 0,
        };
        let mut board = Self {
            rule,
            size,
            tables: Tables::of(rule),
            to_move: position.to_move,
            hash: zobrist_key(SPOTS * 2 + usize::from(size.lines()) * 8 + rule as usize),
            whole: Spots::whole(size),
            occupied: Spots::default(),
            openness: Openness::new(&Spots::whole(size)),
            keys: line::empty_keys(size),
            shapes: [0; SPOTS],
            threats: [[0; SPOTS]; 2],
            placed: vec![unused; size.points().count()].into(),
            stones: 0,
            overwritten: Vec::new(),
            logged: 0,
        };
        position
            .board
            .stones()
            .for_each(|(point, color)| board.place(point.into(), color));
        board
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn to_move(&self) -> Color {
        self.to_move
    }

    /// The Zobrist hash of the stones, the colour to move, the rule and the size.
    pub(crate) fn hash(&self) -> u64 {
        if self.to_move == Color::Black {
            self.hash
        } else {
            !self.hash
        }
    }

    /// What [`Self::hash`] will be once `spot` is played.
    pub(crate) fn hash_after(&self, spot: Spot) -> u64 {
        !self.hash() ^ zobrist_key(spot.index() * 2 + self.to_move as usize)
    }

    /// What [`Self::hash`] will be once `spot` and then `reply` are played.
    pub(crate) fn hash_after_two(&self, spot: Spot, reply: Spot) -> u64 {
        !self.hash_after(spot) ^ zobrist_key(reply.index() * 2 + !self.to_move as usize)
    }

    /// Like [`Self::hash`] when there were only `count` stones, without the colour to move.
    #[inline(always)]
    pub(crate) fn hash_of_first(&self, count: usize) -> u64 {
        let next = self.placed[..self.stones].get(count);
        next.map_or(self.hash, |next| next.hash)
    }

    /// The spots of the stones that were placed after the first `count`.
    #[inline(always)]
    pub(crate) fn placed_after(&self, count: usize) -> impl Iterator<Item = Spot> {
        let placed = &self.placed[count..self.stones];
        placed.iter().map(|placed| placed.spot)
    }

    pub(crate) fn stones(&self) -> usize {
        self.stones
    }

    pub(crate) fn is_full(&self) -> bool {
        self.stones == self.placed.len()
    }

    /// The stone that was placed last.
    pub(crate) fn last(&self) -> Option<(Spot, Color)> {
        self.placed[..self.stones]
            .last()
            .map(|placed| (placed.spot, placed.color))
    }

    #[cfg(feature = "lab")]
    pub(crate) fn stones_of(&self, color: Color) -> Spots {
        let placed = self.placed[..self.stones].iter();
        let own = placed.filter(|placed| placed.color == color);
        own.map(|placed| placed.spot).collect()
    }

    /// Whether a stone of `color` is on `spot`.
    pub(crate) fn holds(&self, spot: Spot, color: Color) -> bool {
        self.occupied.contains(spot) && self.openness.is_open(spot, color)
    }

    /// The spot of the stone that was placed `back` stones before the last.
    pub(crate) fn earlier(&self, back: usize) -> Option<Spot> {
        Some(self.placed[self.stones.checked_sub(back + 1)?].spot)
    }

    pub(crate) fn is_vacant(&self, spot: Spot) -> bool {
        self.whole.contains(spot) && !self.occupied.contains(spot)
    }

    /// The vacant spots whose [`Key::near`] holds the stone on `spot`.
    #[inline(always)]
    pub(crate) fn vacant_near(&self, spot: Spot) -> Neighbours {
        self.openness.vacant_near(spot)
    }

    pub(crate) fn vacant(&self) -> Spots {
        self.whole.without(&self.occupied)
    }

    /// The vacant spots that are close enough to a stone to be searched as moves.
    pub(crate) fn neighbourhood(&self) -> Spots {
        self.vacant().near(&self.occupied)
    }

    pub(crate) fn keys(&self, spot: Spot) -> &[Key; 4] {
        &self.keys[spot.index()]
    }

    /// What a stone of `color` on the vacant `spot` would make along each line.
    pub(crate) fn shapes(&self, spot: Spot, color: Color) -> [Shape; 4] {
        let shapes = |key: Key| u32::from(self.tables.shapes[key.far()]);
        self.keys(spot)
            .map(|key| Shape::from_bits(shapes(key) >> (4 * color as u32)))
    }

    pub(crate) fn threats(&self, spot: Spot, color: Color) -> Threats {
        Threats(self.threats[color as usize][spot.index()])
    }

    fn threat_rows(&self, color: Color) -> &[[u8; STRIDE]] {
        &self.threats[color as usize].as_chunks().0[MARGIN..MARGIN + usize::from(self.size.lines())]
    }

    /// Every threat that `color` could make with one stone, anywhere on the board.
    pub(crate) fn all_threats(&self, color: Color) -> Threats {
        let mut columns = [0_u64; STRIDE / 8];
        for row in self.threat_rows(color) {
            columns
                .iter_mut()
                .zip(row.as_chunks().0)
                .for_each(|(all, &eight)| *all |= u64::from_le_bytes(eight));
        }
        let all = columns.into_iter().fold(0, |all, eight| all | eight);
        Threats(
            [32, 16, 8]
                .into_iter()
                .fold(all, |all, shift| all | all >> shift) as u8,
        )
    }

    /// The spots where `color` would make any of `wanted`.
    pub(crate) fn spots_with(&self, color: Color, wanted: Threats) -> SpotList {
        let (mut found, mask) = (SpotList::new(), u64::from_le_bytes([wanted.0; 8]));
        for (row, threats) in (MARGIN..).zip(self.threat_rows(color)) {
            let words = threats[MARGIN..]
                .as_chunks()
                .0
                .iter()
                .map(|&eight| u64::from_le_bytes(eight) & mask);
            if words.clone().fold(0, |all, word| all | word) == 0 {
                continue;
            }
            for (first, mut word) in (row * STRIDE + MARGIN..).step_by(8).zip(words) {
                while word != 0 {
                    let byte = word.trailing_zeros() / 8;
                    word &= !(0xFF << (8 * byte));
                    found.push(Spot::from_index(first + byte as usize));
                }
            }
        }
        found
    }

    /// Plays the next move, on a vacant spot.
    pub(crate) fn play(&mut self, spot: Spot) {
        self.place(spot, self.to_move);
        self.pass();
    }

    /// Takes back [`Self::play`].
    pub(crate) fn undo(&mut self) {
        self.remove_last_stone();
        self.pass();
    }

    pub(crate) fn pass(&mut self) {
        self.to_move = !self.to_move;
    }

    /// Only overlines depend on the fifth neighbour, so freestyle does not update that neighbour.
    fn place(&mut self, spot: Spot, color: Color) {
        match self.rule {
            Rule::Freestyle => self.place_within::<NEAR>(spot, color),
            _ => self.place_within::<FAR>(spot, color),
        }
    }

    fn remove_last_stone(&mut self) {
        match self.rule {
            Rule::Freestyle => self.remove_within::<NEAR>(),
            _ => self.remove_within::<FAR>(),
        }
    }

    fn place_within<const REACH: usize>(&mut self, spot: Spot, color: Color) {
        debug_assert!(self.is_vacant(spot));
        let affected = self.openness.affected(spot, color, REACH == FAR);
        self.placed[self.stones] = Placed {
            spot,
            color,
            logged: self.logged,
            hash: self.hash,
        };
        self.change_keys::<REACH>(spot, |key, number| key.with(color, number));
        self.update_threats(spot, affected);
        self.openness.toggle(spot, color);
        self.occupied.insert(spot);
        self.hash ^= zobrist_key(spot.index() * 2 + color as usize);
        self.stones += 1;
    }

    fn remove_within<const REACH: usize>(&mut self) {
        self.stones -= 1;
        let Placed {
            spot,
            color,
            logged,
            hash,
        } = self.placed[self.stones];
        self.change_keys::<REACH>(spot, |key, number| key.without(color, number));
        for earlier in &self.overwritten[logged..self.logged] {
            let ([black, white], at) = (&mut self.threats, earlier.spot.index());
            (self.shapes[at], [black[at], white[at]]) = (earlier.shapes, earlier.threats);
        }
        self.logged = logged;
        self.openness.toggle(spot, color);
        self.occupied.remove(spot);
        self.hash = hash;
    }

    /// Changes the keys that include `spot`. `change` gets each key and its number among the
    /// [`NEIGHBOURS`].
    #[inline(always)]
    fn change_keys<const REACH: usize>(&mut self, spot: Spot, change: impl Fn(Key, usize) -> Key) {
        // Within this slice every index is a constant, so the loops need no bounds checks.
        const MIDDLE: usize = FAR * (STRIDE + 1);
        let first = spot.index().clamp(MIDDLE, SPOTS - MIDDLE - 1) - MIDDLE;
        let keys = &mut self.keys[first..][..2 * MIDDLE + 1];
        for direction in 0..4 {
            for (number, distance) in NEIGHBOURS[..2 * REACH].iter().enumerate() {
                let step = STEPS[direction] * distance;
                let key = &mut keys[MIDDLE.wrapping_add_signed(step.into())][direction];
                *key = change(*key, number);
            }
        }
    }

    /// Clears the threats on the new `stone`'s spot, works out those on the `affected` spots again,
    /// and adds the old values to the undo log.
    #[inline(always)]
    fn update_threats(&mut self, stone: Spot, mut affected: Neighbours) {
        let end = self.logged + 4 * NEIGHBOURS.len() + 1;
        if self.overwritten.len() < end {
            self.overwritten.resize(end, Overwritten::default());
        }
        let (shapes_of, threats_of) = (
            &*self.tables.shapes,
            self.tables.threats.each_ref().map(|table| &**table),
        );
        let (mut spot, mut shapes, mut logged) = (stone, 0_u32, self.logged);
        for earlier in &mut self.overwritten[logged..end] {
            let ([black, white], at) = (&mut self.threats, spot.index());
            earlier.spot = spot;
            earlier.shapes = std::mem::replace(&mut self.shapes[at], shapes);
            earlier.threats[0] =
                std::mem::replace(&mut black[at], threats_of[0][usize::from(shapes as u16)]);
            earlier.threats[1] =
                std::mem::replace(&mut white[at], threats_of[1][(shapes >> 16) as usize]);
            logged += 1;
            let Some(Neighbour {
                spot: next,
                direction,
            }) = affected.next()
            else {
                break;
            };
            let along = threes_and_above(shapes_of[self.keys[next.index()][direction].far()]);
            let others = self.shapes[next.index()] & !(0x000F_000F << (4 * direction));
            (spot, shapes) = (next, others | along << (4 * direction));
        }
        self.logged = logged;
    }
}

/// Moves White's shape to the high half, and clears both colours' shapes below a three. Few entries
/// of the threat table are then ever read.
#[inline(always)]
fn threes_and_above(shapes: u8) -> u32 {
    const KEPT: [u32; 256] = {
        const fn kept(shape: usize) -> u32 {
            (shape >= Shape::Three as usize) as u32 * shape as u32
        }
        let (mut table, mut shapes) = ([0; 256], 0);
        while shapes < table.len() {
            table[shapes] = kept(shapes % 16) | kept(shapes / 16) << 16;
            shapes += 1;
        }
        table
    };
    KEPT[usize::from(shapes)]
}

/// A fixed, random-looking number for each `index`.
fn zobrist_key(index: usize) -> u64 {
    let round = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = round(round(round(index as u64 + 1)));
    bits ^ bits >> 29
}
