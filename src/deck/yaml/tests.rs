//! Releases 1 and 2 read decks with `serde_yaml`, so it is the oracle here.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_yaml::Value;

use super::*;

/// Whether the node is the value. `serde_yaml` converts scalars, so their text is converted alike.
fn is_same(node: &YamlNode, value: &Value) -> bool {
    let all_same = |nodes: &[Rc<YamlNode>], values: Vec<&Value>| {
        nodes.len() == values.len() && nodes.iter().zip(values).all(|(node, value)| is_same(node, value))
    };
    match (&node.kind, value) {
        (YamlKind::List(items), Value::Sequence(values)) => all_same(items, values.iter().collect()),
        (YamlKind::Map(pairs), Value::Mapping(values)) => {
            all_same(pairs, values.iter().flat_map(|(key, value)| [key, value]).collect())
        }
        (YamlKind::Scalar { is_null: true, .. }, _) => value.is_null(),
        (YamlKind::Scalar { text, .. }, Value::String(string)) => text == string,
        (YamlKind::Scalar { text, .. }, Value::Bool(_) | Value::Number(_)) => {
            serde_yaml::from_str::<Value>(text).is_ok_and(|converted| converted == *value)
        }
        _ => false,
    }
}

#[track_caller]
fn assert_read_as(text: &str, value: &Value) {
    let document = Document::parse(&Rc::new(Source::new("deck.yaml", text)));
    let document = document.unwrap_or_else(|problem| panic!("{text:?}\n{problem}"));
    assert!(is_same(&document.root, value), "{text:?} is not {value:?}");
}

#[test]
fn every_deck_and_old_save_in_the_repository_is_read_as_before() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut decks = 0;
    for entry in
        ["decks", "book/examples", "tests"].iter().flat_map(|top| walkdir::WalkDir::new(root.join(top)))
    {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|ending| ending == "yaml" || ending == "sav")
            && let Ok(text) = std::fs::read_to_string(path)
            && let Ok(value) = serde_yaml::from_str::<Value>(&text)
        {
            assert_read_as(&text, &value);
            let files = value["files"].as_sequence().into_iter().flatten();
            for deck in files.filter(|file| file["name"].as_str().is_some_and(|name| name.ends_with(".yaml")))
            {
                let text = deck["text"].as_str().unwrap();
                assert_read_as(text, &serde_yaml::from_str(text).unwrap());
                decks += 1;
            }
        }
    }
    assert!(decks > 20);
}

#[test]
fn what_only_libyaml_accepts_is_read_as_before() {
    for text in [
        "cards:\n  - art: [\n      \"rr\"\n    ]\n",
        "mods: [a,\nb]",
        "mods: [\n\ta,\n\t{ b: \"c\"\n\t}\n\t]",
        "description: \"one\ntwo\"",
        "name: \"a\"# one\nmods: [b,# two\n  c]#three\nart: |#four\n  rr",
        "ranks: [+, -]\ncards: [{ index: -}]",
        "description:\n|\n  text\n",
        "name: &a b\n*a: c\nd: { *a: e }",
        "name: a # one\u{2028}target: 5\u{85}hand_size: 3",
    ] {
        assert_read_as(text, &serde_yaml::from_str(text).unwrap());
    }
}

#[test]
fn a_value_is_located_where_it_starts() {
    let source = Rc::new(Source::new("", "é: 'é'\nb: |\n  text\nc:\n  - [d]\ne: [-]"));
    let document = Document::parse(&source).unwrap();
    let start = |entry: &KeyValue<'_>| entry.value.locator()().map(|at| (at.line, at.column)).unwrap();
    let starts: Vec<_> = document.root().entries("").unwrap().iter().map(start).collect();
    assert_eq!(starts, [(1, 4), (2, 4), (5, 3), (6, 4)]);
}

#[test]
fn a_tab_as_indentation_is_blamed_on_its_own_line() {
    let problem = Document::parse(&Rc::new(Source::new("deck", "a: b\n\t\n\tc: d"))).err().unwrap();
    assert_eq!(problem.located_message(), "deck:3: YAML does not allow a tab as indentation");
}

#[test]
fn an_old_save_cannot_be_nested_without_limit() {
    let problem = from_text::<Value>(&Source::new("", format!("a: {}", "[".repeat(900_000)))).unwrap_err();
    assert!(problem.message().contains("more than 32 deep"), "{problem}");
}

const PIECES: &[&str] = &[
    "\n", "\n", "\n  ", "\n    ", " ", "\t", "a: ", "b: ", "- ", "-", "x", "é", "7", "~", "'", "\"", "\\",
    "#", " #", "[", "]", "{", "}", ", ", "|\n  ", ">-\n ", "&n ", "*n", "\"q\"",
];

fn pieces(from: Vec<&'static str>) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(from), 0..7).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_generated_deck_is_read_as_before(
        (open, close) in prop::sample::select(&[("k: ", ""), ("k:\n  - j: ", "\nz: 1"), ("k: [", "]"), ("k: {j: ", "}")][..]),
        middle in pieces(PIECES.to_vec()),
    ) {
        let text = format!("{open}{middle}{close}\n");
        if let Ok(value) = serde_yaml::from_str(&text) {
            assert_read_as(&text, &value);
        }
    }

    #[test]
    fn whatever_an_old_release_wrote_is_read_back(script in pieces([PIECES, &["\u{2028}", "\u{85}", "---"]].concat())) {
        let files = vec![BTreeMap::from([("text".to_owned(), format!("{script}{}\n{script}", "[".repeat(40)))])];
        let text = serde_yaml::to_string(&files).unwrap();
        prop_assert_eq!(from_text(&Source::new("", text)), Ok(files));
    }
}
