//! A deck with its mods, ready to play.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::catalog::catalog;
use super::faces::Faces;
use super::looks::Looks;
use super::mods;
use super::requirements;
use super::templates::TemplateScope;
use super::written::{WrittenMod, write_mods};
use crate::deck::find::kind::FileKind;
use crate::deck::find::library::{Finder, Library};
use crate::deck::find::spec::{DeckSpec, is_path};
use crate::deck::parse::cards::CardFields;
use crate::deck::parse::draft::Draft;
use crate::deck::stored::bundle::Bundle;
use crate::deck::stored::recorder::Recorder;
use crate::deck::stored::removed;
use crate::engine::{Catalog, Face, OldResults, Rules};
use crate::files::{self, Files};
use crate::language::Template;
use crate::script::{Compiler, Host, ModList, Script};
use crate::text::{Problem, Result};

pub struct Rulebook {
    pub name: String,
    pub description: String,
    /// Empty where turns and scoring are as in UNO.
    pub how_to_play: String,
    pub reference_cards: usize,
    /// Empty where it is made from the rules.
    pub reference_text: String,
    pub spec: DeckSpec,
    pub host: Rc<Host>,
    pub mod_list: ModList,
    pub looks: Looks,
    pub bundle: Bundle,
    /// The names of the mods that `without` can leave out.
    pub listed_mods: Vec<String>,
    /// Those that the cards' own words tell of already, though with no placeholder.
    pub told_properties: Vec<String>,
    /// The mods that were written from the deck's sentences.
    pub written: Vec<WrittenMod>,
    /// Likely mistakes that do not stop the deck from loading.
    pub warnings: Vec<Problem>,
    misfits: Vec<Problem>,
    /// The description and the like, as they are written.
    pub(super) own_texts: Vec<Template>,
    pub is_in_own_language: bool,
    /// By face.
    pub(in crate::deck) card_fields: Vec<CardFields>,
    /// With their placeholders filled.
    pub(super) titles: BTreeMap<Face, String>,
    version: OnceCell<String>,
}

impl Rulebook {
    /// With `coverage`, the host notes which branches run.
    pub fn load(spec: &DeckSpec, library: &mut dyn Library, coverage: bool) -> Result<Self> {
        Self::load_with(OldResults::default(), spec, library, coverage)
    }

    /// For the importer of old saved games.
    pub fn load_with(
        old_results: OldResults,
        spec: &DeckSpec,
        library: &mut dyn Library,
        coverage: bool,
    ) -> Result<Self> {
        let mut library = Recorder::new(library);
        let mut draft = Draft::read(spec, &mut library)?;
        draft.old_results = old_results;
        let mut sides = draft.sides.iter().map(Faces::of).collect::<Result<Vec<_>>>()?;
        let written = write_mods(&draft, &mut sides)?;
        written.iter().for_each(|script| library.provide(&script.source));
        let mut compiler = Compiler::new(old_results, coverage);
        if !old_results.signed_rank_is_a_number {
            compiler.signed_ranks = sides.iter().flat_map(Faces::signed_ranks).collect();
        }
        let mod_list = mods::load_mods(&draft, &mut sides, &mut compiler, &mut library)
            .map_err(|problem| removed::with_upgrade_step(problem, draft.all_options()))?;
        written.iter().try_for_each(|script| script.check_names(&sides))?;
        let catalog = catalog(&draft, &sides, &mods::with_imports(&mod_list))?;
        // Linking would refuse a missing zone or property first, as a slip in the script.
        requirements::check(&draft, &mod_list, &catalog, None)?;
        let host = compiler.link(catalog, &mod_list)?;
        if !draft.short_cuts {
            host.turn_short_cuts_off();
        }
        let colors = &host.catalog().colors;
        let looks = Looks::of(&draft, colors, &sides, &mod_list, &mut library)?;
        let of_scripts =
            mod_list.scripts[..host.catalog().mods.len()].iter().flat_map(|script| script.warnings.clone());
        let card_fields = sides.iter().flat_map(Faces::present).map(|face| face.fields.clone()).collect();
        let warnings = sides
            .into_iter()
            .flat_map(|side| side.warnings)
            .chain(of_scripts)
            .chain(looks.missing.clone())
            .chain(library.warnings())
            .collect();
        let listed_mods = draft.listed_mods();
        let own_texts = [draft.description.take(), draft.how_to_play.take(), draft.reference_text.take()];
        let mut rules = Self {
            name: draft.name.clone(),
            description: String::new(),
            how_to_play: String::new(),
            reference_cards: draft.reference_cards,
            reference_text: String::new(),
            spec: spec.clone(),
            host,
            mod_list,
            looks,
            bundle: library.bundle,
            listed_mods,
            told_properties: draft.told_properties.clone(),
            written,
            warnings,
            misfits: Vec::new(),
            own_texts: own_texts.iter().flatten().cloned().collect(),
            is_in_own_language: draft.is_in_own_language,
            card_fields,
            titles: BTreeMap::new(),
            version: OnceCell::new(),
        };
        rules.misfits = requirements::check(&draft, &rules.mod_list, rules.catalog(), Some(&rules))?;
        rules
            .catalog()
            .heeds_color
            .get_or_init(|| old_results.color_is_always_named || rules.could_heed_the_color());
        rules.fill_names();
        if !rules.language().is_english() {
            rules.catalog().spoken_names.get_or_init(|| rules.spoken_names());
        }
        rules
            .catalog()
            .rule_titles
            .get_or_init(|| rules.mods().iter().map(|it| rules.rule_title(it)).collect());
        rules.warnings.extend(rules.dead_hooks());
        rules.warnings.extend(rules.template_warnings(own_texts.iter().flatten()));
        let deck = TemplateScope { rules: &rules, script: None, face: None };
        [rules.description, rules.how_to_play, rules.reference_text] =
            own_texts.map(|text| text.map(|text| deck.fill(&text)).unwrap_or_default());
        Ok(rules)
    }

