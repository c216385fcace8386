//! A game with `native` rules, beside the same game declared.

use super::Topic;
use crate::measure::{child, race};
use crate::print;
use crate::summary::solve;
use foregone::game;

pub const TOPIC: Topic = Topic {
    rows: &[("native", beside_declared)],
    work: &[("connect-four-native", |size| {
        solve::<ConnectFour>(ConnectFourParams { width: size / 10, height: size % 10 }, 0);
    })],
};

/// The rules of `examples/connect_four`.
#[game(
    native,
    params(width: u32, height: u32),
    start(Self { mover: 0, waiter: 0 }),
    moves(
        Drop(column: u32 in 0..width) if self.landing(column, height) >> height < bottom(column, height) => {
            *self = Self { mover: self.waiter, waiter: self.mover | self.landing(column, height) };
        },
    ),
    ends(has_four(self.waiter, height) => LastMoverWins),
    stuck(_ => Draw),
)]
#[derive(Clone)]
struct ConnectFour {
    mover: u64,
    waiter: u64,
}

impl ConnectFour {
    fn landing(&self, column: u32, height: u32) -> u64 {
        let taken = self.mover | self.waiter;
        (taken + bottom(column, height)) & !taken
    }
}

fn bottom(column: u32, height: u32) -> u64 {
    1 << (column * (height + 1))
}

fn has_four(discs: u64, height: u32) -> bool {
    [1, height, height + 1, height + 2].iter().any(|&gap| {
        let pairs = discs & (discs >> gap);
        pairs & (pairs >> (2 * gap)) != 0
    })
}

fn beside_declared() {
    let [native, declared] = race(5, [&|| child("connect-four-native", 54), &|| child("connect-four", 54)]);
    print::cost("`solve`, Connect Four 5x4, `native`", &native, ("the same game declared", &declared));
}
