//! Arranging: saying what a deal must give, or editing a position. It never makes a card.

use std::rc::Rc;

use super::Game;
use super::step::StepKind;
use super::{Card, Catalog, Choice, Color, Direction, Face, ModId, Phase, Player, Referee, Side, Zone};
use crate::text::{Problem, Result};

/// A card by what it shows, and perhaps by its back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub face: Face,
    pub back: Option<Face>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Hand(Player, Vec<Wanted>),
    Give(Player, Vec<Wanted>),
    Top(Wanted, Option<Color>),
    Flip(Vec<Wanted>),
    Pile {
        cards: Vec<Wanted>,
        only: bool,
    },
    /// All the cards of a declared zone or of the discard pile, the top one first.
    Zone(Zone, Vec<Wanted>),
    Dealer(Player),
    Turn(Player),
    Direction(Direction),
    Score(Player, i64),
}

impl Arrangement {
    /// The player whom it gives a part in the round.
    pub fn player(&self) -> Option<Player> {
        match self {
            Self::Hand(player, _) | Self::Give(player, _) | Self::Dealer(player) | Self::Turn(player) => {
                Some(*player)
            }
            Self::Zone(zone, _) => zone.owner(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedHand {
    pub player: Player,
    pub cards: Vec<Wanted>,
    /// Otherwise the cards come on top of a dealt hand.
    pub whole: bool,
}

/// What the next deal must give.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub hands: Vec<PlannedHand>,
    pub top: Option<(Wanted, Option<Color>)>,
    pub flips: Vec<Wanted>,
    pub pile: Vec<Wanted>,
    pub pile_only: bool,
    pub zones: Vec<(Zone, Vec<Wanted>)>,
    pub dealer: Option<Player>,
    pub turn: Option<Player>,
    pub direction: Option<Direction>,
    pub scores: Vec<(Player, i64)>,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The plan with one more wish, which replaces an earlier one about the same thing.
    pub fn with(mut self, arrangement: &Arrangement, catalog: &Catalog) -> Result<Self> {
        match arrangement.clone() {
            Arrangement::Hand(player, cards) => {
                self.hands.retain(|hand| hand.player != player);
                self.hands.push(PlannedHand { player, cards, whole: true });
            }
            Arrangement::Give(player, cards) => self.hands.push(PlannedHand { player, cards, whole: false }),
            Arrangement::Top(card, color) => {
                check_top(catalog, card, color)?;
                (self.top, self.flips) = (Some((card, color)), Vec::new());
            }
            Arrangement::Flip(cards) => (self.top, self.flips) = (None, cards),
            Arrangement::Pile { cards, only } => (self.pile, self.pile_only) = (cards, only),
            Arrangement::Zone(zone, cards) => {
                self.zones.retain(|(other, _)| *other != zone);
                self.zones.push((zone, cards));
            }
            Arrangement::Dealer(player) => self.dealer = Some(player),
            Arrangement::Turn(player) => self.turn = Some(player),
            Arrangement::Direction(direction) => self.direction = Some(direction),
            Arrangement::Score(player, score) => {
                self.scores.retain(|(other, _)| *other != player);
                self.scores.push((player, score));
            }
        }
        check_copies(catalog, &self.cards(), Side::Front)?;
        Ok(self)
    }

    /// Every card that is asked for: the hands, the zones, the top card, the flips, the pile.
    fn cards(&self) -> Vec<Wanted> {
        let hands = self.hands.iter().flat_map(|hand| &hand.cards);
        hands
            .chain(self.zones.iter().flat_map(|(_, cards)| cards))
            .chain(self.top.iter().map(|(card, _)| card))
            .chain(&self.flips)
            .chain(&self.pile)
            .copied()
            .collect()
    }

    pub(super) fn arranges(&self, zone: Zone) -> bool {
        self.zones.iter().any(|(other, _)| *other == zone)
    }

    pub(super) fn gives_whole_hand(&self, player: Player) -> bool {
        self.hands.iter().any(|hand| hand.player == player && hand.whole)
    }
}

fn check_top(catalog: &Catalog, card: Wanted, color: Option<Color>) -> Result<()> {
    let info = catalog.face(card.face);
    let colors = &catalog.color_choices[info.side as usize];
    match color {
        None if (info.wild || info.color.is_none()) && !colors.is_empty() => {
            let example = catalog.colors.first().map_or("", String::as_str);
            Err(Problem::illegal(format!("{} needs its colour", info.name))
                .help(format!("for example `top {} {example}`", info.name)))
        }
        Some(color) if !colors.contains(&Choice::Color(color)) => {
            Err(Problem::illegal(format!("{} is a colour of the other side", catalog.color_name(color))))
        }
        _ => Ok(()),
    }
}

fn check_copies(catalog: &Catalog, cards: &[Wanted], side: Side) -> Result<()> {
    let mut asked = vec![0; catalog.faces.len()];
    for card in cards {
        for (face, side) in
            std::iter::once((card.face, side)).chain(card.back.map(|back| (back, side.other())))
        {
            let (info, asked) = (catalog.face(face), &mut asked[usize::from(face.0)]);
            *asked += 1;
            if info.side != side {
                return Err(Problem::illegal(format!("{} is on the other side of the cards", info.name)));
            }
            if *asked > info.copies {
                return Err(Problem::illegal(format!(
                    "that takes more copies of {} than the {} in the deck",
                    info.name, info.copies
                )));
            }
        }
    }
    Ok(())
}

/// The cards of a plan that are not in hands, set aside while the rest is dealt.
#[derive(Default)]
pub(super) struct Reserved {
    pub top: Option<Card>,
    pub flips: Vec<Card>,
    pub pile: Vec<Card>,
    /// The plain card that opens if no other does.
    pub fallback: Option<Card>,
}

impl Game {
    /// Picks a different card for each wish from `candidates`, the earlier ones first. A front and a
    /// back that the seed did not pair are paired now, by trading backs with another card.
    fn pick(&mut self, catalog: &Catalog, wanted: &[Wanted], mut candidates: Vec<Card>) -> Result<Vec<Card>> {
        let mut picked: Vec<Card> = Vec::new();
        let mut settled = Vec::new();
        for wish in wanted {
            let front_fits = |card: &Card| self.face(*card) == wish.face;
            let back_fits = |card: &Card| wish.back.is_none_or(|back| self.face(card.turned_over()) == back);
            let both = candidates.iter().position(|card| front_fits(card) && back_fits(card));
            let none_left =
                || Problem::illegal(format!("no other {} is to be had", catalog.face(wish.face).name));
            let card = candidates
                .remove(both.or_else(|| candidates.iter().position(front_fits)).ok_or_else(none_left)?);
            if !back_fits(&card) {
                let all = (0..self.card_count()).map(|piece| Card::new(piece, self.side));
                let donor = candidates
                    .iter()
                    .copied()
                    .chain(all)
                    .find(|card| back_fits(card) && !settled.contains(card));
                let backs = [card, donor.ok_or_else(none_left)?].map(|card| card.turned_over().index());
                Rc::make_mut(&mut self.imprints).swap(backs[0], backs[1]);
            }
            settled.extend(wish.back.map(|_| card));
            picked.push(card);
        }
        Ok(picked)
    }

    /// Every card but the top one and those in `kept`: the piles first, then the hands.
    fn candidates(&self, first: &[Card], kept: &[Card]) -> Vec<Card> {
        let under_top = &self.discard[..self.discard.len().saturating_sub(1)];
        let elsewhere = self.pile.iter().chain(under_top).chain(self.hands.all_cards());
        let elsewhere =
            elsewhere.chain(self.stored.iter().map(|(_, card)| card)).chain(self.zones.iter().flatten());
        first
            .iter()
            .chain(elsewhere.filter(|card| !first.contains(card) && !kept.contains(card)))
            .copied()
            .collect()
    }

    /// Takes the cards out of play. Returns the hands and declared zones, other than `exempt`, that
    /// each lost one.
    fn collect(&mut self, cards: &[Card], exempt: Option<Zone>) -> Vec<Zone> {
        let mut robbed = Vec::new();
        for &card in cards {
            let zone = self.zone_of(card);
            if matches!(zone, Zone::Hand(_) | Zone::Declared(..)) && Some(zone) != exempt {
                robbed.push(zone);
            }
            self.lift(card);
        }
        robbed
    }

    /// Gives each robbed zone a card from the bottom of the pile, which leaves an arranged top alone.
    fn repay(&mut self, robbed: Vec<Zone>) -> Result<()> {
        for zone in robbed {
            let card = match (self.pile.is_empty(), self.discard.len()) {
                (false, _) => self.pile.remove(0),
                (true, 2..) => self.discard.remove(0),
                _ => {
                    let name = zone.owner().map_or(self.zone_name(zone), |player| self.name(player));
                    return Err(Problem::illegal(format!(
                        "{name} holds that card, and the piles have none to give in its place"
                    )));
                }
            };
            self.lay(card, zone);
            self.offers.retain(|offer| Zone::Hand(offer.about) != zone);
        }
        Ok(())
    }

    /// Empties the draw pile under the discards, or out of play where the discards are more than
    /// cards for a reshuffle.
    pub(super) fn clear_pile(&mut self, under_the_discards: bool) {
        if under_the_discards {
            self.discard.splice(..0, self.pile.drain(..));
        } else {
            self.stored.extend(self.pile.drain(..).map(|card| (ModId::NOBODY, card)));
        }
    }
}

impl Referee<'_> {
    /// Takes a plan's cards from the shuffled pile, and puts those for hands into the hands.
    pub(super) fn reserve(&mut self, plan: &Plan) -> Result<Reserved> {
        if plan.is_empty() {
            return Ok(Reserved::default());
        }
        let game = &mut *self.game;
        let picked = game.pick(self.catalog, &plan.cards(), game.pile.clone())?;
        game.pile.retain(|card| !picked.contains(card));
        let mut picked = picked.into_iter();
        for hand in &plan.hands {
            game.hands.change(hand.player, |held| held.extend(picked.by_ref().take(hand.cards.len())));
        }
        for (zone, cards) in &plan.zones {
            let top_first: Vec<Card> = picked.by_ref().take(cards.len()).collect();
            top_first.into_iter().rev().for_each(|card| game.lay(card, *zone));
        }
        let top = plan.top.and_then(|_| picked.next());
        let flips = picked.by_ref().take(plan.flips.len()).collect();
        Ok(Reserved { top, flips, pile: picked.collect(), fallback: None })
    }

    /// A plan's `turn` and `direction`, which apply after the opening card's effect.
    pub(super) fn follow_turn_order(&mut self, plan: &Plan) -> Result<()> {
        let game = &mut *self.game;
        let (is_asking, is_facing) = (game.blocking_question().is_some(), game.penalty.is_some());
        if let Some(direction) = plan.direction {
            if (is_asking || is_facing) && plan.turn.is_none() {
                game.next_turn = game.next_turn.or(Some(game.after(game.turn)));
            }
            game.direction = direction;
        }
        match plan.turn {
            Some(player) if is_asking || is_facing => game.next_turn = Some(player),
            Some(player) if player != game.turn && game.phase == Phase::Playing => self.start_turn(player),
            _ => {}
        }
        self.run_steps()
    }

    /// Edits the position of a round. No hook runs.
    pub fn arrange(&mut self, arrangement: &Arrangement) -> Result<()> {
        self.all_or_nothing(|referee| referee.edit(arrangement))
    }

    fn edit(&mut self, arrangement: &Arrangement) -> Result<()> {
        let (catalog, game) = (self.catalog, &mut *self.game);
        let pick = |game: &mut Game, wanted: &[Wanted], candidates: Vec<Card>| {
            check_copies(catalog, wanted, game.side)?;
            game.pick(catalog, wanted, candidates)
        };
        let asks_for_a_card = game.question().is_some_and(|question| {
            question.poll.is_some() || question.options.iter().any(Choice::names_a_card)
        });
        match arrangement {
            Arrangement::Hand(..)
            | Arrangement::Give(..)
            | Arrangement::Top(..)
            | Arrangement::Zone(..)
            | Arrangement::Pile { .. }
                if asks_for_a_card =>
            {
                return Err(Problem::illegal("cards cannot be moved while a question about them is open"));
            }
            Arrangement::Hand(player, wanted) => {
                let cards = pick(game, wanted, game.candidates(game.hand(*player), &[]))?;
                let robbed = game.collect(&cards, Some(Zone::Hand(*player)));
                let old = game.hands.change(*player, |hand| std::mem::replace(hand, cards));
                game.pile.splice(..0, old);
                game.offers.retain(|offer| offer.about != *player);
                game.repay(robbed)?;
            }
            Arrangement::Give(player, wanted) => {
                let cards = pick(game, wanted, game.candidates(&[], game.hand(*player)))?;
                let robbed = game.collect(&cards, None);
                game.hands.change(*player, |hand| hand.extend(cards));
                game.offers.retain(|offer| offer.about != *player);
                game.repay(robbed)?;
            }
            Arrangement::Top(wanted, color) => {
                check_top(catalog, *wanted, *color)?;
                let cards = pick(game, &[*wanted], game.candidates(game.top().as_slice(), &[]))?;
                let robbed = game.collect(&cards, None);
                game.discard.extend(cards);
                game.color = color.or(catalog.face(wanted.face).color);
                game.repay(robbed)?;
                let names_color =
                    |kind: &StepKind| matches!(kind, StepKind::Wait(question) if question.handler.is_none());
                if game.steps.pop_if(|step| names_color(&step.kind)).is_some() {
                    self.refuel();
                    return self.run_steps();
                }
            }
            Arrangement::Pile { cards: wanted, only } => {
                let cards = pick(game, wanted, game.candidates(&[], &[]))?;
                let robbed = game.collect(&cards, None);
                game.repay(robbed)?;
                if *only {
                    game.clear_pile(catalog.format.opening_card);
                }
                game.pile.extend(cards.iter().rev());
            }
            Arrangement::Zone(zone, wanted) => {
                let cards = pick(game, wanted, game.candidates(game.cards_in(*zone), &[]))?;
                let robbed = game.collect(&cards, Some(*zone));
                for old in game.cards_in(*zone).to_vec() {
                    game.take_from(*zone, old);
                    game.pile.insert(0, old);
                }
                game.repay(robbed)?;
                cards.iter().rev().for_each(|&card| game.lay(card, *zone));
                if *zone == Zone::Discard {
                    game.color = wanted.first().and_then(|top| catalog.face(top.face).color);
                }
            }
            Arrangement::Flip(_) => {
                return Err(Problem::illegal(
                    "`flip` arranges the opening card, so it comes before a `deal`",
                )
                .help("`top CARD` changes the top card of a round"));
            }
            Arrangement::Turn(player) if game.out.contains(*player) => {
                return Err(Problem::illegal(format!("{} is out of the round", game.name(*player))));
            }
            Arrangement::Turn(_)
                if !game.steps.is_empty() || game.faced_penalty().is_some() || game.faces_skip =>
            {
                return Err(Problem::illegal(
                    "the turn cannot be moved while a question or a penalty is open",
                ));
            }
            Arrangement::Turn(player) => game.hand_turn_to(*player),
            Arrangement::Dealer(player) => game.dealer = *player,
            Arrangement::Direction(direction) => game.direction = *direction,
            Arrangement::Score(player, score) => game.scores[player.index()] = *score,
        }
        // A turn whose drawn card has been arranged away starts afresh, so that its player has a move.
        if game.drawn.last().is_some_and(|card| !game.hand(game.turn).contains(card)) {
            game.hand_turn_to(game.turn);
        }
        Ok(())
    }
}
