//! Rebuilds the library when a bundled deck or mod is added. `main.rs` embeds what only the program needs.

fn main() {
    for folder in ["mods", "decks"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
