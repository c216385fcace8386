//! Levels that keep a lone player's best moves from circling.
//!
//! Only a member that moves as good as the best could keep play around for ever needs a level. It plays the best
//! of its moves that can lead to a lower one. Levels spread from the ways out, by the best moves first.

use super::Scale;
use super::moves::Moves;
use crate::model::failure::{Failure, Problem};
use crate::solve::parts::{Graph, Part, Sheet};
use crate::support::memory;
use crate::value::{ROUNDING, TIE};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// A move that can lead to a member with a level, or to where none is needed. The least is taken first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of how much worse it is than the best move, which sort as the number does.
    regret: u64,
    /// The level that it leads to.
    level: u32,
    member: usize,
}

/// The level of each member of a part that is solved to within `error`; 0 where none is needed.
pub(super) fn levels(
    part: &Part<'_>,
    moves: &Moves,
    sheet: &Sheet,
    scale: Scale,
    error: f64,
    graph: &mut dyn Graph,
) -> Result<Vec<u32>, Failure> {
    let value = |member: usize| sheet.get(part.place(member)).map(|word| f64::from_bits(word as u64));
    let mut regrets = memory::with_capacity(moves.all.len())?;
    let mut is_close = memory::with_capacity(moves.all.len())?;
    for choice in &moves.all {
        let mut sum = 0.0;
        let mut magnitude = 0.0;
        let mut weight = 0.0;
        for number in choice.edges.clone() {
            let edge = &part.edges[number];
            let worth = match part.inner_target(number) {
                Some(target) => value(target).map(|value| scale.through(edge, value)),
                None => scale.exit(edge, sheet),
            };
            sum += edge.weight as f64 * worth.unwrap_or(f64::NAN);
            magnitude += edge.weight as f64 * (worth.unwrap_or(0.0).abs() + (edge.gain as f64).abs());
            weight += edge.weight as f64;
        }
        // Not a number if the move or its position has no value.
        let regret = value(choice.member).unwrap_or(f64::NAN) - sum / weight;
        regrets.push(if regret <= ROUNDING * magnitude / weight { 0.0 } else { regret });
        is_close.push(regret <= 8.0 * error + 4.0 * TIE * magnitude / weight);
    }
    let stays = moves.end_components(part, &is_close, graph)?.stays;
    let mut may_circle: Vec<bool> = memory::zeroed(part.size())?;
    for (choice, stays) in moves.all.iter().zip(stays) {
        may_circle[choice.member] |= stays;
    }

    let mut candidates = BinaryHeap::new();
    candidates.try_reserve(moves.all.len() + part.edges.len()).map_err(|_| Problem::OutOfMemory)?;
    let candidate = |number: usize, level: u32| {
        let member = moves.all[number].member;
        let is_wanted = may_circle[member] && !regrets[number].is_nan();
        is_wanted.then(|| Reverse(Candidate { regret: regrets[number].to_bits(), level, member }))
    };
    let circles =
        moves.where_all(&|edge| part.inner_target(edge).is_some_and(|target| may_circle[target]))?;
    candidates.extend(
        (0..moves.all.len()).filter(|&number| !circles[number]).filter_map(|number| candidate(number, 0)),
    );
    let mut levels = memory::zeroed(part.size())?;
    while let Some(Reverse(Candidate { level, member, .. })) = candidates.pop() {
        if levels[member] == 0 {
            levels[member] = level + 1;
            candidates.extend(moves.leading_to(member).filter_map(|number| candidate(number, level + 1)));
        }
    }
    Ok(levels)
}
