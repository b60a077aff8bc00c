//! The parts of a game together, and what follows from several of them.

use std::rc::Rc;

use super::agenda::Agenda;
use super::cards::Cards;
use super::log::EventLog;
use super::memory::ModMemory;
use super::scoreboard::Scoreboard;
use super::seating::Seating;
use super::turn::Turn;
use super::turn_order::TurnOrder;
use super::{Counters, LastPlay, Offer, Penalty, Stage, StepKind};
use crate::engine::catalog::{Catalog, Stakes};
use crate::engine::model::limits::MAX_PLAYERS;
use crate::engine::model::{
    Card, Cause, Choice, Color, Direction, Event, EventKind, Face, GameResult, Phase, Player, Players,
    Question, Rng, Seed, Side, Status, Value, Zone, ZoneInfo,
};
use crate::language::tr;

const TABLE_STREAM: u64 = 0;
const PAIRING_STREAM: u64 = 1;
const FIRST_BOT_STREAM: u64 = 2;
/// Each move has streams for this many bots. Further seats have theirs far above any match's moves.
const BOT_STREAMS: u64 = 10;

/// Other layers read it by its methods, and change it through a `Referee`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    names: Rc<[String]>,
    seed: Seed,
    pub(in crate::engine) rng: Rng,
    pub(in crate::engine) cards: Cards,
    pub(in crate::engine) seating: Seating,
    pub(in crate::engine) scoreboard: Scoreboard,
    pub(in crate::engine) turn: Turn,
    pub(in crate::engine) order: TurnOrder,
    pub(in crate::engine) counters: Counters,
    pub(in crate::engine) agenda: Agenda,
    pub(in crate::engine) memory: ModMemory,
    pub(in crate::engine) log: EventLog,
}

/// Each row makes a method of a part a method of the game. The part has its documentation.
macro_rules! getters {
    ($($name:ident($($parameter:ident: $kind:ty),*) -> $result:ty = $part:ident.$method:ident;)*) => {
        impl Game {$(
            #[inline]
            pub fn $name(&self $(, $parameter: $kind)*) -> $result {
                self.$part.$method($($parameter),*)
            }
        )*}
    };
}

