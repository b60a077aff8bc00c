//! The bot `random`: honest, and otherwise without a thought.

use smallvec::SmallVec;

use super::{Observation, giving_way};
use crate::engine::{Card, Choice, HandMask, Move, MoveKind, PlainMove, Playable, Rng, Role, Tag};
use crate::text::Result;

/// Out of turn, it takes an optional action one time in this many.
const ACTS_OUT_OF_TURN: usize = 8;

pub fn choose(seen: &mut Observation<'_, '_>, moves: &[Move], rng: &mut Rng) -> Result<Option<usize>> {
    if let Some(urgent) = seen.urgent(moves)? {
        return Ok(Some(urgent));
    }
    if seen.is_asked() {
        let answers = moves.iter().take_while(|legal| matches!(legal.kind, MoveKind::Choose(_))).count();
        // In a window it responds if it can, as it would play a card if it could.
        if answers > 0 {
            return Ok(Some(rng.below(answers)));
        }
    }
    let stops_trying = giving_way::stops_trying(moves, rng);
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
    if !actions.is_empty() && rng.below(odds) == 0 {
        return Ok(rng.pick(&actions).map(|&index| index as usize));
    }
    // Only the play that is picked is checked for a bluff, since that asks a mod.
    while let Some(&picked) = rng.pick(&tickets) {
        if seen.tag(&moves[picked as usize])? == Tag::Plain {
            return fullest(seen, moves, picked as usize).map(Some);
        }
        tickets.retain(|ticket| *ticket != picked);
    }
    if !seen.is_awaited() {
        return Ok(None);
    }
    // The first answer to a penalty's question is the plain one.
    let answer = moves.iter().position(|legal| matches!(legal.kind, MoveKind::Choose(_)));
    Ok(Some(answer.or_else(|| giving_way::choose(seen, moves, rng)).unwrap_or(0)))
}

/// The move that [`choose`] would pick from a list of these cards, the draw and the pass.
#[inline(always)]
pub fn choose_plain(seen: &mut Observation<'_, '_>, playable: Playable) -> Result<Option<PlainMove>> {
    if let Some(card) = honest_card(seen, playable)? {
        return Ok(Some(PlainMove::Play(card)));
    }
    Ok(match seen.may_give_way()? {
        (true, true) if giving_way::would_rather_pass(seen) => Some(PlainMove::Pass),
        (true, _) => Some(PlainMove::Draw),
        (_, true) => Some(PlainMove::Pass),
        _ if seen.is_awaited() => playable.cards.first().map(|place| PlainMove::Play(seen.hand()[place])),
        _ => None,
    })
}

/// The same, among colours to name.
#[inline]
pub fn choose_color(colors: &[Choice], mut rng: Rng) -> Option<PlainMove> {
    if let Some(&Choice::Color(color)) = rng.pick(colors) { Some(PlainMove::Name(color)) } else { None }
}

#[inline(always)]
fn honest_card(seen: &mut Observation<'_, '_>, playable: Playable) -> Result<Option<Card>> {
    let (mut left, mut rng) = (playable.cards, None);
    while let Some(mut place) = left.first() {
        if left.are_several() {
            place = draw_place(seen, left, playable.twins, rng.get_or_insert_with(|| seen.rng()))
                .unwrap_or(place);
        }
        let card = seen.hand()[place];
        if seen.tag_of_play(card)? == Tag::Plain {
            return Ok(Some(card));
        }
        left = left.without(place);
    }
    Ok(None)
}

/// One of these places, each of which has a ticket for every copy of its card.
#[inline(always)]
fn draw_place(
    seen: &Observation<'_, '_>,
    mut places: HandMask,
    twins: HandMask,
    rng: &mut Rng,
) -> Option<usize> {
    if twins.are_none() {
        return places.nth(rng.below(places.count()));
    }
    let hand = seen.hand();
    let copies =
        |place: usize| 1 + twins.filter(|&twin| seen.face(hand[twin]) == seen.face(hand[place])).count();
    let (drawn, mut passed) = (rng.below(places.map(copies).sum()), 0);
    places.find(|&place| {
        passed += copies(place);
        passed > drawn
    })
}

/// The longest honest whole play that has all the cards of the picked one. A bot that left its sets
/// half played would take ten times as long over a game in which the discards come back.
fn fullest(seen: &mut Observation<'_, '_>, moves: &[Move], picked: usize) -> Result<usize> {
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
