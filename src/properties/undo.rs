//! Going back and forth in a game changes nothing.

use proptest::prelude::*;

use super::{commands, config, lengths, load, shedding_tables, tables};
use crate::session::Session;

fn assert_undoes_and_redoes(deck: &str, players: usize, seed: u64, moves: usize) {
    let rules = load(deck).unwrap();
    let mut session = Session::at_table(&rules, players, seed);
    let mut states = vec![session.state()];
    for command in commands(&rules, players, seed).iter().take(moves) {
        session.run(command).unwrap();
        states.push(session.state());
    }
    let backward = states.iter().rev().skip(1).map(|state| ("undo", state));
    for (command, state) in backward.chain(states[1..].iter().map(|state| ("redo", state))) {
        session.run(command).unwrap();
        assert_eq!(&session.state(), state);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn undo_and_redo_pass_through_the_same_positions((deck, players, seed) in tables(), moves in lengths(90)) {
        assert_undoes_and_redoes(deck, players, seed, moves);
    }
}

#[test]
fn so_they_do_with_zones_polls_and_statuses() {
    for (deck, players, seed) in shedding_tables() {
        assert_undoes_and_redoes(&deck, players, seed, 90);
    }
}
