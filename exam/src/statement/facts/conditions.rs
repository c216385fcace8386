//! Conditions on the heaps.

use super::{agree, number, tagged};
use crate::statement::grammar::{Node, Tag};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// «В куче», or nothing at all. It is clear only where there is one heap.
    Unsaid,
    Total,
    Product,
    Difference,
    /// Of a chip from the origin.
    SquaredDistance,
    Any,
    Each,
    Larger,
    Smaller,
    /// Counted from 0.
    Heap(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    AtLeast(i64),
    AtMost(i64),
    Exactly(i64),
    Not(i64),
    Remainder {
        divisor: i64,
        remainder: i64,
        is_wanted: bool,
    },
    Prime,
    /// The heaps are equal.
    Level,
    /// It is at least, or else at most, an unknown; or if `is_strict`, beyond it.
    Goal {
        letter: char,
        rises: bool,
        is_strict: bool,
    },
}

/// All of `tests` hold of the measure.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Condition {
    pub measure: Measure,
    pub tests: Vec<Test>,
}

impl Test {
    pub fn multiple_of(divisor: i64) -> Self {
        Self::Remainder { divisor, remainder: 0, is_wanted: true }
    }

    pub fn negated(self) -> Option<Self> {
        Some(match self {
            Self::AtLeast(least) => Self::AtMost(least - 1),
            Self::AtMost(most) => Self::AtLeast(most + 1),
            Self::Exactly(number) => Self::Not(number),
            Self::Not(number) => Self::Exactly(number),
            Self::Remainder { divisor, remainder, is_wanted } => {
                Self::Remainder { divisor, remainder, is_wanted: !is_wanted }
            }
            Self::Goal { letter, rises, is_strict } => {
                Self::Goal { letter, rises: !rises, is_strict: !is_strict }
            }
            Self::Prime | Self::Level => return None,
        })
    }

    /// `None` for a test that is not about one number.
    pub fn holds(self, value: i64) -> Option<bool> {
        Some(match self {
            Self::AtLeast(least) => value >= least,
            Self::AtMost(most) => value <= most,
            Self::Exactly(number) => value == number,
            Self::Not(number) => value != number,
            Self::Remainder { divisor, remainder, is_wanted } => (value % divisor == remainder) == is_wanted,
            Self::Prime | Self::Level | Self::Goal { .. } => return None,
        })
    }

    pub(super) fn read(tag: Tag, inner: &[Node]) -> Option<Vec<Self>> {
        Some(vec![match (tag, inner) {
            (Tag::Not, [test]) => {
                let (tag, inner) = tagged(test)?;
                let [test] = Self::read(tag, inner)?[..] else { return None };
                test.negated()?
            }
            (Tag::Between, &[Node::Number(least), Node::Number(most)]) => {
                return Some(vec![Self::AtLeast(least), Self::AtMost(most)]);
            }
            (Tag::AtLeast | Tag::Above | Tag::AtMost | Tag::Below, &[Node::Letter(letter)]) => Self::Goal {
                letter,
                rises: matches!(tag, Tag::AtLeast | Tag::Above),
                is_strict: matches!(tag, Tag::Above | Tag::Below),
            },
            (Tag::Remainder, &[Node::Number(divisor @ 2..), Node::Number(remainder)])
                if remainder < divisor =>
            {
                Self::Remainder { divisor, remainder, is_wanted: true }
            }
            (Tag::Remainder, [Node::Tagged(Tag::Left, left), divisor]) => {
                return Self::read(tag, &[divisor.clone(), left.first()?.clone()]);
            }
            (Tag::Prime, _) => Self::Prime,
            (Tag::Level, _) => Self::Level,
            (Tag::Multiple, &[Node::Number(divisor @ 2..)]) => Self::multiple_of(divisor),
            (Tag::LastDigit, &[Node::Number(remainder @ 0..10)]) => {
                Self::Remainder { divisor: 10, remainder, is_wanted: true }
            }
            _ => Self::compared(tag, number(inner)?)?,
        }])
    }

    pub(super) fn compared(relation: Tag, number: i64) -> Option<Self> {
        Some(match relation {
            Tag::AtLeast => Self::AtLeast(number),
            Tag::Above => Self::AtLeast(number + 1),
            Tag::AtMost => Self::AtMost(number),
            Tag::Below => Self::AtMost(number - 1),
            Tag::Exactly => Self::Exactly(number),
            _ => return None,
        })
    }
}

impl Condition {
    pub(super) fn read(node: &Node) -> Option<Self> {
        let (Tag::Condition, nodes) = tagged(node)? else { return None };
        let mut measure = None;
        let mut is_plural = false;
        let mut is_both = false;
        let mut tests = Vec::new();
        let is_of_distance = !super::only(nodes, Tag::Distance).is_empty();
        let nodes = if is_of_distance { squared(nodes)? } else { nodes.to_vec() };
        for node in &nodes {
            match tagged(node)? {
                (Tag::Heaps, _) => is_plural = true,
                (Tag::Both, _) => is_both = true,
                (Tag::Total, _) => agree(&mut measure, Measure::Total)?,
                (Tag::Product, _) => agree(&mut measure, Measure::Product)?,
                (Tag::Difference, _) => agree(&mut measure, Measure::Difference)?,
                (Tag::Distance, _) => agree(&mut measure, Measure::SquaredDistance)?,
                (Tag::Any, _) => agree(&mut measure, Measure::Any)?,
                (Tag::Each, _) => agree(&mut measure, Measure::Each)?,
                (Tag::Larger, _) => agree(&mut measure, Measure::Larger)?,
                (Tag::Smaller, _) => agree(&mut measure, Measure::Smaller)?,
                (Tag::Nth, &[Node::Number(place @ 1..=6)]) => {
                    agree(&mut measure, Measure::Heap(place as usize - 1))?
                }
                (tag, inner) => tests.extend(Test::read(tag, inner)?),
            }
        }
        tests.sort_unstable();
        if tests.len() > 1 && tests.iter().any(|test| matches!(test, Test::Exactly(_))) {
            return None;
        }
        let measure = match measure {
            None if tests == [Test::Level] => Measure::Total,
            _ if tests.contains(&Test::Level) => return None,
            Some(measure) => measure,
            // «В обеих кучах не менее 10» may be said of the total or of each.
            None if is_both => Measure::Unsaid,
            None if is_plural => Measure::Total,
            None => Measure::Unsaid,
        };
        Some(Self { measure, tests })
    }

    pub fn negated(&self) -> Option<Self> {
        let [test] = self.tests[..] else { return None };
        let measure = match self.measure {
            Measure::Any => Measure::Each,
            Measure::Each => Measure::Any,
            other => other,
        };
        Some(Self { measure, tests: vec![test.negated()?] })
    }
}

/// Comparisons of a distance, as those of its square, which is whole.
fn squared(nodes: &[Node]) -> Option<Vec<Node>> {
    let square = |node: &Node| match node {
        Node::Number(number) => Some(Node::Number(number.checked_mul(*number)?)),
        Node::Tagged(Tag::Distance, _) => Some(node.clone()),
        Node::Tagged(tag @ (Tag::Not | Tag::AtLeast | Tag::Above | Tag::AtMost | Tag::Below), inner) => {
            Some(Node::Tagged(*tag, squared(inner)?.into()))
        }
        _ => None,
    };
    nodes.iter().map(square).collect()
}
