#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| hostile::fuzz::pattern(input));
