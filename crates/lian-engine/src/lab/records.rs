//! Files of positions on 15 lines, which `scripts/teacher.py` learns from and labels.
//!
//! Each position is a record of [`BYTES`] bytes, with little-endian numbers. A point's number
//! counts row by row.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 + 4 | The [`Label`]'s two chances, as `f32`s |
//! | 64 + 1 | The point of each share of the policy, and the best point, which is 255 if there is no policy |
//! | 1 + 1 + 1 | The rule, the colour to move, and whether the position is held out |
//! | 225 × 2 + 2 | A `u16` for each point, with the bits of [`point_bits`], and padding |

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use lian_gomoku::{Point, Size};

use super::{
    games::RULES,
    samples::{Label, SHARES, Sample},
};
use crate::board::{Board, COLORS, Spot, Spots, Threats};

pub(super) const SIZE: Size = Size::STANDARD;
const LINES: usize = SIZE.lines() as usize;
const BYTES: usize = 528;
const NO_POLICY: u8 = u8::MAX;
const THREATS: [Threats; 6] = [
    Threats::OPEN_FOUR,
    Threats::FOUR_THREE,
    Threats::FOUR_AND_MORE,
    Threats::FOUR,
    Threats::DOUBLE_THREE,
    Threats::THREE,
];

fn spot_of(number: usize) -> Option<Spot> {
    let point = Point::new((number % LINES) as i32, (number / LINES) as i32);
    point.filter(|_| number < LINES * LINES).map(Spot::from)
}

fn number_of(spot: Spot) -> u8 {
    let number = |point: Point| point.row() as usize * LINES + point.col() as usize;
    spot.point().map_or(NO_POLICY, |point| number(point) as u8)
}

fn all_spots() -> impl Iterator<Item = Spot> {
    (0..).map_while(spot_of)
}

/// From the lowest bit: a stone of the colour to move, a stone of the other colour, a move to choose
/// among, a foul, and then the [`THREATS`] that each of the two colours would make.
fn point_bits(board: &mut Board, sample: &Sample, spot: Spot) -> u16 {
    let colors = [sample.to_move, !sample.to_move];
    let stones = colors.map(|color| sample.stones[color as usize].contains(spot));
    let marks = [sample.moves.contains(spot), board.is_foul(spot)];
    let threats = colors.map(|color| THREATS.map(|threat| board.threats(spot, color).has(threat)));
    let bits = stones.iter().chain(&marks).chain(threats.as_flattened());
    bits.rev().fold(0, |all, &bit| all << 1 | u16::from(bit))
}

/// The record of `sample`, whose position is on the `board`.
pub(super) fn to_bytes(board: &mut Board, sample: &Sample, is_held_out: bool) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(BYTES);
    bytes.extend(sample.label.chance.to_le_bytes());
    bytes.extend(sample.label.found.to_le_bytes());
    let no_policy = (Spot::default(), [Spot::default(); SHARES]);
    let (best, shares) = sample.label.policy.unwrap_or(no_policy);
    bytes.extend(shares.into_iter().chain([best]).map(number_of));
    let rule = RULES.iter().position(|&rule| rule == sample.rule);
    let facts = [rule.unwrap_or(0), sample.to_move as usize];
    bytes.extend(facts.map(|fact| fact as u8));
    bytes.push(is_held_out.into());
    bytes.extend(all_spots().flat_map(|spot| point_bits(board, sample, spot).to_le_bytes()));
    bytes.resize(BYTES, 0);
    bytes
}

fn from_bytes(bytes: &[u8; BYTES]) -> Option<Sample> {
    let (chance, rest) = bytes.split_first_chunk()?;
    let (found, rest) = rest.split_first_chunk()?;
    let (shares, rest) = rest.split_first_chunk::<SHARES>()?;
    let (&[best, rule, to_move, _], points) = rest.split_first_chunk()?;
    let to_move = *COLORS.get(usize::from(to_move))?;
    let (mut stones, mut moves) = ([Spots::default(); 2], Spots::default());
    for (spot, &[bits, _]) in all_spots().zip(points.as_chunks().0) {
        match bits % 8 {
            1 => stones[to_move as usize].insert(spot),
            2 => stones[!to_move as usize].insert(spot),
            4 => moves.insert(spot),
            _ => {}
        }
    }
    let spot = |number: u8| spot_of(number.into());
    Some(Sample {
        rule: *RULES.get(usize::from(rule))?,
        size: SIZE,
        to_move,
        stones,
        moves,
        label: Label {
            chance: f32::from_le_bytes(*chance),
            found: f32::from_le_bytes(*found),
            policy: spot(best).map(|best| (best, shares.map(|it| spot(it).unwrap_or(best)))),
        },
    })
}

/// Reads a file whose positions have been labelled.
pub(super) fn read(path: &Path) -> io::Result<Vec<Sample>> {
    let refusal = |cause| io::Error::other(format!("{} {cause}", path.display()));
    let file = File::open(path)?;
    let count = file.metadata()?.len().div_ceil(BYTES as u64);
    let (mut file, mut bytes) = (BufReader::new(file), [0; BYTES]);
    let mut samples = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let sample = (file.read_exact(&mut bytes).ok())
            .and_then(|()| from_bytes(&bytes))
            .ok_or_else(|| refusal("is no whole file of positions"))?;
        if !(0.0..=1.0).contains(&sample.label.chance) {
            return Err(refusal("has positions that the teacher has not labelled"));
        }
        samples.push(sample);
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use lian_gomoku::{Position, Rule};

    use super::*;

    #[test]
    fn a_record_reads_back_as_its_sample_and_marks_the_foul() {
        let spot = |name: &str| Spot::from(name.parse::<Point>().unwrap());
        let board = &mut Board::new(&Position::empty(SIZE), Rule::Renju);
        for name in ["h8", "a1", "i8", "o1", "j9", "a15", "j10"] {
            board.play(spot(name));
        }
        let mut sample = Sample::of(board).unwrap();
        let mut shares = [spot("g8"); SHARES];
        shares[5] = spot("j11");
        sample.label = Label {
            chance: 0.25,
            found: 0.5,
            policy: Some((spot("g8"), shares)),
        };
        let bytes = to_bytes(board, &sample, false).try_into().unwrap();
        assert_eq!(from_bytes(&bytes).as_ref(), Some(&sample));
        // A move for White, and for Black a foul that makes threes.
        assert_eq!(point_bits(board, &sample, spot("j8")), 1 << 15 | 0b1100);
    }
}
