//! Lightning strikes the table: everyone else draws a card.
card(#{ rank: "lightning", wild: true, count: 4, points: 50 });

const CARDS = option("cards", 1, 1..=5, "How many cards each opponent draws.");
card_text("Everyone else draws {cards} cards.");

fn on_play(game, play) {
    game.say("Lightning strikes!");
    for player in game.opponents(play.player) {
        game.draw(player, CARDS);
    }
}
