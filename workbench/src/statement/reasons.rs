//! The lines of play that show a pupil why a value is in a question's set.

use super::reading::{Meaning, Reading};
use super::{Explanation, with_exam};
use crate::catalogue::statement as say;
use crate::error::Result;
use crate::exam::Reason;
use crate::session::tuple;
use crate::{GameRequest, Session, Text, Turn, Watcher};
use foregone_engine::Outcome;

/// One explanation for each thing that the question requires to happen.
pub fn of_member(
    member: &[i64],
    meaning: &Meaning,
    reading: &Reading,
    watcher: &Watcher<'_>,
) -> Result<Vec<Explanation>> {
    let Meaning { queries, opening, .. } = meaning;
    let heaps: Vec<i64> = opening.heaps.iter().filter_map(|heap| opening.value(*heap, member)).collect();
    let start = heaps.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    let letters: Vec<char> = opening.unknowns.iter().map(|unknown| unknown.letter).collect();
    let values = format!("{} = {}", tuple(&letters), tuple(member));
    let game = GameRequest { start: Some(start.clone()), ..reading.request(&reading.game.readings[0], None) };
    with_exam(&game, queries.events.clone(), watcher, |session, exam| {
        let [first, second] = session.players();
        let mut explanations = Vec::new();
        for set in exam.sets {
            let Some(mut reason) = set.reason else { continue };
            let heading = match &reason.lines[0][..] {
                _ if set.query.starts_with('!') => say::cannot_be_forced(),
                _ if reason.covers_every_move => say::every_move_is_answered(&second),
                _ if set.query.starts_with("some_move") => say::such_a_game(),
                [opening, ..] => {
                    let heading = say::winning_move(&first, Text::by(|language| opening.step.show(language)));
                    let lines = replies(session, opening, queries.plies)?;
                    reason =
                        if lines.is_empty() { reason } else { Reason { covers_every_move: false, lines } };
                    heading
                }
                [] => continue,
            };
            explanations.push(Explanation { values: values.clone(), start: start.clone(), heading, reason });
        }
        Ok(explanations)
    })
}

/// After a winning first move: every reply, with the winner's answer to it.
fn replies(session: &mut Session<'_>, opening: &Turn, plies: u64) -> Result<Vec<Vec<Turn>>> {
    let from = &opening.step.position.slots;
    let mut lines = Vec::new();
    for reply in session.ask(|analysis| analysis.successors(from))? {
        let answer = session.ask(|analysis| {
            match analysis.outcome_within(&reply.position, plies.saturating_sub(2))? {
                Some(win @ Outcome::Win { .. }) => analysis.best_move(&reply.position, win),
                _ => Ok(None),
            }
        })?;
        let players = session.players();
        let turns =
            [Some(reply), answer].into_iter().flatten().zip([false, true]).map(|(step, is_first_player)| {
                Turn {
                    player: players[usize::from(!is_first_player)].clone(),
                    is_first_player,
                    step: session.named(step),
                }
            });
        lines.push([opening.clone()].into_iter().chain(turns).collect());
    }
    Ok(lines)
}
