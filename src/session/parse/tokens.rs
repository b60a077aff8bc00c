//! A line as tokens. Quotes protect spaces, `#`, `,` and `:`; a doubled quote stands for itself.

use std::iter::Peekable;
use std::ops::Range;
use std::str::CharIndices;

use crate::text::{Problem, Result, normalize};

pub const MAX_LINE_BYTES: usize = 100_000;

#[derive(Clone)]
pub struct Token {
    pub text: String,
    pub quoted: bool,
    span: Range<usize>,
}

impl Token {
    /// Whether it is this keyword or mark.
    pub fn is(&self, keyword: &str) -> bool {
        !self.quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    /// Whether it is this command, with or without its `/`.
    pub fn is_command(&self, name: &str) -> bool {
        !self.quoted && self.text.strip_prefix('/').unwrap_or(&self.text).eq_ignore_ascii_case(name)
    }
}

#[derive(Clone)]
pub struct Tokens<'a> {
    line: &'a str,
    tokens: Vec<Token>,
    at: usize,
    /// The token that a refusal points at.
    focus: usize,
    fault: Option<Problem>,
    /// Of the command that is being read.
    usage: Option<&'static str>,
}

fn closing(quote: char, at_start: bool) -> Option<char> {
    match quote {
        '"' => Some('"'),
        '“' => Some('”'),
        // An apostrophe inside a name is no quote.
        '\'' if at_start => Some('\''),
        '‘' if at_start => Some('’'),
        _ => None,
    }
}

