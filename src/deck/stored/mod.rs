//! Copies of a deck's files, as saved games and packs hold them.

pub mod bundle;
pub mod pack;
pub mod recorder;
pub mod removed;
