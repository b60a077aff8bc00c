//! Whether a turn offers a real choice.

use crate::bots::{Pick, Scheduler};
use crate::engine::{Hook, Move, MoveKind, Referee, Role, Tag};
use crate::text::Result;

/// Whether there were two or more different plays among the moves that a bot has just chosen from.
#[inline(always)]
pub fn was_real_choice(referee: &mut Referee<'_>, scheduler: &Scheduler, pick: Pick) -> Result<bool> {
    match pick {
        Pick::Listed(_) => Ok(scheduler.moves.len() > 1 && has_two_plays(referee, &scheduler.moves)?),
        Pick::Plain(player, _)
            if referee.catalog.uses(Hook::AllowMismatch) && scheduler.cards.are_several() =>
        {
            let play = |place| Move { player, kind: MoveKind::Play(referee.game.hand(player)[place]) };
            let moves: Vec<Move> = scheduler.cards.map(play).collect();
            has_two_plays(referee, &moves)
        }
        Pick::Plain(..) => Ok(scheduler.cards.are_several()),
    }
}

pub fn has_two_plays(referee: &mut Referee<'_>, moves: &[Move]) -> Result<bool> {
    let mut plays = 0;
    for legal in moves {
        plays += usize::from(is_a_play_of_its_own(referee, legal)?);
        if plays == 2 {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_a_play_of_its_own(referee: &mut Referee<'_>, legal: &Move) -> Result<bool> {
    let catalog = referee.catalog;
    Ok(match legal.kind {
        // A mod may let any card be played, at a price, and that is no choice worth counting.
        MoveKind::Play(card) if catalog.uses(Hook::AllowMismatch) && !referee.matches(card) => {
            referee.tag(legal)? != Tag::Mistake
        }
        MoveKind::Play(_) | MoveKind::PlayOnto(..) => true,
        // Cards that merely follow a first card add nothing to the choice of that card.
        MoveKind::PlaySeveral(_) => catalog.has_whole_plays(),
        MoveKind::Act(action, _) => catalog.action(action).role == Some(Role::Play),
        // One unseen card is as good as another.
        MoveKind::Try(..) | MoveKind::Draw | MoveKind::Pass | MoveKind::Choose(_) => false,
    })
}
