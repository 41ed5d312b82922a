//! The finished games between members.

use lian_club::{Outcome, PlayerId};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Json, members, ratings, tournaments};
use crate::server::denial::Denial;
use crate::{BoardId, ClubGame, Discipline, MemberPage};

const GAMES_ON_A_PAGE: u32 = 50;
/// Even with the longest games, this many fit in a message that a client accepts.
const RECORDS_AT_ONCE: u32 = 400;

/// Where a game was played. No two games have the same source.
#[derive(Clone)]
pub(in crate::server) enum Source {
    /// The room, with the time at which it opened and the game's number in it.
    Room(String),
    Board(BoardId),
}

#[derive(Clone)]
pub(in crate::server) struct GameResult {
    pub(in crate::server) source: Source,
    pub(in crate::server) discipline: Discipline,
    pub(in crate::server) players: [PlayerId; 2],
    pub(in crate::server) outcome: Outcome,
    pub(in crate::server) rated: bool,
    pub(in crate::server) sgf: Option<String>,
}

/// Stores what a room reports, with the ratings that follow. A result that is there already stays,
/// whether the room or the organiser gave it.
pub(in crate::server) fn record(db: &Connection, result: &GameResult) -> rusqlite::Result<()> {
    let game = match find(db, &result.source)? {
        Some(game) => game,
        None => {
            if let Source::Board(board) = &result.source {
                tournaments::note_result(db, board, result.outcome).optional()?;
            }
            put(db, result)?
        }
    };
    if let Some(sgf) = &result.sgf {
        db.prepare_cached("INSERT OR IGNORE INTO records VALUES (?, ?)")?
            .execute(params![game, sgf])?;
    }
    Ok(())
}

impl Source {
    fn text(&self) -> String {
        match self {
            Self::Room(room) => room.clone(),
            Self::Board(BoardId {
                tournament,
                round,
                board,
            }) => format!("{tournament}/{round}/{board}"),
        }
    }
}

fn find(db: &Connection, source: &Source) -> rusqlite::Result<Option<u32>> {
    let mut query = db.prepare_cached("SELECT id FROM games WHERE source = ?")?;
    query
        .query_one([source.text()], |row| row.get(0))
        .optional()
}

/// Stores or corrects a result and the ratings that follow from it, and returns the game's ID.
pub(super) fn put(db: &Connection, result: &GameResult) -> rusqlite::Result<u32> {
    let &GameResult {
        ref source,
        discipline,
        players,
        outcome,
        rated,
        ..
    } = result;
    let tournament = if let Source::Board(board) = source {
        Some(&board.tournament)
    } else {
        None
    };
    let mut insert = db.prepare_cached(
        "INSERT INTO games VALUES (NULL, ?, unixepoch(), ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (source) DO UPDATE SET verdict = excluded.verdict, forfeit = excluded.forfeit RETURNING id",
    )?;
    let values = params![
        source.text(),
        Json(discipline),
        tournament,
        players[0].0,
        players[1].0,
        Json(outcome.verdict),
        outcome.forfeit,
        rated
    ];
    let game = insert.query_one(values, |row| row.get(0))?;
    if rated {
        ratings::rate_from(db, game, players, discipline)?;
    }
    Ok(game)
}

const SELECT: &str = "
    SELECT games.id, time, discipline, one.name, other.name, verdict, forfeit, rated, sgf FROM games
    JOIN members AS one ON one.id = first JOIN members AS other ON other.id = second LEFT JOIN records ON game = games.id";

fn read(row: &Row) -> rusqlite::Result<ClubGame> {
    let (id, time, Json(discipline), first, second, Json(verdict), forfeit, rated, sgf) =
        row.try_into()?;
    let time = jiff::Timestamp::from_second(time).unwrap_or_default();
    Ok(ClubGame {
        id,
        time,
        discipline,
        players: [first, second],
        outcome: Outcome { verdict, forfeit },
        rated,
        sgf,
    })
}

pub(in crate::server) fn member_page(db: &Connection, id: PlayerId) -> Result<MemberPage, Denial> {
    let mut games = db.prepare_cached(&format!(
        "{SELECT} WHERE first = ?1 OR second = ?1 ORDER BY games.id DESC LIMIT ?2"
    ))?;
    Ok(MemberPage {
        member: members::account(db, id)?,
        gomoku: ratings::history(db, id, Discipline::Gomoku)?,
        battle: ratings::history(db, id, Discipline::Battle)?,
        games: games
            .query_map([id.0, GAMES_ON_A_PAGE], read)?
            .collect::<Result<_, _>>()?,
    })
}

/// The newest games before the ID `before` that have their moves, of one member or tournament if given.
pub(in crate::server) fn with_moves(
    db: &Connection,
    member: Option<PlayerId>,
    tournament: Option<&str>,
    before: Option<u32>,
) -> rusqlite::Result<Vec<ClubGame>> {
    // Each filter is written out, so that its index can be used.
    let of_member = if member.is_some() {
        "(first = ?1 OR second = ?1)"
    } else {
        "?1 IS NULL"
    };
    let of_tournament = if tournament.is_some() {
        "tournament = ?2"
    } else {
        "?2 IS NULL"
    };
    let filter = format!("{of_member} AND {of_tournament} AND games.id < ?3 AND sgf IS NOT NULL");
    let mut query = db.prepare_cached(&format!(
        "{SELECT} WHERE {filter} ORDER BY games.id DESC LIMIT ?4"
    ))?;
    let values = params![
        member.map(|id| id.0),
        tournament,
        before.unwrap_or(u32::MAX),
        RECORDS_AT_ONCE
    ];
    query.query_map(values, read)?.collect()
}

/// Every game of a tournament that has its moves, oldest first, as one SGF collection.
pub(in crate::server) fn sgf(db: &Connection, tournament: &str) -> rusqlite::Result<String> {
    let mut query = db.prepare_cached(
        "SELECT sgf FROM games JOIN records ON game = id WHERE tournament = ? ORDER BY id",
    )?;
    query
        .query_map([tournament], |row| row.get::<_, String>(0))?
        .collect()
}

/// Notes in a game's record, which stays as it was played, that the organiser has set its result.
pub(super) fn note_ruling(db: &Connection, game: u32, outcome: Outcome) -> rusqlite::Result<()> {
    use lian_gomoku::record::{self, NodeId};

    let stored: Option<String> = db
        .query_one("SELECT sgf FROM records WHERE game = ?", [game], |row| {
            row.get(0)
        })
        .optional()?;
    if let Some(mut record) = stored.and_then(|sgf| record::read(sgf.as_bytes()).ok()?.pop()) {
        let note = format!(
            "The organiser set the result to {}, from the side of the player who started.",
            outcome.score()
        );
        record.set_comment(NodeId::ROOT, &note);
        db.execute(
            "UPDATE records SET sgf = ? WHERE game = ?",
            params![record.to_sgf(), game],
        )?;
    }
    Ok(())
}
