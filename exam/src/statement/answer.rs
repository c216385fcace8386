//! Answers one question, in every way that its words and the rules can be taken.

use super::facts::{Fold, Pick};
use super::reading::{Form, Meaning, Measured, Opening, Quest, Question, Reading, Requirement, Side, Win};
use super::search::{Found, Search};
use super::{Alternative, Answer, Posed, Unclear, Winner, reasons, with_exam, with_moves_of};
use crate::catalogue::statement as say;
use foregone_workbench::{GameRequest, Text, Watcher};

/// Of a larger set, only so many members at each end are looked at.
const MAX_MEMBERS: usize = 100_000;
/// The most members that get a reason.
const MAX_EXPLAINED: usize = 3;

pub fn of(question: &Question, reading: &Reading, watcher: &Watcher<'_>) -> Answer {
    let mut answer = Answer::to(question);
    answer.caveats.extend(reading.game.is_on_a_plane.then(say::coordinates_are_heaps));
    answer.caveats.extend(reading.game.counts_losing_move.then(say::losing_move_counts));
    let outcome = match &question.meaning {
        Ok(Quest::Values(meaning)) => fill(&mut answer, meaning, reading, watcher),
        Ok(Quest::Winner(opening)) => name_the_winner(&mut answer, opening, reading, watcher),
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
    let required = |requirements: &[Requirement]| {
        let each: Vec<Text> =
            requirements.iter().map(|requirement| requirement.wording(&found.players)).collect();
        Text::join(&each, "; ")
    };
    let own_start = reading.common_opening().is_none().then(|| opening.in_words().then(" "));
    let wording = say::question(required(&queries.requirements), form.wording());
    answer.wording = Some(own_start.unwrap_or_default().then(wording));
    answer.posed = Some(Posed {
        requirements: queries.requirements.clone(),
        form: form.clone(),
        counts_losing_move: reading.game.counts_losing_move,
        witnesses: found.witnesses(form),
    });

    let rival = queries.rival.iter().map(|rival| (rival, &queries.rival_requirements));
    let questions: Vec<_> = [(&queries.meant, &queries.requirements)].into_iter().chain(rival).collect();
    let mut alternatives = Vec::new();
    for (rules, label) in reading.game.readings.iter().zip(distinctions(reading, watcher)?) {
        for &(query, requirements) in &questions {
            let other = if alternatives.is_empty() { None } else { Some(search(rules, query)?) };
            let found = other.as_ref().unwrap_or(&found);
            let numbers = found.numbers(form);
            // A way to take the question's words that leaves it with no answer is not what its author meant.
            if numbers.is_ok() || *query == queries.meant {
                let taken_as = (questions.len() > 1).then(|| required(requirements).then("."));
                alternatives.push(Alternative {
                    label: Text::join(&label.iter().chain(&taken_as).collect::<Vec<_>>(), " "),
                    answer: numbers.ok(),
                    any_of: found.surplus(form),
                    query: query.clone(),
                    game: reading.request(rules, Some(opening)),
                });
            }
        }
    }
    let is_contradictory = reading.game.is_contradictory && reading.game.readings.len() > 1;
    let differing = alternatives.iter().find(|other| other.answer != alternatives[0].answer);
    if let Some(other) = alternatives.first().filter(|_| is_contradictory).or(differing) {
        let doubt = reading.game.doubt.clone().filter(|_| other.query == queries.meant);
        answer.readings = alternatives;
        return Err(doubt.unwrap_or_else(|| unclear(say::two_questions())));
    }
    answer.any_of = found.surplus(form);
    let numbers = found.numbers(form).map_err(unclear)?;
    for member in found.witnesses(form) {
        answer.reasons.extend(reasons::of_member(&member, opening, &queries.requirements, reading, watcher)?);
    }
    answer.answer = Some(numbers);
    Ok(())
}

fn name_the_winner(
    answer: &mut Answer,
    opening: &Opening,
    reading: &Reading,
    watcher: &Watcher<'_>,
) -> Result<(), Unclear> {
    let mut verdicts = Vec::new();
    let mut players = Default::default();
    for rules in &reading.game.readings {
        let exam =
            with_exam(&reading.request(rules, Some(opening)), Vec::new(), watcher, |_, exam| Ok(exam))?;
        verdicts.extend(exam.verdict);
        players = exam.players;
    }
    answer.set_game(reading.request(&reading.game.readings[0], Some(opening)));
    answer.wording = Some(opening.in_words().then(" ").then(say::who_wins_here()));
    let outcome = verdicts[0].outcome;
    if let Some(doubt) = &reading.game.doubt
        && (reading.game.is_contradictory || verdicts.iter().any(|verdict| verdict.outcome != outcome))
    {
        return Err(doubt.clone());
    }
    let side = if outcome.is_win() { Side::First } else { Side::Second };
    let moves = outcome.winner_moves();
    if let Some(last) = moves {
        let win = Requirement::Forced(Win {
            side,
            first: side.soonest(),
            last: Some(i64::from(last) + i64::from(reading.game.counts_losing_move)),
        });
        answer.reasons = reasons::of_member(&[], opening, &[win], reading, watcher)?;
    }
    let name = moves.map(|_| side.name(&players).clone());
    answer.winner = Some(Winner { name, moves, sentence: verdicts.swap_remove(0).sentence });
    Ok(())
}

/// For each reading of the rules, the sentences that some other reading lacks.
fn distinctions(reading: &Reading, watcher: &Watcher<'_>) -> Result<Vec<Vec<Text>>, Unclear> {
    if reading.game.readings.len() == 1 {
        return Ok(vec![Vec::new()]);
    }
    let in_words =
        |rules| with_moves_of(rules, reading, watcher, |session| Ok(sentences(&session.rules_in_words())));
    let all: Vec<Vec<Text>> = reading.game.readings.iter().map(in_words).collect::<Result<_, _>>()?;
    let is_common = |line: &Text| all.iter().all(|lines| lines.contains(line));
    let own = |lines: &Vec<Text>| {
        let own: Vec<Text> = lines.iter().filter(|line| !is_common(line)).cloned().collect();
        if own.is_empty() { lines.clone() } else { own }
    };
    Ok(all.iter().map(own).collect())
}

fn sentences(lines: &[Text]) -> Vec<Text> {
    let pairs =
        lines.iter().flat_map(|line| line.en.split_inclusive(". ").zip(line.ru.split_inclusive(". ")));
    pairs.map(|(en, ru)| Text::new(en.trim_end(), ru.trim_end())).collect()
}

impl Answer {
    /// With nothing but what the text prints.
    pub(super) fn to(question: &Question) -> Self {
        Self {
            task: question.label.as_ref().map(|label| label.task),
            label: question.label.as_ref().map(|label| label.whole.clone()),
            question: question.text.clone(),
            ..Self::default()
        }
    }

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

    /// All the values, if the question takes it that there are more or fewer.
    fn surplus(&self, form: &Form) -> Vec<i64> {
        let Pick::Just(count) = form.pick else { return Vec::new() };
        Some(self.values(form)).filter(|values| values.len() != count && !self.is_large()).unwrap_or_default()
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
