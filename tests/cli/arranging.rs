//! Arranging before a deal, and during a round.

use serde_json::json;

use crate::game::{Game, TABLE, events, strings};

#[test]
fn what_is_not_arranged_is_dealt_at_random() {
    let game = Game::after("hand P1 red-5 wild\ngive P1 blue-1\ndeal");
    assert_eq!(game.hand("P1"), ["blue-1", "red-5", "wild"]);
    assert_eq!(["P2", "P3", "P4"].map(|player| game.hand(player).len()), [7, 7, 7]);
    assert_eq!(game.all_cards(), Game::after("deal").all_cards());
}

#[test]
fn an_arranged_deal_opens_on_a_number_and_the_last_seat_deals() {
    let mut game = Game::after("");
    for seed in 0..30 {
        let answer = game.run(&format!("seed {seed}\nscore P2 1\ndeal"));
        assert!(events(&answer, "drew-for-dealer").is_empty());
        assert!(game.state["top"].as_str().unwrap().ends_with(|last: char| last.is_ascii_digit()));
        assert_eq!([&game.state["dealer"], &game.state["turn"]], ["P4", "P1"]);
    }
}

#[test]
fn an_arrangement_holds_for_one_deal() {
    let mut game = Game::after("deck classic\nhand P1 red-5\ntop red-9\ndeal\nplay red-5");
    game.run("deal");
    assert_eq!(game.hand("P1").len(), 7);
}

#[test]
fn dealer_turn_direction_and_score_can_be_set_before_or_after_the_deal() {
    assert_eq!(Game::after("dealer P2\ndeal").state["turn"], "P3");
    let settings = "dealer P2\nturn P4\ndirection right\nscore P3 120";
    for commands in [format!("{settings}\ndeal"), format!("top red-1\ndeal\n{settings}")] {
        let state = Game::after(&commands).state.clone();
        assert_eq!([&state["dealer"], &state["turn"], &state["direction"]], ["P2", "P4", "right"]);
        assert_eq!(state["scores"]["P3"], 120);
    }
}

#[test]
fn top_has_no_effect_and_flip_has_one() {
    let top = Game::after("top red-draw-two\ndeal");
    assert_eq!((top.hand("P1").len(), &top.state["turn"]), (7, &json!("P1")));
    let flip = Game::after("deck classic\nflip red-draw-two\ndeal");
    assert_eq!((flip.hand("P1").len(), &flip.state["turn"]), (9, &json!("P2")));
}

#[test]
fn further_cards_of_flip_follow_one_that_is_put_back() {
    let answer = Game::after("flip wild-draw-four blue-3").run("deal");
    assert_eq!(events(&answer, "put-back")[0]["card"], "wild-draw-four");
    assert_eq!(answer["state"]["discard"], json!(["blue-3"]));
}

#[test]
fn turn_and_direction_apply_after_the_opening_card() {
    let game = Game::after("flip red-reverse\nturn P2\ndirection left\ndeal");
    assert_eq!([&game.state["turn"], &game.state["direction"]], ["P2", "left"]);
}

#[test]
fn a_wild_on_top_needs_its_colour() {
    let mut game = Game::after("");
    game.refuses("illegal", "top wild");
    game.run("top wild blue\ndeal");
    assert_eq!([&game.state["top"], &game.state["color"]], ["wild", "blue"]);
    assert!(game.state["question"].is_null());
}

#[test]
fn pile_only_puts_the_rest_under_the_top_card() {
    for commands in ["top red-9\npile only red-1 blue-2\ndeal", "top red-9\ndeal\npile only red-1 blue-2"] {
        let mut game = Game::after(commands);
        assert_eq!(game.pile(), ["red-1", "blue-2"]);
        let discard = strings(&game.state["discard"]);
        assert_eq!((discard[0], discard.len()), ("red-9", 112 - 4 * 7 - 2));
        game.run("pile only");
        assert!(game.pile().is_empty());
    }
}

#[test]
fn arranging_never_makes_a_card() {
    for mut game in [Game::after(""), Game::after(TABLE)] {
        for command in ["hand P1 red-0 red-0", "give P1 red-0 red-0", "pile red-1 red-1 red-1"] {
            game.refuses("illegal", command);
        }
        game.refuses("syntax", "give P1 zombie");
    }
    Game::after("hand P1 red-0").refuses("illegal", "top red-0");
}

#[test]
fn flip_is_refused_during_a_round() {
    Game::after(TABLE).refuses("illegal", "flip red-skip");
}

#[test]
fn editing_a_round_sets_off_no_hook_and_loses_no_card() {
    let mut game = Game::after(TABLE);
    let cards = game.all_cards();
    game.run("give P2 creeper\nhand P3 blue-5\ntop red-skip\npile blue-8 blue-9");
    assert_eq!(game.hand("P2"), ["creeper", "green-2", "green-3", "red-1"]);
    assert_eq!([&game.state["top"], &game.state["turn"]], ["red-skip", "P1"]);
    assert_eq!(game.pile()[..2], ["blue-8", "blue-9"]);
    game.refuses("illegal", "catch P3");
    assert_eq!(game.all_cards(), cards);
}

#[test]
fn a_card_comes_from_the_piles_before_another_hand() {
    let mut game = Game::after(TABLE);
    game.run("give P3 red-1");
    assert_eq!(game.hand("P2"), ["green-2", "green-3", "red-1"]);
    game.run("give P3 red-1");
    assert_eq!(game.hand("P3"), ["blue-5", "red-1", "red-1", "yellow-4", "yellow-6"]);
    assert_eq!(game.hand("P2").len(), 3);
    assert!(!game.hand("P2").contains(&"red-1"));
}
