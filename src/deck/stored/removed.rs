//! Keys and options that a release has removed. In a user's own file they are refused, with the step
//! that mends the file. From what was stored, they are taken out.

use std::ops::Range;
use std::rc::Rc;

use super::bundle::Bundle;
use super::pack::{Pack, is_pack};
use crate::deck::find::kind::FileKind;
use crate::deck::find::spec::{Addition, DeckSpec};
use crate::deck::yaml::{Document, KeyValue, YamlValue};
use crate::text::{Given, Problem, Source, normalize};

const EDITION: &str = "edition";

struct RemovedOption {
    owner: &'static str,
    name: &'static str,
    /// If only this value is gone, and the option stays.
    value: Option<&'static str>,
    now: &'static str,
}

const OPTIONS: [RemovedOption; 4] = [
    RemovedOption {
        owner: "wild-draw-four",
        name: "asks_other_mods",
        value: None,
        now: "a play that any mod calls a bluff is one",
    },
    RemovedOption {
        owner: "survivor",
        name: "spares_partners",
        value: None,
        now: "the winner's partners are safe",
    },
    RemovedOption {
        owner: "clean-finish",
        name: "needs_clean_card",
        value: None,
        now: "a deck in which no card may be the last is refused",
    },
    RemovedOption {
        owner: "revenge",
        name: "limit",
        value: Some("0"),
        now: "each player has one revenge in a round, or with `limit` up to 100",
    },
];

impl RemovedOption {
    fn find(owner: &str, name: &str, value: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|removed| {
            (removed.owner, normalize(removed.name)) == (&normalize(owner), normalize(name))
                && removed.value.is_none_or(|gone| gone == value.trim())
        })
    }

    fn label(&self) -> String {
        format!("{}.{}{}", self.owner, self.name, self.value.map(|it| format!("={it}")).unwrap_or_default())
    }
}

pub fn refuse_key(written: &str) -> Option<Problem> {
    (normalize(written) == EDITION).then(|| {
        Problem::load("`edition` has been removed: every game is played with the corrected results")
            .help("delete it; saved games that name it still open")
    })
}

/// A user's copy of the mod may still have the option, so this is asked only once loading has failed.
pub fn with_upgrade_step<'a>(
    problem: Problem,
    options: impl Iterator<Item = (&'a str, &'a Given)>,
) -> Problem {
    for (owner, given) in options {
        if let Some(removed) = RemovedOption::find(owner, &given.name, given.text().unwrap_or_default())
            && normalize(problem.message()).contains(&normalize(removed.name))
        {
            let message = format!("`{}` has been removed: {}", removed.label(), removed.now);
            return given.problem(message).help("delete it; saved games and packs that name it still open");
        }
    }
    problem
}

pub fn note_on_edition(edition: Option<&str>) -> Option<&'static str> {
    (edition == Some("1")).then_some("`edition: 1` is passed over, and play goes by the corrected results")
}

/// Takes `edition` out of a stored deck, and gives the value that was in force. A stored deck has its
/// own copy of each mod, so its options stay.
pub fn take_edition(spec: &mut DeckSpec, bundle: &mut Bundle) -> Option<String> {
    let mut edition = take_settings(spec, |key, _| normalize(key) == EDITION).pop().map(|(_, value)| value);
    let decks = bundle.links.iter().filter(|link| link.kind == FileKind::Deck);
    // A deck is asked for before the one that it extends, and so outranks it.
    for link in decks {
        let Some(file) = bundle.files.get_mut(link.to) else { continue };
        let named = if is_pack(file) {
            Pack::parse(file).ok().and_then(|pack| pack.edition)
        } else {
            take_entries(&mut file.text, &is_edition).pop().map(|(_, value)| value)
        };
        edition = edition.or(named);
    }
    edition
}

/// Takes all that has been removed out of a deck's name and the deck files beside it, whose mods are
/// the bundled ones unless `is_own`. Gives a note on each thing that was there.
pub fn take_all<'a>(
    spec: &mut DeckSpec,
    decks: impl Iterator<Item = &'a mut String>,
    is_own: impl Fn(&str) -> bool,
) -> Vec<String> {
    let option = |path: &[String], value: &str| match path {
        [.., options, owner, name] if options == "options" && !is_own(owner) => {
            RemovedOption::find(owner, name, value)
        }
        _ => None,
    };
    let is_removed = |path: &[String], value: &str| is_edition(path, value) || option(path, value).is_some();
    let path_of = |key: &str| match key.rsplit_once('.') {
        Some((owner, name)) => ["options", owner, name].map(normalize).to_vec(),
        None => vec![normalize(key)],
    };
    let settings = take_settings(spec, |key, value| is_removed(&path_of(key), value));
    let settings = settings.into_iter().map(|(key, value)| (path_of(&key), value));
    let note = |(path, value): (Vec<String>, String)| match option(&path, &value) {
        Some(removed) => Some(format!("`{}` has been taken out: {}", removed.label(), removed.now)),
        None => note_on_edition(Some(&value)).map(str::to_owned),
    };
    settings.chain(decks.flat_map(|text| take_entries(text, &is_removed))).filter_map(note).collect()
}

