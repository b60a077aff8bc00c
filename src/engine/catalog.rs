//! Everything about a deck and its mods that stays the same during a match.

use std::ops::Deref;
use std::rc::Rc;

use super::limits::{MAX_PLAYERS, MIN_PLAYERS};
use super::{
    Choice, Color, Face, FaceInfo, Hook, OldResults, PlayFrom, PlayOnto, Rank, Side, StatusId, StatusInfo,
    Value, Zone, ZoneId, ZoneInfo,
};
use crate::text::{Problem, Result, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModId(pub u16);

impl ModId {
    /// The owner of cards that arranging has put out of play.
    pub const NOBODY: Self = Self(u16::MAX);
}

/// A function of a loaded mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FunctionId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActionId(pub u16);

#[derive(Clone, Debug)]
pub struct Function {
    pub owner: ModId,
    pub name: String,
}

/// When an action can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Turn,
    Anytime,
    /// For a penalty's victim.
    Penalty,
    /// For anyone, while a penalty waits for its victim.
    AnyPenalty,
    Offered,
}

/// What follows an action's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Nothing,
    Player,
    Opponent,
    Color,
    Card,
    OneOf(Vec<Choice>),
}

/// The ordinary move that an action stands for. It takes the turn as that would, and bots treat it so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Play,
    Draw,
    Pass,
}

/// A move that a mod adds.
#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    pub help: String,
    /// How the move is told, after the player's name.
    pub says: String,
    pub timing: Timing,
    pub takes: Argument,
    /// Bots take it as soon as it is offered, and never unoffered.
    pub at_once: bool,
    pub role: Option<Role>,
    /// Others see only that some action was taken.
    pub is_secret: bool,
    pub handler: FunctionId,
    pub guard: Option<FunctionId>,
}

#[derive(Clone, Debug, Default)]
pub struct Actions {
    all: Vec<Action>,
    /// A bit for each timing that any of them has.
    timings: u8,
}

impl Actions {
    pub fn push(&mut self, action: Action) {
        self.timings |= 1 << action.timing as u8;
        self.all.push(action);
    }

    pub(super) fn any_has(&self, timing: Timing) -> bool {
        self.timings >> timing as u8 & 1 == 1
    }

    pub(super) fn are_all_offered(&self) -> bool {
        self.timings & !(1 << Timing::Offered as u8) == 0
    }
}

impl Deref for Actions {
    type Target = [Action];

    fn deref(&self) -> &[Action] {
        &self.all
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    Round,
    Match,
    /// Lasts a round, and is hidden from bots.
    Secret,
}

/// One named piece of a mod's memory.
#[derive(Clone, Debug)]
pub struct Slot {
    pub owner: ModId,
    pub name: String,
    pub initial: Value,
    pub lifetime: Lifetime,
}

/// The table sizes that one mod can seat.
#[derive(Clone, Debug)]
pub struct Seating {
    pub owner: ModId,
    pub sizes: Vec<usize>,
    pub reason: String,
}

/// The functions that answer one hook, in running order.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    /// For an occasion with no card.
    pub general: Vec<FunctionId>,
    /// By face: the card's own mods, then the deck's. Empty if no card has this hook of its own.
    pub by_face: Vec<Vec<FunctionId>>,
}

#[derive(Clone, Debug)]
pub struct Hooks {
    /// In the order of [`Hook::ALL`].
    bindings: [Bindings; Hook::ALL.len()],
    /// A bit for each hook that any mod has.
    used: u64,
    /// The same for the hooks that every card has, and by face for the others.
    of_all_faces: u64,
    of_faces: Vec<u64>,
}

const _: () = assert!(Hook::ALL.len() <= u64::BITS as usize);

impl Default for Hooks {
    fn default() -> Self {
        Self {
            bindings: std::array::from_fn(|_| Bindings::default()),
            used: 0,
            of_all_faces: 0,
            of_faces: Vec::new(),
        }
    }
}

impl Hooks {
    pub fn bind(&mut self, hook: Hook, bindings: Bindings) {
        let is_used = !bindings.general.is_empty() || !bindings.by_face.is_empty();
        self.used |= u64::from(is_used) << hook as u32;
        self.of_all_faces |= u64::from(is_used && bindings.by_face.is_empty()) << hook as u32;
        self.of_faces.resize(self.of_faces.len().max(bindings.by_face.len()), 0);
        for (hooks, functions) in self.of_faces.iter_mut().zip(&bindings.by_face) {
            *hooks |= u64::from(!functions.is_empty()) << hook as u32;
        }
        self.bindings[hook as usize] = bindings;
    }

    pub(super) fn of_face(&self, face: Face) -> u64 {
        self.of_all_faces | self.of_faces.get(usize::from(face.0)).unwrap_or(&0)
    }
}

/// How a round is laid out and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The hands share all the cards, in the place of `hand_size`.
    pub deals_all: bool,
    pub opening_card: bool,
    pub reshuffles: bool,
    /// Play goes on when someone is out, until one is left.
    pub places: bool,
    /// The order of the cards in a whole play matters.
    pub ordered_plays: bool,
}

