//! The lab's default players, and its word on what it has not tried.

use serde_json::Value;

use crate::review::{run, with_flawed_mods};
use crate::sim::number;
use crate::support::Folder;

/// `casual`, with a training that is short enough for a test.
const BRIEFLY: &str = "-b casual:150";

fn json(folder: &Folder, line: &str) -> Value {
    run(folder, &format!("{line} --json")).succeeds().json()
}

fn verdict(folder: &Folder, arguments: &str) -> String {
    json(folder, &format!("compare {arguments}"))["variants"][1]["verdict"].as_str().unwrap().to_owned()
}

fn counted(figures: &Value, name: &str) -> f64 {
    let counter = figures["counters"].as_array().unwrap().iter().find(|it| it["name"] == name);
    counter.map_or(0.0, |counter| number(counter, "/mean"))
}

#[test]
fn the_default_players_are_casual_on_any_number_of_threads() {
    let on =
        |threads| json(&Folder::new(), &format!("sim classic+hand_size=1 -p 2 -r 40 --threads {threads}"));
    let figures = on(1);
    assert!(figures["games"][0]["command"].as_str().unwrap().ends_with("--bots casual"));
    assert_eq!(figures, on(3));
}

#[test]
fn slips_bring_their_prices_into_play_and_bots_with_none_are_said_to_have_none() {
    let folder = Folder::new();
    for (deck, setting) in [
        ("classic", "uno-call.penalty=20"),
        ("classic", "wild-draw-four.extra=30"),
        ("classic+misplay", "misplay.penalty=20"),
    ] {
        let decks = format!("{deck} {deck}+{setting} -r 600");
        let figures = json(&folder, &format!("compare {decks} {BRIEFLY}"));
        assert!(number(&figures, "/variants/1/differences/largest_hand/value") > 2.0, "{setting}");
        let untried = verdict(&folder, &format!("{decks} -b random"));
        assert!(
            untried.starts_with(&format!("`{setting}` never came into play: it matters only when")),
            "{untried}"
        );
    }
}

#[test]
fn each_change_that_never_came_into_play_has_its_reason() {
    let folder = with_flawed_mods();
    for (change, reason) in [
        ("forced-play", "it changes which moves are allowed, but `random` chose the same ones anyway."),
        ("open-hands", "it changes which hands are seen, but `random` made no use of that."),
        ("target=100", "so it needs `--matches`."),
        ("hoarder", "`game.hand_size(turn.player) > 40` was never true (mods/hoarder.rhai, line 3)."),
    ] {
        let found = verdict(&folder, &format!("classic classic+{change} -r 100 -b random"));
        assert!(found.ends_with(reason), "{found}");
    }
    let both = verdict(&folder, "classic classic+hoarder+hand_size=3 -r 300 -b random");
    assert!(
        both.starts_with("The Hoarder rule never came into play") && both.contains("% shorter"),
        "{both}"
    );
}

#[test]
fn a_card_that_sheds_a_hand_leads_the_verdict_of_three_lines() {
    let printed =
        run(&with_flawed_mods(), "compare classic classic+meteor -r 1500 -b random").succeeds().stdout;
    let lead: Vec<&str> = printed.lines().take_while(|line| !line.is_empty()).collect();
    assert_eq!(lead[0], "From classic to classic+meteor");
    assert!(lead[1].starts_with("  The deal counts for more: whoever is dealt a Meteor wins"), "{printed}");
    assert_eq!(lead.iter().filter(|line| line.ends_with('.')).count(), 3, "{printed}");
}

#[test]
fn the_first_player_is_whoever_starts() {
    // With no action card to open, the lucky player always has the first turn.
    let deck = "colors: [red, blue, green]\ncards: [{ ranks: 0..9, count: 3 }]\nmods: [lucky-starter]";
    let folder = with_flawed_mods();
    folder.write("d.yaml", deck);
    let figures = json(&folder, "sim ./d.yaml -r 400 -b random");
    assert_eq!(figures["unfinished"], 0);
    assert!((number(&figures, "/first_edge/share") + 0.25 - counted(&figures, "starter wins")).abs() < 1e-9);
}