    /// A digest of the deck's files, which changes when they are edited.
    pub fn version(&self) -> &str {
        self.version.get_or_init(|| self.bundle.digest())
    }

    /// Lints for the mods' authors, about code that may be intentional.
    pub fn notes(&self) -> Vec<Problem> {
        self.mods()
            .iter()
            .flat_map(|script| script.notes.clone())
            .chain(self.misfits.clone())
            .chain(self.language().notes.clone())
            .chain(self.looks.guessed.clone())
            .collect()
    }

    /// Whether the code of any of its mods has one of these words.
    pub fn mentions(&self, words: &[&str]) -> bool {
        self.mods()
            .iter()
            .flat_map(Script::family)
            .any(|script| words.iter().any(|word| script.mentions(word) || script.reads(word)))
    }

    pub fn catalog(&self) -> &Catalog {
        self.host.catalog()
    }

    /// Each mod once, in running order, with the deck's options.
    pub fn mods(&self) -> &[Rc<Script>] {
        &self.mod_list.scripts[..self.catalog().mods.len()]
    }

    /// A card's own mods, with that card's options.
    pub fn mods_of(&self, face: Face) -> impl Iterator<Item = &Rc<Script>> {
        self.mod_list.by_face[usize::from(face.0)].iter().map(|&script| &self.mod_list.scripts[script])
    }

    /// The deck that its file extends, as a command would name it.
    pub fn extended(&self) -> Option<String> {
        let link =
            self.bundle.links.iter().find(|link| link.kind == FileKind::Deck && link.from == Some(0))?;
        let file = &self.bundle.files[link.to];
        Some(match file.is_bundled() || !is_path(&link.reference) && file.name.starts_with("decks/") {
            true => link.reference.clone(),
            false if files::is_rooted(&file.name) => file.name.clone(),
            false => format!("./{}", file.name),
        })
    }

    /// How a file in the folder `to` must name this deck, which a command in `from` named. A bare
    /// name stays if it leads to the same file from there.
    pub fn spec_for(&self, files: &Rc<dyn Files>, from: &Path, to: &Path) -> DeckSpec {
        let path_of = |kind: FileKind, name: &str| {
            let path = self.bundle.lookup(kind, name, None)?.path.as_ref()?;
            let there = Finder::new(files, to).beside(kind, name);
            if there.is_some_and(|there| files.identity(&there) == files.identity(path)) {
                return None;
            }
            Some(format!("./{}", files::shown(&files::relative(&**files, path, from))))
        };
        let pinned = self.spec.with_references(|kind, name| {
            let path = if is_path(name) { None } else { path_of(kind, name) };
            path.unwrap_or_else(|| name.to_owned())
        });
        pinned.moved(&**files, from, to)
    }
}

/// A mod by itself, with its options at their defaults.
pub fn describe_mod(reference: &str, library: &mut dyn Library) -> Result<Rc<Script>> {
    let mut library = Recorder::new(library);
    let source = library.find(FileKind::Mod, reference, None)?;
    Compiler::new(OldResults::default(), false).compile(&source, &[], &mut library)
}
