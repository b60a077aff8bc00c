//! The functions that a written mod gets if it needs them.

use super::script::said;
use crate::language::msg;

pub const RISE: &str = "\
// By how much one number card is higher than another.
fn rise(game, card, under) {
    if card.is_number && under?.is_number == true { card.rank - under.rank } else { 0 }
}";

pub const RISE_BY_ORDER: &str = "\
// By how many places one card's rank comes after another's in the deck.
fn rise(game, card, under) {
    if under == () { return 0; }
    game.ranks.index_of(|rank| rank == card.rank) - game.ranks.index_of(|rank| rank == under.rank)
}";

pub const MOST_VOTED: &str = "\
fn most_voted(game, answers) {
    let votes = answers.choices.values();
    let counts = game.players.map(|player| votes.filter(|vote| vote == player).len());
    game.players.filter(|player, index| counts.all(|count| count <= counts[index]))
}";

pub const NUMBER_OF: &str = "\
fn number_of(card) {
    if card?.is_number == true { max(card.rank, 0) } else { 0 }
}";

pub fn roll() -> String {
    let shown = said(msg!("The die shows ${pips}.", pips = "pips"));
    format!("fn roll(game) {{\nlet pips = game.random(6) + 1;\ngame.say({shown});\npips\n}}")
}

pub const SEATED: &str = "\
// The player so many seats to the left, or with a negative number to the right.
fn seated(game, player, seats) {
    let ring = game.seats.filter(|other| other == player || !game.is_out(other));
    ring[(ring.index_of(|other| other == player) + seats % ring.len() + ring.len()) % ring.len()]
}";

pub const MIX_HANDS: &str = "\
fn mix_hands(game, players) {
    let sizes = players.map(|player| game.hand_size(player));
    let cards = [];
    for player in players { cards += game.hand(player); }
    for card in cards { game.store(card); }
    cards = game.shuffle(cards);
    for (player, index) in players { game.put(cards.drain(0, sizes[index]), \"hand\", player); }
}";

/// Those whose `measure` stands in this relation to everyone's.
pub fn extreme(name: &str, measure: &str, relation: &str) -> String {
    let all = format!("game.players.all(|other| game.{measure}(player) {relation} game.{measure}(other))");
    let found = format!("game.players.filter(|player| {all})");
    if measure == "hand_size" {
        return format!("fn {name}(game) {{\n{found}\n}}");
    }
    let level = "if found.len() < game.players.len() { found } else { [] }";
    format!("// Nobody, while all are level.\nfn {name}(game) {{\nlet found = {found};\n{level}\n}}")
}
