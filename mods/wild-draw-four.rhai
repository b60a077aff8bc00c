//! A wild: the next player draws cards and loses the turn. It is honest only if its player holds no
//! card of the colour in play. The victim may challenge, and then sees the hand: a bluffer draws the
//! cards instead, but a wrong challenger draws more. Turned up at the start, it goes back.
card(#{ rank: "wild-draw-four", wild: true, count: 4, points: 50, aliases: ["+4"] });

const CARDS = option("cards", 4, 1..=50, "How many cards the next player draws.");
const EXTRA = option("extra", 2, 0..=50, "How many more a wrong challenger draws.");
const RULE = option("bluffing", "challenge", ["challenge", "forbidden", "free"],
    "Whether a bluff can be challenged, may not be played, or is no bluff at all.");

secret_memory("bluffed", false);

fn penalty_of(game, play) { CARDS }

fn forbid_open(game, opening) { true }

fn is_bluff(game, play) {
    RULE != "free" && game.holds(play.player, game.color)
}

fn forbid_play(game, play) {
    if RULE == "forbidden" && is_bluff(game, play) { `${play.card} may not be played while holding a ${game.color} card` }
}

fn before_play(game, play) {
    game.memory.bluffed = is_bluff(game, play);
}

fn on_penalty(game, penalty) {
    if RULE == "challenge" && !penalty.redirected {
        game.ask_victim("Accept the cards, or challenge?", ["accept", "challenge"], "settle");
    }
}

fn settle(game, answer) {
    if answer.choice == "accept" { return; }
    let accused = game.penalty.from;
    game.show_hand(accused, answer.player);
    if game.memory.bluffed {
        game.say("It was a bluff!");
        game.charge_penalty(accused);
    } else {
        game.say("It was honest.");
        game.add_penalty(EXTRA);
    }
}
