//! Reads `src/`, and holds it to the layers and to a core that touches nothing outside itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex::Regex;
use walkdir::WalkDir;

/// From the bottom up. Each may import only from the rows before its own.
const LAYERS: &[&[&str]] = &[
    &["text"],
    &["files", "cancel", "language"],
    &["engine"],
    &["script"],
    &["deck"],
    &["view", "sheet"],
    &["picture"],
    &["bots"],
    &["session"],
    &["print"],
    &["room", "lab"],
    &["workshop"],
    &["cli"],
];
/// The parts of a layer, in the same order. Every file and folder of the layer must be listed.
const PARTS: &[(&str, &[&str])] = &[
    ("engine", &["model", "codec", "catalog", "state", "judge", "referee", "stored"]),
    ("script", &["limits", "sandbox", "api", "eval", "run", "load"]),
    ("deck", &["limits", "yaml", "find", "stored", "sentences", "parse", "build", "export"]),
    (
        "session",
        &[
            "timeline",
            "parse",
            "formats",
            "state",
            "commands",
            "against_bots",
            "hot_reload",
            "api",
            "scenario",
        ],
    ),
    ("room", &["shell", "protocol", "moves", "state", "controller", "journal", "view"]),
    (
        "cli",
        &["terminal", "args", "bots", "play", "decks", "testing", "lab", "print", "serve", "subcommands"],
    ),
];

/// The only code that may reach the machine.
const SHELL: [&str; 3] = ["main.rs", "cli", "files/disk.rs"];
/// Each with a line that it must catch.
const OUTSIDE_WORLD: [(&str, &str); 5] = [
    (r"\bstd::(\{[^;]*\b)?(fs|thread|time|env|process|net|os)\b", "use std::{fmt, fs};"),
    (
        r"\.(exists|try_exists|is_file|is_dir|is_symlink|canonicalize|read_dir|read_link|\w*metadata)\(\)",
        "path.exists()",
    ),
    (r"\bpath::absolute\b|\bPath::(exists|is_file|is_dir)\b", "paths.filter(Path::is_file)"),
    (r"\b(e?print(ln)?|dbg)!|\bstd(in|out|err)\(\)", "eprintln!()"),
    (
        r"(?m)(^|\s)static\s+(mut\b|\w+:[^=]*(Atomic|Cell|Mutex|RwLock|OnceLock))",
        "static STOP: AtomicBool = x;",
    ),
];

/// A file of `src/`, without its comments and its tests.
struct Code {
    path: PathBuf,
    text: String,
}

impl Code {
    /// The folders from `src/` down, and then the file's own name unless it stands for its folder.
    fn module(&self) -> Vec<String> {
        let steps = self.path.with_extension("");
        steps
            .iter()
            .map(|step| step.to_string_lossy().into_owned())
            .filter(|step| step != "mod" && step != "lib")
            .collect()
    }

    /// Every path that starts with `crate` or `super`, as from the crate's root.
    fn imports(&self) -> Vec<Vec<String>> {
        let mut found = Vec::new();
        for start in Regex::new(r"\b(crate|super)::").unwrap().find_iter(&self.text) {
            // The second `super` of `super::super` has been read with the first.
            if self.text[..start.start()].ends_with("::") {
                continue;
            }
            for written in paths_in(&self.text[start.start()..]) {
                let mut full = self.module();
                for step in written.split("::") {
                    match step {
                        "crate" => full.clear(),
                        "super" => _ = full.pop(),
                        name => full.push(name.to_owned()),
                    }
                }
                found.push(full);
            }
        }
        found
    }
}

/// The path at the start of the text, or each of them if it has braces.
fn paths_in(text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut prefixes = Vec::new();
    let mut path = String::new();
    for letter in text.chars() {
        match letter {
            _ if letter.is_alphanumeric() || "_:".contains(letter) => path.push(letter),
            '{' if path.ends_with("::") => prefixes.push(path.clone()),
            _ if prefixes.is_empty() => break,
            ',' => paths.push(std::mem::replace(&mut path, prefixes[prefixes.len() - 1].clone())),
            '}' => _ = prefixes.pop(),
            _ => {}
        }
    }
    paths.push(path);
    paths
}

fn product_code() -> Vec<Code> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let test_file = Regex::new(r"#\[cfg\((?:all\()?test\b.*\]\s*(?:pub\S* )?mod (\w+);").unwrap();
    let test_module =
        Regex::new(r"(?ms)^#\[cfg\((?:all\()?test\b[^\n]*\n(?:pub\S* )?mod \w+ \{.*?^\}").unwrap();
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let mut all = Vec::new();
    let mut tests = Vec::new();
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if entry.path().extension().is_none_or(|ending| ending != "rs") {
            continue;
        }
        let whole = std::fs::read_to_string(entry.path()).unwrap();
        let text = comment.replace_all(&test_module.replace_all(&whole, ""), "").into_owned();
        let code = Code { path: entry.path().strip_prefix(&root).unwrap().to_owned(), text };
        tests.extend(
            test_file.captures_iter(&whole).map(|name| [code.module(), vec![name[1].to_owned()]].concat()),
        );
        all.push(code);
    }
    all.retain(|code| !tests.iter().any(|test| code.module().starts_with(test)));
    all
}

