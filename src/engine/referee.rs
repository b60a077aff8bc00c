//! The one way to change a game, and the one way to reach its mods.

use super::limits::MAX_MOVES_IN_TURN;
use super::step::StepKind;
use super::{Answer, Call, Card, Catalog, Cause, FaceInfo, FunctionId, Game, Hook, Move, PlainMove, Player};
use crate::text::{Problem, Result};

/// The mods of a deck, as the engine sees them.
pub trait Rules {
    fn catalog(&self) -> &Catalog;

    fn call(&self, game: &mut Game, function: FunctionId, call: &Call) -> Result<Answer>;

    /// Gives the mods a fresh allowance of work, for one move or one look at the position.
    fn refuel(&self);

    /// Whether the mods have used half of that allowance.
    fn is_half_spent(&self) -> bool;

    /// A fault that names the mod and line behind a cause.
    fn blame(&self, cause: Cause, message: &str) -> Problem;
}

/// A game together with its rules.
pub struct Referee<'a> {
    pub game: &'a mut Game,
    pub catalog: &'a Catalog,
    pub rules: &'a dyn Rules,
    /// The mods get a fresh allowance when one is next called, which in most moves is never.
    is_refuel_due: bool,
}

impl<'a> Referee<'a> {
    pub fn new(game: &'a mut Game, rules: &'a dyn Rules) -> Self {
        Self { game, catalog: rules.catalog(), rules, is_refuel_due: true }
    }

    /// For a mod's function that is running, and whose allowance any further calls must share.
    #[inline]
    pub fn during_a_call(game: &'a mut Game, catalog: &'a Catalog, rules: &'a dyn Rules) -> Self {
        Self { game, catalog, rules, is_refuel_due: false }
    }

    #[inline]
    pub(super) fn refuel(&mut self) {
        self.is_refuel_due = true;
    }

    pub(super) fn is_half_spent(&self) -> bool {
        !self.is_refuel_due && self.rules.is_half_spent()
    }

    #[inline(always)]
    pub(super) fn call(&mut self, function: FunctionId, call: &Call) -> Result<Answer> {
        if std::mem::take(&mut self.is_refuel_due) {
            self.rules.refuel();
        }
        self.rules.call(self.game, function, call)
    }

    /// Makes a move, or leaves the game as it was. The events are added to the game's.
    pub fn apply(&mut self, chosen: &Move) -> Result<()> {
        self.check(chosen)?;
        self.all_or_nothing(|referee| referee.apply_unchecked(chosen))
    }

    /// [`Self::apply`] without the check and the backup, for a move from the list of legal moves in
    /// a game that is thrown away if a mod fails.
    pub fn apply_unchecked(&mut self, chosen: &Move) -> Result<()> {
        self.count_move(chosen.player)?;
        self.begin(chosen)?;
        self.run_steps()
    }

    /// The same, for a move that was chosen with no list.
    #[inline(always)]
    pub fn apply_plain(&mut self, player: Player, chosen: PlainMove) -> Result<()> {
        self.count_move(player)?;
        self.begin_plain(player, chosen)?;
        self.run_steps()
    }

    #[inline(always)]
    fn count_move(&mut self, player: Player) -> Result<()> {
        self.refuel();
        if self.game.moves_in_turn >= MAX_MOVES_IN_TURN {
            return Err(self.endless_turn());
        }
        self.game.moves += 1;
        self.game.moves_in_turn += 1;
        self.game.last_mover = player;
        self.game.cause = Cause::default();
        Ok(())
    }

    #[cold]
    fn endless_turn(&self) -> Problem {
        let asked = self.game.question().map(|question| question.cause);
        let cause = asked.or(self.game.penalty.as_ref().map(|penalty| penalty.cause()));
        let message = format!("one turn took more than {MAX_MOVES_IN_TURN} moves");
        self.rules.blame(cause.unwrap_or_default(), &message)
    }

