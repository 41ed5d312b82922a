//! The tournaments. Each is stored whole, as JSON, and its results are also among the games.

use lian_club::{Outcome, PlayerId, Refusal, Tournament};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::{
    Json,
    games::{self, GameResult, Source},
    members, ratings,
};
use crate::server::denial::Denial;
use crate::{
    Account, BoardId, Discipline, ErrorCode, Setup, Terms, TournamentListing, TournamentState,
};

const MOST_LISTED: u32 = 100;

#[derive(Serialize, Deserialize)]
pub(in crate::server) struct Stored {
    pub(in crate::server) id: String,
    pub(in crate::server) game: Setup,
    pub(in crate::server) rated: bool,
    pub(in crate::server) tournament: Tournament,
}

/// A board that should have a room: it has no result, and both players have a computer.
pub(in crate::server) struct Fixture {
    pub(in crate::server) name: String,
    pub(in crate::server) game: Setup,
    pub(in crate::server) terms: Terms,
    pub(in crate::server) players: [Account; 2],
}

pub(in crate::server) fn list(db: &Connection) -> Result<Vec<TournamentListing>, Denial> {
    let mut query = db
        .prepare_cached("SELECT listing FROM tournaments ORDER BY finished, number DESC LIMIT ?")?;
    let listings = query.query_map([MOST_LISTED], |row| row.get(0).map(|Json(listing)| listing))?;
    Ok(listings.collect::<Result<_, _>>()?)
}

pub(in crate::server) fn unfinished(db: &Connection) -> rusqlite::Result<Vec<Stored>> {
    let mut query = db.prepare("SELECT state FROM tournaments WHERE NOT finished")?;
    query
        .query_map([], |row| row.get(0).map(|Json(stored)| stored))?
        .collect()
}

/// Gives a board the result of its room.
pub(super) fn note_result(
    db: &Connection,
    board: &BoardId,
    outcome: Outcome,
) -> rusqlite::Result<()> {
    let mut stored = Stored::load(db, &board.tournament)?;
    // A room is opened only for a board that exists.
    _ = stored
        .tournament
        .set_outcome(board.round, board.board, outcome);
    stored.save(db)
}

/// Withdraws a member from every tournament that goes on.
pub(in crate::server) fn withdraw_everywhere(
    db: &Connection,
    member: PlayerId,
) -> rusqlite::Result<()> {
    for mut stored in unfinished(db)? {
        if stored.tournament.withdraw(member).is_ok() {
            stored.save(db)?;
        }
    }
    Ok(())
}

impl Stored {
    pub(in crate::server) fn load(db: &Connection, id: &str) -> rusqlite::Result<Self> {
        let mut query = db.prepare_cached("SELECT state FROM tournaments WHERE id = ?")?;
        query.query_one([id], |row| row.get(0).map(|Json(stored)| stored))
    }

    pub(in crate::server) fn save(&self, db: &Connection) -> rusqlite::Result<()> {
        let (tournament, finished) = (&self.tournament, self.tournament.is_finished());
        let listing = TournamentListing {
            id: self.id.clone(),
            name: tournament.name().into(),
            discipline: self.discipline(),
            system: tournament.system(),
            players: tournament.players().count(),
            round: tournament.rounds().len(),
            length: tournament.length(),
            finished,
        };
        let mut store = db.prepare_cached(
            "INSERT INTO tournaments VALUES (NULL, ?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET finished = ?2, listing = ?3, state = ?4",
        )?;
        store
            .execute(params![self.id, finished, Json(listing), Json(self)])
            .map(drop)
    }

    fn discipline(&self) -> Discipline {
        self.game.discipline()
    }

    pub(in crate::server) fn enter(
        &mut self,
        db: &Connection,
        member: PlayerId,
    ) -> Result<(), Denial> {
        if members::account(db, member)?.removed {
            return Err(Denial(
                ErrorCode::Refused,
                "that member has been removed".into(),
            ));
        }
        let rating = ratings::before(db, member, self.discipline(), u32::MAX)?.unwrap_or_default();
        Ok(self.tournament.enter(member, rating.rating as i32)?)
    }

    /// Enters or corrects a result by hand, in the present round unless another is given.
    pub(in crate::server) fn enter_result(
        &mut self,
        db: &Connection,
        round: Option<usize>,
        board: usize,
        outcome: Outcome,
    ) -> Result<(), Denial> {
        let round = round.unwrap_or(self.tournament.rounds().len());
        if self
            .tournament
            .board(round, board)
            .ok_or(Refusal::NotFound)?
            .outcome
            == Some(outcome)
        {
            return Ok(());
        }
        let result = GameResult {
            players: self.tournament.set_outcome(round, board, outcome)?.players,
            source: Source::Board(self.board_id(round, board)),
            discipline: self.discipline(),
            outcome,
            rated: self.rated,
            sgf: None,
        };
        Ok(games::note_ruling(db, games::put(db, &result)?, outcome)?)
    }

    fn board_id(&self, round: usize, board: usize) -> BoardId {
        BoardId {
            tournament: self.id.clone(),
            round,
            board,
        }
    }

    pub(in crate::server) fn state(&self, db: &Connection) -> rusqlite::Result<TournamentState> {
        let mut query = db.prepare_cached("SELECT name FROM members WHERE id = ?")?;
        let report = self
            .tournament
            .try_report(|id| query.query_one([id.0], |row| row.get(0)))?;
        Ok(TournamentState {
            id: self.id.clone(),
            game: self.game.clone(),
            rated: self.rated,
            report,
            live: Vec::new(),
        })
    }

    pub(in crate::server) fn fixtures(&self, db: &Connection) -> rusqlite::Result<Vec<Fixture>> {
        let rounds = self.tournament.rounds();
        let boards = rounds
            .last()
            .into_iter()
            .flat_map(|round| round.boards.iter().zip(1..));
        let mut fixtures = Vec::new();
        for (board, number) in boards.filter(|(board, _)| board.outcome.is_none()) {
            let players = [
                members::account(db, board.players[0])?,
                members::account(db, board.players[1])?,
            ];
            if players.iter().all(|player| player.has_key) {
                let terms = Terms {
                    rated: self.rated,
                    board: Some(self.board_id(rounds.len(), number)),
                };
                fixtures.push(Fixture {
                    name: self.tournament.name().into(),
                    game: self.game.clone(),
                    terms,
                    players,
                });
            }
        }
        Ok(fixtures)
    }
}
