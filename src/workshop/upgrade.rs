//! Work from a link or a browser's store of format 1.

use std::path::Path;

use super::folder::WorkFolder;
use super::protocol::{NewGame, Texts, Upgrade};
use crate::deck::{DeckSpec, FileKind, Rulebook, removed};
use crate::session::format_1::{Imported, OldGame};
use crate::session::release_2::OldLibrary;
use crate::session::{self, AgainstBots, USUAL_FORGETTING, player_names};
use crate::text::{Result, Source, normalize};

/// Gives the deck and the files without what has been removed, the game as a record, and notes for
/// the user. A game that cannot be replayed is left out, and the files still open.
pub fn upgrade(folder: &WorkFolder, deck: &str, game: Option<NewGame>) -> Result<Upgrade> {
    let is_mod = |path: &&String| FileKind::Mod.has_ending(Path::new(path));
    let own_mods: Vec<String> =
        folder.texts().keys().filter(is_mod).map(|path| normalize(Source::new(path, "").stem())).collect();
    let (spec, files, mut notes) =
        without_removed(folder, deck, |name| own_mods.iter().any(|own| own == name))?;
    let deck = if spec == folder.spec(deck)? { deck.to_owned() } else { spec.to_string() };
    let (mut record, mut failure) = (None, None);
    match game.map(|game| import(folder, game)) {
        Some(Ok(imported)) => {
            notes.extend(imported.notes.into_iter().filter(|note| !note.contains("`edition")));
            record = Some(imported.text);
        }
        Some(Err(problem)) => failure = Some(problem.located_message()),
        None => {}
    }
    Ok(Upgrade { deck, files, record, failure, notes })
}

fn without_removed(
    folder: &WorkFolder,
    deck: &str,
    keeps_options_of: impl Fn(&str) -> bool,
) -> Result<(DeckSpec, Texts, Vec<String>)> {
    let (mut spec, mut files) = (folder.spec(deck)?, folder.texts().clone());
    let decks = files.iter_mut().filter(|(path, _)| FileKind::Deck.has_ending(Path::new(path)));
    let notes = removed::take_all(&mut spec, decks.map(|(_, text)| text), keeps_options_of);
    Ok((spec, files, notes))
}

/// Gathers the files that release 2 would have saved with the game.
fn import(folder: &WorkFolder, game: NewGame) -> Result<Imported> {
    let (spec, files, _) = without_removed(folder, &game.deck, |_| true)?;
    let mut loadable = WorkFolder::default();
    loadable.hold(files)?;
    let mut bundle =
        Rulebook::load(&spec, &mut OldLibrary(loadable.finder()), false)?.bundle.without_pictures();
    for file in bundle.files.iter_mut().filter(|file| !file.is_bundled()) {
        // The importer must see which edition a deck named.
        if let Some(as_it_was) = folder.texts().get(&file.name) {
            file.text.clone_from(as_it_was);
        }
        file.path = None;
    }
    let (players, seed) = (player_names(&game.players)?.to_vec(), game.seed()?);
    let seating = AgainstBots { seat: players[0].clone(), bots: game.bots, forget: USUAL_FORGETTING };
    let mut old = OldGame::kept(folder.spec(&game.deck)?, bundle, players, seed, game.moves);
    old.against_bots = Some(seating);
    session::import(&folder.session(), old, Path::new(""))
}
