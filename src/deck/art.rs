//! The `art` of a card: pixels, the name of a bundled drawing, or the path of a picture.

use std::rc::Rc;

use super::bundle::Recorder;
use super::limits::MAX_ALL_PICTURES_BYTES;
use super::picture_file::size_on_disk;
use super::pixels::{Grid, GridFault};
use super::{FileKind, bundled};
use crate::text::{Given, Literal, Location, Locator, Problem, Result, Source, listed, normalize};

#[derive(Clone)]
pub enum Art {
    Pixels(Rc<Grid>),
    /// A PNG or an SVG, as yet unchecked, and where it is named.
    Picture(Rc<Source>, Locator),
    /// A picture that could not be read. The game can be played without it.
    Missing(Problem),
}

/// `art` as a file gives it.
#[derive(Clone)]
pub enum ArtDraft {
    Pixels(Rc<Grid>),
    Path {
        path: String,
        from: Rc<Source>,
        locate: Locator,
    },
    /// It takes away the art that the card would have had.
    Blank,
}

impl ArtDraft {
    pub fn read(given: &Given, from: &Rc<Source>) -> Result<Self> {
        let lines = match &given.value {
            Literal::One(text) if !text.contains('\n') => return Self::named(text.trim(), given, from),
            Literal::One(text) => lines_of(text),
            Literal::List(rows) => rows.iter().flat_map(|row| lines_of(row)).collect(),
        };
        let placed = |fault: GridFault| {
            let start = (given.locate)();
            let row = start.as_ref().and_then(|start| place_of(&fault, &lines, from, start.line));
            fault.problem.at(row.or(start))
        };
        Ok(Self::Pixels(Rc::new(Grid::read(&lines).map_err(placed)?)))
    }

    fn named(name: &str, given: &Given, from: &Rc<Source>) -> Result<Self> {
        if name.is_empty() {
            return Ok(Self::Blank);
        }
        if FileKind::Picture.has_ending(name.as_ref()) {
            let (from, locate) = (Rc::clone(from), Rc::clone(&given.locate));
            return Ok(Self::Path { path: name.to_owned(), from, locate });
        }
        Self::bundled(&normalize(name)).ok_or_else(|| {
            given
                .problem("`art` takes rows of pixels, a `.png` or `.svg` file, or the name of a drawing")
                .suggest(name, bundled::drawing_names())
                .help("give each row a line of its own, which in YAML takes `art: |`")
                .help(format!("the drawings: {}", listed(bundled::drawing_names(), "and")))
        })
    }

    pub fn bundled(name: &str) -> Option<Self> {
        Some(Self::Pixels(Rc::new(Grid::read(&lines_of(bundled::drawing(name)?)).ok()?)))
    }
}

/// Reads each picture once, however many cards have it.
pub struct ArtFinder<'a, 'b> {
    library: &'a mut Recorder<'b>,
    found: Vec<(String, Rc<Source>, Art)>,
    room: usize,
}

impl<'a, 'b> ArtFinder<'a, 'b> {
    pub fn new(library: &'a mut Recorder<'b>) -> Self {
        Self { library, found: Vec::new(), room: MAX_ALL_PICTURES_BYTES }
    }

    pub fn find(&mut self, draft: &ArtDraft) -> Option<Art> {
        let (path, from, locate) = match draft {
            ArtDraft::Blank => return None,
            ArtDraft::Pixels(grid) => return Some(Art::Pixels(Rc::clone(grid))),
            ArtDraft::Path { path, from, locate } => (path, from, locate),
        };
        if let Some((.., art)) = self.found.iter().find(|known| known.0 == *path && known.1 == *from) {
            return Some(art.clone());
        }
        let art = match self.picture(path, from) {
            Ok(picture) => Art::Picture(picture, Rc::clone(locate)),
            Err(problem) => Art::Missing(problem.at(locate())),
        };
        self.found.push((path.clone(), Rc::clone(from), art.clone()));
        Some(art)
    }

    fn picture(&mut self, path: &str, from: &Source) -> Result<Rc<Source>> {
        if self.room == 0 {
            return Err(Problem::load(format!(
                "{path} is left out: the deck's pictures are too large in all"
            ))
            .help("make them smaller; 600 pixels a side is enough for print"));
        }
        let picture = self.library.find(FileKind::Picture, path, Some(from))?;
        self.room = self.room.saturating_sub(size_on_disk(&picture));
        Ok(picture)
    }

    pub fn missing(&self) -> Vec<Problem> {
        let problem = |(.., art): &(_, _, Art)| match art {
            Art::Missing(problem) => Some(problem.clone()),
            _ => None,
        };
        self.found.iter().filter_map(problem).collect()
    }
}

fn lines_of(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// Finds the lines in the file, one after the other. Rows that a script has made are not there.
fn place_of(fault: &GridFault, lines: &[&str], source: &Source, first_line: usize) -> Option<Location> {
    let text = &source.text;
    let mut end: usize = text.split_inclusive('\n').take(first_line - 1).map(str::len).sum();
    let mut start = end;
    for line in lines.get(..=fault.line)? {
        let is_in_row = |letter: char| letter.is_alphanumeric() || letter == '.';
        let stands_alone =
            |at: &usize| !text[..*at].ends_with(is_in_row) && !text[at + line.len()..].starts_with(is_in_row);
        start = text[end..].match_indices(line).map(|(at, _)| end + at).find(stands_alone)?;
        end = start + line.len();
    }
    let column = text[..start].chars().rev().take_while(|&letter| letter != '\n').count();
    Some(source.location(text[..start].matches('\n').count() + 1, column + fault.column + 1))
}
