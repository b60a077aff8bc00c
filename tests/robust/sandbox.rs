//! A mod reaches nothing outside the game, and cannot run or grow without end.

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{Folder, Outcome};

const TABLE: &str = "deck classic+./rogue.rhai\nhand P1 red-1 red-2 red-3\ntop red-5\ndeal\n";
const STEPS: &str = "it ran for more than 500000 steps in one move";
const SIZE: &str = "a value grew past 5000 items, 10000 bytes of text or 32 levels";
const DEPTH: &str = "functions call each other more than 24 deep";
const EVENTS: &str = "one move set off more than 20000";

/// Code that needs no game, and why it is stopped.
const RUNAWAYS: [(&str, &str); 12] = [
    ("loop {}", STEPS),
    ("let n = 0; while true { n += 1; }", STEPS),
    ("let n = 0; for i in 0..9000000000 { n += 1; }", STEPS),
    ("loop { try { throw 1; } catch {} }", STEPS),
    ("let list = []; loop { list.push(1); }", SIZE),
    ("let map = #{}; let n = 0; loop { map[`key${n}`] = n; n += 1; }", SIZE),
    (r#"let text = "x"; loop { text += text; }"#, SIZE),
    ("let list = [1]; loop { list += list; }", SIZE),
    ("let list = []; loop { list = [list]; }", SIZE),
    ("let list = []; list.pad(1000000000, 0);", SIZE),
    (r#"let text = ""; text.pad(1000000000, "x");"#, SIZE),
    ("dive(1);", DEPTH),
];

/// A mod that changes the game in `on_play`, and then runs `code` on line 3. So does `dive`.
fn on_play(code: &str) -> String {
    format!("fn on_play(game, play) {{\ngame.draw(\"P2\", 1);\n{code} }} fn dive(n) {{ dive(n + 1) }}\n")
}

/// The script error that the last command ends in, having changed nothing.
#[track_caller]
fn failure(script: &str, commands: &str) -> Value {
    let folder = Folder::with(&[("rogue.rhai", script)]);
    let lines = folder.pipe(&["run", "--json", "-"], &format!("{TABLE}{commands}")).exits(1).json_lines();
    let [.., before, after] = &lines[..] else { panic!("too few replies: {lines:?}") };
    assert_eq!(before["ok"], true, "{script}\n{before}");
    assert_eq!(after["error"]["kind"], "script", "{script}\n{after}");
    assert_eq!(after["state"], before["state"], "{script}");
    after["error"].clone()
}

#[track_caller]
fn assert_blames(error: &Value, line: u32, cause: &str, script: &str) {
    let message = error["message"].as_str().unwrap();
    assert!(message.contains("mod `rogue`") && message.contains(cause), "{script}\n{error}");
    assert!(error["file"] == "rogue.rhai" && error["line"] == line, "{script}\n{error}");
}

#[track_caller]
fn assert_stopped(script: &str, line: u32, cause: &str) {
    assert_blames(&failure(script, "play red-1"), line, cause, script);
}

fn load(script: &str) -> Outcome {
    Folder::with(&[("rogue.rhai", script)]).run(&["classic+./rogue.rhai"])
}

#[test]
fn a_runaway_in_a_hook_is_stopped_and_undone() {
    for (code, cause) in RUNAWAYS {
        assert_stopped(&on_play(code), 3, cause);
    }
}

#[test]
fn try_cannot_swallow_a_runaway() {
    for (code, cause) in RUNAWAYS {
        assert_stopped(&on_play(&format!("try {{ {code} }} catch {{}}")), 3, cause);
    }
}

#[test]
fn a_runaway_inside_map_is_stopped() {
    for (code, cause) in RUNAWAYS {
        assert_stopped(&on_play(&format!("[1, 2].map(|x| {{ {code} x }});")), 3, cause);
    }
}

#[test]
fn a_runaway_inside_sort_is_stopped() {
    for (code, cause) in RUNAWAYS {
        assert_stopped(&on_play(&format!("let all = [2, 1]; all.sort(|x, y| {{ {code} 1 }});")), 3, cause);
    }
}

#[test]
fn neither_try_nor_sort_lets_a_runaway_finish_its_move() {
    for (code, cause) in RUNAWAYS {
        for wrapped in [
            format!("try {{ {code} }} catch {{}}"),
            format!("let all = [2, 1]; all.sort(|x, y| {{ {code} 1 }});"),
        ] {
            let error = failure(&on_play(&wrapped), "play red-1");
            let message = error["message"].as_str().unwrap();
            assert!(message.contains("mod `rogue`") && message.contains(cause), "{wrapped}\n{error}");
        }
    }
}

#[test]
fn sort_cannot_swallow_an_error() {
    let sorting = |comparison| on_play(&format!("let all = [2, 1]; all.sort(|x, y| {comparison});"));
    assert_stopped(&sorting(r#"{ throw "no order"; }"#), 3, "it threw: no order");
    let script = sorting("again()") + "fn again() { again() }";
    let error = failure(&script, "play red-1");
    assert!(error["message"].as_str().unwrap().contains(DEPTH), "{error}");
}

#[test]
fn sorting_by_dice_keeps_every_item() {
    let code = "let all = []; for n in 1..=100 { all.push(n); } all.sort(|x, y| game.random(3) - 1);
        game.add_score(play.player, all.reduce(|sum, n| sum + n, 0));";
    Folder::with(&[("rogue.rhai", &on_play(code))])
        .pipe(&["run", "-"], &format!("{TABLE}play red-1\nexpect score P1 5050"))
        .succeeds();
}

#[test]
fn a_method_cannot_grow_its_receiver_without_end() {
    let script = on_play("let list = []; list.wrap();") + "fn wrap() { loop { this = [this]; } }";
    Folder::with(&[("rogue.rhai", &script)])
        .pipe(&["run", "-"], &format!("{TABLE}play red-1"))
        .exits(1)
        .complains("--> rogue.rhai:");
}

#[test]
fn a_runaway_at_load_is_stopped() {
    for (code, cause) in RUNAWAYS {
        load(&format!("//! Runs away.\nconst X = {{ {code} 1 }}; fn dive(n) {{ dive(n + 1) }}"))
            .exits(2)
            .complains(&format!("mod `rogue`: {cause}"))
            .complains("--> rogue.rhai:2:");
    }
}

#[test]
fn endless_effects_are_stopped_even_inside_try() {
    for (code, cause) in [
        (r#"game.draw("P2", 1000000000);"#, "expected a number from 0 to 10000"),
        ("game.add_penalty(1000000000);", "expected a number from 0 to 10000"),
        ("game.skip(1000000000);", "expected a number from 0 to 100"),
        (r#"loop { game.say("Again!"); }"#, EVENTS),
        (r#"loop { game.ask("P1", "Again?", [1, 2], "answer"); }"#, EVENTS),
        (r#"loop { game.draw("P2", 10000); }"#, EVENTS),
        ("loop { game.pass_hands(); }", EVENTS),
        (r#"loop { game.playable("P2"); }"#, STEPS),
    ] {
        let script = on_play(&format!("try {{ {code} }} catch {{}}")) + "fn answer(game, answer) {}";
        assert_stopped(&script, 3, cause);
    }
}

#[test]
fn hooks_that_set_each_other_off_are_stopped() {
    let swapping =
        "fn on_hand_change(game, hand) {\nif game.top.rank == 1 { game.swap_hands(\"P1\", \"P2\"); }\n}";
    assert_stopped(swapping, 2, EVENTS);
    let passing = "fn on_turn_start(game, turn) {\nif game.top.rank == 1 { game.end_turn(); }\n}";
    assert_stopped(passing, 2, "hooks may be setting each other off");
    let drawing = "fn on_draw(game, draw) {\ngame.put_on_pile(draw.card); game.draw(draw.player, 1);\n}";
    assert_blames(&failure(drawing, "draw"), 2, EVENTS, drawing);
}

#[test]
fn a_hook_that_asks_itself_is_stopped() {
    let script = "fn forbid_play(game, play) {\n!game.can_play(play.player, play.card)\n}";
    let folder = Folder::with(&[("rogue.rhai", script)]);
    assert_snapshot!(folder.pipe(&["run", "-"], &format!("{TABLE}play red-1")).exits(1).stderr);
}

#[test]
fn questions_that_never_end_are_stopped() {
    let script = "fn on_play(game, play) { again(game, play); }
        fn again(game, answer) { game.ask(answer.player, \"Again?\", [1, 2], \"again\"); }";
    assert_blames(
        &failure(script, "play red-1\nstep round"),
        2,
        "one turn took more than 1000 moves",
        script,
    );
}

#[test]
fn memory_that_grows_over_many_turns_is_stopped() {
    let list = "memory(\"seen\", []);\nfn on_turn_end(game, turn) {\nfor n in 0..400 { game.memory.seen.push(n); }\n}";
    let text = "memory(\"seen\", \"\");\nfn on_turn_end(game, turn) {\nfor n in 0..4 { let more = \"\"; more.pad(1000, \"x\"); game.memory.seen += more; }\n}";
    let three_turns = "play red-1\nturn P1\nplay red-2\nturn P1\ngive P1 red-4\nplay red-3";
    assert_blames(&failure(list, three_turns), 3, "one piece of memory holds at most 1000 items", list);
    assert_blames(&failure(text, three_turns), 3, SIZE, text);
}

#[test]
fn the_game_goes_on_after_a_runaway() {
    let folder = Folder::with(&[("rogue.rhai", &on_play("if play.card.rank == 1 { loop {} }"))]);
    let commands = format!("{TABLE}play red-1\nplay red-2");
    let last = folder.pipe(&["run", "--json", "-"], &commands).exits(1).json_lines().pop().unwrap();
    assert_eq!(last["state"]["top"], "red-2");
    assert_eq!(last["state"]["hands"]["P2"].as_array().unwrap().len(), 8);
}

#[test]
fn eval_has_the_same_limits() {
    Folder::new().run(&["run", "-e", "deal", "-e", "eval loop {}"]).exits(1).complains(STEPS);
}

#[test]
fn there_are_no_files_clock_or_environment() {
    for (function, arguments) in [
        ("sleep", "5"),
        ("timestamp", ""),
        ("open_file", "\"rogue.rhai\""),
        ("read_file", "\"rogue.rhai\""),
        ("env", "\"HOME\""),
        ("exit", ""),
    ] {
        load(&on_play(&format!("{function}({arguments});")))
            .exits(2)
            .complains(&format!("there is no function `{function}`"))
            .complains("--> rogue.rhai:3:1");
    }
    load(&on_play(r#"eval("1");"#)).exits(2).complains("eval").complains("--> rogue.rhai:3:1");
}

#[test]
fn a_function_pointer_reaches_no_more_than_a_call() {
    for code in [r#"Fn("sle" + "ep").call(5);"#, r#"Fn("ev" + "al").call("1");"#] {
        failure(&on_play(code), "play red-1");
    }
}

fn importing(folder: &Folder, reference: &str) -> Outcome {
    let script =
        format!("import {reference:?} as other;\nfn on_play(game, play) {{ other::on_play(game, play); }}");
    folder.write("own/rogue.rhai", &script);
    folder.pipe(&["run", "-"], &format!("{}play red-1", TABLE.replace("./", "./own/")))
}

fn neighbours() -> Folder {
    let script = "fn on_play(game, play) { game.say(\"Imported!\"); }";
    Folder::with(&[("outside.rhai", script), ("own/beside.rhai", script), ("own/lib/below.rhai", script)])
}

#[test]
fn a_mod_imports_bundled_mods_and_those_under_its_folder() {
    let folder = neighbours();
    importing(&folder, "skip").succeeds().says("P2 loses the turn.");
    for reference in ["beside", "./beside.rhai", "lib/below", "lib/below.rhai"] {
        importing(&folder, reference).succeeds().says("Imported!");
    }
}

#[test]
fn a_mod_imports_nothing_from_outside_its_folder() {
    let folder = neighbours();
    let absolute = folder.path("outside.rhai");
    for reference in ["../outside", "../outside.rhai", "lib/../../outside.rhai", absolute.to_str().unwrap()] {
        importing(&folder, reference).exits(1).complains("cannot import").complains("own/rogue.rhai:1:1");
    }
    importing(&folder, "outside").exits(1).complains("there is no mod `outside`");
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    let folder = neighbours();
    std::os::unix::fs::symlink("../outside.rhai", folder.path("own/link.rhai")).unwrap();
    std::os::unix::fs::symlink("..", folder.path("own/up")).unwrap();
    for reference in ["link", "./link.rhai", "up/outside.rhai"] {
        importing(&folder, reference).exits(1).complains(&format!("cannot import `{reference}`"));
    }
}

#[test]
fn imports_in_a_circle_are_refused() {
    let folder = Folder::with(&[("own/back.rhai", "import \"rogue\" as rogue;")]);
    importing(&folder, "back").exits(1).complains("mods import each other in a circle: rogue → back → rogue");
}

#[test]
fn nesting_within_every_limit_at_once_is_stopped_before_the_stack_ends() {
    let nested = |inner: &str| format!("{}{inner}{}", "abs(1 * ".repeat(120), ")".repeat(120));
    let deeper = nested("if n > 0 { dive(game, play, n - 1) } else { game.penalty_of(play.card) }");
    let script = format!(
        "fn dive(game, play, n) {{ {deeper} }}\nfn penalty_of(game, play) {{ dive(game, play, 22) }}"
    );
    let error = failure(&script, "play red-1");
    assert!(error["message"].as_str().unwrap().contains("deep"), "{error}");
}
