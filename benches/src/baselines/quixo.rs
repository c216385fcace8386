//! Quixo on 4 by 4 cells: bitboards, a hash map from each class to its number, and rounds over the stored moves.

use super::square::Square;
use foregone::Outcome;
use rustc_hash::FxHashMap;

const LINES: [u64; 10] = [0xf, 0xf0, 0xf00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];

/// Takes the cube at `taken` and pushes it in at `entry`, which shifts the cubes of `moved` along.
struct Push {
    taken: u64,
    entry: u64,
    moved: u64,
    shift: i32,
}

impl Push {
    fn all() -> Vec<Self> {
        let mut pushes = Vec::new();
        for cell in (0..16i32).filter(|cell| 0xf99f >> cell & 1 == 1) {
            for (shift, count) in [(1, cell % 4), (-1, 3 - cell % 4), (4, cell / 4), (-4, 3 - cell / 4)] {
                let moved = (1..=count).map(|k| 1 << (cell - k * shift)).sum();
                pushes.extend((count > 0).then(|| Self {
                    taken: 1 << cell,
                    entry: 1 << (cell - count * shift),
                    moved,
                    shift,
                }));
            }
        }
        pushes
    }

    fn slide(&self, cubes: u64) -> u64 {
        cubes & !(self.moved | self.taken)
            | (cubes & self.moved).rotate_left(self.shift.rem_euclid(64) as u32)
    }
}

/// The outcome of every class. A key is the turn, the mover's cubes and the opponent's.
pub fn solve() -> Vec<Outcome> {
    let square = Square::new(4);
    let pushes = Push::all();
    let has_line = |cubes: u64| LINES.iter().any(|&line| line & !cubes == 0);
    let mut keys = vec![0u64];
    let mut numbers = FxHashMap::from_iter([(0, 0)]);
    let mut outcomes = Vec::new();
    let mut targets = Vec::new();
    let mut open = Vec::new();
    while let Some(&key) = keys.get(outcomes.len()) {
        let mine = key >> 16 & 0xffff;
        let theirs = key & 0xffff;
        if has_line(mine) || has_line(theirs) {
            outcomes.push(if has_line(mine) {
                Outcome::Win { plies: 0 }
            } else {
                Outcome::Loss { plies: 0 }
            });
            continue;
        }
        let first = targets.len();
        for push in pushes.iter().filter(|push| push.taken & theirs == 0) {
            let images = square
                .images(push.slide(theirs))
                .into_iter()
                .zip(square.images(push.slide(mine) | push.entry));
            let least = images.fold(u64::MAX, |least, (mover, waiter)| least.min(mover << 16 | waiter));
            let child = !key & 1 << 32 | least;
            targets.push(*numbers.entry(child).or_insert_with(|| {
                keys.push(child);
                keys.len() as u32 - 1
            }));
        }
        if targets.len() > first {
            open.push((outcomes.len(), first..targets.len()));
        }
        outcomes.push(if targets.len() > first { Outcome::Draw } else { Outcome::Loss { plies: 0 } });
    }
    for plies in 1.. {
        let mut decided = Vec::new();
        open.retain(|(number, moves)| {
            let reached = targets[moves.clone()].iter().map(|&target| outcomes[target as usize]);
            match reached.min() {
                Some(Outcome::Loss { .. }) => decided.push((*number, Outcome::Win { plies })),
                Some(Outcome::Win { .. }) => decided.push((*number, Outcome::Loss { plies })),
                _ => return true,
            }
            false
        });
        if decided.is_empty() {
            break;
        }
        decided.into_iter().for_each(|(number, outcome)| outcomes[number] = outcome);
    }
    outcomes
}
