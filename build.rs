//! The bundled files are compiled in, so a new one must cause a rebuild.

fn main() {
    for folder in ["mods", "decks", "tests/scenarios", "web/table"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
