//! A game, as plain data that can be cloned and compared between any two moves.

use std::rc::Rc;

use super::hands::Hands;
use super::imprint::{CachedFace, print_cards};
use super::limits::MAX_PLAYERS;
use super::penalty::Penalty;
use super::rng::Seed;
use super::seats::Seats;
use super::step::{Offer, Step, StepKind};
use super::{
    Card, Catalog, Cause, Color, Direction, Event, EventKind, Face, FutileCall, ModId, Player, Players,
    Question, Rng, Side, Value, ZoneInfo,
};

const TABLE_STREAM: u64 = 0;
const PAIRING_STREAM: u64 = 1;
const FIRST_BOT_STREAM: u64 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Inside a deal only: no player ever sees it.
    #[default]
    Dealing,
    Playing,
    RoundOver,
    MatchOver,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dealing => "dealing",
            Self::Playing => "playing",
            Self::RoundOver => "round-over",
            Self::MatchOver => "match-over",
        }
    }
}

/// Only the engine writes to it: others read it through `readers.rs`, and change it by its methods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) names: Rc<[String]>,
    pub(super) seed: Seed,
    pub(super) rng: Rng,
    /// What each side of each card shows.
    pub(super) imprints: Rc<[CachedFace]>,
    pub(super) is_two_sided: bool,
    pub(super) hands: Hands,
    /// The top card is the last, here and in `discard`.
    pub(super) pile: Vec<Card>,
    pub(super) discard: Vec<Card>,
    /// Cards that mods have put aside, face down.
    pub(super) stored: Vec<(ModId, Card)>,
    pub(super) zone_infos: Rc<[ZoneInfo]>,
    /// The cards of the declared zones, with room in each for every player.
    pub(super) zones: Vec<Vec<Card>>,
    pub(super) statuses: Vec<Value>,
    /// Those who cannot see their own hands.
    pub(super) blind: Players,
    pub(super) side: Side,
    pub(super) color: Option<Color>,

    pub(super) seats: Seats,
    /// Out of this round, the eliminated among them.
    pub(super) out: Players,
    pub(super) eliminated: Players,
    /// Each player's team, by its first member.
    pub(super) teams: [Player; MAX_PLAYERS],
    pub(super) scores: [i64; MAX_PLAYERS],
    pub(super) round: u32,
    pub(super) dealer: Player,
    pub(super) phase: Phase,
    pub(super) winner: Option<Player>,
    pub(super) plays_for_places: bool,
    /// Those who have finished, in order.
    pub(super) places: Vec<Player>,

    pub(super) turn: Player,
    pub(super) direction: Direction,
    /// The cards drawn in this turn for the reason `turn`; the last may be played.
    pub(super) drawn: Vec<Card>,
    pub(super) has_drawn: bool,
    /// The cards played in this turn.
    pub(super) played: Vec<Card>,
    /// A mod has asked that the turn go on after this move.
    pub(super) keeps_turn: bool,
    pub(super) goes_on: bool,
    /// The player on turn is about to lose it, and may respond.
    pub(super) faces_skip: bool,
    pub(super) played_several: bool,
    pub(super) skips: u32,
    pub(super) lost_turns: [u8; MAX_PLAYERS],
    pub(super) skip_cause: Cause,
    pub(super) next_turn: Option<Player>,
    /// Draws in a row that brought nothing.
    pub(super) idle_draws: usize,
    pub(super) turns: u32,
    /// The present turn is in `turns` already, or is a lost one, which never will be.
    pub(super) turn_is_counted: bool,
    pub(super) moves_in_turn: u32,
    pub(super) moves: u64,
    pub(super) last_mover: Player,

    pub(super) penalty: Option<Penalty>,
    pub(super) offers: Vec<Offer>,
    /// The front is the last.
    pub(super) steps: Vec<Step>,
    /// Queued by the step that is running, in order.
    pub(super) queued: Vec<Step>,
    pub(super) memory: Vec<Value>,

    /// What has happened since they were last taken.
    pub(super) events: Vec<Event>,
    /// None of them holds anything to free.
    pub(super) are_events_plain: bool,
    pub(super) event_count: u32,
    /// What is making the present change.
    pub(super) cause: Cause,
    /// Collected only if someone sets it to `Some`.
    pub(super) futile_calls: Option<Vec<FutileCall>>,
}