/// Adds the letters up to the closing quote to a token. Returns whether there was one.
fn read_quoted(letters: &mut Peekable<CharIndices<'_>>, close: char, token: &mut Token) -> bool {
    while let Some((at, letter)) = letters.next() {
        token.span.end = at + letter.len_utf8();
        if letter == close && letters.next_if(|&(_, next)| next == close).is_none() {
            return true;
        }
        token.text.push(letter);
    }
    false
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut tokens = Self { line, tokens: Vec::new(), at: 0, focus: 0, fault: None, usage: None };
        if line.len() > MAX_LINE_BYTES {
            tokens.fault =
                Some(Problem::syntax(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes")));
            return tokens;
        }
        let mut letters = line.char_indices().peekable();
        let mut open: Option<Token> = None;
        while let Some((at, letter)) = letters.next() {
            if letter.is_whitespace() || "#,:\u{feff}".contains(letter) {
                tokens.tokens.extend(open.take());
                match letter {
                    '#' => break,
                    ',' | ':' => {
                        tokens.tokens.push(Token { text: letter.into(), quoted: false, span: at..at + 1 })
                    }
                    _ => {}
                }
                if tokens.tokens.len() == 1 && tokens.has_code() {
                    break;
                }
                continue;
            }
            let word = open.get_or_insert_with(|| Token { text: String::new(), quoted: false, span: at..at });
            word.span.end = at + letter.len_utf8();
            let Some(close) = closing(letter, word.span.start == at || word.text.ends_with(['+', '=']))
            else {
                word.text.push(letter);
                continue;
            };
            word.quoted = true;
            if !read_quoted(&mut letters, close, word) {
                tokens.focus = tokens.tokens.len();
                tokens.fault = Some(Problem::syntax("a quote is never closed"));
            }
        }
        tokens.tokens.extend(open);
        tokens
    }

    pub fn check(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    /// The tokens that are left.
    pub fn rest(&self) -> &[Token] {
        &self.tokens[self.at.min(self.tokens.len())..]
    }

    pub fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.at)
    }

    /// Takes the next token, which names a command. Refusals of what follows then give its usage.
    pub fn enter(&mut self, usage: &'static str) {
        self.usage = Some(usage);
        self.skip(1);
    }

    /// The next token, if it stands where a command could: not quoted, and not a mover's `P:`.
    pub fn command_word(&self) -> Option<&str> {
        let token = self.peek()?;
        if token.quoted || self.starts_with_mover() { None } else { Some(&token.text) }
    }

    pub fn starts_with_mover(&self) -> bool {
        self.rest().get(1).is_some_and(|next| next.is(":"))
    }

    pub fn next(&mut self) -> Option<String> {
        let word = self.peek()?.text.clone();
        self.skip(1);
        Some(word)
    }

    pub fn skip(&mut self, count: usize) {
        self.focus = self.at;
        self.at += count;
    }

    pub fn focus(&self) -> usize {
        self.focus
    }

    pub fn set_focus(&mut self, focus: usize) {
        self.focus = focus;
    }

    /// Points refusals at the next token.
    pub fn focus_next(&mut self) {
        self.focus = self.at;
    }

    /// Takes the next token if it is this keyword or mark.
    pub fn take(&mut self, keyword: &str) -> bool {
        let found = self.peek().is_some_and(|word| word.is(keyword));
        if found {
            self.skip(1);
        }
        found
    }

    /// Takes the next token if it is this command.
    pub fn take_command(&mut self, name: &str) -> bool {
        let found = self.peek().is_some_and(|word| word.is_command(name));
        if found {
            self.skip(1);
        }
        found
    }

    pub fn need(&mut self, what: &str) -> Result<String> {
        self.next().ok_or_else(|| self.with_usage(Problem::syntax(format!("{what} is missing"))))
    }

    pub fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
        &mut self,
        what: &str,
        low: T,
        high: T,
    ) -> Result<T> {
        let word = self.need(what)?;
        let is_unbounded = high.to_string() == usize::MAX.to_string() && word.len() < high.to_string().len();
        let range = if is_unbounded { format!("of {low} or more") } else { format!("from {low} to {high}") };
        let wrong = Problem::syntax(format!("{what} must be a whole number {range}, not `{word}`"));
        word.parse().ok().filter(|number| (low..=high).contains(number)).ok_or(wrong)
    }

    /// The next word, which must be one of `known`; gives its place there.
    pub fn one_of(&mut self, what: &str, known: &[&str]) -> Result<usize> {
        let word = self.need(what)?;
        known.iter().position(|name| *name == normalize(&word)).ok_or_else(|| {
            Problem::syntax(format!("{what} is {}, not `{word}`", crate::text::listed(known, "or")))
                .suggest(&word, known)
        })
    }

    /// The rest of the command as it was typed, without a comment.
    pub fn raw_rest(&mut self) -> &'a str {
        let span =
            self.peek().zip(self.tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end);
        self.skip(self.rest().len());
        &self.line[span]
    }

    /// Whether Rhai or JSON follows the first word. They have their own quotes and their own use for `#`.
    fn has_code(&self) -> bool {
        let is_first = |name: &str| self.tokens.first().is_some_and(|word| word.is_command(name));
        is_first("eval") || is_first("position") && self.code().starts_with('{')
    }

    /// Everything after the first word, comments and all.
    pub fn code(&self) -> &'a str {
        self.line[self.tokens.first().map_or(0, |word| word.span.end)..].trim()
    }

    /// The rest as a path: one quoted word, or the text as typed.
    pub fn path(&mut self) -> Result<String> {
        match self.rest() {
            [] | [_] => self.need("a file name"),
            _ => Ok(self.raw_rest().to_owned()),
        }
    }

    /// The whole command, without a comment or extra spaces.
    pub fn tidy(&self) -> String {
        // A player may be called Eval.
        if let [word] = &self.tokens[..]
            && self.has_code()
        {
            let name = if word.is_command("eval") { "eval" } else { "/position" };
            return format!("{name} {}", self.code());
        }
        let mut tidy = String::new();
        for (index, word) in self.tokens.iter().enumerate() {
            if index > 0 && self.tokens[index - 1].span.end < word.span.start {
                tidy.push(' ');
            }
            tidy.push_str(&self.line[word.span.clone()]);
        }
        tidy
    }

    pub fn finish(&mut self) -> Result<()> {
        self.next().map_or(Ok(()), |extra| {
            Err(self.with_usage(Problem::syntax(format!("`{extra}` is one word too many"))))
        })
    }

    fn with_usage(&self, problem: Problem) -> Problem {
        match self.usage {
            Some(usage) => problem.help(format!("write `{usage}`")),
            None => problem,
        }
    }

    pub fn column(&self) -> usize {
        let start = self.tokens.get(self.focus).or(self.tokens.last()).map_or(0, |word| word.span.start);
        self.line[..start].chars().count() + 1
    }

    /// The line, as far as an error message can show it.
    pub fn excerpt(&self) -> &'a str {
        let most = if self.line.len() > MAX_LINE_BYTES { 80 } else { MAX_LINE_BYTES };
        &self.line[..self.line.floor_char_boundary(most)]
    }
}

/// Whether a line has no command in it.
pub fn is_blank(line: &str) -> bool {
    let tokens = Tokens::new(line);
    tokens.is_done() && tokens.check().is_ok()
}
