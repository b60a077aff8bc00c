//! `sim`, `compare`, `tune`, `learn` and `playtests`.

mod experiment;
mod game_rows;
mod learn;
mod playtests;
mod profile;
mod simulate;
mod threads;
mod tune;

pub use self::learn::{LearnArgs, learn};
pub use self::playtests::{PlaytestsArgs, playtests};
pub use self::simulate::{CompareArgs, SimArgs, compare, sim};
pub use self::tune::{TuneArgs, tune};
