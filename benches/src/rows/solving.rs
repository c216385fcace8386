//! Rows that time the library at run time.

use super::{Ratio, memory, print, print_cost, print_speed, time};
use crate::measure::{Sample, child, quickest, race};
use crate::work::LOOKUPS;

/// The wins, losses and draws that a summary begins with.
fn positions(sample: &Sample) -> f64 {
    sample.answer.split(' ').take(3).filter_map(|count| count.parse::<f64>().ok()).sum()
}

pub fn heaps() {
    let [ours, by_hand] = race(9, [&|| child("heaps", 6000), &|| child("heaps-loop", 6000)]);
    print_speed("`solve`, two heaps, goal 6000", &ours, ("array loop", &by_hand), 1.0, Some(2.0));
    print(
        "its peak memory",
        &memory(&ours),
        &memory(&by_hand),
        Ratio::Cost("x its memory", ours.bytes / by_hand.bytes, 1.25, None),
    );
}

pub fn igs() {
    let [ours, igs] = race(5, [&|| child("heaps-wins", 2000), &|| child("heaps-igs", 2000)]);
    print_speed("`solve`, two heaps, goal 2000", &ours, ("igs", &igs), 30.0, Some(80.0));
}

pub fn lookup() {
    let [fixed, solved, numbers, outcomes] =
        ["const", "solved", "array", "outcomes"].map(|name| move || child(&format!("lookup-{name}"), 1400));
    let [fixed, solved, numbers, outcomes] = race(9, [&fixed, &solved, &numbers, &outcomes]);
    let each = |sample: &Sample| format!("{:.1} ns", sample.seconds * 1e9 / LOOKUPS as f64);
    for (table, ours) in [("`const`", fixed), ("solved", solved)] {
        for (array, baseline) in [("`u16`", &numbers), ("`Outcome`", &outcomes)] {
            let ratio = Ratio::Cost("x its time", ours.seconds / baseline.seconds, 1.5, Some(1.0));
            print(
                &format!("`outcome()` at random, {table} table"),
                &each(&ours),
                &format!("array of {array}: {}", each(baseline)),
                ratio,
            );
        }
    }
}

pub fn connect_four() {
    let [ours, alone, memo] = race(
        7,
        [&|| child("connect-four", 54), &|| child("connect-four-alone", 54), &|| {
            child("connect-four-memo", 54)
        }],
    );
    print_speed("`solve`, Connect Four 5x4", &ours, ("FxHashMap recursion", &memo), 1.5, Some(3.0));
    println!(
        "| the same on one thread | {} | | {:.2}x its speed | | |",
        time(&alone),
        memo.seconds / alone.seconds
    );
    print(
        "its peak memory",
        &memory(&ours),
        &memory(&memo),
        Ratio::Cost(" bytes a position", ours.bytes / positions(&ours), 24.0, Some(12.0)),
    );
}

pub fn chess() {
    let [ours, by_hand] = race(15, [&|| child("chess", 0), &|| child("chess-retrograde", 0)]);
    print_cost(
        "`solve`, king and rook against king",
        &ours,
        ("retrograde with unmade moves", &by_hand),
        2.0,
        Some(1.0),
    );
}

pub fn kayles() {
    for (work, name) in [
        ("`solve_grundy`, Kayles to 20,000", "kayles"),
        ("the same, both without mirror images", "half-kayles"),
    ] {
        let [ours, by_hand] = race(5, [&|| child(name, 20_000), &|| child(&format!("{name}-loop"), 20_000)]);
        print_cost(work, &ours, ("bitmask loop", &by_hand), 1.5, None);
    }
}

pub fn largest() {
    let ours = child("connect-four", 55);
    assert_eq!(positions(&ours), 69_763_700.0, "John Tromp's count");
    print(
        "`solve`, Connect Four 5x5",
        &time(&ours),
        "",
        Ratio::Cost(" GiB at peak", ours.bytes / f64::from(1 << 30), 4.0, None),
    );
}

pub fn scaling() {
    println!("\n| Solver | Game | Positions | Time | Memory |\n|---|---|---|---|---|");
    let cases = [
        ("runs", "two heaps", "heaps", [6000, 19_000]),
        ("depth first", "take 1 or halve", "halving", [10_000_000, 100_000_000]),
        ("retrograde", "jumps round a ring", "scatter", [2_000_000, 20_000_000]),
        ("bitwise", "steps round a ring", "ring", [2_000_000, 20_000_000]),
        ("explored, then depth first", "two heaps from (1, 1)", "explored", [1000, 3160]),
        ("layers", "Connect Four 5x4, 5x5", "connect-four", [54, 55]),
    ];
    for (solver, game, name, [small, large]) in cases {
        let [small, large] = quickest(3, [&|| child(name, small), &|| child(name, large)]);
        let growth = |of: fn(&Sample) -> f64, show: fn(&Sample) -> String| {
            format!("{} to {}: {:.1}x", show(&small), show(&large), of(&large) / of(&small))
        };
        let (count, seconds) = (
            growth(positions, |sample| format!("{:.1} M", positions(sample) / 1e6)),
            growth(|sample| sample.seconds, time),
        );
        println!("| {solver} | {game} | {count} | {seconds} | {} |", growth(|sample| sample.bytes, memory));
    }
}
