//! The bundled catalogues have every text of the program, its decks and its mods, and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use regex::Regex;
use walkdir::WalkDir;

use super::load_from;
use crate::deck::{FileKind, MenuWord, Rulebook, bundled, grammar};
use crate::files::{Files, Memory};
use crate::language::{BUNDLED_LANGUAGES, PoEntry, TextList, missing_gap, read_po, split_key, unknown_gap};
use crate::session::Session;
use crate::sheet::{CardText, Sheet};
use crate::text::Source;

const UPDATE: &str = "UPDATE_LANGUAGES=1 cargo test --lib languages";
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each key with the file that it first comes from, in order.
type Keys = Vec<(String, String)>;

fn in_context(page: &str, key: &str) -> String {
    match split_key(key) {
        ("", english) => format!("[{page}] {english}"),
        (context, english) => format!("[{page}, {context}] {english}"),
    }
}

fn program_keys() -> Keys {
    let text = r#"\s*"((?:[^"\\]|\\.)*)""#;
    let in_rust = Regex::new(&format!(r"\b(?:msg!\(|(?:tr|told)!\([^,]+,){text}")).unwrap();
    let in_pages = Regex::new(&format!(r"\b(?:t|msg)\({text}")).unwrap();
    let places = [
        ("src", None),
        ("web/table", Some("table")),
        ("web/playground/game/surround.ts", Some("table")),
        ("web/playground/maker", Some("maker")),
        ("web/site/icons.ts", Some("maker")),
    ];
    let mut keys = Keys::new();
    for (place, page) in places {
        let files =
            WalkDir::new(Path::new(ROOT).join(place)).sort_by_file_name().into_iter().map(Result::unwrap);
        for file in
            files.filter(|it| it.path().extension().is_some_and(|it| it == "rs" || it == "js" || it == "ts"))
        {
            let name = file.path().strip_prefix(ROOT).unwrap().to_string_lossy().replace('\\', "/");
            let code = std::fs::read_to_string(file.path()).unwrap();
            let found = page
                .map_or(&in_rust, |_| &in_pages)
                .captures_iter(&code)
                .filter(|_| !name.ends_with("tests.rs") && !name.contains("properties/"));
            let english = found.map(|it| it[1].replace("\\\"", "\""));
            keys.extend(
                english.map(|it| (page.map_or(it.clone(), |page| in_context(page, &it)), name.clone())),
            );
        }
    }
    let words = grammar().menus.into_values().flatten();
    let words: Vec<MenuWord> = words.flat_map(|word| [vec![word.clone()], word.extras].concat()).collect();
    let labels = words.iter().flat_map(|word| [&word.label, &word.label_for_you]);
    keys.extend(
        labels.map(|label| (in_context("maker", label), "src/deck/sentences/reader/words.rs".to_owned())),
    );
    keys
}

fn load(spec: &str) -> Option<Rulebook> {
    load_from(&(Rc::new(Memory::default()) as Rc<dyn Files>), spec).ok()
}

/// Every deck, and every other mod on the first deck that it fits.
fn bundled_games(language: &str) -> Vec<Rulebook> {
    let decks = bundled::names(FileKind::Deck);
    let mut games: Vec<Rulebook> =
        decks.iter().map(|deck| load(&format!("{deck}+language={language}")).unwrap()).collect();
    for name in bundled::names(FileKind::Mod) {
        if !games.iter().flat_map(Rulebook::mods).flat_map(|it| it.family()).any(|script| script.name == name)
        {
            let mut decks = ["classic", "president", "palace"].into_iter().chain(decks.iter().copied());
            games.push(
                decks.find_map(|deck| load(&format!("{deck}+{name}+language={language}"))).expect(name),
            );
        }
    }
    games
}

fn bundled_keys() -> Keys {
    let mut list = TextList::default();
    let texts = bundled_games("en").iter().flat_map(Rulebook::texts).collect::<Vec<_>>();
    texts
        .into_iter()
        .filter(|it| list.add(&it.english))
        .map(|it| (it.english, it.file.replace("bundled/", "")))
        .collect()
}

