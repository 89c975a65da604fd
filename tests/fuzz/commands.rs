//! Fuzzes the command parser, with the engine behind it.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| slide_fuzz::commands(input));
