//! A line of moves. With all hands open it is all or nothing. In a limited view, taking a move
//! back would be a free look at what it revealed, so such a move stands.

use super::foresight::Forecast;
use crate::engine::{Move, Player};
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::transaction::Transaction;
use crate::text::{Problem, ProblemKind, Result};
use crate::view::Shown;

/// The end of a line, which was refused.
struct Unmade<'a> {
    text: &'a str,
    refusal: Problem,
}

impl Transaction {
    /// Makes the moves on the line, all by one player.
    pub fn moves(&mut self, tokens: &mut Tokens<'_>) -> Result<()> {
        let mover = self.reader().named_mover(tokens)?;
        if self.viewer.is_none() || self.position.round().is_none() {
            let first = self.reader().read_legal_move(tokens, mover)?;
            return self.make_line(first, tokens)?.map_or(Ok(()), |unmade| Err(unmade.refusal));
        }
        // The words of a refusal are settled before anything hidden is looked at.
        let addressee = self.position.addressee(mover);
        let mut attempt = tokens.clone();
        let refusal = if self.is_viewers(addressee) {
            match self.reader().try_move(&mut attempt, addressee) {
                Ok(first) => {
                    *tokens = attempt;
                    return self.own_line(first, tokens);
                }
                Err(refusal) => refusal,
            }
        } else {
            self.blind_refusal(&mut attempt, addressee)?
        };
        match self.others_line(tokens, mover) {
            Err(hidden) if hidden.kind() != ProblemKind::Script => {
                *tokens = attempt;
                Err(refusal)
            }
            made => made,
        }
    }

    /// Makes a legal move and those that follow it, as far as they go.
    fn make_line<'a>(&mut self, first: Move, tokens: &mut Tokens<'a>) -> Result<Option<Unmade<'a>>> {
        let player = first.player;
        self.make(first)?;
        tokens.take(",");
        while !tokens.is_done() {
            let mut rest = tokens.clone();
            match self.reader().try_move(tokens, player) {
                Ok(chosen) => self.make(chosen)?,
                Err(fault) if fault.kind() == ProblemKind::Script => return Err(fault),
                Err(refusal) => return Ok(Some(Unmade { text: rest.raw_rest(), refusal })),
            }
            tokens.take(",");
        }
        Ok(None)
    }

    /// The viewer's line is refused only for what they could have foreseen.
    fn own_line(&mut self, first: Move, tokens: &mut Tokens<'_>) -> Result<()> {
        if let Some(Forecast::Refused { refusal, focus }) = self.forecast(&first, tokens) {
            tokens.set_focus(focus);
            return Err(refusal);
        }
        if let Some(unmade) = self.make_line(first, tokens)? {
            self.leave_unmade(unmade, tokens);
        }
        Ok(())
    }

    /// A line that is not the viewer's in the first place.
    fn others_line(&mut self, tokens: &mut Tokens<'_>, mover: Option<Player>) -> Result<()> {
        let first = self.reader().read_legal_move(tokens, mover)?;
        let player = first.player;
        let is_play = !first.kind.cards().is_empty();
        let Some(mut unmade) = self.make_line(first, tokens)? else { return Ok(()) };
        // To let a play stand before a slip would tell that its card was held.
        if is_play || unmade.refusal.kind() == ProblemKind::Syntax || !self.has_revealed() {
            return Err(unmade.refusal);
        }
        if !self.is_viewers(player) {
            unmade.refusal = self.refusal_without_reason(player);
        }
        self.leave_unmade(unmade, tokens);
        Ok(())
    }

    fn leave_unmade(&mut self, Unmade { text, refusal }: Unmade<'_>, tokens: &mut Tokens<'_>) {
        tokens.raw_rest();
        self.reply.shown = Shown::Unmade { text: text.to_owned(), refusal };
    }
}
