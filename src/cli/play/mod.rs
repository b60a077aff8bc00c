//! `repl`, `play` and `run`.

mod repl;
mod resume;
mod run;

pub use self::repl::{PlayArgs, explore, play};
pub use self::resume::{resume, saved_game_in};
pub use self::run::{RunArgs, open_session, run};
