//! The words that users' own mods and decks give their players, and looking them up during play.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::game::{Game, assert_has};
use crate::support::Folder;

const ANVIL: &str = r#"//! For modders.
card(#{ rank: "anvil", count: 1 });
card(#{ rank: "feather", count: 1, title: "Plume" });
const WEIGHT = option("weight", 2, 0..=9, "How many cards it costs.");
card_text("Draw {weight} cards.", #{ rank: "anvil" });
rule_text(`The leader draws {weight} cards
    {if +stacking: , and cannot stack}.`, #{ rank: "anvil" });
rule_text("{unless weight: It is light.} It floats.", #{ rank: "feather" });
"#;

fn card(folder: &Folder, deck: &str, name: &str) -> Value {
    let deck = folder.run(&["show", deck, "--json"]).succeeds().json();
    deck["cards"].as_array().unwrap().iter().find(|card| card["name"] == name).unwrap().clone()
}

fn sheet(folder: &Folder, deck: &str) -> String {
    folder.run(&["show", deck]).succeeds().stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_mods_words_follow_its_options_for_each_of_its_cards() {
    let folder = Folder::with(&[("mods/anvil.rhai", ANVIL)]);
    let anvil = card(&folder, "classic+anvil+anvil.weight=1+stacking", "red-anvil");
    assert_eq!(anvil["text"], "Draw 1 card.");
    assert_eq!(anvil["rules"], json!(["The leader draws 1 card, and cannot stack."]));
    let feather = card(&folder, "classic+anvil", "red-feather");
    assert_eq!([&feather["title"], &feather["text"]], ["Plume", "It floats."]);
    assert_has(&sheet(&folder, "classic+anvil+anvil.weight=0"), &["Plume It is light. It floats."]);
    folder.run(&["show", "classic+anvil"]).never_says("For modders").never_says("weight");
    assert_snapshot!(folder.run(&["show", "anvil"]).succeeds());
}

#[test]
fn a_decks_text_names_options_and_keeps_other_braces() {
    let deck = "extends: minecraft\ndescription: Up to {deck.target}.\ncards:\n\
                - { rank: creeper, text: 'Draw {extra} cards', options: { creeper: { extra: 1 } } }\n\
                - { rank: 5, text: '{sing} {+2} {+wild} {if stuck: hum}  {{ {cards}' }\n\
                - { rank: 6, text: 'Dodge {creeper.extra}.' }\n\
                - { rank: skip, rules: \"Sit {players} turns out.\\nQuietly.\" }";
    let folder = Folder::with(&[("deck.yaml", deck)]);
    assert_eq!(card(&folder, "deck.yaml", "creeper")["text"], "Draw 1 card");
    assert_eq!(
        card(&folder, "deck.yaml", "red-5")["text"],
        "{sing} {+2} {+wild} {if stuck: hum}  {{ {cards}"
    );
    assert_eq!(card(&folder, "deck.yaml", "red-6")["text"], "Dodge 3.");
    assert_eq!(card(&folder, "deck.yaml", "red-skip")["rules"], json!(["Sit 1 turn out.", "Quietly."]));
    assert_has(&sheet(&folder, "deck.yaml+target=9"), &["Up to 9."]);
}

#[test]
fn a_gap_that_nearly_names_an_option_is_warned_of() {
    let deck =
        "extends: minecraft\nmods: [mine]\ncards:\n- { rank: creeper, text: 'Draw {extar} or {sing}' }";
    let folder = Folder::with(&[("deck.yaml", deck), ("mods/mine.rhai", "\nrule_text(\"Hop {far}.\");")]);
    let shown = folder.run(&["show", "deck.yaml"]).succeeds().says("Draw {extar} or {sing}");
    assert_has(&shown.stderr, &["`extar` names no option", "deck.yaml:4", "`extra`", "`far`", "mine.rhai:2"]);
    assert!(!shown.stderr.contains("`sing`"), "{}", shown.stderr);
}

#[test]
fn a_mod_with_only_its_comment_is_told_by_that_and_by_its_options_help() {
    let script = "//! Hail falls on the next player, who draws. It melts by the next round, and nobody is the worse for it.\n\
                  card(#{ rank: \"hail\" });\nconst N = option(\"stone_count\", 2, \"How many cards fall.\");\n\
                  const WET = option(\"is_wet\", true, \"Whether it soaks.\");\n\
                  fn card_text(text) { text }\nfn rule_title(text) { text }\n\
                  fn forbid_draw(game, turn) { rule_title(card_text(\"my own\")) }";
    let folder = Folder::with(&[("mods/hail.rhai", script)]);
    assert_eq!(
        card(&folder, "classic+hail", "red-hail")["text"],
        "Hail falls on the next player, who draws."
    );
    let sheet = sheet(&folder, "classic+hail+hail.stone_count=5");
    assert_has(&sheet, &["the worse for it. How many cards fall: 5. Whether it soaks: yes."]);
    assert!(!sheet.contains("stone_count") && !sheet.contains("draw 1 card"), "{sheet}");
    folder.run(&["run", "-d", "classic+hail", "-e", "top red-1\ndeal\ndraw"]).complains("my own");
}

#[test]
fn a_house_rule_takes_the_place_of_a_usual_sentence_unless_the_deck_has_its_own() {
    let script = r#"rule_title("Long draws"); rule_text("Draw two.", #{ replaces: ["draw", "drawn"] });"#;
    let folder = Folder::with(&[
        ("mods/long.rhai", script),
        ("decks/own.yaml", "extends: classic\nhow_to_play: Hop."),
    ]);
    assert_has(&sheet(&folder, "classic+long"), &["- Draw two. You may draw even if you could play. - When"]);
    assert_has(&sheet(&folder, "own+long"), &["- Hop.", "Long draws Draw two."]);
    let deck = folder.run(&["show", "own+long", "--json"]).json();
    assert!(deck["how_to_play"].as_array().unwrap().contains(&json!("Hop.")));
    assert_eq!(
        deck["house_rules"][1],
        json!({ "mod": "long", "title": "Long draws", "rules": ["Draw two."] })
    );
}

#[test]
fn words_that_cannot_be_made_are_an_error_at_their_line() {
    for (line, cause) in [
        ("rule_text(7);", "text"),
        (r#"rule_text("a", #{ replaces: "drwa" });"#, "did you mean `draw`"),
        (r#"card_text("a", #{ rnak: 5 });"#, "did you mean `rank`"),
        (r#"card_text(`${1 / 0}`);"#, "zero"),
        (r#"card_text({ loop {} });"#, "steps"),
        (r#"let a = ""; a.pad(6000, "a"); rule_text(a); rule_text(a);"#, "10000"),
        (r#"fn on_play(game, play) { card_text("a"); }"#, "top of the file"),
    ] {
        let folder = Folder::with(&[("mods/bad.rhai", &format!("\n{line}"))]);
        folder.run(&["show", "classic+bad"]).exits(2).complains(cause).complains("bad.rhai:2");
    }
}

#[test]
fn help_and_rules_look_a_card_up_by_any_of_its_names() {
    let mut game = Game::after("deck classic+draw-two.cards=3");
    for line in ["help draw-two", "help Draw Two", "help Draw Three", "rules +2", "rules red +2"] {
        assert_has(&game.text(line), &["Draw Three", "draws 3 cards", "worth 20 points"]);
    }
    assert_eq!(game.run("rules r5")["entries"][0]["card"], "red-5");
    assert_has(&game.text("help draw"), &["Draws a card, or takes"]);
    assert_has(&game.text("help uno"), &["From the mod `uno-call`"]);
    assert_has(&game.text("rules uno-call"), &["call \"UNO!\""]);
    for line in ["help revrese", "rules revrese"] {
        assert_has(&game.send(line)["error"].to_string(), &["did you mean `reverse`"]);
    }
    assert_has(&game.text("deck flip\nhelp flip"), &["Before a deal", "`rules flip` explains the card"]);
    assert_has(&game.text("rules flip"), &["Turn over the draw pile"]);
    assert_has(&game.text("deck whot\nhelp pick three"), &["draws 3 cards"]);
    let jacks = game.run("deck switch\nrules jack");
    let titles: Vec<&Value> =
        jacks["entries"].as_array().unwrap().iter().map(|entry| &entry["title"]).collect();
    assert_eq!(titles, ["Jack in clubs and spades", "Jack in diamonds and hearts"]);
}

#[test]
fn the_html_sheet_has_every_card_and_both_sides() {
    for (deck, faces) in [("minecraft-mobs", 116), ("flip", 2 * 112)] {
        let page = Folder::new().run(&["show", deck, "--format", "html"]).succeeds().stdout;
        let (_, cut_outs) = page.split_once("class=\"cut\"").unwrap();
        assert_eq!(cut_outs.matches("<svg class=\"card\"").count(), faces);
    }
}
