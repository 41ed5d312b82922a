//! A tournament's players, rounds and results.

use serde::{Deserialize, Serialize};

use crate::{TieBreak, round_robin, swiss};

/// The most players in a Swiss tournament.
pub const MOST_PLAYERS: usize = 256;
/// The most rounds in a tournament. A round robin has one player more at most.
pub const MOST_ROUNDS: usize = 31;

/// Identifies a member of a club.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

/// How the players are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum System {
    /// Players with equal scores meet, and no two meet twice.
    #[default]
    Swiss,
    /// Everyone meets everyone, by the Berger tables.
    RoundRobin,
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The player who started.
    First,
    /// The other player.
    Second,
    /// Each player gets half a point.
    Draw,
    /// Neither player came.
    Neither,
}

impl Verdict {
    /// The points of the first and the second player.
    pub fn points(self) -> [f32; 2] {
        match self {
            Self::First => [1.0, 0.0],
            Self::Second => [0.0, 1.0],
            Self::Draw => [0.5, 0.5],
            Self::Neither => [0.0, 0.0],
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Who won.
    pub verdict: Verdict,
    /// Whether the game was not played. It then scores points, but changes no rating.
    pub forfeit: bool,
}

impl Outcome {
    /// The outcome of a game that was played, unless neither player came.
    pub fn played(verdict: Verdict) -> Self {
        Self {
            verdict,
            forfeit: verdict == Verdict::Neither,
        }
    }

    /// The outcome of a game that was not played.
    pub fn forfeit(verdict: Verdict) -> Self {
        Self {
            verdict,
            forfeit: true,
        }
    }

    /// Such as "1–0", or "+ –" for a forfeit.
    pub fn score(self) -> &'static str {
        match (self.verdict, self.forfeit) {
            (Verdict::First, false) => "1–0",
            (Verdict::Second, false) => "0–1",
            (Verdict::Draw, _) => "½–½",
            (Verdict::First, true) => "+ –",
            (Verdict::Second, true) => "– +",
            (Verdict::Neither, _) => "– –",
        }
    }
}

/// One game of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// The player who starts, and the other.
    pub players: [PlayerId; 2],
    /// `None` until the game is over.
    pub outcome: Option<Outcome>,
}

/// The games of a round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The boards, from number 1.
    pub boards: Vec<Board>,
    /// The odd player, who gets a point without a game.
    pub bye: Option<PlayerId>,
}

impl Round {
    fn is_over(&self) -> bool {
        self.boards.iter().all(|board| board.outcome.is_some())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) id: PlayerId,
    /// The rating on entering, by which equal scores are ordered for pairing.
    pub(crate) rating: i32,
    pub(crate) withdrawn: bool,
}

/// Why a tournament refused a change. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Refusal {
    #[error("a Swiss tournament has 1 to {MOST_ROUNDS} rounds")]
    Rounds,
    #[error("a Swiss tournament has at most {MOST_PLAYERS} players, and a round robin {}", MOST_ROUNDS + 1)]
    Full,
    #[error(
        "entries close when half the rounds are played, and in a round robin with the first round"
    )]
    TooLate,
    #[error("a round needs two players")]
    TooFewPlayers,
    #[error("a game of the present round has no result yet")]
    RoundUnfinished,
    #[error("every round has been started")]
    NoRoundLeft,
    #[error("no pairing is left in which no two players meet again; end the tournament")]
    NoPairing,
    #[error("there is no such round, board or player in this tournament")]
    NotFound,
}

/// A Swiss tournament or a round robin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub(crate) name: String,
    pub(crate) system: System,
    /// The number of rounds. In a round robin it is `None` unless the tournament was ended early.
    length: Option<usize>,
    pub(crate) tie_breaks: Vec<TieBreak>,
    /// In the order of entry.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) rounds: Vec<Round>,
}

impl Tournament {
    /// A tournament with no players. A round robin ignores `rounds`, and takes as many as it needs.
    ///
    /// # Errors
    /// If a Swiss tournament has no rounds, or too many.
    pub fn new(name: String, system: System, rounds: Option<usize>) -> Result<Self, Refusal> {
        let length = match (system, rounds) {
            (System::RoundRobin, _) => None,
            (System::Swiss, Some(1..=MOST_ROUNDS)) => rounds,
            (System::Swiss, _) => return Err(Refusal::Rounds),
        };
        Ok(Self {
            name,
            system,
            length,
            tie_breaks: TieBreak::ALL.into(),
            entrants: Vec::new(),
            rounds: Vec::new(),
        })
    }

