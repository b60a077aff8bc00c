//! Rhai's parser and built-in functions, with no files, no clock and no way to grow without end.

mod built_ins;
pub mod errors;
mod function;
mod insertion;
mod library;
mod meter;
mod nesting;
mod probes;
mod syntax;
mod weight;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::packages::{self, Package};
use rhai::{AST, ASTFlags, Engine, EvalAltResult, Module, Position, Scope, Stmt, Token};

use self::errors::{location, parse_error, too_nested};
pub use self::function::{FunctionValue, as_function};
pub use self::insertion::Insertion;
pub use self::library::Snippet;
use self::library::SnippetLibrary;
pub use self::meter::Meter;
use self::nesting::Nesting;
pub use self::probes::{Outcomes, Probe, ProbeCall, ProbeKind, Probed, ProbedFile, Probes};
pub use self::syntax::{alone, statements_of, walk};
pub use self::weight::Weight;
use super::limits::{MAX_EXPRESSION_DEPTH, MAX_FUNCTIONS};
use crate::text::{Result, Source};

pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// Rhai's parser counts up to this many levels for one bracket or block.
const PARSER_LEVELS_IN_A_BRACKET: usize = 5;

thread_local! {
    /// Rhai's core package is left out, for it has `sleep`.
    static LANGUAGE: [Rc<Module>; 10] = [
        packages::ArithmeticPackage::new().as_shared_module(),
        packages::BasicStringPackage::new().as_shared_module(),
        packages::BasicIteratorPackage::new().as_shared_module(),
        packages::BasicFnPackage::new().as_shared_module(),
        packages::BitFieldPackage::new().as_shared_module(),
        packages::LogicPackage::new().as_shared_module(),
        packages::BasicMathPackage::new().as_shared_module(),
        packages::BasicArrayPackage::new().as_shared_module(),
        packages::BasicMapPackage::new().as_shared_module(),
        packages::MoreStringPackage::new().as_shared_module(),
    ];
}

pub struct Sandbox {
    pub engine: Engine,
    pub meter: Rc<Meter>,
    library: SnippetLibrary,
    nesting: Rc<Nesting>,
    /// Where the text being parsed first nests too deeply.
    too_nested_at: Rc<Cell<Option<Position>>>,
    /// Set while the tokens of a text are wanted.
    tokens: Rc<RefCell<Option<Tokenized>>>,
}

type Tokenized = Vec<(Token, Position)>;

impl Sandbox {
    pub fn new(meter: &Rc<Meter>) -> Self {
        let mut engine = limited_engine();
        built_ins::replace(&mut engine, meter);
        let library = SnippetLibrary::new(&mut engine);
        let mut sandbox = Self {
            engine,
            meter: Rc::clone(meter),
            library,
            nesting: Rc::default(),
            too_nested_at: Rc::default(),
            tokens: Rc::default(),
        };
        sandbox.watch();
        sandbox
    }

    #[expect(deprecated, reason = "Rhai marks this stable callback as volatile")]
    fn watch(&mut self) {
        let (nesting, meter) = (Rc::clone(&self.nesting), Rc::clone(&self.meter));
        let too_nested_at = Rc::clone(&self.too_nested_at);
        let tokens = Rc::clone(&self.tokens);
        self.engine.on_parse_token(move |token, position, _| {
            if let Some(tokens) = tokens.borrow_mut().as_mut() {
                // An empty piece of a text in backticks has no position.
                let earlier = tokens.last().map(|(_, earlier)| *earlier).filter(|_| position.is_none());
                tokens.push((token.clone(), earlier.unwrap_or(position)));
            }
            nesting.count(&token);
            let must_stop = meter.is_stack_spent() || nesting.is_too_tall();
            if must_stop || nesting.is_too_deep() {
                too_nested_at.update(|earlier| earlier.or(Some(position)));
            }
            if must_stop { Token::EOF } else { token }
        });
    }

    /// A script as it is written, for reading. Its variables are not checked.
    pub fn parse(&mut self, source: &Source) -> Result<AST> {
        self.engine.set_strict_variables(false);
        let draft = self.parse_with(source, &Scope::new());
        self.engine.set_strict_variables(true);
        draft
    }

    /// Only the parser can tell the tokens of a text in backticks.
    pub fn tokens(&mut self, source: &Source) -> Result<Tokenized> {
        self.tokens.replace(Some(Vec::new()));
        let parsed = self.parse(source);
        let tokens = self.tokens.take();
        parsed.map(|_| tokens.unwrap_or_default())
    }

    /// [`Self::parse`] for a script that may use the variables in `scope`, and no others.
    pub fn parse_with(&self, source: &Source, scope: &Scope<'_>) -> Result<AST> {
        self.meter.mark_stack();
        self.nesting.reset();
        self.too_nested_at.set(None);
        let parsed = self.engine.compile_with_scope(scope, &source.text);
        match self.too_nested_at.get() {
            Some(position) => Err(too_nested().at(location(source, position))),
            None => parsed.map_err(|error| parse_error(source, &error)),
        }
    }

    /// The script that `draft` was parsed from, ready to run. Besides the variables in `scope`, its
    /// functions may use the constants at its top, which are looked up as they run.
    pub fn compile(
        &self,
        source: &Source,
        draft: &AST,
        scope: &Scope<'_>,
        insertions: Vec<Insertion>,
    ) -> Result<AST> {
        let mut known = scope.clone_visible();
        for name in top_level_names(draft) {
            known.push(name, ());
        }
        // Faults are looked for in the text as written, so that their columns are right.
        let mut ast = self.parse_with(source, &known)?;
        if !insertions.is_empty() {
            let text = insertion::with_insertions(&source.text, insertions);
            ast =
                self.engine.compile_with_scope(&known, text).map_err(|error| parse_error(source, &error))?;
        }
        Ok(ast)
    }
}

#[cfg(test)]
pub fn built_in_functions<T>(describe: impl Fn(rhai::FuncInfo<'_>) -> Option<T> + Copy) -> Vec<T> {
    let mut engine = limited_engine();
    built_ins::replace(&mut engine, &Rc::default());
    engine.collect_fn_metadata(None, describe, true)
}

/// The constants and functions of a file.
fn top_level_names(ast: &AST) -> impl Iterator<Item = String> {
    let constants = ast.statements().iter().filter_map(|statement| match statement {
        Stmt::Var(variable, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            Some(variable.0.name.to_string())
        }
        _ => None,
    });
    constants.chain(ast.iter_fn_def().map(|function| function.name.to_string()))
}

fn limited_engine() -> Engine {
    let mut engine = Engine::new_raw();
    for package in LANGUAGE.with(Clone::clone) {
        engine.register_global_module(package);
    }
    let parser_levels = (MAX_EXPRESSION_DEPTH + 1) * PARSER_LEVELS_IN_A_BRACKET;
    engine
        .set_strict_variables(true)
        .set_max_expr_depths(parser_levels, parser_levels)
        .set_max_functions(MAX_FUNCTIONS)
        .disable_symbol("eval")
        .disable_symbol("this");
    engine
}
