//! Moves, and how their divisions round.

use super::{Condition, Measure, Rule, Test, agree, number, numbers, tagged};
use crate::Whose;
use crate::statement::grammar::{Node, Tag};

/// The most amounts that «от … до …» may stand for.
const MAX_AMOUNTS: i64 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    /// The move is available only where the result is whole.
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Add {
        least: i64,
        most: i64,
    },
    Take {
        least: i64,
        most: i64,
    },
    AddOther,
    /// `is_part` is for «убрать треть», where a rounding could be of what is taken or of what is left.
    Scale {
        times: i64,
        over: i64,
        rounding: Option<Rounding>,
        is_part: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Unsaid,
    Any,
    /// Counted from 0.
    Heap(usize),
    Larger,
    Smaller,
    /// Every heap at once.
    Each,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    pub change: Change,
    pub target: Target,
}

/// What one move does: to one heap, or to the first and to the second.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Move(pub Vec<Part>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RoundingNote {
    pub rounding: Rounding,
    /// The divisor, where the note names one.
    pub divisor: Option<i64>,
}

pub(super) fn whose(node: &Node) -> Option<Whose> {
    match tagged(node)?.0 {
        Tag::Own => Some(Whose::Own),
        Tag::Theirs => Some(Whose::Opponent),
        _ => None,
    }
}

impl Change {
    fn scale(times: i64, over: i64, is_part: bool) -> Option<Self> {
        let common =
            (1..=times.min(over).min(1000)).rev().find(|factor| times % factor == 0 && over % factor == 0)?;
        let rounding = (over == common).then_some(Rounding::Exact);
        (times != over).then_some(Self::Scale {
            times: times / common,
            over: over / common,
            rounding,
            is_part,
        })
    }

    fn step(grows: bool, least: i64, most: i64) -> Option<Self> {
        (1 <= least && (0..MAX_AMOUNTS).contains(&(most - least))).then_some(if grows {
            Self::Add { least, most }
        } else {
            Self::Take { least, most }
        })
    }

    /// Takes in a note, if this is a division that it can be about.
    pub fn round(&mut self, note: RoundingNote) -> Option<()> {
        let Self::Scale { times, over: over @ 2.., rounding, is_part } = self else { return None };
        let is_clear = !*is_part || note.rounding == Rounding::Exact;
        let is_named = note.divisor.is_none_or(|divisor| divisor == *over && *times == 1);
        if is_clear && is_named { agree(rounding, note.rounding) } else { None }
    }

    /// Takes in «если…», where that only says when the move is possible at all.
    fn require(&mut self, needs: &Node) -> Option<()> {
        let tests = match tagged(needs)? {
            (Tag::Possible, _) => None,
            _ => Some(Condition::read(needs).filter(|condition| condition.measure == Measure::Unsaid)?.tests),
        };
        match *self {
            Self::Take { least, most } => {
                tests.is_none_or(|tests| least == most && tests == [Test::AtLeast(least)]).then_some(())
            }
            Self::Scale { over, .. } if tests.is_none_or(|tests| tests == [Test::multiple_of(over)]) => {
                self.round(RoundingNote { rounding: Rounding::Exact, divisor: None })
            }
            _ => None,
        }
    }
}

/// The moves that one verb stands for.
pub(super) fn read(nodes: &[Node]) -> Option<Vec<Move>> {
    let mut parts = parts(nodes, None)?;
    // «1 (один) камень» names one amount twice.
    parts.dedup();
    Some(parts.into_iter().map(|part| Move(vec![part])).collect())
}

fn parts(nodes: &[Node], mut grows: Option<bool>) -> Option<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::new();
    let mut common = None;
    let mut needs = Vec::new();
    let mut is_choice = false;
    for node in nodes {
        match tagged(node)? {
            (tag @ (Tag::Add | Tag::Take), _) => grows = Some(tag == Tag::Add),
            (Tag::Either, _) => is_choice = true,
            (Tag::Likewise, _) => {}
            (Tag::Needs, [condition]) => needs.push(condition),
            (Tag::Share, inner) => {
                // «Добавить в меньшую кучу один камень или три камня»: a heap that is named once holds on.
                let inherited = parts.last().map_or(common.unwrap_or(Target::Unsaid), |part| part.target);
                parts.extend(share(inner, grows?, inherited)?);
            }
            (tag, inner) => agree(&mut common, target(tag, inner)?)?,
        }
    }
    // So does one that is named last: «добавить один или три камня в любую кучу».
    let last = parts.last()?.target;
    parts.iter_mut().filter(|part| part.target == Target::Unsaid).for_each(|part| part.target = last);
    // With no «или», «из первой кучи 3 камня, из второй 4» may be one move or two.
    if !is_choice && parts.iter().any(|part| part.target != last) {
        return None;
    }
    for condition in needs {
        let [part] = &mut parts[..] else { return None };
        part.change.require(condition)?;
    }
    Some(parts)
}

