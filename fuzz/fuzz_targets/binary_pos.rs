//! Binary `.pos` files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_fuzz::record(&[bytes.len() as u8], bytes));
