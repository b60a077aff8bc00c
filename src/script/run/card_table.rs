//! Which card goes on which: the answers of a hook that has looked only at its card and the top card.
//!
//! Rules such as jumping in are asked about every card of every hand at every move. Without this table,
//! `sim house` takes 1.6 times as long, and `sim classic+jump-in` 1.8 times.

use std::cell::{Cell, OnceCell};

use crate::engine::{Answer, Card, Game};

/// A deck with more faces gets no table, which would be mostly empty.
const MAX_FACES: usize = 256;

#[derive(Clone, Copy)]
pub struct CachedAnswer {
    /// `None` for a function that gave nothing.
    truth: Option<bool>,
    pub steps: u16,
}

impl CachedAnswer {
    pub fn answer(self) -> Answer {
        self.truth.map_or(Answer::Nothing, Answer::Bool)
    }
}

#[derive(Default)]
pub struct CardTable(OnceCell<Rows>);

/// There is one row for each top card, and one for none.
struct Rows {
    faces: usize,
    entries: Box<[Cell<Option<CachedAnswer>>]>,
}

impl Rows {
    fn entry(&self, game: &Game, card: Card) -> &Cell<Option<CachedAnswer>> {
        let row = game.top().map_or(0, |top| usize::from(game.face(top).0) + 1);
        &self.entries[row * self.faces + usize::from(game.face(card).0)]
    }
}

impl CardTable {
    pub fn get(&self, game: &Game, card: impl FnOnce() -> Option<Card>) -> Option<CachedAnswer> {
        self.0.get()?.entry(game, card()?).get()
    }

    pub fn note(&self, game: &Game, card: Card, faces: usize, answer: &Answer, steps: u64) {
        let truth = match answer {
            Answer::Nothing => None,
            Answer::Bool(truth) => Some(*truth),
            _ => return,
        };
        if let (Ok(steps), true) = (u16::try_from(steps), faces <= MAX_FACES) {
            let blank = || Rows { faces, entries: vec![Cell::new(None); faces * (faces + 1)].into() };
            self.0.get_or_init(blank).entry(game, card).set(Some(CachedAnswer { truth, steps }));
        }
    }
}
