//! Rules as sentences: their errors, their options and words, and the scripts that they become.

use insta::assert_snapshot;

use crate::support::Folder;

const FAMILY: &str = "\
extends: classic  # ours
cards:
  - rank: sword
    wild: true
    does:
    - { who: fewest-cards, draws: 3 }  # Ada's idea
    - plays_next
    count: 4
house_rules:
  # From the holidays.
  - { when: { played: 4 }, does: [{ who: next, draws: 4 }] }
  - name: Quiet sevens
    when: { played: 7 }
    does:
      - { who: everyone, must: No talking, for: { until: 7 } }
target: 200
";

fn family() -> Folder {
    Folder::with(&[("decks/family.yaml", FAMILY)])
}

fn sheet(folder: &Folder, deck: &str) -> String {
    folder.run(&["show", deck]).succeeds().stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// All that happens in two rounds among bots.
fn story(folder: &Folder) -> String {
    let commands =
        "seed 5; deal; step round; deal; step round".split("; ").flat_map(|command| ["-e", command]);
    folder.run(&["run", "-d", "family"].into_iter().chain(commands).collect::<Vec<_>>()).succeeds().stdout
}

#[test]
fn an_error_names_the_word_and_those_that_would_fit() {
    let slips = [
        "cards: [{ rank: x, does: [{ who: nxet, draws: 2 }] }]",
        "cards: [{ rank: x, does: [{ who: next, draw: 2 }] }]",
        "cards: [{ rank: x, does: [{ draws: lots }] }]",
        "cards: [{ rank: x, does: [{ draws: -1 }] }]",
        "cards: [{ rank: x, does: [{ draws: 1, reverses: true }] }]",
        "cards: [{ rank: x, does: [{ draws: 1, for: round }] }]",
        "cards: [{ rank: x, does: [{ gives: 1 }] }]",
        "cards: [{ rank: x, does: [{ reverses: false }] }]",
        "cards: [{ rank: x, does: [{ who: sender, draws: 1 }] }]",
        "cards: [{ rank: x, does: [{ if: { cards: many }, draws: 1 }] }]",
        "cards: [{ rank: x, does: [{ names_color: [red, skip] }] }]",
        "house_rules: [{ does: [{ who: everyone, draws: 1 }] }]",
        "house_rules: [{ when: { played: skpi }, does: [reverses] }]",
        "house_rules: [{ when: { played: this }, does: [reverses] }]",
        "house_rules: [{ when: { played: 4 }, draws: 4 }]",
        "house_rules: [{ does: [{ is_dealt: +1 }] }]",
        "house_rules: [{ name: Skip, does: [shows_hand] }]",
    ];
    let refusal = |rest: &str| {
        let folder = Folder::with(&[("deck.yaml", &format!("extends: classic\n{rest}\n"))]);
        folder.run(&["show", "deck.yaml"]).exits(2).stderr
    };
    assert_snapshot!(slips.map(refusal).join("\n"));
}

#[test]
fn numbers_are_options_that_the_words_and_the_game_follow() {
    let (folder, deck) = (family(), "family+sword.draws=1+rule-1.draws=2+quiet-sevens.slip=5");
    let sheet = sheet(&folder, deck);
    for words in [
        "Whoever has the fewest cards draws 1 card. Then you take the next turn.",
        "When you play a 4, the next player draws 2 cards.",
        "everyone must obey \"No talking\" until a 7 is next played, or else draws 5 cards.",
    ] {
        assert!(sheet.contains(words), "{words}: {sheet}");
    }
    let game =
        format!("deck {deck}\nhand P1 red-4 red-1 red-2\ntop red-9\ndeal\nplay red-4\nexpect hand P2 9\n");
    folder.pipe(&["run", "-"], &game).succeeds();
}

#[test]
fn a_deck_that_extends_one_can_change_or_drop_its_sentences() {
    let folder = family();
    let changes =
        "extends: family\nwithout: [rule-1]\ncards: [{ rank: sword, does: [{ who: next, draws: 9 }] }]";
    folder.write("decks/other.yaml", changes);
    let sheet = sheet(&folder, "other+sword.draws=8");
    assert!(sheet.contains("The next player draws 8 cards.") && sheet.contains("No talking"), "{sheet}");
    assert!(!sheet.contains("fewest") && !sheet.contains("play a 4"), "{sheet}");
}

#[test]
fn a_card_keeps_its_mods_and_any_name_will_do() {
    let cards =
        "[{ rank: skip, does: [{ who: next, draws: 1 }] }, { rank: '+6', does: [{ who: next, draws: 6 }] },
        { rank: 5, color: red, does: [{ who: next, draws: 5 }, { may_play: this }] }]";
    let folder = Folder::with(&[("deck.yaml", &format!("extends: classic\ncards: {cards}"))]);
    let game = "deck deck.yaml+skip-rule.draws=2+card-6.draws=3
        hand P1 red-skip red-1 red-2\nhand P3 red-+6 blue-5 red-5 red-3\nhand P4 red-6 blue-6 red-7\ntop red-9\ndeal
        play red-skip\nexpect hand P2 9\nP3: play red-+6\nexpect hand P4 6\nP4: play red-6\nexpect hand P1 2
        turn P3\ntop green-1\nexpect refused P3: play blue-5\nP3: play red-5\nexpect hand P4 10";
    folder.pipe(&["run", "-"], game).succeeds();
}

