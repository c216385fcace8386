//! The lines of play that show a program why a value is in a question's set. People get `teaching::explain`.

use super::reading::{Opening, Reading, Requirement, Side};
use super::{Explanation, with_exam};
use foregone_engine::Outcome;
use foregone_workbench::error::Result;
use foregone_workbench::{Session, Turn, Watcher};

/// One explanation for each thing that the question requires to happen.
pub fn of_member(
    member: &[i64],
    opening: &Opening,
    requirements: &[Requirement],
    reading: &Reading,
    watcher: &Watcher<'_>,
) -> Result<Vec<Explanation>> {
    let Some(fixed) = opening.at(member) else { return Ok(Vec::new()) };
    let start = fixed.start();
    let game = reading.request(&reading.game.readings[0], Some(&fixed));
    let mut explanations = Vec::new();
    for &requirement in
        requirements.iter().filter(|requirement| !matches!(requirement, Requirement::Denied(_)))
    {
        let query = requirement.query(reading.game.counts_losing_move);
        let plies = requirement.plies().map_or(u64::MAX, i64::unsigned_abs);
        explanations.extend(with_exam(&game, vec![query], watcher, |session, mut exam| {
            let Some(reason) = exam.sets.remove(0).reason else { return Ok(None) };
            let mut lines = reason.lines;
            if matches!(requirement, Requirement::Forced(win) if win.side == Side::First) {
                lines = with_replies(session, &lines[0][0], plies)?;
            }
            Ok(Some(Explanation { start: start.clone(), lines }))
        })?);
    }
    Ok(explanations)
}

/// A winning first move, followed by each reply and the winner's answer to it.
fn with_replies(session: &mut Session<'_>, opening: &Turn, plies: u64) -> Result<Vec<Vec<Turn>>> {
    let players = session.players();
    let mut lines = Vec::new();
    for reply in session.ask(|analysis| analysis.successors(&opening.step.position.slots))? {
        let answer = session.ask(|analysis| match analysis.outcome_within(&reply.position, plies)? {
            Some(win @ Outcome::Win { .. }) => analysis.best_move(&reply.position, win),
            _ => Ok(None),
        })?;
        let turn = |step, is_first_player: bool| Turn {
            player: players[usize::from(!is_first_player)].clone(),
            is_first_player,
            step: session.named(step),
        };
        lines.push(
            [opening.clone(), turn(reply, false)]
                .into_iter()
                .chain(answer.map(|step| turn(step, true)))
                .collect(),
        );
    }
    lines.extend(lines.is_empty().then(|| vec![opening.clone()]));
    Ok(lines)
}
