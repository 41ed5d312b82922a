//! Typed addresses, and a room with its entries as the database, the journals and the protocol have them.

#![no_main]

use lian_net::{Address, Entry, Request, Room};
use serde_json::{Value, from_str, from_value};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = text.parse::<Address>().map(|address| address.to_string());
    _ = from_str::<Request>(text);
    let mut lines = text.lines();
    let saved = lines.next().and_then(|line| from_str::<Value>(line).ok());
    let Some(mut room) =
        saved.and_then(|saved| from_value::<Room>(saved.get("room")?.clone()).ok())
    else {
        return;
    };
    lines
        .filter_map(|line| from_str::<Entry>(line).ok())
        .for_each(|entry| _ = room.apply(&entry));
    _ = room.table.duel().map(|duel| duel.record().to_sgf());
});
