//! From rules to a pack, and from a pack to the files of a folder that plays the same game.

use crate::deck::build::rulebook::Rulebook;
use crate::deck::find::bundled;
use crate::deck::find::kind::FileKind;
use crate::deck::find::library::Finder;
use crate::deck::find::spec::DeckSpec;
use crate::deck::stored::pack::Pack;
use crate::files::{case_folded, is_portable};
use crate::text::{Result, Source, normalize};

pub struct Unpacked {
    /// Each is named by its path from the folder.
    pub files: Vec<Source>,
    /// What names the game in that folder.
    pub spec: DeckSpec,
}

impl Pack {
    pub fn of(rules: &Rulebook) -> Result<Self> {
        Self::from_bundle(&rules.spec, &rules.bundle)
    }

    /// The deck that it holds.
    pub fn rules(&self) -> Result<Rulebook> {
        Rulebook::load(&self.spec, &mut &self.bundle, false)
    }

    /// `there` finds files as a command in the folder would. `name` is for a deck that has to be made.
    pub fn unpacked(&self, name: &str, there: &mut Finder) -> Result<Unpacked> {
        let rules = self.rules()?;
        // Only what the game uses is written.
        let (copies, mut files): (Vec<Source>, _) =
            rules.bundle.files.iter().cloned().partition(Source::is_bundled);
        // All or none, since a bundled mod imports only bundled ones.
        if !copies.iter().all(|copy| is_as_bundled(copy, there)) {
            for copy in copies {
                let kind = kind_of(&copy);
                let mut places =
                    kind.endings().iter().map(|ending| format!("{}/{}.{ending}", kind.folder(), copy.stem()));
                // A deck of the user's that extends the bundled one of its name finds it under the other ending.
                if let Some(place) = places.find(|place| !is_taken(place, &files)) {
                    files.push(Source::new(place, copy.text));
                }
            }
        }
        let is_own_deck = rules.bundle.files.first().is_some_and(|deck| !deck.is_bundled());
        if is_own_deck && self.spec.additions.is_empty() {
            return Ok(Unpacked { files, spec: self.spec.clone() });
        }
        let name = self.free_name(name);
        let (deck, set_by_command) = rules.as_unpacked_deck()?;
        files.insert(0, Source::new(format!("decks/{name}.yaml"), deck));
        Ok(Unpacked { files, spec: DeckSpec { deck: name, additions: set_by_command } })
    }

    fn free_name(&self, wanted: &str) -> String {
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '-';
        let mut name = normalize(wanted);
        if !is_portable(&name) || !name.chars().all(is_plain) {
            "my-deck".clone_into(&mut name);
        }
        while self.files().iter().any(|file| normalize(file.stem()) == name) {
            name += "-packed";
        }
        name
    }
}

fn kind_of(copy: &Source) -> FileKind {
    if copy.name.ends_with(".rhai") { FileKind::Mod } else { FileKind::Deck }
}

/// Whether this release bundles the same text, and no file of the user's shadows it.
fn is_as_bundled(copy: &Source, there: &mut Finder) -> bool {
    let kind = kind_of(copy);
    bundled::find(kind, copy.stem()).is_some_and(|present| present.text.lines().eq(copy.text.lines()))
        && !there.own(kind, None).iter().any(|(own, _)| own == copy.stem())
}

fn is_taken(place: &str, files: &[Source]) -> bool {
    files.iter().any(|file| case_folded(&file.name) == case_folded(place))
}
