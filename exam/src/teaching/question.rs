//! One question about one game, wherever it has come from.

use crate::catalogue::teaching as say;
use crate::exam::{Exam, Request};
use crate::shorthand::{Shorthand, ShorthandRequest};
use crate::statement::{Answer, Posed, Solution};
use foregone_workbench::error::{refusal, usage};
use foregone_workbench::{GameRequest, Loaded, Result, Text};

/// A question, with its own rules and start.
#[derive(Debug, Clone, Default)]
pub struct Question {
    /// Which of the task's answers, or of the exam's sets, it stands for.
    pub(super) place: usize,
    /// What the rules in words leave unsaid.
    pub(super) caveats: Vec<Text>,
    /// Its printed number.
    pub(super) label: Option<String>,
    pub(super) wording: Text,
    pub(super) game: GameRequest,
    /// Without one, it asks who wins from the one start.
    pub(super) query: Option<String>,
    /// How a task has put it. Without that, it asks for every start that fits.
    pub(super) posed: Option<Posed>,
    /// The numbers to write.
    pub(super) answer: Option<Vec<i64>>,
    /// Which of several ways to read the task this is, from 1.
    pub(super) reading: Option<usize>,
}

impl Question {
    /// Those of a pasted task that have been answered, in the text's order. Where the rules can be read in several
    /// ways, those of each reading are together.
    pub fn all_in(solution: &Solution) -> Vec<Self> {
        if let Some(standard) = &solution.standard {
            return Self::all_about(&solution.game, standard);
        }
        let answers = solution.answers.iter().enumerate();
        let mut questions: Vec<Self> = answers.flat_map(|(place, answer)| Self::of(answer, place)).collect();
        let has_own_rules = |question: &Self| {
            solution.answers[question.place]
                .game
                .as_ref()
                .is_some_and(|usual| rules(usual) != rules(&question.game))
        };
        questions.sort_by_key(|question| question.reading.filter(|_| has_own_rules(question)));
        questions
    }

    /// The question of `answer`, once for each way to read it.
    fn of(answer: &Answer, place: usize) -> Vec<Self> {
        let (Some(game), Some(wording)) = (&answer.game, &answer.wording) else { return Vec::new() };
        let question = Self {
            place,
            caveats: answer.caveats.clone(),
            label: Some(answer.label.clone().unwrap_or_else(|| (place + 1).to_string())),
            wording: wording.clone(),
            game: game.clone(),
            query: answer.query.clone(),
            posed: answer.posed.clone(),
            answer: answer.answer.clone(),
            reading: None,
        };
        let readings = answer.readings.iter().zip(1..).filter(|(reading, _)| reading.answer.is_some());
        let readings = readings.map(|(reading, number)| Self {
            wording: say::read_so(wording, &reading.label),
            game: reading.game.clone(),
            query: Some(reading.query.clone()),
            posed: answer.posed.clone().map(|posed| Posed {
                witnesses: reading.answer.iter().flatten().take(3).map(|&value| vec![value]).collect(),
                ..posed
            }),
            answer: reading.answer.clone(),
            reading: Some(number),
            ..question.clone()
        });
        if answer.problem.is_none() { vec![question.clone()] } else { readings.collect() }
    }

    /// One for each set of the `exam` of `game`, or the one question of who wins.
    pub fn all_about(game: &GameRequest, exam: &Exam) -> Vec<Self> {
        let about =
            |place, wording, query| Self { place, wording, game: game.clone(), query, ..Self::default() };
        if exam.verdict.is_some() {
            return vec![about(0, say::who_wins(), None)];
        }
        let questions = exam.sets.iter().enumerate().map(|(place, set)| {
            about(place, set.wording.clone().unwrap_or_else(|| Text::of(&set.query)), Some(set.query.clone()))
        });
        questions.collect()
    }

    /// Whether the two differ at most in what the heaps hold at the start.
    pub(super) fn has_the_rules_of(&self, other: &Self) -> bool {
        rules(&self.game) == rules(&other.game)
    }

    /// What a program prints before its answer.
    pub(super) fn name(&self) -> Text {
        match (&self.label, self.reading) {
            (Some(label), Some(reading)) => say::under_reading(label, reading),
            (Some(label), None) => Text::of(label),
            (None, _) => self.wording.clone(),
        }
    }

    pub(super) fn heading(&self) -> Text {
        if self.label.is_some() { say::task(self.name(), &self.wording) } else { self.wording.clone() }
    }

    /// What to ask the solver.
    pub(super) fn request(&self) -> Request {
        Request { queries: vec![self.query.clone().unwrap_or_else(|| "is_over()".into())] }
    }

    pub(super) fn load(&self) -> Result<Loaded> {
        foregone_workbench::load(&self.game, &self.request().needs())
    }
}

/// The rules, the goal if that is set apart, and the number of heaps less one.
fn rules(game: &GameRequest) -> (Option<&ShorthandRequest>, &[String], usize) {
    (game.rules(), &game.set, game.start.as_ref().map_or(0, |start| start.matches(',').count()))
}

/// The game of a pasted task, for a command that draws or plays it.
pub struct Subject {
    pub game: GameRequest,
    /// A start that an answer names. The last question's is taken, since it usually looks furthest ahead.
    pub at: Option<String>,
    /// That the text has other games too.
    pub note: Option<Text>,
}

impl Subject {
    /// The first game of `solution`. Its questions need not have been understood.
    pub fn of(solution: &Solution) -> Result<Self> {
        if let Some(cause) = solution.refusal().filter(|_| !solution.problems.is_empty()) {
            return refusal(cause);
        }
        let games = solution
            .answers
            .iter()
            .flat_map(|answer| answer.game.iter().chain(answer.readings.iter().map(|reading| &reading.game)));
        let games: Vec<&GameRequest> = games.collect();
        let game = games.first().map_or(&solution.game, |game| game).clone();
        let is_same = |other: &GameRequest| rules(other) == rules(&game);
        let own = solution.answers.iter().filter(|answer| answer.game.as_ref().is_some_and(is_same));
        let at =
            own.filter_map(|answer| answer.reasons.first()).next_back().map(|reason| reason.start.clone());
        let note =
            games.iter().any(|other| !is_same(other)).then(|| say::first_game_only(game.flags().join(" ")));
        Ok(Self { game, at, note })
    }
}

/// The rules of a heap game, without which there is no `product`.
pub(super) fn rules_of(loaded: &Loaded, product: Text) -> Result<&Shorthand> {
    Shorthand::of(loaded).map_or_else(|| usage(say::only_for_heaps(product)), Ok)
}
