//! Writes the JavaScript that loads the core, and the core as xz: `wildcraft-bindings CORE.wasm FOLDER`.
//!
//! It stands in for the `wasm-bindgen` program, whose version must be just that of the library.
//! This way `Cargo.lock` sees to it, and there is nothing to install.

mod order;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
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
        .generate(folder)?;
    let core = Path::new(folder).join("core_bg.wasm");
    fs::write(&core, order::by_name(&fs::read(&core)?)?)?;
    compress(&core)
}

fn compress(core: &Path) -> Result<(), Box<dyn Error>> {
    // Its dictionary of 8 MB holds the whole core. A larger one would only cost the browser memory.
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    // WebAssembly is not aligned.
    options.lzma_options.pb = 0;
    (options.lzma_options.nice_len, options.lzma_options.depth_limit) = (273, 512);
    let mut writer = XzWriter::new(File::create(core.with_added_extension("xz"))?, options)?;
    writer.write_all(&fs::read(core)?)?;
    writer.finish()?;
    Ok(())
}
