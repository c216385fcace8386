//! The lines of play that show a pupil why a value is in a question's set.

use super::reading::{Opening, Reading, Requirement, Side};
use super::{Explanation, Line, with_exam};
use crate::catalogue::statement as say;
use foregone_engine::Outcome;
use foregone_workbench::error::Result;
use foregone_workbench::session::tuple;
use foregone_workbench::{Session, Text, Turn, Watcher};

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
    let letters: Vec<char> = opening.unknowns.iter().map(|unknown| unknown.letter).collect();
    let values =
        if member.is_empty() { String::new() } else { format!("{} = {}", tuple(&letters), tuple(member)) };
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
            let heading = match requirement {
                Requirement::Forced(win) if win.side == Side::First => {
                    let opening = lines[0][0].clone();
                    lines = with_replies(session, &opening, plies)?;
                    say::winning_move(&opening.player, Text::by(|language| opening.step.show(language)))
                }
                Requirement::Forced(_) => say::every_move_is_answered(&exam.players[1]),
                Requirement::WinningMoves { .. } => say::such_moves(),
                _ => say::such_a_game(),
            };
            let lines =
                lines.into_iter().map(|turns| concluded(session, turns, plies)).collect::<Result<_>>()?;
            Ok(Some(Explanation { values: values.clone(), start: start.clone(), heading, lines }))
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

/// `turns`, with what they come to.
fn concluded(session: &mut Session<'_>, turns: Vec<Turn>, plies: u64) -> Result<Line> {
    let Some(last) = turns.last() else { return Ok(Line { turns, result: Text::default() }) };
    let position = &last.step.position.slots;
    let Some(outcome) = session.ask(|analysis| analysis.outcome_within(position, plies))? else {
        return Ok(Line { turns, result: Text::default() });
    };
    let winner = &session.players()[usize::from(last.is_first_player == outcome.is_win())];
    let result = match outcome.winner_moves() {
        _ if outcome.plies() == Some(0) => say::game_over(winner),
        Some(0) => say::every_reply_loses(winner),
        Some(1) => say::wins_next_move(winner),
        moves => moves.map(|moves| say::wins_in_more_moves(winner, moves)).unwrap_or_default(),
    };
    Ok(Line { turns, result })
}