impl Default for Format {
    fn default() -> Self {
        Self { deals_all: false, opening_card: true, reshuffles: true, places: false, ordered_plays: true }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub colors: Vec<String>,
    /// The colours of each side, as the options of a question.
    pub color_choices: [Rc<[Choice]>; 2],
    pub color_prompt: Rc<str>,
    pub ranks: Vec<String>,
    pub faces: Vec<FaceInfo>,
    /// The names of the deck's own properties of cards.
    pub properties: Vec<String>,
    /// Fronts and backs that are printed on one card. The seed pairs the rest.
    pub pairs: Vec<(Face, Face)>,
    pub zones: Rc<[ZoneInfo]>,
    pub statuses: Vec<StatusInfo>,
    pub format: Format,
    pub hand_size: usize,
    pub target: i64,
    pub max_turns: u32,
    pub old_results: OldResults,
    pub mods: Vec<String>,
    pub functions: Vec<Function>,
    pub hooks: Hooks,
    pub actions: Actions,
    pub memory: Vec<Slot>,
    pub seatings: Vec<Seating>,
}

impl Catalog {
    pub fn face(&self, face: Face) -> &FaceInfo {
        &self.faces[usize::from(face.0)]
    }

    pub fn all_faces(&self) -> impl Iterator<Item = (Face, &FaceInfo)> + Clone {
        self.faces.iter().enumerate().map(|(index, info)| (Face(index as u16), info))
    }

    pub fn color_name(&self, color: Color) -> &str {
        &self.colors[usize::from(color.0)]
    }

    pub fn color_named(&self, name: &str) -> Option<Color> {
        self.colors.iter().position(|color| color == name).map(|index| Color(index as u8))
    }

    pub fn rank_name(&self, rank: Rank) -> &str {
        &self.ranks[usize::from(rank.0)]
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

    pub fn function(&self, function: FunctionId) -> &Function {
        &self.functions[function.0 as usize]
    }

    pub fn mod_name(&self, id: ModId) -> &str {
        &self.mods[usize::from(id.0)]
    }

    /// The name of the mod that a function belongs to.
    pub fn owner_name(&self, function: FunctionId) -> &str {
        self.mod_name(self.function(function).owner)
    }

    pub fn card_count(&self) -> usize {
        self.faces.iter().filter(|face| face.side == Side::Front).map(|face| face.copies).sum()
    }

    pub fn is_two_sided(&self) -> bool {
        self.faces.last().is_some_and(|face| face.side == Side::Back)
    }

    /// Whether any mod at all has this hook.
    #[inline]
    pub fn uses(&self, hook: Hook) -> bool {
        self.hooks.used >> hook as u32 & 1 == 1
    }

    /// Whether a play can be more than a card from the hand on the discards, or one with followers.
    #[inline]
    pub fn has_whole_plays(&self) -> bool {
        let is_in_play =
            |zone: &ZoneInfo| zone.play_from != PlayFrom::Never || zone.play_onto != PlayOnto::Never;
        self.uses(Hook::AllowWholePlay) || self.zones.iter().any(is_in_play)
    }

    /// Whether any loaded mod could respond to a penalty. Hands play no part, so waiting tells nothing.
    pub fn penalties_can_be_answered(&self) -> bool {
        self.uses(Hook::AllowResponse)
            || self.actions.any_has(Timing::Penalty)
            || self.actions.any_has(Timing::AnyPenalty)
    }

    pub fn takes_several_cards(&self) -> bool {
        self.uses(Hook::AllowWholePlay) || self.uses(Hook::AllowTogether)
    }

    #[inline]
    pub fn bound(&self, hook: Hook, face: Option<Face>) -> &[FunctionId] {
        let bindings = &self.hooks.bindings[hook as usize];
        face.and_then(|face| bindings.by_face.get(usize::from(face.0))).unwrap_or(&bindings.general)
    }

    /// Refuses a table that the engine, the deck or one of its mods cannot seat.
    pub fn check_table(&self, players: usize) -> Result<()> {
        self.check_table_with(self.card_count(), players)
    }

    /// For a caller who has counted the cards already.
    pub(super) fn check_table_with(&self, cards: usize, players: usize) -> Result<()> {
        if !(MIN_PLAYERS..=MAX_PLAYERS).contains(&players) {
            return Err(Problem::illegal(format!(
                "a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}"
            )));
        }
        if let Some(seating) = self.seatings.iter().find(|seating| !seating.sizes.contains(&players)) {
            let (name, sizes) = (self.mod_name(seating.owner), listed(&seating.sizes, "or"));
            return Err(Problem::illegal(format!(
                "`{name}` seats {sizes} players, not {players}: {}",
                seating.reason
            )));
        }
        self.check_enough_cards(
            cards,
            players,
            players * if self.format.deals_all { 1 } else { self.hand_size },
        )
    }

    /// How many cards a deal lays in zones.
    pub(super) fn dealt_to_zones(&self, players: usize) -> usize {
        self.zones.iter().map(|zone| zone.deal * if zone.per_player { players } else { 1 }).sum()
    }

    pub(super) fn check_enough_cards(&self, cards: usize, players: usize, in_hands: usize) -> Result<()> {
        let in_zones = self.dealt_to_zones(players);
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
        Err(Problem::illegal(message).help("seat fewer players, or lower `hand_size`"))
    }
}
