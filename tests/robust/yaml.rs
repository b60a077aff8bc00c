//! Valid YAML means what the standard says, or is refused with the cause.

use serde_json::{Value, json};

use crate::support::{Folder, Outcome};

fn show(rest: &str) -> Outcome {
    Folder::with(&[("deck.yaml", &format!("extends: classic\n{rest}\n"))]).run(&[
        "show",
        "deck.yaml",
        "--json",
    ])
}

#[track_caller]
fn deck(rest: &str) -> Value {
    show(rest).succeeds().json()
}

#[track_caller]
fn count_and_points(deck: &Value, name: &str) -> Value {
    let card = deck["cards"].as_array().unwrap().iter().find(|card| card["name"] == name).unwrap();
    json!([card["count"], card["points"]])
}

#[test]
fn brackets_and_quotes_in_text_are_text() {
    let cards: String = (0..40).map(|n| format!("- {{ rank: r{n}, text: Show 'em no mercy }}\n")).collect();
    assert_eq!(count_and_points(&deck(&format!("cards:\n{cards}")), "red-r39"), json!([1, 20]));
    let open = "[{".repeat(40);
    for (written, meant) in [
        (format!("|\n  {open}\n  it's"), format!("{open}\nit's")),
        (format!(">- # folded\n  a\n  {open}"), format!("a {open}")),
        (format!("a {open}"), format!("a {open}")),
        (format!("a\n  {open}"), format!("a {open}")),
        (format!("'it''s\n  {open}'"), format!("it's {open}")),
        (format!("\"\\\\\\\"\n  {open}\""), format!("\\\" {open}")),
        (format!("a\t# {open}"), "a".to_owned()),
    ] {
        assert_eq!(deck(&format!("description: {written}"))["description"], meant);
    }
}

#[test]
fn no_text_hides_deep_brackets_from_the_guard() {
    for before in
        ["name: it's", "name: a 'b", "name: \"\\\\\"", "name: '\\'", "name: |\n  '", "name: a\n  \"b"]
    {
        show(&format!("{before}\nmods: {}", "[".repeat(900_000))).exits(2).complains("more than 32 deep");
    }
}

#[test]
fn a_tab_may_stand_anywhere_but_in_the_indentation() {
    for text in [
        "description: |\n  \tOne\n  \tTwo\nhand_size: 3",
        "description: |\n  One\n  \tTwo\nhand_size: 3",
        "cards:\n- rank: skip\n  text: >-\n    \tOne\nhand_size: 3",
        "name: x\n\t\n\t# note\nhand_size:\t3\t# few",
        "mods:\n-\tstacking\nhand_size: 3",
    ] {
        assert_eq!(deck(text)["hand_size"], 3);
    }
    assert_eq!(deck("description: |\n  One\n\t\t# note")["description"], "One");
    show("description: |\n  One\n  \tTwo\nname: a: b").exits(2).complains("deck.yaml:5:").never_says("a tab");
}

#[test]
fn a_merge_gives_the_keys_that_a_map_lacks() {
    let deck = deck(
        "cards:\n- &a { rank: a, count: 3, points: 11 }\n- &b { Ranks: [b], <<: *a, Points: 12 }\n\
         - { <<: [{ count: 5 }, *b], rank: c }",
    );
    assert_eq!(count_and_points(&deck, "red-a"), json!([3, 11]));
    assert_eq!(count_and_points(&deck, "red-b"), json!([3, 12]));
    assert_eq!(count_and_points(&deck, "red-c"), json!([5, 12]));
    show("<<: 5").exits(2).complains("`<<` takes a map").complains("deck.yaml:2:");
}

#[test]
fn an_anchor_that_is_set_again_has_its_latest_value() {
    let cards = "cards:\n- { rank: a, count: &n 1 }\n- { rank: b, count: &n 2 }\n";
    let last = "- { rank: d, count: *n }";
    assert_eq!(count_and_points(&deck(&format!("{cards}{last}")), "red-d"), json!([2, 20]));
    for later in ["&m 9", "&n 9"].map(|anchor| format!("\n- {{ rank: c, count: {anchor} }}")) {
        assert_eq!(count_and_points(&deck(&format!("{cards}{last}{later}")), "red-d"), json!([2, 20]));
    }
    let between = format!("{cards}- {{ rank: c, count: &m 9 }}\n{last}");
    assert_eq!(count_and_points(&deck(&between), "red-d"), json!([2, 20]));
}

#[test]
fn null_is_no_value() {
    let plain = deck("");
    for null in ["~", "null", "NULL", ""] {
        let text = format!(
            "name: {null}\ndescription: {null}\nwithout: {null}\nmods: {null}\n\
             cards:\n- rank: 1\n  text: {null}\n  alias: {null}\n  mod: {null}"
        );
        assert_eq!(deck(&text), plain, "{null}");
    }
    assert_eq!(deck("description: '~'")["description"], "~");
    assert_eq!(count_and_points(&deck("cards: [{ rank: null }]"), "red-null"), json!([1, 20]));
}

#[test]
fn a_no_break_space_is_blamed_on_its_own_line() {
    for (text, line) in [
        ("hand_size:\u{a0}5\n\n\ntarget: 100", 2),
        ("hand_size:\u{a0}5", 2),
        ("back:\n\u{a0}\u{a0}colors: [a]", 3),
        ("cards:\n  - rank:\u{a0}x\n    count: 2", 3),
        ("cards:\n  - rank:\u{a0}x", 3),
        ("cards:\n  -\u{a0}rank: x", 3),
        ("cards:\n  - { rank: x, count:\u{a0}2 }", 3),
        ("name: x\n\u{a0}\ntarget: 100", 3),
    ] {
        show(text).exits(2).complains("a no-break space").complains(&format!("deck.yaml:{line}:"));
    }
    assert_eq!(deck("name: Règle\u{a0}:\u{a0}un")["name"], "Règle\u{a0}:\u{a0}un");
    show("hand_size 5\n\ntarget: 100").exits(2).complains("a key needs a `:`").complains("deck.yaml:2:");
}

#[test]
fn a_save_loads_whatever_its_mod_has_in_it() {
    let smileys = "// :-[ it's {\n".repeat(2_000);
    for script in [
        &smileys,
        "\t// a tab\n",
        "  // indented\n\n\n",
        "/* &a *a &a &b\n---\n*/",
        "const A = \"\u{85}\u{2028}\";\n",
    ] {
        let folder = Folder::with(&[("rule.rhai", script)]);
        folder
            .run(&["run", "-d", "classic+./rule.rhai", "-e", "deal", "-e", "save a", "-e", "save a"])
            .succeeds();
        folder.run(&["run", "-e", "load a"]).succeeds().never_says("Changed since");
    }
}

#[test]
fn a_fence_that_was_copied_along_is_named() {
    Folder::with(&[("deck.yaml", "```yaml\nextends: classic\n```\n")])
        .run(&["show", "deck.yaml"])
        .exits(2)
        .complains("a fence of Markdown")
        .complains("deck.yaml:1:");
}