#[test]
fn every_bot_that_thinks_wins_its_share_of_races() {
    let figures = json(&with_flawed_mods(), "sim classic+race -r 400 -b greedy");
    let share = counted(&figures, "won by the card's player") / counted(&figures, "races");
    assert!((0.2..0.3).contains(&share), "{share}");
}

#[test]
fn minutes_follow_from_the_stated_times() {
    // Five plays with no choice and the naming of a colour after all but the last, and a minute to deal.
    let deck = "hand_size: 3\nopening_card: false\ncards: [{ rank: wild, wild: true, count: 20 }]\ncolors: [red, blue]\nmods: [./looks.rhai]";
    let folder = Folder::with(&[("d.yaml", deck), ("looks.rhai", "fn on_play(game, play) { game.color; }")]);
    let minutes = number(&json(&folder, "sim ./d.yaml -p 2 -r 10 -b random"), "/minutes/mean");
    assert_eq!(minutes, f64::from(60 + 5 * 3 + 4 * 4) / 60.0);
}

#[test]
fn an_interval_stays_under_the_turn_cap() {
    let figures = json(&Folder::new(), "sim classic+max_turns=5 -r 30 -b random");
    assert_eq!(number(&figures, "/turns/interval/1"), 5.0);
}

#[test]
fn learn_tells_questions_apart_and_says_what_it_cannot_judge() {
    let folder = with_flawed_mods();
    folder.write("d.yaml", "colors: [red, blue, green]\nhand_size: 4\ncards: [{ ranks: 0..9, count: 2 }]");
    let verdicts = |name: &str| -> Vec<String> {
        let study = json(&folder, &format!("learn ./d.yaml+{name} -p 2 -r 1500 --training 300"));
        let told = |it: &Value| format!("{} {} {}", it["name"].as_str().unwrap(), it["verdict"], it["best"]);
        let mut all: Vec<String> = study["choices"].as_array().unwrap().iter().map(told).collect();
        all.sort();
        all
    };
    assert_eq!(
        verdicts("two-questions"),
        [r#"Draw 4 yourself? "no-choice" "no""#, r#"Make the others draw 2? "no-choice" "yes""#]
    );
    assert_eq!(verdicts("invest"), [r#"10 points now, or 200 at the next deal? "not-judged" null"#]);
    assert_eq!(verdicts("peek")[1], r#"Peek, or go blind? "not-judged" null"#);
}

#[test]
fn tune_sees_a_choice_change_with_the_setting() {
    let arguments = "classic+a-or-b -p 2 --vary a-or-b.a=1..5 --target tally.a>1 --games 3000";
    let found = json(&with_flawed_mods(), &format!("tune {arguments}"));
    assert!(["1", "2"].contains(&found["best"]["changes"]["a-or-b.a"].as_str().unwrap()), "{found}");
}

#[test]
fn a_target_holds_at_each_table() {
    // Everyone has a turn before a hand of two can be out, so six players never finish in under 7 turns.
    let arguments =
        "classic+hand_size=2 --vary players=2,6 --vary stacking --target turns<7 --games 600 -b random";
    let best = json(&Folder::new(), &format!("tune {arguments}"))["best"].take();
    assert_eq!([&best["targets"][0]["players"], &best["targets"][1]["players"]], [2, 6]);
    assert_eq!((&best["targets"][1]["standing"], &best["meets_all"]), (&"missed".into(), &false.into()));
}

#[test]
fn a_report_is_titled_after_the_deck_that_is_judged() {
    let folder = Folder::new();
    run(&folder, "compare classic house -r 20 -b random --report r.html").succeeds();
    assert!(folder.read("r.html").contains("<title>house against classic</title>"));
}
