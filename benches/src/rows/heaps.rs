//! Solving two heaps.

use super::Topic;
use crate::baselines::heaps::{array_loop, igs_wins};
use crate::games::two_heaps::{TwoHeaps, TwoHeapsParams};
use crate::measure::{child, race, report};
use crate::print::{self, memory};
use crate::summary::{by_parity, outcomes, summary};
use foregone::{Outcome, Table};

pub const TOPIC: Topic = Topic {
    rows: &[("heaps", beside_a_loop), ("igs", beside_igs)],
    work: &[
        ("heaps", |goal| report(|| solve(goal), |table| unfinished(outcomes(&table)))),
        ("heaps-loop", |goal| report(|| array_loop(goal as usize), unfinished_by_plies)),
        ("heaps-wins", |goal| report(|| solve(goal), wins)),
        ("heaps-igs", |goal| report(|| igs_wins(goal), |wins| wins.to_string())),
    ],
};

pub fn solve(goal: u32) -> Table<TwoHeaps> {
    TwoHeaps::solve(TwoHeapsParams { goal }).unwrap()
}

fn unfinished(outcomes: impl Iterator<Item = Outcome>) -> String {
    summary(outcomes.filter(|outcome| outcome.plies() != Some(0)))
}

fn unfinished_by_plies(plies: Vec<u16>) -> String {
    unfinished(plies.into_iter().map(|plies| by_parity(plies.into())))
}

fn wins(table: Table<TwoHeaps>) -> String {
    outcomes(&table).filter(|outcome| outcome.is_win()).count().to_string()
}

fn beside_a_loop() {
    let [ours, by_hand] = race(9, [&|| child("heaps", 6000), &|| child("heaps-loop", 6000)]);
    print::cost("`solve`, two heaps, goal 6000", &ours, ("array loop", &by_hand));
    let ratio = format!("{:.2}x its memory", ours.bytes / by_hand.bytes);
    print::row("its peak memory", &memory(&ours), &memory(&by_hand), &ratio);
}

fn beside_igs() {
    let [ours, igs] = race(5, [&|| child("heaps-wins", 2000), &|| child("heaps-igs", 2000)]);
    print::cost("`solve`, two heaps, goal 2000", &ours, ("igs", &igs));
}
