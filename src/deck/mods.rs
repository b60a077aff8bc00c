//! Loads a deck's mods, checks that they go together, and puts them in running order.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::bundle::Recorder;
use super::card_settings::{self, CardSettings};
use super::cards::{CardEntry, FaceDraft, Faces};
use super::draft::{Draft, ModReference, OptionFor};
use super::limits::MAX_MODS;
use super::spec::is_path;
use super::{FileKind, bundled};
use crate::script::{Compiler, DeclaredCard, Lineup, Relation, Script};
use crate::text::{Fallible, Given, Literal, Problem, Source, fold, listed};

struct Loaded {
    script: Rc<Script>,
    options: Vec<Given>,
}

/// Compiles the mods, and adds the cards that they declare to `sides`.
pub fn line_up(
    draft: &Draft,
    sides: &mut [Faces],
    compiler: &mut Compiler,
    library: &mut Recorder<'_>,
) -> Fallible<Lineup> {
    let (options, card_settings) = set_apart(draft, sides, library)?;
    let on_cards: Vec<ModReference> =
        card_settings.cards_in_play(sides).flat_map(FaceDraft::mods).cloned().collect();
    let sources = find_sources(on_cards.iter().chain(&draft.mods), library)?;
    refuse_stray_options(&options, &sources.iter().map(|source| fold(source.stem())).collect::<Vec<_>>())?;
    let mut mods = Vec::new();
    for source in &sources {
        let options = options_of(&options, &fold(source.stem()));
        mods.push(Loaded { script: compiler.compile(source, &options, library)?, options });
    }
    check_relations(&mods)?;
    apply_presets(&mut mods, compiler, library)?;
    let mods = in_running_order(mods)?;

    let mut lineup = Lineup {
        scripts: mods.iter().map(|loaded| Rc::clone(&loaded.script)).collect(),
        ..Lineup::default()
    };
    let bound: Vec<String> = on_cards.iter().map(ModReference::name).collect();
    for (index, Loaded { script, .. }) in
        mods.iter().enumerate().filter(|(_, loaded)| !bound.contains(&loaded.script.name))
    {
        let entries = declared_cards(script)?;
        if entries.is_empty() {
            lineup.general.push(index);
        }
        entries.iter().try_for_each(|entry| add_declared_card(entry, sides))?;
    }
    card_settings.apply(&draft.sides, sides)?;
    let mut variants = Variants { mods: &mods, known: Vec::new() };
    for face in sides.iter().flat_map(Faces::present) {
        let own = variants.of_face(face, &mut lineup.scripts, compiler, library)?;
        lineup.by_face.push(own);
    }
    for script in with_imports(&lineup) {
        for card in script.declared.cards.iter().filter(|card| !card.properties.is_empty()) {
            let entry = entry_for(card, &script)?;
            sides.iter_mut().for_each(|side| side.described_by_mods.push(entry.clone()));
        }
    }
    Ok(lineup)
}

/// The mods' options, and the cards' settings. Only compiling a mod tells which options it has.
fn set_apart(
    draft: &Draft,
    sides: &[Faces],
    library: &mut Recorder<'_>,
) -> Fallible<(Vec<OptionFor>, CardSettings)> {
    let (mut options, mut settings) = (Vec::new(), CardSettings::default());
    // Apart from the deck's, since a mod that fails leaves a compiler with no steps for the next.
    let mut spare = None;
    let is_doubtful = |option: &OptionFor| card_settings::may_be_one(option) && !option.given.is_bundled;
    let certain: Vec<OptionFor> =
        draft.options.iter().filter(|option| !is_doubtful(option)).cloned().collect();
    for option in &draft.options {
        if !is_doubtful(option) {
            options.push(option.clone());
            continue;
        }
        let references =
            sides.iter().flat_map(|side| &side.faces).flat_map(FaceDraft::mods).chain(&draft.mods);
        let mut declared = Vec::new();
        for source in find_sources(references.filter(|named| named.name() == option.owner), library)? {
            let mut compiler = spare.take().unwrap_or_else(|| Compiler::new(draft.edition, false));
            match compiler.compile(&source, &options_of(&certain, &option.owner), library) {
                Ok(script) => {
                    declared.extend(script.declared.options.iter().map(|own| fold(&own.name)));
                    spare = Some(compiler);
                }
                // It may fail for want of this very option. If not, it will fail again, and say why.
                Err(_) => declared.push(fold(&option.given.name)),
            }
        }
        if declared.contains(&fold(&option.given.name)) {
            options.push(option.clone());
        } else {
            settings.add(option, &declared)?;
        }
    }
    Ok((options, settings))
}

