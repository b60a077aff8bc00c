//! Everything about a deck and its mods that stays the same during a match.

mod action;
mod bindings;
mod combination;
mod enumeration;
mod format;
mod hook;
pub mod payload;
mod plan;

use std::cell::OnceCell;
use std::rc::Rc;

pub use action::{Action, Actions, Argument, Role, Timing};
pub use bindings::{Bindings, Hooks};
pub use combination::{CardGroup, Combination, GroupPattern, Grouping, Meld, Membership};
pub use enumeration::{Enumeration, PickTrie, Picks};
pub use format::{Format, GoingOut, PlayOrder, Stakes};
pub use hook::{Answer, Call, Hook, HookKind, Returns};
pub use plan::{Arrangement, PileRest, Plan, PlannedHand, Wanted, check_copies, check_top};

use crate::engine::model::limits::{MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS};
use crate::engine::model::{
    ActionId, Card, Choice, Color, DealSize, Face, FaceInfo, FunctionId, ModId, OldResults, PlayFrom,
    PlayOnto, Player, Question, Rank, Side, Status, StatusId, StatusInfo, Value, Zone, ZoneId, ZoneInfo,
};
use crate::language::{Language, tr};
use crate::text::{Problem, Result, listed};

#[derive(Clone, Debug)]
pub struct Function {
    pub owner: ModId,
    pub name: String,
}

/// One named piece of a mod's memory.
#[derive(Clone, Debug)]
pub struct Slot {
    pub owner: ModId,
    pub name: String,
    pub initial: Value,
    pub lasts_the_match: bool,
    /// Players could not know it, so it is hidden from bots.
    pub is_secret: bool,
}

/// The table sizes that one mod can seat.
#[derive(Clone, Debug)]
pub struct TableSizes {
    pub owner: ModId,
    pub sizes: Vec<usize>,
    pub reason: String,
}

/// What players know a mod by.
#[derive(Clone, Debug)]
pub enum RuleTitle {
    /// Its `rule_title`.
    Rule(String),
    /// The one kind of card that has it.
    Card(String),
    Untitled,
}

/// The functions by which mods tell bots what is good.
#[derive(Clone, Debug, Default)]
pub struct Raters {
    pub of_moves: Vec<FunctionId>,
    pub of_positions: Vec<FunctionId>,
}

impl Raters {
    pub fn is_empty(&self) -> bool {
        self.of_moves.is_empty() && self.of_positions.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Only what is shown depends on it.
    pub language: Rc<Language>,
    /// By face, in a language other than English: as in `rot-Aussetzen`. It is set last.
    pub spoken_names: OnceCell<Vec<String>>,
    pub colors: Vec<String>,
    /// The colours of each side, as the options of a question.
    pub color_choices: [Rc<[Choice]>; 2],
    pub color_prompt: Rc<str>,
    /// What players call a colour, such as `suit`.
    pub color_word: &'static str,
    pub ranks: Vec<String>,
    pub faces: Vec<FaceInfo>,
    pub card_count: usize,
    /// The names of the deck's own properties of cards.
    pub properties: Vec<String>,
    /// Which of them cards match by, in the place of their rank.
    pub match_by: Option<usize>,
    /// Fronts and backs that are printed on one card. The seed pairs the rest.
    pub pairs: Vec<(Face, Face)>,
    pub zones: Rc<[ZoneInfo]>,
    pub statuses: Vec<StatusInfo>,
    pub format: Format,
    pub hand_size: DealSize,
    pub target: i64,
    /// The length of a match, in the place of the target.
    pub rounds: Option<u32>,
    pub max_turns: u32,
    pub old_results: OldResults,
    pub mods: Vec<String>,
    /// By mod. Of two, the one with the higher number was added later, and outranks the other.
    pub precedence: Vec<usize>,
    /// By mod. It is set last, since a card's title can depend on any mod.
    pub rule_titles: OnceCell<Vec<RuleTitle>>,
    /// Set last too. In a game where no rule looks at the colour in play, nobody is asked for one.
    pub heeds_color: OnceCell<bool>,
    pub functions: Vec<Function>,
    pub hooks: Hooks,
    pub actions: Actions,
    /// From low to high. Empty unless a mod declares some.
    pub combinations: Vec<Combination>,
    /// Some mod could turn a play back with `instead`.
    pub has_attempts: bool,
    pub raters: Raters,
    pub memory: Vec<Slot>,
    pub seatings: Vec<TableSizes>,
}

impl Catalog {
    pub fn face(&self, face: Face) -> &FaceInfo {
        &self.faces[usize::from(face.0)]
    }

