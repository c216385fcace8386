//! Looking up an outcome in a table over ranges.

use super::{Topic, heaps};
use crate::baselines::heaps::array_loop;
use crate::games::two_heaps::TwoHeaps;
use crate::measure::{Sample, child, race, report};
use crate::print;
use crate::summary::by_parity;
use foregone::Outcome;
use std::hint::black_box;

pub const TOPIC: Topic = Topic {
    rows: &[("lookup", lookup)],
    work: &[
        ("lookup-const", |_| look_up(|first, second| number(TwoHeaps { first, second }.outcome()))),
        ("lookup-solved", in_a_solved_table),
        ("lookup-array", |_| in_an_array(|plies| 2 * plies + plies % 2, u32::from)),
        ("lookup-outcomes", |_| in_an_array(|plies| by_parity(plies.into()), number)),
    ],
};

const GOAL: usize = 1400;
const LOOKUPS: usize = 1 << 24;

/// Sums a number that depends on both the result and the distance, at random positions.
fn look_up(value: impl Fn(u32, u32) -> u32) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut heap = || rng.u32(1..GOAL as u32);
    let positions: Vec<_> = (0..1 << 16).map(|_| (heap(), heap())).collect();
    let round = |_| {
        black_box(&positions).iter().fold(0u64, |sum, &(first, second)| sum + u64::from(value(first, second)))
    };
    black_box(round(0));
    report(|| (0..LOOKUPS >> 16).map(round).sum::<u64>(), |sum| sum.to_string());
}

fn number(outcome: Outcome) -> u32 {
    2 * outcome.plies().unwrap_or(0) + u32::from(outcome.is_win())
}

fn in_a_solved_table(goal: u32) {
    let table = heaps::solve(goal);
    look_up(|first, second| number(table.outcome(&TwoHeaps { first, second }).unwrap()));
}

fn in_an_array<T: Copy>(store: impl Fn(u16) -> T, read: impl Fn(T) -> u32) {
    let cells: Vec<T> = array_loop(GOAL).into_iter().map(store).collect();
    let rows: &[[T; GOAL]; GOAL] = cells.as_chunks().0.try_into().unwrap();
    look_up(|first, second| read(rows[first as usize][second as usize]));
}

fn lookup() {
    let [fixed, solved, numbers, outcomes] = ["const", "solved", "array", "outcomes"]
        .map(|name| move || child(&format!("lookup-{name}"), GOAL as u32));
    let [fixed, solved, numbers, outcomes] = race(9, [&fixed, &solved, &numbers, &outcomes]);
    let each = |sample: &Sample| format!("{:.1} ns", sample.seconds * 1e9 / LOOKUPS as f64);
    for (table, ours) in [("`const`", fixed), ("solved", solved)] {
        for (array, baseline) in [("`u16`", &numbers), ("`Outcome`", &outcomes)] {
            print::row(
                &format!("`outcome()` at random, {table} table"),
                &each(&ours),
                &format!("array of {array}: {}", each(baseline)),
                &format!("{:.2}x its time", ours.seconds / baseline.seconds),
            );
        }
    }
}
