//! Facing a penalty, a Reverse that matches sends it back to whoever sent it, and a Skip that matches
//! passes it on to the next player. A deflected card can no longer be challenged.
const BACK = option("back", ["reverse", "enderman"], "The ranks that send a penalty back.");
const ONWARD = option("onward", ["skip", "skeleton"], "The ranks that pass it on.");
const EXCEPT = option("except", [], "The ranks whose penalty cannot be deflected.");

memory("sender", ());

rule_title("Deflecting");
rule_text(`{if back as cards: If you face a penalty, any {back as cards} that matches sends it back to its
    sender.}`);
rule_text(`{if onward as cards: If you face a penalty, any {onward as cards} that matches passes it on to the
    next player.}`);
rule_text("{if except as cards: The penalty of any {except as cards} cannot be deflected.}");
rule_text(`{if +wild-draw-four: {if wild-draw-four.bluffing is challenge: A deflected card cannot be
    challenged.}}`);

fn allow_response(game, play) {
    (play.card.rank in BACK || play.card.rank in ONWARD) && game.penalty.card?.rank !in EXCEPT
}

fn on_penalty(game, penalty) {
    game.memory.sender = penalty.from;
}

// A penalty that has been answered goes to the next player unless it is sent elsewhere.
fn on_play(game, play) {
    if play.card.rank in BACK && game.penalty != () && game.penalty.redirected {
        game.send_penalty(game.memory.sender);
    }
}
