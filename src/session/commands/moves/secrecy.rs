//! What may be said about a line in a limited view. Every answer here follows from what the viewer
//! can see, since a choice between two wordings would itself tell a secret.

use crate::engine::forget_private_choices;
use crate::engine::{Facing, Hook, Player};
use crate::session::commands::arranging::Arranger;
use crate::session::commands::command::Kind;
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::transaction::Transaction;
use crate::text::{Problem, ProblemKind, Result};
use crate::view::Perspective;

pub const SHOWS_THE_REASON: &str = "`view all` shows the reason";

impl Transaction {
    /// Whether the view takes in this player's options and offers.
    pub fn is_viewers(&self, player: Player) -> bool {
        self.viewer.is_none_or(|viewer| viewer == player)
    }

    /// Whether an arranging command would take cards from where the viewer cannot see.
    pub fn moves_hidden_cards(&self, arranger: &Arranger) -> bool {
        self.viewer.is_some() && self.position.round().is_some() && arranger.takes_cards
    }

    pub fn refusal_without_reason(&self, mover: Player) -> Problem {
        Problem::illegal(format!("{} cannot make that move now", self.position.setup.name(mover)))
            .help(SHOWS_THE_REASON)
    }

    /// The refusal that another player's line gets if any of it is refused.
    pub fn blind_refusal(&mut self, tokens: &mut Tokens<'_>, mover: Player) -> Result<Problem> {
        let mut blind = self.trial(self.position.clone());
        let mut attempt = tokens.clone();
        if let (Some(game), Some(viewer)) = (&mut blind.position.game, self.viewer) {
            forget_private_choices(game, viewer);
        }
        if let Err(refusal) = blind.reader().try_move(&mut attempt, mover)
            && (refusal.kind() == ProblemKind::Syntax || self.has_open_reason(tokens, mover)?)
        {
            *tokens = attempt;
            return Ok(refusal);
        }
        tokens.focus_next();
        Ok(self.refusal_without_reason(mover))
    }

    /// Whether the viewer may be told what stands against the move that the next words name.
    pub fn has_open_reason(&mut self, tokens: &Tokens<'_>, mover: Player) -> Result<bool> {
        if self.is_viewers(mover) {
            return Ok(true);
        }
        let zones = &self.position.setup.catalog()?.zones;
        let has_private_cards = zones.iter().any(|zone| zone.facing == Facing::Owner);
        Ok(!has_private_cards
            && self.reader().sees_hand(mover)?
            && !self.position.has_private_question(self.viewer)
            && self.position.setup.action_named(tokens).is_none())
    }

    /// Whether the viewer may be told, for nothing, if the line would be accepted.
    pub fn has_open_verdict(&mut self, tokens: &mut Tokens<'_>) -> Result<bool> {
        let (Some(viewer), Some(_)) = (self.viewer, self.position.round()) else { return Ok(true) };
        if let Some(command) = self.enter_command(tokens) {
            let Kind::Arranges(arranger) = command.kind else { return Ok(true) };
            return Ok(!self.moves_hidden_cards(arranger) || arranger.only_shows(tokens));
        }
        let Ok(mover) = self.reader().named_mover(tokens) else { return Ok(true) };
        let addressee = self.position.addressee(mover);
        let mut rest = tokens.clone();
        if mover.is_none_or(|mover| mover == viewer)
            && let Ok(first) = self.reader().try_move(&mut rest, viewer)
        {
            return Ok(rest.is_done() || addressee == viewer && self.forecast(&first, &rest).is_some());
        }
        if addressee == viewer {
            return Ok(mover.is_some() || !self.reader().names_call(tokens));
        }
        Ok(self.is_judged_openly(tokens, addressee)?
            && (self.reader().try_move(tokens, addressee).is_err() || tokens.is_done()))
    }

    /// Whether anyone at the table can tell if another player's move is legal.
    fn is_judged_openly(&mut self, tokens: &Tokens<'_>, mover: Player) -> Result<bool> {
        if self.has_open_reason(tokens, mover)? {
            return Ok(true);
        }
        let Perspective { game, catalog, .. } = self.perspective()?;
        let is_next = |name: &str| tokens.peek().is_some_and(|word| word.is_command(name));
        Ok(if self.position.setup.action_named(tokens).is_some() {
            false
        } else if is_next("draw") {
            mover != game.turn() || !catalog.uses(Hook::ForbidDraw)
        } else if is_next("pass") {
            mover != game.turn() || !catalog.uses(Hook::ForbidPass) && !catalog.uses(Hook::AllowPass)
        } else if is_next("play") {
            game.blocking_question().is_some() || mover != game.turn() && !catalog.uses(Hook::AllowOutOfTurn)
        } else {
            let is_asked = game.question().is_some_and(|question| question.options_for(mover).is_some());
            !is_asked || !self.position.has_private_question(self.viewer)
        })
    }
}
