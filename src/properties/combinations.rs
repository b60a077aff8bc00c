//! House rules play together, on any deck, with no fault and no dead end.

use super::{SHEDDING_GAMES, load, seated, soak, with_everything};
use crate::deck::{FileKind, bundled};
use crate::engine::{Ending, Rng};
use crate::lab::check::Exploration;

const HOUSE_RULES: [&str; 22] = [
    "stacking",
    "deflect",
    "seven-zero",
    "jump-in",
    "multi-play",
    "draw-until-playable",
    "forced-play",
    "clean-finish",
    "no-bluff",
    "free-draw-four",
    "mercy",
    "hand-limit",
    "open-hands",
    "teams",
    "low-score",
    "survivor",
    "revenge",
    "bomb",
    "misplay",
    "double-score",
    "shuffle-seats",
    "uno-call+uno-call.false_call=1",
];

const TABLES: [usize; 4] = [2, 3, 4, 10];
const WILDNESS: [usize; 4] = [25, 10, 50, 100];

fn has_few_seats(spec: &str) -> bool {
    SHEDDING_GAMES.iter().chain(&["mau-mau"]).any(|deck| spec.starts_with(deck))
}

/// Whether a deck turns a house rule away, with a reason.
fn is_refused(deck: &str, rule: &str) -> bool {
    // With nothing but wilds it is refused at the deal.
    (deck, rule) == ("all-wild", "clean-finish")
        || load(&format!("{deck}+{rule}")).is_err_and(|refusal| refusal.message().contains("conflicts with"))
}

/// Plays two rounds at each table that the deck seats, or up to the turn cap, which wild moves often reach.
fn play_through(spec: &str, seed: u64, wildness_at: impl Fn(usize) -> usize) {
    let rules = match load(spec) {
        Err(refusal) if spec.contains("no-bluff") && spec.contains("free-draw-four") => {
            assert!(refusal.message().contains("conflicts with"), "{refusal}");
            return;
        }
        loaded => loaded.unwrap_or_else(|problem| panic!("{spec}: {problem}")),
    };
    for (place, players) in TABLES.into_iter().enumerate() {
        if let Err(refusal) = rules.catalog().check_table(players) {
            let seats_four = rules.catalog().check_table(4).is_ok();
            assert!(seats_four && (spec.contains("teams") || has_few_seats(spec)), "{spec}: {refusal}");
            continue;
        }
        let wildness = wildness_at(place);
        let trail = Exploration { players, seed, rounds: 2, wildness }.run(&*rules.host, |_, _| {});
        if let Some(fault) = trail.fault {
            panic!("{spec}, {players} players, seed {seed}, wildness {wildness}: {fault}");
        }
    }
}

/// A round among `random` bots, under the deck's own turn cap, must end before that cap.
fn assert_plays_to_an_end(spec: &str, seed: u64) {
    let rules = load(spec).unwrap();
    let exploration = Exploration { players: seated(&rules, 4), seed, rounds: 1, wildness: 0 };
    let trail = exploration.run(&*rules.host, |_, _| {});
    assert_eq!(trail.fault, None, "{spec}, seed {seed}");
    assert!(matches!(trail.endings[..], [ending] if ending != Ending::TurnCap), "{spec}, seed {seed}");
}

#[test]
fn every_deck_plays_to_an_end() {
    for (seed, deck) in (0..).zip(bundled::names(FileKind::Deck).repeat(soak() as usize)) {
        assert_plays_to_an_end(deck, seed);
    }
}

#[test]
fn every_pair_of_house_rules_plays_to_an_end() {
    for (index, first) in HOUSE_RULES.iter().enumerate() {
        let deck = format!("minecraft+{first}");
        for second in HOUSE_RULES[index + 1..].iter().filter(|second| !is_refused(&deck, second)) {
            assert_plays_to_an_end(&format!("{deck}+{second}"), index as u64);
        }
    }
}

#[test]
fn no_pair_of_house_rules_has_a_fault_under_wild_moves() {
    for (index, first) in HOUSE_RULES.iter().enumerate() {
        for (other, second) in HOUSE_RULES.iter().enumerate().skip(index + 1) {
            let spec = format!("minecraft+max_turns=600+{first}+{second}");
            for repeat in 0..soak() as usize {
                let seed = 1_000_000 * repeat + index * HOUSE_RULES.len() + other;
                play_through(&spec, seed as u64, |_| WILDNESS[repeat % WILDNESS.len()]);
            }
        }
    }
}

/// The first set is empty, and the others have 3 to 12 house rules.
fn play_sets(deck: &str, max_turns: u32, sets: usize, rng: &mut Rng) {
    for set in 0..sets * soak() as usize {
        let mut rules = HOUSE_RULES;
        rng.shuffle(&mut rules);
        let size = if set == 0 { 0 } else { 3 + rng.below(10) };
        let fitting = rules[..size].iter().filter(|rule| !is_refused(deck, rule));
        let spec =
            fitting.fold(format!("{deck}+max_turns={max_turns}"), |spec, rule| format!("{spec}+{rule}"));
        // One wildness to a table, moving on with each set: four sets meet all sixteen pairs.
        play_through(&spec, set as u64, |place| WILDNESS[(set + place) % WILDNESS.len()]);
    }
}

#[test]
fn no_larger_set_has_a_fault_on_any_deck() {
    let mut rng = Rng::new(1, 0);
    for deck in bundled::names(FileKind::Deck).into_iter().filter(|deck| !SHEDDING_GAMES.contains(deck)) {
        play_sets(deck, 600, 4, &mut rng);
    }
}

/// Their moves cost more to list, so their rounds are cut shorter.
#[test]
fn no_larger_set_has_a_fault_on_games_with_zones_whole_plays_and_polls() {
    let mut rng = Rng::new(2, 0);
    for deck in SHEDDING_GAMES.into_iter().chain([with_everything("classic").as_str()]) {
        play_sets(deck, 100, 3, &mut rng);
    }
}