getters! {
    card_count() -> usize = cards.count;
    face(card: Card) -> Face = cards.face;
    is_two_sided() -> bool = cards.is_two_sided;
    side() -> Side = cards.side;
    color() -> Option<Color> = cards.color;
    top() -> Option<Card> = cards.top;
    hand(player: Player) -> &[Card] = cards.hand;
    pile() -> &[Card] = cards.pile;
    discard() -> &[Card] = cards.discard;
    stored() -> impl Iterator<Item = &Card> + Clone = cards.stored;
    cards_in(zone: Zone) -> &[Card] = cards.cards_in;
    has_cards_to_draw() -> bool = cards.has_cards_to_draw;
    cards_to_draw() -> usize = cards.count_to_draw;
    zone_info(zone: Zone) -> Option<&ZoneInfo> = cards.zone_info;
    zone_name(zone: Zone) -> &str = cards.zone_name;
    zone_of(card: Card) -> Zone = cards.zone_of;
    has_declared_zones() -> bool = cards.has_declared_zones;
    declared_zones() -> impl Iterator<Item = Zone> + Clone = cards.declared_zones;
    cards_to_shed(player: Player) -> impl Iterator<Item = Card> = cards.to_shed;
    count_to_shed(player: Player) -> usize = cards.count_to_shed;
    is_blind(player: Player) -> bool = cards.is_blind;
    audience_of(zone: Zone, index: usize) -> Players = cards.audience_of;
    own_audience(player: Player) -> Players = cards.own_audience;
    stacks(zone: Zone) -> impl Iterator<Item = &[Card]> = cards.stacks;
    is_covered(zone: Zone, index: usize) -> bool = cards.is_covered;
    is_within_reach(source: Zone, index: usize) -> bool = cards.is_within_reach;
    last_play() -> Option<LastPlay> = cards.last_play;
    conserves_cards() -> bool = cards.are_conserved;

    seats() -> &[Player] = seating.order;
    dealer() -> Player = seating.dealer;
    out() -> Players = seating.out;
    is_out(player: Player) -> bool = seating.is_out;
    eliminated() -> Players = seating.eliminated;
    active() -> impl Iterator<Item = Player> + Clone = seating.active;
    active_count() -> usize = seating.active_count;
    around(player: Player, direction: Direction) -> impl Iterator<Item = Player> = seating.around;
    are_partners(one: Player, other: Player) -> bool = seating.are_partners;
    team(player: Player) -> impl Iterator<Item = Player> = seating.team;
    places() -> &[Player] = seating.places;

    scores() -> &[i64; MAX_PLAYERS] = scoreboard.scores;
    round() -> u32 = scoreboard.round;
    round_phase() -> Phase = scoreboard.phase;
    result() -> GameResult = scoreboard.result;

    turn() -> Player = turn.player;
    drawn() -> &[Card] = turn.drawn;
    played() -> &[Card] = turn.played;
    turn_goes_on() -> bool = turn.is_continued;
    faces_skip() -> bool = turn.faces_skip;
    sitting_out() -> Players = order.sitting_out;
    direction() -> Direction = order.direction;

    moves() -> u64 = counters.moves;
    turns() -> u32 = counters.turns;
    moves_in_turn() -> u32 = counters.moves_in_turn;
    idle_passes() -> u32 = counters.idle_passes;
    last_mover() -> Player = counters.last_mover;

    penalty() -> Option<&Penalty> = agenda.penalty;
    faced_penalty() -> Option<&Penalty> = agenda.faced_penalty;
    question() -> Option<&Question> = agenda.question;
    blocking_question() -> Option<&Question> = agenda.blocking_question;
    offers() -> &[Offer] = agenda.offers;
    backlog() -> usize = agenda.backlog;

    memory() -> &[Value] = memory.slots;
    status(status: Status) -> &Value = memory.status;

    events() -> &[Event] = log.events;
    event_count() -> u32 = log.count;
    cause() -> Cause = log.cause;
}

impl Game {
    /// A game that is ready for its first deal.
    pub fn new(catalog: &Catalog, names: Rc<[String]>, seed: u64) -> Self {
        Self {
            seed: Seed::new(seed),
            rng: Rng::new(seed, TABLE_STREAM),
            cards: Cards::new(catalog, names.len(), Rng::new(seed, PAIRING_STREAM)),
            seating: Seating::new(names.len(), catalog.format),
            scoreboard: Scoreboard::default(),
            turn: Turn::default(),
            order: TurnOrder::default(),
            counters: Counters::default(),
            agenda: Agenda::default(),
            memory: ModMemory::new(catalog, names.len()),
            log: EventLog::default(),
            names,
        }
    }

    /// Makes a game whose round is over ready for a first deal, as [`Self::new`] would, but reusing its
    /// allocations. The deal clears the table.
    pub fn restart(&mut self, catalog: &Catalog, seed: u64) {
        self.reseed(seed);
        self.cards.pair_again(catalog, Rng::new(seed, PAIRING_STREAM));
        (self.scoreboard, self.order, self.counters) = Default::default();
        self.log.restart();
    }

    pub(in crate::engine) fn reseed(&mut self, seed: u64) {
        (self.seed, self.rng) = (Seed::new(seed), Rng::new(seed, TABLE_STREAM));
    }

    /// A game with no cards and no players, to leave behind when a real one is lent out.
    pub fn blank() -> Self {
        Self::new(&Catalog::default(), Rc::new([]), 0)
    }

    /// The same game with other names for its players, if the mods' memory can follow.
    pub fn renamed(&self, names: &Rc<[String]>) -> Option<Self> {
        let memory = self.memory.renamed(&self.names, names)?;
        (names.len() == self.names.len()).then(|| Self { names: Rc::clone(names), memory, ..self.clone() })
    }

    pub fn seed(&self) -> u64 {
        self.seed.number()
    }

