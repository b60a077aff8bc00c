//! The last card must not be an action card or a wild. It is not playable, so its holder draws.
const CARDS = option("cards", "both", ["both", "actions", "wilds"], "Which cards cannot be the last.");

fn forbid_play(game, play) {
    let card = play.card;
    let unclean = switch CARDS {
        "both" => !card.plain,
        "actions" => !card.plain && !card.wild,
        "wilds" => card.wild,
    };
    if unclean && play.last { `${card} cannot be the last card` }
}
