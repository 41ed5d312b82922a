//! The history: a folder with an SGF file for each game.

use std::path::PathBuf;

use bevy::prelude::*;
use jiff::Zoned;
use lian_gomoku::{Game, Player, record::Record};
use siphasher::sip::SipHasher13;

use crate::{
    app::{
        gomoku::words,
        store::{self, Store},
    },
    content::{children, extension},
};

pub(super) fn folder(world: &World) -> PathBuf {
    world.resource::<Store>().folder().join("history")
}

/// The present moment, in a form that sorts and suits a file name.
pub(in crate::app) fn timestamp() -> String {
    Zoned::now().strftime("%Y-%m-%d-%H%M%S").to_string()
}

/// A path for a record that is not in the history yet.
pub(super) fn new_path(world: &World) -> PathBuf {
    folder(world).join(format!("{}-{:08x}.sgf", timestamp(), rand::random::<u32>()))
}

/// The record of a game at this computer, today. `names` are the first and the second player's.
pub(super) fn record_of(world: &World, game: &Game, names: Option<[String; 2]>) -> Record {
    let mut record = Record::of_game(game);
    record.set_date(&Zoned::now().date().to_string());
    let numbered = || [Player::First, Player::Second].map(|player| words::nameless(world, game, player));
    if let Some(names) = names.or_else(|| game.rules().opening.has_swaps().then(numbered)) {
        record.set_players(game, &names);
    }
    record
}

/// Files a game that began at `started`, and gives its path.
///
/// The name depends on the actions. So redoing the last move finds the same file, with any comments that it has by
/// then, while another ending gets a file of its own.
pub(in crate::app) fn archive(world: &World, game: &Game, names: Option<[String; 2]>, started: &str) -> PathBuf {
    let started: String = started.chars().filter(|c| c.is_ascii_digit() || *c == '-').collect();
    let path = folder(world).join(format!("{started}-{:08x}.sgf", fingerprint(game)));
    if !path.exists() {
        store::write(world, path.clone(), record_of(world, game, names).to_sgf());
    }
    path
}

/// Stored files are named by this, so it never changes: SipHash-1-3 with a zero key, of the SGF as version 0.1.0
/// heads it, and then the byte 0xFF.
fn fingerprint(game: &Game) -> u32 {
    let sgf = Record::of_game(game).to_sgf().replacen(concat!("Lian:", env!("CARGO_PKG_VERSION")), "Lian:0.1.0", 1);
    SipHasher13::new().hash(&[sgf.as_bytes(), &[0xFF]].concat()) as u32
}

/// Files a record that was made elsewhere.
pub(in crate::app) fn keep(world: &World, record: &Record) {
    store::write(world, new_path(world), record.to_sgf());
}

/// The files in the history, the newest first.
pub(super) fn paths(world: &World) -> Vec<PathBuf> {
    store::flush(world);
    children(&folder(world)).into_iter().rev().filter(|path| extension(path) == "sgf").collect()
}
