//! What follows for certain from the threats on a board: fouls, forced moves and short wins.

use arrayvec::ArrayVec;
use lian_gomoku::{Color, Rule};

use super::{Board, Shape, Spot, SpotList, Spots, Threats, line::NEIGHBOURS};

/// Whether the colour to move wins at once, loses at once, or has to defend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Urgency {
    /// The colour to move wins by playing `spot`, which makes a five, an open four or a fork. The
    /// five takes `plies` moves of both sides.
    Wins { spot: Spot, plies: i32 },
    /// The opponent makes five next, whatever is played.
    Lost,
    /// The colour to move has to block a four on this spot.
    Block(Spot),
    /// The colour to move has to prevent an open four, or play a four of its own.
    Defend,
    /// Nothing is forced.
    Free,
}

impl Board {
    pub(crate) fn has_fouls(&self, color: Color) -> bool {
        color == Color::Black && self.rule == Rule::Renju
    }

    /// Whether the colour to move may not play on the vacant `spot`.
    #[inline]
    pub(crate) fn is_forbidden(&mut self, spot: Spot) -> bool {
        self.has_fouls(self.to_move) && self.is_foul(spot)
    }

    /// Whether a black stone on `spot` would be a foul. Always false outside Renju.
    #[inline]
    pub(crate) fn is_foul(&mut self, spot: Spot) -> bool {
        let threats = self.threats(spot, Color::Black);
        threats.has(Threats::FOUL) && (threats == Threats::FOUL || self.has_two_real_threes(spot))
    }

    fn has_two_real_threes(&mut self, spot: Spot) -> bool {
        let shapes = self.shapes(spot, Color::Black);
        self.place(spot, Color::Black);
        let threes = (0..4).filter(|&direction| shapes[direction] == Shape::OpenThree);
        let has_two = threes
            .filter(|&direction| self.can_become_open_four(spot, direction))
            .nth(1)
            .is_some();
        self.remove_last_stone();
        has_two
    }

    /// Whether Black may extend the three through `spot` to an open four, with a stone that makes
    /// no five.
    fn can_become_open_four(&mut self, spot: Spot, direction: usize) -> bool {
        [-1, 1].into_iter().any(|sign| {
            // A three has no other stone within the span of its open four, so the first vacant spot
            // is the extension.
            let onward = (1..=3).map(|distance| spot.along(direction, sign * distance));
            onward
                .into_iter()
                .find(|&next| self.is_vacant(next))
                .is_some_and(|next| {
                    self.shapes(next, Color::Black)[direction] == Shape::OpenFour
                        && !self.threats(next, Color::Black).has(Threats::FIVE)
                        && !self.is_foul(next)
                })
        })
    }

    /// The spots that would complete the fours that `color` makes on `spot`.
    pub(crate) fn completions(&self, spot: Spot, color: Color) -> ArrayVec<Spot, 8> {
        let mut found = ArrayVec::new();
        for (direction, key) in self.keys(spot).iter().enumerate() {
            let mut neighbours = self.tables.fives[color as usize][key.far()];
            while neighbours != 0 {
                found.push(spot.along(direction, NEIGHBOURS[neighbours.trailing_zeros() as usize]));
                neighbours &= neighbours - 1;
            }
        }
        found
    }

