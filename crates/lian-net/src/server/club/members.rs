//! The members: signing in, their names, and what the organiser changes.

use lian_club::PlayerId;
use rusqlite::{Connection, OptionalExtension, params};
use sha2::{Digest, Sha256};

use super::{Json, ratings};
use crate::server::denial::Denial;
use crate::{Account, Discipline, ErrorCode, MEMBERS_AT_ONCE, text::skeleton};

/// How long a code from the organiser lets a member back in.
const INVITATION_SECONDS: u32 = 7 * 24 * 60 * 60;

/// The SHA-256 of a key or an invitation. A key is long and random, so it needs no slower hash.
#[derive(Clone, Copy)]
pub(in crate::server) struct Secret([u8; 32]);

impl Secret {
    pub(in crate::server) fn of(text: &str) -> Self {
        Self(Sha256::digest(text).into())
    }

    pub(in crate::server) fn of_key(key: &str) -> Result<Self, ErrorCode> {
        let is_key = (32..=128).contains(&key.chars().count());
        is_key.then(|| Self::of(key)).ok_or(ErrorCode::BadKey)
    }
}

/// What the server keeps in memory, so that a visitor can come in while the disk fails.
#[derive(Default)]
pub(in crate::server) struct Roll {
    pub(in crate::server) club: String,
    pub(in crate::server) is_closed: bool,
    /// The members, by the [`skeleton`] of their names.
    pub(in crate::server) names: std::collections::HashMap<String, PlayerId>,
}

/// Makes `organiser` the organiser's key, and reads the roll.
pub(in crate::server) fn open(
    db: &Connection,
    organiser: Option<Secret>,
) -> rusqlite::Result<Roll> {
    let organiser = organiser.map(|key| key.0);
    let (club, is_closed, known): (_, _, Option<[u8; 32]>) =
        db.query_one("SELECT id, closed, organiser_key FROM club", [], |row| {
            row.try_into()
        })?;
    if known != organiser {
        db.execute("UPDATE club SET organiser_key = ?", [organiser])?;
    }
    let mut names = db.prepare("SELECT skeleton, id FROM members")?;
    let names = names.query_map([], |row| Ok((row.get(0)?, PlayerId(row.get(1)?))))?;
    Ok(Roll {
        club,
        is_closed,
        names: names.collect::<Result<_, _>>()?,
    })
}

pub(in crate::server) fn account(db: &Connection, id: PlayerId) -> rusqlite::Result<Account> {
    let mut query = db.prepare_cached(
        "SELECT name, club.organiser_key IN (key, members.organiser_key) IS TRUE, muted, removed, key IS NOT NULL
        FROM members, club WHERE members.id = ?",
    )?;
    let (name, organiser, muted, removed, has_key) =
        query.query_one([id.0], |row| row.try_into())?;
    let [gomoku, battle] =
        [Discipline::Gomoku, Discipline::Battle].map(|it| ratings::before(db, id, it, u32::MAX));
    Ok(Account {
        id,
        name,
        organiser,
        muted,
        removed,
        has_key,
        here: false,
        gomoku: gomoku?,
        battle: battle?,
    })
}

pub(in crate::server) fn with_key(
    db: &Connection,
    key: Secret,
) -> rusqlite::Result<Option<PlayerId>> {
    let mut query = db.prepare_cached("SELECT id FROM members WHERE key = ?")?;
    query
        .query_one([key.0], |row| row.get(0).map(PlayerId))
        .optional()
}

/// The member who has this key. A key that nobody has makes a new member called `name`.
pub(in crate::server) fn sign_in(
    db: &Connection,
    key: Secret,
    name: Result<String, ErrorCode>,
    most: usize,
) -> Result<Account, Denial> {
    let id = match with_key(db, key)? {
        Some(id) => id,
        None if db.query_one(
            "SELECT closed AND organiser_key IS NOT ? FROM club",
            [key.0],
            |row| row.get(0),
        )? =>
        {
            return Err(ErrorCode::ClubClosed.into());
        }
        None => add(db, &name?, Some(key), most)?,
    };
    // The organiser's own key always gets in.
    db.execute("UPDATE members SET removed = FALSE WHERE removed AND key = ?1 AND ?1 = (SELECT organiser_key FROM club)", [key.0])?;
    let account = account(db, id)?;
    if account.removed {
        Err(ErrorCode::Removed.into())
    } else {
        Ok(account)
    }
}

pub(in crate::server) fn add(
    db: &Connection,
    name: &str,
    key: Option<Secret>,
    most: usize,
) -> Result<PlayerId, Denial> {
    check_name(db, name, None)?;
    let count: u32 = db.query_one("SELECT count(*) FROM members", [], |row| row.get(0))?;
    if count as usize >= most {
        return Err(Denial(
            ErrorCode::ServerFull,
            format!("the club has {most} members, which is its limit"),
        ));
    }
    let values = params![name, skeleton(name), key.map(|key| key.0)];
    let insert = "INSERT INTO members (name, skeleton, key) VALUES (?, ?, ?) RETURNING id";
    Ok(db.query_one(insert, values, |row| row.get(0).map(PlayerId))?)
}

fn check_name(db: &Connection, name: &str, owner: Option<PlayerId>) -> Result<(), Denial> {
    let mut query =
        db.prepare_cached("SELECT 1 FROM members WHERE skeleton = ? AND id IS NOT ?")?;
    let is_taken = query.exists(params![skeleton(name), owner.map(|id| id.0)])?;
    if is_taken {
        Err(ErrorCode::NameTaken.into())
    } else {
        Ok(())
    }
}

