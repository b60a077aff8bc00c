//! A mod is Rhai as Rhai's own book describes it, but for the differences that our book lists.

mod programs;
#[path = "../support/mod.rs"]
mod support;

use rhai::{Engine, EvalAltResult};
use wildcraft::{Problem, Session};

use crate::programs::{Generator, for_a_mod, for_stock_rhai};
use crate::support::Folder;

/// What a mod's `fn main()` gives, as text.
fn value_of(script: &str) -> Result<String, Problem> {
    let script = format!("{script}\nfn on_round_start(game, round) {{ game.say(`<${{main()}}>`); }}");
    let folder = Folder::with(&[("rule.rhai", &script), ("tiny.yaml", "cards: [{ rank: 1, count: 40 }]")]);
    let mut session = Session::in_folder(folder.root());
    session.run("deck ./tiny.yaml+./rule.rhai")?;
    let events = session.run("deal")?.events();
    let said = events.iter().find(|event| event["type"] == "said").expect("the mod speaks");
    let text = said["text"].as_str().unwrap();
    Ok(text[1..text.len() - 1].to_owned())
}

#[track_caller]
fn gives(script: &str, wanted: &str) {
    match value_of(script) {
        Ok(value) => assert_eq!(value, wanted, "{script}"),
        Err(problem) => panic!("{script}\n{problem}"),
    }
}

#[track_caller]
fn fails(script: &str, cause: &str) {
    let told = value_of(script).expect_err(script).to_string();
    assert!(told.contains(cause), "{script}\n{told}");
    let message = told.lines().next().unwrap();
    assert!(["::", "anon$", "i64", "get$"].iter().all(|rust| !message.contains(rust)), "{told}");
}

fn main_with(code: &str) -> String {
    format!("fn main() {{ {code} }}")
}

#[test]
fn generated_programs_give_what_stock_rhai_gives() {
    let programs = 1_500 * std::env::var("WILDCRAFT_SOAK").map_or(1, |factor| factor.parse().unwrap());
    let mut stock = Engine::new();
    stock.set_max_expr_depths(0, 0).set_max_call_levels(64);
    let (mut values, mut errors) = (0, 0);
    for seed in 0..programs {
        let program = Generator::program(seed);
        let in_stock = format!("{}\n`${{main()}}`", for_stock_rhai(&program));
        let in_a_mod = if seed % 8 == 0 { for_stock_rhai(&program) } else { for_a_mod(&program) };
        // A closure may read its own list in a mod. In stock Rhai that is an error, which `try` may hide.
        let races = || {
            let uncaught = in_stock.replace("catch {", "catch (e) { if `${e}`.contains(\"race\") { throw; }");
            stock.eval::<String>(&uncaught).is_err_and(|error| error.to_string().contains("race"))
        };
        match (stock.eval::<String>(&in_stock), value_of(&in_a_mod)) {
            (Ok(theirs), Ok(ours)) if theirs == ours => values += 1,
            (Err(error), _) if matches!(*error, EvalAltResult::ErrorParsing(..)) => {
                panic!("{in_a_mod}\n{error}")
            }
            (Err(_), Err(_)) => errors += 1,
            _ if races() => {}
            (theirs, ours) => panic!("seed {seed}:\n{in_a_mod}\nstock: {theirs:?}\nours: {ours:?}"),
        }
    }
    println!("{values} equal values and {errors} shared errors in {programs} programs");
    assert!(values > programs * 3 / 4 && errors > 0, "{values} values, {errors} errors");
}

