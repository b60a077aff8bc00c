//! The start of a match and of a round.

use smallvec::SmallVec;

use super::Game;
use super::arrange::Reserved;
use super::limits::{MAX_CARDS, MAX_PLAYERS};
use super::payload::{DealSize, Held, MatchStart, RoundStart};
use super::step::StepKind;
use super::{
    Call, Card, Cause, Direction, EventKind, Lifetime, Phase, Plan, Player, Players, Referee, Side, Zone,
};
use crate::text::{Problem, Result};

impl Referee<'_> {
    /// Starts the match, its next round or a new match, or leaves the game as it was.
    pub fn deal(&mut self, plan: &Plan) -> Result<()> {
        self.all_or_nothing(|referee| referee.deal_unchecked(plan))
    }

    /// [`Self::deal`] without the backup, for a game that is thrown away if it fails.
    pub fn deal_unchecked(&mut self, plan: &Plan) -> Result<()> {
        if self.game.phase == Phase::Playing {
            return Err(Problem::illegal("the round is still being played")
                .help("`step round` finishes it, and `seed N` gives it up"));
        }
        self.catalog.check_table_with(self.game.card_count(), self.game.names.len())?;
        self.refuel();
        self.clear_table();
        self.pick_dealer(plan);
        let dealt = EventKind::Dealt { round: self.game.round, dealer: self.game.dealer };
        let cause = self.game.emit(dealt);
        for &(player, score) in &plan.scores {
            self.game.scores[player.index()] = score;
        }
        if self.game.round == 1 {
            self.queue_hook(Call::OnMatchStart(MatchStart {}), cause);
        }
        self.queue_hook(Call::OnRoundSetup(RoundStart { number: self.game.round }), cause);
        self.run_steps()?;

        self.game.cause = Cause::default();
        let game = &mut *self.game;
        game.rng.shuffle(&mut game.pile);
        let has_effect = self.lay_out(plan)?;
        self.open(plan, has_effect, cause);
        self.run_steps()?;
        self.follow_turn_order(plan)
    }

    fn clear_table(&mut self) {
        let new_match = self.game.phase != Phase::RoundOver;
        for (status, info) in self.statuses().filter(|(_, info)| new_match || !info.lasts_the_match) {
            let slot = self.game.status_slot(status);
            self.game.statuses[slot].clone_from(&info.initial);
        }
        let game = &mut *self.game;
        if new_match {
            (game.round, game.scores, game.eliminated) = (0, [0; MAX_PLAYERS], Players::NONE);
            game.seats.rearrange(<[_]>::sort_unstable);
        }
        for (value, slot) in game.memory.iter_mut().zip(&self.catalog.memory) {
            if new_match || slot.lifetime != Lifetime::Match {
                value.clone_from(&slot.initial);
            }
        }
        game.hands.change_all(|_, hand| hand.clear());
        game.pile.clear();
        game.pile.extend((0..game.card_count()).map(|piece| Card::new(piece, Side::Front)));
        game.discard.clear();
        game.discard.reserve(game.pile.len());
        game.stored.clear();
        game.zones.iter_mut().for_each(Vec::clear);
        game.places.clear();
        game.blind = Players::NONE;
        game.round += 1;
        (game.phase, game.winner, game.out) = (Phase::Dealing, None, game.eliminated);
        (game.side, game.color, game.direction) = (Side::Front, None, Direction::Left);
        (game.teams, game.cause) = (Game::NO_TEAMS, Cause::default());
        (game.skips, game.lost_turns, game.next_turn) = (0, [0; MAX_PLAYERS], None);
        (game.idle_draws, game.turns, game.moves_in_turn) = (0, 0, 0);
    }

    fn pick_dealer(&mut self, plan: &Plan) {
        let dealer = match plan.dealer {
            Some(dealer) => dealer,
            None if self.game.round > 1 => self.game.after(self.game.dealer),
            None if plan.is_empty() => self.draw_for_dealer(),
            None => self.game.seats.last().copied().unwrap_or_default(),
        };
        (self.game.dealer, self.game.last_mover) = (dealer, dealer);
        self.game.hand_turn_to(dealer);
    }

    /// The highest number deals, and tied players draw again.
    fn draw_for_dealer(&mut self) -> Player {
        // A deck with no numbers would tie for ever.
        const MAX_DRAWS: usize = 20;
        let mut tied: SmallVec<[Player; MAX_PLAYERS]> = SmallVec::from_slice(&self.game.seats);
        let has_numbers = self.catalog.faces.iter().any(|face| face.number > Some(0));
        for _ in 0..if has_numbers { MAX_DRAWS } else { 0 } {
            let mut numbers = [0; MAX_PLAYERS];
            for (taken, &player) in tied.iter().enumerate() {
                let game = &mut *self.game;
                let picked = taken + game.rng.below(game.pile.len() - taken);
                game.pile.swap(taken, picked);
                let face = game.face(game.pile[taken]);
                game.emit(EventKind::DrewForDealer { player, face });
                numbers[player.index()] = self.catalog.face(face).number.unwrap_or(0);
            }
            let highest = tied.iter().map(|player| numbers[player.index()]).max();
            tied.retain(|player| Some(numbers[player.index()]) == highest);
            if tied.len() == 1 {
                break;
            }
        }
        self.game.rng.pick(&tied).copied().unwrap_or_default()
    }

    /// Deals the hands and the zones, and turns up the opening card. Returns whether it has its effect.
    fn lay_out(&mut self, plan: &Plan) -> Result<bool> {
        let mut reserved = self.reserve(plan)?;
        let arranges_discards = plan.arranges(Zone::Discard);
        let turns_up = reserved.top.is_none()
            && !arranges_discards
            && (self.catalog.format.opening_card || !plan.flips.is_empty());
        let is_dealt = |zone: &Zone| {
            !plan.arranges(*zone) && zone.owner().is_none_or(|owner| !self.game.out.contains(owner))
        };
        let zones: Vec<(Zone, usize)> = (self.game.declared_zones().filter(is_dealt))
            .map(|zone| (zone, self.game.zone_info(zone).map_or(0, |info| info.deal)))
            .collect();
        let in_zones: usize = zones.iter().map(|(_, size)| size).sum();
        let sizes = self.hand_sizes(plan, in_zones + usize::from(turns_up && reserved.flips.is_empty()))?;
        let in_hands: usize = sizes.iter().sum();
        self.catalog.check_enough_cards(self.game.card_count(), self.game.active_count(), in_hands)?;
        if turns_up
            && !plan.is_empty()
            && (reserved.flips.is_empty() || self.game.pile.len() > in_hands + in_zones)
        {
            reserved.fallback = self.take_plain_card();
        }
        let game = &mut *self.game;
        if in_hands + in_zones > game.pile.len() {
            return Err(Problem::illegal("the arranged cards leave too few to deal the other hands"));
        }
        game.hands.change_all(|player, hand| {
            // What was arranged for the hand comes after what is dealt.
            let size = sizes[player.index()];
            let rest = game.pile.len() - size;
            hand.extend_from_slice(&game.pile[rest..]);
            game.pile.truncate(rest);
            hand.rotate_right(size);
        });
        for (zone, size) in zones {
            game.pile.split_off(game.pile.len() - size).into_iter().for_each(|card| game.lay(card, zone));
        }

        let (top, has_effect) =
            if turns_up { self.find_opening(plan, &mut reserved)? } else { (reserved.top, false) };
        let game = &mut *self.game;
        if plan.pile_only {
            game.clear_pile(self.catalog.format.opening_card && !arranges_discards);
        }
        game.discard.extend(top);
        game.pile.extend(reserved.pile.iter().rev());
        Ok(has_effect)
    }

    /// How many cards each hand is dealt. A deal of the whole deck leaves `kept_back` in the pile.
    fn hand_sizes(&mut self, plan: &Plan, kept_back: usize) -> Result<[usize; MAX_PLAYERS]> {
        let is_dealt = |player: &Player| !self.game.out.contains(*player) && !plan.gives_whole_hand(*player);
        let from_the_left: SmallVec<[Player; MAX_PLAYERS]> =
            self.game.around(self.game.dealer, Direction::Left).filter(is_dealt).collect();
        let shared = self.game.pile.len().saturating_sub(kept_back);
        let mut sizes = [0; MAX_PLAYERS];
        for player in self.game.players() {
            let Some(place) = from_the_left.iter().position(|&dealt| dealt == player) else { continue };
            let share = (shared - place.min(shared)).div_ceil(from_the_left.len());
            let usual = if self.catalog.format.deals_all { share } else { self.catalog.hand_size };
            let size = self.change(usual as i64, |count| Call::ChangeDeal(DealSize { player, count }))?;
            sizes[player.index()] = size.clamp(1, MAX_CARDS as i64) as usize;
        }
        Ok(sizes)
    }

    /// The card that opens, and whether it was turned up and so has its effect.
    fn find_opening(&mut self, plan: &Plan, reserved: &mut Reserved) -> Result<(Option<Card>, bool)> {
        let turned_up = self.turn_up(&reserved.flips, plan.is_empty())?;
        let card = turned_up.or_else(|| reserved.fallback.take());
        let card = card.ok_or_else(|| Problem::illegal("the arranged cards leave none to turn up"))?;
        let all_were_put_back = turned_up.is_none() && !reserved.flips.is_empty();
        let card = if all_were_put_back { self.or_one_that_may_open(card, false)? } else { card };
        if let Some(unused) = reserved.fallback {
            self.slip_into_pile(unused);
        }
        Ok((Some(card), turned_up.is_some()))
    }

    /// A plain number if the pile has one, or else the nearest thing to it.
    fn take_plain_card(&mut self) -> Option<Card> {
        let oddness = |&index: &usize| {
            let info = self.info(self.game.pile[index]);
            (!info.plain, info.wild, info.number.is_none())
        };
        let index = (0..self.game.pile.len()).min_by_key(oddness)?;
        Some(self.game.pile.remove(index))
    }

    /// Queues the opening as if the dealer's turn were ending, so that play starts on their left.
    fn open(&mut self, plan: &Plan, has_effect: bool, dealt: Cause) {
        let (top, dealer) = (self.game.top(), self.game.dealer);
        let named = plan.top.and_then(|(_, color)| color);
        self.game.color = named.or(top.and_then(|card| self.info(card).color_in_play()));
        self.game.phase = Phase::Playing;
        let face = top.map(|card| self.game.face(card));
        let cause = face.map_or(dealt, |face| self.game.emit(EventKind::Opened { face }));
        self.queue_hook(Call::OnRoundStart(RoundStart { number: self.game.round }), dealt);
        if has_effect && let Some(card) = top {
            self.queue_hook(Call::OnOpen(Held { player: dealer, card }), cause);
        }
        let starter = self.game.after(dealer);
        self.game.queue(StepKind::NameColor(starter), cause);
        self.game.queue(StepKind::DeliverPenalty, cause);
    }
}