/// The imports between the modules in `parent` that do not lead to a lower layer.
fn upward_imports(parent: &[&str], layers: &[&[&str]]) -> BTreeSet<String> {
    let layer_of = |path: &[String]| {
        let is_inside = path.len() > parent.len() && path[..parent.len()] == *parent;
        if !is_inside {
            return None;
        }
        let name = path[parent.len()].clone();
        Some((layers.iter().position(|row| row.contains(&name.as_str()))?, name))
    };
    let mut faults = BTreeSet::new();
    for code in product_code() {
        let Some((own_height, own_name)) = layer_of(&code.module()) else { continue };
        for (height, name) in code.imports().iter().filter_map(|import| layer_of(import)) {
            if name != own_name && height >= own_height {
                faults.insert(format!("{} imports {name}", code.path.display()));
            }
        }
    }
    faults
}

#[test]
fn every_module_has_a_layer() {
    let found: BTreeSet<String> =
        product_code().iter().filter_map(|code| code.module().first().cloned()).collect();
    let listed = LAYERS.concat().into_iter().chain(["main"]).map(str::to_owned).collect();
    assert_eq!(found, listed);
}

#[test]
fn each_layer_imports_only_from_those_below() {
    assert_eq!(upward_imports(&[], LAYERS), BTreeSet::new());
}

#[test]
fn each_part_of_a_layer_imports_only_from_earlier_ones() {
    for (layer, parts) in PARTS {
        let rows: Vec<&[&str]> = parts.chunks(1).collect();
        assert_eq!(upward_imports(&[layer], &rows), BTreeSet::new());

        let mut inside = product_code();
        inside.retain(|code| code.module().len() > 1 && code.module()[0] == *layer);
        let found: BTreeSet<String> = inside.iter().map(|code| code.module()[1].clone()).collect();
        assert_eq!(found, parts.iter().map(|&part| part.to_owned()).collect());
        // A name taken from the layer's own re-exports would hide which part it comes from.
        for code in &inside {
            for import in code.imports().iter().filter(|import| import.len() > 1 && import[0] == *layer) {
                assert!(found.contains(&import[1]), "{} imports {}", code.path.display(), import.join("::"));
            }
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let definition = Regex::new(r"(?m)^(?:pub(?:\([^)]*\))? )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let mut files_by_name: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for code in product_code() {
        for found in definition.captures_iter(&code.text) {
            files_by_name.entry(found[1].to_owned()).or_default().push(code.path.clone());
        }
    }
    files_by_name.retain(|_, files| files.len() > 1);
    assert_eq!(files_by_name, BTreeMap::new());
}

#[test]
fn an_upward_import_is_noticed() {
    assert!(upward_imports(&[], &[&["deck"], &["text"]]).contains("deck/find/spec.rs imports text"));
    let text = "use super::super::{load::Script, run::{Host, Memo}};".to_owned();
    let imports = Code { path: "script/api/op.rs".into(), text }.imports();
    let imports: Vec<String> = imports.iter().map(|path| path.join("::")).collect();
    assert_eq!(imports, ["script::load::Script", "script::run::Host", "script::run::Memo"]);
}

#[test]
fn the_core_has_no_terminal_disk_clock_thread_or_global_flag() {
    let mut core = product_code();
    core.retain(|code| !SHELL.iter().any(|shell| code.path.starts_with(shell)));
    let mut faults = Vec::new();
    for (pattern, example) in OUTSIDE_WORLD {
        let pattern = Regex::new(pattern).unwrap();
        assert!(pattern.is_match(example), "{example}");
        for code in &core {
            let found = pattern.find_iter(&code.text);
            faults.extend(found.map(|found| format!("{}: {}", code.path.display(), found.as_str().trim())));
        }
    }
    assert!(faults.is_empty(), "pass these in from the shell:\n{}", faults.join("\n"));
}

#[test]
fn only_the_importer_switches_an_old_result_on() {
    let switching = Regex::new(r"\bOldResults \{|\bold_results\.\w+ *[|&]?= |Rulebook::load_with").unwrap();
    let mut found = product_code();
    found.retain(|code| switching.is_match(&code.text.replace("struct OldResults {", "")));
    let found: Vec<_> = found.iter().map(|code| code.module().join("::")).collect();
    assert_eq!(found, ["session::formats::format_1"]);
}
