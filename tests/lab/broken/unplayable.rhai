//! Broken: its card is always forbidden.
card(#{ rank: "bedrock", count: 2 });

fn forbid_play(game, play) {
    "bedrock does not move"
}
