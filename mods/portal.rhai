//! A wild: its player picks who goes next, and play goes on from there.
card(#{ rank: "portal", wild: true, count: 2, points: 50 });

card_text("Pick who goes next.");
rule_text("Pick any other player to go next. Play goes on from them.");

fn on_play(game, play) {
    game.ask(play.player, "Who goes next?", game.opponents(play.player), "travel");
}

fn travel(game, answer) {
    game.give_turn(answer.choice);
}

art(`
    x = #9fe0ff
    ....ssssss....
    ..sssSssSsss..
    .ssSppppppSss.
    .ssppxxxxppss.
    sSppxppppxppSs
    sspxppiippxpss
    sspxpiwwipxpss
    sSpxpiwppxppSs
    sspxppixxpppss
    ssppxpppppipss
    sSpppxxxxippSs
    ssppppppppppss
    SSSSSSSSSSSSSS
`);
