//! Gomocup's `.rec`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_fuzz::record(b"Ann\nBo\n7,7,0\n", bytes));
