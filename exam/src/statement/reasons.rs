//! The lines of play that show a program why a value is in a question's set. People get `teaching::explain`.

use super::reading::{Requirement, Side};
use super::{Question, with_exam};
use crate::exam::evidence;
use foregone_engine::Outcome;
use foregone_workbench::analysis::Successor;
use foregone_workbench::{Result, Session, Watcher};
use serde_json::{Value, json};

/// For each start that the answer names, one for each thing that the question requires to happen.
pub fn of(question: &Question) -> Vec<Value> {
    let mut reasons = Vec::new();
    for game in question.witnesses.iter().map(|witness| &witness.game) {
        for &requirement in question.requirements.iter().filter(|it| !matches!(it, Requirement::Denied(_))) {
            let query = requirement.query(question.story.counts_losing_move);
            let lines =
                with_exam(game, vec![query], &Watcher::default(), |session, _| lines(session, requirement));
            let lines = lines.ok().filter(|lines| !lines.is_empty());
            reasons.extend(lines.map(|lines| json!({ "start": game.start, "lines": lines })));
        }
    }
    reasons
}

/// A winning first move is followed by each reply, and the winner's answer to that.
fn lines(session: &mut Session<'_>, requirement: Requirement) -> Result<Vec<Value>> {
    let loaded = session.loaded;
    let start: Vec<i64> = Session::start_for(loaded, &[]).collect();
    let mut lines = session.ask(|analysis| evidence(analysis, &loaded.queries[0].part, &start))?.lines;
    if let Some(opening) = lines.first().map(|line| line[0].clone())
        && matches!(requirement, Requirement::Forced(win) if win.side == Side::First)
    {
        let plies = requirement.plies().map_or(u64::MAX, i64::unsigned_abs);
        let replies = session.ask(|analysis| analysis.successors(&opening.position))?;
        lines = Vec::from_iter(replies.is_empty().then(|| vec![opening.clone()]));
        for reply in replies {
            let answer =
                session.ask(|analysis| match analysis.outcome_within(&reply.position, plies)? {
                    Some(win @ Outcome::Win { .. }) => analysis.best_move(&reply.position, win),
                    _ => Ok(None),
                })?;
            lines.push([opening.clone(), reply].into_iter().chain(answer).collect());
        }
    }
    let step = |step: &Successor| json!({ "move": session.label(step).en, "position": session.show(&step.position) });
    Ok(lines.iter().map(|line| line.iter().map(step).collect()).collect())
}
