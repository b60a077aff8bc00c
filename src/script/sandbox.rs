//! A Rhai engine with no files, no clock and no way to run or grow without end.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::packages::{self, Package};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, Module, NativeCallContext, Position,
    Scope,
};

use super::api::GameHandle;
use super::limits::{
    MAX_CALL_DEPTH, MAX_EXPRESSION_DEPTH, MAX_FUEL, MAX_FUNCTIONS, MAX_ITEMS, MAX_NESTING, MAX_TEXT,
    MAX_VARIABLES,
};
use crate::engine::Call;
use crate::text::Problem;

pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// A call this short cannot have built anything large, so its variables are not weighed.
const FREE_STEPS: u64 = 40;
/// With this little fuel left the next use of a variable stops the script, since that has a line
/// number and Rhai's own stop has none.
const RESERVE: u64 = 200;

/// A fault that `try` cannot swallow.
pub struct Fatal {
    pub problem: Problem,
    /// The script's number and the position, unless the problem has its place already.
    pub site: Option<(Option<usize>, Position)>,
}

/// The allowance that all scripts of a deck share.
#[derive(Default)]
pub struct Meter {
    fuel: Cell<u64>,
    /// Steps that the running call may take before its variables are weighed.
    free_steps: Cell<u64>,
    fatal: RefCell<Option<Fatal>>,
    /// Some script has a closure.
    pub meets_closures: Cell<bool>,
}

impl Meter {
    pub fn refuel(&self) {
        self.fuel.set(MAX_FUEL);
    }

    pub fn fuel(&self) -> u64 {
        self.fuel.get()
    }

    pub fn charge(&self, steps: usize) {
        self.fuel.set(self.fuel.get().saturating_sub(steps as u64));
    }

    /// Runs one call of a script, perhaps inside another.
    pub fn during_call<T>(&self, run: impl FnOnce() -> T) -> T {
        let outer = self.free_steps.replace(FREE_STEPS);
        let result = run();
        self.free_steps.set(outer);
        result
    }

    /// Goes back to an earlier level, for work that is to be done and charged again.
    pub fn rewind(&self, fuel: u64) {
        self.fuel.set(fuel);
    }

    /// Records a fault and empties the tank, so that the script stops even if it catches the error.
    pub fn fail(&self, problem: Problem, script: Option<&str>, position: Position) -> Box<EvalAltResult> {
        let site = problem.place().is_none().then(|| (script.and_then(|id| id.parse().ok()), position));
        self.fatal.borrow_mut().get_or_insert(Fatal { problem, site });
        self.fuel.set(0);
        EvalAltResult::ErrorRuntime(Dynamic::UNIT, position).into()
    }

    pub fn fail_in(&self, call: &NativeCallContext<'_>, problem: Problem) -> Box<EvalAltResult> {
        self.fail(problem, call.call_source(), call.call_position())
    }

    /// The recorded fault. A use of a variable has no position yet when it is recorded, so one is
    /// taken from the error that Rhai passed up.
    pub fn take_fatal(&self) -> Option<Fatal> {
        if self.fuel.get() > 0 { None } else { self.fatal.take() }
    }
}

pub fn out_of_fuel() -> Problem {
    Problem::script(format!("it ran for more than {MAX_FUEL} steps in one move"))
        .help("look for a loop that never ends")
}

pub fn too_deep() -> Problem {
    Problem::script(format!("functions call each other more than {MAX_CALL_DEPTH} deep"))
        .help("look for a function that always calls itself")
}

pub fn too_large() -> Problem {
    Problem::script(format!(
        "a value grew past {MAX_ITEMS} items, {MAX_TEXT} bytes of text or {MAX_NESTING} levels"
    ))
}

/// The size of a value with all that it holds.
#[derive(Default)]
pub struct Weight {
    pub items: usize,
    pub text: usize,
    /// It holds a closure that has captured a variable.
    pub captures: bool,
}

impl Weight {
    pub fn of(value: &Dynamic) -> Result<Self, Problem> {
        let mut weight = Self::default();
        if weight.add(value, 0) { Ok(weight) } else { Err(too_large()) }
    }

