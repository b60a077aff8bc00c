//! An example of each hook for which no bundled mod is short enough.
// ANCHOR: on_match_start
fn on_match_start(game, start) {
    game.say(`The first to ${game.target} points wins.`);
}
// ANCHOR_END: on_match_start
// ANCHOR: on_round_start
fn on_round_start(game, round) {
    game.reveal(game.dealer, game.pick(game.hand(game.dealer)));
}
// ANCHOR_END: on_round_start
// ANCHOR: on_open
fn on_open(game, opening) {
    if opening.card.rank == 0 { game.give_turn(game.dealer); }
}
// ANCHOR_END: on_open
// ANCHOR: on_turn_start
fn on_turn_start(game, turn) {
    if game.hand_size(turn.player) > 12 { game.say("Chin up.", turn.player); }
}
// ANCHOR_END: on_turn_start
// ANCHOR: before_play
memory("color_before", ());

fn before_play(game, play) {
    game.memory.color_before = game.color;
}
// ANCHOR_END: before_play
// ANCHOR: on_play
fn on_play(game, play) {
    if play.card.rank == 9 { game.reverse(); }
}
// ANCHOR_END: on_play
// ANCHOR: on_draw
fn on_draw(game, draw) {
    if draw.reason == "turn" && draw.card.wild { game.reveal(draw.player, draw.card); }
}
// ANCHOR_END: on_draw
// ANCHOR: on_hand_change
fn on_hand_change(game, hand) {
    if game.hand_size(hand.player) >= 20 { game.knock_out(hand.player); }
}
// ANCHOR_END: on_hand_change
// ANCHOR: on_one_card
fn on_one_card(game, hand) {
    game.show_hand(hand.player);
}
// ANCHOR_END: on_one_card
// ANCHOR: on_penalty
fn on_penalty(game, penalty) {
    if game.hand_size(penalty.player) == 1 { game.add_penalty(1); }
}
// ANCHOR_END: on_penalty
// ANCHOR: on_turn_end
fn on_turn_end(game, turn) {
    if game.turn_count % 10 == 0 { game.pass_hands(); }
}
// ANCHOR_END: on_turn_end
// ANCHOR: on_round_end
fn on_round_end(game, round) {
    if round.winner == game.dealer { game.add_score(game.dealer, 10); }
}
// ANCHOR_END: on_round_end
// ANCHOR: on_match_end
fn on_match_end(game, end) {
    if end.winner != () { game.say(`Three cheers for ${end.winner}!`); }
}
// ANCHOR_END: on_match_end
// ANCHOR: forbid_open
fn forbid_open(game, opening) {
    !opening.card.plain
}
// ANCHOR_END: forbid_open
// ANCHOR: allow_mismatch
fn allow_mismatch(game, play) {
    play.card.is_number && game.top.is_number && play.card.rank + game.top.rank == 10
}
// ANCHOR_END: allow_mismatch
// ANCHOR: allow_response
fn allow_response(game, play) {
    play.card.rank == game.penalty.card.rank
}
// ANCHOR_END: allow_response
// ANCHOR: allow_after_draw
fn allow_after_draw(game, play) {
    play.card.wild
}
// ANCHOR_END: allow_after_draw
// ANCHOR: allow_together
fn allow_together(game, play) {
    play.card.plain && play.card == play.first
}
// ANCHOR_END: allow_together
// ANCHOR: forbid_draw
fn forbid_draw(game, turn) {
    if !game.playable(turn.player).is_empty() { "a playable card must be played" }
}
// ANCHOR_END: forbid_draw
// ANCHOR: forbid_pass
fn forbid_pass(game, turn) {
    if !game.playable(turn.player).is_empty() { "the drawn card must be played" }
}
// ANCHOR_END: forbid_pass
// ANCHOR: is_bluff
fn is_bluff(game, play) {
    play.card.wild && game.holds(play.player, game.color)
}
// ANCHOR_END: is_bluff
// ANCHOR: penalty_of
fn penalty_of(game, play) {
    if play.card.rank == 1 { 1 }
}
// ANCHOR_END: penalty_of
// ANCHOR: needs_color
fn needs_color(game, play) {
    play.card.rank == "wild-draw-four"
}
// ANCHOR_END: needs_color
// ANCHOR: shows_hand
fn shows_hand(game, hand) {
    hand.viewer in game.partners(hand.player)
}
// ANCHOR_END: shows_hand
// ANCHOR: scorer_of
fn scorer_of(game, hand) {
    if game.is_out(hand.player) { game.dealer }
}
// ANCHOR_END: scorer_of
// ANCHOR: match_winner
fn match_winner(game, round) {
    if round.number >= 3 { round.winner } else { false }
}
// ANCHOR_END: match_winner
// ANCHOR: change_deal
fn change_deal(game, deal) {
    if deal.player == game.dealer { deal.count - 1 }
}
// ANCHOR_END: change_deal
// ANCHOR: change_draw
fn change_draw(game, draw) {
    if draw.reason == "penalty" { min(draw.count, 3) }
}
// ANCHOR_END: change_draw
// ANCHOR: on_score
fn on_score(game, score) {
    if score.card.rank == 0 { 30 }
}
// ANCHOR_END: on_score
// ANCHOR: change_hand_points
fn change_hand_points(game, hand) {
    if game.hand_size(hand.player) == 1 { 0 }
}
// ANCHOR_END: change_hand_points
// ANCHOR: change_award
fn change_award(game, award) {
    award.points * game.round
}
// ANCHOR_END: change_award
// ANCHOR: allow_skip_response
fn allow_skip_response(game, play) {
    play.card.rank == "skip"
}
// ANCHOR_END: allow_skip_response
// ANCHOR: change_penalty
fn change_penalty(game, penalty) {
    penalty.count + game.random(2)
}
// ANCHOR_END: change_penalty
// ANCHOR: forbid_color
fn forbid_color(game, play) {
    play.card.rank == "joker"
}
// ANCHOR_END: forbid_color

// ANCHOR: on_round_setup
fn on_round_setup(game, round) {
    if round.number > 1 { game.set_seats(game.shuffle(game.players)); }
}
// ANCHOR_END: on_round_setup

// ANCHOR: pay_penalty
fn pay_penalty(game, penalty) {
    game.draw(penalty.player, min(penalty.count, 2), "penalty");
}
// ANCHOR_END: pay_penalty

// ANCHOR: allow_out_of_turn
fn allow_out_of_turn(game, play) {
    play.card == game.top
}
// ANCHOR_END: allow_out_of_turn

// ANCHOR: forbid_play
fn forbid_play(game, play) {
    if play.card.wild && game.top.wild { "no wild goes on a wild" }
}
// ANCHOR_END: forbid_play

// ANCHOR: allow_whole_play
fn allow_whole_play(game, play) {
    if play.cards.len() > 2 { "two cards at most" }
}
// ANCHOR_END: allow_whole_play
