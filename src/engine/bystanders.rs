//! Quick ways to see that a player who is not awaited has no move, without listing their moves.

use super::{Hook, Player, Referee, Timing};

/// Beyond this many combinations of top card, colour and card, nothing is remembered.
const MOST_ENTRIES: usize = 1 << 20;

/// The cards that are known not to go out of turn, for each top card and colour. One serves any
/// number of games under the same rules.
#[derive(Default)]
pub struct Declined(Vec<bool>);

impl Referee<'_> {
    /// Whether anyone but the awaited player could have a move.
    pub fn others_may_move(&self) -> bool {
        !self.game.offers.is_empty() || self.catalog.uses(Hook::AllowOutOfTurn) || self.has_open_actions()
    }

    fn has_open_actions(&self) -> bool {
        self.catalog.actions.iter().any(|action| match action.timing {
            Timing::Anytime => true,
            Timing::AnyPenalty => self.game.penalty.is_some(),
            Timing::Turn | Timing::Penalty | Timing::Offered => false,
        })
    }

    /// `false` only if this player, who is not awaited, surely has no move.
    pub fn may_move(&self, player: Player, declined: &mut Declined) -> bool {
        let (game, catalog) = (&*self.game, self.catalog);
        if game.offers.iter().any(|offer| offer.to == player) || self.has_open_actions() {
            return true;
        }
        if !catalog.uses(Hook::AllowOutOfTurn)
            || game.blocking_question().is_some()
            || game.faced_penalty().is_some()
        {
            return false;
        }
        let (faces, colors) = (catalog.faces.len(), catalog.colors.len() + 1);
        let Some(top) = game.top().filter(|_| faces * colors * faces <= MOST_ENTRIES) else { return true };
        declined.0.resize(faces * colors * faces, false);
        let color = game.color.map_or(0, |color| usize::from(color.0) + 1);
        let known = &mut declined.0[(usize::from(game.face(top).0) * colors + color) * faces..][..faces];
        game.hand(player).iter().any(|&card| {
            let face = game.face(card);
            let is_declined = &mut known[usize::from(face.0)];
            if !*is_declined {
                let mut lifters = catalog.bound(Hook::AllowOutOfTurn, Some(face)).iter();
                *is_declined = !self.matches(card) && !catalog.uses(Hook::AllowMismatch)
                    || lifters.all(|&function| self.rules.ignores(game, function, card, Some(top)));
            }
            !*is_declined
        })
    }
}