/// One program on each line, with every kind of statement and expression among them.
const STATEMENTS: &str = r#"
    let n = 0; do { n += 2; } while n < 5; do { n -= 1; if n == 4 { continue; } } until n < 2; n
    let n = 0; [loop { n += 1; if n > 3 { break n * 2; } }, while n < 6 { n += 1; }, for x in 0..9 { if x == 2 { break x; } }]
    let f = |x| switch x { 1 if x > 5 => "a", 1 | 2 if x < 2 => "b", 0..=3 if x == 2 => "c", 2..9 => "d", _ => "e" }; [0, 1, 2, 3, 9].map(f)
    [[1, 2], #{ a: 1 }, 'c', "c", (), true].map(|x| switch x { [1, 2] => 1, #{ a: 1 } => 2, 'c' => 3, "c" => 4, () => 5 })
    let n = 1; let add = |x| n += x; add.call(2); n *= 10; add.call(1); [1, 2].map(|x| n += x); n
    let all = []; for x in 0..3 { let y = x; all.push(|| [x, y]); } all.map(|f| f.call())
    let make = |n| || { n += 1; n }; let one = make.call(0); let other = make.call(10); [one.call(), one.call(), other.call()]
    let f = Fn("double"); [f.call(2), call(f, 3), [1].map(double), [1].map("double"), [-1].map(Fn("abs")), f.name, f.is_anonymous]
    let f = |a, b, c| [a, b, c]; [f.curry(1).call(2, 3), curry(f, 1, 2).call(3), Fn("max").curry(4).call(2), type_of(f)]
    let l = [1]; push(l, 2); let m = #{ l: l }; push(m.l, 3); [l, m, len(l), filter(l, |x| x > 1), 5.double(4)]
    let x = [1]; [x + [x.pop()], x]
    let x = [1, 2]; pair(x, x.pop())
    1 + if double(1) > 1 { return 4; } else { 2 }
    let out = []; for x in 0..4 { out.push(10 + if x == 1 { continue; } else if x == 3 { break; } else { x }); } out
    let t = "abc"; t[1] = 'X'; let l = [t]; l[0][0] = 'Y'; l[0].make_lower(); let n = 5; n[1] = true; [t, l, n, t[-1], n[0..2]]
    let out = []; for c in "aé" { out.push(c); } for n in range(9, 0, -4) { out.push(n); } for n in range(0, 99999999999, 1) { if n == 200 { out.push(n); break; } } out
    let m = #{ a: #{ b: [1, 2] } }; m.a.b.push(3); m["a"].c = m.a.b.pop() + 1; m.a.b[0] -= 5; m.z?.push(1); [m, m.z?.y.x, m.a.b.shift().abs()]
    let m = #{ a: 1, b: 2, c: 3 }; [m.map(|k, v| `${k}${v}`), m.filter(|k| k > "a"), m.drain(|k, v| v == 1), m.retain(|k, v| v == 2), m]
    let l = [5, 6, 7]; [l.map(|x, i| x * i), l.reduce_rev(|s, x, i| `${s}${x}${i}`), l.zip([1, 2], |a, b, i| a + b + i), l.find_map(|x| if x > 5 { x }, -1)]
    try { [1][3]; } catch (e) { return [e.error, e.index, e.length, e.line, e.message]; }
    try { try { 1 / 0; } catch (e) { throw; } } catch (e) { return e.message; }
    let out = []; for x in 0..3 { try { if x == 1 { continue; } throw x; } catch (e) { out.push(e); if e == 2 { break; } } } out
    let a = 1; let l = [1]; try { let b = 2; l += [a, b]; l[9] = 1; } catch { a = 7; } try { a /= 0; } catch {} [a, l]
    let x = 1; [is_def_var("x"), is_def_var("y"), is_def_fn("double", 1), is_def_fn("double", 3)]
"#;

#[test]
fn every_statement_gives_what_stock_rhai_gives() {
    let mut stock = Engine::new();
    stock.set_max_expr_depths(0, 0).set_fast_operators(false);
    for line in STATEMENTS.trim().lines() {
        let program = format!("fn double(n) {{ n * 2 }} fn pair(a, b) {{ [a, b] }} {}", main_with(line));
        gives(&program, &stock.eval::<String>(&format!("{program} `${{main()}}`")).expect(line));
    }
}

#[test]
fn a_constant_is_a_value_like_any_other() {
    gives(
        "const L = [4, 5]; const M = #{ a: L }; fn main() { [L[1], L.len(), M.a[0], 5 in L] }",
        "[5, 2, 4, true]",
    );
    gives("const N = 3; const TIMES = |x| x * N; fn main() { [TIMES.call(2), [1].map(TIMES)] }", "[6, [3]]");
    gives(r#"const L = option("l", [1, 2], "A list."); fn main() { L.map(|x| x + L[0]) }"#, "[2, 3]");
    gives("const A = 2; const B = twice(); fn twice() { A * 2 } fn main() { B + global::A }", "6");
    gives(
        "const L = [2, 1]; const M = #{ a: 3 }; fn main() { [L.get(0), L.extract(1), L.order(), M.get(\"a\")] }",
        "[2, [1], [1, 2], 3]",
    );
    gives("const L = [2, 1]; fn main() { const K = [7]; [0].map(|i| L.get(i) + K.get(i)) }", "[9]");
    gives("const A = 1; const A = 2; fn main() { A }", "2");
    gives("const L = [1]; fn main() { let copy = L; copy.push(2); [copy, L] }", "[[1, 2], [1]]");
    gives(
        "const L = [1]; fn more(x) { x[0] += 1; x } fn main() { [more(L), more([L[0]]), L] }",
        "[[2], [2], [1]]",
    );
    gives("const L = [1]; fn main() { let sum = 0; for x in L { x += 1; sum += x; } sum }", "2");
    fails("const L = [1]; fn main() { L.push(2); }", "`push` cannot change a constant");
    fails("const L = [2, 1]; fn main() { L.sort(|a, b| a - b); }", "`sort` cannot change a constant");
    fails("const L = [1]; fn main() { [2].map(|x| L.push(x)); }", "`push` cannot change a constant");
    fails("const N = 1; fn main() { N += 1; }", "constant");
    fails("let n = 1; const F = || n; fn main() { F.call() }", "cannot capture a variable");
}

#[test]
fn an_imported_function_sees_its_own_constants_and_helpers() {
    let library = "const N = [7]; fn helper() { 1 } fn first() { [0].map(|i| N[i])[0] + helper() }";
    let script = r#"import "library" as library; const N = [100]; fn helper() { 20 }
        fn on_round_start(game, round) { game.say(`got ${[helper(), library::first(), N[0], helper()]}`); }"#;
    Folder::with(&[("library.rhai", library), ("rule.rhai", script)])
        .pipe(&["run", "-"], "deck classic+./rule.rhai\ndeal")
        .succeeds()
        .says("got [20, 8, 100, 20]");
}

#[test]
fn an_inner_name_hides_an_outer_one() {
    gives("const N = 2; fn main() { let sum = 0; for N in 5..7 { sum += N; } [sum, N] }", "[11, 2]");
    gives("const N = 2; fn main() { [[5].map(|N| N + 1), N] }", "[[6], 2]");
    gives("const N = 2; fn main() { try { throw 9; } catch (N) { return N; } }", "9");
    gives("fn main() { let game = #{ level: 3 }; game.level }", "3");
}

#[test]
fn a_closure_captures_a_variable_that_is_named_like_a_function() {
    gives("fn size() { 9 } fn main() { let size = 2; [1, 2].map(|x| x * size) }", "[2, 4]");
}

#[test]
fn a_closure_reads_the_list_that_it_goes_through() {
    let with_list = |code: &str| main_with(&format!("let list = [3, 1, 2]; {code}"));
    gives(&with_list("list.map(|x| list.filter(|y| list.index_of(y) < x).len())"), "[3, 1, 2]");
    gives(&with_list("list.sort(|a, b| list.index_of(b) - list.index_of(a)); list"), "[2, 1, 3]");
    gives(&with_list("let is_last = |x| list[-1] == x; list.filter(is_last)"), "[2]");
    gives(&with_list("list.retain(|x| x < list[0]); list"), "[1, 2]");
    gives(&with_list("let all = #{ list: list, least: 2 }; all.list.filter(|x| x >= all.least)"), "[3, 2]");
    gives(
        &(with_list("list.map(|x| inner(x) + list[0])")
            + "fn inner(x) { let list = [x]; list.map(|y| list[0])[0] }"),
        "[6, 4, 5]",
    );
    fails(&with_list("list.retain(|x| { list.push(x); true })"), "a list that a closure is going through");
}

#[test]
fn a_map_is_as_in_rhai() {
    gives(&main_with("let map = #{ a: 1 }; [map.b ?? 2, map[\"c\"] == (), map.b?.c]"), "[2, true, ()]");
    gives(&main_with("let shop = #{ price: |n| n * 3 }; shop.price(2)"), "6");
}

#[test]
fn a_part_of_a_value_does_not_cost_the_whole() {
    let list = "let list = []; for i in 0..4000 { list.push(1); } let sum = 0;";
    gives(
        &main_with(&format!("{list} for i in 0..list.len() {{ list[i] += 1; sum += list[i]; }} sum")),
        "8000",
    );
    gives(
        &main_with(&format!(
            "{list} let all = #{{ list: list }}; for i in 0..4000 {{ sum += all.list[i]; }} sum"
        )),
        "4000",
    );
    let map = "let map = #{}; for i in 0..2000 { map[`${i}`] = i; } let sum = 0;";
    gives(
        &main_with(&format!("{map} for i in 0..2000 {{ if `${{i}}` in map {{ sum += 1; }} }} sum")),
        "2000",
    );
    fails(&main_with(&format!("{list} loop {{ let copy = list; }}")), "more than 500000 steps");
}

#[test]
fn each_limit_is_met_exactly() {
    let padded = |items: usize| main_with(&format!("let list = []; list.pad({items}, 0); list.len()"));
    gives(&padded(5_000), "5000");
    fails(&padded(5_001), "grew past 5000 items");
    fails(&padded(5_000_000_000), "grew past 5000 items");
    let pushed = |items: usize| {
        main_with(&format!("let list = []; for i in 0..{items} {{ list.push(i); }} list.len()"))
    };
    gives(&pushed(5_000), "5000");
    fails(&pushed(5_001), "grew past 5000 items");
    let remembered = |items: usize| {
        format!(
            "let list = []; list.pad({items}, 0); memory(\"m\", list); const L = list; fn main() {{ L.len() }}"
        )
    };
    gives(&remembered(1_000), "1000");
    fails(&remembered(1_001), "at most 1000 items");
    // `main` is the first of the calls.
    let calls = |depth: usize| {
        format!("fn dive(n) {{ if n == 2 {{ 0 }} else {{ dive(n - 1) }} }} fn main() {{ dive({depth}) }}")
    };
    gives(&calls(24), "0");
    fails(&calls(25), "more than 24 deep");
    for (open, close) in
        [("(", ")"), ("[", "][0]"), ("if true { ", " }"), ("abs(", ")"), ("#{ a: ", " }.a"), ("1 * (", ")")]
    {
        // The function's own block is the first.
        let nested =
            |depth: usize| main_with(&format!("{}1{}", open.repeat(depth - 1), close.repeat(depth - 1)));
        gives(&nested(128), "1");
        fails(&nested(129), "nested more than 128 deep");
    }
}

#[test]
fn no_limit_can_be_caught_through_a_closure() {
    let variables: String = (0..300).map(|number| format!("let v{number} = 0;")).collect();
    for (code, cause) in [
        ("again()", "more than 24 deep"),
        ("dive(1)", "more than 24 deep"),
        ("loop {}", "more than 500000 steps"),
        (&variables, "at most 256 variables"),
        ("let a = []; a.pad(5000, 0); [a, a, a, a, a]", "grew past"),
        ("let a = \"\"; a.pad(10000, \"x\"); `${a}${a}${a}${a}${a}`", "grew past"),
    ] {
        for catch in ["catch {}", "catch (error) { return 1; }"] {
            let main = main_with(&format!("try {{ [1].map(|x| {{ {code} }}); }} {catch}"));
            fails(&format!("{main} fn again() {{ again() }} fn dive(n) {{ dive(n + 1) }}"), cause);
        }
    }
}

#[test]
fn a_caught_error_is_the_same_in_every_run() {
    let caught = |code: &str| main_with(&format!("try {{ {code} }} catch (error) {{ return error; }}"));
    let error = value_of(&caught("let f = |x| x / 0; f.call(1);")).unwrap();
    assert!(error.contains("\"message\": \"Division by zero: 1 / 0\"") && !error.contains("anon"), "{error}");
    gives(&caught("throw #{ why: 1 };"), "#{\"why\": 1}");
    gives(&main_with("let f = |x| x; [`${f}`, f.name]"), "[\"Fn(closure)\", \"closure\"]");
}

#[test]
fn no_message_shows_rust() {
    let with_hand = |code: &str| {
        format!(
            "fn main() {{ 1 }} fn on_turn_start(game, turn) {{ let hand = game.hand(turn.player); {code} }}"
        )
    };
    fails(&with_hand("hand.sort();"), "say how to compare");
    fails(&with_hand("throw hand;"), "it threw: [");
    fails(&with_hand("hand[0].colour;"), "a Card has no property `colour`");
    fails(&with_hand("hand.length;"), "a list has no property `length`");
    fails(&with_hand("hand[0].rank = 3;"), "has no property `rank` that can be set");
    fails(&with_hand("hand.find(|card| false).rank;"), "nothing, `()`, has no property `rank`");
    fails(&with_hand("hand[0] + (1..=2);"), "nothing fits the call");
    fails(&with_hand("hand.map(|a, b, c| a);"), "nothing fits the call `closure");
    fails(&with_hand("if instead(\"on_turn_start\") {}"), "Instead");
    fails(&with_hand("for card in 3 {}"), "iterable");
    fails(&with_hand("hand[\"a\"];"), "number");
}

#[test]
fn a_mods_own_function_wins_over_ours() {
    gives("fn seats(a, b) { a + b } fn main() { seats(1, 2) }", "3");
    let script = "fn main() { 1 } fn draw(game, player, more) { game.draw(player, 1 + more).len() }
        fn on_turn_start(game, turn) { if draw(game, turn.player, 1) != 2 { throw \"wrong\"; } }";
    gives(script, "1");
    let own = "fn main() { 1 } fn draw(player, count) { count + 40 }
        fn on_turn_start(game, turn) { if game.draw(turn.player, 2) != 42 { throw \"wrong\"; } }";
    gives(own, "1");
}

#[test]
fn a_parameter_hides_a_constant() {
    let script =
        "const N = 2; fn more(N) { N + 1 } fn on_round_start(game, round) { game.say(`got ${more(5)}`); }";
    let folder = Folder::with(&[("rule.rhai", script)]);
    folder.pipe(&["run", "-"], "deck classic+./rule.rhai\ndeal").says("got 6");
}

#[test]
fn a_trace_shows_every_hook_behind_the_list_of_moves() {
    let folder = Folder::with(&[("rule.rhai", "fn forbid_play(game, play) { print(play.card); }")]);
    let commands = "deck classic+./rule.rhai\nhand P1 red-1 blue-2\ntop red-5\ndeal\nmoves\ntrace on\nmoves";
    folder.pipe(&["run", "-"], commands).succeeds().says("print: red-1");
}

#[test]
fn a_limit_is_met_in_the_same_game_on_any_number_of_threads() {
    let script = "fn on_draw(game, draw) { if draw.card.rank == 0 { for n in 0..150000 { n; } } }";
    let folder = Folder::with(&[("rule.rhai", script)]);
    let [one, two, plain] = [("", "1"), ("", "2"), ("+short_cuts=off", "2")].map(|(setting, threads)| {
        let deck = format!("classic+./rule.rhai{setting}");
        let outcome =
            folder.run(&["sim", &deck, "--rounds", "400", "-b", "random", "--threads", threads]).exits(1);
        outcome.complains("more than 500000 steps").stderr.replace(setting, "")
    });
    assert!(one == two && two == plain, "{one}\n{two}\n{plain}");
}
