//! Scores and chance.

use super::Topic;
use crate::baselines::values as by_hand;
use crate::games::lines::{Suffix, SuffixParams};
use crate::games::values::kalah::{Kalah, KalahParams};
use crate::games::values::pig::{Pig, PigParams, START};
use crate::games::values::{Coins, CoinsParams, Drunk, DrunkParams, Snakes, SnakesParams, Ur, UrParams};
use crate::measure::{Sample, child, quickest, race, report};
use crate::print::{self, memory, time};

pub const TOPIC: Topic = Topic {
    rows: &[
        ("coins", coins_row),
        ("kalah", kalah_row),
        ("pig", pig_row),
        ("ur", ur_row),
        ("value-growth", growth),
    ],
    work: &[
        ("coins", coins),
        ("coins-loop", coins_by_hand),
        ("kalah", kalah),
        ("kalah-negamax", kalah_by_hand),
        ("pig", pig),
        ("pig-iteration", pig_by_hand),
        ("ur", ur),
        ("suffix", suffix),
        ("snakes", snakes),
        ("drunk", drunk),
    ],
};

// Each answer is the number of positions, and then the value of the start.

fn row_of_coins(count: u32) -> Vec<i64> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(|_| rng.i64(1..=1_000_000_000)).collect()
}

fn coins(count: u32) {
    let row = row_of_coins(count);
    report(
        || Coins::solve(CoinsParams { row: &row }).unwrap(),
        |table| format!("{} {}", table.len(), table.score(&Coins { from: 0, to: count as u16 }).unwrap()),
    );
}

fn coins_by_hand(count: u32) {
    let row = row_of_coins(count);
    report(
        || by_hand::coin_leads(&row),
        |leads| format!("{} {}", (count + 1) * (count + 2) / 2, leads[row.len()]),
    );
}

fn kalah(seeds: u32) {
    let params = KalahParams { holes: 4, seeds: seeds as u8 };
    report(
        || Kalah::solve(params).unwrap(),
        |table| {
            let unfinished = table.iter().filter(|(board, _)| board.mine != [0; 4] && board.theirs != [0; 4]);
            format!("{} {}", unfinished.count(), table.score(&Kalah::opening(params)).unwrap())
        },
    );
}

fn kalah_by_hand(seeds: u32) {
    report(|| by_hand::kalah(seeds as u8), |(margin, margins)| format!("{} {margin}", margins.len()));
}

fn pig(goal: u32) {
    report(
        || Pig::solve(PigParams { goal: goal as u8 }).unwrap(),
        |table| format!("{} {:.7}", table.len(), table.expected(&START).unwrap()),
    );
}

fn pig_by_hand(goal: u32) {
    report(|| by_hand::pig(goal as usize), |chances| format!("{} {:.7}", chances.len(), chances[0]));
}

fn ur(pieces: u32) {
    let pieces = pieces as u8;
    let start = Ur { mine: 0, theirs: 0, my_waiting: pieces, their_waiting: pieces, roll: 0 };
    report(
        || Ur::solve(UrParams { pieces }).unwrap(),
        |table| format!("{} {:.9}", table.len(), table.expected(&start).unwrap()),
    );
}

fn suffix(count: u32) {
    let prizes = row_of_coins(count);
    report(
        || Suffix::solve(SuffixParams { prizes: &prizes }).unwrap(),
        |table| format!("{} {}", table.len(), table.score(&Suffix { at: 0 }).unwrap()),
    );
}

fn snakes(last: u32) {
    report(
        || Snakes::solve(SnakesParams { last: last.into() }).unwrap(),
        |table| format!("{} {:.3}", table.len(), table.expected(&Snakes { at: 0 }).unwrap()),
    );
}

fn drunk(side: u32) {
    let side = side as i32;
    report(
        || Drunk::solve(DrunkParams { side }).unwrap(),
        |table| {
            format!("{} {:.9}", table.len(), table.expected(&Drunk { x: side / 2, y: side / 2 }).unwrap())
        },
    );
}

fn positions(sample: &Sample) -> f64 {
    sample
        .answer
        .split(' ')
        .next()
        .and_then(|count| count.parse().ok())
        .expect("an answer begins with a count")
}

fn coins_row() {
    let [ours, by_hand] = race(7, [&|| child("coins", 3000), &|| child("coins-loop", 3000)]);
    print::cost("scores, a row of 3,000 coins", &ours, ("array loop", &by_hand));
}

fn kalah_row() {
    let [ours, by_hand] = race(7, [&|| child("kalah", 3), &|| child("kalah-negamax", 3)]);
    assert_eq!(ours.answer, "843503 6");
    print::cost("scores, Kalah with 4 holes and 3 seeds", &ours, ("memoised negamax", &by_hand));
}

fn pig_row() {
    let [ours, by_hand] = race(7, [&|| child("pig", 100), &|| child("pig-iteration", 100)]);
    assert_eq!(ours.answer, "1000000 0.5305927");
    print::cost("chance, Pig to 100, proved to 1e-9", &ours, ("iteration, unproved", &by_hand));
}

fn ur_row() {
    let [ours] = quickest(3, [&|| child("ur", 3)]);
    assert!(ours.answer.ends_with(" 0.516201102"), "{}", ours.answer);
    let work = format!("chance, Ur with 3 pieces ({:.2} M positions)", positions(&ours) / 1e6);
    print::row(&work, &format!("{}, {}", time(&ours), memory(&ours)), "", "");
}

fn growth() {
    let cases = [
        ("coins", "coins", 3000, 9500),
        ("Kalah, 3 and 4 seeds", "kalah", 3, 4),
        ("Pig", "pig", 100, 215),
        ("a jump to any later square", "suffix", 1_000_000, 10_000_000),
        ("snakes and ladders", "snakes", 100_000, 1_000_000),
        ("a random walk on a square", "drunk", 316, 1000),
    ];
    for (game, name, small, large) in cases {
        let [small, large] = quickest(2, [&|| child(name, small), &|| child(name, large)]);
        print::growth(game, (&small, positions(&small)), (&large, positions(&large)));
    }
}
