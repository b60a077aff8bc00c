//! Pixel art, typed as rows of letters.

use std::collections::BTreeMap;

use super::shade::Shade;
use crate::deck::limits::MAX_GRID_SIDE;
use crate::text::{Problem, Result, count, one_line};

const EMPTY: char = '.';
const CARD_COLOR: char = 'c';
const LETTERS: [(char, &str); 13] = [
    ('r', "red"),
    ('o', "orange"),
    ('y', "yellow"),
    ('g', "green"),
    ('l', "lime"),
    ('t', "teal"),
    ('b', "blue"),
    ('p', "purple"),
    ('i', "pink"),
    ('n', "brown"),
    ('s', "silver"),
    ('w', "white"),
    ('k', "black"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pixel {
    Fixed(Shade),
    /// The shade of the card that it is on.
    OfCard {
        is_darker: bool,
    },
}

/// The rows are equally long, and some pixel is not empty.
#[derive(Debug, PartialEq, Eq)]
pub struct PixelGrid {
    pub rows: Vec<Vec<Option<Pixel>>>,
}

/// An error, and its line and column within the art, counted from 0.
pub struct PixelGridError {
    pub problem: Problem,
    pub line: usize,
    pub column: usize,
}

impl PixelGrid {
    /// A line is a row, or gives a letter a shade, as in `x = #ff8800`.
    pub fn read(lines: &[&str]) -> Result<Self, PixelGridError> {
        let fault = |line, column, problem| PixelGridError { problem, line, column };
        let usual = LETTERS.iter().filter_map(|&(letter, name)| Some((letter, Shade::named(name)?)));
        let mut shades: BTreeMap<char, Shade> = usual.collect();
        for (index, line) in lines.iter().enumerate() {
            if let Some((letter, shade)) = line.split_once('=') {
                let (letter, shade) =
                    own_letter(letter, shade).map_err(|problem| fault(index, 0, problem))?;
                shades.insert(letter, shade);
            }
        }
        let mut rows: Vec<Vec<Option<Pixel>>> = Vec::new();
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.contains('=')) {
            let width = line.chars().count();
            if width > MAX_GRID_SIDE || rows.len() == MAX_GRID_SIDE {
                let message =
                    format!("pixel art has at most {MAX_GRID_SIDE} rows of {MAX_GRID_SIDE} letters");
                return Err(fault(
                    index,
                    0,
                    Problem::load(message).help("a larger picture can be a PNG file"),
                ));
            }
            let read =
                |(column, letter)| pixel(letter, &shades).map_err(|problem| fault(index, column, problem));
            rows.push(line.chars().enumerate().map(read).collect::<Result<_, _>>()?);
            if width != rows[0].len() {
                let (number, letters, first) = (rows.len(), count(width, "letter"), rows[0].len());
                let message = format!("row {number} of the art has {letters}, but the first has {first}");
                return Err(fault(index, 0, Problem::load(message).help("fill the empty places with `.`")));
            }
        }
        if rows.iter().flatten().all(Option::is_none) {
            return Err(fault(0, 0, Problem::load("the art is empty").help(letters_in_words())));
        }
        Ok(Self { rows })
    }
}

fn own_letter(letter: &str, shade: &str) -> Result<(char, Shade)> {
    let letter = letter
        .trim()
        .parse()
        .map_err(|_| Problem::load("a shade is given to one letter").help("write it as in `x = #ff8800`"))?;
    Ok((letter, Shade::read(shade.trim())?))
}

fn pixel(letter: char, shades: &BTreeMap<char, Shade>) -> Result<Option<Pixel>> {
    if let Some(shade) = shades.get(&letter) {
        return Ok(Some(Pixel::Fixed(*shade)));
    }
    let (small, is_darker) = (letter.to_ascii_lowercase(), letter.is_ascii_uppercase());
    match shades.get(&small).copied() {
        Some(shade) => Ok(Some(Pixel::Fixed(if is_darker { shade.darker() } else { shade }))),
        None if small == CARD_COLOR => Ok(Some(Pixel::OfCard { is_darker })),
        None if letter == EMPTY => Ok(None),
        None if letter.is_whitespace() => {
            Err(Problem::load("a row of the art has a space in it").help("an empty place is a `.`"))
        }
        None => {
            let letter = one_line(&letter.to_string());
            Err(Problem::load(format!("`{letter}` stands for no colour in the art"))
                .help(letters_in_words())
                .help(format!("for a shade of your own, add a line such as `{letter} = #ff8800`")))
        }
    }
}

fn letters_in_words() -> String {
    let letters = LETTERS.map(|(letter, name)| format!("{letter} {name}")).join(", ");
    format!("{letters}, {CARD_COLOR} the card's colour, {EMPTY} empty; a capital is darker")
}
