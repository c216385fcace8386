//! Marks a pupil's answer, and shows the play that refutes a wrong value.

use super::explain::{Board, Line};
use crate::catalogue::teaching as say;
use crate::exam::Members;
use crate::standard::Standard;
use crate::statement::{Question, with_exam};
use foregone_workbench::input::Term;
use foregone_workbench::{Result, Text, Watcher};
use serde::Serialize;

/// The most moves in a refutation.
const MAX_SHOWN: usize = 40;

/// The verdict on one answer.
#[derive(Debug, Clone, Serialize)]
pub struct Mark {
    pub is_right: bool,
    /// What is wrong with it. The right answer is not given away.
    pub lines: Vec<Line>,
}

/// Marks what was `typed` as the answer to `question`.
pub fn mark(question: &Question, typed: &str, watcher: &Watcher<'_>) -> Result<Mark> {
    let wrong = |text| Ok(Mark { is_right: false, lines: vec![Line { depth: 0, text }] });
    let words = typed.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    let Ok(values) =
        words.filter(|word| !word.is_empty()).map(str::parse).collect::<std::result::Result<Vec<i64>, _>>()
    else {
        return wrong(say::not_numbers());
    };
    let right = question.answer.as_deref().unwrap_or_default();
    if values == right {
        return Ok(Mark { is_right: true, lines: Vec::new() });
    }
    if values.len() != right.len() {
        return wrong(say::wrong_count(say::numbers(right.len())));
    }
    if values.iter().all(|value| right.contains(value)) {
        let is_whole = right.iter().all(|value| values.contains(value));
        return wrong(if is_whole { say::wrong_order() } else { say::repeated_value() });
    }
    with_exam(&question.game, question.queries(), watcher, |session, exam| {
        let mut board = Board::new(session)?;
        // No game refutes a count or a sum.
        if let (Some(form), [unknown]) = (&question.form, &exam.ranges.each[..])
            && form.fold.is_none()
            && form.terms == [Term::bare(unknown.name)]
        {
            for &value in values.iter().filter(|value| !right.contains(value)) {
                refute(&mut board, question, value, &exam.sets[0].members, form.wanted())?;
            }
        }
        Ok(Mark { is_right: false, lines: board.lines })
    })
}

fn refute(
    board: &mut Board<'_, '_>,
    question: &Question,
    value: i64,
    fitting: &Members,
    wanted: Text,
) -> Result<()> {
    let name = board.named(&[value]);
    if fitting.contains(&[value]) {
        board.say(say::fits_but(name, wanted));
        return Ok(());
    }
    let range = board.session.loaded.ranges.each[0];
    // Beyond the range that was searched, play is either over or too long for the question.
    let is_open_ended = !board.rules.grows() && value <= range.max.saturating_mul(4);
    if value < range.min || value > range.max && !is_open_ended {
        board.say(say::out_of_reach(name));
        return Ok(());
    }
    let start = board.begin(&[value])?;
    let [first, second] = board.session.players();
    let moves = board.moves(&start)?;
    if question.query.as_deref() == Some(Standard::UNLUCKY_MOVE) && !moves.is_empty() {
        board.say(say::no_slip(name, &first, second));
        for step in moves {
            let replies = board.moves(&step.position)?;
            let furthest = replies.into_iter().max_by_key(|reply| board.stride(&step.position, reply));
            let game: Vec<_> = [step].into_iter().chain(furthest).collect();
            let outcome = board.outcome(&game[game.len() - 1].position, 0)?;
            let play = board.concluded(&start, &game, 0, outcome);
            board.write(1, if outcome.is_some() { play } else { say::game_goes_on(play) });
        }
        return Ok(());
    }
    let outcome = board.session.outcome_by_any_means(&start)?;
    let (Some(1..), Some(moves)) = (outcome.plies(), outcome.winner_moves()) else {
        board.say(say::out_of_reach(name));
        return Ok(());
    };
    board.say(say::really(name, if outcome.is_win() { first } else { second }, say::moves(moves.into())));
    let game = board.session.line(&start, outcome)?;
    let mut from = &start;
    for round in game.chunks(2).take(MAX_SHOWN / 2) {
        let reached = &round[round.len() - 1].position;
        let outcome = board.outcome(reached, 0)?;
        board.write(1, board.concluded(from, round, 0, outcome));
        from = reached;
    }
    Ok(())
}
