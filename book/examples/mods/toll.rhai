//! A wild: every other player chooses between drawing two cards and showing their hand.
card(#{ rank: "toll", wild: true, count: 2, points: 50 });

fn on_play(game, play) {
    for player in game.opponents(play.player) {
        game.ask(player, "Pay two cards, or show your hand?", ["pay", "show"], "settle");
    }
}

fn settle(game, answer) {
    if answer.choice == "pay" {
        game.draw(answer.player, 2);
    } else {
        game.show_hand(answer.player);
    }
}
