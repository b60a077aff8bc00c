//! Everything that a user can name has its entry in the book.

use std::path::PathBuf;

use regex::Regex;

use serde_json::Value;

use crate::{files, output, read, repository, stem};

fn page(name: &str) -> String {
    read(repository(&format!("book/src/{name}.md")))
}

fn printed(arguments: &[&str]) -> String {
    output(&repository(""), arguments)
}

fn source(path: &str) -> String {
    read(repository(&format!("src/{path}")))
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("`{start}` is gone"));
    rest.split_once(end).unwrap_or_else(|| panic!("`{end}` is gone")).0
}

/// The string literals in a piece of Rust that has no escaped quotes.
fn literals(code: &str) -> impl Iterator<Item = &str> {
    code.split('"').skip(1).step_by(2)
}

#[track_caller]
fn assert_mentions(text: &str, entries: impl IntoIterator<Item = String>) {
    let entries: Vec<_> = entries.into_iter().collect();
    assert!(!entries.is_empty(), "there is nothing to look for");
    let missing: Vec<_> = entries.iter().filter(|entry| !text.contains(*entry)).collect();
    assert!(missing.is_empty(), "the book lacks {missing:#?}");
}

#[test]
fn every_command() {
    let help = printed(&["run", "-e", "help"]);
    let usages = help.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
    assert_mentions(
        &page("reference/commands").replace("\\|", "|"),
        usages.map(|usage| format!("| `{usage}`")),
    );
}

#[test]
fn every_expectation() {
    let code = source("session/commands/expect.rs");
    let names = literals(between(&code, "const EXPECTATIONS", "\n];")).step_by(2);
    assert_mentions(&page("reference/testing"), names.map(|name| format!("| `expect {name} ")));
}

#[test]
fn every_subcommand_and_flag() {
    let (help, page) = (printed(&["--help"]), page("reference/command-line"));
    let rows = between(&help, "Commands:\n", "\n\n").lines().filter(|line| !line.starts_with("   "));
    for name in rows.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        assert_mentions(&page, [format!("| `wildcraft {name}")]);
        let help = printed(&[name, "--help"]);
        let options = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let flags = options.filter_map(|line| line.split(' ').take(2).find(|word| word.starts_with("--")));
        let pages = [
            page.clone(),
            self::page("reference/lab"),
            self::page("reference/tune"),
            self::page("reference/check"),
            self::page("reference/learning"),
            self::page("reference/serve"),
            self::page("reference/print"),
        ]
        .concat();
        assert_mentions(&pages, flags.map(|flag| format!("`{flag}")));
    }
}

#[test]
fn every_deck_key() {
    let schema: Value = serde_json::from_str(&printed(&["schema"])).unwrap();
    let deck = &schema["properties"];
    let tables = [deck, &deck["cards"]["items"]["properties"], &deck["back"]["properties"]];
    let keys = tables.into_iter().flat_map(|table| table.as_object().unwrap().keys());
    assert_mentions(&page("reference/decks"), keys.map(|key| format!("`{key}`")));
}

/// Each function's longest form in `wildcraft definitions` gives its signature, and its shorter
/// forms say what may be left out.
#[test]
fn every_script_function() {
    let definitions = printed(&["definitions"]).replace("default_value", "default");
    let parse = |line| -> Option<(String, Vec<&str>)> {
        let (name, rest) = str::strip_prefix(line, "fn ")?.split_once('(')?;
        let mut parameters: Vec<_> = rest.split(')').next()?.split(", ").collect();
        let owner = match parameters[0] {
            "game: Game" => "game.",
            "card: Card" => "card.",
            "event: Event" => return None,
            _ => "",
        };
        parameters.drain(..usize::from(!owner.is_empty()));
        let names = parameters.iter().filter_map(|parameter| parameter.split(':').next());
        Some((format!("{owner}{name}"), names.collect()))
    };
    let forms: Vec<_> = definitions.lines().filter_map(parse).collect();
    let signatures = forms.chunk_by(|one, other| one.0 == other.0).map(|forms| {
        let ((name, required), (_, all)) = (&forms[0], &forms[forms.len() - 1]);
        if name.contains(".get ") {
            return format!("| `{}` |", name.replace("get ", ""));
        }
        let marked = all.iter().map(|one| format!("{one}{}", if required.contains(one) { "" } else { "?" }));
        format!("`{name}({})`", marked.collect::<Vec<_>>().join(", "))
    });
    let pages = ["functions", "mods", "hooks"].map(|name| page(&format!("reference/{name}")));
    assert_mentions(&pages.concat(), signatures);
}

