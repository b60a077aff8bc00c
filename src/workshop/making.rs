//! What the card maker asks: a card's picture, a rule's example, and its script.

use std::path::{Path, PathBuf};

use super::folder::{WorkFolder, page_path};
use super::protocol::TextFile;
use crate::deck::{OwnScript, bundled_pixels};
use crate::files;
use crate::lab::suggest::{Coverage, Project};
use crate::picture::{Fonts, Painter, Style, icon};
use crate::text::{Problem, Result, normalize, one_line};

pub fn picture(folder: &WorkFolder, deck: &str, card: &str) -> Result<String> {
    let (rules, fonts) = (folder.rules(deck)?, Fonts::default());
    let found = rules.catalog().all_faces().find(|(_, info)| info.name == normalize(card));
    let (face, _) =
        found.ok_or_else(|| Problem::load(format!("the deck has no card `{}`", one_line(card))))?;
    Ok(Painter::new(&rules, &fonts, Style::default()).face(face)?.svg)
}

pub fn drawing(name: &str) -> Result<String> {
    let grid = bundled_pixels(name)
        .ok_or_else(|| Problem::load(format!("there is no drawing `{}`", one_line(name))))?;
    Ok(icon(&grid, name).svg)
}

/// The story of a test that would be suggested for one of the user's mods.
pub fn example(folder: &WorkFolder, deck: &str, rule: &str) -> Result<Option<String>> {
    let project = Project(folder.files());
    let mut subjects = project.mods_of(&folder.spec(deck)?)?.into_iter();
    let Some(subject) = subjects.find(|it| normalize(it.source.stem()) == rule) else {
        return Ok(None);
    };
    let tests = project.suggest(&subject, &Coverage::default(), Path::new("examples"))?.tests;
    // The end of a round seldom shows what a rule does.
    let told = tests.into_iter().filter(|test| !test.example.is_empty());
    Ok(told.min_by_key(|test| test.ends_the_round).map(|test| test.example))
}

/// The script of a rule in sentences, and the deck that names it in their place.
pub fn script(folder: &WorkFolder, deck: &str, rule: &str) -> Result<Vec<TextFile>> {
    let OwnScript { script, deck } = folder.rules(deck)?.own_script(rule)?;
    if folder.files().kind(&script.0).is_some() {
        return Err(Problem::load(format!("there is a file {} already", files::shown(&script.0))));
    }
    let file = |(path, text): (PathBuf, String)| TextFile { path: page_path(&files::shown(&path)), text };
    Ok([script, deck].map(file).into())
}
