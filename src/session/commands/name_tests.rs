//! A user's action, answer or player overrides a command of the same name.

use tempfile::TempDir;

use super::table::all_commands;
use crate::session::Session;

const ACTIONS: &str = r#"action("hooks", "look", "Has a look."); action("exit", "look", "Gets on.");
    fn look(game, act) { game.say("the action"); }"#;
const QUESTION: &str = r#"fn on_play(game, play) { game.ask(play.player, "Well?", ["hooks", "top", "statement"], "told"); }
    fn told(game, answer) { game.say(`the answer ${answer.choice}`); }"#;

fn table(script: &str, players: &str) -> (Session, TempDir) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("mine.rhai"), script).unwrap();
    let mut session = Session::in_folder(folder.path());
    let players = format!("players {players}");
    for line in ["deck classic+./mine.rhai", &players, "hand P1 red-1 red-2 red-3", "top red-9", "deal"] {
        session.run(line).unwrap();
    }
    (session, folder)
}

#[track_caller]
fn assert_says(session: &mut Session, line: &str, wanted: &str) {
    let text = session.run(line).unwrap().text();
    assert!(text.contains(wanted), "`{line}` gave: {text}");
}

#[track_caller]
fn assert_reopens(session: &mut Session, folder: &TempDir) {
    session.run("/save game.sav").unwrap();
    let mut other = Session::in_folder(folder.path());
    other.run("load game.sav").unwrap();
    assert_eq!(other.run("/log").unwrap().text(), session.run("/log").unwrap().text());
}

#[test]
fn an_action_overrides_a_command() {
    let (mut session, folder) = table(ACTIONS, "2");
    for line in ["hooks", "HOOKS", "P1: hooks", "exit"] {
        assert_says(&mut session, line, "the action");
    }
    assert_says(&mut session, "/hooks", "on_play");
    assert_says(&mut session, "help hooks", "Has a look.");
    assert_says(&mut session, "help /hooks", "running order");
    assert_says(&mut session, "help", "  /hooks ");
    assert_eq!(session.complete("hoo").1, ["hooks"]);
    assert_eq!(session.complete("/hoo").1, ["/hooks"]);
    assert_reopens(&mut session, &folder);
    session.run("expect refused P2: hooks").unwrap();
}

/// `record` runs the test that it writes, so a command that it writes and an action overrides fails here.
#[test]
fn a_game_is_recorded_and_saved_whatever_names_its_actions_take() {
    let action = |name: &str| format!(r#"action("{name}", "look", "Looks.");"#);
    let handler = r#"zone("row"); fn look(game, act) { game.say("the action"); }"#;
    let (mut session, folder) = table("", "2");
    let mut free = Vec::new();
    for command in all_commands() {
        std::fs::write(folder.path().join("one.rhai"), action(command.name) + handler).unwrap();
        match session.run("deck classic+./one.rhai") {
            Ok(_) => free.push(command.name),
            Err(refusal) => assert!(refusal.message().contains("saved games and tests use"), "{refusal}"),
        }
    }
    assert!(["try", "zone", "undo", "save"].iter().all(|name| free.contains(name)));

    let (mut session, folder) = table(&(free.iter().copied().map(action).collect::<String>() + handler), "2");
    free.iter().for_each(|name| assert_says(&mut session, name, "the action"));
    for line in ["/zone row blue-1", "give P2 wild", "score P2 5", "eval game.draw(\"P2\", 1)", "play red-1"]
    {
        session.run(line).unwrap();
    }
    for line in ["/record whole", "/record --position end", "/reload"] {
        session.run(line).unwrap();
    }
    assert_reopens(&mut session, &folder);
}

#[test]
fn an_answer_overrides_a_command_while_it_is_asked_for() {
    let (mut session, folder) = table(QUESTION, "2");
    assert_says(&mut session, "hooks", "on_play");
    assert_says(&mut session, "play red-1 hooks", "the answer hooks");
    session.run("undo").unwrap();
    session.run("play red-2").unwrap();
    assert_says(&mut session, "/hooks", "on_play");
    // The beginning of an answer is not its name.
    assert_says(&mut session, "state", "Top: red-2");
    assert_says(&mut session, "hooks", "the answer hooks");
    assert_reopens(&mut session, &folder);
}

#[test]
fn an_answer_with_a_reserved_name_needs_choose() {
    let (mut session, folder) = table(QUESTION, "2");
    session.run("play red-2").unwrap();
    assert_says(&mut session, "top", "top red-2");
    assert_says(&mut session, "choose top", "the answer top");
    assert_reopens(&mut session, &folder);
}

#[test]
fn an_option_that_the_viewer_does_not_know_overrides_nothing() {
    let (mut session, _folder) = table(&QUESTION.replace(r#""told")"#, r#""told", #{ secret: true })"#), "2");
    session.run("play red-2").unwrap();
    session.run("view P2").unwrap();
    assert_says(&mut session, "hooks", "on_play");
    session.run("view P1").unwrap();
    assert_says(&mut session, "hooks", "the answer hooks");
}

#[test]
fn a_player_may_have_the_name_of_a_command() {
    let asks = QUESTION.replace(r#"["hooks", "top", "statement"]"#, "game.players");
    let (mut session, folder) = table(&asks, "P1 Mark Dealer Eval not only");
    session.run("play red-1").unwrap();
    assert_says(&mut session, "mark", "the answer Mark");
    for name in ["Mark", "Dealer", "Eval", "not", "only"] {
        session.run(&format!("turn {name}")).unwrap();
        assert_says(&mut session, &format!("{name}: draw"), &format!("{name} draws"));
        session.run(&format!("expect event {name} drew")).unwrap();
    }
    session.run("record game").unwrap();
    assert_reopens(&mut session, &folder);
    for name in ["all", "None", "Draw"] {
        let refusal = session.run(&format!("players {name} Bo")).err().unwrap();
        assert!(refusal.message().contains("cannot name a player"), "{refusal}");
    }
}

#[test]
fn a_slash_works_for_every_command() {
    for command in all_commands().filter(|command| !["save", "load", "record"].contains(&command.name)) {
        let [bare, slashed] = ["", "/"].map(|slash| {
            let result = table("", "2").0.run(&format!("{slash}{}", command.name));
            result.map(|reply| reply.text()).map_err(|problem| problem.message().to_owned())
        });
        assert_eq!(bare, slashed, "{}", command.name);
    }
    let (mut session, folder) = table("", "2");
    assert_says(&mut session, r##"/eval game.say("#1")"##, "#1");
    assert_says(&mut session, "P1: /play red-1", "P1 plays red-1");
    assert_says(&mut session, "/save game.sav", "Saved");
    assert_reopens(&mut session, &folder);
}

#[test]
fn a_quoted_word_matches_only_the_values_of_an_event() {
    let (mut session, _folder) = table(&ACTIONS.replace("hooks", "drew"), "2");
    for line in [
        "drew",
        "expect event drew",
        "expect event \"drew\"",
        "draw",
        "expect event drew",
        "expect not event \"drew\"",
    ] {
        session.run(line).unwrap();
    }
}

#[test]
fn a_users_bot_may_have_the_name_of_one_of_ours() {
    let (mut session, folder) = table("", "2");
    let draws = r#"fn choose(view, moves) { moves.filter(|one| one.kind == "draw")[0] }"#;
    std::fs::write(folder.path().join("greedy.rhai"), draws).unwrap();
    assert_says(&mut session, "step greedy.rhai", "P1 draws");
}
