//! Starts, and bounds on their unknowns.

use super::{Condition, Start, Test, tagged};
use crate::statement::grammar::{Node, Tag};

/// `factor * letter + constant`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub letter: Option<char>,
    pub factor: i64,
    pub constant: i64,
}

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

impl Term {
    pub fn number(constant: i64) -> Self {
        Self { letter: None, factor: 0, constant }
    }

    pub fn unknown(letter: char) -> Self {
        Self { letter: Some(letter), factor: 1, constant: 0 }
    }

    pub(super) fn read(node: &Node) -> Option<Self> {
        let (Tag::Term, nodes) = tagged(node)? else { return None };
        let (factor, rest) = match nodes {
            &[Node::Number(constant)] => return Some(Self::number(constant)),
            [Node::Number(factor @ 1..=1000), rest @ ..] => (*factor, rest),
            rest => (1, rest),
        };
        let (letter, constant) = match *rest {
            [Node::Letter(letter)] => (letter, 0),
            [Node::Letter(letter), Node::Number(added)] => (letter, added),
            [Node::Letter(letter), Node::Tagged(Tag::Minus, _), Node::Number(taken)] => (letter, -taken),
            _ => return None,
        };
        Some(Self { letter: Some(letter), factor, constant })
    }
}

pub(super) fn position(node: &Node) -> Option<Vec<Term>> {
    tagged(node)?.1.iter().map(Term::read).collect()
}

pub(super) fn read(tag: Tag, nodes: &[Node]) -> Option<Vec<Start>> {
    match (tag, nodes) {
        (Tag::Start, _) => start(nodes),
        // With no word such as «вначале», only an unknown tells a start from an example.
        (Tag::Lettered, [inner]) => start(tagged(inner)?.1).filter(|facts| facts.iter().any(has_unknown)),
        (Tag::Chain, _) => chain(nodes),
        (Tag::Filter, [Node::Letter(letter), condition]) => match Condition::read(condition)?.tests[..] {
            [test @ (Test::Remainder { .. } | Test::Not(_))] => Some(vec![Start::Filter(*letter, test)]),
            _ => None,
        },
        (Tag::Whole, _) => Some(Vec::new()),
        _ => None,
    }
}

fn has_unknown(fact: &Start) -> bool {
    match fact {
        Start::Heaps(Heaps::Listed(terms)) => terms.iter().any(|term| term.letter.is_some()),
        Start::Heaps(Heaps::Each(term) | Heaps::One(_, term)) => term.letter.is_some(),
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
    let (Tag::Chain, links) = tagged(amount)? else { return Term::read(amount) };
    bounds.extend(
        chain(links)
            .filter(|facts| !matches!(facts[..], [Start::Bound(Bound { test: Test::Exactly(_), .. })]))?,
    );
    position(links.first()?)?.pop()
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
            (_, [Term { letter: None, constant, .. }]) => (&left, relation, *constant),
            ([Term { letter: None, constant, .. }], _) => (&right, mirrored(relation), *constant),
            _ => return None,
        };
        let test = Test::compared(relation, number)?;
        sum.iter().any(|term| term.letter.is_some()).then(|| Start::Bound(Bound { sum: sum.clone(), test }))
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
