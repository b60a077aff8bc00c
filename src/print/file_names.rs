//! A file's name for each image.

use std::collections::BTreeSet;

use super::Image;
use crate::engine::{Catalog, Side};
use crate::files::{case_folded, is_portable};

const BACK: &str = "back";
const MAX_LETTERS: usize = 40;

/// They have no ending, are safe on every computer and all differ. They follow from the whole deck,
/// so a card keeps its name when only some are written.
pub struct FileNames(Vec<String>);

impl FileNames {
    pub fn of(catalog: &Catalog) -> Self {
        let mut taken = BTreeSet::from([BACK.to_owned()]);
        let names = catalog.faces.iter().map(|info| {
            let plain = plain(&info.name);
            let name = if info.side == Side::Back { format!("{BACK}-{plain}") } else { plain };
            // A plain name has no `_`, so a numbered one is never another card's own.
            let mut names =
                std::iter::once(name.clone()).chain((2..).map(|number: usize| format!("{name}_{number}")));
            names.find(|name| is_portable(name) && taken.insert(case_folded(name))).unwrap_or_default()
        });
        Self(names.collect())
    }

    pub fn name(&self, image: Image) -> &str {
        match image {
            Image::Face(face) => &self.0[usize::from(face.0)],
            Image::Back => BACK,
            // No card's name has a `_` before a letter.
            Image::Reference => "reference_card",
        }
    }
}

fn plain(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let joined: String = words.collect::<Vec<_>>().join("-").chars().take(MAX_LETTERS).collect();
    if joined.is_empty() { "card".to_owned() } else { joined }
}
