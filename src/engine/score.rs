//! The end of a round and of a match.

use smallvec::SmallVec;

use super::Game;
use super::limits::{MAX_PLAYERS, MAX_POINTS, MAX_ROUNDS};
use super::payload::{CardPoints, Loser, MatchEnd, Points, RoundEnd};
use super::step::StepKind;
use super::{Answer, Call, Cause, Ending, EventKind, Hook, Phase, Player, Players, Referee};
use crate::text::{Problem, Result};

impl Game {
    fn all_partners(&self, mut players: impl Iterator<Item = Player>) -> bool {
        players.next().is_none_or(|first| players.all(|other| self.are_partners(first, other)))
    }
}

impl Referee<'_> {
    pub fn add_score(&mut self, player: Player, points: i64) -> Result<()> {
        let total = self.game.scores[player.index()].saturating_add(points);
        if !(-MAX_POINTS..=MAX_POINTS).contains(&total) && !self.catalog.old_results.limits_clamp {
            return Err(Problem::script(format!(
                "{}'s score would be {total}, and a score is at most {MAX_POINTS} either side of zero",
                self.game.name(player)
            )));
        }
        let total = total.clamp(-MAX_POINTS, MAX_POINTS);
        self.game.scores[player.index()] = total;
        self.game.emit(EventKind::Scored { player, points, total });
        Ok(())
    }

    /// Whether knock-outs and places have left one team, or nobody.
    pub(super) fn last_team_left(&self) -> bool {
        let game = &self.game;
        let someone_fell =
            game.out != Players::NONE && (game.out != game.eliminated || game.active_count() < 2);
        game.phase == Phase::Playing && someone_fell && game.all_partners(game.active())
    }

    /// Returns whether the round has ended.
    #[inline]
    pub(super) fn check_for_winner(&mut self) -> Result<bool> {
        if self.game.out == Players::NONE && self.game.out_of_cards().is_none() {
            return Ok(self.game.phase != Phase::Playing);
        }
        self.end_round_if_won()
    }

    #[cold]
    fn end_round_if_won(&mut self) -> Result<bool> {
        while let Some(player) = self.game.out_of_cards() {
            if !self.game.is_for_places() {
                return self.end_round(Some(player), Ending::OutOfCards).map(|()| true);
            }
            self.game.cause = Cause::default();
            self.game.leave_with_a_place(player);
        }
        if self.last_team_left() {
            let survivor = self.game.active().next();
            match (self.game.places.first(), survivor) {
                (Some(&first), _) => self.end_round(Some(first), Ending::Placed)?,
                (None, Some(_)) => self.end_round(survivor, Ending::LastLeft)?,
                (None, None) => self.end_round(None, Ending::Stalled)?,
            }
        }
        Ok(self.game.phase != Phase::Playing)
    }

    #[cold]
    pub(super) fn end_round(&mut self, winner: Option<Player>, ending: Ending) -> Result<()> {
        let game = &mut *self.game;
        // Whoever finished first has won, even if the rest never do.
        let winner =
            if ending == Ending::Declared { winner } else { game.places.first().copied().or(winner) };
        // Only a mod's ending has a cause of its own.
        if ending != Ending::Declared {
            game.cause = Cause::default();
        }
        if game.is_for_places() && winner.is_some() {
            game.place_the_rest(winner);
        }
        (game.phase, game.winner, game.penalty) = (Phase::RoundOver, winner, None);
        game.faces_skip = false;
        game.steps.clear();
        game.queued.clear();
        game.offers.clear();
        let cause = game.emit(EventKind::RoundEnded { winner, ending });
        game.cause = cause;
        if let Some(winner) = winner {
            self.score_round(winner)?;
        }
        self.queue_hook(Call::OnRoundEnd(self.round_end()), cause);
        self.game.queue(StepKind::FinishRound, cause);
        Ok(())
    }

    fn round_end(&self) -> RoundEnd {
        RoundEnd { number: self.game.round, winner: self.game.winner }
    }

    /// What a hand would cost its holder: each card through `on_score`, then the sum through
    /// `change_hand_points`.
    pub fn hand_points(&mut self, player: Player) -> Result<i64> {
        let winner = self.game.winner;
        let mut sum = 0;
        if self.catalog.uses(Hook::OnScore) {
            for card in self.game.cards_to_shed(player).collect::<SmallVec<[_; 32]>>() {
                let call = |points| Call::OnScore(CardPoints { player, card, points, winner });
                sum += self.change(self.info(card).points, call)?;
            }
        } else {
            sum = self.game.cards_to_shed(player).map(|card| self.info(card).points).sum();
        }
        self.change(sum, |points| Call::ChangeHandPoints(Points { player, points, winner }))
    }

    fn score_round(&mut self, winner: Player) -> Result<()> {
        let mut awards = [None; MAX_PLAYERS];
        for player in self.game.players() {
            let left_before_the_round =
                self.game.eliminated.contains(player) && self.game.has_shed_all(player);
            if left_before_the_round || self.game.are_partners(player, winner) {
                continue;
            }
            let points = self.hand_points(player)?;
            let mut award = |scorer: Player| *awards[scorer.index()].get_or_insert(0) += points;
            match self.decide(Call::ScorerOf(Loser { player, winner }))? {
                Some((_, Answer::Player(scorer))) => award(scorer),
                _ => self.game.team(winner).for_each(award),
            }
        }
        for player in self.game.players() {
            if let Some(sum) = awards[player.index()] {
                let call = |points| Call::ChangeAward(Points { player, points, winner: Some(winner) });
                let points = self.change(sum, call)?;
                self.add_score(player, points)?;
            }
        }
        Ok(())
    }

    /// Whether a mod would name the match's winner after some later round, were all else as it is now.
    pub fn has_a_last_round(&mut self) -> Result<bool> {
        let mut game = self.game.clone();
        let mut later = Referee::new(&mut game, self.rules);
        while later.game.round < MAX_ROUNDS {
            later.game.round += 1;
            later.refuel();
            let decided = later.decide(Call::MatchWinner(later.round_end()))?;
            if matches!(decided, Some((_, Answer::Player(_)))) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// After the round's last hook: is the match over too?
    pub(super) fn finish_round(&mut self) -> Result<()> {
        let decided = self.decide(Call::MatchWinner(self.round_end()))?;
        let game = &self.game;
        let left = game.players().filter(|&player| !game.eliminated.contains(player));
        // The round's winner takes a tie, and after them the earlier name.
        let standing = |player: &Player| (-game.scores[player.index()], game.winner != Some(*player));
        let leader = left.clone().min_by_key(standing);
        let one_team_left = game.all_partners(left);
        let winner = match decided {
            Some((_, Answer::Player(player))) => Some(player),
            _ if one_team_left => leader,
            Some(_) => None,
            None => leader.filter(|leader| game.scores[leader.index()] >= self.catalog.target),
        };
        if winner.is_some() || one_team_left || game.round >= MAX_ROUNDS {
            (self.game.phase, self.game.winner) = (Phase::MatchOver, winner);
            let cause = self.game.emit(EventKind::MatchEnded { winner });
            self.queue_hook(Call::OnMatchEnd(MatchEnd { winner }), cause);
        }
        Ok(())
    }
}
