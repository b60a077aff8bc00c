//! The bot `random`: honest, and otherwise without a thought.

use smallvec::SmallVec;

use super::{Observation, giving_way};
use crate::engine::{Card, Dice, Move, MoveKind, Places, PlainMoves, Role, Tag};
use crate::text::Fallible;

/// Out of turn, it takes an optional action one time in this many.
const ACTS_OUT_OF_TURN: usize = 8;

pub fn choose(seen: &mut Observation<'_, '_>, moves: &[Move], dice: &mut Dice) -> Fallible<Option<usize>> {
    if let Some(urgent) = seen.urgent(moves)? {
        return Ok(Some(urgent));
    }
    if seen.is_asked() {
        let answers = moves.iter().take_while(|legal| matches!(legal.kind, MoveKind::Choose(_))).count();
        // In a window it responds if it can, as it would play a card if it could.
        if answers > 0 {
            return Ok(Some(dice.below(answers)));
        }
    }
    let stops_trying = giving_way::stops_trying(moves, dice);
    // One ticket for each copy of a playable card, and one for all the optional actions together.
    let mut tickets: SmallVec<[u32; 32]> = SmallVec::new();
    let mut actions: SmallVec<[u32; 4]> = SmallVec::new();
    for (index, legal) in moves.iter().enumerate() {
        match (&legal.kind, seen.role(legal)) {
            (MoveKind::Play(card), _) => {
                (0..seen.copies_held(*card).max(1)).for_each(|_| tickets.push(index as u32));
            }
            (MoveKind::Try(..), _) if stops_trying => {}
            (_, Some(Role::Play)) => tickets.push(index as u32),
            (MoveKind::Act(..), None) if seen.tag(legal)? == Tag::Plain => actions.push(index as u32),
            _ => {}
        }
    }
    let odds = if seen.is_awaited() { tickets.len().max(1) + 1 } else { ACTS_OUT_OF_TURN };
    if !actions.is_empty() && dice.below(odds) == 0 {
        return Ok(dice.pick(&actions).map(|&index| index as usize));
    }
    if let Some(index) = draw_ticket(&mut tickets, dice, |index| seen.tag(&moves[index as usize]))? {
        return fullest(seen, moves, index as usize).map(Some);
    }
    if !seen.is_awaited() {
        return Ok(None);
    }
    // The first answer to a penalty's question is the plain one.
    let answer = moves.iter().position(|legal| matches!(legal.kind, MoveKind::Choose(_)));
    Ok(Some(answer.or_else(|| giving_way::choose(seen, moves, dice)).unwrap_or(0)))
}

/// The move that [`choose`] would pick from a list of these.
#[inline(always)]
pub fn choose_plain(seen: &mut Observation<'_, '_>, moves: PlainMoves) -> Fallible<Option<Move>> {
    let (player, mut places) = (seen.me, moves.cards);
    let play = |card| Move { player, kind: MoveKind::Play(card) };
    // With one copy of each card, the first pick needs no tickets, and it is seldom a bluff.
    let first_pick = match (places.are_several(), moves.has_twins) {
        (false, _) => places.next(),
        (true, false) => places.nth(seen.dice().below(places.count())),
        (true, true) => None,
    };
    if let Some(card) = first_pick.map(|place| seen.hand()[place])
        && seen.tag_of_play(card)? == Tag::Plain
    {
        return Ok(Some(play(card)));
    }
    if moves.cards.are_several()
        && let Some(card) = honest_card(seen, moves.cards)?
    {
        return Ok(Some(play(card)));
    }
    let kind = match (moves.may_draw, moves.may_pass) {
        (true, true) if giving_way::would_rather_pass(seen) => MoveKind::Pass,
        (true, _) => MoveKind::Draw,
        (_, true) => MoveKind::Pass,
        _ if seen.is_awaited() => return Ok(first_listed(seen, moves.cards).map(play)),
        _ => return Ok(None),
    };
    Ok(Some(Move { player, kind }))
}

fn first_listed(seen: &Observation<'_, '_>, mut places: Places) -> Option<Card> {
    places.next().map(|place| seen.hand()[place])
}

#[inline(never)]
fn honest_card(seen: &mut Observation<'_, '_>, places: Places) -> Fallible<Option<Card>> {
    let mut tickets: SmallVec<[Card; 32]> = SmallVec::new();
    for card in places.map(|place| seen.hand()[place]) {
        (0..seen.copies_held(card)).for_each(|_| tickets.push(card));
    }
    draw_ticket(&mut tickets, &mut seen.dice(), |card| seen.tag_of_play(card))
}

/// Only the play that is picked is checked for a bluff, since that asks a mod.
fn draw_ticket<T: Copy + PartialEq>(
    tickets: &mut SmallVec<[T; 32]>,
    dice: &mut Dice,
    mut tag_of: impl FnMut(T) -> Fallible<Tag>,
) -> Fallible<Option<T>> {
    while let Some(&picked) = dice.pick(tickets) {
        if tag_of(picked)? == Tag::Plain {
            return Ok(Some(picked));
        }
        tickets.retain(|ticket| *ticket != picked);
    }
    Ok(None)
}

/// The longest honest whole play that has all the cards of the picked one. A bot that left its sets
/// half played would take ten times as long over a game in which the discards come back.
fn fullest(seen: &mut Observation<'_, '_>, moves: &[Move], picked: usize) -> Fallible<usize> {
    let cards = moves[picked].kind.cards();
    let mut best = picked;
    if !seen.catalog().has_whole_plays() || cards.is_empty() {
        return Ok(best);
    }
    for (index, legal) in moves.iter().enumerate() {
        let adds_to_it = legal.kind.cards().len() > moves[best].kind.cards().len()
            && legal.kind.target() == moves[picked].kind.target()
            && cards.iter().all(|card| legal.kind.cards().contains(card));
        if adds_to_it && seen.tag(legal)? == Tag::Plain {
            best = index;
        }
    }
    Ok(best)
}
