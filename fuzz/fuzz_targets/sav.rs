//! Yixin-Board's `.sav`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_fuzz::record(b"15\n15\n", bytes));
