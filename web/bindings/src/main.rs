//! Writes the JavaScript that loads the core: `wildcraft-bindings CORE.wasm FOLDER`.
//!
//! It stands in for the `wasm-bindgen` program, whose version must be just that of the library.
//! This way `Cargo.lock` sees to it, and there is nothing to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [core, folder] = &arguments[..] else { return Err("give the core's file and a folder".into()) };
    Bindgen::new()
        .input_path(core)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
