//! The files that a session writes. Users keep them, so each must stay readable for good.

pub mod arrangement;
pub mod format_1;
pub mod playtest;
pub mod recorded_test;
pub mod release_2;
pub mod saved_game;
pub mod transcript;
