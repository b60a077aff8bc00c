//! Each operator and built-in function gives in a mod what it gives in a stock Rhai, whatever it is given.

use std::collections::BTreeSet;

use rhai::Engine;

use super::load;
use crate::engine::{Game, Rules};
use crate::script::limits::{MAX_ITEMS, MAX_TEXT};

const LEAST: &str = "(-9223372036854775807 - 1)";
const MOST: &str = "9223372036854775807";
/// Text that spells a number is left out, since it equals that number in a mod.
const VALUES: [&str; 22] = [
    "-2",
    "0",
    "1",
    MOST,
    "\"a\"",
    "[3, 1, 2, 2]",
    "(1..3)",
    "|x| x > 1",
    "|a, b| b - a",
    "'a'",
    "()",
    "-9",
    "-1",
    "3",
    LEAST,
    "\"\"",
    "\" aé-A \"",
    "[]",
    "[\"b\", 1, (), [1]]",
    "#{}",
    "#{ a: 1, b: 2 }",
    "true",
];
/// So many of them serve as each of two or three arguments.
const FEW: [usize; 2] = [10, 4];
const OPERATORS: &str = "+ - * / % ** << >> & | ^ == != < <= > >= .. ..= in ??";

/// The ways in which a mod differs from Rhai, as the book lists them.
fn is_known_to_differ(code: &str, ours: &Result<String, String>) -> bool {
    let is_a_limit = ours.as_ref().is_err_and(|cause| cause.contains("grew past"));
    let takes_a_comparer = ["sort", "order", "dedup"].iter().any(|name| code.contains(&format!("it.{name}")));
    let passes_over_an_error = takes_a_comparer && !code.contains("()") && ours.is_err();
    is_a_limit || passes_over_an_error
}

/// Runs each piece of code on each receiver, and compares what it gives and what is left of the receiver.
fn assert_alike(pieces: impl IntoIterator<Item = String>) {
    let mut stock = Engine::new();
    stock.on_print(|_| {}).on_debug(|_, _, _| {});
    stock.set_max_array_size(MAX_ITEMS).set_max_string_size(MAX_TEXT);
    let (rules, mut game) = (load("classic").unwrap(), Game::blank());
    let (mut differences, mut values) = (Vec::new(), 0);
    for piece in pieces {
        for receiver in VALUES.iter().filter(|value| !value.starts_with('|')) {
            let code = format!("let it = {receiver}; let result = {{ {piece} }}; `${{[result, it]}}`");
            rules.host.refuel();
            let ours = rules.host.eval(&mut game, &code).map(Option::unwrap_or_default);
            let ours = ours.map_err(|problem| problem.message().to_owned());
            if is_known_to_differ(&piece, &ours) {
                continue;
            }
            match (stock.eval::<String>(&code), &ours) {
                (Ok(theirs), Ok(ours)) if theirs.split_whitespace().eq(ours.split_whitespace()) => {
                    values += 1
                }
                // A closure has a generated name there.
                (Ok(theirs), Ok(_)) if theirs.contains("anon$") => {}
                (Err(_), Err(_)) => {}
                (theirs, _) => {
                    differences.push(format!("{receiver}: {piece}\n  stock {theirs:?}\n  ours {ours:?}"))
                }
            }
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    assert!(values > 500, "only {values} gave a value");
}

#[test]
fn every_built_in_function_agrees_at_its_edges() {
    let list = |function: rhai::FuncInfo<'_>| {
        Some((function.metadata.name.to_string(), function.metadata.num_params))
    };
    let ours: BTreeSet<(String, usize)> = crate::script::built_in_functions(list).into_iter().collect();
    let mut calls = Vec::new();
    for (name, parameters) in &ours {
        if let Some(property) = name.strip_prefix("get$") {
            calls.push(format!("it.{property}"));
        } else if rhai::is_valid_function_name(name) && *parameters > 0 {
            let values = &VALUES[..parameters.checked_sub(3).map_or(VALUES.len(), |it| FEW[it])];
            let longer = |lists: Vec<Vec<&'static str>>, _| {
                lists
                    .iter()
                    .flat_map(|list| values.iter().map(move |it| [&list[..], &[*it]].concat()))
                    .collect()
            };
            let lists = (1..*parameters).fold(vec![Vec::new()], longer);
            calls.extend(lists.iter().map(|list| format!("it.{name}({})", list.join(", "))));
        }
    }
    for (name, parameters) in [("split_rev", 3), ("get$is_odd", 1), ("zip", 3), ("mixin", 2)] {
        assert!(ours.contains(&(name.to_owned(), parameters)), "{name} is not in {ours:?}");
    }
    assert_alike(calls);
}

#[test]
fn every_operator_agrees_at_its_edges() {
    let mut pieces = ["-it", "+it", "!it", "let all = []; for (x, n) in it { all.push([x, n]); } all"]
        .map(String::from)
        .to_vec();
    for value in VALUES.iter().filter(|value| !value.starts_with('|')) {
        pieces.extend(OPERATORS.split(' ').map(|operator| format!("it {operator} {value}")));
        pieces.extend(OPERATORS.split(' ').take(11).map(|operator| format!("it {operator}= {value};")));
        pieces.extend(
            ["it[_]", "it?[_]", "it[_] = 'z';", "it[_] = 1;", "it[_] += 1;"].map(|it| it.replace('_', value)),
        );
    }
    assert_alike(pieces);
}
