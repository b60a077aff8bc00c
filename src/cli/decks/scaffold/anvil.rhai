//! An anvil falls on the opponent with the fewest cards, who draws some more.

// An option has a name, a default, the allowed values and a line of help.
const WEIGHT = option("weight", 2, 1..=9, "How many cards the anvil costs.");

// The words on the card and in `wildcraft show my-deck`. `{weight}` is filled in from the option.
card_text("The opponent with the fewest cards draws {weight} cards.");

// The engine calls `on_play` when this card is played. `play` has `player` and `card`.
fn on_play(game, play) {
    let leader = game.next_player(play.player);
    for player in game.opponents(play.player) {
        if game.hand_size(player) < game.hand_size(leader) {
            leader = player;
        }
    }
    game.say(`An anvil falls on ${leader}!`);
    game.draw(leader, WEIGHT);
}
