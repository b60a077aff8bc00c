//! How moves are typed.

use crate::game::{Game, TABLE, assert_has, events, strings};

#[test]
fn cards_are_accepted_as_people_type_them() {
    let mut game =
        Game::after("hand P1 red-5 red-draw-two red-skip wild wild-draw-four creeper\ntop red-9\ndeal");
    let spellings: [(&str, &[&str]); 6] = [
        ("red-5", &["red-5", "Red 5", "r5", "R5", "5 red", "red5", "\"red 5\""]),
        ("red-draw-two", &["red +2", "r+2", "+2 red", "red draw two", "+2"]),
        ("red-skip", &["red skip", "skip red", "skip"]),
        ("wild", &["wild", "WILD"]),
        ("wild-draw-four", &["+4", "wild draw four", "four"]),
        ("creeper", &["creep"]),
    ];
    for (card, typed) in spellings {
        for spelling in typed {
            game.run(&format!("play {spelling}"));
            assert_eq!(game.state["top"], card, "{spelling}");
            game.run("undo");
        }
    }
    assert_eq!(game.refuses("syntax", "play dra"), "`dra` could be red-draw-two or wild-draw-four");
}

#[test]
fn arranging_takes_the_same_spellings() {
    let game = Game::after("hand P1 Red 5 b7 3 green yellow +2 +4\ntop 9 red\ndeal");
    assert_eq!(game.hand("P1"), ["blue-7", "green-3", "red-5", "wild-draw-four", "yellow-draw-two"]);
    assert_eq!(game.state["top"], "red-9");
}

#[test]
fn a_refusal_gives_its_reason() {
    let mut game = Game::after(TABLE);
    assert_eq!(game.refuses("illegal", "play blue-1"), "blue-1 matches neither red nor 9");
    assert_eq!(game.refuses("illegal", "play red-2"), "P1 holds no red-2");
    assert_eq!(game.refuses("illegal", "P2: play red-1"), "it is P1's turn, not P2's");
    assert_eq!(game.refuses("illegal", "pass"), "there is no passing without drawing");
    game.run("play wild");
    assert_eq!(game.refuses("illegal", "draw"), "P1 must answer first: Which colour?");
    assert_eq!(game.refuses("illegal", "P2: blue"), "the question is for P1, not for P2");
    game.refuses("illegal", "choose purple");
}

#[test]
fn a_typo_gets_a_suggestion() {
    let mut game = Game::after(TABLE);
    for (typo, meant) in
        [("plya red-5", "`play`"), ("give P1 creepre", "`creeper`"), ("deck clasic", "`classic`")]
    {
        assert_has(&game.send(typo)["error"]["help"].to_string(), &["did you mean", meant]);
    }
}

#[test]
fn an_option_alone_answers_the_question() {
    let mut game = Game::after(&format!("deck minecraft-mobs\n{}", TABLE.replace("wild", "zombie")));
    game.run("play zombie\nP3\ngreen");
    assert_eq!(game.hand("P1"), ["blue-5", "yellow-4", "yellow-6"]);
    let word_by_word = game.state.clone();
    game.run("undo 3\nplay zombie P3 green");
    assert_eq!(game.state, word_by_word);
}

#[test]
fn a_chain_is_all_or_nothing() {
    let mut game = Game::after(TABLE);
    game.refuses("illegal", "play wild blue uno");
    // The second move would be P1's too, and the turn has gone on.
    game.refuses("illegal", "play red-5 draw");
    game.run("hand P1 wild blue-1\nplay wild blue uno");
    assert_eq!(game.state["color"], "blue");
    game.refuses("illegal", "P3: catch P1");
}

#[test]
fn the_mover_is_the_awaited_player_or_else_the_only_one_who_can() {
    let mut game = Game::after(&format!("{TABLE}hand P1 red-5 red-7\nplay red-5"));
    assert_eq!(game.run("uno")["events"][0]["player"], "P1");
    assert_eq!(game.run("undo\ncatch P1")["events"][0]["player"], "P2");
    assert_eq!(game.run("undo\nP3: catch P1")["events"][0]["player"], "P3");
    assert_eq!(game.hand("P1"), ["red-7", "yellow-1", "yellow-2"]);
    assert_eq!(game.state["turn"], "P2");
}

#[test]
fn a_move_that_several_others_could_make_needs_its_mover() {
    let mut game = Game::after("hand P1 wild red-7\ntop red-9\ndeal\nplay wild");
    assert_eq!(game.send("catch P1")["ok"], false);
    assert_eq!(events(&game.run("P4: catch P1"), "drew")[0]["player"], "P1");
}

#[test]
fn a_late_catch_is_illegal() {
    let mut game = Game::after(&format!("{TABLE}hand P1 red-5 red-7\nplay red-5\nplay red-1"));
    game.refuses("illegal", "P3: catch P1");
}

#[test]
fn commas_join_cards_into_one_move() {
    let mut game = Game::after(&format!("deck classic+multi-play\n{TABLE}give P1 green-5"));
    game.run("play red-5, green-5");
    assert_eq!(strings(&game.state["discard"]), ["green-5", "red-5", "red-9"]);
    Game::after(&format!("{TABLE}give P1 green-5")).refuses("illegal", "play red-5, green-5");
}

#[test]
fn a_card_with_two_faces_can_be_named_by_both() {
    let mut game = Game::after("deck flip\nhand P1 red-5 red-5 blue-1\ntop red-9\ndeal");
    let backs: Vec<String> =
        strings(&game.state["backs"]["hands"]["P1"]).into_iter().map(str::to_owned).collect();
    assert_ne!(backs[0], backs[1]);
    game.run(&format!("play red-5/{}", backs[1]));
    assert_eq!(strings(&game.state["backs"]["hands"]["P1"]), [&backs[0], &backs[2]]);
}
