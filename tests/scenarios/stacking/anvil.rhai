//! Anvil: the next player draws 3 cards and loses the turn.
card(#{ rank: "anvil", count: 1, points: 20 });

fn penalty_of(game, play) { 3 }
