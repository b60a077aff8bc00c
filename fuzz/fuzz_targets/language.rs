//! Any bytes as a deck's catalogue of translations.
#![no_main]

mod file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    file::load_and_play("deck", &[("deck.yaml", b"extends: classic\nlanguage: pl"), ("pl.po", bytes)]);
});
