//! Starts, and bounds on their unknowns.

use super::{Condition, Start, Test, tagged};
use crate::statement::grammar::{Node, Tag};
use foregone_workbench::input::Term;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Heaps {
    Listed(Vec<Term>),
    /// The same in every heap.
    Each(Term),
    /// One heap, counted from 0.
    One(usize, Term),
}

/// A test of the sum of some terms.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bound {
    pub sum: Vec<Term>,
    pub test: Test,
}

fn term(node: &Node) -> Option<Term> {
    let (Tag::Term, nodes) = tagged(node)? else { return None };
    let (factor, letter, rest) = match *nodes {
        [Node::Number(constant)] => return Some(Term::number(constant)),
        [Node::Letter(letter), Node::Tagged(Tag::Times, _), Node::Number(factor @ 1..=1000)] => {
            (factor, letter, &[][..])
        }
        [Node::Number(factor @ 1..=1000), Node::Letter(letter), ref rest @ ..] => (factor, letter, rest),
        [Node::Letter(letter), ref rest @ ..] => (1, letter, rest),
        _ => return None,
    };
    let constant = match *rest {
        [] => 0,
        [Node::Number(added)] => added,
        [Node::Tagged(Tag::Minus, _), Node::Number(taken)] => -taken,
        _ => return None,
    };
    Some(Term { unknown: Some(letter), factor, constant })
}

/// «(6, 33) и (8, 32)», or «S = 10, 11».
pub(super) fn cases(nodes: &[Node]) -> Option<Vec<Start>> {
    if let [Node::Letter(letter), values @ ..] = nodes {
        let fixed =
            |value| Start::Bound(Bound { sum: vec![Term::bare(*letter)], test: Test::Exactly(value) });
        return Some(super::numbers(values)?.into_iter().map(fixed).collect());
    }
    nodes.iter().map(|node| Some(Start::Heaps(Heaps::Listed(position(node)?)))).collect()
}

pub(super) fn position(node: &Node) -> Option<Vec<Term>> {
    tagged(node)?.1.iter().map(term).collect()
}

pub(super) fn read(tag: Tag, nodes: &[Node]) -> Option<Vec<Start>> {
    match (tag, nodes) {
        (Tag::Start, _) => start(nodes),
        // With no word such as «вначале», only an unknown tells a start from an example.
        (Tag::Lettered, [inner]) => start(tagged(inner)?.1).filter(|facts| facts.iter().any(has_unknown)),
        (Tag::Chain, _) => chain(nodes),
        (Tag::Filter, [Node::Letter(letter), condition]) => match Condition::read(condition)?.tests[..] {
            [test @ (Test::Remainder { .. } | Test::Not(_))] => Some(vec![Start::Filter(*letter, test)]),
            [least @ Test::AtLeast(_), most @ Test::AtMost(_)] => Some(
                [least, most].map(|test| Start::Bound(Bound { sum: vec![Term::bare(*letter)], test })).into(),
            ),
            _ => None,
        },
        (Tag::Whole, _) => Some(Vec::new()),
        (Tag::AtLeast, _) => {
            let natural =
                |letter| Start::Bound(Bound { sum: vec![Term::bare(letter)], test: Test::AtLeast(1) });
            nodes
                .iter()
                .map(|node| if let Node::Letter(letter) = node { Some(natural(*letter)) } else { None })
                .collect()
        }
        _ => None,
    }
}

fn has_unknown(fact: &Start) -> bool {
    match fact {
        Start::Heaps(Heaps::Listed(terms)) => terms.iter().any(|term| term.unknown.is_some()),
        Start::Heaps(Heaps::Each(term) | Heaps::One(_, term)) => term.unknown.is_some(),
        _ => false,
    }
}

fn start(nodes: &[Node]) -> Option<Vec<Start>> {
    let mut facts = Vec::new();
    for node in nodes {
        let (tag, inner) = tagged(node)?;
        if tag == Tag::Position {
            facts.push(Start::Heaps(Heaps::Listed(position(node)?)));
            continue;
        }
        let mut bounds = Vec::new();
        let term = held(inner.iter().find(|node| tagged(node).is_some())?, &mut bounds)?;
        facts.push(Start::Heaps(match inner.iter().find(|node| tagged(node).is_none()) {
            _ if tag == Tag::Each => Heaps::Each(term),
            Some(&Node::Number(place @ 1..=6)) => Heaps::One(place as usize - 1, term),
            None if nodes.len() == 1 => Heaps::Listed(vec![term]),
            _ => return None,
        }));
        facts.extend(bounds);
    }
    Some(facts)
}

/// «S» or «S ≥ 3», as what a heap holds.
fn held(amount: &Node, bounds: &mut Vec<Start>) -> Option<Term> {
    let (Tag::Chain, links) = tagged(amount)? else { return term(amount) };
    bounds.extend(
        chain(links)
            .filter(|facts| !matches!(facts[..], [Start::Bound(Bound { test: Test::Exactly(_), .. })]))?,
    );
    links.iter().filter_map(position).flatten().find(|term| term.unknown.is_some())
}

/// «1 ≤ S ≤ 45», as a bound for each of its signs.
fn chain(links: &[Node]) -> Option<Vec<Start>> {
    if let [sum, Node::Tagged(Tag::Between, ends)] = links {
        let sum = position(sum)?;
        let tests = Test::read(Tag::Between, ends)?;
        return Some(tests.into_iter().map(|test| Start::Bound(Bound { sum: sum.clone(), test })).collect());
    }
    let bound = |link: &[Node]| {
        let relation = tagged(&link[1])?.0;
        let left = position(&link[0])?;
        let right = position(&link[2])?;
        let (sum, relation, number) = match (&left[..], &right[..]) {
            (_, [Term { unknown: None, constant, .. }]) => (&left, relation, *constant),
            ([Term { unknown: None, constant, .. }], _) => (&right, mirrored(relation), *constant),
            _ => return None,
        };
        let test = Test::compared(relation, number)?;
        sum.iter().any(|term| term.unknown.is_some()).then(|| Start::Bound(Bound { sum: sum.clone(), test }))
    };
    let bounds: Vec<Start> = links.windows(3).step_by(2).map(bound).collect::<Option<_>>()?;
    let is_lower = |bound: &Start| matches!(bound, Start::Bound(Bound { test: Test::AtLeast(_), .. }));
    (bounds.len() == 1 || bounds.iter().filter(|bound| is_lower(bound)).count() == 1).then_some(bounds)
}

fn mirrored(relation: Tag) -> Tag {
    match relation {
        Tag::AtLeast => Tag::AtMost,
        Tag::AtMost => Tag::AtLeast,
        Tag::Above => Tag::Below,
        Tag::Below => Tag::Above,
        other => other,
    }
}
