//! A deck with its mods, ready to play.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use super::bundle::Recorder;
use super::cards::as_number;
use super::draft::Draft;
use super::faces::{FaceDraft, Faces};
use super::looks::Looks;
use super::pairs::pairs;
use super::properties::Properties;
use super::words::{CardWords, Speaker};
use super::{Bundle, DeckSpec, FileKind, Finder, Library, mods, removed};
use crate::engine::limits::MAX_CARDS;
use crate::engine::{Catalog, Choice, Color, Face, FaceInfo, OldResults, Rank, Rules, Side, Value};
use crate::files::{self, Files};
use crate::script::{Compiler, Host, ModList, Script};
use crate::text::{Problem, Result};

pub struct Rulebook {
    pub name: String,
    pub description: String,
    /// Empty where turns and scoring are as in UNO.
    pub how_to_play: String,
    pub spec: DeckSpec,
    pub host: Rc<Host>,
    pub lineup: ModList,
    pub looks: Looks,
    pub bundle: Bundle,
    /// The names of the mods that `without` can leave out.
    pub listed_mods: Vec<String>,
    /// What is probably a slip but does no harm.
    pub warnings: Vec<Problem>,
    /// By face.
    pub(super) card_words: Vec<CardWords>,
    /// With their gaps filled.
    pub(super) titles: BTreeMap<Face, String>,
    version: OnceCell<String>,
}

impl Rulebook {
    /// With `coverage`, the host notes which functions run.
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
        let mut compiler = Compiler::new(old_results, coverage);
        let lineup = mods::line_up(&draft, &mut sides, &mut compiler, &mut library)
            .map_err(|problem| removed::with_upgrade_step(problem, &draft))?;
        let host = compiler.link(catalog(&draft, &sides, &mods::with_imports(&lineup))?, &lineup)?;
        if !draft.short_cuts {
            host.turn_short_cuts_off();
        }
        let colors = &host.catalog().colors;
        let looks = Looks::of(&draft.palette, colors, &sides, &lineup, &mut library)?;
        let of_scripts =
            lineup.scripts[..host.catalog().mods.len()].iter().flat_map(|script| script.warnings.clone());
        let card_words =
            sides.iter().flat_map(Faces::present).map(|face| face.traits.words.clone()).collect();
        let warnings = sides
            .into_iter()
            .flat_map(|side| side.warnings)
            .chain(of_scripts)
            .chain(looks.missing.clone())
            .chain(library.warnings())
            .collect();
        let listed_mods = draft.listed_mods();
        let Draft { name, description, how_to_play, .. } = draft;
        let mut rules = Self {
            name,
            description: String::new(),
            how_to_play: String::new(),
            spec: spec.clone(),
            host,
            lineup,
            looks,
            bundle: library.bundle,
            listed_mods,
            warnings,
            card_words,
            titles: BTreeMap::new(),
            version: OnceCell::new(),
        };
        rules.fill_names();
        rules.warnings.extend(rules.slips_in_words(description.iter().chain(&how_to_play)));
        let deck = Speaker { rules: &rules, script: None, face: None };
        [rules.description, rules.how_to_play] =
            [description, how_to_play].map(|text| text.map(|text| deck.fill(&text)).unwrap_or_default());
        Ok(rules)
    }

    /// Tells one edit of the deck's files from another.
    pub fn version(&self) -> &str {
        self.version.get_or_init(|| self.bundle.digest())
    }

    /// What the mods' authors should know, though it may well be meant.
    pub fn notes(&self) -> Vec<Problem> {
        self.mods().iter().flat_map(|script| script.notes.clone()).collect()
    }

    pub fn catalog(&self) -> &Catalog {
        self.host.catalog()
    }

    /// Each mod once, in running order, with the deck's options.
    pub fn mods(&self) -> &[Rc<Script>] {
        &self.lineup.scripts[..self.catalog().mods.len()]
    }

    /// A card's own mods, with that card's options.
    pub fn mods_of(&self, face: Face) -> impl Iterator<Item = &Rc<Script>> {
        self.lineup.by_face[usize::from(face.0)].iter().map(|&script| &self.lineup.scripts[script])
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
        self.spec.pinned(path_of).moved(&**files, from, to)
    }
}

