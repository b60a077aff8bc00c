//! Facing a draw penalty, a player may add a card of the same rank and pass the sum on; `draw` takes it
//! all and loses the turn. It works for any card that gives a penalty. A card of another rank, where
//! `cross` allows one, must still match the top card.
const CROSS = option("cross", "none", ["none", "up", "any"],
    "Which other penalty cards may be added: none, those of equal or greater size, or any.");
const EXCEPT = option("except", [], "The ranks that can neither be added nor be added to.");

rule_title("Stacking");
rule_text(switch CROSS {
    "none" => "If you face a penalty, you may answer it by playing a penalty card of the same kind.",
    "up" => `If you face a penalty, you may answer it by playing any card whose penalty is at least as large as
        the last one's.`,
    "any" => "If you face a penalty, you may answer it by playing any card that gives a penalty.",
});
rule_text("{unless cross is none: {unless +stack-any-color: It must still match the top card, or be a wild.}}");
rule_text("The next player then faces the sum. Whoever does not answer draws it all and loses the turn.");
rule_text("{if except as cards: No {except as cards} may be added, or added to.}");

fn allow_response(game, play) {
    let size = game.penalty_of(play.card);
    if size == 0 { return false; }
    let last = game.penalty.card;
    if play.card.rank in EXCEPT || last?.rank in EXCEPT { return false; }
    switch CROSS {
        "none" => play.card.rank == last?.rank,
        "up" => last == () || size >= game.penalty_of(last),
        "any" => true,
    }
}
