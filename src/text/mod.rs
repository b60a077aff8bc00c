//! Users' text: decoding it, comparing names in it, and pointing at faults in it.

mod digest;
mod given;
mod html;
mod layout;
mod name;
mod problem;
mod source;

pub use digest::digest_of;
pub use given::{Given, Literal, Locator, truth_of};
pub use html::{HTML_OPENING, html_page, html_page_in};
pub use layout::{table, wrap};
pub use name::{
    as_printed_cell, as_text_cell, capitalized, closest, count, listed, normalize, one_line, printable,
    starts_like_a_formula, title_case, with_article,
};
pub use problem::{Location, Problem, ProblemKind, Result};
pub use source::{Source, decode};
