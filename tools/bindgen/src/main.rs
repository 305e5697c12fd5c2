//! Writes the JavaScript bindings for a wasm file. It stands in for the `wasm-bindgen` command,
//! which takes several times longer to build and must match the library's version exactly.

mod linked;
mod prune;

use anyhow::{Result, bail};
use std::fs;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", input, folder] => bind(fs::read(input)?, folder),
        ["prune-and-bind", input, folder] => bind(prune::prune(&fs::read(input)?)?, folder),
        _ => bail!("usage: bindgen bind|prune-and-bind <input.wasm> <output folder>"),
    }
}

fn bind(wasm: Vec<u8>, folder: &str) -> Result<()> {
    Bindgen::new()
        .input_bytes("core", wasm)
        .no_modules(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(folder)
}
