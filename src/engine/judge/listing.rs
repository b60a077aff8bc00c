//! The list of legal moves. It has no rule of its own: it proposes candidates, and keeps the legal ones.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Judge;
use super::answers::{each_answer, is_same_choice};
use super::checks::Checks;
use super::moves::{
    arguments, is_any_timely, is_in_play, is_timely, judge_action, judge_draw, judge_pass, judge_try,
    question_for,
};
use super::plays::{
    Attempt, check_may_play_several, judge_newest_card, may_be_extended, open_sources, sort_cards, targets,
};
use super::shortlist::{HandMask, single_cards};
use crate::engine::catalog::PlayOrder;
use crate::engine::model::limits::MAX_COMBINATIONS;
use crate::engine::model::{ActionId, Card, Choice, Move, MoveKind, Player, Target, Zone};
use crate::text::Result;

pub fn list_moves(judge: &Judge<'_>, player: Player, moves: &mut Vec<Move>) -> Result<()> {
    let game = judge.game;
    if !is_in_play(game, player) {
        return Ok(());
    }
    judge.rules.refuel();
    if let Ok((question, options)) = question_for(game, player) {
        each_answer(game, question, options, |it| moves.push(Move { player, kind: MoveKind::Choose(it) }));
    }
    if game.blocking_question().is_none() {
        list_plays(judge, player, moves)?;
        if judge_draw(judge, player)?.is_ok() {
            moves.push(Move { player, kind: MoveKind::Draw });
        }
    }
    if judge_pass(judge, player)?.is_ok() {
        moves.push(Move { player, kind: MoveKind::Pass });
    }
    list_actions(judge, player, moves)
}

#[inline]
pub fn others_may_move(judge: &Judge<'_>) -> bool {
    let game = judge.game;
    Checks::failed_by_any_card(game, false).could_be_lifted(judge.catalog)
        || !game.offers().is_empty()
        || game.blocking_question().is_some_and(|question| question.poll.is_some())
        || is_any_timely(judge, false)
}

fn list_plays(judge: &Judge<'_>, player: Player, moves: &mut Vec<Move>) -> Result<()> {
    let game = judge.game;
    // The mods are not asked about cards that fail a check which none of them can lift.
    if !Checks::failed_by_any_card(game, player == game.turn()).could_be_lifted(judge.catalog) {
        return Ok(());
    }
    if judge.catalog.has_whole_plays() {
        list_by_prefix(judge, player, 1, moves)?;
    } else if !game.is_blind(player) {
        // Here single cards are listed in the order of the hand.
        for offset in (0..game.hand(player).len()).step_by(HandMask::CAPACITY) {
            let cards =
                single_cards(judge, player, offset)?.cards.map(|index| game.hand(player)[offset + index]);
            moves.extend(cards.map(|card| Move { player, kind: MoveKind::Play(card) }));
        }
        let may_play_several = check_may_play_several(judge, player).is_ok();
        return if may_play_several { list_by_prefix(judge, player, 2, moves) } else { Ok(()) };
    }
    for source in open_sources(game, player) {
        let tries =
            (0..game.cards_in(source).len()).filter(|&it| judge_try(game, player, source, it).is_ok());
        moves.extend(tries.map(|index| Move { player, kind: MoveKind::Try(source, index) }));
    }
    Ok(())
}

pub fn has_whole_play(judge: &Judge<'_>, player: Player) -> Result<bool> {
    let mut plays = Vec::new();
    if is_in_play(judge.game, player) {
        list_by_prefix(judge, player, 1, &mut plays)?;
    }
    Ok(!plays.is_empty())
}

/// The start of a play, which may be extended.
#[derive(Clone)]
struct Prefix {
    cards: SmallVec<[Card; 8]>,
    from: Zone,
    target: Option<Target>,
    /// The cards to take the next from, sorted.
    pool: Rc<[Card]>,
}