#[test]
fn a_users_words_stay_words() {
    let words = r#"say "hi" \ `${game}` }{ // ; <b>"#;
    let deck =
        format!("extends: classic\nhouse_rules: [{{ name: '{words}', does: [{{ must: '{words}' }}] }}]");
    let sheet = sheet(&Folder::with(&[("deck.yaml", &deck)]), "deck.yaml");
    assert!(sheet.contains(&format!("You must {words}, or else draw 1 card.")), "{sheet}");
}

#[test]
fn show_prints_the_scripts_and_is_still_a_deck() {
    let folder = family();
    let source = folder.run(&["show", "family", "--source"]).succeeds().stdout;
    assert_snapshot!(source);
    folder.write("decks/copy.yaml", &source);
    assert_eq!(sheet(&folder, "copy").replacen("copy", "family", 1), sheet(&folder, "family"));
    let script = folder.run(&["show", "sword", "--source"]).succeeds().stdout;
    assert!(script.starts_with("//! Whoever has the fewest cards draws 3 cards."), "{script}");
}

#[test]
fn a_rule_becomes_the_users_own_script_and_the_game_stays_the_same() {
    let folder = family();
    let before = (sheet(&folder, "family"), story(&folder));
    for rule in ["sword", "quiet-sevens", "rule-1"] {
        folder.run(&["new", "--from", "family", "--rule", rule]).succeeds();
        assert_eq!((sheet(&folder, "family"), story(&folder)), before, "{rule}");
    }
    assert_snapshot!(folder.read("decks/family.yaml"));
    assert!(folder.read("mods/sword.rhai").contains("Ada's idea"));
}

#[test]
fn a_file_that_is_there_is_not_replaced_by_a_rules_script() {
    let folder = family();
    folder.write("mods/sword.rhai", "// mine");
    folder.run(&["new", "--from", "family", "--rule", "sword"]).exits(2).complains("sword.rhai");
    assert_eq!([folder.read("mods/sword.rhai"), folder.read("decks/family.yaml")], ["// mine", FAMILY]);
}

#[test]
fn saves_and_packs_hold_the_sentences() {
    let (folder, elsewhere) = (family(), Folder::new());
    let start = "deck family\nhand P1 red-7 red-1 red-2\nhand P2 red-4 red-5 red-6\ntop red-9\ndeal\nplay red-7\nsave game.yaml";
    folder.pipe(&["run", "-"], start).succeeds();
    folder.run(&["pack", "family", "-o", "family.wildcraft"]).succeeds();
    for name in ["game.yaml", "family.wildcraft"] {
        elsewhere.write(name, &folder.read(name));
    }
    let rest =
        "load game.yaml\nP1: quiet-sevens-slip P1\nexpect hand P1 3\nP2: play red-4\nexpect hand P3 11";
    elsewhere.pipe(&["run", "-"], rest).succeeds();
    assert_eq!(sheet(&elsewhere, "family.wildcraft"), sheet(&folder, "family"));
}

#[test]
fn a_rule_that_gives_a_penalty_leaves_the_words_of_other_cards_alone() {
    let deck = "extends: classic\nhouse_rules: [{ when: { played: 3 }, does: [{ who: next, penalty: 1 }] }]";
    let sheet = sheet(&Folder::with(&[("deck.yaml", deck)]), "deck.yaml");
    assert!(sheet.contains("With two players, the other loses the turn."), "{sheet}");
}

#[test]
fn bots_never_call_a_slip() {
    let deck =
        "extends: classic\nhouse_rules: [{ does: [{ who: everyone, must: whisper, or: { draws: 9 } }] }]";
    let folder = Folder::with(&[("deck.yaml", deck)]);
    let commands = ["-e", "deal", "-e", "step match"];
    let story =
        folder.run(&[&["run", "-d", "deck.yaml", "-b", "casual:20"], &commands[..]].concat()).succeeds();
    story.says("wins the match").never_says("calls a slip");
}

#[test]
fn check_has_nothing_to_say_of_the_lines_of_a_written_script() {
    let outcome = family().run(&["check", "family", "--games", "2", "-p", "3"]).succeeds();
    assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
}