    /// Roughly what it costs to copy, in steps.
    pub fn steps(&self) -> usize {
        self.items / 2 + self.text / 8
    }

    fn add(&mut self, value: &Dynamic, depth: usize) -> bool {
        self.items += 1;
        let mut holds = |inner: &Dynamic| self.add(inner, depth + 1);
        let within = if depth > MAX_NESTING {
            false
        } else if value.is_locked() {
            true
        } else if let Some(array) = value.read_lock::<Array>() {
            array.iter().all(holds)
        } else if let Some(map) = value.read_lock::<Map>() {
            let within = map.values().all(&mut holds);
            self.items += map.len();
            self.text += map.keys().map(|key| key.len()).sum::<usize>();
            within
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            let within = closure.iter_curry().all(holds);
            self.captures |= closure.is_curried();
            within
        } else {
            self.text += value.read_lock::<ImmutableString>().map_or(0, |text| text.len());
            true
        };
        within && self.items <= MAX_ITEMS && self.text <= MAX_TEXT
    }
}

thread_local! {
    /// Rhai's core package is left out, for it has `sleep`.
    static LANGUAGE: [Rc<Module>; 9] = [
        packages::ArithmeticPackage::new().as_shared_module(),
        packages::BasicStringPackage::new().as_shared_module(),
        packages::BasicIteratorPackage::new().as_shared_module(),
        packages::BasicFnPackage::new().as_shared_module(),
        packages::LogicPackage::new().as_shared_module(),
        packages::BasicMathPackage::new().as_shared_module(),
        packages::BasicArrayPackage::new().as_shared_module(),
        packages::BasicMapPackage::new().as_shared_module(),
        packages::MoreStringPackage::new().as_shared_module(),
    ];
}

pub fn engine(meter: &Rc<Meter>) -> Engine {
    let mut engine = Engine::new_raw();
    for package in LANGUAGE.with(Clone::clone) {
        engine.register_global_module(package);
    }
    // Rhai's own limits stand behind ours, which can name the line.
    engine
        .set_max_call_levels(2 * MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_string_size(4 * MAX_TEXT)
        .set_max_array_size(4 * MAX_ITEMS)
        .set_max_map_size(4 * MAX_ITEMS)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval")
        // `this` is no variable, so it could not be weighed.
        .disable_symbol("this");
    meter_steps(&mut engine, meter);
    super::built_ins::replace(&mut engine, meter);
    engine
}

fn meter_steps(engine: &mut Engine, meter: &Rc<Meter>) {
    let steps = Rc::clone(meter);
    engine.on_progress(move |_| {
        steps.charge(1);
        steps.free_steps.set(steps.free_steps.get().saturating_sub(1));
        (steps.fuel() == 0).then_some(Dynamic::UNIT)
    });
    // A step that copies a large value is dearer than one that adds two numbers.
    let meter = Rc::clone(meter);
    #[expect(deprecated, reason = "Rhai marks this stable callback as volatile")]
    engine.on_var(move |name, _, mut context| {
        if meter.meets_closures.get() {
            unshare_handle(context.scope_mut(), name);
        }
        if meter.free_steps.get() > 0 && meter.fuel() >= RESERVE {
            return Ok(None);
        }
        let weight = context.scope().get(name).map_or(Ok(Weight::default()), Weight::of);
        let problem = match weight.map(|weight| meter.charge(weight.steps())) {
            Err(too_large) => too_large,
            Ok(()) if context.call_level() > MAX_CALL_DEPTH => too_deep(),
            Ok(()) if meter.fuel() < RESERVE => out_of_fuel(),
            Ok(()) => return Ok(None),
        };
        Err(meter.fail(problem, context.source(), Position::NONE))
    });
}

/// A variable that a closure captures is locked while a chain of calls on it runs, which would break
/// `game.players.filter(|p| game.score(p) > 0)`. `game` and events never change, so a copy serves.
fn unshare_handle(scope: &mut Scope<'_>, name: &str) {
    let is_handle = |value: &Dynamic| {
        value.is_shared() && !value.is_locked() && (value.is::<GameHandle>() || value.is::<Call>())
    };
    if let Some(value) = scope.get_mut(name).filter(|value| is_handle(value)) {
        *value = value.flatten_clone();
    }
}
