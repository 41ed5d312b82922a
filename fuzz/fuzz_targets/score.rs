//! Scores: music as note names.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_fuzz::audio::score(bytes));
