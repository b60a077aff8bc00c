//! An action card or a wild that is turned up at the start has no effect, or goes back for another card.
//! It knows the bundled cards; the effect of any other card can only be avoided by putting it back.
const RULE = option("rule", "ignored", ["ignored", "put-back", "applies"],
    "Whether such a card stays with no effect, goes back, or has its usual effect.");
const WILDS = option("wilds", true, "Whether a wild may open. If not, it goes back whatever the rule.");

if RULE == "ignored" {
    for name in ["skip", "reverse", "draw-two", "skeleton", "enderman"] {
        set_option(name, "at_start", false);
    }
}

if RULE == "put-back" {
    rule_text("If that is {if deck.actions: any {deck.actions}, or} a wild, shuffle it back and turn up another.",
        #{ replaces: ["opening", "opening-wild"] });
}
rule_text("{unless wilds: If it is a wild, shuffle it back and turn up another.}", #{ replaces: "opening-wild" });

fn forbid_open(game, opening) {
    RULE == "put-back" && !opening.card.plain || !WILDS && opening.card.wild
}
