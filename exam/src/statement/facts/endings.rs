//! Who has won when play ends.

use super::{Condition, agree, tagged};
use crate::statement::grammar::{Node, Tag};

#[derive(Debug, Clone, PartialEq)]
pub enum Case {
    Always,
    When(Condition),
    Otherwise,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    pub case: Case,
    pub last_mover_wins: bool,
    /// Whether its verb is one of winning. With no verb, it is read as if it were.
    pub says_wins: Option<bool>,
    /// The ending, where it is named again: «…то есть первым получивший 46 или больше».
    pub reached: Option<Condition>,
    /// It is said of a player who has no move.
    pub is_about_stuck: bool,
}

pub(super) fn verdict(nodes: &[Node]) -> Option<Verdict> {
    let mut case = None;
    let mut reached = None;
    let mut wins = None;
    let mut who = None;
    let mut is_elliptic = false;
    for node in nodes {
        match tagged(node)? {
            (Tag::When, [condition]) => agree(&mut case, Case::When(Condition::read(condition)?))?,
            (Tag::Otherwise, _) => agree(&mut case, Case::Otherwise)?,
            (Tag::Reached, [condition]) => agree(&mut reached, Condition::read(condition)?)?,
            // «…а иначе его противник» has the verb of the clause before it.
            (Tag::Likewise, _) => is_elliptic = true,
            (tag @ (Tag::Wins | Tag::Loses), _) => agree(&mut wins, tag == Tag::Wins)?,
            (tag @ (Tag::Mover | Tag::Opponent | Tag::Stuck), _) => agree(&mut who, tag)?,
            _ => return None,
        }
    }
    Some(Verdict {
        case: case.unwrap_or(Case::Always),
        last_mover_wins: (is_elliptic || wins?) == (who? == Tag::Mover),
        says_wins: wins,
        reached,
        is_about_stuck: who? == Tag::Stuck,
    })
}
