//! RenLib libraries.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_fuzz::record(b"\xFFRenLib\xFF", bytes));