    /// The tournament's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How the players are paired.
    pub fn system(&self) -> System {
        self.system
    }

    /// The rounds that have been started.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// How many rounds there will be.
    pub fn length(&self) -> usize {
        self.length
            .unwrap_or(round_robin::length(self.entrants.len().max(2)))
    }

    /// The players who have entered and not withdrawn.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants
            .iter()
            .filter(|it| !it.withdrawn)
            .map(|it| it.id)
    }

    fn rounds_played(&self) -> usize {
        let is_running = self.rounds.last().is_some_and(|round| !round.is_over());
        self.rounds.len() - usize::from(is_running)
    }

    /// Whether the last round has all its results.
    pub fn is_finished(&self) -> bool {
        self.rounds_played() >= self.length()
    }

    /// Whether a new player may enter.
    pub fn takes_entries(&self) -> bool {
        self.rounds.len() < self.length()
            && match self.system {
                System::Swiss => 2 * self.rounds_played() < self.length(),
                System::RoundRobin => self.rounds.is_empty(),
            }
    }

    /// Enters a player from the next round on. A player who has withdrawn can come back at any time.
    ///
    /// # Errors
    /// If it is too late, or the tournament is full.
    pub fn enter(&mut self, id: PlayerId, rating: i32) -> Result<(), Refusal> {
        if let Some(known) = self.entrants.iter_mut().find(|it| it.id == id) {
            known.withdrawn = false;
            return Ok(());
        }
        let most = match self.system {
            System::Swiss => MOST_PLAYERS,
            System::RoundRobin => MOST_ROUNDS + 1,
        };
        if !self.takes_entries() {
            return Err(Refusal::TooLate);
        } else if self.entrants.len() >= most {
            return Err(Refusal::Full);
        }
        self.entrants.push(Entrant {
            id,
            rating,
            withdrawn: false,
        });
        Ok(())
    }

    /// Leaves a player out of the rounds to come. Their results stay. In a round robin they forfeit
    /// the rest of their games.
    ///
    /// # Errors
    /// If the player has not entered.
    pub fn withdraw(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let place = self
            .entrants
            .iter()
            .position(|it| it.id == id)
            .ok_or(Refusal::NotFound)?;
        if self.rounds.is_empty() {
            self.entrants.remove(place);
        } else {
            self.entrants[place].withdrawn = true;
        }
        Ok(())
    }

    /// Pairs the next round.
    ///
    /// # Errors
    /// If the present round is not over or was the last, or the players cannot be paired.
    pub fn start_round(&mut self) -> Result<&Round, Refusal> {
        if self.rounds_played() < self.rounds.len() {
            return Err(Refusal::RoundUnfinished);
        } else if self.rounds.len() >= self.length() {
            return Err(Refusal::NoRoundLeft);
        } else if self.players().count() < 2 {
            return Err(Refusal::TooFewPlayers);
        }
        let round = match self.system {
            System::Swiss => swiss::pair(self).ok_or(Refusal::NoPairing)?,
            System::RoundRobin => round_robin::pair(&self.entrants, self.rounds.len()),
        };
        Ok(self.rounds.push_mut(round))
    }

    /// A board, by the numbers of its round and itself, which count from 1.
    pub fn board(&self, round: usize, board: usize) -> Option<Board> {
        self.rounds
            .get(round.checked_sub(1)?)?
            .boards
            .get(board.checked_sub(1)?)
            .copied()
    }

    /// Enters or corrects a result, and returns the board. Later rounds stay as they were paired.
    ///
    /// # Errors
    /// If there is no such board.
    pub fn set_outcome(
        &mut self,
        round: usize,
        board: usize,
        outcome: Outcome,
    ) -> Result<Board, Refusal> {
        self.board(round, board).ok_or(Refusal::NotFound)?;
        let board = &mut self.rounds[round - 1].boards[board - 1];
        board.outcome = Some(outcome);
        Ok(*board)
    }

    /// Sets which tie-breaks count, and in which order.
    pub fn set_tie_breaks(&mut self, order: &[TieBreak]) {
        self.tie_breaks.clear();
        for tie_break in order {
            if !self.tie_breaks.contains(tie_break) {
                self.tie_breaks.push(*tie_break);
            }
        }
    }

    /// Makes the present round the last.
    pub fn end_early(&mut self) {
        self.length = Some(self.rounds.len());
    }
}
