//! Infers the target of a play with no `on`, and suggests targets when a play is refused.

use super::moves::MoveReader;
use super::tokens::Tokens;
use crate::engine::{Move, MoveKind, PlayOnto, Player, Target, Zone};
use crate::text::{Problem, ProblemKind, Result, listed};
use crate::view::move_words;

impl MoveReader<'_> {
    /// Like [`Self::read_move`], but a play with no `on` that the discards refuse goes on the one
    /// other thing that takes it.
    pub fn read_aimed_move(&self, tokens: &mut Tokens<'_>, player: Player) -> Result<Move> {
        let start = tokens.clone();
        let typed = self.read_move(tokens, player)?;
        let length = start.rest().len() - tokens.rest().len();
        let says_where = start.rest().iter().take(length).any(|word| word.is("on"));
        if says_where || typed.kind.cards().is_empty() || self.target_zones()?.is_empty() {
            return Ok(typed);
        }
        if self.is_legal(&typed)? {
            return Ok(typed);
        }
        let mut plays = self.plays_of_same_cards(&typed)?;
        if plays.len() > 1 {
            let help = format!("write {}", self.list_plays(&plays)?);
            return Err(Problem::illegal("that play could go in several places").help(help));
        }
        Ok(plays.pop().unwrap_or(typed))
    }

    /// Adds where the cards of a refused play can go.
    pub(super) fn with_targets_hint(&self, refused: &Move, refusal: Problem) -> Result<Problem> {
        let zones = self.target_zones()?;
        let is_aimed = refused.kind.target().is_some() || !zones.is_empty();
        if !is_aimed || refused.kind.cards().is_empty() || refusal.kind() == ProblemKind::Script {
            return Ok(refusal);
        }
        let plays = self.plays_of_same_cards(refused)?;
        if !plays.is_empty() {
            return Ok(refusal.help(format!("you can {}", self.list_plays(&plays)?)));
        }
        if !matches!(refused.kind.target(), Some(Target::Zone(zone)) if !zones.contains(&zone)) {
            return Ok(refusal);
        }
        let perspective = self.perspective()?;
        let places = [Zone::Discard].into_iter().chain(zones);
        let places = listed(places.map(|zone| format!("`{}`", perspective.zone_label(zone))), "or");
        Ok(refusal.help(format!("a play can only go on {places}")))
    }

    /// The declared zones that are played on.
    fn target_zones(&self) -> Result<Vec<Zone>> {
        let game = self.position.game()?;
        let is_played_on =
            |zone: &Zone| game.zone_info(*zone).is_some_and(|info| info.play_onto != PlayOnto::Never);
        Ok(game.declared_zones().filter(is_played_on).collect())
    }

    /// The legal ones, on the discards or elsewhere. Plays with the same text count once.
    fn plays_of_same_cards(&self, play: &Move) -> Result<Vec<Move>> {
        let (perspective, player) = (self.perspective()?, play.player);
        let rows = perspective.rows();
        let mut targets = vec![None];
        for zone in self.target_zones()? {
            if rows.contains(&zone) {
                let cards = perspective.in_sight(player, zone);
                targets.extend(cards.into_iter().map(|card| Some(Target::Card(card))));
            } else {
                targets.push(Some(Target::Zone(zone)));
            }
        }
        let (mut plays, mut known) = (Vec::new(), Vec::new());
        for target in targets {
            let candidate = Move { player, kind: MoveKind::play(play.kind.cards(), target) };
            let words = move_words(self.perspective()?, &candidate);
            if !known.contains(&words) && self.is_legal(&candidate)? {
                known.push(words);
                plays.push(candidate);
            }
        }
        Ok(plays)
    }

    fn is_legal(&self, candidate: &Move) -> Result<bool> {
        match self.position.judge()?.check(candidate) {
            Err(fault) if fault.kind() == ProblemKind::Script => Err(fault),
            verdict => Ok(verdict.is_ok()),
        }
    }

    fn list_plays(&self, plays: &[Move]) -> Result<String> {
        let perspective = self.perspective()?;
        Ok(listed(plays.iter().map(|play| format!("`{}`", move_words(perspective, play))), "or"))
    }
}
