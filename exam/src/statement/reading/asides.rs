//! Sets aside the text that is no part of a task. It is known by its kind, not by its wording.
//!
//! A printed solution and another task are known by how they begin, and go on to where a game or a question does.
//! Any other sentence that was not understood is set aside only if its words could not make a rule.

use super::lines::{Entry, Line, introduces_players, lists_moves};
use super::sections::{EXAM_TASKS, is_ask};
use crate::statement::facts::{Asked, Fact, Note, Order, Rule, Shown, Unread, agree};
use crate::statement::grammar::{self, Phrase};
use crate::statement::text::{Gap, Kind, Token, respellings};
use crate::statement::{Aside, Choices};

/// The most words of unknown meaning in advice on the answer. Another task has more.
const MAX_STRANGE: usize = 2;
/// Within so many sentences of its moves, a game says when play ends.
const RULES_LENGTH: usize = 5;
/// A shorter word is one slip from too many others.
const MIN_RESPELLED: usize = 6;

pub fn mark(entries: &mut [Entry], choices: &Choices) {
    let mut at = 0;
    while at < entries.len() {
        let solution = || Some((Aside::Solution, end_of_solution(entries, at)?));
        let run = solution().or_else(|| Some((Aside::OtherTask, end_of_other_task(entries, at)?)));
        let (aside, end) = run.map_or((None, at + 1), |(aside, end)| (Some(aside), end));
        let is_title = is_before_a_game(entries, at);
        for entry in &mut entries[at..end] {
            match entry {
                Entry::Line(line) if choices.set_aside.iter().any(|text| **text == *line.sentence.text) => {
                    line.aside = Some(Aside::Chosen);
                }
                Entry::Line(line) if choices.put_back.iter().any(|text| **text == *line.sentence.text) => {}
                Entry::Line(line) => line.aside = aside.or_else(|| harmless(line, is_title)),
                // The numbers within are not those of questions.
                _ if aside.is_some() => *entry = Entry::Heading(None),
                _ => {}
            }
        }
        at = end;
    }
}

fn kept(entries: &[Entry]) -> impl DoubleEndedIterator<Item = &Line> {
    entries.iter().filter_map(Entry::line).filter(|line| line.aside.is_none())
}

/// Where a printed solution that begins at `from` ends.
fn end_of_solution(entries: &[Entry], from: usize) -> Option<usize> {
    let first = entries[from].line().filter(|line| line.read.is_err())?;
    // Before any rules, «Разбор задания 19» is a heading.
    let is_heading = || {
        !kept(&entries[..from]).any(Line::is_of_question)
            && entries[from..].iter().any(|entry| entry.has(lists_moves))
    };
    if !Phrase::SOLUTION.begins(&first.sentence.tokens) || is_heading() {
        return None;
    }
    let game = entries[..from].iter().rposition(|entry| entry.has(introduces_players)).unwrap_or(0);
    let earlier = &entries[game.saturating_sub(1)..from];
    let is_new = |entry: &Entry| {
        entry.label().is_some_and(|label| {
            earlier.iter().filter_map(Entry::label).all(|old| !label.whole.starts_with(&old.whole))
        })
    };
    // A solution may repeat the questions, under their own numbers or in their own words.
    let mut heading = None;
    for (at, entry) in entries.iter().enumerate().skip(from + 1) {
        let Some(line) = entry.line() else {
            heading = Some(at);
            continue;
        };
        let label = heading.take();
        let is_repeated = kept(earlier).any(|old| old.read.is_ok() && old.read == line.read);
        let asks = entry.has(is_ask) || entry.has(|fact| *fact == Fact::Asked(Asked::Known));
        let ends_play = |entry: &Entry| entry.has(|fact| matches!(fact, Fact::Rule(Rule::End(_))));
        let gives_rules = entry.has(lists_moves) && entries[at..].iter().take(RULES_LENGTH).any(ends_play);
        let resumes = match label.map(|label| &entries[label]) {
            _ if entry.has(introduces_players) || gives_rules => true,
            Some(heading) => {
                let is_of_the_exam = heading.label().is_some_and(|label| EXAM_TASKS.contains(&label.task));
                is_new(heading) && (asks || line.is_of_question() && (is_of_the_exam || line.read.is_err()))
            }
            None => asks && !is_repeated,
        };
        if resumes {
            return Some(label.unwrap_or(at));
        }
    }
    Some(entries.len())
}

/// Where a task about something else that begins at `from` ends.
fn end_of_other_task(entries: &[Entry], from: usize) -> Option<usize> {
    let is_numbered = entries[from].label().is_some_and(|label| !EXAM_TASKS.contains(&label.task));
    if !is_numbered && from > 0 {
        return None;
    }
    let is_of_the_game = |entry: &Entry| match entry {
        Entry::Line(line) => line.has_phrase(Phrase::PLAY_WORD),
        _ => entry.label().is_some_and(|label| EXAM_TASKS.contains(&label.task)),
    };
    let mut end =
        entries[from..].iter().position(is_of_the_game).map_or(entries.len(), |length| from + length);
    while end > from && entries[end - 1].line().is_none() {
        end -= 1;
    }
    let lines = || entries[from..end].iter().filter_map(Entry::line);
    let strange = lines().flat_map(|line| &line.sentence.tokens).filter(|token| is_strange(token)).count();
    let asks = lines().any(|line| line.has_phrase(Phrase::QUESTION_WORD));
    (lines().next()?.read.is_err() && strange > MAX_STRANGE && asks).then_some(end)
}

