//! One game, played twice by the same bots: under the rules, and under others.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::bots::{Bot, Scheduler, Watcher};
use crate::cancel::Cancel;
use crate::deck::Rulebook;
use crate::engine::{EventKind, Game, Phase, Plan, Player, Referee, Rules};
use crate::lab::play::{Experiment, Unit};
use crate::lab::statistics::{Estimate, Fraction, Ratio};
use crate::session::default_names;
use crate::text::Result;

/// No game is begun after so many moves, which are about a thousand rounds of UNO.
const MAX_MOVES: u64 = 80_000;
/// For a second look, with slips or at whole matches.
const FEWER_MOVES: u64 = 25_000;

/// From the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Divergence {
    None,
    /// Other hands were shown, and the same moves were made.
    Sight,
    /// Other moves were open, and the same were made.
    LegalMoves,
    Play,
}

/// Digests of one game.
struct GameDigest {
    play: u64,
    legal_moves: u64,
    sight: u64,
    moves: u64,
}

#[derive(Clone)]
pub struct TwinGames<'a> {
    pub experiment: &'a Experiment,
    pub rules: &'a Rulebook,
    pub cancel: &'a Cancel,
    bots: Vec<Bot>,
    unit: Unit,
    games: u64,
    max_moves: u64,
}

impl<'a> TwinGames<'a> {
    pub fn new(experiment: &'a Experiment, rules: &'a Rulebook, cancel: &'a Cancel) -> Self {
        let bots = experiment.bots.iter().map(|bot| bot.build().unwrap_or(Bot::Random)).collect();
        Self {
            experiment,
            rules,
            cancel,
            bots,
            unit: experiment.unit,
            games: experiment.games,
            max_moves: MAX_MOVES,
        }
    }

    /// `None` if the bots have them already.
    pub fn with_slips(&self) -> Option<Self> {
        let slips = self.experiment.bots.iter().any(|bot| bot.learner().is_some_and(|it| it.slips()));
        let bots = self.bots.iter().cloned().map(Bot::with_slips).collect();
        (!slips).then(|| Self { bots, max_moves: FEWER_MOVES, ..self.clone() })
    }

    pub fn as_matches(&self) -> Self {
        Self { unit: Unit::Matches, max_moves: FEWER_MOVES, ..self.clone() }
    }

    /// How far each game differs, for as many as there is time for. A fault is a difference.
    fn each<'b>(&'b self, others: &'b dyn Rules) -> impl Iterator<Item = Divergence> + 'b {
        let mut moves = 0;
        (0..self.games).map_while(move |game| {
            if moves > self.max_moves || self.cancel.is_cancelled() {
                return None;
            }
            let (Ok(one), Ok(other)) = (self.play(&*self.rules.host, game), self.play(others, game)) else {
                return Some(Divergence::Play);
            };
            moves += one.moves;
            Some(match (one.play == other.play, one.legal_moves == other.legal_moves) {
                (false, _) => Divergence::Play,
                (true, false) => Divergence::LegalMoves,
                (true, true) if one.sight != other.sight => Divergence::Sight,
                (true, true) => Divergence::None,
            })
        })
    }

    /// The most that any game differs by, and how many were played to find that out.
    pub fn compare(&self, others: &dyn Rules) -> (Divergence, u64) {
        let (mut most, mut games) = (Divergence::None, 0);
        for divergence in self.each(others) {
            (most, games) = (most.max(divergence), games + 1);
            if most == Divergence::Play {
                break;
            }
        }
        (most, games)
    }

    pub fn share_that_differs(&self, others: &dyn Rules) -> Option<Estimate> {
        let mut share = Ratio::default();
        self.each(others)
            .for_each(|it| share.add(Fraction { amount: (it != Divergence::None).into(), per: 1 }));
        share.share()
    }

    /// Plays the games under these rules alone, for the sake of their probes.
    pub fn play_under(&self, rules: &dyn Rules) {
        let mut moves = 0;
        for game in (0..self.games).take_while(|_| !self.cancel.is_cancelled()) {
            moves += self.play(rules, game).map_or(self.max_moves, |it| it.moves);
            if moves > self.max_moves {
                break;
            }
        }
    }

    fn play(&self, rules: &dyn Rules, number: u64) -> Result<GameDigest> {
        let experiment = self.experiment;
        let mut game =
            Game::new(rules.catalog(), default_names(experiment.players), experiment.seed_of(number));
        let referee = &mut Referee::new(&mut game, rules);
        let bot_of = |player: Player| Some(&self.bots[experiment.bot_of(number, player) % self.bots.len()]);
        let [mut play, mut legal_moves, mut sight] = [(); 3].map(|()| FixedState::default().build_hasher());
        let (mut scheduler, mut legal, mut moves) = (Scheduler::default(), Vec::new(), 0);
        loop {
            referee.deal_unchecked(&Plan::default())?;
            let mut watcher = Watcher::default();
            loop {
                digest(referee.game, &mut play);
                watcher.see_events(referee.game);
                referee.game.clear_events();
                let Some(next) = scheduler.next_move(&referee.judge(), &watcher, bot_of)? else { break };
                legal.clear();
                referee.judge().moves_of(next.player, &mut legal)?;
                legal.len().hash(&mut legal_moves);
                for player in referee.game.players() {
                    referee.judge().sees_hand(Some(next.player), player)?.hash(&mut sight);
                }
                watcher.see_move(referee.game, &next);
                referee.apply_unchecked(&next)?;
                moves += 1;
            }
            if self.unit == Unit::Rounds || referee.game.phase() != Phase::RoundOver || moves > self.max_moves
            {
                let [play, legal_moves, sight] = [play, legal_moves, sight].map(|it| it.finish());
                return Ok(GameDigest { play, legal_moves, sight, moves });
            }
        }
    }
}

/// What the last move did, in terms that mean the same under other rules.
fn digest(game: &Game, hasher: &mut impl Hasher) {
    for event in game.events() {
        // The end of a match is no part of its last round.
        if !matches!(event.kind, EventKind::MatchEnded { .. }) {
            std::mem::discriminant(&event.kind).hash(hasher);
        }
        match &event.kind {
            EventKind::Said { text } | EventKind::Asked { prompt: text, .. } => text.hash(hasher),
            EventKind::Counted { amount, .. } => amount.hash(hasher),
            _ => {}
        }
    }
    game.players().for_each(|player| game.hand(player).len().hash(hasher));
    (game.turn(), game.color(), game.pile().len(), game.scores()).hash(hasher);
}
