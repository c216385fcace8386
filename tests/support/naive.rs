//! A solver that shares nothing with the engine: it applies the definition of an outcome until nothing changes.

use foregone::Outcome;
use std::collections::BTreeMap;

/// A position: finished with this outcome, or open with moves, each with whether it keeps the turn.
pub enum Node<P> {
    Over(Outcome),
    Open(Vec<(P, bool)>),
}

/// What a move to a position with `outcome` is worth to the mover.
pub fn after(outcome: Outcome, keeps_turn: bool) -> Outcome {
    match (outcome, keeps_turn) {
        (Outcome::Win { plies }, true) | (Outcome::Loss { plies }, false) => {
            Outcome::Win { plies: plies + 1 }
        }
        (Outcome::Win { plies }, false) | (Outcome::Loss { plies }, true) => {
            Outcome::Loss { plies: plies + 1 }
        }
        (Outcome::Draw, _) => Outcome::Draw,
    }
}

/// Round `n` finds the positions that are won or lost in exactly `n` plies. The rest are draws.
pub fn solve<P: Ord + Clone>(graph: &BTreeMap<P, Node<P>>) -> BTreeMap<P, Outcome> {
    let mut known = BTreeMap::new();
    let mut open = Vec::new();
    for (position, node) in graph {
        match node {
            Node::Over(outcome) => drop(known.insert(position.clone(), *outcome)),
            Node::Open(moves) => open.push((position, moves)),
        }
    }
    for plies in 1.. {
        let mut found = Vec::new();
        open.retain(|&(position, moves)| {
            let mut values = moves
                .iter()
                .map(|(next, keeps_turn)| known.get(next).map(|&outcome| after(outcome, *keeps_turn)));
            if values.clone().any(|value| value.is_some_and(Outcome::is_win)) {
                found.push((position.clone(), Outcome::Win { plies }));
            } else if values.all(|value| value.is_some_and(Outcome::is_loss)) {
                found.push((position.clone(), Outcome::Loss { plies }));
            } else {
                return true;
            }
            false
        });
        if found.is_empty() {
            break;
        }
        known.extend(found);
    }
    known.extend(open.into_iter().map(|(position, _)| (position.clone(), Outcome::Draw)));
    known
}
