//! What a game is played with: the deck, the players and the seed.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::spellings::Spellings;
use crate::deck::{DeckSpec, Rulebook};
use crate::engine::{Catalog, Player};
use crate::text::{Problem, Result, normalize};

pub fn default_names(players: usize) -> Rc<[String]> {
    (1..=players).map(|number| format!("P{number}")).collect()
}

/// Loads a deck, with its paths starting from a folder.
pub type DeckLoader = Rc<dyn Fn(&DeckSpec, &Path) -> Result<Rulebook>>;

struct LoadedDeck {
    rules: Rc<Rulebook>,
    spellings: Spellings,
}

impl LoadedDeck {
    fn new(rules: Rc<Rulebook>) -> Self {
        Self { spellings: Spellings::of(rules.catalog()), rules }
    }
}

#[derive(Clone)]
pub struct Setup {
    pub spec: DeckSpec,
    /// What the paths in `spec` start from.
    pub folder: PathBuf,
    pub names: Rc<[String]>,
    pub seed: u64,
    loader: DeckLoader,
    /// Loaded on first use, so that a broken default deck does not stop a file that names another.
    deck: Rc<OnceCell<LoadedDeck>>,
}

impl Setup {
    pub fn unloaded(
        loader: DeckLoader,
        spec: DeckSpec,
        folder: &Path,
        names: Rc<[String]>,
        seed: u64,
    ) -> Self {
        Self { spec, folder: folder.to_owned(), names, seed, loader, deck: Rc::default() }
    }

    pub fn with_rules(&self, rules: Rc<Rulebook>, folder: &Path) -> Self {
        Self {
            spec: rules.spec.clone(),
            folder: folder.to_owned(),
            deck: Rc::new(OnceCell::from(LoadedDeck::new(rules))),
            ..self.clone()
        }
    }

    pub fn with_names(&self, names: Rc<[String]>) -> Self {
        Self { names, ..self.clone() }
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    fn load(&self) -> Result<&LoadedDeck> {
        if let Some(loaded) = self.deck.get() {
            return Ok(loaded);
        }
        let rules = (self.loader)(&self.spec, &self.folder)?;
        Ok(self.deck.get_or_init(|| LoadedDeck::new(Rc::new(rules))))
    }

    pub fn loaded(&self) -> Option<&Rc<Rulebook>> {
        self.deck.get().map(|deck| &deck.rules)
    }

    pub fn rules(&self) -> Result<&Rc<Rulebook>> {
        self.load().map(|deck| &deck.rules)
    }

    pub fn catalog(&self) -> Result<&Catalog> {
        self.rules().map(|rules| rules.catalog())
    }

    pub fn spellings(&self) -> Result<&Spellings> {
        self.load().map(|deck| &deck.spellings)
    }

    /// Refuses a player whose name would be taken for an action or a colour.
    pub fn check_names(&self) -> Result<()> {
        let catalog = self.catalog()?;
        for name in self.names.iter() {
            let is_action = catalog.actions.iter().any(|action| action.name == normalize(name));
            if is_action || catalog.color_named(name).is_some() {
                let taken_by = if is_action { "an action" } else { "a colour" };
                return Err(Problem::syntax(format!(
                    "`{name}` is {taken_by} of this deck, so it cannot name a player"
                )));
            }
        }
        Ok(())
    }

    pub fn player_named(&self, typed: &str) -> Option<Player> {
        let exact = self.names.iter().position(|name| name == typed);
        exact
            .or_else(|| self.names.iter().position(|name| normalize(name) == normalize(typed)))
            .map(|index| Player(index as u8))
    }

    /// If the viewer's name is not at this table, it falls back to the first player, never to open hands.
    pub fn viewer_named(&self, name: Option<&str>) -> Option<Player> {
        name.map(|name| self.player_named(name).unwrap_or_default())
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names[player.index()]
    }
}
