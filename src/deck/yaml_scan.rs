//! A walk over YAML's tokens before `serde_yaml` gets them, for what it would be slow on, misread or
//! wrongly refuse. It must find the ends of scalars where `serde_yaml` does; faults of grammar are
//! left to that.

use std::collections::BTreeMap;

use super::limits::MAX_YAML_DEPTH;
use crate::text::{Location, Problem, Result, Source};

/// The text for `serde_yaml` to read. It means the same, and has every value in the same place.
pub fn prepared(source: &Source) -> Result<String> {
    let mut scan = Scan {
        source,
        at: Spot::default(),
        depth: 0,
        indents: Vec::new(),
        key_column: None,
        starts_line: true,
        anchors: Anchors::default(),
        prepared: String::new(),
        copied: 0,
    };
    while let Some(letter) = scan.next_token()? {
        scan.token(letter)?;
    }
    if let Some((name, alias)) = scan.anchors.misread() {
        return Err(Problem::load(format!(
            "the anchor `&{name}` is set more than once, so `*{name}` would get a wrong value"
        ))
        .at(scan.place(alias))
        .help("give each anchor a name of its own"));
    }
    Ok(scan.prepared + &source.text[scan.copied..])
}

pub fn too_deep() -> String {
    format!("lists and maps are nested more than {MAX_YAML_DEPTH} deep")
}

/// Refuses text in which a space from a word processor or a web page stands for one of YAML's own.
pub fn odd_space_in(text: &str) -> Option<Problem> {
    let space = text.char_indices().find(|&(at, letter)| {
        let before = &text[..at];
        is_odd_space(letter) && (before.is_empty() || before == "-" || before.ends_with(':'))
    });
    let name = match space? {
        (_, '\u{a0}' | '\u{2007}' | '\u{202f}') => "a no-break space".to_owned(),
        (_, other) => format!("an unusual space (U+{:04X})", u32::from(other)),
    };
    Some(
        Problem::load(format!("this line has {name} where YAML needs a plain one"))
            .help("type the space again"),
    )
}

fn is_odd_space(letter: char) -> bool {
    letter.is_whitespace() && !is_blank(letter) && !is_break(letter)
}

fn is_blank(letter: char) -> bool {
    letter == ' ' || letter == '\t'
}

fn is_break(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn starts_with_gap(text: &str) -> bool {
    text.chars().next().is_none_or(|letter| is_blank(letter) || is_break(letter))
}

/// All three count from 0.
#[derive(Clone, Copy, Default)]
struct Spot {
    byte: usize,
    line: usize,
    column: usize,
}

/// `serde_yaml` numbers an anchor by how many names it has met, so after a name is used again, two
/// anchors share a number and the later one takes it.
#[derive(Default)]
struct Anchors<'a> {
    latest: BTreeMap<&'a str, Anchor>,
    byte_by_number: BTreeMap<usize, usize>,
    aliases: Vec<(&'a str, Spot, Anchor)>,
}

#[derive(Clone, Copy)]
struct Anchor {
    number: usize,
    byte: usize,
}

impl<'a> Anchors<'a> {
    fn set(&mut self, name: &'a str, at: Spot) {
        let number = self.latest.len();
        self.latest.insert(name, Anchor { number, byte: at.byte });
        self.byte_by_number.insert(number, at.byte);
    }

    fn refer_to(&mut self, name: &'a str, at: Spot) {
        if let Some(&anchor) = self.latest.get(name) {
            self.aliases.push((name, at, anchor));
        }
    }

    fn misread(&self) -> Option<(&'a str, Spot)> {
        let is_taken = |anchor: &Anchor| self.byte_by_number[&anchor.number] != anchor.byte;
        self.aliases.iter().find(|(_, _, anchor)| is_taken(anchor)).map(|&(name, at, _)| (name, at))
    }
}

struct Scan<'a> {
    source: &'a Source,
    at: Spot,
    /// Open brackets.
    depth: usize,
    /// The columns of the open lists and maps that have no brackets.
    indents: Vec<usize>,
    /// Where the key began, should a `:` come on this line.
    key_column: Option<usize>,
    /// No token has come on this line yet.
    starts_line: bool,
    anchors: Anchors<'a>,
    /// The text for `serde_yaml`, as far as the byte `copied` of the source.
    prepared: String,
    copied: usize,
}

