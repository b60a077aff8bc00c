//! Rhai's errors, in words for someone who writes mods.

use rhai::{EvalAltResult, ParseError, ParseErrorType, Position};

use super::limits::{MAX_EXPRESSION_DEPTH, MAX_FUNCTIONS, MAX_VARIABLES};
use super::sandbox::{Meter, out_of_fuel, too_deep, too_large};
use crate::text::{Place, Problem, Source};

pub fn place(source: &Source, position: Position) -> Option<Place> {
    Some(source.place(position.line()?, position.position().unwrap_or(1)))
}

pub fn parse_error(source: &Source, ParseError(kind, position): &ParseError) -> Problem {
    let line = position.line().and_then(|line| source.text.lines().nth(line - 1)).unwrap_or_default();
    let letters: Vec<char> = line.chars().collect();
    let problem = Problem::load(lowercase(&kind.to_string()));
    let problem = match &**kind {
        _ if line.contains(['“', '”', '‘', '’', '„']) => {
            Problem::load("a script needs straight quotes, and these are curly")
                .help("type \" in their place")
        }
        _ if line.contains('\u{a0}') => {
            Problem::load("this line has a no-break space").help("type a plain space in its place")
        }
        _ if line
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .any(|word| word == "this")
            && kind.to_string().contains("this") =>
        {
            Problem::load("a mod cannot use `this`").help("pass the value as a parameter")
        }
        ParseErrorType::ExprTooDeep => {
            Problem::load(format!("brackets and blocks are nested more than {MAX_EXPRESSION_DEPTH} deep"))
        }
        ParseErrorType::TooManyFunctions => {
            Problem::load(format!("a script has at most {MAX_FUNCTIONS} functions"))
        }
        ParseErrorType::Reserved(word) => {
            Problem::load(format!("`{word}` is a reserved word in Rhai")).help("pick another name")
        }
        ParseErrorType::VariableUndefined(name) => {
            let words = source.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            Problem::load(format!("there is no variable `{name}` here"))
                .suggest(name, words.filter(|word| word != name))
                .help("a function sees its parameters, its own `let`s and the file's `const`s; `memory(…)` keeps a value between calls")
        }
        _ if letters
            .windows(3)
            .any(|three| three[0].is_numeric() && three[1] == '.' && three[2].is_numeric()) =>
        {
            problem.help("scripts count in whole numbers: write `points * 3 / 2` for one and a half times")
        }
        _ => problem,
    };
    problem.at(place(source, *position))
}

/// A script's failure, with the number of the script and the position in it as far as known.
pub struct Failure {
    pub problem: Problem,
    pub script: Option<usize>,
    pub position: Position,
}

/// The outcome of a call: its value, unless it failed or swallowed a fatal fault.
pub fn outcome<T>(meter: &Meter, result: Result<T, Box<EvalAltResult>>) -> Result<T, Failure> {
    let (result, fatal) = match (result, meter.take_fatal()) {
        (Ok(value), None) if meter.fuel() > 0 => return Ok(value),
        both => both,
    };
    let mut failure = match result {
        Err(error) => describe(*error),
        Ok(_) => Failure { problem: out_of_fuel(), script: None, position: Position::NONE },
    };
    if let Some(fatal) = fatal {
        failure.problem = fatal.problem;
        if let Some((script, position)) = fatal.site.filter(|(_, position)| !position.is_none()) {
            (failure.script, failure.position) = (script, position);
        }
    }
    Err(failure)
}

fn describe(mut error: EvalAltResult) -> Failure {
    let (mut script, mut outer) = (None, (None, Position::NONE));
    while let EvalAltResult::ErrorInFunctionCall(_, source, inner, position) = error {
        if !position.is_none() {
            outer = (script, position);
        }
        script = source.parse().ok().or(script);
        error = *inner;
    }
    let position = error.take_position();
    let (script, position) = if position.is_none() { outer } else { (script, position) };
    let problem = match error {
        EvalAltResult::ErrorTerminated(..) => out_of_fuel(),
        EvalAltResult::ErrorTooManyVariables(_) => {
            Problem::script(format!("a function has at most {MAX_VARIABLES} variables"))
        }
        EvalAltResult::ErrorStackOverflow(_) => too_deep(),
        EvalAltResult::ErrorDataTooLarge(..) => too_large(),
        EvalAltResult::ErrorRuntime(thrown, _) => Problem::script(format!("it threw: {thrown}")),
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let signature =
                signature.replace("&str | ImmutableString | String", "text").replace("i64", "number");
            Problem::script(format!("nothing fits the call `{signature}`")).help(
                "check the kinds of value that it is given; `()` is nothing, such as the colour of a wild",
            )
        }
        other => Problem::script(lowercase(&other.to_string().replace("i64", "number"))),
    };
    Failure { problem, script, position }
}

fn lowercase(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().map_or_else(String::new, |first| first.to_lowercase().chain(letters).collect())
}
