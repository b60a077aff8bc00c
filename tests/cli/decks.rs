//! The cards of each bundled deck, with numbers taken from the rules rather than from the deck files.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::game::Game;
use crate::support::Folder;

/// Copies and points of each rank.
type Ranks = BTreeMap<String, (u64, u64)>;

fn sheet(deck: &str) -> Value {
    Folder::new().run(&["show", deck, "--json"]).succeeds().json()
}

fn ranks(deck: &str, side: &str) -> Ranks {
    let mut ranks = Ranks::new();
    for card in sheet(deck)["cards"].as_array().unwrap().iter().filter(|card| card["side"] == side) {
        let points = card["points"].as_u64().unwrap();
        let rank = ranks.entry(card["rank"].as_str().unwrap().to_owned()).or_insert((0, points));
        assert_eq!(rank.1, points, "{card}");
        rank.0 += card["count"].as_u64().unwrap();
    }
    ranks
}

/// Numbers at their face value, and then `(rank, copies, points)`, which win over them.
fn wanted(numbers: impl IntoIterator<Item = u64>, copies: u64, others: &[(&str, u64, u64)]) -> Ranks {
    let numbers = numbers.into_iter().map(|number| (number.to_string(), (copies, number)));
    numbers.chain(others.iter().map(|&(rank, copies, points)| (rank.to_owned(), (copies, points)))).collect()
}

fn totals(ranks: &Ranks) -> (u64, u64) {
    ranks.values().fold((0, 0), |(cards, sum), (copies, points)| (cards + copies, sum + copies * points))
}

#[track_caller]
fn check(deck: &str, wanted: &Ranks, cards: usize) {
    assert_eq!(&ranks(deck, "front"), wanted);
    assert_eq!(Game::after(&format!("deck {deck}\ndeal")).all_cards().len(), cards);
}

fn classic_and(others: &[(&str, u64, u64)]) -> Ranks {
    let classic = [
        ("0", 4, 0),
        ("draw-two", 8, 20),
        ("reverse", 8, 20),
        ("skip", 8, 20),
        ("wild", 4, 50),
        ("wild-draw-four", 4, 50),
    ];
    wanted(1..=9, 8, &[&classic, others].concat())
}

#[test]
fn classic() {
    let cards = classic_and(&[]);
    check("classic", &cards, 108);
    assert_eq!(totals(&cards), (108, 1_240));
}

#[test]
fn minecraft_and_house() {
    let cards = classic_and(&[("creeper", 4, 50)]);
    check("minecraft", &cards, 112);
    check("house", &cards, 112);
    assert_eq!(totals(&cards), (112, 1_440));
    let house = sheet("house");
    for name in ["stacking", "seven-zero", "jump-in", "draw-until-playable"] {
        assert!(house["mods"].as_array().unwrap().iter().any(|loaded| loaded["name"] == name), "{name}");
    }
}

#[test]
fn minecraft_mobs() {
    let others = [
        ("0", 4, 0),
        ("draw-two", 8, 20),
        ("enderman", 8, 20),
        ("skeleton", 8, 20),
        ("wild-draw-four", 4, 50),
        ("creeper", 4, 50),
        ("craft", 4, 50),
        ("zombie", 4, 50),
    ];
    let cards = wanted(1..=9, 8, &others);
    check("minecraft-mobs", &cards, 116);
    assert_eq!(totals(&cards), (116, 1_640));
}

#[test]
fn flip() {
    let both = [("reverse", 8, 20), ("flip", 8, 20), ("wild", 4, 40)];
    let light = [("draw-one", 8, 10), ("skip", 8, 20), ("wild-draw-two", 4, 50)];
    let dark = [("draw-five", 8, 20), ("skip-everyone", 8, 30), ("wild-draw-color", 4, 60)];
    check("flip", &wanted(1..=9, 8, &[both, light].concat()), 112);
    assert_eq!(ranks("flip", "back"), wanted(1..=9, 8, &[both, dark].concat()));
}

#[test]
fn no_mercy() {
    let others = [
        ("draw-two", 12, 20),
        ("skip", 12, 20),
        ("reverse", 12, 20),
        ("discard-all", 12, 20),
        ("draw-four", 8, 20),
        ("skip-everyone", 8, 20),
        ("wild-reverse-draw-four", 8, 50),
        ("wild-color-roulette", 8, 50),
        ("wild-draw-six", 4, 50),
        ("wild-draw-ten", 4, 50),
    ];
    check("no-mercy", &wanted(0..=9, 8, &others), 168);
    assert_eq!(sheet("no-mercy")["target"], 1_000);
}

#[test]
fn all_wild() {
    let cards = [
        ("wild", 54, 20),
        ("reverse", 14, 50),
        ("skip", 14, 50),
        ("draw-two", 10, 50),
        ("skip-two", 6, 50),
        ("draw-four", 6, 50),
        ("targeted-draw-two", 4, 50),
        ("forced-swap", 4, 50),
    ];
    check("all-wild", &wanted([], 0, &cards), 112);
    assert_eq!(sheet("all-wild")["colors"], serde_json::json!([]));
}

#[test]
fn crazy_eights() {
    let others = [("8", 4, 50), ("ace", 4, 1), ("jack", 4, 10), ("queen", 4, 10), ("king", 4, 10)];
    check("crazy-eights", &wanted(2..=10, 4, &others), 52);
    for (players, cards) in [(2, 7), (3, 5)] {
        assert_eq!(
            Game::after(&format!("deck crazy-eights\nplayers {players}\ndeal")).hand("P1").len(),
            cards
        );
    }
}

#[test]
fn mau_mau() {
    let courts = [("jack", 4, 20), ("queen", 4, 3), ("king", 4, 4), ("ace", 4, 11)];
    check("mau-mau", &wanted(7..=10, 4, &courts), 32);
    assert_eq!(sheet("mau-mau")["hand_size"], 5);
}

#[test]
fn nether_adds_at_least_six_cards_to_minecraft() {
    let (nether, minecraft) = (ranks("nether", "front"), ranks("minecraft", "front"));
    assert!(minecraft.iter().all(|(rank, cards)| nether.get(rank) == Some(cards)));
    assert!(nether.len() >= minecraft.len() + 6);
}
