//! Pos strings, lists, board codes and links.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_fuzz::record(b"1. ", bytes));
