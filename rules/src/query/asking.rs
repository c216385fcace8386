//! Runs queries: the machine evaluates the expression, and pauses for each question about the game.

use super::Tables;
use crate::footprint::tells_members_apart;
use crate::ir::Question;
use crate::vm::interpreter::Interpreter;
use crate::vm::machine::{Pause, copy};
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::{DEFAULT_PRECISION, Rules, Status, Tuning, ValueKind};
use foregone_engine::space::symmetry::Folder;
use foregone_engine::value::Worth;

/// What `score()` gives for a position without one: less than any score, but still safe to negate.
const NO_SCORE: i64 = -i64::MAX;

/// Answers as [`Tables::look_up_within`] does, but perhaps with no table.
type LookAhead<'f, 'a> =
    &'f mut dyn FnMut(&mut Tables<'a>, &[i64], bool, u64) -> Result<Option<Outcome>, Failure>;

/// The positions after the moves of an enclosing position, and which of them is being looked at.
struct Level {
    positions: Vec<Vec<i64>>,
    at: Option<usize>,
}

fn current<'a>(root: &'a [i64], levels: &'a [Level]) -> &'a [i64] {
    levels.iter().rev().find_map(|level| Some(level.positions[level.at?].as_slice())).unwrap_or(root)
}

impl<'a> Tables<'a> {
    /// Visits the table's unfinished classes in which the query holds for some member, while `visit` gives true. It
    /// gets the place of the class, and the least such member.
    pub fn for_each_match(
        &mut self,
        query: usize,
        visit: &mut dyn FnMut(usize, &[i64]) -> bool,
    ) -> Result<(), Failure> {
        // A second interpreter lists the members, while the first answers for them.
        let mut lister = Interpreter::new(self.arbiter.rules.machine.clone());
        let folder = Folder::new(&mut lister, &self.game.schema)
            .filter(|_| tells_members_apart(self.game, &self.game.queries[query]));
        let mut position = vec![0; lister.width()];
        let mut next = 0;
        let look_up = &mut Self::look_up_within;
        while let Some(place) = self.main_table()?.seek(next, &mut position) {
            next = place + 1;
            if self.is_over(&position)? {
                continue;
            }
            let mut least = self.evaluate(query, &position, look_up)?.then(|| position.clone());
            if let Some(folder) = folder.as_ref().filter(|_| least.is_none()) {
                folder.for_each_member(&mut lister, &position, &mut |member| {
                    self.arbiter.rules.spend(32)?;
                    let is_less = least.as_deref().is_none_or(|least| member < least);
                    if is_less && member != position && self.evaluate(query, member, look_up)? {
                        least = Some(member.to_vec());
                    }
                    Ok(true)
                })?;
            }
            if least.is_some_and(|member| !visit(place, &member)) {
                break;
            }
        }
        Ok(())
    }

    /// Whether a legal position is finished.
    pub fn is_over(&mut self, position: &[i64]) -> Result<bool, Failure> {
        let outcome = match self.solved(ValueKind::Outcome) {
            Some(_) => Outcome::read(self.cell_inside(ValueKind::Outcome, position)?),
            None => None,
        };
        match outcome.and_then(Outcome::plies) {
            Some(plies) => Ok(plies == 0),
            None => Ok(self.arbiter.status(position)? != Status::Open
                || self.arbiter.final_outcome(position)?.is_some()),
        }
    }

    /// Whether `start` gives a member of the class of `position`. Without that clause, every position in the
    /// ranges is a start.
    fn is_start(&mut self, position: &[i64]) -> Result<bool, Failure> {
        let Some(key) = self.arbiter.key(position)? else { return Ok(false) };
        if self.game.schema.has_start {
            self.arbiter.has_start(&key)
        } else {
            Ok(self.main_table()?.find(&key).is_some())
        }
    }

