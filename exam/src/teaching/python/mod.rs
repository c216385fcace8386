//! The short program that a pupil would write at the exam.
//!
//! It has three functions for the game, and then tries every start for each question. It is made from the rules and
//! the queries alone, so it knows no answer in advance.

mod expression;
mod rules;

use super::subject::rules_of;
use crate::catalogue::teaching as say;
use crate::shorthand::Shorthand;
use crate::statement::{Fold, Form, Pick, Question, with_exam};
use expression::{Counting, Scope, all};
use foregone_workbench::error::refusal;
use foregone_workbench::estimate::Span;
use foregone_workbench::input::Term;
use foregone_workbench::session::tuple;
use foregone_workbench::{Language, Loaded, Result, Session, Text, Watcher};
use rules::Writer;

const MAX_LINES: usize = 40;
/// With more starts the program would run for minutes.
const MAX_STARTS: u64 = 1 << 18;
/// A question with no limit on the moves recurses to the end of the game, which heaps of this size put too far off.
const MAX_UNLIMITED: i128 = 2000;
/// What a program may need, and the word by which that shows.
const PREAMBLE: [(&str, &str); 5] = [
    ("lru_cache", "from functools import lru_cache"),
    ("prod(", "from math import prod"),
    (", inf)", "from math import inf"),
    (", inf)", "from sys import setrecursionlimit"),
    (", inf)", "setrecursionlimit(100000)"),
];

/// The program, with its comments in `language`. Questions about another game get another, below it.
pub fn python(questions: &[Question], language: Language, watcher: &Watcher<'_>) -> Result<String> {
    let same_game = questions.chunk_by(Question::has_the_rules_of);
    let programs: Vec<String> =
        same_game.map(|questions| program(questions, language, watcher)).collect::<Result<_>>()?;
    Ok(programs.join("\n"))
}

fn translated(text: &str, scope: &Scope<'_>) -> Result<String> {
    let code = syn::parse_str(&foregone_workbench::input::plain_signs(text))
        .ok()
        .and_then(|expr| scope.translate(&expr));
    code.map_or_else(|| refusal(say::not_in_python(text)), Ok)
}

fn program(questions: &[Question], language: Language, watcher: &Watcher<'_>) -> Result<String> {
    let games: Vec<Loaded> = questions.iter().map(Question::load).collect::<Result<_>>()?;
    let rules = rules_of(&games[0], say::a_program())?;
    let fields = rules::fields(rules);
    let asks_for_plies = |question: &Question| {
        question.query.as_ref().is_some_and(|query| query.replace("lasts(0)", "").contains("lasts"))
    };
    let known_goal = rules.end.filter(|end| end.goal.unknown.is_none());
    let scope = Scope {
        fields: &fields,
        position: fields.iter().map(|field| field.now.into()).collect(),
        constants: Vec::from_iter(known_goal.map(|end| ("goal".into(), end.goal.to_string()))),
        counting: if questions.iter().any(asks_for_plies) { Counting::Plies } else { Counting::Moves },
        cannot_lose_at_once: false,
        last_mover_wins: rules.is_normal_play(),
    };
    let least_start = games.iter().map(|game| extent(game, rules).min).min().unwrap_or(0);
    let least_heap = if rules.shrinks() { rules.least_unfinished() } else { least_start as i64 };
    let mut lines = Writer { rules, scope: scope.clone(), least_heap, language }.functions()?;
    for (question, game) in questions.iter().zip(&games) {
        let mut position: Vec<String> = game.start.iter().flatten().map(Term::to_string).collect();
        position.extend(rules.end.filter(|_| known_goal.is_none()).map(|end| end.goal.to_string()));
        let scope = Scope { position, cannot_lose_at_once: scope.last_mover_wins, ..scope.clone() };
        lines.push(String::new());
        lines.extend(answering(question, game, &scope, language, watcher)?);
    }
    let body = lines.join("\n");
    let preamble = PREAMBLE.iter().filter(|(word, _)| body.contains(word));
    lines.splice(..0, preamble.map(|(_, line)| line.to_string()));
    for is_spare in [str::is_empty, |line: &str| line.starts_with('#')] {
        if lines.len() > MAX_LINES {
            lines.retain(|line| !is_spare(line));
        }
    }
    if lines.len() > MAX_LINES {
        return refusal(say::program_too_long(MAX_LINES));
    }
    Ok(lines.join("\n") + "\n")
}

/// The sizes of the heaps at the start.
fn extent(game: &Loaded, rules: &Shorthand) -> Span {
    let heaps = game.start.iter().flatten().take(rules.heaps);
    heaps.map(|heap| heap.span(|name| game.ranges.span(name))).reduce(Span::hull).unwrap_or(Span::only(0))
}

