//! King and rook against king by retrograde analysis: it unmakes moves, and so stores none.

use foregone::Outcome;

const ILLEGAL: u8 = u8::MAX;
const UNKNOWN: u8 = u8::MAX - 1;
const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Plies to mate, with White to move and with Black.
pub struct Ending {
    white: Vec<u8>,
    black: Vec<u8>,
}

fn index(king: usize, rook: usize, enemy: usize) -> usize {
    king << 12 | rook << 6 | enemy
}

fn step(square: usize, (files, ranks): (i32, i32)) -> Option<usize> {
    let file = square as i32 % 8 + files;
    let rank = square as i32 / 8 + ranks;
    ((0..8).contains(&file) && (0..8).contains(&rank)).then_some((rank * 8 + file) as usize)
}

fn squares(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (set != 0).then(|| (set.trailing_zeros() as usize, set &= set - 1).0))
}

pub fn solve() -> Ending {
    let around: Vec<u64> = (0..64)
        .map(|square| DIRECTIONS.iter().filter_map(|&way| step(square, way)).map(|to| 1 << to).sum())
        .collect();
    // The squares that a rook attacks, by its square and that of the white king.
    let rays = (0..64 * 64).map(|pair| {
        let ray = |&way| {
            std::iter::successors(step(pair / 64, way), move |&at| step(at, way))
                .take_while(|&at| at != pair % 64)
        };
        DIRECTIONS[..4].iter().flat_map(ray).map(|at| 1 << at).sum()
    });
    let rays: Vec<u64> = rays.collect();
    let mut white = vec![ILLEGAL; 1 << 18];
    let mut black = vec![ILLEGAL; 1 << 18];
    let mut escapes = vec![0u8; 1 << 18];
    let mut lost = Vec::new();
    for (king, rook) in (0..64 * 64).map(|pair| (pair / 64, pair % 64)).filter(|(king, rook)| king != rook) {
        let attacked = rays[rook * 64 + king];
        for enemy in squares(!(around[king] | 1 << king | 1 << rook)) {
            let at = index(king, rook, enemy);
            let is_check = attacked >> enemy & 1 == 1;
            (white[at], black[at]) = (if is_check { ILLEGAL } else { UNKNOWN }, UNKNOWN);
            escapes[at] = (around[enemy] & !around[king] & !attacked).count_ones() as u8;
            if escapes[at] == 0 && is_check {
                black[at] = 0;
                lost.push((king, rook, enemy));
            }
        }
    }
    let mut plies = 0;
    while !lost.is_empty() {
        let mut won = Vec::new();
        for (king, rook, enemy) in lost.drain(..) {
            let by_king = squares(around[king]).map(|from| (from, rook, enemy));
            // From beyond the black king the rook would have been giving check, which is marked illegal.
            let by_rook = squares(rays[rook * 64 + king]).map(|from| (king, from, enemy));
            by_king.chain(by_rook).for_each(|(king, rook, enemy)| {
                if white[index(king, rook, enemy)] == UNKNOWN {
                    white[index(king, rook, enemy)] = plies + 1;
                    won.push((king, rook, enemy));
                }
            });
        }
        plies += 2;
        for (king, rook, enemy) in won {
            for from in squares(around[enemy] & !around[king] & !(1 << rook)) {
                let at = index(king, rook, from);
                escapes[at] -= 1;
                if escapes[at] == 0 {
                    black[at] = plies;
                    lost.push((king, rook, from));
                }
            }
        }
    }
    Ending { white, black }
}

impl Ending {
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        let legal = self.white.iter().chain(&self.black).filter(|&&plies| plies != ILLEGAL);
        legal.map(
            |&plies| if plies == UNKNOWN { Outcome::Draw } else { crate::summary::by_parity(plies.into()) },
        )
    }
}
