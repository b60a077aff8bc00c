//! Listing the whole plays of a hand of 20 stays within the mods' allowance, counted in script steps.

use super::load;
use crate::engine::limits::MAX_COMBINATIONS;
use crate::engine::{Arrangement, Game, Plan, Player, Referee, Wanted};
use crate::script::limits::MAX_FUEL;
use crate::session::default_names;

const SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];
const P1: Player = Player(0);

/// The length of each play that is listed for P1, who holds these cards, and the steps that it takes.
fn listing(deck: &str, top: Option<&str>, hand: &[String]) -> (Vec<usize>, u64) {
    let rules = load(deck).unwrap();
    let catalog = rules.catalog();
    let card = |name: &str| {
        let (face, _) = catalog.all_faces().find(|(_, info)| info.name == name).unwrap();
        Wanted { face, back: None }
    };
    assert_eq!(hand.len(), 20);
    let mut wishes =
        vec![Arrangement::Hand(P1, hand.iter().map(|name| card(name)).collect()), Arrangement::Turn(P1)];
    wishes.extend(top.map(|top| Arrangement::Top(card(top), None)));
    let plan = wishes.iter().fold(Plan::default(), |plan, wish| plan.with(wish, catalog).unwrap());
    let mut game = Game::new(catalog, default_names(4), 1);
    let mut referee = Referee::new(&mut game, &*rules.host);
    referee.deal(&plan).unwrap();
    let mut moves = Vec::new();
    referee.judge().moves_of(P1, &mut moves).unwrap();
    let lengths = moves.iter().map(|legal| legal.kind.cards().len()).filter(|&length| length > 0);
    (lengths.collect(), MAX_FUEL - rules.host.fuel())
}

fn cards(suits: &[&str], ranks: &[&str]) -> Vec<String> {
    suits.iter().flat_map(|suit| ranks.iter().map(move |rank| format!("{suit}-{rank}"))).collect()
}

#[test]
fn every_set_is_listed_with_steps_to_spare() {
    let (plays, steps) = listing("president", None, &cards(&SUITS, &["3", "4", "5", "6", "7"]));
    // Each of five ranks has 15 sets.
    assert_eq!(plays.len(), 75);
    assert!(steps < MAX_FUEL / 10, "{steps}");
}

#[test]
fn the_hand_with_the_most_runs_is_cut_off_within_the_limits() {
    // Every card is next to others, so there are millions of runs.
    let (plays, steps) = listing("switch", Some("clubs-9"), &cards(&SUITS, &["3", "4", "5", "6", "7"]));
    // Five clubs begin one, and a card leads on to three of its rank and its neighbours in its suit.
    let of_length = |wanted: usize| plays.iter().filter(|&&length| length == wanted).count();
    assert_eq!([1, 2, 3].map(of_length), [5, 23, 84]);
    assert!(plays.len() <= MAX_COMBINATIONS, "{}", plays.len());
    assert!(steps < MAX_FUEL * 6 / 10, "{steps}");
}
