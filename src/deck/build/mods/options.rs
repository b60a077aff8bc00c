//! Which options each mod is compiled with: the deck's, other mods', and those of single cards.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{LoadedMod, find_sources};
use crate::deck::build::card_settings::{self, CardSettings};
use crate::deck::build::faces::{FaceDraft, Faces};
use crate::deck::parse::draft::Draft;
use crate::deck::parse::values::{ModReference, OptionSetting};
use crate::deck::stored::recorder::Recorder;
use crate::script::{Compiler, Script};
use crate::text::{Given, Problem, Result, listed, normalize};

/// Separates mods' options from cards' settings. Only compiling a mod tells which options it has.
pub fn split_options(
    draft: &Draft,
    sides: &[Faces],
    library: &mut Recorder<'_>,
) -> Result<(Vec<OptionSetting>, CardSettings)> {
    let (mut options, mut settings) = (Vec::new(), CardSettings::default());
    // A separate compiler, since a mod that fails can use up a compiler's step budget.
    let mut spare = None;
    let is_doubtful =
        |option: &OptionSetting| card_settings::may_be_card_setting(option) && !option.given.is_bundled;
    let certain: Vec<OptionSetting> =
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
            let mut compiler = spare.take().unwrap_or_else(|| Compiler::new(draft.old_results, false));
            match compiler.compile(&source, &options_of(&certain, &option.owner), library) {
                Ok(script) => {
                    declared.extend(script.declared.options.iter().map(|own| normalize(&own.name)));
                    spare = Some(compiler);
                }
                // It may fail for want of this very option. If not, it will fail again, and say why.
                Err(_) => declared.push(normalize(&option.given.name)),
            }
        }
        if declared.contains(&normalize(&option.given.name)) {
            options.push(option.clone());
        } else {
            settings.add(option, &declared)?;
        }
    }
    Ok((options, settings))
}

pub fn options_of(options: &[OptionSetting], name: &str) -> Vec<Given> {
    options.iter().filter(|option| option.owner == name).map(|option| option.given.clone()).collect()
}

/// Refuses options for mods that are not loaded. A bundled deck's are exempt, since a user's deck may
/// remove the mod's cards.
pub fn refuse_stray_options(options: &[OptionSetting], names: &[String]) -> Result<()> {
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

/// Recompiles each mod whose options another mod sets. The deck's own options take precedence.
pub fn apply_presets(
    mods: &mut [LoadedMod],
    compiler: &mut Compiler,
    library: &mut Recorder<'_>,
) -> Result<()> {
    let mut presets: BTreeMap<String, Vec<(String, Given)>> = BTreeMap::new();
    for LoadedMod { script, .. } in &*mods {
        for (target, given) in &script.declared.presets {
            let earlier = presets.entry(target.clone()).or_default();
            let clashes = |(_, other): &&(String, Given)| {
                normalize(&other.name) == normalize(&given.name) && other.value != given.value
            };
            if let Some((earlier_mod, _)) = earlier.iter().find(clashes) {
                return Err(given.problem(format!(
                    "`{}` and `{earlier_mod}` set `{target}.{}` to different values",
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

/// Each face's own scripts, as indexes into `scripts`. A mod is compiled once more, and added there, for
/// each different set of options that cards give it.
pub fn scripts_by_face(
    sides: &[Faces],
    mods: &[LoadedMod],
    scripts: &mut Vec<Rc<Script>>,
    compiler: &mut Compiler,
    library: &mut Recorder<'_>,
) -> Result<Vec<Vec<usize>>> {
    let mut by_face = Vec::new();
    // The mod, the card's options, and the script that was made for them.
    let mut variants = Vec::new();
    for face in sides.iter().flat_map(Faces::present) {
        let names: Vec<String> = face.mods().iter().map(ModReference::name).collect();
        refuse_stray_options(&face.fields.options, &names)?;
        let mut own = Vec::new();
        for (index, loaded) in mods.iter().enumerate().filter(|(_, it)| names.contains(&it.script.name)) {
            let options = options_of(&face.fields.options, &loaded.script.name);
            let values: Vec<_> =
                options.iter().map(|given| (normalize(&given.name), given.value.clone())).collect();
            own.push(match variants.iter().find(|(of, known, _)| *of == index && *known == values) {
                _ if options.is_empty() => index,
                Some(&(.., variant)) => variant,
                None => {
                    let options = [loaded.options.clone(), options].concat();
                    scripts.push(compiler.compile(&loaded.script.source, &options, library)?);
                    variants.push((index, values, scripts.len() - 1));
                    scripts.len() - 1
                }
            });
        }
        by_face.push(own);
    }
    Ok(by_face)
}
