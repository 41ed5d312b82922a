//! The history: a folder with an SGF file for each game.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::PathBuf,
};

use bevy::prelude::*;
use jiff::Zoned;
use lian_gomoku::{Game, Player, record::Record};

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
    let fingerprint = BuildHasherDefault::<DefaultHasher>::default().hash_one(Record::of_game(game).to_sgf()) as u32;
    let started: String = started.chars().filter(|c| c.is_ascii_digit() || *c == '-').collect();
    let path = folder(world).join(format!("{started}-{fingerprint:08x}.sgf"));
    if !path.exists() {
        store::write(world, path.clone(), record_of(world, game, names).to_sgf());
    }
    path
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