/// Each mod once, after those that it imports. An import of a mod that is loaded too is left out,
/// since its options are not the deck's.
pub fn with_imports(lineup: &Lineup) -> Vec<Rc<Script>> {
    let mut scripts: Vec<Rc<Script>> = Vec::new();
    for script in &lineup.scripts {
        let is_loaded = |member: &Rc<Script>| lineup.scripts.iter().any(|loaded| loaded.name == member.name);
        let imports = script.family().into_iter().filter(|member| !is_loaded(member));
        for member in imports.chain([Rc::clone(script)]) {
            if !scripts.iter().any(|known| known.source == member.source) {
                scripts.push(member);
            }
        }
    }
    scripts
}

/// One file for each name, in the order of first mention. A path wins over a bare name, so a
/// user's edited copy takes the place of a bundled mod.
fn find_sources<'a>(
    references: impl Iterator<Item = &'a ModReference>,
    library: &mut Recorder<'_>,
) -> Fallible<Vec<Rc<Source>>> {
    let mut chosen: Vec<(String, Vec<&ModReference>)> = Vec::new();
    for reference in references {
        let name = reference.name();
        match chosen.iter_mut().find(|(known, _)| *known == name) {
            Some((_, same)) if same.iter().any(|known| Rc::ptr_eq(&known.locate, &reference.locate)) => {}
            Some((_, same)) => same.push(reference),
            None => chosen.push((name, vec![reference])),
        }
        if chosen.len() > MAX_MODS {
            return Err(Problem::load(format!("a deck has at most {MAX_MODS} mods")).at((reference.locate)()));
        }
    }
    let mut find = |named: &ModReference| {
        library
            .find(FileKind::Mod, &named.reference, named.from.as_deref())
            .map_err(|problem| problem.at((named.locate)()))
    };
    let mut sources = Vec::new();
    for (name, references) in chosen {
        let mut paths = references.iter().filter(|named| is_path(&named.reference));
        // The last to name it is the nearest to the user.
        let source = find(paths.next().unwrap_or(&references[references.len() - 1]))?;
        for other in paths {
            let found = find(other)?;
            if found != source {
                let message = format!("two mods are named `{name}`: {} and {}", source.name, found.name);
                return Err(Problem::load(message).at((other.locate)()).help("rename one of the files"));
            }
        }
        sources.push(source);
    }
    Ok(sources)
}

fn options_of(options: &[OptionFor], name: &str) -> Vec<Given> {
    options.iter().filter(|option| option.owner == name).map(|option| option.given.clone()).collect()
}

/// A bundled deck's options for a mod go with the mod, when a user's deck takes its cards away.
fn refuse_stray_options(options: &[OptionFor], names: &[String]) -> Fallible<()> {
    match options.iter().find(|option| !names.contains(&option.owner) && !option.given.is_bundled) {
        None => Ok(()),
        Some(stray) => Err(Problem::load(format!(
            "an option is set for `{}`, but that mod is not loaded here",
            stray.owner
        ))
        .at((stray.locate)())
        .suggest(&stray.owner, names)
        .help(format!("loaded: {}", listed(names, "and")))),
    }
}

fn check_relations(mods: &[Loaded]) -> Fallible<()> {
    for Loaded { script, .. } in mods {
        for (relation, other, locate) in &script.declared.relations {
            let name = &script.name;
            let problem = match (relation, mods.iter().any(|loaded| loaded.script.name == *other)) {
                (Relation::Needs, false) => not_loaded(name, other),
                (Relation::Conflicts, true) => {
                    Problem::load(format!("`{name}` conflicts with `{other}`")).help("leave one of them out")
                }
                _ => continue,
            };
            return Err(problem.at(locate()));
        }
    }
    Ok(())
}

fn not_loaded(name: &str, needed: &str) -> Problem {
    let problem = Problem::load(format!("`{name}` needs `{needed}`, which is not loaded"))
        .help(format!("add `+{needed}`"));
    if bundled::find(FileKind::Mod, needed).is_some() {
        return problem;
    }
    problem.suggest(needed, bundled::names(FileKind::Mod))
}

/// Compiles again each mod whose options another sets. The deck's own word goes before a mod's.
fn apply_presets(mods: &mut [Loaded], compiler: &mut Compiler, library: &mut Recorder<'_>) -> Fallible<()> {
    let mut presets: BTreeMap<String, Vec<(String, Given)>> = BTreeMap::new();
    for Loaded { script, .. } in &*mods {
        for (target, given) in &script.declared.presets {
            let earlier = presets.entry(target.clone()).or_default();
            let clashes = |(_, other): &&(String, Given)| {
                fold(&other.name) == fold(&given.name) && other.value != given.value
            };
            if let Some((rival, _)) = earlier.iter().find(clashes) {
                return Err(given.problem(format!(
                    "`{}` and `{rival}` set `{target}.{}` to different values",
                    script.name, given.name
                )));
            }
            earlier.push((script.name.clone(), given.clone()));
        }
    }
    for loaded in mods {
        if let Some(presets) = presets.remove(&loaded.script.name) {
            loaded.options.splice(..0, presets.into_iter().map(|(_, given)| given));
            loaded.script = compiler.compile(&loaded.script.source, &loaded.options, library)?;
        }
    }
    Ok(())
}

