//! What a worked example says can happen.

use super::{Condition, Test, moves, number, starts, tagged};
use crate::shorthand::Step;
use crate::statement::grammar::{Node, Tag};

#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    /// The example is now about these heaps.
    At(Vec<i64>),
    /// One move gives these, and no others if the list is complete.
    Reach {
        results: Vec<Vec<i64>>,
        is_complete: bool,
    },
    /// The example goes on from this move.
    Played(Sample),
    Could(Sample),
    Barred(Sample),
    /// The numbers of an example whose words were not followed. Unless it `goes_on` from the position before it, the
    /// first are its heaps.
    Figures {
        figures: Vec<i64>,
        goes_on: bool,
    },
    Over,
    Winner(usize),
}

/// A move, known by what it does, by where it leads, or by both.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Sample {
    pub player: Option<usize>,
    pub step: Option<Step>,
    pub heaps: Option<Vec<i64>>,
}

pub(super) fn read(tag: Tag, nodes: &[Node]) -> Option<Shown> {
    Some(match (tag, nodes) {
        (Tag::At, [position]) => Shown::At(heaps(position)?),
        (Tag::Reach, _) => reach(nodes)?,
        (Tag::Played, _) => Shown::Played(sample(nodes)?),
        (Tag::Could, _) => Shown::Could(sample(nodes)?),
        (Tag::Barred, _) => Shown::Barred(sample(nodes)?),
        (Tag::Over, _) => Shown::Over,
        (Tag::Winner, &[Node::Player(player)]) => Shown::Winner(player),
        _ => return None,
    })
}

/// «…то можно убрать половину или один камень».
pub(super) fn named_moves(nodes: &[Node]) -> Option<Vec<Shown>> {
    let mut shown = Vec::new();
    for node in nodes {
        let steps = moves::read(Tag::Move, tagged(node)?.1)?.into_iter().map(|offer| offer.effects[0].step);
        shown.extend(steps.map(|step| Shown::Could(Sample { step: Some(step), ..Sample::default() })));
    }
    Some(shown)
}

/// A list of several results is taken to be complete, and so is one that says «только».
fn reach(nodes: &[Node]) -> Option<Shown> {
    let mut results = Vec::new();
    let mut is_complete = false;
    let mut announced = None;
    for node in nodes {
        match tagged(node)? {
            (Tag::All, _) => is_complete = true,
            (Tag::Count, count) => announced = Some(number(count)?),
            _ => results.push(heaps(node)?),
        }
    }
    is_complete |= results.len() > 1;
    announced
        .is_none_or(|count| count == results.len() as i64)
        .then_some(Shown::Reach { results, is_complete })
}

fn heaps(position: &Node) -> Option<Vec<i64>> {
    starts::position(position)?.iter().map(|term| term.unknown.is_none().then_some(term.constant)).collect()
}

fn sample(nodes: &[Node]) -> Option<Sample> {
    let mut sample = Sample::default();
    for node in nodes {
        if let Node::Player(player) = node {
            sample.player.get_or_insert(*player);
            continue;
        }
        match tagged(node)? {
            (Tag::Position, _) => super::agree(&mut sample.heaps, heaps(node)?)?,
            (Tag::Move, inner) => match &moves::read(Tag::Move, inner)?[..] {
                [only] => super::agree(&mut sample.step, only.effects[0].step)?,
                _ => return None,
            },
            (Tag::Because, [condition]) => {
                if let [Test::Exactly(stones)] = Condition::read(condition)?.tests[..] {
                    super::agree(&mut sample.heaps, vec![stones])?;
                }
            }
            _ => return None,
        }
    }
    Some(sample)
}
