//! The program, variants and practice.

use foregone_exam::statement::{self, Solution};
use foregone_exam::teaching::{self, Mark, Question};
use foregone_workbench::{GameRequest, Language, Result, Watcher};
use serde_json::{Value, json};

/// Where the questions come from.
pub enum Source<'a> {
    Task(Box<Solution>),
    Rules(&'a GameRequest, Vec<String>),
}

pub fn python(source: Source<'_>, language: Language, watcher: &Watcher<'_>) -> Result<String> {
    let questions = match source {
        Source::Task(solution) => Question::all_in(&solution),
        Source::Rules(game, queries) => {
            Question::all_about(game, &crate::exam::run(game, queries, watcher)?.0)
        }
    };
    teaching::python(&questions, language, watcher)
}

/// The tasks, and the same with their keys as a sheet to print.
pub fn variants(source: Source<'_>, count: usize, seed: u64, watcher: &Watcher<'_>) -> Result<Value> {
    let model = match source {
        Source::Task(solution) => teaching::model_in(&solution)?,
        Source::Rules(game, _) => teaching::usual_questions(game)?,
    };
    let sheet = teaching::variants(&model, count, seed, watcher)?;
    let texts: Vec<&str> = sheet.variants.iter().map(|variant| variant.text.as_str()).collect();
    Ok(json!({ "texts": texts, "html": sheet.html() }))
}

/// The verdict on what has been `typed` for each question of the task `text`.
pub fn marks(text: &str, typed: &[String], watcher: &Watcher<'_>) -> Result<Vec<Mark>> {
    let questions = Question::all_in(&statement::solve(text, watcher)?);
    questions.iter().zip(typed).map(|(question, typed)| teaching::mark(question, typed, watcher)).collect()
}