    pub(crate) fn urgency(&mut self) -> Urgency {
        let (own, theirs) = (
            self.all_threats(self.to_move),
            self.all_threats(!self.to_move),
        );
        if own.has(Threats::FIVE) {
            return Urgency::Wins {
                spot: self.spots_with(self.to_move, Threats::FIVE)[0],
                plies: 1,
            };
        }
        if theirs.has(Threats::FIVE) {
            return match self.spots_with(!self.to_move, Threats::FIVE)[..] {
                [spot] if !self.is_forbidden(spot) => Urgency::Block(spot),
                _ => Urgency::Lost,
            };
        }
        if own.has(Threats::OPEN_FOUR) {
            let fours = self.spots_with(self.to_move, Threats::OPEN_FOUR);
            if let Some(&spot) = fours.iter().find(|&&spot| !self.is_forbidden(spot)) {
                return Urgency::Wins { spot, plies: 3 };
            }
        }
        // An opponent with no four to play cannot stop two threats with one stone. Black's forks in
        // Renju are left out, since following them up may need a foul.
        let fork = Threats::FOUR_THREE | Threats::DOUBLE_THREE;
        if own.has(fork) && !theirs.has(Threats::FOUR) && !self.has_fouls(self.to_move) {
            return Urgency::Wins {
                spot: self.spots_with(self.to_move, fork)[0],
                plies: 5,
            };
        }
        if theirs.has(Threats::OPEN_FOUR)
            && (!theirs.has(Threats::FOUL) || !self.open_fours().is_empty())
        {
            return Urgency::Defend;
        }
        Urgency::Free
    }

    /// Where the opponent threatens an open four that no distant stone can turn into a foul.
    fn open_fours(&self) -> SpotList {
        let mut fours = self.spots_with(!self.to_move, Threats::OPEN_FOUR);
        fours.retain(|&mut spot| !self.threats(spot, !self.to_move).has(Threats::FOUL));
        fours
    }

    /// The spots that stop all the [`Self::open_fours`].
    fn blocks_of_all_fours(&self) -> SpotList {
        let mut found = SpotList::new();
        for (index, &four) in self.open_fours().iter().enumerate() {
            let completions = self.completions(four, !self.to_move);
            if index == 0 {
                found.push(four);
                found.extend(completions);
            } else {
                found.retain(|spot| *spot == four || completions.contains(spot));
            }
        }
        found
    }

    /// Under [`Urgency::Defend`]: the legal blocks. If no stone stops every open four, these are
    /// the blocks of any single open four.
    pub(crate) fn blocks(&mut self) -> SpotList {
        let fours = self.open_fours();
        let ends = fours
            .iter()
            .flat_map(|&four| self.completions(four, !self.to_move));
        let ends = Spots::from_iter(ends).iter().collect();
        self.first_legal([self.blocks_of_all_fours(), fours, ends])
    }

    /// Under [`Urgency::Defend`]: every move that does not lose at once, the blocks first. Some may
    /// be fouls.
    pub(crate) fn defences(&self) -> SpotList {
        let mut found = self.blocks_of_all_fours();
        found.retain(|&mut spot| !self.threats(spot, self.to_move).has(Threats::FOUR));
        found.extend(self.spots_with(self.to_move, Threats::FOUR).iter().copied());
        found
    }

    /// The legal moves that are worth searching. The list is empty only if there is no legal move.
    pub(crate) fn sensible_moves(&mut self) -> SpotList {
        let urgent = match self.urgency() {
            Urgency::Wins { spot, .. } | Urgency::Block(spot) => [spot].into_iter().collect(),
            Urgency::Lost => self.spots_with(!self.to_move, Threats::FIVE),
            Urgency::Defend => {
                let choices = [self.defences(), self.blocks()];
                self.first_legal(choices)
            }
            Urgency::Free if self.stones == 0 => [self.size.centre().into()].into_iter().collect(),
            Urgency::Free => SpotList::new(),
        };
        self.first_legal([
            urgent,
            self.neighbourhood().iter().collect(),
            self.vacant().iter().collect(),
        ])
    }

    /// The legal moves of the first list in `choices` that has any.
    fn first_legal<const N: usize>(&mut self, choices: [SpotList; N]) -> SpotList {
        let legal = choices.into_iter().map(|mut spots| {
            spots.retain(|&mut spot| !self.is_forbidden(spot));
            spots
        });
        legal
            .into_iter()
            .find(|spots| !spots.is_empty())
            .unwrap_or_default()
    }
}