    pub fn all_faces(&self) -> impl Iterator<Item = (Face, &FaceInfo)> + Clone {
        self.faces.iter().enumerate().map(|(index, info)| (Face(index as u16), info))
    }

    /// By face, for a deck that gives no heights: the numbers, or if some plain ranks are words, the
    /// places in which it lists the ranks.
    pub fn usual_heights(&self) -> Vec<Option<i64>> {
        let counted = || self.faces.iter().filter(|face| face.plain || face.number.is_some());
        if counted().all(|face| face.number.is_some()) {
            return self.faces.iter().map(|face| face.number).collect();
        }
        let mut ranks: Vec<u16> = counted().map(|face| face.rank.0).collect();
        ranks.sort_unstable();
        ranks.dedup();
        self.faces
            .iter()
            .map(|face| ranks.binary_search(&face.rank.0).ok().map(|place| place as i64 + 1))
            .collect()
    }

    pub fn color_name(&self, color: Color) -> &str {
        &self.colors[color.index()]
    }

    /// A colour as players read it.
    pub fn spoken_color(&self, color: Color) -> String {
        self.language.name(self.color_name(color))
    }

    /// `colour` or `suit`, as players read it.
    pub fn spoken_color_word(&self) -> String {
        if self.color_word == "suit" { tr!(self.language, "suit") } else { tr!(self.language, "colour") }
    }

    /// A card's name as players read it, and may type it.
    pub fn spoken_name(&self, face: Face) -> &str {
        let translated = self.spoken_names.get().and_then(|names| names.get(usize::from(face.0)));
        translated.unwrap_or(&self.face(face).name)
    }

    /// The name of a card, a colour, a zone or anything else, as players read it.
    pub fn spoken(&self, name: &str) -> String {
        let card = self.spoken_names.get().and_then(|_| self.all_faces().find(|(_, info)| info.name == name));
        card.map_or_else(|| self.language.name(name), |(face, _)| self.spoken_name(face).to_owned())
    }

    /// A question in English. Events keep one prompt for the colour, since tests hold it.
    pub fn prompt_of(&self, question: &Question) -> String {
        if question.names_a_color() {
            format!("Which {}?", self.color_word)
        } else {
            question.prompt.to_string()
        }
    }

    pub fn color_named(&self, name: &str) -> Option<Color> {
        self.colors.iter().position(|color| color == name).map(Color::new)
    }

    pub fn rank_name(&self, rank: Rank) -> &str {
        &self.ranks[usize::from(rank.0)]
    }

    /// The property that this card matches by, in words. A card with no value for it matches by its rank.
    pub fn match_word(&self, info: &FaceInfo) -> Option<String> {
        let index = self
            .match_by
            .filter(|&index| !matches!(info.properties[index], Value::Nothing | Value::Bool(false)))?;
        Some(self.language.name(&self.properties[index].replace('_', " ")))
    }

    pub fn action(&self, action: ActionId) -> &Action {
        &self.actions[usize::from(action.0)]
    }

    pub fn all_actions(&self) -> impl Iterator<Item = (ActionId, &Action)> {
        self.actions.iter().enumerate().map(|(index, action)| (ActionId(index as u16), action))
    }

    pub fn zone_named(&self, name: &str) -> Result<(ZoneId, &ZoneInfo)> {
        let names = || self.zones.iter().map(|zone| zone.name.as_str()).chain(Zone::BUILT_IN);
        let found = (0..).map(ZoneId).zip(&*self.zones).find(|(_, zone)| zone.name == name);
        found.ok_or_else(|| Problem::script(format!("there is no zone `{name}`")).suggest(name, names()))
    }

