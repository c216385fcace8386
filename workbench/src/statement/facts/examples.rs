//! What a worked example says can happen.

use super::{Change, Condition, Test, moves, number, starts, tagged};
use crate::statement::grammar::{Node, Tag};

#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    /// The example is now about these heaps.
    At(Vec<i64>),
    /// One move gives these. A list of several is taken to be complete.
    Reach(Vec<Vec<i64>>),
    /// The example goes on from this move.
    Played(Sample),
    Could(Sample),
    Barred(Sample),
    Over,
    Winner(usize),
}

/// A move, known by what it does, by where it leads, or by both.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Sample {
    pub player: Option<usize>,
    pub change: Option<Change>,
    pub heaps: Option<Vec<i64>>,
}

pub(super) fn read(tag: Tag, nodes: &[Node]) -> Option<Shown> {
    Some(match (tag, nodes) {
        (Tag::At, [position]) => Shown::At(heaps(position)?),
        (Tag::Reach, [Node::Tagged(Tag::Count, count), positions @ ..])
            if number(count)? == positions.len() as i64 =>
        {
            Shown::Reach(positions.iter().map(heaps).collect::<Option<_>>()?)
        }
        (Tag::Reach, positions) => Shown::Reach(positions.iter().map(heaps).collect::<Option<_>>()?),
        (Tag::Played, _) => Shown::Played(sample(nodes)?),
        (Tag::Could, _) => Shown::Could(sample(nodes)?),
        (Tag::Barred, _) => Shown::Barred(sample(nodes)?),
        (Tag::Over, _) => Shown::Over,
        (Tag::Winner, &[Node::Player(player)]) => Shown::Winner(player),
        _ => return None,
    })
}

fn heaps(position: &Node) -> Option<Vec<i64>> {
    starts::position(position)?.iter().map(|term| term.letter.is_none().then_some(term.constant)).collect()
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
            (Tag::Move, inner) => match &moves::read(inner)?[..] {
                [only] => super::agree(&mut sample.change, only.0[0].change)?,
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
