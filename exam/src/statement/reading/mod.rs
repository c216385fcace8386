//! Puts the facts of all sentences together: for each task one game, its examples, and its questions.

mod asides;
mod ending;
mod form;
mod game;
mod lines;
mod offers;
mod opening;
mod query;
mod requirements;
mod sections;
mod spelling;
mod tasks;

pub use form::Form;
pub use game::Game;
pub use opening::Opening;
pub use requirements::{Requirement, Side, Win};

use super::facts::{Ask, Asked, Fact, Shown};
use super::text::{Document, Label};
use super::{Aside, Choices, Mended, Passage, USUAL_PLAYERS, Unclear};
use crate::catalogue::statement as say;
use crate::shorthand::{HeapMove, Moves, Step, Target};
use foregone_workbench::Text;
use game::Draft;
use lines::{Entry, Line};
use opening::Setting;
use requirements::Usage;
use sections::Section;

/// All that was understood of a text.
pub struct Paste {
    /// There is at least one.
    pub tasks: Vec<Reading>,
    pub mended: Vec<Mended>,
    pub passages: Vec<Passage>,
}

/// One game, and its questions.
pub struct Reading {
    /// As far as it was understood.
    pub game: Game,
    /// The players, in the order of play.
    pub players: [String; 2],
    /// The start that the rules give, if they give one.
    pub opening: Option<Opening>,
    pub examples: Vec<Quoted<Shown>>,
    pub questions: Vec<Posed>,
    /// What is wrong with the rules. No question may be answered while there is any.
    pub problems: Vec<Unclear>,
    setting: Setting,
}

/// Something, and the sentence that said it.
#[derive(Debug, Clone)]
pub struct Quoted<T> {
    pub value: T,
    pub sentence: std::rc::Rc<str>,
}

/// A question as the text puts it.
pub struct Posed {
    pub label: Option<Label>,
    pub text: String,
    pub meaning: Result<Meaning, Unclear>,
}

pub struct Meaning {
    pub opening: Opening,
    /// Without one, it asks who wins from a start with no unknown.
    pub form: Option<Form>,
    /// What it requires of the play; and then the same with its loose words taken the other way, if that differs.
    pub usages: Vec<Vec<Requirement>>,
}

impl<T> Quoted<T> {
    /// Something else that the same sentence said.
    fn with<U>(&self, value: U) -> Quoted<U> {
        Quoted { value, sentence: self.sentence.clone() }
    }

    pub fn unclear(&self, cause: Text) -> Unclear {
        Unclear::at(&self.sentence, cause)
    }
}

impl Paste {
    pub fn of(text: &str, choices: &Choices) -> Self {
        let Document { pieces, furniture } = Document::read(text);
        let mut entries = lines::read(pieces);
        asides::mark(&mut entries, choices);
        let lines = || entries.iter().filter_map(Entry::line);
        let passage = |line: &Line| Passage {
            text: line.sentence.text.to_string(),
            aside: line.aside,
            is_understood: line.read.is_ok(),
        };
        let furniture = furniture.into_iter().map(|text| Passage {
            text,
            aside: Some(Aside::Furniture),
            is_understood: false,
        });
        let passages = lines().map(passage).chain(furniture).collect();
        let kept = || lines().filter(|line| line.aside.is_none());
        let mended = kept().flat_map(|line| line.mended.clone()).collect();
        let mut everywhere: Vec<Unclear> = kept()
            .filter(|line| line.read.is_err() && line.has_phrase("for_all_tasks"))
            .filter_map(Line::unclear)
            .collect();

        entries.retain(|entry| entry.line().is_none_or(|line| line.aside.is_none()));
        let divided = tasks::divided(entries).unwrap_or_else(|| {
            everywhere.push(say::questions_before_rules().into());
            vec![Vec::new()]
        });
        let mut tasks: Vec<Reading> = Vec::new();
        for entries in divided {
            let mut task = Reading::of(&entries, tasks.last());
            if task.problems.is_empty() || entries.is_empty() && !everywhere.is_empty() {
                task.problems.clone_from(&everywhere);
            }
            tasks.push(task);
        }
        Self { tasks, mended, passages }
    }
}

