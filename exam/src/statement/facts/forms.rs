//! The form in which an answer is asked for.

use super::{agree, number, starts, tagged};
use crate::statement::grammar::{Node, Tag};

/// Which members of the set are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    All,
    /// So many, with no word of which. The task takes it that there are no more.
    Just(usize),
    Least(usize),
    Greatest(usize),
    LeastAndGreatest,
    GreatestAndLeast,
}

/// What is made of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Count,
    Sum,
    Product,
    Difference,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sought {
    /// The value of the one unknown.
    Unknown(Option<char>),
    /// Pairs of values, with their letters if they are named.
    Pairs(Vec<char>),
    /// The stones in the one heap.
    Stones,
    Total,
    Heap(usize),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ask {
    pub pick: Pick,
    pub fold: Option<Fold>,
    pub sought: Sought,
    pub order: Option<Order>,
    /// What to write for an empty set.
    pub if_none: Option<i64>,
}

/// What «В ответе запишите…» adds.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Note {
    pub pick: Option<Pick>,
    pub fold: Option<Fold>,
    pub order: Option<Order>,
    /// How many numbers are to be written.
    pub count: Option<usize>,
    /// What to write for an empty set.
    pub if_none: Option<i64>,
}

/// The words that asks and notes share.
#[derive(Default)]
struct Wanted {
    extremes: Vec<Tag>,
    count: Option<usize>,
    fold: Option<Fold>,
    order: Option<Order>,
}

impl Wanted {
    fn take(&mut self, node: &Node) -> Option<()> {
        if let Node::Number(count @ 1..=100) = node {
            return agree(&mut self.count, *count as usize);
        }
        match tagged(node)?.0 {
            tag @ (Tag::Least | Tag::Greatest) => self.extremes.push(tag),
            Tag::Ascending => agree(&mut self.order, Order::Ascending)?,
            Tag::Descending => agree(&mut self.order, Order::Descending)?,
            Tag::Count if self.fold.is_none() => self.fold = Some(Fold::Count),
            Tag::Total if self.fold.is_none() => self.fold = Some(Fold::Sum),
            Tag::Product if self.fold.is_none() => self.fold = Some(Fold::Product),
            Tag::Difference if self.fold.is_none() => self.fold = Some(Fold::Difference),
            _ => return None,
        }
        Some(())
    }

    /// `Some(None)` if no extreme is named.
    fn extreme(&self) -> Option<Option<Pick>> {
        Some(Some(match (&self.extremes[..], self.count) {
            ([], _) => return Some(None),
            _ if self.fold == Some(Fold::Count) => return None,
            ([Tag::Least], count) => Pick::Least(count.unwrap_or(1)),
            ([Tag::Greatest], count) => Pick::Greatest(count.unwrap_or(1)),
            ([Tag::Least, Tag::Greatest], None | Some(2)) => Pick::LeastAndGreatest,
            ([Tag::Greatest, Tag::Least], None | Some(2)) => Pick::GreatestAndLeast,
            _ => return None,
        }))
    }
}

pub(super) fn ask(nodes: &[Node]) -> Option<Ask> {
    let mut wanted = Wanted::default();
    let mut sought = None;
    let mut marks = Vec::new();
    for node in nodes {
        match tagged(node) {
            Some((Tag::Letter, &[Node::Letter(letter)])) => {
                agree(&mut sought, Sought::Unknown(Some(letter)))?
            }
            Some((Tag::Pairs, inner)) => {
                let terms = inner.first().map_or(Some(Vec::new()), starts::position)?;
                agree(
                    &mut sought,
                    Sought::Pairs(terms.iter().map(|term| term.unknown).collect::<Option<_>>()?),
                )?;
            }
            Some((Tag::InTotal, _)) => agree(&mut sought, Sought::Total)?,
            Some((Tag::Nth, &[Node::Number(place @ 1..=6)])) => {
                agree(&mut sought, Sought::Heap(place as usize - 1))?
            }
            Some((tag @ (Tag::All | Tag::Single | Tag::Several | Tag::Stones), _)) => marks.push(tag),
            _ => wanted.take(node)?,
        }
    }
    let has = |tag| marks.contains(&tag);
    if wanted.fold.is_some() && has(Tag::Stones) {
        return None;
    }
    let is_many = has(Tag::All) || has(Tag::Several) || wanted.fold.is_some();
    let pick = match (wanted.extreme()?, wanted.count) {
        (Some(Pick::Least(1) | Pick::Greatest(1)), None) if wanted.fold.is_some() => return None,
        (Some(pick), _) => pick,
        (None, Some(count)) => Pick::Just(count),
        (None, None) if is_many => Pick::All,
        (None, None) => Pick::Just(1),
    };
    let unnamed = if has(Tag::Stones) { Sought::Stones } else { Sought::Unknown(None) };
    Some(Ask {
        pick,
        fold: wanted.fold,
        sought: sought.unwrap_or(unnamed),
        order: wanted.order,
        if_none: None,
    })
}

pub(super) fn note(nodes: &[Node]) -> Option<Note> {
    let mut note = Note::default();
    let mut is_aside = false;
    let mut wanted = Wanted::default();
    for node in nodes {
        match tagged(node) {
            Some((Tag::Fallback, inner)) => note.if_none = Some(number(inner)?),
            Some((Tag::Aside, _)) => is_aside = true,
            Some((Tag::Whole, _)) => {}
            _ => wanted.take(node)?,
        }
    }
    // A bare «укажите наименьшее значение» is an ask.
    let is_note = is_aside || wanted.order.is_some() || note.if_none.is_some();
    is_note.then_some(Note {
        pick: wanted.extreme()?,
        fold: wanted.fold,
        count: wanted.count,
        order: wanted.order,
        ..note
    })
}
