//! Writes the JavaScript bindings for a wasm file. It stands in for the `wasm-bindgen` command,
//! which takes several times longer to build and must match the library's version exactly.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, folder] = &arguments[..] else {
        bail!("usage: bindgen <input.wasm> <output folder>");
    };
    Bindgen::new()
        .input_path(input)
        .out_name("core")
        .no_modules(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}
