//! Bounds on a script's open brackets and on the height of its tree, kept while it is parsed.
//!
//! Rhai parses `a + b + c` in a loop, but walks and drops the result by recursion, where no callback
//! can stop it. Each bracket may hold another such chain, so their lengths add up.

use std::cell::RefCell;

use rhai::Token;

use crate::script::limits::MAX_EXPRESSION_DEPTH;

/// A browser's stack holds about 5,000 levels. A native thread's holds all that Rhai will parse.
const MAX_HEIGHT: Option<usize> = if cfg!(target_family = "wasm") { Some(1_500) } else { None };

/// One level for the file, and one for each open bracket.
#[derive(Default)]
pub struct Nesting(RefCell<Vec<Level>>);

#[derive(Default)]
struct Level {
    /// Tokens since the last `,` or `;`. Each adds at most one to the height.
    chain: usize,
    /// The tallest bracket among them.
    inner: usize,
    /// The tallest of the items that have ended.
    earlier: usize,
}

impl Level {
    fn height(&self) -> usize {
        self.earlier.max(self.chain + self.inner)
    }
}

impl Nesting {
    pub fn reset(&self) {
        self.0.borrow_mut().clear();
    }

    pub fn count(&self, token: &Token) {
        use Token::{LeftBrace, LeftBracket, LeftParen, MapStart, QuestionBracket};
        let mut levels = self.0.borrow_mut();
        let mut level = levels.pop().unwrap_or_default();
        match token {
            LeftParen | LeftBracket | LeftBrace | MapStart | QuestionBracket => {
                levels.push(Level { chain: level.chain + 1, ..level });
                level = Level::default();
            }
            Token::RightParen | Token::RightBracket | Token::RightBrace => {
                let closed = level.height();
                level = levels.pop().unwrap_or_default();
                level.inner = level.inner.max(closed);
            }
            Token::Comma | Token::SemiColon | Token::Fn => {
                level = Level { earlier: level.height(), ..Level::default() };
            }
            _ => level.chain += 1,
        }
        levels.push(level);
    }

    pub fn is_too_deep(&self) -> bool {
        self.0.borrow().len() > 1 + MAX_EXPRESSION_DEPTH
    }

    pub fn is_too_tall(&self) -> bool {
        self.0.borrow().last().zip(MAX_HEIGHT).is_some_and(|(level, most)| level.height() > most)
    }
}