/// A mod by itself, with its options at their defaults.
pub fn describe_mod(reference: &str, library: &mut dyn Library) -> Result<Rc<Script>> {
    let mut library = Recorder::new(library);
    let source = library.find(FileKind::Mod, reference, None)?;
    Compiler::new(OldResults::default(), false).compile(&source, &[], &mut library)
}

fn catalog(draft: &Draft, sides: &[Faces], scripts: &[Rc<Script>]) -> Result<Catalog> {
    check_counts(draft, sides)?;
    let layout = draft.layout.with_mods(scripts, &draft.commanded)?;
    let properties = Properties::of(sides)?;
    let mut catalog = Catalog {
        color_prompt: "Which colour?".into(),
        hand_size: layout.hand_size,
        format: layout.format,
        properties: properties.names.clone(),
        target: draft.target,
        max_turns: draft.max_turns,
        old_results: draft.old_results,
        ..Catalog::default()
    };
    let mut ranks = BTreeMap::new();
    for (faces, side) in sides.iter().zip([Side::Front, Side::Back]) {
        let mut color = |name: &String| {
            catalog.color_named(name).unwrap_or_else(|| {
                catalog.colors.push(name.clone());
                Color(catalog.colors.len() as u8 - 1)
            })
        };
        let choices = faces.colors.iter().map(|name| Choice::Color(color(name))).collect();
        catalog.color_choices[side as usize] = choices;
        let mut names = BTreeSet::new();
        for face in faces.present() {
            if !names.insert(face.name()) {
                return Err(Problem::load(format!("two different cards would be named `{}`", face.name()))
                    .at((face.locate)()));
            }
            let rank = *ranks.entry(&face.rank).or_insert_with(|| {
                catalog.ranks.push(face.rank.clone());
                Rank(catalog.ranks.len() as u16 - 1)
            });
            let values = properties.of_face(face, faces);
            catalog.faces.push(face_info(face, side, rank, faces.points_of(face), values, &catalog));
        }
    }
    catalog.zones = draft.zones.clone().with_mods(scripts, &catalog.faces)?;
    catalog.pairs = pairs(&draft.pairs, &catalog)?;
    Ok(catalog)
}

fn face_info(
    face: &FaceDraft,
    side: Side,
    rank: Rank,
    points: i64,
    properties: Vec<Value>,
    catalog: &Catalog,
) -> FaceInfo {
    FaceInfo {
        name: face.name(),
        side,
        color: face.color.as_ref().and_then(|name| catalog.color_named(name)),
        rank,
        number: as_number(&face.rank),
        wild: face.is_wild(),
        plain: !face.is_wild() && face.mods().is_empty(),
        points,
        copies: face.copies(),
        aliases: face.traits.aliases.clone().unwrap_or_default(),
        properties,
    }
}

fn check_counts(draft: &Draft, sides: &[Faces]) -> Result<()> {
    let counts: Vec<usize> = sides.iter().map(|side| side.present().map(FaceDraft::copies).sum()).collect();
    let problem = match counts[..] {
        [0, ..] => Problem::load("the deck has no cards")
            .help("list them under `cards`, or start from another deck with `extends: classic`"),
        [front, ..] if front > MAX_CARDS => {
            Problem::load(format!("the deck has {front} cards, and the limit is {MAX_CARDS}"))
        }
        [front, back] if front != back => {
            Problem::load(format!("the deck has {front} fronts but {back} backs"))
                .help("`cards` and `back.cards` must come to the same number; change a count on each side")
        }
        _ => return Ok(()),
    };
    Err(problem.at((draft.locate)()))
}
