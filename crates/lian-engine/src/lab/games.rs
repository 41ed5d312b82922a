//! Files of training games.
//!
//! A file is little-endian `i16`s. A game is its rule, size and number of moves, then for each move the spot that was
//! played, the spot that the search chose (0 if there was no search) and the search's value.

use std::{fs, io, path::Path};

use lian_gomoku::{Rule, Size};

use crate::board::Spot;

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

pub(super) struct Game {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) turns: Vec<Turn>,
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) played: Spot,
    /// The search's move and value.
    pub(super) verdict: Option<(Spot, i32)>,
}

impl Game {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let rule = RULES
            .iter()
            .position(|&rule| rule == self.rule)
            .unwrap_or(0);
        let header = [
            rule as i16,
            self.size.lines().into(),
            self.turns.len() as i16,
        ];
        let turns = self.turns.iter().map(|turn| {
            let (best, value) = turn
                .verdict
                .map_or((0, 0), |(best, value)| (best.index(), value));
            [turn.played.index() as i16, best as i16, value as i16]
        });
        [header]
            .into_iter()
            .chain(turns)
            .flatten()
            .flat_map(i16::to_le_bytes)
            .collect()
    }

    fn take(triples: &mut &[[i16; 3]]) -> Option<Self> {
        let &[rule, size, turns] = triples.split_off_first()?;
        let turns = triples
            .split_off(..usize::try_from(turns).ok()?)?
            .iter()
            .map(|&[played, best, value]| Turn {
                played: Spot::from_index(played as usize),
                verdict: (best != 0).then(|| (Spot::from_index(best as usize), value.into())),
            });
        Some(Self {
            rule: *RULES.get(rule as usize)?,
            size: Size::try_from(size as u8).ok()?,
            turns: turns.collect(),
        })
    }
}

/// The whole games of a file. One that was cut off is left out.
pub(super) fn read(path: &Path) -> io::Result<Vec<Game>> {
    let numbers: Vec<_> = fs::read(path)?
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(i16::from_le_bytes)
        .collect();
    let mut triples = numbers.as_chunks().0;
    Ok(std::iter::from_fn(|| Game::take(&mut triples)).collect())
}
