//! Solving board games. The size of Connect Four is its width and its height, as two digits.

use super::Topic;
use crate::baselines::{connect_four, king_and_rook};
use crate::games::connect_four::ConnectFour;
use crate::games::king_and_rook::KingAndRook;
use crate::measure::{child, race, report};
use crate::print::{self, memory};
use crate::summary::{positions, solve, summary};

pub const TOPIC: Topic = Topic {
    rows: &[("connect-four", beside_recursion), ("chess", chess)],
    work: &[
        ("connect-four", |size| solve_connect_four(size, 0)),
        ("connect-four-alone", |size| solve_connect_four(size, 1)),
        ("connect-four-memo", memoised_connect_four),
        ("chess", |_| solve::<KingAndRook>((), 0)),
        ("chess-retrograde", |_| report(king_and_rook::solve, |ending| summary(ending.outcomes()))),
    ],
};

fn solve_connect_four(size: u32, threads: usize) {
    let board = ConnectFour::PARAMS.with_width((size / 10) as u8).with_height((size % 10) as u8);
    solve::<ConnectFour>(board, threads);
}

fn memoised_connect_four(size: u32) {
    report(
        || connect_four::solve(size / 10, size % 10),
        |memo| summary(memo.into_values().map(connect_four::outcome)),
    );
}

fn beside_recursion() {
    let [ours, alone, memo] =
        ["connect-four", "connect-four-alone", "connect-four-memo"].map(|name| move || child(name, 54));
    let [ours, alone, memo] = race(5, [&ours, &alone, &memo]);
    print::cost("`solve`, Connect Four 5x4", &ours, ("FxHashMap recursion", &memo));
    print::cost("the same on one thread", &alone, ("FxHashMap recursion", &memo));
    let each = format!("{:.1} bytes a position", ours.bytes / positions(&ours));
    print::row("its peak memory", &memory(&ours), &memory(&memo), &each);
}

fn chess() {
    let [ours, by_hand] = race(15, [&|| child("chess", 0), &|| child("chess-retrograde", 0)]);
    print::cost("`solve`, king and rook against king", &ours, ("retrograde with unmade moves", &by_hand));
}