#[test]
fn every_hook_with_what_it_is_told_and_an_example() {
    let (code, page) = (source("engine/catalog/hook.rs"), page("reference/hooks"));
    let payloads = source("engine/catalog/payload.rs");
    for row in between(&code, "\n    hooks {\n", "\n    }").lines() {
        let name = literals(row).next().unwrap();
        let entry = between(&page, &format!("### `{name}`\n"), "\n```\n");
        let payload = row.split_whitespace().nth(3).unwrap();
        for field in between(&payloads, &format!("\n    {payload} {{"), "}").split(',') {
            if let Some((name, _)) = field.split_once(':') {
                assert_mentions(entry, [format!(".{}`", name.trim())]);
            }
        }
        assert!(!entry.contains("\n##"), "`{name}` has no example");
        assert_mentions(entry, [format!("fn {name}(")]);
    }
}

#[test]
fn every_event_type_and_state_field() {
    let (code, page) = (source("view/record.rs"), page("reference/json"));
    assert_mentions(
        &page,
        literals(between(&code, "\nevent_types! {", "\n}")).map(|kind| format!("| `{kind}`")),
    );
    let reply: Value =
        serde_json::from_str(&printed(&["run", "-d", "flip", "--json", "-e", "deal"])).unwrap();
    assert_mentions(&page, reply["state"].as_object().unwrap().keys().map(|field| format!("| `{field}`")));
}

/// The value of a constant such as `10_000` or `256 << 10`.
fn evaluate(expression: &str) -> Option<u64> {
    let number = |text: &str| text.trim().replace('_', "").parse::<u64>().ok();
    let (base, shift) = expression.split_once("<<").unwrap_or((expression, "0"));
    Some(number(base)? << number(shift)?)
}

/// How each `MAX_` and `MIN_` constant of these files would end a row of the page on limits.
fn limit_rows(files: impl Iterator<Item = PathBuf>) -> Vec<String> {
    let code: String = files.map(read).collect();
    let constants = code.lines().filter_map(|line| {
        let (name, rest) = line.split_once("const ")?.1.split_once(':')?;
        let value = evaluate(rest.split_once('=')?.1.split(';').next()?)?;
        (name.starts_with("MAX_") || name.starts_with("MIN_")).then_some((name, value))
    });
    let rows = constants.map(|(name, value)| match value {
        _ if name.ends_with("_BYTES") && value % (1 << 20) == 0 => {
            format!("| {} MB <!-- {name} -->", value >> 20)
        }
        _ if name.ends_with("_BYTES") && value % (1 << 10) == 0 => {
            format!("| {} KB <!-- {name} -->", value >> 10)
        }
        _ => format!("| {value} <!-- {name} -->"),
    });
    rows.collect()
}

#[test]
fn every_limit_with_its_value() {
    let page = page("reference/limits").replace(',', "");
    let limits = limit_rows(files("src", "rs").into_iter().filter(|path| path.ends_with("limits.rs")));
    assert_mentions(&page, limits);

    // The page also has limits that are declared where they are used.
    let constants = limit_rows(files("src", "rs").into_iter());
    let rows = Regex::new(r"\| [^|]* <!-- M(AX|IN)_\w+ -->").unwrap();
    let stale =
        rows.find_iter(&page).map(|row| row.as_str().to_owned()).filter(|row| !constants.contains(row));
    assert_eq!(stale.collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn every_bundled_mod() {
    assert_mentions(&page("rules/mods"), mods_for_any_deck().iter().map(|name| format!("| `{name}` |")));
}

/// The others are parts of one game, whose page shows them.
fn mods_for_any_deck() -> Vec<String> {
    let pages: String = files("book/src/rules", "md").iter().map(read).collect();
    let names = files("mods", "rhai").into_iter().map(|path| stem(&path).to_owned());
    names.filter(|name| !pages.contains(&format!("<!-- mods/{name}.rhai -->"))).collect()
}

#[test]
fn every_bundled_mod_is_measured_or_excused() {
    let (page, measured) =
        (page("rules/gallery"), read(repository("book/examples/transcripts/gallery.console")));
    let names = mods_for_any_deck().into_iter().filter(|name| !page.contains(&format!("`{name}`")));
    assert_mentions(&measured, names.map(|name| format!("\nminecraft+{name} ")));
}

#[test]
fn every_figure() {
    let code = source("lab/play/measure.rs");
    let rows =
        between(&code, "\nmeasures! {\n", "\n}").lines().filter(|row| !row.trim_start().starts_with('['));
    assert_mentions(
        &page("reference/lab"),
        rows.filter_map(|row| literals(row).next()).map(|key| format!("| `{key}` |")),
    );
}

#[test]
fn every_bundled_deck() {
    let pages: String = files("book/src/rules", "md").iter().map(read).collect();
    assert_mentions(&pages, files("decks", "yaml").iter().map(|path| format!("/decks/{}.yaml)", stem(path))));
}