/// The lines that print the answer to `question`.
fn answering(
    question: &Question,
    game: &Loaded,
    scope: &Scope<'_>,
    language: Language,
    watcher: &Watcher<'_>,
) -> Result<Vec<String>> {
    // A string in JSON is one in Python too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let label = quoted(&format!("{}:", question.name().get(language)));
    let Some(query) = &question.query else {
        let players = with_exam(&question.game, question.queries(), watcher, |session, exam| {
            require_a_quick_end(session)?;
            Ok(exam.players.map(|player| quoted(player.get(language))))
        })?;
        let start = scope.arguments();
        return Ok(vec![
            format!("n = next(n for n in range(100) if win({start}, n) or lose({start}, n))"),
            format!("print({label}, {} if win({start}, n) else {}, n)", players[0], players[1]),
        ]);
    };
    let mut condition = translated(query, scope)?;
    require_feasible(game, condition.contains(", inf)"))?;
    let finished = with_exam(&question.game, vec!["!is_over()".into()], watcher, |session, exam| {
        let ranges = &session.loaded.ranges;
        let starts = (0..ranges.count(None)?).filter(|&number| ranges.allows(&ranges.combination(number)));
        Ok(starts.count() as u64 - exam.sets[0].members.count())
    });
    if !matches!(finished, Ok(0)) {
        condition = all(&[format!("moves({})", scope.arguments()), condition]);
    }
    if game.ranges.is_fixed() {
        return Ok(vec![format!("print({label}, bool({condition}))")]);
    }
    let names: Vec<char> = game.ranges.each.iter().map(|range| range.name).collect();
    let unknowns = names.iter().map(|name| (name.to_lowercase().to_string(), name.to_string()));
    let of_unknowns = Scope { constants: unknowns.collect(), ..scope.clone() };
    for bound in game.ranges.conditions.iter().rev() {
        condition = all(&[translated(&bound.code(), &of_unknowns)?, condition]);
    }
    let loops = game
        .ranges
        .each
        .iter()
        .map(|range| format!("for {} in range({}, {})", range.name, range.min, range.max + 1));
    let search = format!("{} if {condition}", loops.collect::<Vec<_>>().join(" "));
    let Some(form) = &question.form else {
        return Ok(vec![format!("print({label}, *[{} {search}])", tuple(&names))]);
    };
    let found = if form.fold == Some(Fold::Count) || names.len() == 1 && form.terms == [Term::bare(names[0])]
    {
        format!("[{} {search}]", tuple(&names))
    } else {
        format!("sorted({{{} {search}}})", Text::join(&form.terms, " + ").en)
    };
    let printed = match form.if_none {
        Some(number) => format!("*([{}] if found else [{number}])", picking(form)),
        None => picking(form),
    };
    Ok(vec![format!("found = {found}"), format!("print({label}, {printed})")])
}

/// The arguments of `print` that make the answer from the ascending list `found`.
fn picking(form: &Form) -> String {
    let is_descending = form.is_descending;
    let list = |text: String| match form.fold {
        None if is_descending => format!("*reversed({text})"),
        _ => format!("*{text}"),
    };
    let picked = match form.pick {
        Pick::Just(1) | Pick::Least(1) => "min(found)".into(),
        Pick::Greatest(1) => "max(found)".into(),
        Pick::LeastAndGreatest | Pick::GreatestAndLeast if is_descending => "max(found), min(found)".into(),
        Pick::LeastAndGreatest | Pick::GreatestAndLeast => "min(found), max(found)".into(),
        Pick::All => list("found".into()),
        Pick::Just(count) | Pick::Least(count) => list(format!("found[:{count}]")),
        Pick::Greatest(count) => list(format!("found[-{count}:]")),
    };
    let listed = picked.strip_prefix('*').map_or_else(|| format!("[{picked}]"), String::from);
    match form.fold {
        None => picked,
        Some(Fold::Count) => "len(found)".into(),
        Some(Fold::Sum) => format!("sum({listed})"),
        Some(Fold::Product) => format!("prod({listed})"),
        Some(Fold::Difference) => format!("max({listed}) - min({listed})"),
    }
}

/// Refuses a search that would not end, or not soon.
fn require_feasible(game: &Loaded, has_no_limit: bool) -> Result<()> {
    let rules = rules_of(game, say::a_program())?;
    if has_no_limit && (game.may_be_infinite || rules.grows() && rules.shrinks()) {
        return refusal(say::endless_for_python());
    }
    let goal = rules.end.map_or(0, |end| end.goal.span(|name| game.ranges.span(name)).max);
    let is_too_deep = has_no_limit && goal.max(extent(game, rules).max * rules.heaps as i128) > MAX_UNLIMITED;
    if is_too_deep || game.ranges.count(None)? > MAX_STARTS {
        return refusal(say::too_much_for_python());
    }
    Ok(())
}

/// The same for the search for the winner, which looks one move further each time.
fn require_a_quick_end(session: &mut Session<'_>) -> Result<()> {
    /// Python's usual limit on recursion allows about three times as many.
    const MAX_PLIES: u32 = 100;
    let start: Vec<i64> = Session::start_for(session.loaded, &[]).collect();
    session.analysis.set_starts(vec![start.clone()]);
    match session.outcome_by_any_means(&start)?.plies() {
        None => refusal(say::endless_for_python()),
        Some(0..=MAX_PLIES) => Ok(()),
        Some(_) => refusal(say::too_much_for_python()),
    }
}
