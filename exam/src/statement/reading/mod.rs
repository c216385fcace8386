//! Puts the facts of all sentences together: one game, its examples, and its questions.

mod ending;
mod form;
mod game;
mod opening;
mod query;
mod requirements;
mod sections;
mod spelling;

pub use form::{Form, Measured};
pub use game::Game;
pub use opening::Opening;
pub use query::Queries;
pub use requirements::{Requirement, Side, Win};
pub use spelling::spelled_change;

use super::Unclear;
use super::facts::{Fact, Rule, Shown};
use super::text::Document;
use crate::catalogue::statement as say;
use foregone_workbench::Text;
use game::Draft;
use opening::Setting;
use sections::{Said, Section};

/// All that was understood of a text.
pub struct Reading {
    /// As far as it was understood.
    pub game: Game,
    /// The players, in the order of play.
    pub players: [String; 2],
    /// The start that the rules give, if they give one.
    pub opening: Option<Opening>,
    pub examples: Vec<Quoted<Shown>>,
    pub questions: Vec<Question>,
    /// What is wrong with the rules. No question may be answered while there is any.
    pub problems: Vec<Unclear>,
}

/// Something, and the sentence that said it.
#[derive(Debug, Clone)]
pub struct Quoted<T> {
    pub value: T,
    pub sentence: std::rc::Rc<str>,
}

pub struct Question {
    pub task: Option<i64>,
    pub text: String,
    pub meaning: Result<Meaning, Unclear>,
}

pub struct Meaning {
    pub queries: Queries,
    pub opening: Opening,
    pub form: Form,
}

impl<T> Quoted<T> {
    pub fn unclear(&self, cause: Text) -> Unclear {
        Unclear { sentence: Some(self.sentence.to_string()), cause }
    }
}

impl Reading {
    pub fn of(text: &str) -> Self {
        let Document { pieces, mut names } = Document::read(text);
        let outline = sections::outline(pieces);
        let mut problems = outline.problems;
        let mut draft = Draft::default();
        problems.extend(draft.take_all(&outline.rules));
        let setting = Setting::of(&outline.rules);
        let local: Vec<Setting> = outline.sections.iter().map(|section| Setting::of(&section.said)).collect();
        let heaps =
            draft.heaps.or_else(|| [&setting].into_iter().chain(&local).find_map(Setting::heap_count));
        let usual_first = names.iter().position(|name| name == "Петя").unwrap_or(0);
        let mut gaps = Vec::new();
        let mut game = draft.game(heaps, usual_first, &mut gaps);
        // What is missing is most likely in a sentence that was not understood.
        if problems.is_empty() {
            problems = gaps;
        }
        if problems.is_empty() {
            problems.extend(outline.sections.iter().find_map(|section| changed_rule(section, &draft, &game)));
        }
        if problems.is_empty() {
            problems.extend(second_variant(&outline.sections, &setting, &local, game.heaps));
        }
        if !problems.is_empty() {
            draft.keep_only_what_was_read(&mut game);
        }
        let opening = setting.opening(&Setting::default(), game.heaps);
        if let Err(cause) = &opening
            && outline.sections.is_empty()
            && problems.is_empty()
        {
            problems.push(Unclear { sentence: None, cause: cause.clone() });
        }
        let questions = outline.sections.iter().enumerate().map(|(at, section)| {
            let is_known = outline.sections[..at].iter().all(|earlier| earlier.unread.is_none());
            let inherited = Setting::only_start(&local[..at])
                .filter(|_| is_known && !setting.has_start() && !local[at].has_start());
            question(
                section,
                &game,
                &setting,
                &inherited.map_or_else(|| local[at].clone(), |earlier| earlier.with(&local[at])),
            )
        });
        let questions = questions.collect();
        let all = outline.rules.iter().chain(outline.sections.iter().flat_map(|section| &section.said));
        let examples = all.filter_map(|said| {
            said.picked(|fact| if let Fact::Shown(shown) = fact { Some(shown) } else { None })
        });
        names.rotate_left(game.first);
        Self {
            examples: examples.collect(),
            game,
            players: names,
            opening: opening.ok(),
            questions,
            problems,
        }
    }
}

/// Some sites print the rules again before each question. Anything else that a question says of them is refused.
fn changed_rule(section: &Section, draft: &Draft, game: &Game) -> Option<Unclear> {
    let first = section.said.iter().find(|said| matches!(said.value, Fact::Rule(_)))?;
    let is_whole = section.said.iter().any(|said| said.value == Fact::Rule(Rule::Moves));
    let mut again = if is_whole { Draft::default() } else { draft.clone() };
    let mut problems = again.take_all(&section.said);
    let same = again.game(again.heaps.or(Some(game.heaps)), game.first, &mut problems);
    (!same.is_same(game) || !problems.is_empty()).then(|| first.unclear(say::other_rules()))
}

/// A task that begins anew with another start, which its later questions would not get.
fn second_variant(
    sections: &[Section],
    setting: &Setting,
    local: &[Setting],
    heaps: usize,
) -> Option<Unclear> {
    let usual = setting.opening(&Setting::default(), heaps).ok()?;
    (1..sections.len()).find_map(|at| {
        let begins_anew = sections[at].said.iter().any(|said| said.value == Fact::Rule(Rule::Moves))
            || sections[at].task.is_some() && sections[at].task < sections[at - 1].task;
        let differs = setting.opening(&local[at], heaps).is_ok_and(|own| own != usual);
        let is_lost = local[at + 1..].iter().any(|later| !later.has_start());
        let start = sections[at].said.iter().find(|said| matches!(said.value, Fact::Start(_)))?;
        (begins_anew && differs && is_lost).then(|| start.unclear(say::second_variant()))
    })
}

fn question(section: &Section, game: &Game, setting: &Setting, local: &Setting) -> Question {
    let asked = section.asked();
    let text = section.text();
    let understand = || {
        if section.lacks_conditions() {
            return Err(say::missing_condition());
        }
        let form = form::Wanted::of(&asked)?;
        let opening = match form.own_start(game.heaps).filter(|_| !setting.has_start() && !local.has_start())
        {
            Some(start) => setting.opening(&local.with_start(start), game.heaps)?,
            None => setting.opening(local, game.heaps)?,
        };
        Ok(Meaning {
            queries: Queries::of(&asked, game, &opening.filters)?,
            form: form.at(&opening)?,
            opening,
        })
    };
    let meaning = match &section.unread {
        Some(unread) => Err(unread.clone()),
        None => understand().map_err(|cause| Unclear { sentence: Some(text.clone()), cause }),
    };
    Question { task: section.task, text, meaning }
}

impl Said {
    fn picked<T: Clone>(&self, pick: impl Fn(&Fact) -> Option<&T>) -> Option<Quoted<T>> {
        Some(Quoted { value: pick(&self.value)?.clone(), sentence: self.sentence.clone() })
    }
}
