//! Scores and chances, as one would solve them by hand.

use rustc_hash::FxHashMap;

/// The lead of the first player for every stretch `from..to` of `row`, at `from * (row.len() + 1) + to`.
pub fn coin_leads(row: &[i64]) -> Vec<i64> {
    let side = row.len() + 1;
    let mut leads = vec![0; side * side];
    for from in (0..row.len()).rev() {
        let (own, next) = leads[from * side..].split_at_mut(side);
        for to in from + 1..side {
            own[to] = (row[from] - next[to]).max(row[to - 1] - own[to - 1]);
        }
    }
    leads
}

const HOLES: usize = 4;

/// The mover's holes, and then the opponent's.
type Board = [u8; 2 * HOLES];

/// The first player's margin in Kalah with four holes, and the margins of all unfinished positions.
pub fn kalah(seeds: u8) -> (i8, FxHashMap<u64, i8>) {
    let mut margins = FxHashMap::default();
    (negamax([seeds; 2 * HOLES], &mut margins), margins)
}

fn negamax(board: Board, margins: &mut FxHashMap<u64, i8>) -> i8 {
    let mine: u8 = board[..HOLES].iter().sum();
    let theirs: u8 = board[HOLES..].iter().sum();
    if mine == 0 || theirs == 0 {
        return mine as i8 - theirs as i8;
    }
    let key = u64::from_le_bytes(board);
    if let Some(&margin) = margins.get(&key) {
        return margin;
    }
    let mut best = i8::MIN;
    for hole in (0..HOLES).filter(|&hole| board[hole] > 0) {
        let mut next = board;
        let mut gain = 0;
        let mut at = hole;
        for _ in 0..std::mem::take(&mut next[hole]) {
            at = if at == 2 * HOLES { 0 } else { at + 1 };
            if at == HOLES {
                gain += 1;
            } else {
                next[at - usize::from(at > HOLES)] += 1;
            }
        }
        if at < HOLES && next[at] == 1 && next[2 * HOLES - 1 - at] > 0 {
            next[at] = 0;
            gain += 1 + std::mem::take(&mut next[2 * HOLES - 1 - at]) as i8;
        }
        best = best.max(if at == HOLES {
            gain + negamax(next, margins)
        } else {
            gain - negamax(u64::from_le_bytes(next).rotate_left(32).to_le_bytes(), margins)
        });
    }
    margins.insert(key, best);
    best
}

/// The chances of winning Pig, at `(mine * goal + theirs) * goal + at_stake`. Each pair of scores is iterated,
/// from the greatest sum down, until no chance changes by 10⁻⁹. That proves nothing of the error.
pub fn pig(goal: usize) -> Vec<f64> {
    let mut chances = vec![0.0; goal * goal * goal];
    for sum in (0..2 * goal - 1).rev() {
        for first in sum.saturating_sub(goal - 1)..=sum / 2 {
            let second = sum - first;
            while pig_turn(&mut chances, goal, first, second).max(pig_turn(&mut chances, goal, second, first))
                > 1e-9
            {}
        }
    }
    chances
}

/// Updates the positions of one turn, and gives the greatest change.
fn pig_turn(chances: &mut [f64], goal: usize, mine: usize, theirs: usize) -> f64 {
    let row = |mine: usize, theirs: usize| (mine * goal + theirs) * goal;
    let bust = 1.0 - chances[row(theirs, mine)];
    // The chances after rolling 1 to 6, of which the first is not used.
    let mut ahead = [1.0; 6];
    let mut change: f64 = 0.0;
    for at_stake in (0..goal - mine).rev() {
        let roll = (bust + ahead[1..].iter().sum::<f64>()) / 6.0;
        let hold = if at_stake > 0 { 1.0 - chances[row(theirs, mine + at_stake)] } else { 0.0 };
        let best = roll.max(hold);
        change =
            change.max((best - std::mem::replace(&mut chances[row(mine, theirs) + at_stake], best)).abs());
        ahead = [best, ahead[0], ahead[1], ahead[2], ahead[3], ahead[4]];
    }
    change
}
