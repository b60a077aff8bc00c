//! `step` and `until`: bots make the moves.

use crate::game::{Game, TABLE, events};

fn plays_to_a_champion(deck: &str, cards: usize) {
    for players in [2, 4, 10] {
        let mut game = Game::after(&format!("deck {deck}\nplayers {players}\nseed 1\ndeal"));
        let answer = game.run("step match");
        let rounds = events(&answer, "round-ended");
        assert_eq!(game.state["round"], rounds.len());
        assert!(rounds.iter().all(|round| round["ending"] == "out-of-cards"), "{rounds:?}");
        assert_eq!(game.state["phase"], "match-over");
        let champion = game.state["winner"].as_str().expect("a champion");
        let scores = game.state["scores"].as_object().unwrap();
        assert_eq!(scores.len(), players);
        for (player, score) in scores {
            assert_eq!(score.as_i64().unwrap() >= 500, player == champion, "{scores:?}");
        }
        assert!(game.hand(champion).is_empty());
        assert_eq!(game.all_cards().len(), cards);
        game.refuses("illegal", "draw");
    }
}

#[test]
fn classic_plays_to_a_champion() {
    plays_to_a_champion("classic", 108);
}

#[test]
fn minecraft_plays_to_a_champion() {
    plays_to_a_champion("minecraft", 112);
}

#[test]
fn minecraft_mobs_plays_to_a_champion() {
    plays_to_a_champion("minecraft-mobs", 116);
}

#[test]
fn step_makes_that_many_moves() {
    let mut game = Game::after(&format!("{TABLE}hand P1 red-5 blue-1 blue-2\nstep"));
    assert_eq!(game.state["top"], "red-5");
    game.run("step 2");
    assert_eq!(game.state["top"], "red-1");
    assert_eq!(game.hand("P3"), ["blue-5", "yellow-1", "yellow-4", "yellow-6"]);
}

#[test]
fn step_round_stops_at_the_end_of_the_round() {
    let mut game = Game::after("deal");
    assert_eq!(events(&game.run("step round"), "round-ended")[0]["ending"], "out-of-cards");
    assert_eq!(game.state["phase"], "round-over");
    assert_eq!(game.state["round"], 1);
}

#[test]
fn bots_play_the_same_however_the_steps_are_cut() {
    let whole = Game::after("seed 4\ndeal\nstep 20");
    assert_eq!(Game::after("seed 4\ndeal\nstep 7\nstep 5\nundo\nstep 13").state, whole.state);
}

#[test]
fn until_stops_at_an_event() {
    let mut game = Game::after(&format!("{TABLE}pile creeper"));
    let answer = game.run("until drew creeper");
    assert_eq!(events(&answer, "revealed").len(), 1);
    assert_eq!(game.state["round"], 1);
    assert_eq!(game.run("undo\nuntil mod creeper")["events"], answer["events"]);
}

#[test]
fn until_stops_at_a_mod_that_only_offers_a_move() {
    let mut game = Game::after(&format!("{TABLE}hand P1 red-5 blue-1\nuntil mod uno-call"));
    assert_eq!(game.state["top"], "red-5");
    assert_eq!(game.send("until mod missing")["ok"], false);
}
