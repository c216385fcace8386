//! Levels that keep best moves from circling.
//!
//! A move is *tight* if it realises the score. Only a member on a cycle of tight moves needs a level, and it
//! plays its first tight move to a lower one. Levels are given so that this is simply its first tight move
//! wherever playing those does not circle, and elsewhere begins a shortest way out.

use super::{Links, exit_total, total};
use crate::model::failure::Failure;
use crate::solve::parts::{Part, Sheet};
use crate::support::lists::{any, first, sum};
use crate::support::memory;
use alloc::vec::Vec;

/// The level of each member; 0 where none is needed.
pub(super) fn levels(
    part: &Part<'_>,
    links: &Links,
    scores: &[Option<i64>],
    sheet: &Sheet,
    solitaire: bool,
) -> Result<Vec<u32>, Failure> {
    let is_tight = memory::tabulate(part.edges.len(), &mut |number| {
        let edge = &part.edges[number];
        let total = match part.inner_target(number) {
            Some(target) => scores[target].map(|score| total(edge, score)),
            None => exit_total(edge, sheet),
        };
        // Between two players, circling forfeits nothing at a score of 0.
        let score = scores[links.sources[number] as usize].filter(|&score| solitaire || score != 0);
        score.is_some_and(|score| total == Some(score.into()))
    })?;
    let components = part.components(&|edge| is_tight[edge])?;
    let has_tight = |member: usize, test: &dyn Fn(usize) -> bool| {
        any(part.span(member), &|edge| is_tight[edge] && test(edge))
    };
    let may_circle = memory::tabulate(part.size(), &mut |member| {
        has_tight(
            member,
            &|edge| matches!(part.inner_target(edge), Some(target) if components[target] == components[member]),
        )
    })?;
    let leads_out = |edge: usize| part.inner_target(edge).is_none_or(|target| !may_circle[target]);

    // A player who is behind would gladly circle, so there every tight move must lead lower.
    let is_behind = |member: usize| !solitaire && scores[member] < Some(0);
    let mut unlevelled = memory::tabulate(part.size(), &mut |member| {
        sum(part.span(member), &|edge| usize::from(is_tight[edge] && !leads_out(edge)))
    })?;
    let first_tight = memory::tabulate(part.size(), &mut |member| {
        first(part.span(member), &|edge| is_tight[edge]).unwrap_or(usize::MAX)
    })?;
    let mut levels = memory::zeroed(part.size())?;
    let mut queue = memory::with_capacity(part.size())?;
    for only_first in [true, false] {
        let serves = |member: usize, edge: usize| !only_first || first_tight[member] == edge;
        let mut next = queue.len();
        let floor = queue.last().map_or(0, |&member| levels[member]);
        for member in 0..part.size() {
            if !may_circle[member] {
                continue;
            }
            let is_earlier = |edge: usize| matches!(part.inner_target(edge), Some(target) if levels[target] != 0 && levels[target] <= floor);
            let is_ready = if is_behind(member) {
                unlevelled[member] == 0
            } else {
                has_tight(member, &|edge| serves(member, edge) && (leads_out(edge) || is_earlier(edge)))
            };
            if is_ready && levels[member] == 0 {
                levels[member] = floor + 1;
                queue.push(member);
            }
        }
        while let Some(&member) = queue.get(next) {
            next += 1;
            for &edge in links.arrivals.get(member) {
                if !is_tight[edge] {
                    continue;
                }
                let source = links.sources[edge] as usize;
                unlevelled[source] -= 1;
                let is_ready = if is_behind(source) { unlevelled[source] == 0 } else { serves(source, edge) };
                if is_ready && may_circle[source] && levels[source] == 0 {
                    levels[source] = levels[member] + 1;
                    queue.push(source);
                }
            }
        }
    }
    Ok(levels)
}