fn is_edition(path: &[String], _: &str) -> bool {
    path == [EDITION]
}

fn take_settings(spec: &mut DeckSpec, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<(String, String)> {
    let mut taken = Vec::new();
    spec.additions.retain(|addition| match addition {
        Addition::Setting { key, value } if is_wanted(key, value) => {
            taken.push((key.clone(), value.clone()));
            false
        }
        _ => true,
    });
    taken
}

/// Takes the path of keys to a scalar, and the scalar.
type EntryFilter<'a> = &'a dyn Fn(&[String], &str) -> bool;

/// Cuts entries out of a deck file, and leaves its comments and layout.
fn take_entries(text: &mut String, is_wanted: EntryFilter<'_>) -> Vec<(Vec<String>, String)> {
    let mut taken = Vec::new();
    let parse = |text: &str| Document::parse(&Rc::new(Source::new("", text))).ok();
    while let Some(document) = parse(text)
        && let Some((path, entry)) = find_entry(&document.root(), &[], is_wanted)
        && let Some(span) = span_of(document.text(), &entry)
        && let shorter = [&document.text()[..span.start], &document.text()[span.end..]].concat()
        && parse(&shorter).is_some()
    {
        taken.push((path, entry.value.text().unwrap_or_default().to_owned()));
        *text = shorter;
    }
    taken
}

fn find_entry<'a>(
    node: &YamlValue<'a>,
    path: &[String],
    is_wanted: EntryFilter<'_>,
) -> Option<(Vec<String>, KeyValue<'a>)> {
    if node.text().is_some() {
        return None;
    }
    if !node.is_map() {
        return node.items().iter().find_map(|item| find_entry(item, path, is_wanted));
    }
    node.entries("").ok()?.into_iter().find_map(|entry| {
        let path = [path, std::slice::from_ref(&entry.name)].concat();
        match entry.value.text() {
            Some(value) => is_wanted(&path, value).then_some((path, entry)),
            None => find_entry(&entry.value, &path, is_wanted),
        }
    })
}

/// The bytes of an entry with a scalar value, including a trailing comma, or its whole line if it is
/// alone there. `None` if the value is an alias.
fn span_of(text: &str, entry: &KeyValue<'_>) -> Option<Range<usize>> {
    let offset = |index: usize| text.char_indices().nth(index).map_or(text.len(), |(at, _)| at);
    let (start, value) = (offset(entry.key.span().start), offset(entry.value.span().start));
    let rest = text[offset(entry.value.span().end)..].trim_start_matches([' ', ',']);
    let before = text[..start].trim_end_matches(' ');
    let span = match rest.strip_prefix('\n') {
        Some(next_line) if before.is_empty() || before.ends_with('\n') => {
            before.len()..text.len() - next_line.len()
        }
        _ => start..text.len() - rest.len(),
    };
    (start < value).then_some(span)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn upgraded(text: &str) -> String {
        let mut text = text.to_owned();
        take_all(&mut DeckSpec::default(), [&mut text].into_iter(), |owner| owner == "clean-finish");
        text
    }

    #[test]
    fn only_what_was_removed_is_cut_out() {
        for (old, new) in [
            ("# Ours\nname: é\nEdition: 1\nextends: classic\n", "# Ours\nname: é\nextends: classic\n"),
            ("{ name: é, edition: \"1\", extends: classic }", "{ name: é, extends: classic }"),
            ("extends: classic\nedition:\n  1 # why\n", "extends: classic\n# why\n"),
            ("edition: '1' # why\nextends: classic", "# why\nextends: classic"),
            ("options:\n  revenge:\n    limit: 0\n  # ours\n", "options:\n  revenge:\n  # ours\n"),
            (
                "cards:\n- {options: {wild-draw-four: {asks_other_mods: no}}}",
                "cards:\n- {options: {wild-draw-four: {}}}",
            ),
        ] {
            assert_eq!(upgraded(old), new);
        }
    }

    #[test]
    fn what_still_has_a_meaning_stays() {
        for text in [
            "options: { revenge: { limit: 2 }, clean-finish: { needs_clean_card: false } }",
            "description: \"edition: 1\"\ncards: [{ rank: 1, properties: { edition: 1 } }]",
        ] {
            assert_eq!(upgraded(text), text);
        }
    }

    #[test]
    fn settings_go_from_the_name_of_a_deck() {
        let mut spec = DeckSpec::parse("classic+edition=1+revenge+revenge.limit=0+target=9").unwrap();
        assert_eq!(take_all(&mut spec, [].into_iter(), |_| false).len(), 2);
        assert_eq!(spec.to_string(), "classic+revenge+target=9");
    }
}
