//! A game as one player might suppose it to be.

use std::rc::Rc;

use super::rng::Seed;
use super::step::StepKind;
use super::{Card, Color, Game, Lifetime, Player, Question, Referee, Rng, Value};
use crate::text::Result;

impl Game {
    /// Drops the offers to other players, the options of their questions, and the questions that
    /// are yet to be asked.
    pub fn forget_private_choices(&mut self, viewer: Player) {
        let table = self;
        table.offers.retain(|offer| offer.to == viewer);
        table
            .steps
            .retain(|step| !matches!(&step.kind, StepKind::Ask(question) if question.handler.is_some()));
        let blocking = table.steps.iter_mut().filter_map(|step| match &mut step.kind {
            StepKind::Wait(question) => Some(question),
            _ => None,
        });
        for question in blocking.chain(table.penalty.as_mut().and_then(|penalty| penalty.question.as_mut())) {
            if question.poll.as_ref().is_some_and(|poll| poll.has_common_options) {
                continue;
            }
            if !question.shows_options_to(Some(viewer)) {
                question.options = Rc::new([]);
            }
            for (player, options) in question.poll.iter_mut().flat_map(|poll| &mut poll.waiting) {
                if *player != viewer {
                    *options = Rc::new([]);
                }
            }
        }
    }

    /// Makes up the answers that others have given in a poll, or drops those that cannot be guessed.
    fn guess_answers(&mut self, viewer: Player, rng: &mut Rng) {
        for step in &mut self.steps {
            let StepKind::Wait(question) = &mut step.kind else { continue };
            let Question { poll: Some(poll), options, picks, .. } = &mut **question else { continue };
            let can_guess = poll.has_common_options && picks.is_none();
            poll.answers.retain(|(player, _)| *player == viewer || can_guess);
            for (_, choice) in poll.answers.iter_mut().filter(|(player, _)| *player != viewer) {
                rng.pick(options).into_iter().for_each(|guess| choice.clone_from(guess));
            }
        }
    }

    /// The cards of the declared zones that `viewer` cannot see.
    fn hidden_in_zones(&self, viewer: Player) -> impl Iterator<Item = &Card> + Clone {
        self.declared_zones().flat_map(move |zone| {
            let cards = self.cards_in(zone).iter().enumerate();
            cards
                .filter(move |(place, _)| !self.audience_of(zone, *place).contains(viewer))
                .map(|(_, card)| card)
        })
    }

    /// The sides of cards that `viewer` cannot see, in the order of the places where they lie:
    /// those that are up, and those that are down.
    fn hidden_from(&self, viewer: Player, closed: &[Player]) -> [Vec<Card>; 2] {
        let stored = self.stored.iter().map(|(_, card)| card);
        let up = closed.iter().flat_map(|&player| self.hand(player)).chain(&self.pile).chain(stored.clone());
        let up = up.chain(self.hidden_in_zones(viewer));
        // A player's own backs face away from them, and only the top of the pile shows its back.
        let under_top = &self.pile[..self.pile.len().saturating_sub(1)];
        let down = self.hand(viewer).iter().chain(under_top).chain(&self.discard).chain(stored);
        let down = down.chain(self.zones.iter().flatten());
        [up.copied().collect(), down.map(|card| card.turned_over()).collect()]
    }

    /// All saw this turn's cards played. One that has gone out of sight since is wherever its face
    /// has been dealt to.
    fn find_played_again(&mut self, real: &Self, viewer: Player, closed: &[Player]) {
        if self.played.is_empty() {
            return;
        }
        let [hidden, _] = self.hidden_from(viewer, closed);
        let mut unclaimed = hidden.clone();
        for (place, &card) in real.played.iter().enumerate().filter(|(_, card)| hidden.contains(card)) {
            if let Some(found) = unclaimed.iter().position(|&other| self.face(other) == real.face(card)) {
                self.played[place] = unclaimed.remove(found);
            }
        }
    }

    /// Puts the cards that mods remember first in a hand, so that their places there tell nothing.
    fn put_remembered_first(&mut self, player: Player) {
        let mut remembered = Vec::new();
        self.memory.iter().for_each(|value| cards_in(value, &mut remembered));
        let place = |card: &Card| remembered.iter().position(|other| other.piece() == card.piece());
        self.hands.change(player, |hand| hand.sort_by_key(|card| place(card).unwrap_or(usize::MAX)));
    }
}

