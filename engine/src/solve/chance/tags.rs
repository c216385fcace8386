//! Records best moves in the ranks, where the values do not show them.
//!
//! A move may look as good as the best and be worse by less than an `f64` can hold, or circle for ever.

use super::moves::Moves;
use super::scale::Scale;
use super::shape::Shape;
use super::turns::Turns;
use crate::model::failure::Failure;
use crate::solve::parts::{Part, Sheet};
use crate::support::lists::{all, first};
use crate::support::memory;
use crate::value::Likeness;
use alloc::vec::Vec;

/// Tags each member of a solved part at which a lookup could take a move that the proof does not cover.
pub(super) fn record(
    part: &Part<'_>,
    shape: Option<&Shape>,
    turns: &Turns,
    scale: Scale,
    sheet: &mut Sheet,
) -> Result<(), Failure> {
    let moves = if let Some(shape) = shape { &shape.moves } else { &Moves::of(part)? };
    let is_good = good_moves(part, moves, shape, turns)?;
    let edges = |number: usize| moves.all[number].edges.clone();
    let mut is_named = false;
    let mut digests = Vec::new();
    for member in 0..part.size() {
        let own = moves.of_member(part, member);
        let Some(best) = first(own.clone(), &|number| is_good[number]) else { continue };
        let to_beat = scale.mean(part, edges(best), sheet);
        if all(own.clone(), &|number| {
            is_good[number] || scale.mean(part, edges(number), sheet).is_clearly_below(&to_beat)
        }) {
            continue;
        }
        if !core::mem::replace(&mut is_named, true) {
            if sheet.ranks.is_empty() {
                sheet.ranks = memory::zeroed(sheet.states.len())?;
            }
            for member in 0..part.size() {
                sheet.ranks[part.place(member)] = Likeness::name(part.place(member));
            }
        }
        digests.clear();
        for number in own.clone() {
            memory::push(&mut digests, scale.likeness(part, edges(number), sheet))?;
        }
        sheet.ranks[part.place(member)] |= Likeness::tag(digests[best - own.start], &digests);
    }
    Ok(())
}

/// For each move, whether it is approved, or is the free move by which its member goes towards one that is.
fn good_moves(
    part: &Part<'_>,
    moves: &Moves,
    shape: Option<&Shape>,
    turns: &Turns,
) -> Result<Vec<bool>, Failure> {
    let mut is_good = memory::zeroed(moves.all.len())?;
    let mut has_move: Vec<bool> = memory::zeroed(part.size())?;
    let mut queue = memory::with_capacity(part.size())?;
    for (at, &is_approved) in turns.solution.is_approved.iter().enumerate() {
        let choice = &turns.system.choices[at];
        if is_approved && !choice.edges.is_empty() {
            let number = moves.of_edge[choice.edges.start];
            is_good[number] = true;
            if !core::mem::replace(&mut has_move[moves.all[number].member], true) {
                queue.push(moves.all[number].member);
            }
        }
    }
    let Some(Shape { is_free, .. }) = shape else { return Ok(is_good) };
    let mut next = 0;
    while let Some(&reached) = queue.get(next) {
        next += 1;
        for number in moves.leading_to(reached) {
            let member = moves.all[number].member;
            if !is_free[number] || has_move[member] {
                continue;
            }
            // Any that can come nearer gets there in the end, but the likeliest does so sooner.
            let mut best = (0.0, number);
            for number in moves.of_member(part, member) {
                if !is_free[number] {
                    continue;
                }
                let (mut nearer, mut total) = (0.0, 0.0);
                for edge in &part.edges[moves.all[number].edges.clone()] {
                    nearer += if has_move[edge.target as usize] { edge.weight as f64 } else { 0.0 };
                    total += edge.weight as f64;
                }
                best = if nearer / total > best.0 { (nearer / total, number) } else { best };
            }
            is_good[best.1] = true;
            has_move[member] = true;
            queue.push(member);
        }
    }
    Ok(is_good)
}
