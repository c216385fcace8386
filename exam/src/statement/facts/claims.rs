//! What a question requires of the play: who wins, how surely, and when.

use super::{Asked, agree, number, numbers, tagged};
use crate::statement::grammar::{Node, Tag};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Person {
    /// By their place among the names.
    Named(usize),
    /// By their place in the order of play, from 0.
    InOrder(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// Whatever the opponent does.
    Surely,
    /// «Выигрывает», and no word of the opponent's play.
    Does,
    /// «Может выиграть», and no word of the opponent's play.
    Can,
    /// «Выиграл», in some game that was played.
    Did,
    /// After a bad move of the opponent.
    ByLuck { is_past: bool },
}

/// In the winner's own moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// «Вторым ходом». «Первым или вторым ходом» begins at 0, since the opponent may have to lose at once.
    At { first: i64, last: i64 },
    /// «За два хода», which some mean as exactly two and some as at most two.
    In(i64),
    /// The winner's one move itself ended the game.
    AtOnce,
    /// «Следующим ходом», which is clear only of the player who moves second.
    Reply,
    /// «Раньше» than the win that has been spoken of.
    Sooner,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Claim {
    /// `None` for whoever the claim before was about.
    pub subject: Option<Person>,
    /// Whom the claim names as the opponent.
    pub foe: Option<Person>,
    pub is_denied: bool,
    pub manner: Manner,
    pub timing: Option<Timing>,
}

/// No question looks further ahead.
const MAX_MOVES: i64 = 20;

impl Person {
    pub(super) fn read(node: &Node) -> Option<Self> {
        match node {
            Node::Player(player) => Some(Self::Named(*player)),
            Node::Tagged(Tag::InOrder, inner) => number(inner)
                .filter(|place| (1..=2).contains(place))
                .map(|place| Self::InOrder(place as usize - 1)),
            _ => None,
        }
    }
}

pub(super) fn read(nodes: &[Node]) -> Option<Claim> {
    let mut subject = None;
    let mut foe = None;
    let mut timing = None;
    let mut marks = Vec::new();
    let allowed =
        nodes.iter().filter_map(tagged).filter(|(tag, _)| *tag == Tag::Allowing).flat_map(|(_, inner)| inner);
    for node in nodes.iter().chain(allowed) {
        if let Some(person) = Person::read(node) {
            agree(&mut subject, person)?;
            continue;
        }
        let (tag, inner) = tagged(node)?;
        match tag {
            Tag::At | Tag::In | Tag::Within | Tag::Under | Tag::AtOnce | Tag::Reply | Tag::Sooner => {
                agree(&mut timing, read_timing(tag, inner)?)?
            }
            Tag::Sure | Tag::Unlucky | Tag::AfterSome | Tag::Depending => {
                for node in inner {
                    match node {
                        Node::Number(1) => {}
                        _ => agree(&mut foe, Person::read(tagged(node)?.1.first()?)?)?,
                    }
                }
            }
            _ => {}
        }
        marks.push(tag);
        marks.extend(inner.iter().filter_map(tagged).map(|(tag, _)| tag).filter(|tag| *tag == Tag::Neither));
    }
    let has = |tag| marks.contains(&tag);
    let is_denied = has(Tag::Not);
    let is_sure = has(Tag::Sure) || has(Tag::Strategy);
    let is_lucky = has(Tag::Unlucky) || has(Tag::AfterSome) && has(Tag::Did);
    let is_muddled = is_lucky && (is_sure || is_denied)
        // «Выигрывает после хода Пети» may mean at once, or in the end.
        || has(Tag::AfterSome) && !is_lucky && timing.is_none()
        || has(Tag::Bare) && !has(Tag::Allowing)
        || has(Tag::Neither) && !is_denied
        || is_denied && has(Tag::Did)
        || has(Tag::Depending) && !matches!(timing, Some(Timing::At { first: 0, last: 2.. }))
        || subject.is_some() && subject == foe;
    let manner = match () {
        () if is_muddled => return None,
        () if is_lucky => Manner::ByLuck { is_past: has(Tag::Did) },
        () if is_sure || is_denied => Manner::Surely,
        () if has(Tag::Did) => Manner::Did,
        () if has(Tag::Can) || has(Tag::Able) || has(Tag::AfterSome) => Manner::Can,
        () => Manner::Does,
    };
    Some(Claim { subject, foe, is_denied, manner, timing })
}

fn read_timing(tag: Tag, nodes: &[Node]) -> Option<Timing> {
    let moves = numbers(nodes.strip_prefix(&super::only(nodes, Tag::Neither)[..])?)?;
    if moves.iter().any(|count| !(0..=MAX_MOVES).contains(count))
        || moves.windows(2).any(|pair| pair[1] != pair[0] + 1)
    {
        return None;
    }
    Some(match (tag, &moves[..]) {
        (Tag::AtOnce, _) => Timing::AtOnce,
        (Tag::Reply, _) => Timing::Reply,
        (Tag::Sooner, _) => Timing::Sooner,
        (Tag::In, &[count @ (2..)]) => Timing::In(count),
        (Tag::Within, &[last]) => Timing::At { first: 0, last },
        (Tag::Under, &[count @ (2..)]) => Timing::At { first: 0, last: count - 1 },
        (Tag::At | Tag::In, &[1, .., last]) => Timing::At { first: 0, last },
        (Tag::At | Tag::In, _) => Timing::At { first: *moves.first()?, last: *moves.last()? },
        _ => return None,
    })
}

pub(super) fn choice(nodes: &[Node]) -> Option<Asked> {
    let loser = Person::read(nodes.first()?)?;
    Some(Asked::Choice { loser, winner: Person::read(nodes.get(1)?)?, is_first_or_second: nodes.len() > 2 })
}

pub(super) fn winning_moves(nodes: &[Node]) -> Option<Asked> {
    let count =
        nodes.iter().find_map(|node| number(std::slice::from_ref(node))).filter(|count| *count > 0)?;
    let are_in_time = !super::only(nodes, Tag::In).is_empty();
    Some(Asked::WinningMoves { owner: nodes.iter().find_map(Person::read), count, are_in_time })
}
