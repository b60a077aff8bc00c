//! A [`TableView`] as the page takes it. What may be seen is decided there, and not here.

use serde::Serialize;

use super::intent::options_of;
use super::json::{Json, json_text};
use super::offers::{Label, Offer, Offers};
use super::places::ZoneRef;
use super::scores::ScoreSheet;
use crate::engine::{MoveKind, PlayOnto, Player, PollKind, Zone};
use crate::view::{CardView, HeldCard, Perspective, PlayerView, StatusView, TableView, TurnStage, ZoneView};

/// The players are added as text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Table<'a> {
    phase: &'static str,
    round: u32,
    target: Option<i64>,
    direction: &'static str,
    turn: u8,
    stage: &'static str,
    top: Option<u16>,
    color: Option<&'a str>,
    has_piles: bool,
    pile: usize,
    pile_back: Option<u16>,
    discards: usize,
    stored: usize,
    zones: Vec<ShownZone<'a>>,
    statuses: &'a [StatusView],
    penalty: Option<Penalty>,
    question: Option<Question<'a>>,
    moves: Vec<Offer<'a>>,
    more_moves: bool,
    result: Option<&'a ScoreSheet>,
}

#[derive(Serialize)]
struct ShownPlayer<'a> {
    seat: u8,
    place: ZoneRef,
    hand: Vec<Card>,
    blind: bool,
    zones: Vec<ShownZone<'a>>,
    statuses: &'a [StatusView],
    score: i64,
    out: bool,
    awaited: bool,
    finished: Option<usize>,
    team: Option<u8>,
}

#[derive(Serialize)]
struct ShownZone<'a> {
    place: ZoneRef,
    name: &'a str,
    cards: Vec<Card>,
    stack: bool,
    target: Option<&'static str>,
    source: bool,
}

#[derive(Serialize)]
struct Card {
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    back: Option<u16>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lit: bool,
}

#[derive(Serialize)]
struct Penalty {
    cards: u32,
    words: String,
}

#[derive(Serialize)]
struct Question<'a> {
    prompt: &'a str,
    waiting: Vec<u8>,
    options: Vec<Label>,
    picks: Option<[usize; 2]>,
    secret: bool,
    poll: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub view: &'a TableView,
    pub perspective: Perspective<'a>,
    /// The seat whose moves the guest makes, if any.
    pub mover: Option<Player>,
}

/// The JSON of players as others see them, which is mostly the same for all.
#[derive(Default)]
pub struct Others(Vec<(Player, PlayerView, String)>);

fn face(side: Option<&CardView>) -> Option<u16> {
    side.map(|side| side.face.0)
}

impl<'a> Showing<'a> {
    /// `players` have been taken out of the view, for `others` to keep.
    pub fn write(
        self,
        players: Vec<PlayerView>,
        others: &mut Others,
        result: Option<&ScoreSheet>,
        json: &mut Json,
    ) {
        json.open_object(&self.table(result)).text(",\"players\":");
        json.list(self.perspective.game.seats().iter().zip(players), |json, (&player, view)| {
            if Some(player) == self.mover {
                json.value(&self.player(player, &view));
            } else if let Some((.., text)) =
                others.0.iter().find(|known| known.0 == player && known.1 == view)
            {
                json.text(text);
            } else {
                let text = json_text(&self.player(player, &view));
                json.text(&text);
                others.0.push((player, view, text));
            }
        });
        json.text("}");
    }

    fn table(self, result: Option<&'a ScoreSheet>) -> Table<'a> {
        let (view, Perspective { game, catalog, .. }) = (self.view, self.perspective);
        let offers =
            if self.mover.is_some() { Offers::of(self.perspective, view) } else { Offers::default() };
        Table {
            phase: view.phase.name(),
            round: view.round,
            target: Some(catalog.target).filter(|&target| target > 0),
            direction: view.direction.name(),
            turn: game.turn().0,
            stage: match view.stage {
                TurnStage::Fresh => "fresh",
                TurnStage::Drew => "drew",
                TurnStage::GoesOn => "goes-on",
                TurnStage::FacingSkip => "facing-skip",
            },
            top: face(view.top.as_ref()),
            color: view.color.as_deref(),
            has_piles: view.has_piles,
            pile: view.pile_size,
            pile_back: face(view.pile_back.as_ref()),
            discards: view.discard_size,
            stored: view.stored_size,
            zones: view.zones.iter().map(|zone| self.zone(zone)).collect(),
            statuses: &view.statuses,
            penalty: view
                .penalty
                .as_ref()
                .map(|penalty| Penalty { cards: penalty.cards, words: penalty.size() }),
            question: self.question(),
            moves: offers.listed,
            more_moves: offers.has_more,
            result,
        }
    }

    fn player(self, player: Player, view: &'a PlayerView) -> ShownPlayer<'a> {
        let game = self.perspective.game;
        let mut team = game.players().filter(|&other| game.are_partners(player, other));
        ShownPlayer {
            seat: player.0,
            place: ZoneRef(Zone::Hand(player)),
            hand: self.cards(Zone::Hand(player), &view.hand),
            blind: view.is_hand_hidden,
            zones: view.zones.iter().map(|zone| self.zone(zone)).collect(),
            statuses: &view.statuses,
            score: view.score,
            out: view.is_out,
            awaited: view.is_awaited,
            finished: view.place,
            team: team.next().filter(|_| team.next().is_some()).map(|first| first.0),
        }
    }

    fn zone(self, view: &'a ZoneView) -> ShownZone<'a> {
        let target = match self.perspective.game.zone_info(view.zone).map(|info| info.play_onto) {
            Some(PlayOnto::AnyCard) => Some("card"),
            Some(PlayOnto::Top) => Some("top"),
            Some(PlayOnto::Never) | None => None,
        };
        ShownZone {
            place: ZoneRef(view.zone),
            name: &view.name,
            cards: self.cards(view.zone, &view.cards),
            stack: self.perspective.is_stack(view.zone),
            target,
            source: self.mover.is_some_and(|mover| self.perspective.sources(mover).contains(&view.zone)),
        }
    }

    fn cards(self, zone: Zone, held: &[HeldCard]) -> Vec<Card> {
        let can_try = self
            .view
            .moves
            .iter()
            .any(|legal| matches!(legal.chosen.kind, MoveKind::Try(from, _) if from == zone));
        let card = |held: &HeldCard| Card {
            face: face(held.front.as_ref()),
            back: face(held.back.as_ref()),
            lit: self.mover.is_some() && (held.is_playable || can_try),
        };
        held.iter().map(card).collect()
    }

    fn question(self) -> Option<Question<'a>> {
        let (shown, question) = self.view.question.as_ref().zip(self.perspective.game.question())?;
        let options = self.mover.map(|mover| options_of(self.perspective, mover)).unwrap_or_default();
        Some(Question {
            prompt: &shown.prompt,
            waiting: question.asked().into_iter().map(|player| player.0).collect(),
            options: options.iter().map(|option| Label::of(self.perspective, option)).collect(),
            picks: shown.count,
            secret: shown.secret,
            poll: question
                .poll
                .as_ref()
                .map(|poll| if poll.kind == PollKind::All { "all" } else { "anyone" }),
        })
    }
}
