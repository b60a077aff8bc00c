//! The score sheet, which everyone sees once a round is over.

use serde::Serialize;

use crate::engine::{EventKind, Phase};
use crate::session::Session;
use crate::view::{ONLOOKER, Perspective, Prose};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScoreSheet {
    words: String,
    winner: Option<u8>,
    match_winner: Option<u8>,
    rounds: Vec<Round>,
}

#[derive(Serialize)]
struct Round {
    winner: Option<u8>,
    points: Vec<i64>,
}

impl ScoreSheet {
    pub fn of(session: &Session) -> Option<Self> {
        let game = session.game().filter(|game| game.phase() != Phase::Playing)?;
        let perspective =
            Perspective { game, catalog: session.rules().ok()?.catalog(), viewer: Some(ONLOOKER) };
        let moments: Vec<_> = session.moments().collect();
        let (mut sheet, mut endings) = (Self::default(), Vec::new());
        for event in moments.iter().rev().flat_map(|moment| &*moment.events) {
            match (&event.kind, sheet.rounds.last_mut()) {
                (EventKind::Dealt { .. }, _) => {
                    sheet.rounds.push(Round { winner: None, points: vec![0; game.names().len()] });
                    endings.clear();
                }
                (EventKind::Scored { player, points, .. }, Some(round)) => {
                    round.points[player.index()] = round.points[player.index()].saturating_add(*points);
                }
                (EventKind::RoundEnded { winner, .. }, Some(round)) => {
                    round.winner = winner.map(|winner| winner.0);
                    sheet.winner = round.winner;
                    endings.extend(perspective.sentence(std::slice::from_ref(event)));
                }
                (EventKind::MatchEnded { winner }, _) => {
                    sheet.match_winner = winner.map(|winner| winner.0);
                    endings.extend(perspective.sentence(std::slice::from_ref(event)));
                }
                _ => {}
            }
        }
        Some(Self { words: Prose::join(endings, " ").text(), ..sheet })
    }
}