impl Game {
    /// A game that is ready for its first deal.
    pub fn new(catalog: &Catalog, names: Rc<[String]>, seed: u64) -> Self {
        Self {
            seed: Seed::new(seed),
            rng: Rng::new(seed, TABLE_STREAM),
            imprints: print_cards(catalog, Rng::new(seed, PAIRING_STREAM)).into(),
            is_two_sided: catalog.is_two_sided(),
            hands: Hands::new(names.len()),
            pile: Vec::new(),
            discard: Vec::new(),
            stored: Vec::new(),
            zone_infos: Rc::clone(&catalog.zones),
            zones: vec![Vec::new(); catalog.zones.len() * names.len()],
            statuses: vec![Value::Nothing; catalog.statuses.len() * names.len()],
            blind: Players::NONE,
            side: Side::Front,
            color: None,
            seats: Seats::new(names.len()),
            out: Players::NONE,
            eliminated: Players::NONE,
            teams: Game::NO_TEAMS,
            scores: [0; MAX_PLAYERS],
            round: 0,
            dealer: Player(0),
            phase: Phase::Dealing,
            winner: None,
            plays_for_places: catalog.format.places,
            places: Vec::new(),
            turn: Player(0),
            direction: Direction::Left,
            drawn: Vec::new(),
            has_drawn: false,
            played: Vec::new(),
            keeps_turn: false,
            goes_on: false,
            faces_skip: false,
            played_several: false,
            skips: 0,
            lost_turns: [0; MAX_PLAYERS],
            skip_cause: Cause::default(),
            next_turn: None,
            idle_draws: 0,
            turns: 0,
            turn_is_counted: false,
            moves_in_turn: 0,
            moves: 0,
            last_mover: Player(0),
            penalty: None,
            offers: Vec::new(),
            steps: Vec::new(),
            queued: Vec::new(),
            memory: catalog.memory.iter().map(|slot| slot.initial.clone()).collect(),
            events: Vec::with_capacity(32),
            are_events_plain: true,
            event_count: 0,
            cause: Cause::default(),
            futile_calls: None,
            names,
        }
    }

    /// Makes a game whose round is over ready for a first deal, as [`Self::new`] would, but with the
    /// room that it has. The deal clears the table.
    pub fn restart(&mut self, catalog: &Catalog, seed: u64) {
        (self.seed, self.rng, self.phase) = (Seed::new(seed), Rng::new(seed, TABLE_STREAM), Phase::Dealing);
        (self.moves, self.event_count, self.skip_cause) = (0, 0, Cause::default());
        if catalog.is_two_sided() {
            self.imprints = print_cards(catalog, Rng::new(seed, PAIRING_STREAM)).into();
        }
    }

    /// A game with no cards and no players, to leave behind when a real one is lent out.
    pub fn blank() -> Self {
        Self::new(&Catalog::default(), Rc::new([]), 0)
    }
}

impl Game {
    pub(super) const NO_TEAMS: [Player; MAX_PLAYERS] = {
        let mut teams = [Player(0); MAX_PLAYERS];
        let mut index = 0;
        while index < MAX_PLAYERS {
            teams[index] = Player(index as u8);
            index += 1;
        }
        teams
    };

    pub fn face(&self, card: Card) -> Face {
        self.imprint(card).face
    }

    #[inline(always)]
    pub(super) fn imprint(&self, card: Card) -> &CachedFace {
        &self.imprints[card.index()]
    }

    pub fn any_has_color(&self, cards: &[Card], color: Color) -> bool {
        // With no early exit, there is no branch on what cannot be foreseen.
        cards.iter().fold(false, |found, &card| found | self.imprint(card).has_color(color))
    }