fn cards_in(value: &Value, cards: &mut Vec<Card>) {
    match value {
        Value::Card(card) => cards.push(*card),
        Value::List(items) => items.iter().for_each(|item| cards_in(item, cards)),
        Value::Map(entries) => entries.iter().for_each(|(_, item)| cards_in(item, cards)),
        _ => {}
    }
}

impl Referee<'_> {
    /// The game with all that `viewer` cannot know left out or made up afresh: hidden cards, the
    /// mods' secrets, others' options and the shuffles to come. It depends on nothing that is hidden.
    pub fn determinize(&mut self, viewer: Player, rng: &mut Rng) -> Result<Game> {
        self.determinize_with(viewer, rng, |_, _| false)
    }

    /// [`Self::determinize`], for one who doubts that some players hold some colours.
    pub fn determinize_with(
        &mut self,
        viewer: Player,
        rng: &mut Rng,
        is_unlikely: impl Fn(Player, Color) -> bool,
    ) -> Result<Game> {
        let mut game = self.game.clone();
        game.forget_private_choices(viewer);
        for (value, slot) in game.memory.iter_mut().zip(&self.catalog.memory) {
            if slot.lifetime == Lifetime::Secret {
                value.clone_from(&slot.initial);
            }
        }
        game.guess_answers(viewer, rng);
        for (status, info) in
            self.statuses().filter(|(status, info)| !info.audience(status.1).contains(viewer))
        {
            let slot = game.status_slot(status);
            game.statuses[slot].clone_from(&info.initial);
        }
        let mut closed = Vec::new();
        for player in self.game.players() {
            if !self.sees_hand(Some(viewer), player)? {
                game.put_remembered_first(player);
                closed.push(player);
            }
        }
        self.redeal(&mut game, viewer, &closed, rng);
        if !self.catalog.is_two_sided() {
            self.redeal_the_unlikely(&mut game, &closed, rng, is_unlikely);
        }
        game.find_played_again(self.game, viewer, &closed);
        game.seed = Seed::new(rng.below(usize::MAX >> (usize::BITS - 32)) as u64);
        game.rng = game.seed.rng(0);
        game.clear_events();
        Ok(game)
    }

    /// Shuffles the faces that `viewer` cannot see among their cards. `closed` are the hidden hands.
    fn redeal(&self, game: &mut Game, viewer: Player, closed: &[Player], rng: &mut Rng) {
        let hidden = game.hidden_from(viewer, closed);
        let faces = Rc::make_mut(&mut game.imprints);
        let two_sided = self.catalog.is_two_sided();
        for cards in &hidden[..if two_sided { 2 } else { 1 }] {
            let mut unseen: Vec<_> = cards.iter().map(|card| faces[card.index()]).collect();
            unseen.sort_unstable_by_key(|imprint| imprint.face);
            rng.shuffle(&mut unseen);
            for (card, face) in cards.iter().zip(unseen) {
                faces[card.index()] = face;
                if !two_sided {
                    faces[card.turned_over().index()] = face;
                }
            }
        }
    }

    /// Changes each unlikely card of a hidden hand for one from the pile, once.
    fn redeal_the_unlikely(
        &self,
        game: &mut Game,
        closed: &[Player],
        rng: &mut Rng,
        is_unlikely: impl Fn(Player, Color) -> bool,
    ) {
        let faces = Rc::make_mut(&mut game.imprints);
        for player in self.game.active().filter(|player| closed.contains(player)) {
            for &card in &game.hands[player] {
                let color = self.catalog.face(faces[card.index()].face).color;
                if let Some(&other) = rng.pick(&self.game.pile)
                    && color.is_some_and(|color| is_unlikely(player, color))
                {
                    faces.swap(card.index(), other.index());
                    faces.swap(card.turned_over().index(), other.turned_over().index());
                }
            }
        }
    }
}

impl Game {
    /// In an imagined game another victim's options are unknown, so they are left to take the penalty.
    pub fn drop_unknown_question(&mut self) {
        if let Some(penalty) = &mut self.penalty {
            penalty.question.take_if(|question| question.options.is_empty());
        }
    }
}
