//! Answers one question, in every way that its words and the rules can be taken.

use super::facts::{Fold, Pick};
use super::reading::{Form, Meaning, Measured, Question, Reading};
use super::search::{Found, Search};
use super::{Answer, Unclear, reasons};
use crate::catalogue::statement as say;
use crate::{GameRequest, Text, Watcher};

/// Of a larger set, only so many members at each end are looked at.
const MAX_MEMBERS: usize = 100_000;
/// The most members that get a reason.
const MAX_EXPLAINED: usize = 3;

pub fn of(question: &Question, reading: &Reading, watcher: &Watcher<'_>) -> Answer {
    let mut answer = Answer { task: question.task, question: question.text.clone(), ..Answer::default() };
    let outcome = match &question.meaning {
        Ok(meaning) => fill(&mut answer, meaning, reading, watcher),
        Err(unclear) => Err(unclear.clone()),
    };
    answer.problem = outcome.err().map(|unclear| Unclear {
        sentence: unclear.sentence.or_else(|| Some(question.text.clone())),
        ..unclear
    });
    answer
}

fn fill(
    answer: &mut Answer,
    meaning: &Meaning,
    reading: &Reading,
    watcher: &Watcher<'_>,
) -> Result<(), Unclear> {
    let Meaning { queries, opening, form } = meaning;
    let rules = &reading.game.readings[0];
    let unclear = |cause| Unclear { sentence: None, cause };
    let search = |rules, query| Search { rules, meaning, reading, watcher }.run(query);
    answer.query = Some(queries.meant.clone());
    answer.set_game(reading.request(rules, Some(opening)));
    let mut found = search(rules, &queries.meant)?;
    if let Some(plain) = &queries.plain {
        let plainer = search(rules, plain)?;
        if plainer.set.members.runs().eq(found.set.members.runs()) {
            found = plainer;
        }
    }
    answer.query = Some(found.set.query.clone());
    answer.set_game(reading.request(rules, Some(&found.opening)));
    answer.searched = Some(found.ranges.clone());
    answer.set = Some(found.set.clone());
    let required: Vec<Text> =
        queries.requirements.iter().map(|requirement| requirement.wording(&found.players)).collect();
    answer.wording = Some(say::question(Text::join(&required, "; "), form.wording()));
    let numbers = found.numbers(form).map_err(unclear)?;
    for other in &reading.game.readings[1..] {
        if search(other, &queries.meant).ok().and_then(|found| found.numbers(form).ok()).as_ref()
            != Some(&numbers)
        {
            return Err(reading.game.doubt.clone().unwrap_or_else(|| unclear(say::two_meanings())));
        }
    }
    if let Some(rival) = &queries.rival
        && search(rules, rival)?.numbers(form).is_ok_and(|other| other != numbers)
    {
        return Err(unclear(say::two_questions(&queries.meant, rival)));
    }
    for member in found.witnesses(form) {
        answer.reasons.extend(reasons::of_member(&member, meaning, reading, watcher)?);
    }
    answer.answer = Some(numbers);
    Ok(())
}

impl Answer {
    fn set_game(&mut self, game: GameRequest) {
        self.start = game.start.clone();
        self.range = game.range.clone();
        self.game = Some(game);
    }
}

impl Found {
    fn is_large(&self) -> bool {
        self.set.summary.count > 2 * MAX_MEMBERS as u64
    }

    /// The members, or of a large set those at its ends.
    fn members(&self) -> Vec<Vec<i64>> {
        let members = || self.set.members.iter();
        match self.is_large() {
            true => members().take(MAX_MEMBERS).chain(members().rev().take(MAX_MEMBERS)).collect(),
            false => members().collect(),
        }
    }

    fn value(&self, form: &Form, member: &[i64]) -> Option<i64> {
        let Measured::Sum(terms) = &form.measured else { return None };
        terms.iter().try_fold(0, |sum: i64, term| sum.checked_add(self.opening.value(*term, member)?))
    }

    fn values(&self, form: &Form) -> Vec<i64> {
        let mut values: Vec<i64> =
            self.members().iter().filter_map(|member| self.value(form, member)).collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    fn numbers(&self, form: &Form) -> Result<Vec<i64>, Text> {
        let count = self.set.summary.count;
        let needs_every_member = form.pick == Pick::All || self.opening.unknowns.len() > 1;
        match form.fold {
            Some(Fold::Count) if count > 0 => {
                Ok(vec![i64::try_from(count).map_err(|_| say::answer_too_large())?])
            }
            _ if self.is_large() && needs_every_member => Err(say::answer_too_large()),
            _ => form.answer(&self.values(form)),
        }
    }

    /// The members to give reasons for: those that the answer names, or else the first.
    fn witnesses(&self, form: &Form) -> Vec<Vec<i64>> {
        let members = self.members();
        if form.fold == Some(Fold::Count) {
            return members.into_iter().take(1).collect();
        }
        let mut picked = form.picked(&self.values(form)).unwrap_or_default();
        picked.dedup();
        let member_for =
            |value| members.iter().find(|member| self.value(form, member) == Some(value)).cloned();
        picked.into_iter().take(MAX_EXPLAINED).filter_map(member_for).collect()
    }
}
