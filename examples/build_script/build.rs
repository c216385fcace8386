//! Solves the game and saves its table. Cargo runs this again only when the rules change.

#[path = "../connect_four/game.rs"]
mod game;

use game::ConnectFour;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../connect_four/game.rs");
    let path = Path::new(&std::env::var("OUT_DIR")?).join("connect_four.fgt");
    Ok(ConnectFour::solve(ConnectFour::PARAMS)?.save(path)?)
}
