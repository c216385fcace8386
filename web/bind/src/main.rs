//! `foregone-web-bind WASM FOLDER` writes the module, its JavaScript and their types into the folder.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: foregone-web-bind WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("solver").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).demangle(false).remove_name_section(true).generate(folder)?)
}
