//! Rows that time the `foregone` command.

use super::Topic;
use crate::baselines::impartial::octal_period;
use crate::measure::{Sample, child, process, race, report};
use crate::package::{source, target, workspace};
use crate::print;
use serde_json::Value;
use std::process::Command;

pub const TOPIC: Topic = Topic {
    rows: &[("command", command), ("octal", octal), ("exam", two_unknowns), ("exam-threshold", threshold)],
    work: &[
        ("ogs-rc", |size| period(octal_period::<ogs::RCSolver>, size)),
        ("ogs-rc-static", |size| period(octal_period::<ogs::RCSolver<false>>, size)),
        ("ogs-rc2", |size| period(octal_period::<ogs::RC2Solver>, size)),
        ("ogs-rc2-static", |size| period(octal_period::<ogs::RC2Solver<false>>, size)),
    ],
};

fn period(find: fn(usize) -> Option<(usize, usize)>, values: u32) {
    report(|| find(values as usize), |period| format!("{period:?}"));
}

/// Runs the command, and gives what `answer` makes of its JSON.
pub fn foregone(arguments: &[&str], answer: fn(&Value) -> String) -> Sample {
    let sample =
        process(Command::new(target().join("release/foregone")).args(arguments).args(["--format", "json"]));
    Sample { answer: answer(&serde_json::from_str(&sample.answer).expect("the output is JSON")), ..sample }
}

pub fn build_command() {
    process(
        Command::new(env!("CARGO"))
            .args(["build", "--release", "-p", "foregone-cli", "--target-dir"])
            .arg(target())
            .current_dir(workspace()),
    );
}

fn command() {
    build_command();
    let answer = |json: &Value| {
        let counts = ["wins_by_plies", "losses_by_plies"]
            .into_iter()
            .filter_map(|key| json[key].as_object())
            .flatten();
        format!(
            "{} {}",
            json["wins"],
            counts
                .filter_map(|(plies, count)| Some(plies.parse::<u64>().ok()? * count.as_u64()?))
                .sum::<u64>()
        )
    };
    let file = source("games/two_heaps.rs").display().to_string();
    let python = || process(Command::new("python3").arg(source("baselines/lru_cache.py")).arg("2000"));
    let [ours, python] = race(3, [&|| foregone(&["solve", &file, "--set", "goal=2000"], answer), &python]);
    print::cost("`foregone solve`, two heaps, goal 2000", &ours, ("Python with `lru_cache`", &python));
}

fn octal() {
    const VALUES: u32 = 93_170;
    build_command();
    let answer = |json: &Value| {
        if json["proved"] == true {
            format!("Some(({}, {}))", json["preperiod"], json["period"])
        } else {
            "None".into()
        }
    };
    let ours = || foregone(&["grundy", "--octal", "0.127", "--up-to", &VALUES.to_string()], answer);
    let [ours, peers @ ..] = race(
        5,
        [
            &ours,
            &|| child("ogs-rc", VALUES),
            &|| child("ogs-rc-static", VALUES),
            &|| child("ogs-rc2", VALUES),
            &|| child("ogs-rc2-static", VALUES),
        ],
    );
    let best = peers.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there are peers");
    print::cost("`foregone grundy --octal 0.127` to its proof", &ours, ("the best solver of ogs", best));
}

fn count(list: &Value) -> String {
    list.as_array().expect("it is a list").len().to_string()
}

fn losing(command: &str, game: [&str; 3], answer: fn(&Value) -> String) -> Sample {
    let [moves, end, start] = game;
    foregone(&[command, "--moves", moves, "--end", end, "--start", start, "--where", "loses_in(1)"], answer)
}

fn exam(game: [&str; 3]) -> Sample {
    losing("exam", game, |json| count(&json["sets"]["loses_in(1)"]))
}

fn two_unknowns() {
    const GAME: [&str; 3] = ["+1 *2", ">=2000", "K,S"];
    build_command();
    let [exam, solve] = race(5, [&|| exam(GAME), &|| losing("solve", GAME, |json| count(&json["where"]))]);
    print::cost("`foregone exam`, two unknowns, goal 2000", &exam, ("`solve --where`", &solve));
}

fn threshold() {
    build_command();
    let [high, low] = race(5, [&|| exam(["-2 -7 /3", "<=10^12", "S"]), &|| exam(["-2 -7 /3", "<=100", "S"])]);
    print::cost("`foregone exam`, a shrinking heap, threshold 10¹²", &high, ("threshold 100", &low));
}
