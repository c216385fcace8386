//! Finding Grundy values.

use super::Topic;
use crate::baselines::impartial::kayles;
use crate::games::{HalfKayles, HalfKaylesParams};
use crate::measure::{child, race, report};
use crate::print;
use foregone::games::Kayles;
use foregone::{Game, Solver};

pub const TOPIC: Topic = Topic {
    rows: &[("kayles", beside_a_loop)],
    work: &[
        ("kayles", |largest| solve::<Kayles>(Kayles::PARAMS.with_largest(largest))),
        ("kayles-loop", by_hand::<false>),
        ("half-kayles", |largest| solve::<HalfKayles>(HalfKaylesParams { largest })),
        ("half-kayles-loop", by_hand::<true>),
    ],
};

fn checksum(values: impl Iterator<Item = u32>) -> String {
    values.fold(0u64, |sum, value| sum.wrapping_mul(31).wrapping_add(value.into())).to_string()
}

fn solve<G: Game>(params: G::Params<'_>) {
    report(
        || Solver::new().solve_grundy::<G>(params).unwrap(),
        |table| checksum(table.iter().map(|(_, value)| value)),
    );
}

fn by_hand<const HALF: bool>(largest: u32) {
    report(|| kayles::<HALF>(largest as usize), |values| checksum(values.into_iter().map(u32::from)));
}

fn beside_a_loop() {
    for (work, name) in [
        ("`solve_grundy`, Kayles to 20,000", "kayles"),
        ("the same, both without mirror images", "half-kayles"),
    ] {
        let [ours, by_hand] = race(5, [&|| child(name, 20_000), &|| child(&format!("{name}-loop"), 20_000)]);
        print::cost(work, &ours, ("bitmask loop", &by_hand));
    }
}
