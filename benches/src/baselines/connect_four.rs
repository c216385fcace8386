//! Connect Four by memoised recursion on bitboards.

use foregone::Outcome;
use rustc_hash::FxHashMap;

/// For the player to move: `SOON - plies` for a win, its negative for a loss, and 0 for a draw.
type Value = i8;
const SOON: Value = 100;

pub fn outcome(value: Value) -> Outcome {
    let plies = (SOON - value.abs()) as u32;
    match value {
        0 => Outcome::Draw,
        1.. => Outcome::Win { plies },
        _ => Outcome::Loss { plies },
    }
}

struct Search {
    width: u32,
    height: u32,
    memo: FxHashMap<u64, Value>,
}

impl Search {
    fn has_four(&self, discs: u64) -> bool {
        [1, self.height, self.height + 1, self.height + 2].into_iter().any(|gap| {
            let pairs = discs & (discs >> gap);
            pairs & (pairs >> (2 * gap)) != 0
        })
    }

    fn value(&mut self, mover: u64, taken: u64) -> Value {
        // The sum identifies a position.
        if let Some(&known) = self.memo.get(&(mover + taken)) {
            return known;
        }
        let value = if self.has_four(mover ^ taken) {
            -SOON
        } else {
            let mut best = None;
            for column in 0..self.width {
                let bottom = 1 << (column * (self.height + 1));
                if taken & (bottom << (self.height - 1)) == 0 {
                    let reply = self.value(mover ^ taken, taken | (taken + bottom));
                    best = best.max(Some(reply.signum() - reply));
                }
            }
            best.unwrap_or(0)
        };
        self.memo.insert(mover + taken, value);
        value
    }
}

/// The value of every position.
pub fn solve(width: u32, height: u32) -> FxHashMap<u64, Value> {
    let mut search = Search { width, height, memo: FxHashMap::default() };
    search.value(0, 0);
    search.memo
}
