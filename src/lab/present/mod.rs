//! Results as terminal text, JSON and a page. The text and the page share their words and tables.

mod chart;
mod comparison_words;
mod html;
mod json;
mod numbers;
mod playtests;
mod profile;
mod summary_words;
mod text;
mod tuned_deck;
mod tuning_words;

pub use html::REPORT;
pub(super) use json::named;
pub use profile::{HookCost, Profile};
pub use tuned_deck::TUNED_DECK;

/// A table with a heading, which the terminal and the report both show.
struct Section {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Section {
    fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self {
            header: header.iter().map(|&word| word.to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }
}