/// As listed, except that a mod waits until all that it must follow have been placed.
fn in_running_order(mut waiting: Vec<Loaded>) -> Fallible<Vec<Loaded>> {
    let blocker = |loaded: &Loaded, waiting: &[Loaded]| {
        let mut follows =
            loaded.script.declared.relations.iter().filter(|(relation, ..)| *relation == Relation::After);
        follows.find_map(|(_, other, locate)| {
            Some((waiting.iter().position(|loaded| loaded.script.name == *other)?, Rc::clone(locate)))
        })
    };
    let mut ordered = Vec::new();
    while let Some(free) = waiting.iter().position(|loaded| blocker(loaded, &waiting).is_none()) {
        ordered.push(waiting.remove(free));
    }
    // Any that still wait are held up by a circle, which following their blockers must come to.
    let mut path = vec![0];
    while let Some((next, locate)) =
        waiting.get(path[path.len() - 1]).and_then(|loaded| blocker(loaded, &waiting))
    {
        if let Some(start) = path.iter().position(|&seen| seen == next) {
            let circle: Vec<String> = path[start..]
                .iter()
                .chain([&next])
                .map(|&index| format!("`{}`", waiting[index].script.name))
                .collect();
            return Err(Problem::load(format!(
                "mods follow each other in a circle: {}",
                circle.join(" after ")
            ))
            .at(locate()));
        }
        path.push(next);
    }
    Ok(ordered)
}

fn entry_for(card: &DeclaredCard, script: &Script) -> Fallible<CardEntry> {
    let from = Some(Rc::clone(&script.source));
    let owner = ModReference { reference: script.name.clone(), from, locate: Rc::clone(&card.locate) };
    CardEntry::from_mod(card, &owner)
}

/// A mod's own cards. An entry with no rank only gives properties, and is not one.
fn declared_cards(script: &Script) -> Fallible<Vec<CardEntry>> {
    let mut entries: Vec<CardEntry> =
        script.declared.cards.iter().map(|card| entry_for(card, script)).collect::<Fallible<_>>()?;
    entries.retain(|entry| !entry.ranks.is_empty());
    Ok(entries)
}

/// Adds a mod's own card to every side. A rank that the deck has already gains the mod instead.
fn add_declared_card(entry: &CardEntry, sides: &mut [Faces]) -> Fallible<()> {
    if !sides.iter().flat_map(Faces::present).any(|face| entry.names_kind_of(face)) {
        return sides.iter_mut().try_for_each(|side| side.apply(entry));
    }
    for face in sides.iter_mut().flat_map(|side| &mut side.faces).filter(|face| entry.names_kind_of(face)) {
        face.traits.mods.get_or_insert_default().extend(entry.traits.mods.iter().flatten().cloned());
    }
    Ok(())
}

type OptionValues = Vec<(String, Literal)>;

/// A mod is compiled once more for each different set of options that cards give it.
struct Variants<'a> {
    mods: &'a [Loaded],
    /// The mod, the card's options, and the script that was made for them.
    known: Vec<(usize, OptionValues, usize)>,
}

impl Variants<'_> {
    fn of_face(
        &mut self,
        face: &FaceDraft,
        scripts: &mut Vec<Rc<Script>>,
        compiler: &mut Compiler,
        library: &mut Recorder<'_>,
    ) -> Fallible<Vec<usize>> {
        let names: Vec<String> = face.mods().iter().map(ModReference::name).collect();
        refuse_stray_options(&face.traits.options, &names)?;
        let mut own = Vec::new();
        for (index, loaded) in
            self.mods.iter().enumerate().filter(|(_, loaded)| names.contains(&loaded.script.name))
        {
            let options = options_of(&face.traits.options, &loaded.script.name);
            let values: Vec<_> =
                options.iter().map(|given| (fold(&given.name), given.value.clone())).collect();
            own.push(match self.known.iter().find(|(of, known, _)| *of == index && *known == values) {
                _ if options.is_empty() => index,
                Some(&(.., variant)) => variant,
                None => {
                    scripts.push(compiler.compile(
                        &loaded.script.source,
                        &[loaded.options.clone(), options].concat(),
                        library,
                    )?);
                    self.known.push((index, values, scripts.len() - 1));
                    scripts.len() - 1
                }
            });
        }
        Ok(own)
    }
}
