//! Answers one question, in every way that its words and the rules can be taken.

use super::facts::{Fold, Pick};
use super::reading::{Form, Meaning, Opening, Posed, Reading, Requirement, Side, Win};
use super::search::{Found, Search};
use super::{Question, Story, Unclear, Winner, Witness, with_exam, with_moves_of};
use crate::catalogue::statement as say;
use foregone_workbench::{Text, Watcher};

/// Of a larger set, only so many members at each end are looked at.
const MAX_MEMBERS: usize = 100_000;
/// The most members that get a reason.
const MAX_EXPLAINED: usize = 3;

pub fn of(posed: &Posed, reading: &Reading, watcher: &Watcher<'_>) -> Question {
    let mut question = Question::printed(posed);
    let answered = posed.meaning.as_ref().map_err(Unclear::clone).and_then(|meaning| {
        question.game = reading.request(&reading.game.readings[0], Some(&meaning.opening));
        question.story = Story { filters: meaning.opening.filters_in_words(), ..reading.game.story.clone() };
        question.query =
            meaning.usages.first().map(|usual| meaning.query(usual, question.story.counts_losing_move));
        match &meaning.form {
            Some(form) => find_values(&question, meaning, form, reading, watcher),
            None => name_the_winner(&question, &meaning.opening, reading, watcher),
        }
    });
    let mut question = answered.unwrap_or_else(|problem| Question { problem: Some(problem), ..question });
    if let Some(problem) = &mut question.problem {
        problem.sentence.get_or_insert_with(|| posed.text.clone());
    }
    question
}

fn find_values(
    question: &Question,
    meaning: &Meaning,
    form: &Form,
    reading: &Reading,
    watcher: &Watcher<'_>,
) -> Result<Question, Unclear> {
    let own_start = reading.common_opening().is_none().then(|| meaning.opening.in_words().then(" "));
    let mut ways = Vec::new();
    for (rules, label) in reading.game.readings.iter().zip(distinctions(reading, watcher)?) {
        for requirements in &meaning.usages {
            let found = Search { rules, meaning, requirements, reading, watcher }.run()?;
            let numbers = found.numbers(form);
            // A way to take the question's words that leaves it with no answer is not what its author meant.
            if numbers.is_err() && *requirements != meaning.usages[0] {
                continue;
            }
            let required = Requirement::all_in_words(requirements, &found.players);
            let taken_as = (meaning.usages.len() > 1).then(|| required.clone().then("."));
            let witness = |values: Vec<i64>| {
                Some(Witness { game: reading.request(rules, Some(&meaning.opening.at(&values)?)), values })
            };
            ways.push(Question {
                wording: Some(own_start.clone().unwrap_or_default().then(form.question(&required))),
                game: reading.request(rules, Some(&found.opening)),
                query: Some(found.query.clone()),
                reading: Some((
                    ways.len() + 1,
                    Text::join(&label.iter().chain(&taken_as).collect::<Vec<_>>(), " "),
                )),
                problem: numbers.clone().err().map(Unclear::from),
                answer: numbers.ok(),
                any_of: found.surplus(form),
                witnesses: found.witnesses(form).into_iter().filter_map(witness).collect(),
                fitting: Some(found.members),
                requirements: requirements.clone(),
                form: Some(form.clone()),
                ..question.clone()
            });
        }
    }
    let usual = Question { reading: None, ..ways[0].clone() };
    let is_contradictory = reading.game.is_contradictory && reading.game.readings.len() > 1;
    let Some(other) = ways.iter().find(|way| is_contradictory || way.answer != usual.answer) else {
        return Ok(usual);
    };
    let doubt = reading.game.doubt.clone().filter(|_| other.requirements == usual.requirements);
    let problem = doubt.or_else(|| Some(say::two_questions().into()));
    Ok(Question { answer: None, any_of: Vec::new(), witnesses: Vec::new(), readings: ways, problem, ..usual })
}

fn name_the_winner(
    question: &Question,
    opening: &Opening,
    reading: &Reading,
    watcher: &Watcher<'_>,
) -> Result<Question, Unclear> {
    let judge = |rules| {
        with_exam(&reading.request(rules, Some(opening)), Vec::new(), watcher, |_, exam| {
            Ok((exam.verdict.expect("a start with no unknown has a verdict"), exam.players))
        })
    };
    let (verdict, players) = judge(&reading.game.readings[0])?;
    for rules in &reading.game.readings[1..] {
        if let Some(doubt) = &reading.game.doubt
            && (reading.game.is_contradictory || judge(rules)?.0.outcome != verdict.outcome)
        {
            return Err(doubt.clone());
        }
    }
    let side = if verdict.outcome.is_win() { Side::First } else { Side::Second };
    let moves = verdict.outcome.winner_moves();
    let last = moves.map(|moves| i64::from(moves) + i64::from(question.story.counts_losing_move));
    Ok(Question {
        wording: Some(opening.in_words().then(" ").then(say::who_wins_here())),
        requirements: Vec::from_iter(
            last.map(|_| Requirement::Forced(Win { side, first: side.soonest(), last })),
        ),
        witnesses: vec![Witness { values: Vec::new(), game: question.game.clone() }],
        winner: Some(Winner {
            name: moves.map(|_| side.name(&players).clone()),
            moves,
            sentence: verdict.sentence,
        }),
        ..question.clone()
    })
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

impl Found {
    fn is_large(&self) -> bool {
        self.members.count() > 2 * MAX_MEMBERS as u64
    }

    /// The members, or of a large set those at its ends.
    fn listed(&self) -> Vec<Vec<i64>> {
        let members = || self.members.iter();
        match self.is_large() {
            true => members().take(MAX_MEMBERS).chain(members().rev().take(MAX_MEMBERS)).collect(),
            false => members().collect(),
        }
    }

    fn value(&self, form: &Form, member: &[i64]) -> Option<i64> {
        form.terms.iter().try_fold(0, |sum: i64, term| sum.checked_add(self.opening.value(*term, member)?))
    }

    fn values(&self, form: &Form) -> Vec<i64> {
        let mut values: Vec<i64> =
            self.listed().iter().filter_map(|member| self.value(form, member)).collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    fn numbers(&self, form: &Form) -> Result<Vec<i64>, Text> {
        let count = self.members.count();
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
        let members = self.listed();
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
