//! Encodings, the explanation of mistakes in RON, levels and puzzles.

#![no_main]

use lian_tiles::Level;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = lian_text::check_ron::<lian_tiles::Draft>(bytes, 1);
    _ = lian_text::check_ron::<lian_engine::Puzzle>(bytes, 1);
    let Some(level) = Level::from_ron(bytes)
        .ok()
        .filter(|level| level.area() <= 100)
    else {
        return;
    };
    let Ok(deal) = level.deal_quickly(0) else {
        return;
    };
    let mut grid = deal.grid().clone();
    deal.solution()
        .iter()
        .for_each(|&pair| _ = grid.take(pair, level.shift()).unwrap());
    assert!(grid.is_cleared());
});