    pub fn status_named(&self, name: &str) -> Result<(StatusId, &StatusInfo)> {
        let names = || self.statuses.iter().map(|status| &status.name);
        let found = (0..).map(StatusId).zip(&self.statuses).find(|(_, status)| status.name == name);
        found.ok_or_else(|| Problem::script(format!("there is no status `{name}`")).suggest(name, names()))
    }

    pub fn status(&self, status: StatusId) -> &StatusInfo {
        &self.statuses[usize::from(status.0)]
    }

    /// Every status: the table's once, and any other once for each player.
    pub fn statuses_for(&self, players: usize) -> impl Iterator<Item = (Status, &StatusInfo)> {
        (0..).map(StatusId).zip(&self.statuses).flat_map(move |(id, info)| {
            let owners = (0..if info.per_player { players as u8 } else { 1 }).map(Player);
            owners.map(move |owner| (Status(id, info.per_player.then_some(owner)), info))
        })
    }

    pub fn function(&self, function: FunctionId) -> &Function {
        &self.functions[function.0 as usize]
    }

    pub fn precedence_of(&self, function: FunctionId) -> usize {
        self.precedence_of_mod(self.function(function).owner)
    }

    pub fn precedence_of_mod(&self, id: ModId) -> usize {
        self.precedence.get(usize::from(id.0)).copied().unwrap_or(0)
    }

    /// Whether the first function's mod has the last word over the second's.
    pub fn outranks(&self, one: FunctionId, other: FunctionId) -> bool {
        self.precedence_of(one) > self.precedence_of(other)
    }

    pub fn mod_name(&self, id: ModId) -> &str {
        &self.mods[usize::from(id.0)]
    }

    pub fn rule_title(&self, id: ModId) -> &RuleTitle {
        self.rule_titles
            .get()
            .and_then(|titles| titles.get(usize::from(id.0)))
            .unwrap_or(&RuleTitle::Untitled)
    }

    /// The name of the mod that a function belongs to.
    pub fn owner_name(&self, function: FunctionId) -> &str {
        self.mod_name(self.function(function).owner)
    }

    /// Whether a card that leaves no colour in play, with this side up, has one named for it.
    pub fn asks_for_colors(&self, side: Side) -> bool {
        !self.color_choices[side as usize].is_empty() && self.heeds_color.get() != Some(&false)
    }

    pub fn is_two_sided(&self) -> bool {
        self.faces.last().is_some_and(|face| face.side == Side::Back)
    }

    /// Whether any mod at all has this hook.
    #[inline]
    pub fn uses(&self, hook: Hook) -> bool {
        self.hooks.is_used(hook)
    }

    /// Whether a play can be more than a card from the hand on the discards, or one with followers.
    #[inline]
    pub fn has_whole_plays(&self) -> bool {
        let is_in_play =
            |zone: &ZoneInfo| zone.play_from != PlayFrom::Never || zone.play_onto != PlayOnto::Never;
        self.uses(Hook::AllowWholePlay) || !self.combinations.is_empty() || self.zones.iter().any(is_in_play)
    }

    pub fn play_order(&self) -> PlayOrder {
        match self.has_whole_plays() {
            false => PlayOrder::FirstAndLast,
            true if self.format.ordered_plays => PlayOrder::Exact,
            true => PlayOrder::Any,
        }
    }

    /// Whether any loaded mod could respond to a penalty. Hands play no part, so waiting tells nothing.
    pub fn penalties_can_be_answered(&self) -> bool {
        self.uses(Hook::AllowResponse)
            || self.actions.any_has(Timing::Penalty)
            || self.actions.any_has(Timing::AnyPenalty)
    }

    pub fn takes_several_cards(&self) -> bool {
        self.uses(Hook::AllowWholePlay)
            || self.uses(Hook::AllowTogether)
            || !self.combinations.is_empty()
            || self.zones.iter().any(|zone| zone.is_played_whole)
    }

    #[inline]
    pub fn has_plays_out_of_turn(&self) -> bool {
        self.uses(Hook::AllowOutOfTurn)
            || self.combinations.iter().any(|combination| combination.goes_out_of_turn)
    }

