//! Files of training games.
//!
//! A file is little-endian `i16`s. A game is its rule, size and number of moves, then for each move
//! the spot that was played, the spot that the search chose (0 if there was no search) and the
//! search's value. Where [`HAS_EFFORT`] is added to the rule, each move continues with [`RANKED`]
//! pairs of a spot and its share of the search's nodes, in thousandths.

use std::{fs, io, path::Path};

use lian_gomoku::{Rule, Size};

use crate::board::Spot;

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

const HAS_EFFORT: i16 = 0x100;
pub(super) const RANKED: usize = 6;

#[derive(Clone)]
pub(super) struct Game {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) turns: Vec<Turn>,
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) played: Spot,
    /// The search's move and value.
    pub(super) search_result: Option<(Spot, i32)>,
    /// The moves that took the most nodes, each with its share in thousandths.
    pub(super) effort: [(Spot, i16); RANKED],
}

impl Turn {
    /// A move that no search chose.
    pub(super) fn given(played: Spot) -> Self {
        Self {
            played,
            search_result: None,
            effort: [(Spot::default(), 0); RANKED],
        }
    }

    fn take(numbers: &mut &[i16], has_effort: bool) -> Option<Self> {
        let spot = |number: i16| Spot::from_index(number as usize);
        let [played, best, value] = numbers.split_off(..3)?.try_into().ok()?;
        let mut turn = Self::given(spot(played));
        turn.search_result = (best != 0).then(|| (spot(best), value.into()));
        for effort in turn.effort.iter_mut().filter(|_| has_effort) {
            let [ranked, share] = numbers.split_off(..2)?.try_into().ok()?;
            *effort = (spot(ranked), share);
        }
        Some(turn)
    }
}

impl Game {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let rule = RULES.iter().position(|&rule| rule == self.rule);
        let mut numbers = vec![
            rule.unwrap_or(0) as i16 + HAS_EFFORT,
            self.size.lines().into(),
            self.turns.len() as i16,
        ];
        for turn in &self.turns {
            let (best, value) = turn
                .search_result
                .map_or((0, 0), |(best, value)| (best.index(), value));
            numbers.extend([turn.played.index() as i16, best as i16, value as i16]);
            for (spot, share) in turn.effort {
                numbers.extend([spot.index() as i16, share]);
            }
        }
        numbers.into_iter().flat_map(i16::to_le_bytes).collect()
    }

    fn take(numbers: &mut &[i16]) -> Option<Self> {
        let [rule, size, turns] = numbers.split_off(..3)?.try_into().ok()?;
        Some(Self {
            rule: *RULES.get((rule & !HAS_EFFORT) as usize)?,
            size: Size::try_from(size as u8).ok()?,
            turns: (0..turns)
                .map(|_| Turn::take(numbers, rule & HAS_EFFORT != 0))
                .collect::<Option<_>>()?,
        })
    }
}

/// Reads the complete games of a file. A game that was cut off is left out.
pub(super) fn read(path: &Path) -> io::Result<Vec<Game>> {
    let numbers: Vec<_> = fs::read(path)?
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(i16::from_le_bytes)
        .collect();
    let mut rest = &numbers[..];
    Ok(std::iter::from_fn(|| Game::take(&mut rest)).collect())
}

/// Whether a file's game with this index is kept out of training. Such games come in runs, since a
/// game may replay part of the game before it.
pub(super) fn is_held_out(index: usize) -> bool {
    (index / 25).is_multiple_of(50)
}
