//! What a modder would write without thinking twice, and plain Rhai would get silently wrong.

use crate::game::{Game, TABLE, events};
use crate::support::Folder;

#[test]
fn a_top_level_const_is_seen_in_hooks_helpers_and_closures() {
    let mut game = Game::with_rule(
        "const LIMIT = 6;
         fn cost() { LIMIT - 4 }
         fn on_play(game, play) {
             let high = game.hand(play.player).filter(|card| card.points > LIMIT);
             game.draw(play.player, high.len() + cost() + LIMIT);
         }",
    );
    // Of red-7, blue-1 and wild, two are worth more than 6.
    assert_eq!(events(&game.run("play red-5"), "drew").len(), 2 + 2 + 6);
}

#[test]
fn an_import_is_seen_in_hooks_and_closures() {
    let script = "import \"./maths.rhai\" as maths;
                  fn on_play(game, play) {
                      game.draw(play.player, maths::twice(1) + [2].map(|n| maths::twice(n))[0]);
                  }";
    let folder = Folder::with(&[("own/rule.rhai", script), ("own/maths.rhai", "fn twice(n) { n * 2 }")]);
    let mut game = Game::in_folder(folder, &format!("deck classic+./own/rule.rhai\n{TABLE}"));
    assert_eq!(events(&game.run("play red-5"), "drew").len(), 2 + 4);
}

#[test]
fn memory_is_changed_in_place_undone_with_the_move_and_reset_each_round() {
    let mut game = Game::with_rule(
        "memory(\"n\", 0);
         match_memory(\"all\", []);
         fn on_play(game, play) {
             game.memory.n += 1;
             game.memory.all.push(play.card);
             game.say(`${game.memory.n} of ${game.memory.all.len()}`);
         }",
    );
    let mut said = |commands| events(&game.run(commands), "said")[0]["text"].clone();
    assert_eq!(said("play red-5"), "1 of 1");
    assert_eq!(said("play red-1"), "2 of 2");
    assert_eq!(said("undo\nhand P2 red-1\nplay red-1"), "2 of 2");
    assert_eq!(said("hand P2 red-1 red-2\ntop red-9\ndeal\nplay red-1"), "1 of 3");
}

#[test]
fn ranks_colours_cards_and_players_compare_with_plain_values() {
    for test in [
        r#"play.card.rank == "7""#,
        r#""7" == play.card.rank"#,
        "play.card.rank == 7",
        r#"play.card.rank != "5""#,
        r#"play.card.rank in ["0", "7"]"#,
        r#"switch play.card.rank { 7 => true, _ => false }"#,
        r#"play.card == "red-7""#,
        r#"play.card.color == "red" && play.player == "P1" && play.card.points == 7"#,
    ] {
        let mut game =
            Game::with_rule(&format!("fn on_play(game, play) {{ let hit = {test}; game.say(`${{hit}}`); }}"));
        assert_eq!(events(&game.run("play red-7"), "said")[0]["text"], "true", "{test}");
        assert_eq!(events(&game.run("undo\nplay red-5"), "said")[0]["text"], "false", "{test}");
    }
}

#[test]
fn a_function_of_the_users_overrides_a_method_and_check_warns_of_it() {
    let script = "fn draw(player, count) { `mine, ${count}` }
        fn on_round_start(game, round) { game.say(game.draw(game.dealer, 1)); }";
    let folder = Folder::with(&[("rule.rhai", script)]);
    folder.run(&["run", "--deck", "classic+./rule.rhai", "-e", "deal"]).succeeds().says("mine, 1");
    folder.run(&["check", "classic+./rule.rhai"]).complains("takes the place of `game.draw`");
}

#[test]
fn a_function_with_the_name_and_parameters_of_a_hook_is_the_hook_even_if_the_mod_calls_it() {
    let script = "fn on_miss() { \"helped\" }
        fn can_pass(player) { true }
        fn on_round_start(game, round) { game.say(on_miss()); }
        fn on_turn_end(game, turn) { on_round_start(game, ()); }";
    let folder = Folder::with(&[("rule.rhai", script)]);
    folder.run(&["run", "--deck", "classic+./rule.rhai", "-e", "deal"]).succeeds().says("helped");
    folder.run(&["check", "classic+./rule.rhai"]).complains("does not run as the hook");
    for slip in ["onPlay", "onpass", "on_turn_stop", "alow_mismach"] {
        folder.write("rule.rhai", &format!("fn {slip}(game, event) {{}}"));
        folder.run(&["classic+./rule.rhai"]).exits(2).complains("there is no hook");
    }
}

#[test]
fn a_script_has_no_clock() {
    for call in ["sleep(1)", "timestamp()"] {
        let folder = Folder::with(&[("rule.rhai", &format!("fn on_play(game, play) {{ {call}; }}"))]);
        folder.run(&["classic+./rule.rhai"]).exits(2).complains("there is no function");
    }
}

#[test]
fn a_hook_can_make_everyone_else_draw() {
    let mut game = Game::with_rule(
        "fn on_play(game, play) { for player in game.opponents(play.player) { game.draw(player, 1); } }",
    );
    game.run("play red-5\nexpect hand P1 3\nexpect holds P2 yellow-1\nexpect holds P3 yellow-2");
}

#[test]
fn a_hook_can_ask_a_question() {
    let mut game = Game::with_rule(
        r#"fn on_play(game, play) {
               game.ask(play.player, "Swap hands with whom?", game.opponents(play.player), "trade");
           }
           fn trade(game, answer) { game.swap_hands(answer.player, answer.choice); }"#,
    );
    game.run("play red-5\nexpect question P1 P2 P3\nP3");
    assert_eq!(game.hand("P3"), ["blue-1", "red-7", "wild"]);
}

#[test]
fn hooks_can_reveal_a_draw_and_change_a_score() {
    let mut game = Game::with_rule(
        r#"fn on_draw(game, draw) {
               if draw.reason == "turn" && draw.card.color == "red" { game.reveal(draw.player, draw.card); }
           }
           fn on_score(game, score) { if score.card.color == "red" { score.points * 2 } }"#,
    );
    assert_eq!(events(&game.run("hand P1 blue-1\npile red-2\ndraw"), "revealed")[0]["card"], "red-2");
    game.run("pass\nturn P1\nhand P1 red-5\nplay red-5");
    assert_eq!(game.state["scores"]["P1"], (2 + 2 + 3) + (5 + 4 + 6));
}

#[test]
fn a_switch_on_a_quoted_number_matches_or_is_refused() {
    let script = r#"fn on_play(game, play) { switch play.card.rank { "7" => game.say("Seven!") } }"#;
    let run = Folder::with(&[("rule.rhai", script)])
        .pipe(&["run", "-", "--deck", "classic+./rule.rhai"], &format!("{TABLE}play red-7"));
    assert!(run.status == 2 || run.stdout.contains("Seven!"), "{run}");
}