    /// The generator for a bot's next move. It follows from the position, so undo and load repeat it.
    #[inline]
    pub fn bot_rng(&self, player: Player) -> Rng {
        let (bank, seat) = (u64::from(player.0) / BOT_STREAMS, u64::from(player.0) % BOT_STREAMS);
        self.seed.rng(FIRST_BOT_STREAM + self.moves() * BOT_STREAMS + seat + (bank << 48))
    }

    /// The game's own generator, for a mod's use of chance.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    pub fn names(&self) -> &Rc<[String]> {
        &self.names
    }

    pub fn name(&self, player: Player) -> &str {
        &self.names[player.index()]
    }

    pub fn player_count(&self) -> usize {
        self.names.len()
    }

    /// Everyone, in the order of their names.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        (0..self.names.len() as u8).map(Player)
    }

    /// Each card's front and back, wherever it lies.
    pub fn printed_faces(&self) -> impl Iterator<Item = [Face; 2]> {
        let sides = |piece| [Side::Front, Side::Back].map(|side| self.face(Card::new(piece, side)));
        (0..self.card_count()).map(sides)
    }

    /// Whether cards and players have the same names in both, as they do through one game's moves.
    pub fn has_the_cards_of(&self, other: &Self) -> bool {
        self.cards.shares_faces_with(&other.cards) && Rc::ptr_eq(&self.names, &other.names)
    }

    /// The next player in the direction of play.
    #[inline]
    pub fn after(&self, player: Player) -> Player {
        self.seating.after(player, self.direction())
    }

    /// A question before the deal or after the scoring holds play open, as any other does.
    #[inline]
    pub fn phase(&self) -> Phase {
        match self.round_phase() {
            Phase::Dealing | Phase::RoundOver if self.blocking_question().is_some() => Phase::Playing,
            phase => phase,
        }
    }

    pub fn is_round_in_play(&self) -> bool {
        self.round_phase() == Phase::Playing
    }

    pub fn winner(&self) -> Option<Player> {
        self.result().winner()
    }

    /// Whether a result is what this player played for.
    pub fn is_success(&self, result: GameResult, player: Player) -> bool {
        match result {
            GameResult::WonBy(winner) => self.are_partners(winner, player),
            GameResult::LostBy(loser) => !self.are_partners(loser, player),
            other => other == GameResult::AllWin,
        }
    }

    /// Between rounds, those who went out of the last can be asked too.
    pub fn may_be_asked(&self, player: Player) -> bool {
        !if self.is_round_in_play() { self.out() } else { self.eliminated() }.contains(player)
    }

    /// The colour that has been named for a card in a declared zone.
    pub fn color_named_for(&self, card: Card) -> Option<Color> {
        self.cards.marks.color_of(card)
    }

    /// The colour that a card in a declared zone leaves in play there.
    pub fn color_left_by(&self, catalog: &Catalog, card: Card) -> Option<Color> {
        self.cards.marks.color_of(card).or_else(|| catalog.face(self.face(card)).color_in_play())
    }

    #[inline]
    pub fn is_played_whole(&self, source: Zone) -> bool {
        self.zone_info(source).is_some_and(|info| info.is_played_whole)
    }

    /// The colour in play on a pile.
    pub fn color_of(&self, catalog: &Catalog, zone: Zone) -> Option<Color> {
        if zone == Zone::Discard {
            self.color()
        } else {
            self.color_left_by(catalog, *self.cards_in(zone).last()?)
        }
    }

    /// The player whom the game waits for.
    #[inline]
    pub fn awaited(&self) -> Option<Player> {
        (self.phase() == Phase::Playing).then(|| self.question().map_or(self.turn(), |it| it.player))
    }

    /// Whether the position is more than where the cards lie and whose turn it is.
    pub fn is_mid_turn(&self) -> bool {
        self.turn.stage() != Stage::Start || self.backlog() > 0 || self.penalty().is_some()
    }

    /// The player, still in the round, who has no cards left.
    #[inline]
    pub(in crate::engine) fn out_of_cards(&self) -> Option<Player> {
        if !self.cards.may_someone_have_shed_all() {
            return None;
        }
        let candidates = [self.turn()].into_iter().chain(self.seats().iter().copied());
        let mut candidates = candidates.filter(|&player| !self.is_out(player));
        candidates.find(|&player| self.cards.has_shed_all(player) && self.cards.may_go_out(player))
    }

    /// Whether someone has gone out, and the round will end with this move.
    pub(in crate::engine) fn is_decided(&self) -> bool {
        let last_few = if self.seating.stakes() == Stakes::Shared { 1 } else { 2 };
        self.out_of_cards().is_some()
            && (!self.seating.is_for_places() || self.active_count() <= last_few)
            && self.is_round_in_play()
            // The questions that open a round may yet fill an empty hand.
            && self.turns() > 0
    }

    /// Starts a turn afresh. No hook runs.
    #[inline(always)]
    pub(in crate::engine) fn hand_turn_to(&mut self, player: Player, stage: Stage) {
        self.turn.start(player, stage);
        self.counters.set_turn_counted(false);
        self.order.set_kept(false);
        self.order.set_spares_mover(false);
    }

    pub fn choice_name(&self, catalog: &Catalog, choice: &Choice) -> String {
        match choice {
            Choice::Player(player) => self.name(*player).to_owned(),
            Choice::Color(color) => catalog.color_name(*color).to_owned(),
            Choice::Card(card) => catalog.face(self.face(*card)).name.clone(),
            Choice::Number(number) => number.to_string(),
            Choice::Text(text) => text.to_string(),
            Choice::Several(choices) if choices.is_empty() => "none".to_owned(),
            Choice::Several(choices) => {
                choices.iter().map(|choice| self.choice_name(catalog, choice)).collect::<Vec<_>>().join(",")
            }
        }
    }

    /// An option as players read it.
    pub fn spoken_choice(&self, catalog: &Catalog, choice: &Choice) -> String {
        match choice {
            Choice::Several(choices) if choices.is_empty() => tr!(catalog.language, "none"),
            Choice::Several(choices) => {
                choices.iter().map(|choice| self.spoken_choice(catalog, choice)).collect::<Vec<_>>().join(",")
            }
            _ => self.spoken(catalog, &self.choice_name(catalog, choice)),
        }
    }

    /// What a mod says or names, as players read it. A player who is called Jack stays so.
    pub fn spoken(&self, catalog: &Catalog, text: &str) -> String {
        let is_a_player = |text: &str| self.names().iter().any(|name| name == text);
        let name = |text: &str| if is_a_player(text) { text.to_owned() } else { catalog.spoken(text) };
        let is_a_name = is_a_player(text) || !text.contains(' ');
        let sentence = (!is_a_name).then(|| catalog.language.translation(text, &name));
        sentence.flatten().unwrap_or_else(|| name(text))
    }

    /// A question as players read it.
    pub fn spoken_prompt(&self, catalog: &Catalog, question: &Question) -> String {
        match question.names_a_color() {
            true => tr!(catalog.language, "Which {colour}?", colour = catalog.spoken_color_word()),
            false => self.spoken(catalog, &question.prompt),
        }
    }

    pub fn remember(&mut self, slot: usize, value: Value) {
        self.memory.set_slot(slot, value);
    }

    /// Says what is making the changes that follow.
    pub fn set_cause(&mut self, cause: Cause) {
        self.log.set_cause(cause);
    }

    /// Records an event that all may see, and returns the cause of whatever it sets off.
    #[inline]
    pub(in crate::engine) fn emit(&mut self, kind: EventKind) -> Cause {
        self.log.add(kind, Players::ALL)
    }

    #[inline]
    pub fn emit_to(&mut self, kind: EventKind, seen_by: Players) -> Cause {
        self.log.add(kind, seen_by)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.log.take()
    }

    pub fn clear_events(&mut self) {
        self.log.clear();
    }

    /// Queues a step, as caused by what is making the present change.
    pub(in crate::engine) fn queue(&mut self, kind: StepKind) {
        self.agenda.queue(kind, self.cause());
    }
}
