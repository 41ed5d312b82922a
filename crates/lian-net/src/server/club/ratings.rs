//! The members' ratings, which follow from the rated games in the order of their results.

use std::collections::HashMap;

use lian_club::{PlayerId, Rating, Verdict};
use rusqlite::{Connection, OptionalExtension, params};

use super::Json;
use crate::Discipline;

const HISTORY_LENGTH: u32 = 500;

/// A member's rating before the game with this ID, unless they had none.
pub(super) fn before(
    db: &Connection,
    member: PlayerId,
    discipline: Discipline,
    game: u32,
) -> rusqlite::Result<Option<Rating>> {
    let mut query = db.prepare_cached(
        "SELECT rating, deviation, volatility FROM ratings WHERE member = ? AND discipline = ? AND game < ? ORDER BY game DESC LIMIT 1",
    )?;
    let found = query.query_one(params![member.0, Json(discipline), game], |row| {
        row.try_into()
    });
    Ok(found
        .optional()?
        .map(|(rating, deviation, volatility)| Rating {
            rating,
            deviation,
            volatility,
        }))
}

/// A member's latest ratings, oldest first.
pub(in crate::server) fn history(
    db: &Connection,
    member: PlayerId,
    discipline: Discipline,
) -> rusqlite::Result<Vec<f32>> {
    let mut query = db.prepare_cached(
        "SELECT rating FROM (SELECT game, rating FROM ratings WHERE member = ? AND discipline = ? ORDER BY game DESC LIMIT ?) ORDER BY game",
    )?;
    query
        .query_map(params![member.0, Json(discipline), HISTORY_LENGTH], |row| {
            row.get(0)
        })?
        .collect()
}

/// Rates a new or a corrected game, and again every later game that its result bears on.
pub(super) fn rate_from(
    db: &Connection,
    game: u32,
    players: [PlayerId; 2],
    discipline: Discipline,
) -> rusqlite::Result<()> {
    let mut changed = HashMap::new();
    for member in players {
        let delete = "DELETE FROM ratings WHERE member = ? AND discipline = ? AND game = ?";
        db.prepare_cached(delete)?
            .execute(params![member.0, Json(discipline), game])?;
        changed.insert(member, before(db, member, discipline, game)?);
    }
    let mut games = db.prepare_cached(
        "SELECT id, first, second, verdict FROM games WHERE id >= ? AND discipline = ? AND rated AND NOT forfeit ORDER BY id",
    )?;
    let mut store =
        db.prepare_cached("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)")?;
    for row in games.query_map(params![game, Json(discipline)], |row| row.try_into())? {
        let (game, first, second, Json(verdict)): (u32, u32, u32, Json<Verdict>) = row?;
        let players = [first, second].map(PlayerId);
        if !players.iter().any(|member| changed.contains_key(member)) {
            continue;
        }
        let [first, second] = players.map(|member| {
            changed
                .get(&member)
                .map_or_else(|| before(db, member, discipline, game), |&it| Ok(it))
        });
        let after = Rating::after_game([first?, second?].map(Option::unwrap_or_default), verdict);
        for (member, it) in players.into_iter().zip(after) {
            store.execute(params![
                member.0,
                Json(discipline),
                game,
                it.rating,
                it.deviation,
                it.volatility
            ])?;
            changed.insert(member, Some(it));
        }
    }
    Ok(())
}
