//! Divides a text that holds several tasks, each with its rules before its questions.

use super::lines::{Entry, Line, introduces_players, lists_moves};
use super::sections::is_ask;
use crate::statement::facts::{Fact, Rule};

fn asks(entry: &Entry) -> bool {
    entry.has(is_ask) || entry.line().is_some_and(|line| line.read.is_err() && line.is_of_question())
}

/// Where the task begins whose rules go on at `at`: after the last question, at a heading or its players.
fn beginning(entries: &[Entry], at: usize) -> usize {
    let after = entries[..at]
        .iter()
        .rposition(|entry| entry.line().is_some_and(Line::is_of_question))
        .map_or(0, |last| last + 1);
    if !entries[..after].iter().any(|entry| entry.has(lists_moves)) {
        return after;
    }
    (after..=at)
        .find(|&at| entries[at].line().is_none() || entries[at].has(introduces_players))
        .unwrap_or(after)
}

/// `None` if it cannot be told which rules the questions belong to.
pub fn divided(mut entries: Vec<Entry>) -> Option<Vec<Vec<Entry>>> {
    let mut cuts = vec![0];
    for (at, entry) in entries.iter().enumerate() {
        let from = cuts[cuts.len() - 1];
        // Where the moves were not understood, the players still show that another game begins.
        let is_unread_rule = |entry: &Entry| entry.line().is_some_and(|line| line.read.is_err());
        let begins = entry.has(|fact| *fact == Fact::Rule(Rule::Moves))
            || entry.has(introduces_players)
                && entries[at..]
                    .iter()
                    .position(asks)
                    .is_some_and(|length| entries[at..at + length].iter().any(is_unread_rule));
        if begins && entries[from..at].iter().any(asks) {
            cuts.push(beginning(&entries, at).min(at));
        }
    }
    // Moves after the last question, with no players or questions of their own, change the game before them.
    if let [_, .., last] = cuts[..]
        && entries[..last].iter().any(|entry| entry.has(lists_moves))
        && !entries[last..].iter().any(|entry| asks(entry) || entry.has(introduces_players))
    {
        cuts.pop();
    }
    let mut tasks: Vec<Vec<Entry>> = cuts.into_iter().rev().map(|cut| entries.split_off(cut)).collect();
    tasks.reverse();
    let is_only_questions =
        !tasks[0].iter().any(|entry| entry.has(lists_moves) || entry.has(introduces_players));
    if is_only_questions && tasks.len() > 1 && !tasks[tasks.len() - 1].iter().any(asks) {
        let [questions, rules] = <[_; 2]>::try_from(tasks).ok()?;
        let rules = rules.into_iter().filter(|entry| entry.line().is_some());
        return Some(vec![rules.chain(questions).collect()]);
    }
    Some(tasks)
}