impl Reading {
    fn of(entries: &[Entry], previous: Option<&Self>) -> Self {
        let outline = sections::outline(entries);
        let mut speaking = entries.iter().filter_map(Entry::line).filter(|line| !line.facts().is_empty());
        let mut names =
            speaking.next().map_or(USUAL_PLAYERS.map(String::from), |line| (*line.sentence.names).clone());
        let mut problems = outline.problems;
        if let Some(line) = speaking.find(|line| *line.sentence.names != names) {
            problems.push(Unclear::at(&line.sentence.text, say::other_rules()));
        }
        let mut draft = Draft::default();
        problems.extend(draft.take_all(&outline.rules));
        let mut setting = Setting::of(&outline.rules);
        let local: Vec<Setting> = outline.sections.iter().map(|section| Setting::of(&section.said)).collect();
        let heaps =
            draft.heaps.or_else(|| [&setting].into_iter().chain(&local).find_map(Setting::heap_count));
        let usual_first = names.iter().position(|name| name == USUAL_PLAYERS[0]).unwrap_or(0);
        let mut gaps = Vec::new();
        let mut game = draft.game(heaps, usual_first, &mut gaps);
        // Some sites print the rules again before each question, and not always with the start.
        if let Some(previous) =
            previous.filter(|previous| previous.game.is_same(&game) && setting == Setting::default())
        {
            setting = previous.setting.clone();
        }
        if outline.rules.is_empty() && !outline.sections.is_empty() {
            gaps = vec![say::rules_are_elsewhere().into()];
        }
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
            problems.push(cause.clone().into());
        }
        let questions = outline.sections.iter().enumerate().flat_map(|(at, section)| {
            let is_known = outline.sections[..at].iter().all(|earlier| earlier.unread.is_none());
            let inherited = Setting::only_start(&local[..at])
                .filter(|_| is_known && !setting.has_start() && !local[at].has_start());
            questions(
                section,
                &game,
                &setting,
                &inherited.map_or_else(|| local[at].clone(), |earlier| earlier.with(&local[at])),
            )
        });
        let questions = questions.collect();
        let all = outline.rules.iter().chain(outline.sections.iter().flat_map(|section| &section.said));
        let examples = all.filter_map(|said| match &said.value {
            Fact::Shown(shown) => Some(said.with(shown.clone())),
            _ => None,
        });
        names.rotate_left(game.first);
        Self {
            examples: examples.collect(),
            game,
            players: names,
            opening: opening.ok(),
            questions,
            problems,
            setting,
        }
    }
}

/// A question may repeat a rule. Anything else that it says of them is refused.
fn changed_rule(section: &Section, draft: &Draft, game: &Game) -> Option<Unclear> {
    let first = section.said.iter().find(|said| matches!(said.value, Fact::Rule(_)))?;
    let mut again = draft.clone();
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
        let begins_anew = sections[at]
            .label
            .as_ref()
            .zip(sections[at - 1].label.as_ref())
            .is_some_and(|(own, before)| own.task < before.task);
        let differs = setting.opening(&local[at], heaps).is_ok_and(|own| own != usual);
        let is_lost = local[at + 1..].iter().any(|later| !later.has_start());
        let start = sections[at].said.iter().find(|said| matches!(said.value, Fact::Start(_)))?;
        (begins_anew && differs && is_lost).then(|| start.unclear(say::second_variant()))
    })
}

/// The question of `section`, or one for each start that it lists.
fn questions(section: &Section, game: &Game, setting: &Setting, local: &Setting) -> Vec<Posed> {
    let asked = section.asked();
    let mut label = section.label.clone();
    if let Some((label, part)) = label.as_mut().zip(section.part).filter(|_| section.is_part) {
        label.whole += &if part.is_ascii_digit() { format!(".{part}") } else { part.to_string() };
    }
    let question = |local: &Setting| {
        let text = section.text();
        let meaning = match &section.unread {
            Some(unread) => Err(unread.clone()),
            None => meaning(section, game, setting, local).map_err(|cause| Unclear::at(&text, cause)),
        };
        Posed { label: label.clone(), text, meaning }
    };
    let cases =
        asked.iter().filter_map(|asked| if let Asked::Cases(cases) = asked { Some(cases) } else { None });
    let each = cases.flatten().map(|case| {
        let mut local = local.clone();
        local.add(case);
        question(&local)
    });
    let each: Vec<Posed> = each.collect();
    if each.is_empty() { vec![question(local)] } else { each }
}

fn meaning(section: &Section, game: &Game, setting: &Setting, local: &Setting) -> Result<Meaning, Text> {
    let asked = section.asked();
    if section.lacks_conditions() {
        return Err(say::missing_condition());
    }
    let meaning = if asked.contains(&&Asked::Who) {
        let opening = setting.opening(local, game.heaps)?;
        if !asked.iter().all(|asked| matches!(asked, Asked::Who | Asked::Cases(_) | Asked::Known)) {
            return Err(say::unclear_form());
        }
        if let Some(unknown) = opening.unknowns.first() {
            return Err(say::winner_depends_on(unknown.name));
        }
        Meaning { opening, form: None, usages: Vec::new() }
    } else {
        let ask = Ask::of(&asked)?;
        let opening = match ask.own_start(game.heaps).filter(|_| !setting.has_start() && !local.has_start()) {
            Some(start) => setting.opening(&local.with_start(start), game.heaps)?,
            None => setting.opening(local, game.heaps)?,
        };
        let mut usages =
            vec![requirements::of(&asked, game, Usage::Usual).ok_or_else(say::unclear_conditions)?];
        usages.extend(requirements::of(&asked, game, Usage::Other));
        usages.dedup();
        Meaning { form: Some(ask.at(&opening)?), opening, usages }
    };
    if game.story.is_on_a_plane && !is_as_heaps(game, &meaning.opening) {
        return Err(say::negative_coordinates());
    }
    Ok(meaning)
}

/// Whether a chip's coordinates behave as heaps: none is negative, and none that is 0 can be multiplied.
fn is_as_heaps(game: &Game, opening: &Opening) -> bool {
    let Moves::Built(moves) = &game.readings[0].moves else { return false };
    (0..game.heaps).all(|heap| {
        let is_scaled = moves.iter().any(|choice| match choice.bare() {
            HeapMove::One(step, target) => {
                matches!(step, Step::Scale(_)) && [Target::Any, Target::Heap(heap)].contains(target)
            }
            other => matches!(other.steps()[heap], Step::Scale(_)),
        });
        opening.is_said_to_reach(heap, is_scaled.into())
    })
}
