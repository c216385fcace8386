//! What the exam's search costs, beside solving and as its range grows.

use super::Topic;
use super::command::{build_command, foregone};
use crate::measure::{Sample, race};
use crate::print;
use serde_json::Value;

pub const TOPIC: Topic = Topic { rows: &[("exam", two_unknowns), ("exam-threshold", threshold)], work: &[] };

fn count(list: &Value) -> String {
    list.as_array().expect("it is a list").len().to_string()
}

fn run(command: &str, game: [&str; 3], answer: fn(&Value) -> String) -> Sample {
    let [moves, end, start] = game;
    foregone(&[command, "--moves", moves, "--end", end, "--start", start, "--where", "loses_in(1)"], answer)
}

fn exam(game: [&str; 3]) -> Sample {
    run("exam", game, |json| count(&json["sets"]["loses_in(1)"]))
}

fn two_unknowns() {
    const GAME: [&str; 3] = ["+1 *2", ">=2000", "K,S"];
    build_command();
    let [exam, solve] = race(5, [&|| exam(GAME), &|| run("solve", GAME, |json| count(&json["where"]))]);
    print::cost("`foregone exam`, two unknowns, goal 2000", &exam, ("`solve --where`", &solve));
}

fn threshold() {
    build_command();
    let [high, low] = race(5, [&|| exam(["-2 -7 /3", "<=10^12", "S"]), &|| exam(["-2 -7 /3", "<=100", "S"])]);
    print::cost("`foregone exam`, a shrinking heap, threshold 10¹²", &high, ("threshold 100", &low));
}
