//! Runs queries: the machine evaluates the expression, and pauses for each question about the game.

use super::Analysis;
use crate::ir::Question;
use crate::vm::machine::{Pause, copy};
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::{Rules, Tuning};

/// The positions after the moves of an enclosing position, and which of them is being looked at.
struct Level {
    positions: Vec<Vec<i64>>,
    at: Option<usize>,
}

fn current<'a>(root: &'a [i64], levels: &'a [Level]) -> &'a [i64] {
    levels.iter().rev().find_map(|level| Some(level.positions[level.at?].as_slice())).unwrap_or(root)
}

impl Analysis<'_> {
    /// Visits the table's unfinished positions where the query holds, with their places, while `visit` gives true.
    pub fn for_each_match(
        &mut self,
        query: usize,
        mut visit: impl FnMut(usize, &[i64]) -> bool,
    ) -> Result<(), Failure> {
        let mut position = vec![0; self.rules.width()];
        let mut next = 0;
        while let Some(place) = self.main_table()?.seek(next, &mut position) {
            if !self.is_over(&position)? && self.holds(query, &position)? && !visit(place, &position) {
                break;
            }
            next = place + 1;
        }
        Ok(())
    }

    /// Whether the query with this index holds in the legal `position`.
    pub fn holds(&mut self, query: usize, position: &[i64]) -> Result<bool, Failure> {
        let entry = self.rules.machine.program.queries[query];
        let mut address = self.rules.machine.enter(entry, position);
        let mut levels = Vec::<Level>::new();
        let mut numerator = 0;
        loop {
            let (register, question, argument) = match self.rules.machine.run(&mut address) {
                Pause::Ask(register, question, argument) => (register, Question::ALL[question], argument),
                Pause::Fault(fault) => return Err(Failure::from(fault).at(current(position, &levels))),
                Pause::Halt(result) => return Ok(result != 0),
                Pause::Offer(..) | Pause::Start(..) => unreachable!("a query makes no move"),
            };
            self.rules.spend(32)?;
            let answer = match question {
                Question::Descend => {
                    let successors = self.successors(current(position, &levels))?.into_iter();
                    let chosen =
                        successors.filter(|successor| argument < 0 || successor.choice as i64 == argument);
                    let positions: Vec<_> = chosen.map(|successor| successor.position).collect();
                    let count = positions.len();
                    levels.push(Level { positions, at: None });
                    count as i64
                }
                Question::Visit => {
                    levels.last_mut().map_or(0, |level| *level.at.insert(argument as usize) as i64)
                }
                Question::Ascend => levels.pop().map_or(0, |_| 0),
                Question::Grundy => self.grundy(current(position, &levels))?.unwrap_or(0).into(),
                Question::Score | Question::Wins | Question::Loses | Question::Draws
                    if self.game.schema.kind.is_scored() =>
                {
                    self.about_score(question, current(position, &levels))?
                }
                Question::Numerator => std::mem::replace(&mut numerator, argument),
                Question::ExpectedAbove => self
                    .is_expected_above(numerator as f64 / argument as f64, current(position, &levels))?
                    .into(),
                _ => self.answer(question, argument, current(position, &levels))?.into(),
            };
            // Answering may have run the rules on other positions.
            copy(&mut self.rules.machine.registers, current(position, &levels));
            self.rules.machine.registers[register as usize] = answer;
        }
    }

    fn answer(&mut self, question: Question, count: i64, position: &[i64]) -> Result<bool, Failure> {
        let is_about_wins = matches!(question, Question::Wins | Question::WinsIn | Question::WinsWithin);
        let is_wanted = |outcome: Outcome| if is_about_wins { outcome.is_win() } else { outcome.is_loss() };
        match (question, u64::try_from(count)) {
            (Question::IsOver, _) => self.is_over(position),
            (Question::IsStart, _) => self.is_start(position),
            (Question::Wins | Question::Loses, _) if self.game.schema.splits => {
                Ok((self.grundy(position)? != Some(0)) == is_about_wins)
            }
            (Question::Wins | Question::Loses, _) => Ok(self.outcome(position)?.is_some_and(is_wanted)),
            (Question::Draws, _) => Ok(self.outcome(position)?.is_some_and(Outcome::is_draw)),
            (_, Err(_)) => Ok(false),
            (Question::Lasts, Ok(plies)) => {
                Ok(self.outcome_within(position, plies)?.and_then(Outcome::plies).map(u64::from)
                    == Some(plies))
            }
            (_, Ok(moves)) => {
                let solitaire = self.game.solitaire;
                let horizon = if solitaire { moves } else { 2 * moves + u64::from(!is_about_wins) };
                let outcome = self.result_within(position, is_about_wins, horizon)?;
                let needed = outcome.and_then(if solitaire { Outcome::plies } else { Outcome::winner_moves });
                Ok(needed.is_some_and(|needed| {
                    matches!(question, Question::WinsWithin | Question::LosesWithin)
                        || u64::from(needed) == moves
                }))
            }
        }
    }
}