/// Changes what is given of a member's name, and of whether they are muted and removed.
pub(in crate::server) fn change(
    db: &Connection,
    id: PlayerId,
    name: Option<String>,
    muted: Option<bool>,
    removed: Option<bool>,
) -> Result<Account, Denial> {
    if account(db, id)?.organiser && (muted == Some(true) || removed == Some(true)) {
        return Err(Denial(
            ErrorCode::Refused,
            "an organiser cannot be muted or removed".into(),
        ));
    }
    name.iter()
        .try_for_each(|name| check_name(db, name, Some(id)))?;
    db.execute(
        "UPDATE members SET name = ifnull(?, name), skeleton = ifnull(?, skeleton), muted = ifnull(?, muted), removed = ifnull(?, removed) WHERE id = ?",
        params![name, name.as_deref().map(skeleton), muted, removed, id.0],
    )?;
    Ok(account(db, id)?)
}

pub(in crate::server) fn invite(
    db: &Connection,
    id: PlayerId,
    code: Secret,
) -> Result<Account, Denial> {
    db.execute(
        "UPDATE members SET invitation = ?, invited_at = unixepoch() WHERE id = ?",
        params![code.0, id.0],
    )?;
    Ok(account(db, id)?)
}

/// Gives `key` to the member who was invited with `code`.
pub(in crate::server) fn accept_invitation(
    db: &Connection,
    code: Secret,
    key: Secret,
) -> Result<Vec<PlayerId>, Denial> {
    let find = "SELECT id FROM members WHERE invitation = ? AND invited_at > unixepoch() - ?";
    let invited = db.query_one(find, params![code.0, INVITATION_SECONDS], |row| {
        row.get(0).map(PlayerId)
    });
    give_key(
        db,
        invited.optional()?.ok_or(ErrorCode::BadInvitation)?,
        key,
    )
}

/// The member, if a knock can get their place. One careless click must not give away the whole club.
pub(in crate::server) fn may_knock(db: &Connection, id: PlayerId) -> Result<Account, Denial> {
    match account(db, id)? {
        Account { removed: true, .. } => Err(ErrorCode::Removed.into()),
        Account {
            organiser: true, ..
        } => Err(ErrorCode::NotLetIn.into()),
        account => Ok(account),
    }
}

/// Gives `key` to a member, and returns the members whose key has changed. Whoever had the key loses
/// it: a child who has lost theirs may well have joined again under another name.
pub(in crate::server) fn give_key(
    db: &Connection,
    invited: PlayerId,
    key: Secret,
) -> Result<Vec<PlayerId>, Denial> {
    if db.query_one("SELECT organiser_key IS ? FROM club", [key.0], |row| {
        row.get(0)
    })? {
        // The invited member would become the organiser.
        return Err(ErrorCode::BadInvitation.into());
    }
    let holder = with_key(db, key)?;
    db.execute("UPDATE members SET key = NULL WHERE key = ?", [key.0])?;
    db.execute(
        "UPDATE members SET key = ?, invitation = NULL WHERE id = ?",
        params![key.0, invited.0],
    )?;
    Ok([invited].into_iter().chain(holder).collect())
}

/// Makes a member an organiser, for as long as `key` is the organiser's key.
pub(in crate::server) fn appoint(
    db: &Connection,
    id: PlayerId,
    key: Secret,
) -> Result<Account, Denial> {
    let update = "UPDATE members SET organiser_key = ?1, muted = FALSE WHERE id = ?2 AND ?1 = (SELECT organiser_key FROM club)";
    match db.execute(update, params![key.0, id.0])? {
        0 => Err(Denial(
            ErrorCode::BadKey,
            "that is not the organiser's key".into(),
        )),
        _ => Ok(account(db, id)?),
    }
}

pub(in crate::server) fn close(db: &Connection, is_closed: bool) -> Result<(), Denial> {
    db.execute("UPDATE club SET closed = ?", [is_closed])?;
    Ok(())
}

/// Which members to list, and in which order.
pub(in crate::server) struct Search {
    pub(in crate::server) text: String,
    /// With `None`, those who are `here` come first, and each part is in the order of the names.
    pub(in crate::server) by_rating: Option<Discipline>,
    pub(in crate::server) here: Vec<PlayerId>,
    pub(in crate::server) with_removed: bool,
    pub(in crate::server) skip: u32,
}

/// A part of the list of members, and the length of the whole list.
pub(in crate::server) fn list(
    db: &Connection,
    search: &Search,
) -> Result<(Vec<Account>, usize), Denial> {
    let mut query = db.prepare_cached(
        "SELECT id FROM members WHERE instr(skeleton, ?1) AND (?2 OR NOT removed) ORDER BY removed,
            (SELECT rating FROM ratings WHERE member = id AND discipline = ?3 ORDER BY game DESC LIMIT 1) DESC,
            ?3 IS NULL AND id IN (SELECT value FROM json_each(?4)) DESC, name COLLATE NOCASE",
    )?;
    let values = params![
        skeleton(&search.text),
        search.with_removed,
        search.by_rating.map(Json),
        Json(&search.here)
    ];
    let ids: Vec<_> = query
        .query_map(values, |row| row.get(0).map(PlayerId))?
        .collect::<Result<_, _>>()?;
    let part = ids.iter().skip(search.skip as usize).take(MEMBERS_AT_ONCE);
    let accounts = part.map(|&id| {
        account(db, id).map(|it| Account {
            here: search.here.contains(&id),
            ..it
        })
    });
    Ok((accounts.collect::<Result<_, _>>()?, ids.len()))
}