impl<'a> Scan<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text[self.at.byte..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn place(&self, at: Spot) -> Location {
        self.source.location(at.line + 1, at.column + 1)
    }

    fn advance(&mut self) {
        let Some(letter) = self.peek() else { return };
        self.at.byte += letter.len_utf8();
        self.at.line += usize::from(letter == '\n');
        self.at.column += 1;
        if is_break(letter) {
            self.at.column = 0;
        }
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.at.byte;
        while self.peek().is_some_and(&is_wanted) {
            self.advance();
        }
        &self.source.text[start..self.at.byte]
    }

    fn rewrite(&mut self, bytes: std::ops::Range<usize>, text: &str) {
        self.prepared += &self.source.text[self.copied..bytes.start];
        self.prepared += text;
        self.copied = bytes.end;
    }

    /// The least column of what lies inside the innermost list or map.
    fn inner_column(&self) -> usize {
        self.indents.last().map_or(0, |indent| indent + 1)
    }

    fn is_at_document_mark(&self) -> bool {
        let after = self.rest().strip_prefix("---").or_else(|| self.rest().strip_prefix("..."));
        self.at.column == 0 && after.is_some_and(starts_with_gap)
    }

    /// Passes over spaces and comments, and gives the letter that follows them.
    fn next_token(&mut self) -> Result<Option<char>> {
        loop {
            if self.at.column == 0 {
                (self.starts_line, self.key_column) = (true, None);
                if self.peek() == Some('\u{feff}') {
                    self.advance();
                }
            }
            self.blanks()?;
            if self.peek() == Some('#') {
                self.take_while(|letter| !is_break(letter));
            }
            match self.peek() {
                Some(letter) if is_break(letter) => self.advance(),
                next => return Ok(next),
            }
        }
    }

    /// YAML forbids a tab only as indentation, but `serde_yaml` also after `-` and on an empty line.
    fn blanks(&mut self) -> Result<()> {
        let start = self.at;
        let blanks = self.take_while(is_blank);
        let Some(tab) = blanks.find('\t') else { return Ok(()) };
        let has_token = self.peek().is_some_and(|letter| letter != '#' && !is_break(letter));
        if self.starts_line && self.depth == 0 && has_token {
            return Err(self.tab_as_indentation(Spot { column: tab, ..start }));
        }
        // Spaces before a comment could draw it into a block of text above.
        let spaces = if has_token || !self.starts_line { blanks.len() } else { 0 };
        self.rewrite(start.byte..self.at.byte, &" ".repeat(spaces));
        Ok(())
    }

    fn tab_as_indentation(&self, at: Spot) -> Problem {
        Problem::load("YAML does not allow a tab as indentation")
            .at(self.place(at))
            .help("indent with spaces")
    }

    fn token(&mut self, letter: char) -> Result<()> {
        let column = self.at.column;
        let is_mark = starts_with_gap(&self.rest()[letter.len_utf8()..]);
        let key_column = *self.key_column.get_or_insert(column);
        while self.depth == 0 && self.inner_column() > column + 1 {
            self.indents.pop();
        }
        match letter {
            '%' if column == 0 => _ = self.take_while(|letter| !is_break(letter)),
            '-' | '.' if self.is_at_document_mark() => {
                self.take_while(|next| next == letter);
                self.indents.clear();
            }
            '[' | '{' | ']' | '}' | ',' => self.bracket(letter)?,
            '-' if is_mark => self.open_at(column),
            '?' if is_mark || self.depth > 0 => self.open_at(column),
            ':' if is_mark || self.depth > 0 => self.open_at(key_column),
            '&' | '*' => self.anchor(letter),
            '!' => self.tag(),
            '|' | '>' if self.depth == 0 => self.block_scalar()?,
            '\'' | '"' => self.quoted(letter),
            '`' if self.rest().starts_with("```") => {
                let problem = Problem::load("this line is a fence of Markdown, and not YAML");
                return Err(problem.at(self.place(self.at)).help("delete the lines that begin with ```"));
            }
            _ => self.plain()?,
        }
        self.starts_line = false;
        Ok(())
    }

    /// The scanner of `serde_yaml` takes time in the square of the depth, so depth is refused here.
    fn bracket(&mut self, letter: char) -> Result<()> {
        match letter {
            '[' | '{' => self.depth += 1,
            ']' | '}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if self.depth > MAX_YAML_DEPTH {
            return Err(Problem::load(too_deep()).at(self.place(self.at)));
        }
        self.advance();
        Ok(())
    }

    /// Takes a `-`, `?` or `:`, which outside brackets may begin a list or a map at this column.
    fn open_at(&mut self, column: usize) {
        if self.depth == 0 {
            if column >= self.inner_column() {
                self.indents.push(column);
            }
            self.key_column = None;
        }
        self.advance();
    }

    fn anchor(&mut self, mark: char) {
        let start = self.at;
        self.advance();
        let name = self.take_while(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        if mark == '&' { self.anchors.set(name, start) } else { self.anchors.refer_to(name, start) }
    }

    fn tag(&mut self) {
        let is_verbatim = self.rest().starts_with("!<");
        self.take_while(|letter| {
            !is_blank(letter) && !is_break(letter) && if is_verbatim { letter != '>' } else { letter != ',' }
        });
        if is_verbatim {
            self.advance();
        }
    }

    /// A doubled `'` needs no care: it reads as one text that ends and another that begins.
    fn quoted(&mut self, quote: char) {
        self.advance();
        while let Some(letter) = self.peek() {
            self.advance();
            if letter == quote {
                return;
            }
            if letter == '\\' && quote == '"' {
                self.advance();
            }
        }
    }

    fn plain(&mut self) -> Result<()> {
        let start = self.at;
        self.advance();
        loop {
            while !starts_with_gap(self.rest()) && !self.ends_plain() {
                self.advance();
            }
            let end = self.at;
            self.take_while(|letter| is_blank(letter) || is_break(letter));
            let is_outside = self.depth == 0 && self.at.column < self.inner_column();
            let is_over = self.peek().is_none_or(|letter| letter == '#') || self.is_at_document_mark();
            if is_outside || is_over || self.ends_plain() {
                let is_key = self.peek() == Some(':');
                self.at = end;
                return self.refuse_odd_space(start, is_key);
            }
        }
    }

    fn ends_plain(&self) -> bool {
        self.rest().strip_prefix(':').is_some_and(starts_with_gap)
            || self.depth > 0 && self.rest().starts_with([',', '[', ']', '{', '}'])
    }

    /// Such a space is harmless in a value. In a key or an indentation it changes the file's shape.
    fn refuse_odd_space(&self, start: Spot, is_key: bool) -> Result<()> {
        let written = &self.source.text[start.byte..self.at.byte];
        let text = if self.starts_line { written } else { written.trim_start() };
        let stands_for_a_key = is_key || start.column < self.inner_column();
        let stands_for_an_item = self.starts_line && text.trim_start().starts_with('-');
        match odd_space_in(text) {
            Some(problem) if self.depth == 0 && (stands_for_a_key || stands_for_an_item) => {
                Err(problem.at(self.place(start)))
            }
            _ => Ok(()),
        }
    }

    /// Takes a `|` or a `>`, and the lines that belong to it.
    fn block_scalar(&mut self) -> Result<()> {
        self.advance();
        let after_mark = self.at.byte;
        let header = self.take_while(|letter| letter.is_ascii_digit() || "+-".contains(letter));
        self.take_while(|letter| !is_break(letter));
        let (outer, least) = (self.indents.last().copied().unwrap_or(0), self.inner_column().max(1));
        let mut indent =
            header.chars().find_map(|letter| letter.to_digit(10)).map(|more| outer + more as usize);
        while self.peek().is_some() {
            let line_end = self.at;
            self.advance();
            let spaces = self.take_while(|letter| letter == ' ').len();
            if self.peek().is_none_or(is_break) {
                continue;
            }
            if spaces < indent.unwrap_or(least) {
                self.at = line_end;
                break;
            }
            // `serde_yaml` takes a tab at the start of the text only if it is told the indentation.
            if indent.is_none() && self.peek() == Some('\t') {
                if spaces - outer > 9 {
                    return Err(self.tab_as_indentation(self.at));
                }
                self.rewrite(after_mark..after_mark, &(spaces - outer).to_string());
            }
            indent.get_or_insert(spaces);
            self.take_while(|letter| !is_break(letter));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_yaml::Value;

    use super::*;

    const PIECES: &[&str] = &[
        "\n", "\n", "\n  ", "\n    ", " ", "\t", "a: ", "b: ", "c: ", "- ", "? ", ": ", ":", "x", "é", "'",
        "\"", "\\", "#", " #", "[", "]", "{", "}", ", ", "|\n  ", ">-\n ", "|1\n ", "&n ", "*n", "!!str ",
        "---", "\u{2028}",
    ];

    fn pieces() -> impl Strategy<Value = String> {
        prop::collection::vec(prop::sample::select(PIECES), 0..9).prop_map(|pieces| pieces.concat())
    }

    fn depth_of(value: &Value) -> usize {
        match value {
            Value::Sequence(items) => 1 + items.iter().map(depth_of).max().unwrap_or(0),
            Value::Mapping(pairs) => {
                1 + pairs.iter().flat_map(|(key, value)| [key, value]).map(depth_of).max().unwrap_or(0)
            }
            _ => 0,
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 30_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn brackets_count_exactly_where_the_parser_counts_them(before in pieces(), after in pieces()) {
            let text = format!("{before}{}{}{after}", "[".repeat(40), "]".repeat(40));
            let scanned = prepared(&Source::new("", &text));
            if let Ok(value) = serde_yaml::from_str::<Value>(&text) {
                match scanned {
                    Ok(prepared) => {
                        prop_assert!(depth_of(&value) < 40);
                        prop_assert_eq!(serde_yaml::from_str::<Value>(&prepared).ok(), Some(value));
                    }
                    Err(problem) => prop_assert!(depth_of(&value) >= 40, "{problem}"),
                }
            }
        }

        #[test]
        fn whatever_is_written_is_read_back(script in pieces()) {
            let files = vec![BTreeMap::from([("text".to_owned(), format!("{script}{}\n{script}", "[".repeat(40)))])];
            let text = serde_yaml::to_string(&files).unwrap();
            prop_assert_eq!(super::super::yaml::from_text(&Source::new("", text)), Ok(files));
        }
    }
}