    /// Such a mod is asked only about whole combinations.
    pub fn declares_combinations(&self, function: FunctionId) -> bool {
        self.combinations.iter().any(|combination| combination.owner == Some(self.function(function).owner))
    }

    #[inline]
    pub fn bound(&self, hook: Hook, face: Option<Face>) -> &[FunctionId] {
        self.hooks.bound(hook, face)
    }

    /// The functions that answer a call of a hook, in running order.
    #[inline(always)]
    pub fn listeners(&self, call: &Call, face_of: impl FnOnce(Card) -> Face) -> &[FunctionId] {
        match call.hook() {
            Some(hook) if self.uses(hook) => self.bound(hook, call.card().map(face_of)),
            _ => &[],
        }
    }

    /// Refuses a table that the engine, the deck or one of its mods cannot seat.
    pub fn check_table(&self, players: usize) -> Result<()> {
        if !(MIN_PLAYERS..=MAX_PLAYERS).contains(&players) {
            return Err(Problem::illegal(format!(
                "a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}"
            )));
        }
        if let Some(seating) = self.seatings.iter().find(|seating| !seating.sizes.contains(&players)) {
            let (name, language) = (self.mod_name(seating.owner), &self.language);
            let (sizes, reason) = (language.or(&seating.sizes), language.text(&seating.reason));
            let message = tr!(
                language,
                "this game is for {sizes} players, not {players}: {reason}",
                sizes,
                players,
                reason
            );
            return Err(
                Problem::illegal(message).help_for_designers(format!("`{name}` says so with `seats`"))
            );
        }
        let is_dealt = |players: &usize| self.deal_sizes().all(|size| size.seats(*players));
        if !is_dealt(&players) {
            let sizes = listed((MIN_PLAYERS..=MAX_PLAYERS).filter(is_dealt), "or");
            return Err(Problem::illegal(format!("this game is dealt for {sizes} players, not {players}")));
        }
        let each = if self.format.deals_all { 1 } else { self.hand_size.at(players) };
        self.check_enough_cards(players, players * each)
    }

    /// The table for those who name none: four, or the nearest to it that the game seats.
    pub fn usual_table(&self) -> usize {
        let seated = (MIN_PLAYERS..=MAX_PLAYERS).filter(|&players| self.check_table(players).is_ok());
        seated.min_by_key(|players| players.abs_diff(USUAL_PLAYERS)).unwrap_or(USUAL_PLAYERS)
    }

    /// A zone that shares the whole deck with the hands gets more than this.
    pub fn deal_of(&self, zone: &ZoneInfo, players: usize) -> usize {
        if zone.is_dealt_as_hand && !self.format.deals_all {
            self.hand_size.at(players)
        } else {
            zone.deal.at(players)
        }
    }

    fn deal_sizes(&self) -> impl Iterator<Item = &DealSize> {
        self.zones.iter().map(|zone| &zone.deal).chain((!self.format.deals_all).then_some(&self.hand_size))
    }

    pub fn check_enough_cards(&self, players: usize, in_hands: usize) -> Result<()> {
        let cards = self.card_count;
        let in_zones: usize = self
            .zones
            .iter()
            .map(|zone| self.deal_of(zone, players) * if zone.per_player { players } else { 1 })
            .sum();
        let needed = in_hands + in_zones + usize::from(self.format.opening_card);
        if needed <= cards {
            return Ok(());
        }
        let mut uses = vec![format!("{in_hands} in hands")];
        uses.extend((in_zones > 0).then(|| format!("{in_zones} in zones")));
        uses.extend(self.format.opening_card.then(|| "one to turn up".to_owned()));
        let message = format!(
            "the deck has {cards} cards, but {players} players need {needed}: {}",
            listed(uses, "and")
        );
        let cures = [
            (players > MIN_PLAYERS, "seat fewer players"),
            (in_hands > players, "lower `hand_size`"),
            (in_zones > 0, "lower a zone's `deal`"),
        ];
        let mut cures: Vec<&str> =
            cures.into_iter().filter_map(|(helps, cure)| helps.then_some(cure)).collect();
        if cures.is_empty() {
            cures.push("add cards");
        }
        Err(Problem::illegal(message).help(cures.join(", or ")))
    }
}