/// Extends each legal prefix by one card, so that the shortest plays come first. Longer ones are left out
/// once there are very many, or the mods have worked too long on them; they can still be made.
fn list_by_prefix(judge: &Judge<'_>, player: Player, min_cards: usize, moves: &mut Vec<Move>) -> Result<()> {
    let (game, order, start) = (judge.game, judge.catalog.play_order(), moves.len());
    let mut prefixes = Vec::new();
    for from in open_sources(game, player) {
        let mut pool = game.cards.in_sight(from).to_vec();
        sort_cards(game, &mut pool);
        let empty = Prefix { cards: SmallVec::new(), from, target: None, pool: pool.into() };
        prefixes.extend(targets(game, from).into_iter().map(|target| Prefix { target, ..empty.clone() }));
    }
    while !prefixes.is_empty() {
        for mut prefix in std::mem::take(&mut prefixes) {
            let is_slow = order != PlayOrder::FirstAndLast && judge.rules.is_half_spent();
            if !prefix.cards.is_empty() && (moves.len() - start >= MAX_COMBINATIONS || is_slow) {
                return Ok(());
            }
            let (pool, longer) = (Rc::clone(&prefix.pool), prefixes.len());
            let after_newest = prefix.cards.last().and_then(|newest| pool.iter().position(|it| it == newest));
            let after_newest = after_newest.map_or(0, |index| index + 1);
            let mut previous = None;
            for (index, &card) in
                pool.iter().enumerate().skip(if order == PlayOrder::Any { after_newest } else { 0 })
            {
                if prefix.cards.contains(&card)
                    || previous.replace(card).is_some_and(|it| game.cards.are_twins(it, card))
                {
                    continue;
                }
                prefix.cards.push(card);
                let Prefix { cards, from, target, .. } = &prefix;
                let verdict =
                    judge_newest_card(judge, Attempt { player, cards, from: *from, target: *target })?;
                if verdict.is_ok() && cards.len() >= min_cards {
                    moves.push(Move { player, kind: MoveKind::play(cards, *target) });
                }
                // Between the first card and the last, only the sorted order is listed.
                let is_in_order =
                    order != PlayOrder::FirstAndLast || cards.len() <= 2 || index >= after_newest;
                if is_in_order && may_be_extended(&verdict) && judge.catalog.takes_several_cards() {
                    prefixes.push(prefix.clone());
                }
                prefix.cards.pop();
            }
            if order == PlayOrder::FirstAndLast && prefix.cards.len() == 1 {
                narrow_to_followers(judge, &mut prefixes[longer..]);
            }
        }
    }
    Ok(())
}

/// `allow_together` compares each card with the first, so one that it refused as the second is not tried again.
fn narrow_to_followers(judge: &Judge<'_>, pairs: &mut [Prefix]) {
    let Some(Prefix { pool, .. }) = pairs.first() else { return };
    let follows = |card: &Card| pairs.iter().any(|pair| judge.game.cards.are_twins(pair.cards[1], *card));
    let followers: Rc<[Card]> = pool.iter().copied().filter(follows).collect();
    pairs.iter_mut().for_each(|pair| pair.pool = Rc::clone(&followers));
}

fn list_actions(judge: &Judge<'_>, player: Player, moves: &mut Vec<Move>) -> Result<()> {
    let (game, start, on_turn) = (judge.game, moves.len(), player == judge.game.turn());
    let mut list = |id: ActionId, argument: Option<Choice>| -> Result<()> {
        let is_listed = |listed: &Move| match (&listed.kind, &argument) {
            (MoveKind::Act(action, Some(one)), Some(other)) => {
                *action == id && is_same_choice(game, one, other)
            }
            (kind, _) => *kind == MoveKind::Act(id, None),
        };
        if !moves[start..].iter().any(is_listed) && judge_action(judge, player, id, &argument)?.is_ok() {
            moves.push(Move { player, kind: MoveKind::Act(id, argument) });
        }
        Ok(())
    };
    for offer in game.offers().iter().filter(|offer| offer.to == player) {
        list(offer.action, offer.argument.clone())?;
    }
    if is_any_timely(judge, on_turn) {
        for (id, action) in judge.catalog.all_actions().filter(|(_, it)| is_timely(game, on_turn, it.timing))
        {
            arguments(judge, player, &action.takes)
                .into_iter()
                .try_for_each(|argument| list(id, argument))?;
        }
    }
    Ok(())
}
