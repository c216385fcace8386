//! What can be said of a part without arithmetic: whether play can be endless, and which members have a value.

use super::moves::Moves;
use super::scale::Scale;
use crate::model::failure::{Failure, ValueProblem};
use crate::solve::parts::{Edge, Graph, Lead, Part, Sheet};
use crate::support::lists::all;
use crate::support::memory;
use alloc::vec::Vec;

/// How often [`must_be_left`] goes through a part before it leaves the question to the full analysis.
const QUICK_PASSES: usize = 8;

/// How the members and moves of a part become the nodes and choices of a system.
pub(super) struct Shape {
    pub moves: Moves,
    /// For each member its node, unless it has no value. Members share one if free moves lead between them.
    nodes: Vec<Option<u32>>,
    pub node_count: usize,
    /// For each move, whether it is a choice of its node: it has a value, and is not one of those free moves.
    pub is_choice: Vec<bool>,
    /// For each move, whether it is one of them.
    pub is_free: Vec<bool>,
}

impl Shape {
    /// `None` if each member is a node and each move a choice. Fails if the game is to be refused.
    pub fn of(
        part: &Part<'_>,
        sheet: &Sheet,
        scale: Scale,
        graph: &mut dyn Graph,
    ) -> Result<Option<Self>, Failure> {
        let has_value = |edge: &Edge| match edge.lead {
            Lead::Place => sheet.get(edge.target as usize).is_some(),
            Lead::Member | Lead::End => true,
            Lead::Failure => false,
        };
        if (!scale.may_lack_value() || all(0..part.edges.len(), &|edge| has_value(&part.edges[edge])))
            && must_be_left(part)?
        {
            return Ok(None);
        }
        let moves = Moves::of(part)?;
        let mut usable = moves.where_all(&|_| true)?;
        let mut free = moves.end_components(part, &usable, graph)?;
        let stays = |edge: usize| free.stays[moves.of_edge[edge]];
        if scale.solitaire {
            let gains = |edge: usize| stays(edge) && part.edges[edge].gain > 0;
            part.refuse_cycle(graph, &gains, &stays, &|cycle, gain| ValueProblem::EndlessGain {
                cycle,
                gain,
            })?;
        } else {
            part.refuse_cycle(graph, &stays, &stays, &|cycle, _| ValueProblem::EndlessPlay { cycle })?;
        }

        let mut is_valued = memory::tabulate(part.size(), &mut |_| true)?;
        if scale.may_lack_value() {
            usable = moves.where_all(&|edge| has_value(&part.edges[edge]))?;
            is_valued = sure_to_finish(part, &moves, &mut usable, graph)?;
            let is_free =
                moves.where_all(&|edge| usable[moves.of_edge[edge]] && part.edges[edge].gain == 0)?;
            free = moves.end_components(part, &is_free, graph)?;
        }
        let mut node_of_set = memory::tabulate(part.size(), &mut |_| None)?;
        let mut node_count = 0;
        let nodes = memory::tabulate(part.size(), &mut |member| {
            let node = &mut node_of_set[free.numbers[member] as usize];
            if is_valued[member] && node.is_none() {
                *node = Some(node_count as u32);
                node_count += 1;
            }
            *node
        })?;
        let is_choice = memory::tabulate(usable.len(), &mut |number| usable[number] && !free.stays[number])?;
        Ok(Some(Self { moves, nodes, node_count, is_choice, is_free: free.stays }))
    }

    pub fn node(&self, member: usize) -> Option<usize> {
        self.nodes[member].map(|node| node as usize)
    }
}

/// A quick test that no choice of moves keeps play in the part for ever. False if it cannot tell.
fn must_be_left(part: &Part<'_>) -> Result<bool, Failure> {
    // A member leaks if each of its moves can leave the part, or lead to a member that leaks.
    let mut leaks: Vec<bool> = memory::zeroed(part.size())?;
    let mut left = part.size();
    for _ in 0..QUICK_PASSES {
        let before = left;
        for member in 0..part.size() {
            if !leaks[member] && each_move_leaks(&part.edges[part.span(member)], &leaks) {
                leaks[member] = true;
                left -= 1;
            }
        }
        if left == 0 || left == before {
            break;
        }
    }
    Ok(left == 0)
}

fn each_move_leaks(edges: &[Edge], leaks: &[bool]) -> bool {
    let mut has_leaked = true;
    for edge in edges {
        if edge.is_first && !core::mem::take(&mut has_leaked) {
            return false;
        }
        has_leaked |= !matches!(edge.lead, Lead::Member) || leaks[edge.target as usize];
    }
    has_leaked
}

/// For each member, whether some strategy leaves the part with probability 1. Keeps `usable` only the moves
/// that such a strategy may make.
fn sure_to_finish(
    part: &Part<'_>,
    moves: &Moves,
    usable: &mut [bool],
    graph: &mut dyn Graph,
) -> Result<Vec<bool>, Failure> {
    let stays_inside = moves.where_all(&|edge| part.inner_target(edge).is_some())?;
    loop {
        graph.spend(part.edges.len() as u64)?;
        let mut can_leave: Vec<bool> = memory::zeroed(part.size())?;
        let mut pending = memory::with_capacity(moves.all.len() + part.edges.len())?;
        for (number, &stays) in stays_inside.iter().enumerate() {
            if !stays {
                pending.push(number);
            }
        }
        while let Some(number) = pending.pop() {
            let member = moves.all[number].member;
            if usable[number] && !core::mem::replace(&mut can_leave[member], true) {
                for number in moves.leading_to(member) {
                    pending.push(number);
                }
            }
        }
        let is_safe =
            moves.where_all(&|edge| part.inner_target(edge).is_none_or(|target| can_leave[target]))?;
        let mut is_settled = true;
        for (number, &is_safe) in is_safe.iter().enumerate() {
            is_settled &= is_safe || !usable[number];
            usable[number] &= is_safe;
        }
        if is_settled {
            return Ok(can_leave);
        }
        // Otherwise a chain would take a round for each of its links.
        moves.drop_dead_ends(part.size(), usable)?;
    }
}
