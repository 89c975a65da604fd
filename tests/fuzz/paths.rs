//! Fuzzes the path reader, in each style.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| slide_fuzz::paths(input));
