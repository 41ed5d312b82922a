//! The check of a mod's SVG.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lian_fuzz::content::svg(bytes));
