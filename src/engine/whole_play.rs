//! Plays that are judged as a whole: all their cards, where they come from and what they go on.
//!
//! A play is judged card by card, each beginning of it in turn. That is what keeps listing quick:
//! only a beginning that stands is tried with one more card.

use smallvec::{SmallVec, smallvec};

use super::legal::{Checks, Verdict, Way, refuse_if};
use super::limits::MAX_COMBINATIONS;
use super::payload::{Follower, Play, WholePlay};
use super::refusal::Refusal;
use super::{Answer, Call, Card, Facing, Move, MoveKind, PlayFrom, PlayOnto, Player, Referee, Target, Zone};
use crate::text::Result;

/// A play, or the beginning of one.
#[derive(Clone)]
pub(super) struct Attempt {
    pub player: Player,
    pub cards: SmallVec<[Card; 8]>,
    pub from: Zone,
    pub target: Option<Target>,
}

impl Referee<'_> {
    pub(super) fn judge_whole(&mut self, player: Player, cards: &[Card], target: Option<Target>) -> Verdict {
        let Some(&first) = cards.first() else { return Ok(Err(Refusal::OneCardOnly)) };
        let from = self.game.zone_of(first);
        if let Err(refusal) = self.judge_cards_at_hand(player, cards, from) {
            return Ok(Err(refusal));
        }
        refuse_if!(target.is_some_and(|target| !self.is_target(target, from)), Refusal::NoSuchTarget);
        let mut in_order = cards.to_vec();
        if !self.catalog.format.ordered_plays {
            self.sort_cards(&mut in_order);
        }
        let mut attempt = Attempt { player, cards: SmallVec::new(), from, target };
        let mut verdict = Ok(Way::Normal);
        for card in in_order {
            attempt.cards.push(card);
            verdict = self.judge_newest_card(&attempt)?;
            if !may_go_on(&verdict) && attempt.cards.len() < cards.len() {
                return Ok(verdict.and(Err(Refusal::Mismatch(card))));
            }
        }
        Ok(verdict)
    }

    /// Whether the card, by itself, could go on the discards or on any other target.
    pub(super) fn fits_somewhere(&mut self, player: Player, card: Card) -> Result<bool> {
        let from = self.game.zone_of(card);
        for target in self.targets(from) {
            if matches!(
                self.judge_newest_card(&Attempt { player, cards: smallvec![card], from, target })?,
                Ok(Way::Normal)
            ) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Shortest first. Longer plays are left out once there are very many, or the mods have worked
    /// too long on them; they can still be made.
    pub(super) fn list_whole_plays(&mut self, player: Player, moves: &mut Vec<Move>) -> Result<()> {
        let start = moves.len();
        let mut beginnings = Vec::new();
        // Each source's cards are sorted once, and a beginning names its source by its place here.
        let mut sources: SmallVec<[Vec<Card>; 2]> = SmallVec::new();
        for (source, from) in self.open_sources(player).into_iter().enumerate() {
            let blank = |target| (source, Attempt { player, cards: SmallVec::new(), from, target });
            beginnings.extend(self.targets(from).into_iter().map(blank));
            sources.push(self.cards_in_sight(from).to_vec());
            self.sort_cards(&mut sources[source]);
        }
        let mut next_cards = Vec::new();
        while !beginnings.is_empty() {
            for (source, mut attempt) in std::mem::take(&mut beginnings) {
                let has_done_enough = moves.len() - start >= MAX_COMBINATIONS || self.is_half_spent();
                if has_done_enough && !attempt.cards.is_empty() {
                    return Ok(());
                }
                self.find_next_cards(&attempt.cards, &sources[source], &mut next_cards);
                for &card in &next_cards {
                    attempt.cards.push(card);
                    let verdict = self.judge_newest_card(&attempt)?;
                    if verdict.is_ok() {
                        moves.push(Move { player, kind: MoveKind::play(&attempt.cards, attempt.target) });
                    }
                    if may_go_on(&verdict) && self.catalog.takes_several_cards() {
                        beginnings.push((source, attempt.clone()));
                    }
                    attempt.cards.pop();
                }
            }
        }
        Ok(())
    }

    /// Writes over `next` with the different cards of a sorted source that could follow a beginning.
    fn find_next_cards(&self, beginning: &[Card], source: &[Card], next: &mut Vec<Card>) {
        let first = match beginning.last() {
            Some(newest) if !self.catalog.format.ordered_plays => {
                source.iter().position(|card| card == newest).unwrap_or(0)
            }
            _ => 0,
        };
        next.clear();
        next.extend(source[first..].iter().filter(|card| !beginning.contains(card)));
        next.dedup_by(|one, other| self.are_twins(*one, *other));
    }

    pub(super) fn sort_cards(&self, cards: &mut [Card]) {
        cards.sort_by_key(|&card| (self.game.face(card), self.game.face(card.turned_over())));
    }

    /// The hand, and the zones that the player may play from now.
    pub(super) fn open_sources(&self, player: Player) -> Vec<Zone> {
        let mut sources = vec![Zone::Hand(player)];
        let mut earlier_are_empty = self.game.hand(player).is_empty();
        for (zone, info) in self.game.zones_for(player) {
            if info.play_from == PlayFrom::Always
                || info.play_from == PlayFrom::AfterHand && earlier_are_empty
            {
                sources.push(zone);
            }
            earlier_are_empty &= info.play_from != PlayFrom::AfterHand || self.game.cards_in(zone).is_empty();
        }
        sources
    }

    /// The cards of a source that its player sees, and so can name.
    #[inline(always)]
    pub(super) fn cards_in_sight(&self, source: Zone) -> &[Card] {
        let cards = self.game.cards_in(source);
        match self.game.zone_info(source).map(|info| info.facing) {
            _ if self.is_played_blind(source) => &[],
            Some(Facing::Top) => &cards[cards.len().saturating_sub(1)..],
            _ => cards,
        }
    }

    #[inline]
    pub(super) fn is_played_blind(&self, source: Zone) -> bool {
        match source {
            Zone::Hand(player) => self.game.blind.contains(player),
            _ => self.game.zone_info(source).is_some_and(|info| info.facing == Facing::Down),
        }
    }

    fn judge_cards_at_hand(&self, player: Player, cards: &[Card], from: Zone) -> Result<(), Refusal> {
        let is_playable_zone =
            self.game.zone_info(from).is_some_and(|info| info.play_from != PlayFrom::Never);
        let is_theirs = from == Zone::Hand(player)
            || is_playable_zone && from.owner().is_none_or(|owner| owner == player);
        for (place, card) in cards.iter().enumerate() {
            if !is_theirs || !self.cards_in_sight(from).contains(card) || cards[..place].contains(card) {
                return Err(Refusal::NotHeld(*card));
            }
        }
        if self.open_sources(player).contains(&from) { Ok(()) } else { Err(Refusal::ZoneClosed(from)) }
    }

    /// Every different thing that cards from this zone could go on; `None` is the discard pile.
    fn targets(&self, from: Zone) -> Vec<Option<Target>> {
        let mut targets = vec![None];
        for zone in self.game.declared_zones() {
            let cards = self.game.cards_in(zone);
            let is_first_of_its_kind = |&(place, &card): &(usize, &Card)| {
                !cards[..place].iter().any(|&earlier| self.are_twins(earlier, card))
            };
            let of_cards =
                cards.iter().enumerate().filter(is_first_of_its_kind).map(|(_, &card)| Target::Card(card));
            let candidates = of_cards.chain([Target::Zone(zone)]);
            targets.extend(candidates.filter(|&target| self.is_target(target, from)).map(Some));
        }
        targets
    }

    fn is_target(&self, target: Target, from: Zone) -> bool {
        let wanted = if matches!(target, Target::Card(_)) { PlayOnto::AnyCard } else { PlayOnto::Top };
        let zone = self.zone_of_target(Some(target));
        let is_in_play = zone.owner().is_none_or(|owner| !self.game.out.contains(owner));
        zone != from && is_in_play && self.game.zone_info(zone).is_some_and(|info| info.play_onto == wanted)
    }

    #[inline]
    pub(super) fn zone_of_target(&self, target: Option<Target>) -> Zone {
        match target {
            None => Zone::Discard,
            Some(Target::Card(card)) => self.game.zone_of(card),
            Some(Target::Zone(zone)) => zone,
        }
    }

    /// The card that a play goes on, if its player can see one there.
    fn card_under(&self, player: Player, target: Option<Target>) -> Option<Card> {
        if let Some(Target::Card(card)) = target {
            return Some(card);
        }
        let zone = self.zone_of_target(target);
        let place = self.game.cards_in(zone).len().checked_sub(1)?;
        self.game.audience_of(zone, place).contains(player).then(|| self.game.cards_in(zone)[place])
    }

    /// What mods are told of a play, before its cards have moved.
    pub(super) fn describe_play(&self, Attempt { player, cards, from, target }: &Attempt) -> WholePlay {
        let onto = self.zone_of_target(*target);
        let stay_in_reach = onto.owner() == Some(*player)
            && self.game.zone_info(onto).is_some_and(|info| info.must_be_emptied);
        WholePlay {
            player: *player,
            cards: cards.as_slice().into(),
            target: self.card_under(*player, *target),
            from: *from,
            onto,
            owner: onto.owner(),
            last: !stay_in_reach
                && self.game.hand(*player).len() <= cards.len()
                && self.game.cards_to_shed(*player).all(|card| cards.contains(&card)),
            out_of_turn: *player != self.game.turn,
        }
    }

    /// Judges a beginning whose shorter beginnings all stand.
    pub(super) fn judge_newest_card(&mut self, attempt: &Attempt) -> Verdict {
        let (Some(&first), Some(&card)) = (attempt.cards.first(), attempt.cards.last()) else {
            return Ok(Err(Refusal::OneCardOnly));
        };
        let (player, is_first) = (attempt.player, attempt.cards.len() == 1);
        let whole = self.describe_play(attempt);
        let play = Play { player, card, last: whole.last, out_of_turn: whole.out_of_turn };
        // The first card answers for whose turn it is, and for a penalty or a skip.
        let applying = if is_first { Checks::ALL_BUT_MATCHING } else { Checks::DRAWN_CARD };
        let mut way = match self.lift(self.failed_checks(player, card).among(applying), &play)? {
            Ok(way) => way,
            refused => return Ok(refused),
        };
        let under = whole.target;
        let mut unfinished = None;
        match self.decide(Call::AllowWholePlay(whole))? {
            Some((_, Answer::Bool(true))) => {}
            Some((function, Answer::Unfinished)) => unfinished = Some(Refusal::Unfinished(function)),
            Some((function, answer)) => return Ok(Err(Refusal::by(function, answer))),
            None if !is_first => {
                let together = self.decide(Call::AllowTogether(Follower { player, card, first }))?;
                refuse_if!(together.is_none(), Refusal::NotTogether(first, card));
            }
            None if attempt.target.is_some() => {
                refuse_if!(under.is_some_and(|under| !self.goes_on(card, under)), Refusal::NotOnThat(card));
            }
            None if self.matches(card) => {}
            None => match self.lift(Checks::MATCHING, &play)? {
                Ok(Way::Normal) => {}
                Ok(instead) => way = instead,
                refused => return Ok(refused),
            },
        }
        refuse_if!(way != Way::Normal && (!is_first || attempt.target.is_some()), Refusal::Mismatch(card));
        Ok(self
            .unless_forbidden(Call::ForbidPlay(play), way)?
            .and_then(|way| unfinished.map_or(Ok(way), Err)))
    }

    /// Matching, for a card that is not the top of the discards and so has no named colour.
    fn goes_on(&self, card: Card, under: Card) -> bool {
        let (card, under) = (self.info(card), self.info(under));
        card.wild
            || under.wild
            || card.rank == under.rank
            || card.color.is_some() && card.color == under.color
    }

    /// A play of a card that its player cannot see is legal whatever the card is.
    pub(super) fn judge_try(&self, player: Player, source: Zone, place: usize) -> Result<Way, Refusal> {
        self.judge_free_turn(player)?;
        if self.game.has_drawn {
            return Err(Refusal::OnlyDrawnCard);
        }
        if !self.is_played_blind(source) || place >= self.game.cards_in(source).len() {
            return Err(Refusal::NothingToTry);
        }
        if self.open_sources(player).contains(&source) {
            Ok(Way::Normal)
        } else {
            Err(Refusal::ZoneClosed(source))
        }
    }
}

/// Whether more cards could follow a beginning with this verdict.
fn may_go_on(verdict: &Result<Way, Refusal>) -> bool {
    matches!(verdict, Ok(Way::Normal) | Err(Refusal::Unfinished(_)))
}
