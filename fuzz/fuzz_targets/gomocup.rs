//! What a manager writes to `pbrain-lian`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_engine::answer_at_once(bytes));
