//! Rows that time builds.

use super::Topic;
use crate::baselines::heaps::array_loop;
use crate::measure::quickest;
use crate::package::{Package, source};
use crate::print;
use std::fs;

pub const TOPIC: Topic =
    Topic { rows: &[("const-table", const_table), ("cold-build", cold_build)], work: &[] };

/// A program that prints the sum of the distances of two heaps, with the goal that `source` is given.
struct TableProgram {
    goal: usize,
    whole: Package,
    /// The same with next to no table, whose build is all overhead.
    empty: Package,
}

impl TableProgram {
    fn new(name: &str, goal: usize, package: impl Fn(&str, usize) -> Package) -> Self {
        let [whole, empty] = [goal, 4].map(|goal| {
            let package = package(&format!("{name}-{goal}"), goal);
            assert_eq!(
                package.cargo(&["run"]).answer,
                array_loop(goal).into_iter().map(u64::from).sum::<u64>().to_string()
            );
            package
        });
        Self { goal, whole, empty }
    }

    /// Unfinished positions a second: over the whole build, and over the time that the table adds to it.
    fn rates(&self) -> [f64; 2] {
        let [whole, empty] =
            quickest(7, [&|| self.whole.rebuild(&["-p", "timed"]), &|| self.empty.rebuild(&["-p", "timed"])]);
        [whole.seconds, whole.seconds - empty.seconds]
            .map(|seconds| ((self.goal - 1) * (self.goal - 2) / 2) as f64 / seconds)
    }
}

fn const_table() {
    const SUM: &str = "fn main() { println!(\"{}\", TwoHeaps::TABLE.iter().filter_map(|(_, outcome)| outcome.plies()).map(u64::from).sum::<u64>()); }";
    let read = |name| fs::read_to_string(source(name)).expect("the source is there");
    let with_macro = |name: &str, goal| {
        Package::with_foregone(
            name,
            &(read("games/two_heaps.rs").replace("= 1400", &format!("= {goal}")) + SUM),
        )
    };
    let ours = TableProgram::new("macro", 1400, with_macro).rates();
    for (kind, skips) in [("plain", false), ("tuned", true)] {
        let text = |goal| {
            read("baselines/const_fn.rs")
                .replace("= 400", &format!("= {goal}"))
                .replace("bool = true", &format!("bool = {skips}"))
        };
        let by_hand = TableProgram::new(kind, 400, |name, goal| Package::new(name, "", &text(goal))).rates();
        for (at, span) in ["the whole debug build", "the time that it adds"].into_iter().enumerate() {
            print::row(
                &format!("`const` table, two heaps, goal 1400: {span}"),
                &format!("{:.1} M/s", ours[at] / 1e6),
                &format!("{kind} `const fn`: {:.0} k/s", by_hand[at] / 1e3),
                &format!("{} its time", print::ratio(by_hand[at] / ours[at])),
            );
        }
    }
}

/// A game of one field that is solved at run time.
const SMALL_GAME: &str = "
#[foregone::game(
    params(goal: u32 = 65),
    moves(Add => stones += 1, Double => stones *= 2),
    ends(stones >= goal => LastMoverWins),
)]
struct Heap {
    #[range(1..goal)]
    stones: u32,
}

fn main() {
    println!(\"{}\", Heap::solve(HeapParams { goal: std::hint::black_box(1000) }).unwrap().len());
}";

fn cold_build() {
    let empty = Package::with_foregone("empty", "fn main() {}");
    let small = Package::with_foregone("small", SMALL_GAME);
    let serde =
        Package::new("empty-serde", "serde = { version = \"1\", features = [\"derive\"] }", "fn main() {}");
    small.cargo(&["build", "--release"]);
    let [cold, again, serde] = quickest(
        3,
        [&|| empty.rebuild_alone("dev", &[]), &|| small.rebuild_alone("release", &["-p", "timed"]), &|| {
            serde.rebuild_alone("dev", &[])
        }],
    );
    print::cost("cold debug build of an empty crate", &cold, ("serde with derive", &serde));
    print::cost("release rebuild of a small game that calls `solve`", &again, ("serde's cold build", &serde));
}
