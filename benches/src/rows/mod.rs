//! The rows of the table.

mod building;
mod solving;

use crate::measure::Sample;

pub const ROWS: [(&str, fn()); 12] = [
    ("heaps", solving::heaps),
    ("igs", solving::igs),
    ("const-table", building::const_table),
    ("lookup", solving::lookup),
    ("connect-four", solving::connect_four),
    ("chess", solving::chess),
    ("command", building::command),
    ("cold-build", building::cold_build),
    ("kayles", solving::kayles),
    ("octal", building::octal),
    ("largest", solving::largest),
    ("scaling", solving::scaling),
];

/// A figure, with what it must reach and what it aims at.
enum Ratio {
    /// The baseline's time over ours: more is better.
    Speed(f64, f64, Option<f64>),
    /// Ours over the baseline's, of the thing named: less is better.
    Cost(&'static str, f64, f64, Option<f64>),
}

fn print(work: &str, ours: &str, baseline: &str, ratio: Ratio) {
    let (figure, must, aim, is_met) = match ratio {
        Ratio::Speed(ratio, must, aim) => {
            (format!("{ratio:.0$}x its speed", if ratio < 10.0 { 2 } else { 0 }), must, aim, ratio >= must)
        }
        Ratio::Cost(what, ratio, must, aim) => (format!("{ratio:.2}{what}"), must, aim, ratio <= must),
    };
    let aim = aim.map_or(String::new(), |aim| aim.to_string());
    println!(
        "| {work} | {ours} | {baseline} | {figure} | {must}{} | {aim} |",
        if is_met { "" } else { ", **missed**" }
    );
}

fn time(sample: &Sample) -> String {
    if sample.seconds < 1.0 {
        format!("{:.1} ms", sample.seconds * 1e3)
    } else {
        format!("{:.2} s", sample.seconds)
    }
}

fn memory(sample: &Sample) -> String {
    format!("{:.0} MB", sample.bytes / 1e6)
}

fn print_speed(work: &str, ours: &Sample, (name, baseline): (&str, &Sample), must: f64, aim: Option<f64>) {
    print(
        work,
        &time(ours),
        &format!("{name}: {}", time(baseline)),
        Ratio::Speed(baseline.seconds / ours.seconds, must, aim),
    );
}

fn print_cost(work: &str, ours: &Sample, (name, baseline): (&str, &Sample), must: f64, aim: Option<f64>) {
    print(
        work,
        &time(ours),
        &format!("{name}: {}", time(baseline)),
        Ratio::Cost("x its time", ours.seconds / baseline.seconds, must, aim),
    );
}
