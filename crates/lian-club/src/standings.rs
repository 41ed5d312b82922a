//! Points, tie-breaks and places.

use serde::{Deserialize, Serialize};

use crate::{PlayerId, Tournament, tournament::Entrant};

/// A way to order players who have equal points. A bye adds nothing to any of them, and a forfeit
/// counts as a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TieBreak {
    /// The sum of the opponents' points.
    Buchholz,
    /// The same without the highest and the lowest. A round with no opponent counts as the lowest.
    MedianBuchholz,
    /// The points of the opponents who were beaten, and half the points of those who drew.
    SonnebornBerger,
    /// The points from the games among the players who are still tied, if they have all met.
    Direct,
    /// The number of games won.
    Wins,
}

impl TieBreak {
    /// Every tie-break, in the usual order.
    pub const ALL: [Self; 5] = [
        Self::Buchholz,
        Self::MedianBuchholz,
        Self::SonnebornBerger,
        Self::Direct,
        Self::Wins,
    ];
}

/// What a player has done so far.
pub(crate) struct Card {
    pub(crate) entrant: Entrant,
    pub(crate) games: Vec<Meeting>,
    pub(crate) byes: usize,
}

pub(crate) struct Meeting {
    pub(crate) opponent: PlayerId,
    pub(crate) started: bool,
    /// `None` while the game goes on.
    points: Option<f32>,
}

/// A sum that is never the negative zero, which an empty `sum` gives.
fn total(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, |sum, value| sum + value)
}

impl Card {
    /// Everyone's card, in the order of entry.
    pub(crate) fn all(tournament: &Tournament) -> Vec<Self> {
        let card = |&entrant: &Entrant| {
            let boards = tournament.rounds.iter().flat_map(|round| &round.boards);
            let games = boards.filter_map(|board| {
                let side = board.players.iter().position(|&id| id == entrant.id)?;
                Some(Meeting {
                    opponent: board.players[1 - side],
                    started: side == 0,
                    points: board.outcome.map(|it| it.verdict.points()[side]),
                })
            });
            let byes = tournament
                .rounds
                .iter()
                .filter(|round| round.bye == Some(entrant.id));
            Self {
                entrant,
                games: games.collect(),
                byes: byes.count(),
            }
        };
        tournament.entrants.iter().map(card).collect()
    }

    fn results(&self) -> impl Iterator<Item = (PlayerId, f32)> {
        self.games
            .iter()
            .filter_map(|game| Some((game.opponent, game.points?)))
    }

    fn points(&self) -> f32 {
        total(self.results().map(|(_, points)| points)) + self.byes as f32
    }

    pub(crate) fn half_points(&self) -> i32 {
        (2.0 * self.points()) as i32
    }
}

/// A player's line in the table.
pub(crate) struct Line {
    pub(crate) card: Card,
    /// From 1. Players whom no tie-break parts share a place.
    pub(crate) place: usize,
    pub(crate) points: f32,
    /// In the order of [`TieBreak::ALL`].
    pub(crate) tie_breaks: [f32; 5],
}

/// The table, from first to last.
pub(crate) fn table(tournament: &Tournament) -> Vec<Line> {
    let cards = Card::all(tournament);
    let points = std::collections::HashMap::<_, _>::from_iter(
        cards.iter().map(|it| (it.entrant.id, it.points())),
    );
    let line = |card: Card| {
        let of = |player| points.get(&player).copied().unwrap_or_default();
        let mut opponents = Vec::from_iter(card.results().map(|(player, _)| of(player)));
        let running = card.games.len() - opponents.len();
        opponents.resize(tournament.rounds.len() - running, 0.0);
        opponents.sort_by(f32::total_cmp);
        let tie_breaks = TieBreak::ALL.map(|tie_break| match tie_break {
            TieBreak::Buchholz => total(opponents.iter().copied()),
            TieBreak::MedianBuchholz => total(opponents.iter().skip(1).rev().skip(1).copied()),
            TieBreak::SonnebornBerger => {
                total(card.results().map(|(player, won)| won * of(player)))
            }
            TieBreak::Direct => 0.0,
            TieBreak::Wins => total(card.results().map(|(_, won)| won.floor())),
        });
        Line {
            place: 1,
            points: card.points(),
            tie_breaks,
            card,
        }
    };
    let mut lines = Vec::from_iter(cards.into_iter().map(line));
    part(&mut lines, |line| line.points);
    for &tie_break in &tournament.tie_breaks {
        for tied in lines.chunk_by_mut(|one, other| one.place == other.place) {
            if tie_break == TieBreak::Direct {
                score_direct_games(tied);
            }
            part(tied, |line| line.tie_breaks[tie_break as usize]);
        }
    }
    lines
}

/// Orders players who share a place by `value`, and gives them their new places.
fn part(tied: &mut [Line], value: impl Fn(&Line) -> f32) {
    tied.sort_by(|one, other| value(other).total_cmp(&value(one)));
    let mut ahead = 0;
    for equal in tied.chunk_by_mut(|one, other| value(one) == value(other)) {
        equal.iter_mut().for_each(|line| line.place += ahead);
        ahead += equal.len();
    }
}

fn score_direct_games(tied: &mut [Line]) {
    let ids = Vec::from_iter(tied.iter().map(|line| line.card.entrant.id));
    let among = |line: &Line| {
        let results = line
            .card
            .results()
            .filter(|(player, _)| ids.contains(player));
        Vec::from_iter(results.map(|(_, won)| won))
    };
    if tied.iter().all(|line| among(line).len() + 1 == ids.len()) {
        for line in tied {
            line.tie_breaks[TieBreak::Direct as usize] = total(among(line).into_iter());
        }
    }
}
