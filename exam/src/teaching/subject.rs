//! The game that a lesson is about.

use crate::catalogue::teaching as say;
use crate::exam::Request;
use crate::shorthand::Shorthand;
use crate::statement::{Question, Solution};
use foregone_workbench::error::{refusal, usage};
use foregone_workbench::{GameRequest, Loaded, Result, Text, load};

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
        let all = solution.answers.iter().flat_map(|answer| [answer].into_iter().chain(&answer.readings));
        let understood: Vec<&Question> = all.filter(|question| question.game.start.is_some()).collect();
        let game = understood.first().map_or(&solution.game, |first| &first.game).clone();
        let (own, others): (Vec<&Question>, Vec<_>) =
            understood.iter().partition(|question| question.has_the_rules_of(understood[0]));
        let at = own.iter().rev().find_map(|question| question.witnesses.first()?.game.start.clone());
        let note = (!others.is_empty()).then(|| say::first_game_only(game.flags().join(" ")));
        Ok(Self { game, at, note })
    }
}

impl Question {
    /// What a program prints before its answer.
    pub(super) fn name(&self) -> Text {
        match (&self.label, &self.reading) {
            (Some(label), Some((number, _))) => say::under_reading(label, number),
            (Some(label), None) => Text::of(label),
            (None, _) => self.wording.clone().unwrap_or_default(),
        }
    }

    /// What to ask the solver.
    pub(super) fn queries(&self) -> Vec<String> {
        vec![self.query.clone().unwrap_or_else(|| "is_over()".into())]
    }

    pub(super) fn load(&self) -> Result<Loaded> {
        load(&self.game, &Request { queries: self.queries() }.needs())
    }
}

/// The rules of a heap game, without which there is no `product`.
pub(super) fn rules_of(loaded: &Loaded, product: Text) -> Result<&Shorthand> {
    Shorthand::of(loaded).map_or_else(|| usage(say::only_for_heaps(product)), Ok)
}