    /// Lets a function of the rules change the game outside any move, and follows it through.
    pub fn intervene<T>(&mut self, change: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
        self.all_or_nothing(|referee| {
            referee.rules.refuel();
            referee.is_refuel_due = false;
            referee.game.cause = Cause::default();
            let result = change(referee.game)?;
            referee.run_steps().map(|()| result)
        })
    }

    pub(super) fn all_or_nothing<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let backup = self.game.clone();
        change(self).inspect_err(|_| *self.game = backup)
    }

    #[inline]
    pub fn info(&self, card: Card) -> &'a FaceInfo {
        self.catalog.face(self.game.face(card))
    }

    #[inline(always)]
    pub(super) fn bound(&self, hook: Hook, card: Option<Card>) -> &'a [FunctionId] {
        if self.catalog.uses(hook) && card.is_none_or(|card| self.listens(hook, card)) {
            self.catalog.bound(hook, card.map(|card| self.game.face(card)))
        } else {
            &[]
        }
    }

    /// Whether any mod has this hook for this card.
    #[inline(always)]
    pub(super) fn listens(&self, hook: Hook, card: Card) -> bool {
        self.game.imprint(card).has(hook)
    }

    /// The functions that answer a call of a hook, in running order.
    ///
    /// Most calls have none. This and its callers are inlined so that those cost a test of one bit.
    #[inline(always)]
    pub(super) fn listeners(&self, call: &Call) -> &'a [FunctionId] {
        match call.hook() {
            Some(hook) => self.bound(hook, call.card()),
            None => &[],
        }
    }

    /// Runs an acting hook later, once what is running now has ended.
    #[inline(always)]
    pub(super) fn queue_hook(&mut self, call: Call, cause: Cause) {
        match self.listeners(&call) {
            [] => call.discard(),
            _ => self.game.queue(StepKind::Hook(Box::new(call)), cause),
        }
    }

    /// Runs an acting hook now.
    #[inline(always)]
    pub(super) fn act(&mut self, call: Call) -> Result<()> {
        let listeners = self.listeners(&call);
        let done = if listeners.is_empty() { Ok(()) } else { self.call_all(listeners, &call) };
        call.discard();
        done
    }

    #[inline]
    pub(super) fn call_all(&mut self, functions: &[FunctionId], call: &Call) -> Result<()> {
        for &function in functions {
            self.call(function, call)?;
        }
        Ok(())
    }

    /// The first answer other than nothing or `false`, with the function that gave it.
    #[inline(always)]
    pub(super) fn decide(&mut self, call: Call) -> Result<Option<(FunctionId, Answer)>> {
        let listeners = self.listeners(&call);
        if listeners.is_empty() {
            call.discard();
            return Ok(None);
        }
        self.ask_each(listeners, call)
    }

    #[inline(never)]
    pub(super) fn ask_each(
        &mut self,
        functions: &[FunctionId],
        call: Call,
    ) -> Result<Option<(FunctionId, Answer)>> {
        self.first_answer(functions, &call)
    }

    #[inline(always)]
    pub(super) fn first_answer(
        &mut self,
        functions: &[FunctionId],
        call: &Call,
    ) -> Result<Option<(FunctionId, Answer)>> {
        for &function in functions {
            match self.call(function, call)? {
                Answer::Nothing => {}
                Answer::Bool(false) if !call.info().returns.takes_false_for_an_answer() => {}
                answer => return Ok(Some((function, answer))),
            }
        }
        Ok(None)
    }

    /// Passes a number through every mod in turn. `call` tells a mod the number so far.
    #[inline(always)]
    pub(super) fn change(&mut self, mut number: i64, call: impl Fn(i64) -> Call) -> Result<i64> {
        let first = call(number);
        let listeners = self.listeners(&first);
        first.discard();
        for &function in listeners {
            if let Answer::Number(changed) = self.call(function, &call(number))? {
                number = changed;
            }
        }
        Ok(number)
    }
}
