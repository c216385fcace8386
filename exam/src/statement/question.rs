//! One question about one game, wherever it has come from.

use super::reading::{Form, Posed, Requirement};
use super::{Solution, Unclear};
use crate::ShorthandRequest;
use crate::catalogue::statement as say;
use crate::exam::{Exam, Members};
use foregone_workbench::{GameRequest, Text};

/// A question with its own rules and start, and as much of its answer as there is.
#[derive(Debug, Clone, Default)]
pub struct Question {
    /// Which of the task's answers, or of the exam's sets, it is.
    pub(crate) place: usize,
    /// Its printed number.
    pub(crate) task: Option<i64>,
    /// The same with its part: «4.1», «1а». Where no question has a number, and there are several, it is its place.
    pub label: Option<String>,
    /// Where another game begins with it: the rules, a line each.
    pub rules: Vec<Text>,
    /// As it was understood.
    pub wording: Option<Text>,
    /// With no start, if it was not understood.
    pub game: GameRequest,
    /// Without one, it asks who wins from the one start.
    pub query: Option<String>,
    /// The numbers to write, in the order asked.
    pub answer: Option<Vec<i64>>,
    /// Where the text can be taken in several ways that give different answers: the question under each.
    pub readings: Vec<Self>,
    /// Why there is no one answer.
    pub problem: Option<Unclear>,
    /// Which of those readings it is, from 1, and what sets it apart.
    pub(crate) reading: Option<(usize, Text)>,
    /// Where more values fit than are asked for, or fewer: all of them.
    pub(crate) any_of: Vec<i64>,
    pub(crate) winner: Option<Winner>,
    pub(crate) fitting: Option<Members>,
    pub(crate) requirements: Vec<Requirement>,
    /// Without one, a question with a query asks for every start that fits.
    pub(crate) form: Option<Form>,
    /// The starts that the answer names, or some of them.
    pub(crate) witnesses: Vec<Witness>,
    pub(crate) story: Story,
}

/// One start that meets a question's conditions.
#[derive(Debug, Clone)]
pub struct Witness {
    /// Those of the unknowns.
    pub values: Vec<i64>,
    pub game: GameRequest,
}

/// Who wins from one start.
#[derive(Debug, Clone)]
pub struct Winner {
    /// There is none in a draw.
    pub name: Option<Text>,
    /// The most moves of their own that it takes.
    pub moves: Option<u32>,
    pub sentence: Text,
}

/// What a task says that its flags do not.
#[derive(Debug, Clone, Default)]
pub struct Story {
    /// Whether the heaps are the coordinates of a chip.
    pub is_on_a_plane: bool,
    /// Whether a move that loses at once counts as a move of the winner.
    pub counts_losing_move: bool,
    /// What the start must satisfy, beyond its bounds.
    pub filters: Vec<Text>,
}

impl Story {
    pub fn in_words(&self) -> Vec<Text> {
        let mut lines = Vec::from_iter(self.is_on_a_plane.then(say::coordinates_are_heaps));
        lines.extend(self.counts_losing_move.then(say::losing_move_counts));
        lines.extend(self.filters.iter().map(say::only_starts));
        lines
    }
}

impl Question {
    /// With nothing but its number.
    pub(super) fn printed(posed: &Posed) -> Self {
        let (task, label) = posed.label.clone().map(|label| (label.task, label.whole)).unzip();
        Self { task, label, ..Self::default() }
    }

    /// Those of a pasted task that have been answered, in the text's order. Where the rules can be read in several
    /// ways, those of each reading are together.
    pub fn all_in(solution: &Solution) -> Vec<Self> {
        if let Some(standard) = &solution.standard {
            return Self::all_about(&solution.game, standard);
        }
        let mut questions = Vec::new();
        for usual in &solution.answers {
            let readings = usual.readings.iter().filter(|reading| reading.answer.is_some());
            let label = usual.label.clone().or(Some((usual.place + 1).to_string()));
            let each = readings.chain(usual.problem.is_none().then_some(usual));
            questions.extend(each.map(|way| Self {
                place: usual.place,
                label: label.clone(),
                ..way.clone()
            }));
        }
        questions.sort_by_key(|way| {
            let (number, _) = way.reading.as_ref()?;
            (!way.has_the_rules_of(&solution.answers[way.place])).then_some(*number)
        });
        questions
    }

    /// One for each set of the `exam` of `game`, or the one question of who wins.
    pub fn all_about(game: &GameRequest, exam: &Exam) -> Vec<Self> {
        let about = |wording| Self { wording: Some(wording), game: game.clone(), ..Self::default() };
        if exam.verdict.is_some() {
            return vec![about(say::who_wins_here())];
        }
        let questions = exam.sets.iter().enumerate().map(|(place, set)| Self {
            place,
            query: Some(set.query.clone()),
            ..about(set.wording.clone().unwrap_or_else(|| Text::of(&set.query)))
        });
        questions.collect()
    }

    /// Whether the two differ at most in what the heaps hold at the start.
    pub(crate) fn has_the_rules_of(&self, other: &Self) -> bool {
        let commas = |game: &GameRequest| game.start.as_ref().map_or(0, |start| start.matches(',').count());
        self.game.rules::<ShorthandRequest>() == other.game.rules()
            && self.game.set == other.game.set
            && commas(&self.game) == commas(&other.game)
    }
}
