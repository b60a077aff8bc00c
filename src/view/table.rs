//! The table as one viewer sees it: all that a shell needs to draw it.

use std::rc::Rc;

use serde::Serialize;

use super::{LegalMove, LegalMoves, ONLOOKER, OpenQuestion, Perspective};
use crate::deck::{Feature, Rulebook};
use crate::engine::{
    Card, Catalog, Direction, Face, Facing, Game, Hook, Judge, MoveKind, Phase, Player, Role, Status, Tag,
    Value, Zone,
};
use crate::language::Language;
use crate::text::Result;

#[derive(Debug)]
pub struct TableView {
    /// That of its words. A colour has its own name here, by which it is painted.
    pub language: Rc<Language>,
    pub phase: Phase,
    /// Once it is over, a result other than one player's win, such as `everyone has won`.
    pub result: Option<String>,
    pub round: u32,
    pub direction: Direction,
    /// Whose turn it is, even while a question waits for someone else.
    pub turn: String,
    pub stage: TurnStage,
    pub top: Option<CardView>,
    pub color: Option<String>,
    pub color_word: String,
    pub pile_size: usize,
    /// The back of the pile's first card, in a deck with two sides.
    pub pile_back: Option<CardView>,
    pub discard_size: usize,
    /// The cards that were played together with the top one, the lowest first.
    pub beneath: Vec<CardView>,
    /// What the game calls them all.
    pub combination: Option<String>,
    pub has_draw_pile: bool,
    pub has_discards: bool,
    pub stored_size: usize,
    /// Those that belong to no player.
    pub zones: Vec<ZoneView>,
    pub statuses: Vec<StatusView>,
    /// In the order of the seats.
    pub players: Vec<PlayerView>,
    /// What the player whose turn it is faces.
    pub penalty: Option<PenaltyView>,
    /// Whether there is a penalty at all, faced yet or not.
    pub is_penalty_pending: bool,
    pub question: Option<OpenQuestion>,
    pub moves: Vec<LegalMove>,
    /// There are too many to list, and `moves` is a sample.
    pub has_unlisted_moves: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct PlayerView {
    pub name: String,
    pub score: i64,
    pub is_out: bool,
    pub is_awaited: bool,
    /// Sorted if it is open, and otherwise as it is held.
    pub hand: Vec<HeldCard>,
    /// Whether the hand is hidden from the player who holds it.
    pub is_hand_hidden: bool,
    pub zones: Vec<ZoneView>,
    pub statuses: Vec<StatusView>,
    /// From 1, once they have finished.
    pub place: Option<usize>,
    /// Once they have left the round: `2nd`, `safe` or `out`.
    pub standing: Option<String>,
}

/// How far the turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnStage {
    Fresh,
    Drew,
    GoesOn,
    FacingSkip,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ZoneView {
    pub zone: Zone,
    pub name: String,
    pub title: String,
    /// The title that it shares with the zones that were declared with it.
    pub family: Option<String>,
    /// Whether a play onto it must name it.
    pub is_named_in_plays: bool,
    /// The top card first.
    pub cards: Vec<HeldCard>,
    pub is_face_down: bool,
}

/// A status that the viewer may see, and that is neither nothing nor false.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Status"))]
pub struct StatusView {
    pub name: String,
    pub title: String,
    /// It is only on or off.
    #[serde(rename = "mark")]
    pub is_mark: bool,
    pub value: String,
}

/// A side that the viewer cannot see is `None`.
#[derive(Debug, PartialEq, Eq)]
pub struct HeldCard {
    pub front: Option<CardView>,
    pub back: Option<CardView>,
    pub is_playable: bool,
    /// In a zone: it lies on the next.
    pub covers: bool,
    /// In a zone: the colour that has been named for it.
    pub color: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardView {
    pub face: Face,
    pub name: String,
    pub color: Option<String>,
    pub wild: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct PenaltyView {
    pub cards: u32,
    /// Where a mod can draw a penalty in its own way, the declared size is only the least that it costs.
    pub is_open_ended: bool,
    /// Where a mod changes whole penalties or has its own way to draw, the size is no count of cards.
    pub is_nominal: bool,
}

impl CardView {
    pub fn of(catalog: &Catalog, face: Face) -> Self {
        let info = catalog.face(face);
        let color = info.color.map(|color| catalog.color_name(color).to_owned());
        Self { face, name: catalog.spoken_name(face).to_owned(), color, wild: info.wild }
    }
}

impl TurnStage {
    fn of(game: &Game) -> Self {
        if game.phase() != Phase::Playing {
            Self::Fresh
        } else if game.faces_skip() {
            Self::FacingSkip
        } else if !game.drawn().is_empty() {
            Self::Drew
        } else if game.turn_goes_on() {
            Self::GoesOn
        } else {
            Self::Fresh
        }
    }
}

impl TableView {
    pub fn of(rules: &Rulebook, game: &Game, viewer: Option<Player>) -> Result<Self> {
        let judge = &Judge::new(game, &*rules.host);
        let LegalMoves { listed: moves, is_sample } = LegalMoves::of(judge, viewer)?;
        let perspective = Perspective::of(judge, viewer);
        let mut players = Vec::new();
        for player in judge.game.seats().iter().copied() {
            let is_open = viewer != Some(ONLOOKER) && judge.sees_hand(viewer, player)?;
            players.push(perspective.player(player, is_open, &moves));
        }
        let (catalog, last_played) = (judge.catalog, perspective.last_played());
        let beneath = last_played.split_last().map_or(&[][..], |(_, beneath)| beneath);
        // Where the deal leaves none, a reshuffle or a mod may still make one.
        let has_draw_pile = match rules.leaves_cards_over() {
            true => rules.has(Feature::DrawPile),
            false if rules.has(Feature::DrawPile) => game.has_cards_to_draw(),
            false => game.is_round_in_play() && !game.pile().is_empty(),
        };
        Ok(Self {
            phase: game.phase(),
            result: perspective.unusual_result(),
            round: game.round(),
            direction: game.direction(),
            turn: game.name(game.turn()).to_owned(),
            stage: TurnStage::of(game),
            top: game.top().map(|top| perspective.front(top)),
            color: game.color().map(|color| catalog.color_name(color).to_owned()),
            color_word: catalog.spoken_color_word(),
            language: Rc::clone(&catalog.language),
            pile_size: game.pile().len(),
            pile_back: game.pile().last().and_then(|&first| perspective.back(first)),
            discard_size: game.discard().len(),
            beneath: beneath.iter().map(|&face| CardView::of(catalog, face)).collect(),
            combination: perspective.last_combination(),
            has_draw_pile,
            has_discards: !game.discard().is_empty() || rules.has_discards(),
            stored_size: game.stored().count(),
            zones: perspective.zones(None, &moves),
            statuses: perspective.statuses_of(None),
            players,
            penalty: game.faced_penalty().map(|penalty| perspective.penalty(penalty.total())),
            is_penalty_pending: game.penalty().is_some(),
            question: perspective.spoken_question(),
            moves,
            has_unlisted_moves: is_sample,
        })
    }
}

impl Perspective<'_> {
    fn front(self, card: Card) -> CardView {
        CardView::of(self.catalog, self.game.face(card))
    }

    fn back(self, card: Card) -> Option<CardView> {
        self.catalog.is_two_sided().then(|| self.front(card.turned_over()))
    }

    pub(super) fn penalty(self, cards: u32) -> PenaltyView {
        let is_open_ended = self.catalog.all_faces().any(|(face, info)| {
            info.side == self.game.side() && !self.catalog.bound(Hook::PayPenalty, Some(face)).is_empty()
        });
        let is_nominal = self.catalog.uses(Hook::ChangePenalty)
            || self.catalog.uses(Hook::ChangeDraw)
                && self.catalog.actions.iter().any(|action| action.role == Some(Role::Draw));
        PenaltyView { cards, is_open_ended, is_nominal }
    }

    fn player(self, player: Player, is_open: bool, moves: &[LegalMove]) -> PlayerView {
        let game = self.game;
        let mut hand = game.hand(player).to_vec();
        // If a hidden hand were sorted, the order of its backs would give its fronts away.
        if is_open {
            hand.sort_by_key(|&card| {
                let color = self.catalog.face(game.face(card)).color;
                (color.is_none(), color, game.face(card))
            });
        }
        // Where cards are played in sets, those of a rank belong together.
        if is_open && !self.catalog.format.ordered_plays {
            hand.sort_by_key(|&card| {
                let info = self.catalog.face(game.face(card));
                let height = info.properties.iter().find_map(|value| match value {
                    Value::Number(height) => Some(*height),
                    _ => None,
                });
                (
                    self.catalog.height_of(game.face(card)).or(height).or(info.number).unwrap_or(i64::MAX),
                    info.rank.0,
                )
            });
        }
        let playable = self.playable_in(Zone::Hand(player), moves);
        // An onlooker could be the hand's holder, at a second screen.
        let sees_backs = self.viewer != Some(player) && self.viewer != Some(ONLOOKER);
        let held = |card: Card| HeldCard {
            front: (is_open || self.catalog.face(game.face(card)).is_face_up).then(|| self.front(card)),
            back: if sees_backs { self.back(card) } else { None },
            is_playable: playable.contains(&game.face(card)),
            covers: false,
            color: None,
        };
        PlayerView {
            name: game.name(player).to_owned(),
            score: game.scores()[player.index()],
            is_out: game.out().contains(player),
            is_awaited: game.awaited() == Some(player)
                || game.question().is_some_and(|question| question.options_for(player).is_some()),
            hand: hand.into_iter().map(held).collect(),
            is_hand_hidden: game.is_blind(player),
            zones: self.zones(Some(player), moves),
            statuses: self.statuses_of(Some(player)),
            place: game.places().iter().position(|&placed| placed == player).map(|index| index + 1),
            standing: self.standing(player),
        }
    }

    /// The faces in a zone that a sensible play could take. Copies of a card are one move.
    fn playable_in(self, zone: Zone, moves: &[LegalMove]) -> Vec<Face> {
        let is_marked = |legal: &&LegalMove| {
            legal.tag != Tag::Mistake
                && (legal.is_whole_play || matches!(legal.chosen.kind, MoveKind::Play(_)))
        };
        let played = moves.iter().filter(is_marked).flat_map(|legal| legal.chosen.kind.cards());
        played
            .filter(|card| self.game.cards_in(zone).contains(card))
            .map(|&card| self.game.face(card))
            .collect()
    }

    fn zones(self, owner: Option<Player>, moves: &[LegalMove]) -> Vec<ZoneView> {
        let view = |zone: Zone| {
            let info = self.game.zone_info(zone)?;
            let playable = self.playable_in(zone, moves);
            let lying = |((seen, covers), place): ((Option<Card>, bool), usize)| HeldCard {
                front: seen.map(|card| self.front(card)),
                back: None,
                is_playable: seen.is_some_and(|card| playable.contains(&self.game.face(card)))
                    && self.game.is_within_reach(zone, place),
                covers,
                color: seen.and_then(|card| self.color_named_for(card)).map(str::to_owned),
            };
            let cards = self.seen_in(zone).into_iter().zip(self.coverings(zone));
            let cards = cards.zip(self.places_as_shown(zone)).map(lying).collect();
            Some(ZoneView {
                zone,
                name: info.name.clone(),
                title: self.language().name(&info.title()),
                family: info
                    .family
                    .as_ref()
                    .map(|(name, _)| self.language().name(&info.wording.title_or(name))),
                is_named_in_plays: info.play_onto.names_the_zone(),
                cards,
                is_face_down: info.facing == Facing::Down,
            })
        };
        self.game.declared_zones().filter(|zone| zone.owner() == owner).filter_map(view).collect()
    }

    fn statuses_of(self, owner: Option<Player>) -> Vec<StatusView> {
        let view = |status: Status| {
            let info = self.catalog.status(status.0);
            Some(StatusView {
                name: info.name.clone(),
                title: self.spoken(&info.title()),
                is_mark: *self.game.status(status) == Value::Bool(true),
                value: self.status_words(self.game.status(status))?,
            })
        };
        let is_shown =
            |status: &Status| status.1 == owner && *self.game.status(*status) != Value::Bool(false);
        self.statuses().into_iter().filter(is_shown).filter_map(view).collect()
    }
}