    /// Whether cards and players have the same names in both, as they do through one game's moves.
    pub fn has_the_cards_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.imprints, &other.imprints) && Rc::ptr_eq(&self.names, &other.names)
    }

    pub fn card_count(&self) -> usize {
        self.imprints.len() / 2
    }

    pub fn hand(&self, player: Player) -> &[Card] {
        &self.hands[player]
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names[player.index()]
    }

    /// `None` while there are no discards.
    pub fn top(&self) -> Option<Card> {
        self.discard.last().copied()
    }

    /// Everyone, in the order of their names.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        (0..self.names.len() as u8).map(Player)
    }

    /// Those still in the round, in seat order.
    pub fn active(&self) -> impl Iterator<Item = Player> + Clone {
        self.seats.iter().copied().filter(|&player| !self.out.contains(player))
    }

    pub fn active_count(&self) -> usize {
        if self.out == Players::NONE { self.seats.len() } else { self.seats.len() - self.out.len() }
    }

    /// Those still in the round, from the one after `player` round to `player`.
    pub fn around(&self, mut player: Player, direction: Direction) -> impl Iterator<Item = Player> {
        let next = move |_| {
            player = self.seats.neighbor(player, direction);
            player
        };
        (0..self.seats.len()).map(next).filter(|&player| !self.out.contains(player))
    }

    /// The next player in the direction of play.
    #[inline(always)]
    pub fn after(&self, player: Player) -> Player {
        let mut next = self.seats.neighbor(player, self.direction);
        while self.out.contains(next) && next != player {
            next = self.seats.neighbor(next, self.direction);
        }
        next
    }

    pub fn are_partners(&self, one: Player, other: Player) -> bool {
        self.teams[one.index()] == self.teams[other.index()]
    }

    /// The player and their partners.
    pub fn team(&self, player: Player) -> impl Iterator<Item = Player> {
        let in_match = |other: &Player| !self.eliminated.contains(*other);
        self.players().filter(in_match).filter(move |&other| self.are_partners(player, other))
    }

    pub fn is_blind(&self, player: Player) -> bool {
        self.blind.contains(player)
    }

    pub fn places(&self) -> &[Player] {
        &self.places
    }

    /// The cards played in this turn.
    pub fn played(&self) -> &[Card] {
        &self.played
    }

    /// Whether the player on turn has moved in it already, and a mod has let it go on.
    pub fn turn_goes_on(&self) -> bool {
        self.goes_on
    }

    /// Whether the player on turn is about to lose it, and may respond.
    pub fn faces_skip(&self) -> bool {
        self.faces_skip
    }

    /// The question at the front of the steps, which holds up all play.
    pub fn blocking_question(&self) -> Option<&Question> {
        match &self.steps.last()?.kind {
            StepKind::Wait(question) => Some(question),
            _ => None,
        }
    }

    /// The penalty that the player on turn must take or answer.
    pub fn faced_penalty(&self) -> Option<&Penalty> {
        self.penalty.as_ref().filter(|penalty| penalty.delivered)
    }

    /// The question that can be answered now: one that blocks, or one put to a penalty's victim.
    #[inline]
    pub fn question(&self) -> Option<&Question> {
        self.blocking_question().or_else(|| self.faced_penalty()?.question.as_deref())
    }

    /// The player whom the game waits for.
    #[inline]
    pub fn awaited(&self) -> Option<Player> {
        (self.phase == Phase::Playing).then(|| self.question().map_or(self.turn, |question| question.player))
    }

    /// Whether the position is more than where the cards lie and whose turn it is.
    pub fn is_mid_turn(&self) -> bool {
        self.has_drawn || self.goes_on || self.faces_skip || !self.steps.is_empty() || self.penalty.is_some()
    }

    /// The dice for a bot's next move. They follow from the position, so undo and load repeat them.
    #[inline]
    pub fn bot_rng(&self, player: Player) -> Rng {
        self.seed.rng(FIRST_BOT_STREAM + self.moves * MAX_PLAYERS as u64 + u64::from(player.0))
    }

    /// The game's own generator, for a mod's use of chance.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// Says what is making the changes that follow.
    pub fn set_cause(&mut self, cause: Cause) {
        self.cause = cause;
    }

    pub fn remember(&mut self, slot: usize, value: Value) {
        self.memory[slot] = value;
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.are_events_plain = true;
        std::mem::take(&mut self.events)
    }

    /// Drops the events, and keeps their room for the next.
    #[inline(always)]
    pub fn clear_events(&mut self) {
        if std::mem::replace(&mut self.are_events_plain, true) {
            // A drop would be a call for each, and find nothing to do.
            while !self.events.is_empty() {
                std::mem::forget(self.events.pop());
            }
        } else {
            self.events.clear();
        }
    }

    /// How many steps are waiting.
    pub fn backlog(&self) -> usize {
        self.steps.len() + self.queued.len()
    }

    /// Whether every card is in exactly one place.
    pub fn conserves_cards(&self) -> bool {
        let stored = self.stored.iter().map(|(_, card)| card);
        let everywhere = self.hands.all_cards().chain(&self.pile).chain(&self.discard);
        let everywhere = everywhere.chain(stored).chain(self.zones.iter().flatten());
        let mut pieces: Vec<usize> = everywhere.map(|card| card.piece()).collect();
        pieces.sort_unstable();
        pieces.into_iter().eq(0..self.card_count())
    }

    /// Records an event that all may see, and returns the cause of whatever it sets off.
    #[inline(always)]
    pub fn emit(&mut self, kind: EventKind) -> Cause {
        self.emit_to(kind, Players::ALL)
    }

    #[inline(always)]
    pub fn emit_to(&mut self, kind: EventKind, seen_by: Players) -> Cause {
        self.event_count = self.event_count.wrapping_add(1);
        self.are_events_plain &= kind.is_plain();
        self.events.push(Event { number: self.event_count, kind, seen_by, cause: self.cause });
        Cause::after(self.event_count)
    }

    /// Moves the queued steps from `later` on ahead of those from `earlier` on.
    #[inline(always)]
    pub(super) fn queue_ahead(&mut self, earlier: usize, later: usize) {
        if self.queued.len() > later {
            self.queued[earlier..].rotate_left(later - earlier);
        }
    }

    #[inline(always)]
    pub(super) fn queue(&mut self, kind: StepKind, cause: Cause) {
        self.queued.push(Step { kind, cause });
    }
}
