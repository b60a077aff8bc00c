//! `list`, `show`, and the help for editors and shells.

use insta::assert_snapshot;
use serde_json::Value;

use crate::game::assert_has;
use crate::support::Folder;

const DECKS: &str =
    "all-wild classic crazy-eights flip house mau-mau minecraft minecraft-mobs nether no-mercy";
const MODS: &str = "creeper zombie enderman skeleton skip reverse draw-two wild-draw-four uno-call stacking \
    deflect seven-zero jump-in multi-play draw-until-playable forced-play clean-finish no-bluff free-draw-four \
    mercy hand-limit open-hands teams low-score survivor revenge bomb misplay double-score shuffle-seats";

fn entry<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn list_has_every_bundled_deck_and_mod_with_a_description() {
    let folder = Folder::new();
    let (text, json) = (folder.run(&["list"]).succeeds().stdout, folder.run(&["list", "--json"]).json());
    for (kind, names) in [("decks", DECKS), ("mods", MODS)] {
        for name in names.split_whitespace() {
            assert_has(&text, &[&format!("\n  {name} ")]);
            assert_ne!(entry(&json[kind], name)["description"].as_str().unwrap(), "");
        }
    }
}

#[test]
fn list_has_the_users_own_files_and_survives_a_broken_one() {
    let folder =
        Folder::with(&[("mods/mine.rhai", "//! My very own rule.\n"), ("decks/broken.yaml", "cards: [")]);
    folder.run(&["list"]).succeeds().says("My very own rule.").says("broken");
    assert_eq!(entry(&folder.run(&["list", "--json"]).json()["mods"], "mine")["bundled"], false);
}

#[test]
fn a_rules_sheet_has_the_options_in_force() {
    assert_snapshot!(
        Folder::new().run(&["show", "minecraft+stacking+creeper.extra=9+hand_size=5"]).succeeds()
    );
}

#[test]
fn a_rules_sheet_can_be_markdown() {
    assert_snapshot!(Folder::new().run(&["show", "classic", "--format", "markdown"]).succeeds());
}

#[test]
fn the_html_sheet_keeps_a_mods_comment_as_text() {
    let script =
        "//! Costs <b>two</b> & more.\ncard(#{ rank: \"anvil\", wild: true, count: 3, points: 50 });\n";
    let folder = Folder::with(&[("anvil.rhai", script)]);
    let page = folder
        .run(&["show", "classic+./anvil.rhai", "--format", "html"])
        .succeeds()
        .never_says("<b>two")
        .stdout;
    assert_has(&page, &["Costs &lt;b&gt;two", "&amp; more", "</html>"]);
    // One stands beside its rule, and three are to cut out.
    assert_eq!(page.matches("aria-label=\"Anvil\"><use").count(), 4);
}

#[test]
fn show_gives_a_mods_options_or_its_source() {
    let folder = Folder::new();
    folder.run(&["show", "stacking"]).succeeds().says("cross = none (none, up or any)");
    assert_eq!(
        entry(&folder.run(&["show", "creeper", "--json"]).json()["options"], "trigger")["default"],
        "draw"
    );
    let source = folder.run(&["show", "stacking", "--source"]).succeeds().stdout;
    assert_eq!(source.trim_end(), include_str!("../../mods/stacking.rhai").trim_end());
}

#[test]
fn the_schema_describes_the_keys_of_a_deck() {
    let schema = Folder::new().run(&["schema"]).succeeds().json();
    assert_eq!(schema["additionalProperties"], false);
    for key in ["name", "extends", "colors", "hand_size", "target", "max_turns", "cards", "mods", "options"] {
        assert!(schema["properties"][key]["description"].is_string(), "{key}");
    }
}

#[test]
fn the_definitions_describe_the_api() {
    let definitions = Folder::new().run(&["definitions"]).succeeds().stdout;
    assert_has(&definitions, &["module static;", "fn option(", "fn draw(", "fn ask(", "fn swap_hands("]);
}

#[test]
fn completions_are_made_for_each_shell() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Folder::new().run(&["completions", shell]).succeeds().says("wildcraft").says("accept");
    }
}
