//! A user's own bot. It is handed copies of what its player may see, and nothing else.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Array, CallFnOptions, Dynamic, Engine, Map, OptimizationLevel, Position, Scope};
use serde_json::Value;

use super::errors::{Failure, outcome, parse_error, place};
use super::outline::Outline;
use super::sandbox::{self, Meter};
use super::values::expected;
use crate::engine::Dice;
use crate::text::{Fallible, Problem, ProblemKind, Source};

const ENTRY: &str = "choose";

pub struct BotScript {
    engine: Engine,
    ast: AST,
    source: Source,
    header: Position,
    meter: Rc<Meter>,
    dice: Rc<RefCell<Dice>>,
}

impl BotScript {
    pub fn compile(source: Source) -> Fallible<Self> {
        let (meter, dice) = (Rc::<Meter>::default(), Rc::new(RefCell::new(Dice::new(0, 0))));
        let mut engine = sandbox::engine(&meter);
        let rolled = Rc::clone(&dice);
        engine.register_fn("random", move |count: i64| {
            rolled.borrow_mut().below(count.clamp(1, i32::MAX.into()) as usize) as i64
        });
        let draft = engine.compile(&source.text).map_err(|error| parse_error(&source, &error))?;
        let header =
            Outline::of(&source, &draft).handler(ENTRY).map(|function| function.position()).ok_or_else(
                || Problem::load(format!("a bot needs `fn {ENTRY}(view, moves)`")).at(source.place(1, 1)),
            )?;
        let mut bot = Self { engine, ast: draft, source, header, meter, dice };
        let mut constants = Scope::new();
        bot.meter.refuel();
        outcome(&bot.meter, bot.engine.run_ast_with_scope(&mut constants, &bot.ast))
            .map_err(|failure| bot.report(failure).into_kind(ProblemKind::Load))?;
        bot.engine.set_strict_variables(true).set_optimization_level(OptimizationLevel::Simple);
        bot.ast = bot
            .engine
            .compile_with_scope(&constants, &bot.source.text)
            .map_err(|error| parse_error(&bot.source, &error))?;
        Ok(bot)
    }

    /// The place in `moves` of the move that the script picks. It may pick none if `may_wait`.
    pub fn choose(
        &self,
        view: &Value,
        moves: &[Value],
        may_wait: bool,
        dice: Dice,
    ) -> Fallible<Option<usize>> {
        self.dice.replace(dice);
        self.meter.refuel();
        let arguments = (to_script(view), moves.iter().map(to_script).collect::<Array>());
        let options = CallFnOptions::new().eval_ast(false);
        let result = self.engine.call_fn_with_options::<Dynamic>(
            options,
            &mut Scope::new(),
            &self.ast,
            ENTRY,
            arguments,
        );
        let picked = outcome(&self.meter, result).map_err(|failure| self.report(failure))?;
        let command =
            picked.read_lock::<Map>().and_then(|picked| picked.get("command").map(ToString::to_string));
        match moves.iter().position(|listed| listed["command"].as_str() == command.as_deref()) {
            None if !(may_wait && picked.is_unit()) => {
                let problem = expected("it to give one of `moves`", &picked);
                Err(self.report(Failure { problem, script: None, position: self.header }))
            }
            index => Ok(index),
        }
    }

    fn report(&self, failure: Failure) -> Problem {
        let site = place(&self.source, failure.position).or_else(|| place(&self.source, self.header));
        failure.problem.at(site).within(format!("bot `{}` failed", self.source.stem()))
    }
}

fn to_script(value: &Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number.as_i64().unwrap_or_default().into(),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(to_script).collect::<Array>().into(),
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| (key.into(), to_script(value))).collect::<Map>().into()
        }
    }
}
