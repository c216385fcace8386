//! Goes through stored edges in an order that is known beforehand, so that many reads of memory overlap.
//!
//! A place whose moves all lead to scores takes its own at once. Any other goes to the walk.

use super::Best;
use crate::solve::parts::{GROUP, Sheet, Small, State, Stored};
use crate::value::Cell;

/// Solves the places of `order` from the last to the first, for as long as that needs no walk. Gives the place
/// that does, and leaves those before it in `order`.
pub(super) fn solve(stored: &Stored, order: &mut &[u32], sheet: &mut Sheet) -> Option<usize> {
    let words = sheet.words.as_mut_slice();
    while let Some(group) = order.rchunks(GROUP).next() {
        let edges = stored.fetch(group);
        let mut touched = 0;
        for &place in group {
            touched ^= words[place as usize] ^ sheet.states[place as usize] as i64;
        }
        for &edges in &edges[..group.len()] {
            for edge in edges {
                touched ^= words[edge.target as usize];
            }
        }
        core::hint::black_box(touched);
        for at in (0..group.len()).rev() {
            let place = group[at] as usize;
            *order = &order[..order.len() - 1];
            if words[place] != Cell::OPEN.word() {
                continue;
            }
            let Some(score) = best_total(edges[at], words) else { return Some(place) };
            words[place] = Cell(score).word();
            sheet.states[place] = State::Solved;
        }
    }
    None
}

/// The best that `edges` give, if there are any, they all lead to scores, and no total overflows.
#[inline(always)]
fn best_total(edges: &[Small], words: &[i64]) -> Option<i64> {
    let mut best = Best::NONE;
    for edge in edges {
        best.note(edge.gain as i64, edge.keeps_turn(), words[edge.target as usize]);
    }
    best.total()
}
