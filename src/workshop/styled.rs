//! What a terminal would show, as runs of text that a page can colour without reading any markup.

use anstream::adapter::WinconBytes;
use anstyle::{Color, Effects, Style};
use serde_json::{Value, json};

use crate::text::Problem;

pub fn runs(styled: &str) -> Value {
    let run = |(style, text): (Style, String)| {
        let color = style.get_fg_color().and_then(|color| match color {
            Color::Ansi(named) => Some(anstyle::Ansi256Color::from_ansi(named).index()),
            Color::Ansi256(numbered) => Some(numbered.index()),
            Color::Rgb(_) => None,
        });
        let [bold, dim] = [Effects::BOLD, Effects::DIMMED].map(|it| style.get_effects().contains(it));
        json!({ "text": text, "color": color, "bold": bold, "dim": dim })
    };
    WinconBytes::new().extract_next(styled.as_bytes()).map(run).collect()
}

pub fn problem(problem: &Problem) -> Value {
    let place = problem
        .location()
        .map(|place| json!({ "file": place.file, "line": place.line, "column": place.column }));
    json!({
        "message": problem.message(),
        "help": problem.hints(),
        "place": place,
        "report": runs(&problem.styled()),
    })
}
