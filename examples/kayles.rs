//! Plays a sum of Kayles rows perfectly, from the Grundy values of a single row.
//!
//! ```text
//! cargo run --example kayles -- 5 9 12
//! ```

use foregone::games::Kayles;
use std::process::ExitCode;

fn show(rows: &[Kayles]) -> String {
    let pins: Vec<String> = rows.iter().map(|row| "|".repeat(row.pins as usize)).collect();
    format!("{:<40} xor {}", pins.join(" "), rows.iter().fold(0, |total, row| total ^ row.grundy()))
}

fn main() -> ExitCode {
    let largest = Kayles::PARAMS.largest;
    let row = |pins: String| pins.parse().ok().filter(|&pins| pins <= largest).map(|pins| Kayles { pins });
    let Some(mut rows) = std::env::args().skip(1).map(row).collect::<Option<Vec<_>>>() else {
        eprintln!("usage: kayles [PINS ...], with up to {largest} pins in a row");
        return ExitCode::from(2);
    };
    if rows.is_empty() {
        rows = [5, 9, 12].map(|pins| Kayles { pins }).into();
    }
    println!("{:<33}{}", "", show(&rows));
    let mut players = ["first", "second"];
    while let Some((at, choice)) = Kayles::GRUNDY.best_move_in_sum(&rows) {
        let parts = rows[at].play(choice).expect("the best move is available");
        rows.splice(at..=at, parts.filter(|part| part.pins > 0));
        println!("{:<33}{}", format!("{}: {choice} in row {}", players[0], at + 1), show(&rows));
        players.reverse();
    }
    println!("The {} player wins.", players[1]);
    ExitCode::SUCCESS
}
