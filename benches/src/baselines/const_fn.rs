//! The two-heap table from a `const fn`. This is a program of its own, whose build is timed.

const GOAL: usize = 400;
/// Whether the two thirds of the positions that one move wins are spotted by a formula, or found by their moves.
const SKIPS_WINS_IN_ONE: bool = true;

const fn rank(plies: u16) -> u16 {
    if plies % 2 == 0 { plies } else { !plies }
}

const fn least(a: u16, b: u16) -> u16 {
    if a < b { a } else { b }
}

const fn solve() -> [[u16; GOAL]; GOAL] {
    let mut plies = [[0; GOAL]; GOAL];
    let mut first = GOAL - 1;
    while first > 0 {
        let mut second = GOAL - first - 1;
        while second > 0 {
            plies[first][second] = if SKIPS_WINS_IN_ONE
                && (2 * first + second >= GOAL || first + 2 * second >= GOAL)
            {
                1
            } else {
                let doubling_first =
                    if SKIPS_WINS_IN_ONE || 2 * first < GOAL { rank(plies[2 * first][second]) } else { 0 };
                let doubling_second =
                    if SKIPS_WINS_IN_ONE || 2 * second < GOAL { rank(plies[first][2 * second]) } else { 0 };
                let adding = least(rank(plies[first + 1][second]), rank(plies[first][second + 1]));
                let best = least(adding, least(doubling_first, doubling_second));
                least(best, !best) + 1
            };
            second -= 1;
        }
        first -= 1;
    }
    plies
}

#[allow(long_running_const_eval)]
static PLIES: [[u16; GOAL]; GOAL] = solve();

fn main() {
    println!("{}", PLIES.as_flattened().iter().map(|&plies| u64::from(plies)).sum::<u64>());
}