/// The file's header, and then an entry for each key, with the translation that it had.
fn assert_is_in(name: &str, keys: &Keys) -> Vec<PoEntry> {
    let path = format!("{ROOT}/src/language/{name}");
    let old = std::fs::read_to_string(&path).unwrap();
    let had: BTreeMap<_, _> =
        read_po(&Source::new(name, &old)).unwrap().into_iter().map(|it| (it.key(), it.translation)).collect();
    let (mut text, mut seen) =
        (format!("{}\n", old.split("\n\n").next().unwrap().trim_end()), BTreeSet::new());
    let mut entries = Vec::new();
    for (key, file) in keys.iter().filter(|(key, _)| seen.insert(key)) {
        let ((context, english), translation) = (split_key(key), had.get(key).cloned().unwrap_or_default());
        let entry =
            PoEntry { context: context.into(), english: english.into(), translation, ..PoEntry::default() };
        text += &format!("\n{}", entry.written(file));
        entries.push(entry);
    }
    if std::env::var_os("UPDATE_LANGUAGES").is_some() {
        std::fs::write(&path, &text).unwrap();
    } else {
        assert!(old == text, "{name} is out of date: run `{UPDATE}`");
    }
    entries
}

#[test]
fn every_text_has_its_translations_with_the_same_gaps() {
    let of_program = program_keys();
    assert_is_in("template.pot", &of_program);
    let all = [of_program, bundled_keys()].concat();
    let mut faults = Vec::new();
    for (code, _) in &BUNDLED_LANGUAGES[1..] {
        for PoEntry { english, translation, .. } in assert_is_in(&format!("{code}.po"), &all) {
            let fault = match unknown_gap(&english, &translation) {
                _ if translation.is_empty() => Some("no translation".to_owned()),
                Some(problem) => Some(problem.message().to_owned()),
                None => missing_gap(&english, &translation).map(|gap| format!("no `{gap}`")),
            };
            faults.extend(fault.map(|fault| format!("{code}: {fault}: {english}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Words that neither German nor Spanish has. Commands stand in backticks, and stay English.
fn english_in(text: &str) -> Option<String> {
    thread_local!(static WORDS: Regex = Regex::new(r"(?i)\b(the|and|you|your|of|to|is|it|cards?|draws?|plays?|turn|round|wild|skip|red|blue|green|yellow|hearts|spades|with|for|not|pile)\b|[{}]").unwrap());
    let outside_commands = text.split('`').step_by(2).collect::<Vec<_>>().join(" ");
    WORDS.with(|words| outside_commands.lines().find(|line| words.is_match(line)).map(str::to_owned))
}

#[test]
fn no_sheet_or_card_has_english_left() {
    for rules in ["de", "es"].into_iter().flat_map(bundled_games) {
        let cards = rules.catalog().all_faces().map(|(face, _)| CardText::of(&rules, face).short);
        let text = cards.chain([Sheet::of(&rules).text()]).collect::<Vec<_>>().join("\n");
        assert_eq!(english_in(&text), None, "{}", rules.spec);
    }
}

#[test]
fn a_round_of_every_deck_is_told_with_no_english_and_the_same_events() {
    for (deck, language) in bundled::names(FileKind::Deck).into_iter().zip(["de", "es"].into_iter().cycle()) {
        let play = |spec: String| {
            let mut session = Session::holding(&[]).after(&format!("deck {spec}; seed 3; deal"));
            let reply = session.run("step 60").unwrap();
            (reply.text(), reply.chronicle.records().map(|it| it.to_json()).collect::<Vec<_>>())
        };
        let ((_, in_english), (told, translated)) =
            (play(deck.to_owned()), play(format!("{deck}+language={language}")));
        assert!(in_english.len() > 20 && in_english == translated, "{deck}");
        assert_eq!(english_in(&told), None, "{deck}");
    }
}