    /// Whether the query with this index holds in the legal `position`.
    pub fn evaluate(
        &mut self,
        query: usize,
        position: &[i64],
        look_ahead: LookAhead<'_, 'a>,
    ) -> Result<bool, Failure> {
        let entry = self.arbiter.rules.machine.program.queries[query];
        let mut address = self.arbiter.rules.machine.enter(entry, position);
        let mut levels = Vec::<Level>::new();
        let mut numerator = 0;
        loop {
            let (register, question, argument) = match self.arbiter.rules.machine.run(&mut address) {
                Pause::Ask(register, question, argument) => (register, question, argument),
                Pause::Fault(fault) => return Err(Failure::from(fault).at(current(position, &levels))),
                Pause::Halt(result) => return Ok(result != 0),
                Pause::Offer(..) | Pause::Start(..) => unreachable!("a query makes no move"),
            };
            self.arbiter.rules.spend(32)?;
            let answer = match question {
                Question::Descend => {
                    let mut positions = Vec::new();
                    for successor in self.arbiter.successors(current(position, &levels))? {
                        if argument < 0 || successor.choice as i64 == argument {
                            positions.push(successor.position);
                        }
                    }
                    let count = positions.len();
                    levels.push(Level { positions, at: None });
                    count as i64
                }
                Question::Visit => {
                    levels.last_mut().map_or(0, |level| *level.at.insert(argument as usize) as i64)
                }
                Question::Ascend => levels.pop().map_or(0, |_| 0),
                Question::Grundy => self.grundy(current(position, &levels))?.unwrap_or(0).into(),
                Question::Score => self
                    .worth(self.main_kind(), current(position, &levels))?
                    .and_then(Worth::score)
                    .unwrap_or(NO_SCORE),
                Question::Numerator => std::mem::replace(&mut numerator, argument),
                Question::ExpectedAbove => self
                    .is_expected_above(numerator as f64 / argument as f64, current(position, &levels))?
                    .into(),
                _ => self.answer(question, argument, current(position, &levels), look_ahead)?.into(),
            };
            // Answering may have run the rules on other positions.
            copy(&mut self.arbiter.rules.machine.registers, current(position, &levels));
            self.arbiter.rules.machine.registers[register as usize] = answer;
        }
    }

    /// Whether the expectation is above `threshold` by more than the error that the precision permits.
    fn is_expected_above(&mut self, threshold: f64, position: &[i64]) -> Result<bool, Failure> {
        let precision = self.settings.precision.or(self.game.schema.precision).unwrap_or(DEFAULT_PRECISION);
        let expected = self.worth(self.main_kind(), position)?.and_then(Worth::expected);
        Ok(expected.is_some_and(|value| value - threshold > precision * value.abs().max(1.0)))
    }

    fn answer(
        &mut self,
        question: Question,
        count: i64,
        position: &[i64],
        look_ahead: LookAhead<'_, 'a>,
    ) -> Result<bool, Failure> {
        let is_about_wins = matches!(question, Question::Wins | Question::WinsIn | Question::WinsWithin);
        match (question, u64::try_from(count)) {
            (Question::IsOver, _) => self.is_over(position),
            (Question::IsStart, _) => self.is_start(position),
            (Question::Wins | Question::Loses | Question::Draws, _) => {
                let sign = if question == Question::Loses { -1 } else { is_about_wins.into() };
                Ok(self.worth(self.main_kind(), position)?.and_then(Worth::sign) == Some(sign))
            }
            (_, Err(_)) => Ok(false),
            (Question::Lasts, Ok(plies)) => {
                let outcome = match look_ahead(self, position, true, plies)? {
                    None => look_ahead(self, position, false, plies)?,
                    win => win,
                };
                Ok(outcome.and_then(Outcome::plies).map(u64::from) == Some(plies))
            }
            (_, Ok(moves)) => {
                let solitaire = self.game.solitaire;
                let horizon = if solitaire { moves } else { 2 * moves + u64::from(!is_about_wins) };
                let outcome = look_ahead(self, position, is_about_wins, horizon)?;
                let needed = outcome.and_then(if solitaire { Outcome::plies } else { Outcome::winner_moves });
                Ok(needed.is_some_and(|needed| {
                    matches!(question, Question::WinsWithin | Question::LosesWithin)
                        || u64::from(needed) == moves
                }))
            }
        }
    }
}
