//! Converts a [`TableView`], which holds only what its viewer may see, to the protocol's table.

use super::offers::{label, offers};
use crate::engine::{MoveKind, PlayOnto, Player, Zone};
use crate::room::moves::options_of;
use crate::room::protocol::{
    CardJson, FaceJson, MoveJson, PenaltyJson, PlayerJson, QuestionJson, ScoreSheet, SeatId, TableJson,
    TagJson, ZoneJson, ZoneTarget,
};
use crate::view::{CardView, HeldCard, Perspective, PlayerView, TableView, ZoneView};

#[derive(Clone, Copy)]
pub struct TableBuilder<'a> {
    pub view: &'a TableView,
    pub perspective: Perspective<'a>,
    /// The seat whose moves the guest makes, if any.
    pub mover: Option<Player>,
    pub has_target: bool,
    pub has_lights: bool,
}

fn face(side: Option<&CardView>) -> Option<FaceJson> {
    side.map(|side| side.face.into())
}

impl<'a> TableBuilder<'a> {
    pub fn build(self, result: Option<&'a ScoreSheet>) -> TableJson<'a> {
        let (view, Perspective { game, catalog, .. }) = (self.view, self.perspective);
        let (mut moves, more_moves) = self.mover.map(|_| offers(self.perspective, view)).unwrap_or_default();
        // With the lights off, nothing warns of a play that is a mistake.
        for offer in
            moves.iter_mut().filter(|it| !self.has_lights && matches!(it.r#move, MoveJson::Play { .. }))
        {
            offer.tag = TagJson::Plain;
        }
        let players = game.seats().iter().zip(&view.players).map(|(&player, view)| self.player(player, view));
        TableJson {
            phase: view.phase.into(),
            round: view.round,
            target: self.has_target.then_some(catalog.target),
            direction: view.direction.into(),
            turn: game.turn().into(),
            stage: view.stage.into(),
            top: face(view.top.as_ref()),
            color: view.color.as_deref(),
            beneath: view.beneath.iter().map(|card| card.face.into()).collect(),
            combination: view.combination.as_ref().map(|name| view.language.name(name)),
            has_draw_pile: view.has_draw_pile,
            has_discards: view.has_discards,
            pile: view.pile_size,
            pile_back: face(view.pile_back.as_ref()),
            discards: view.discard_size,
            stored: view.stored_size,
            zones: view.zones.iter().map(|zone| self.zone(zone)).collect(),
            statuses: &view.statuses,
            penalty: view
                .penalty
                .as_ref()
                .map(|it| PenaltyJson { cards: it.cards, words: it.size(&view.language) }),
            question: self.question(),
            moves,
            more_moves,
            result,
            players: players.collect(),
        }
    }

    fn player(self, player: Player, view: &'a PlayerView) -> PlayerJson<'a> {
        let game = self.perspective.game;
        let mut team = game.players().filter(|&other| game.are_partners(player, other));
        PlayerJson {
            seat: player.into(),
            place: Zone::Hand(player).into(),
            hand: self.cards(Zone::Hand(player), &view.hand),
            blind: view.is_hand_hidden,
            zones: view.zones.iter().map(|zone| self.zone(zone)).collect(),
            statuses: &view.statuses,
            score: view.score,
            out: view.is_out,
            awaited: view.is_awaited,
            finished: view.place,
            standing: view.standing.as_deref(),
            team: team.next().filter(|_| team.next().is_some()).map(|first| first.0),
        }
    }

    fn zone(self, view: &'a ZoneView) -> ZoneJson<'a> {
        let info = self.perspective.game.zone_info(view.zone);
        let target = match info.map(|info| info.play_onto) {
            Some(PlayOnto::AnyCard) => Some(ZoneTarget::Card),
            Some(PlayOnto::Stacks) => Some(ZoneTarget::Stacks),
            Some(PlayOnto::Top) => Some(ZoneTarget::Top),
            Some(PlayOnto::Never) | None => None,
        };
        ZoneJson {
            place: view.zone.into(),
            name: &view.name,
            title: &view.title,
            family: view.family.as_deref(),
            must_empty: info.is_some_and(|info| info.must_be_emptied),
            cards: self.cards(view.zone, &view.cards),
            stack: self.perspective.is_stack(view.zone),
            target,
            source: self.mover.is_some_and(|mover| self.perspective.sources(mover).contains(&view.zone)),
        }
    }

    fn cards(self, zone: Zone, held: &'a [HeldCard]) -> Vec<CardJson<'a>> {
        let can_try =
            |place| self.view.moves.iter().any(|legal| legal.chosen.kind == MoveKind::Try(zone, place));
        let card = |(held, place): (&'a HeldCard, usize)| CardJson {
            face: face(held.front.as_ref()),
            back: face(held.back.as_ref()),
            lit: self.mover.is_some() && (held.is_playable && self.has_lights || can_try(place)),
            covers: held.covers,
            color: held.color.as_deref(),
        };
        held.iter().zip(self.perspective.places_as_shown(zone)).map(card).collect()
    }

    fn question(self) -> Option<QuestionJson<'a>> {
        let (shown, question) = self.view.question.as_ref().zip(self.perspective.game.question())?;
        let options = self.mover.map(|mover| options_of(self.perspective, mover)).unwrap_or_default();
        let mut waiting = question.asked();
        let race = question.poll.as_ref().filter(|_| question.is_race());
        if race.is_some() {
            // Their order would foretell which bot is next.
            waiting.sort_unstable();
        }
        let game = self.perspective.game;
        let about =
            question.card.filter(|&card| question.handler.is_some() && game.zone_of(card) == Zone::Discard);
        Some(QuestionJson {
            about: about.map(|card| game.face(card).into()),
            prompt: &shown.prompt,
            waiting: waiting.into_iter().map(SeatId::from).collect(),
            reacted: race.iter().flat_map(|race| &race.answers).map(|(player, _)| (*player).into()).collect(),
            options: options.iter().map(|option| label(self.perspective, option)).collect(),
            picks: shown.count,
            secret: shown.secret,
            poll: question.poll.as_ref().map(|poll| poll.kind.into()),
        })
    }
}
