//! Samples of declarations, for the page on mod files.
// ANCHOR: options
const CARDS = option("cards", 2, 1..=9, "How many cards it costs.");
const AIM = option("aim", "next", ["next", "leader"], "Whom it hits.");
const LOUD = option("loud", true, "Whether it is announced.");
const RANKS = option("ranks", ["skip", "reverse"], "The ranks that set it off.");
// ANCHOR_END: options
// ANCHOR: relations
needs("uno-call");
after("stacking");
conflicts("mercy", "one puts out the players whom the other helps");
set_option("uno-call", "penalty", 4);
seats([3, 4, 5], "it takes a small crowd");
// ANCHOR_END: relations

// ANCHOR: requires
requires("draw-pile");
requires("rank.7", "it is the 7 that sets it off");
// ANCHOR_END: requires
