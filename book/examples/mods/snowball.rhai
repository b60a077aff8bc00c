//! A snowball hits the next player, who draws and keeps the turn.
card(#{ rank: "snowball", count: 1, points: 20 });

const SIZE = option("size", 2, 1..=9, "How many cards it costs.");
const MELTS = option("melts", false, "Whether it spares a player with five cards or more.");

card_text("The next player draws {size} cards {if melts: , unless they hold 5 or more}.");
rule_text("The next player draws {size} cards, and still takes their turn.");
rule_text("{if melts: A player who holds 5 cards or more draws nothing.}");

fn on_play(game, play) {
    let target = game.next_player(play.player);
    if !MELTS || game.hand_size(target) < 5 { game.draw(target, SIZE); }
}