fn share(nodes: &[Node], grows: bool, inherited: Target) -> Option<Vec<Part>> {
    let mut changes = Vec::new();
    let mut named = None;
    let mut is_floored = false;
    for node in nodes {
        let (tag, inner) = tagged(node)?;
        match (tag, &numbers(inner).unwrap_or_default()[..]) {
            (Tag::Amount, &[amount]) => changes.push(Change::step(grows, amount, amount)?),
            (Tag::Span, &[least, most]) => changes.push(Change::step(grows, least, most)?),
            (Tag::Limits, _) => changes.push(limits(inner, grows)?),
            (Tag::Other, _) if grows => changes.push(Change::AddOther),
            (Tag::Times, &[factor, ref over @ ..]) => {
                let over = *over.first().unwrap_or(&1);
                let change = if grows {
                    Change::scale(factor, over, false)
                } else {
                    Change::scale(over, factor, false)
                };
                changes.push(change.filter(|_| factor > over)?);
            }
            (Tag::Part, &[share, of]) => {
                changes.push(Change::scale(if grows { of + share } else { of - share }, of, true)?)
            }
            (Tag::Left, &[share, of]) if share < of => changes.push(Change::scale(share, of, false)?),
            (Tag::Floor, _) => is_floored = true,
            // A heap that is named twice is where stones come from and where they go.
            _ if named.is_some() => return None,
            _ => named = Some(target(tag, inner)?),
        }
    }

    if is_floored {
        changes
            .iter_mut()
            .try_for_each(|change| change.round(RoundingNote { rounding: Rounding::Down, divisor: None }))?;
    }
    Some(changes.into_iter().map(|change| Part { change, target: named.unwrap_or(inherited) }).collect())
}

fn limits(nodes: &[Node], grows: bool) -> Option<Change> {
    let mut least = None;
    let mut most = None;
    for node in nodes {
        let (tag, inner) = tagged(node)?;
        agree(if tag == Tag::AtLeast { &mut least } else { &mut most }, number(inner)?)?;
    }
    Change::step(grows, least.unwrap_or(1), most?)
}

fn target(tag: Tag, inner: &[Node]) -> Option<Target> {
    Some(match (tag, inner) {
        (Tag::AnyHeap, _) => Target::Any,
        (Tag::Nth, &[Node::Number(place @ 1..=6)]) => Target::Heap(place as usize - 1),
        (Tag::Larger, _) => Target::Larger,
        (Tag::Smaller, _) => Target::Smaller,
        (Tag::Each, _) => Target::Each,
        _ => return None,
    })
}

/// «Убрать из первой кучи 3 камня и из второй 4». Other moves that are joined by «и» are not read.
pub(super) fn together(nodes: &[Node]) -> Option<Move> {
    let mut all: Vec<Part> = Vec::new();
    for node in nodes {
        match tagged(node)? {
            (Tag::Rounding, inner) => all.last_mut()?.change.round(rounding(Tag::Rounding, inner)?)?,
            (_, inner) => {
                let grows = all.last().and_then(|part| match part.change {
                    Change::Add { .. } => Some(true),
                    Change::Take { .. } => Some(false),
                    _ => None,
                });
                let [part] = parts(inner, grows)?[..] else { return None };
                all.push(part);
            }
        }
    }
    if all.first()?.target == Target::Heap(1) {
        all.reverse();
    }
    all.iter().map(|part| part.target).eq([Target::Heap(0), Target::Heap(1)]).then_some(Move(all))
}

pub(super) fn rounding(tag: Tag, nodes: &[Node]) -> Option<RoundingNote> {
    let mut rounding = (tag == Tag::WholeOnly).then_some(Rounding::Exact);
    let mut divisor = None;
    for node in nodes {
        match tagged(node)? {
            (Tag::Down, _) => agree(&mut rounding, Rounding::Down)?,
            (Tag::Up, _) => agree(&mut rounding, Rounding::Up)?,
            (Tag::By, inner) => agree(&mut divisor, number(inner)?)?,
            (Tag::Uneven, [condition]) => match Condition::read(condition)?.tests[..] {
                [Test::Remainder { divisor: named, remainder: 0, is_wanted: false }] => {
                    agree(&mut divisor, named)?
                }
                _ => return None,
            },
            _ => return None,
        }
    }
    Some(RoundingNote { rounding: rounding?, divisor })
}

/// «Делить пополам можно, только если число чётно».
pub(super) fn only_if(named: &[Node], condition: &Node) -> Option<RoundingNote> {
    let Condition { measure: Measure::Unsaid, tests } = Condition::read(condition)? else { return None };
    let [Test::Remainder { divisor, remainder: 0, is_wanted: true }] = tests[..] else { return None };
    let is_that_division = |node: &Node| match tagged(node)? {
        (Tag::Times, inner) => (number(inner)? == divisor).then_some(()),
        (Tag::Move, inner) => match parts(inner, None)?[..] {
            [Part { change: Change::Scale { times: 1, over, .. }, target: Target::Unsaid }] => {
                (over == divisor).then_some(())
            }
            _ => None,
        },
        _ => None,
    };
    named.iter().try_for_each(is_that_division)?;
    Some(RoundingNote { rounding: Rounding::Exact, divisor: Some(divisor) })
}

pub(super) fn when_level(nodes: &[Node]) -> Option<Rule> {
    let mut moves = Vec::new();
    let mut banned = None;
    for node in nodes {
        match tagged(node)? {
            (Tag::Move, inner) => moves.extend(read(inner)?),
            (Tag::Banned, inner) => banned = Some(number(inner)?),
            _ => return None,
        }
    }
    Some(Rule::WhenLevel { moves, banned })
}
