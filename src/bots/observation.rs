//! All that a bot is allowed to know.

mod details;

use smallvec::SmallVec;

use super::Watcher;
use crate::engine::{
    Card, Catalog, Choice, Face, FaceInfo, Game, Judge, Move, MoveKind, Player, Rng, Role, Rules, Tag,
    Target, determinize, shortlist,
};
use crate::text::Result;
use crate::view::{Perspective, State, move_command, move_words};

/// One player's view of a game. The game itself stays private to this module.
pub struct Observation<'a> {
    judge: &'a Judge<'a>,
    pub watcher: &'a Watcher,
    pub me: Player,
}

impl<'a> Observation<'a> {
    pub fn new(judge: &'a Judge<'a>, watcher: &'a Watcher, me: Player) -> Self {
        Self { judge, watcher, me }
    }

    pub fn catalog(&self) -> &'a Catalog {
        self.judge.catalog
    }

    pub fn rules(&self) -> &'a dyn Rules {
        self.judge.rules
    }

    /// Whether the game waits for this player, alone or among others.
    #[inline]
    pub fn is_awaited(&self) -> bool {
        self.judge.game.awaited() == Some(self.me) || self.is_asked()
    }

    /// Whether this player must answer before anything else can happen.
    pub fn is_asked(&self) -> bool {
        self.judge.game.blocking_question().is_some_and(|question| question.options_for(self.me).is_some())
    }

    /// In a window, how often in a hundred its mod would have a bot respond, unless that is always.
    pub fn odds_of_responding(&self) -> Option<usize> {
        let window = self.judge.game.blocking_question().filter(|question| question.is_window())?;
        (window.bots_percent < 100).then_some(window.bots_percent.into())
    }

    /// Whether the open question is the naming of one's own colour.
    pub fn is_naming_color(&self) -> bool {
        self.judge.game.blocking_question().is_some_and(|question| question.handler.is_none())
    }

    /// Empty while it is hidden from its owner.
    #[inline]
    pub fn hand(&self) -> &[Card] {
        let game = self.judge.game;
        if game.is_blind(self.me) { &[] } else { game.hand(self.me) }
    }

    /// A fresh generator for this choice.
    #[inline]
    pub fn rng(&self) -> Rng {
        self.judge.game.bot_rng(self.me)
    }

    pub fn turns(&self) -> u32 {
        self.judge.game.turns()
    }

    #[inline]
    pub fn turn_goes_on(&self) -> bool {
        self.judge.game.turn_goes_on()
    }

    pub fn has_top_card(&self) -> bool {
        self.judge.game.top().is_some()
    }

    #[inline]
    pub fn has_cards_to_draw(&self) -> bool {
        self.judge.game.has_cards_to_draw(self.catalog().format.reshuffles)
    }

    /// Whether a card of a move goes on the top card by the ordinary rules.
    pub fn matches(&self, card: Card) -> bool {
        self.judge.matches(card)
    }

    /// The ordinary move that a move is, or that an action stands for.
    pub fn role(&self, legal: &Move) -> Option<Role> {
        match legal.kind {
            MoveKind::Play(_) | MoveKind::PlaySeveral(_) | MoveKind::PlayOnto(..) | MoveKind::Try(..) => {
                Some(Role::Play)
            }
            MoveKind::Draw => Some(Role::Draw),
            MoveKind::Pass => Some(Role::Pass),
            MoveKind::Choose(_) => None,
            MoveKind::Act(action, _) => self.catalog().action(action).role,
        }
    }

    /// Whether a move is an action that a player is free to leave, and whose use only its mod knows.
    pub fn is_optional_action(&self, legal: &Move) -> bool {
        let MoveKind::Act(action, _) = legal.kind else { return false };
        let action = self.catalog().action(action);
        action.role.is_none() && !action.at_once && self.penalty().is_none()
    }

    /// By how many cards a play brings this player nearer to going out.
    pub fn cards_shed(&self, play: &MoveKind) -> usize {
        let game = self.judge.game;
        if self.catalog().zones.is_empty() {
            return play.cards().len();
        }
        let onto = play.target().map(|target| match target {
            Target::Card(card) => game.zone_of(card),
            Target::Zone(zone) => zone,
        });
        let stay_with_me = onto.is_some_and(|zone| {
            zone.owner() == Some(self.me) && game.zone_info(zone).is_some_and(|info| info.must_be_emptied)
        });
        if stay_with_me {
            return 0;
        }
        game.cards_to_shed(self.me).filter(|card| play.cards().contains(card)).count()
    }

    /// For a card of one's own, or one among the options of a move.
    pub fn info(&self, card: Card) -> &'a FaceInfo {
        self.judge.info(card)
    }

    #[inline]
    pub(super) fn face(&self, card: Card) -> Face {
        self.judge.game.face(card)
    }

    pub fn copies_held(&self, card: Card) -> usize {
        let game = self.judge.game;
        let face = game.face(card);
        self.hand().iter().filter(|&&held| game.face(held) == face).count()
    }

    /// Whether two moves play cards with the same fronts, from the same place onto the like.
    fn look_alike(&self, one: &Move, other: &Move) -> bool {
        let game = self.judge.game;
        let targets_look_alike = || match (one.kind.target(), other.kind.target()) {
            (Some(Target::Card(one)), Some(Target::Card(other))) => {
                game.face(one) == game.face(other) && game.zone_of(one) == game.zone_of(other)
            }
            (one, other) => one == other,
        };
        let fronts = |cards: &[Card]| cards.iter().map(|&card| game.face(card)).collect::<SmallVec<[_; 8]>>();
        let (one, other) = (one.kind.cards(), other.kind.cards());
        !one.is_empty()
            && one.len() == other.len()
            && fronts(one) == fronts(other)
            && game.zone_of(one[0]) == game.zone_of(other[0])
            && targets_look_alike()
    }

    /// The places of the moves that differ to this player, who does not see their own backs.
    pub fn distinct(&self, moves: &[Move]) -> Vec<usize> {
        let mut places: Vec<usize> = Vec::new();
        for (place, legal) in moves.iter().enumerate() {
            if !places.iter().any(|&earlier| self.look_alike(&moves[earlier], legal)) {
                places.push(place);
            }
        }
        places
    }

    /// How many cards the player must be rid of to go out.
    pub fn cards_left(&self, player: Player) -> usize {
        self.judge.game.count_to_shed(player)
    }

    pub fn next_player(&self) -> Player {
        self.judge.game.after(self.me)
    }

    pub fn players_left(&self) -> usize {
        self.judge.game.active_count()
    }

    pub fn is_partner(&self, player: Player) -> bool {
        self.judge.game.are_partners(self.me, player)
    }

    /// The size of the penalty that this player faces, and who sent it.
    pub fn penalty(&self) -> Option<(u32, Player)> {
        let game = self.judge.game;
        if game.turn() != self.me {
            return None;
        }
        game.faced_penalty().map(|penalty| (penalty.total(), penalty.from))
    }

    pub fn penalty_of(&self, card: Card) -> Result<u32> {
        self.judge.penalty_of(self.me, card)
    }

    #[inline]
    pub fn tag(&self, legal: &Move) -> Result<Tag> {
        self.judge.tag(legal)
    }

    /// Whether this player may draw, and whether they may pass.
    #[inline]
    pub fn can_draw_or_pass(&self) -> Result<(bool, bool)> {
        shortlist::can_draw_or_pass(self.judge, self.me)
    }

    /// The first offer that is to be taken at once.
    pub fn urgent(&self, moves: &[Move]) -> Result<Option<usize>> {
        for (index, legal) in
            moves.iter().enumerate().filter(|(_, legal)| matches!(legal.kind, MoveKind::Act(..)))
        {
            if self.tag(legal)? == Tag::AtOnce {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn determinize(&self, rng: &mut Rng) -> Result<Game> {
        determinize(self.judge, self.me, rng, |player, color| self.watcher.drew_on(player, color))
    }

    pub fn state(&self) -> Result<State> {
        State::of(self.judge, Some(self.me))
    }

    pub fn my_name(&self) -> &str {
        self.judge.game.name(self.me)
    }

    pub fn words(&self, legal: &Move) -> String {
        move_words(Perspective::of(self.judge, Some(self.me)), legal)
    }

    /// The words, after the mover's name.
    pub fn command(&self, legal: &Move) -> String {
        move_command(Perspective::of(self.judge, Some(self.me)), legal)
    }

    pub fn choice_name(&self, choice: &Choice) -> String {
        self.judge.game.choice_name(self.catalog(), choice)
    }
}