/// Whether nothing has been said yet of the game that follows `at`.
fn is_before_a_game(entries: &[Entry], at: usize) -> bool {
    let says_something = |line: &&Line| !line.facts().is_empty();
    let next = kept(&entries[at..]).find(says_something);
    let is_title = entries[at].line().is_some_and(|line| !line.sentence.text.ends_with(['.', '?', '!']));
    let is_headed = at > 0 && entries[at - 1].line().is_none();
    kept(&entries[..at]).rfind(says_something).is_none()
        || (is_title || is_headed) && next.is_some_and(|next| next.facts().iter().any(introduces_players))
}

/// The kind of a sentence that was not understood and cannot be a rule. Advice that names an order, and an
/// example, are read as far as they can be.
fn harmless(line: &mut Line, is_title: bool) -> Option<Aside> {
    if !matches!(line.read, Err(Unread::At(_) | Unread::Senseless)) {
        return None;
    }
    // A misprint must not hide what a sentence is about.
    let mut tokens = line.sentence.tokens.clone();
    for token in
        tokens.iter_mut().filter(|token| is_strange(token) && token.word.chars().count() >= MIN_RESPELLED)
    {
        token.respellings = respellings(&token.word);
        token.respellings.retain(|other| !other.starts_with(&token.word));
    }
    let tokens = &tokens[..];
    if Phrase::KEY.length(tokens) == Some(tokens.len()) {
        return Some(Aside::Solution);
    }
    if Phrase::WRITE_UP_MARK.occurs_in(tokens)
        && orders_among(Phrase::WRITE_UP_WORD, tokens, MAX_STRANGE) == Some(None)
    {
        return Some(Aside::Advice);
    }
    if Phrase::ADVICE_MARK.occurs_in(tokens)
        && let Some(order) = orders_among(Phrase::ADVICE_WORD, tokens, MAX_STRANGE)
    {
        if order.is_none() {
            return Some(Aside::Advice);
        }
        line.read = Ok(vec![Fact::Asked(Asked::Note(Note { order, ..Note::default() }))]);
        return None;
    }
    if let Some(example) = example(tokens) {
        line.read = Ok(vec![Fact::Shown(example)]);
        return None;
    }
    if Phrase::BINDING_WORD.occurs_in(tokens) || line.is_of_question() {
        return None;
    }
    let is_player = |token: &Token| matches!(token.kind, Kind::Player(_));
    let is_stranger = |token: &Token| token.is_capitalised && is_strange(token);
    let names_a_third = tokens
        .windows(2)
        .any(|pair| is_stranger(&pair[0]) && is_player(&pair[1]) && pair[1].gap == Gap::Pause)
        || tokens.iter().any(is_player) && tokens[1..].iter().any(is_stranger);
    if names_a_third {
        return None;
    }
    let is_heading = Phrase::CREDIT_WORD.occurs_in(tokens);
    let has_figures = tokens
        .iter()
        .any(|token| matches!(token.kind, Kind::Number(_) | Kind::Ordinal(_) | Kind::Ratio { .. }));
    let is_elsewhere =
        !Phrase::GAME_WORD.occurs_in(tokens) && (is_heading || !has_figures && tokens.iter().any(is_strange));
    (is_title || is_elsewhere).then_some(if is_title || is_heading { Aside::Heading } else { Aside::Remark })
}

fn example(tokens: &[Token]) -> Option<Shown> {
    let goes_on = Phrase::EXAMPLE_GOES_ON.begins(tokens);
    let number = |token: &Token| if let Kind::Number(number) = token.kind { Some(number) } else { None };
    // Small numbers in words mostly count heaps and moves.
    let figures: Vec<i64> = tokens
        .iter()
        .filter_map(|token| number(token).filter(|&number| token.word.is_ascii() || number > 4))
        .collect();
    let is_example = (goes_on || Phrase::EXAMPLE_MARK.begins(tokens)) && figures.len() > 1;
    (is_example && orders_among(Phrase::EXAMPLE_WORD, tokens, 0) == Some(None))
        .then_some(Shown::Figures { figures, goes_on })
}

fn is_strange(token: &Token) -> bool {
    token.kind == Kind::Word && !grammar::knows(&token.word)
}

/// The order that `tokens` name, if any; or `None` unless all else in them is `words`, or means nothing in a game.
fn orders_among(words: Phrase, mut tokens: &[Token], most_strange: usize) -> Option<Option<Order>> {
    let mut named = None;
    let mut strange = 0;
    while let Some(token) = tokens.first() {
        let orders = [(Phrase::RISING_ORDER, Order::Ascending), (Phrase::FALLING_ORDER, Order::Descending)];
        let length = if let Some((length, order)) =
            orders.into_iter().find_map(|(phrase, order)| Some((phrase.length(tokens)?, order)))
        {
            agree(&mut named, order)?;
            length
        } else if let Some(length) = words.length(tokens) {
            length
        } else if is_strange(token)
            && strange < most_strange
            && ![Phrase::GAME_WORD, Phrase::BINDING_WORD].iter().any(|word| word.begins(tokens))
        {
            strange += 1;
            1
        } else {
            return None;
        };
        tokens = &tokens[length..];
    }
    Some(named)
}
