//! English peg solitaire on a bitboard, with a hash map for each number of pegs.

use super::square::Square;
use foregone::Outcome;
use rustc_hash::FxHashMap;

const ARM: u64 = 0b001_1100;
const BOARD: u64 = ARM | ARM << 7 | 0x1f_ffff << 14 | ARM << 35 | ARM << 42;
const CENTRE: u64 = 1 << 24;
/// The cells that have a neighbour on both sides in their row.
const INNER: u64 = 0b011_1110 * (((1 << 49) - 1) / 0x7f);

fn for_each_jump(square: &Square, pegs: u64, mut visit: impl FnMut(u64)) {
    let holes = BOARD & !pegs;
    for (gap, allowed) in [(1, INNER), (7, BOARD)] {
        let mut middles = pegs & allowed & (pegs << gap & holes >> gap | pegs >> gap & holes << gap);
        while middles != 0 {
            let middle = middles & middles.wrapping_neg();
            middles ^= middle;
            visit(
                square
                    .images(pegs ^ (middle << gap | middle | middle >> gap))
                    .into_iter()
                    .fold(u64::MAX, u64::min),
            );
        }
    }
}

/// The outcome of every class, layer by layer.
pub fn solve() -> Vec<FxHashMap<u64, Outcome>> {
    const STUCK: Outcome = Outcome::Loss { plies: 0 };
    let square = Square::new(7);
    let mut layers = vec![FxHashMap::from_iter([(BOARD ^ CENTRE, STUCK)])];
    for depth in 0..31 {
        let mut next = FxHashMap::default();
        for &pegs in layers[depth].keys() {
            for_each_jump(&square, pegs, |child| _ = next.insert(child, STUCK));
        }
        layers.push(next);
    }
    layers[31].insert(CENTRE, Outcome::Win { plies: 0 });
    for depth in (0..31).rev() {
        let [layer, next, ..] = &mut layers[depth..] else { continue };
        for (&pegs, best) in layer {
            for_each_jump(&square, pegs, |child| {
                *best = (*best).max(match next[&child] {
                    Outcome::Win { plies } => Outcome::Win { plies: plies + 1 },
                    Outcome::Loss { plies } => Outcome::Loss { plies: plies + 1 },
                    Outcome::Draw => Outcome::Draw,
                });
            });
        }
    }
    layers
}
