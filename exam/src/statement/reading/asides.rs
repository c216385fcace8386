//! Sets aside the text that is no part of a task. It is known by its kind, not by its wording.
//!
//! A printed solution and another task are known by how they begin, and go on to where a game or a question does.
//! Any other sentence that was not understood is set aside only if its words could not make a rule.

use super::lines::{Entry, Line, introduces_players, lists_moves};
use super::sections::{EXAM_TASKS, is_ask};
use crate::statement::facts::{Asked, Fact, Note, Order, Rule, Shown, Start, Unread, agree};
use crate::statement::grammar::Phrase;
use crate::statement::text::{Gap, Token, respellings};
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
        let is_before_a_game = is_before_a_game(entries, at);
        for entry in &mut entries[at..end] {
            match entry {
                Entry::Line(line) if choices.set_aside.iter().any(|text| **text == *line.sentence.text) => {
                    line.aside = Some(Aside::Chosen);
                }
                Entry::Line(line) if choices.put_back.iter().any(|text| **text == *line.sentence.text) => {}
                Entry::Line(line) => line.aside = aside.or_else(|| harmless(line, is_before_a_game)),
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
    let bans = |line: &Line| line.has_phrase("ban");
    let is_rule = || kept(&entries[from..]).take(2).any(bans) && !kept(&entries[..from]).any(bans);
    if !Phrase("solution").begins(&first.sentence.tokens) || is_heading() || is_rule() {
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
        Entry::Line(line) => {
            line.has_phrase("play_word") || entry.has(|fact| matches!(fact, Fact::Start(Start::Heaps(_))))
        }
        _ => entry.label().is_some_and(|label| EXAM_TASKS.contains(&label.task)),
    };
    let mut end =
        entries[from..].iter().position(is_of_the_game).map_or(entries.len(), |length| from + length);
    while end > from && entries[end - 1].line().is_none() {
        end -= 1;
    }
    let lines = || entries[from..end].iter().filter_map(Entry::line);
    let strange = lines().flat_map(|line| &line.sentence.tokens).filter(|token| token.is_strange()).count();
    let asks = lines().any(|line| line.has_phrase("question_word"));
    (lines().next()?.read.is_err()
        && strange > MAX_STRANGE
        && (asks || is_numbered && !lines().any(|line| line.has_phrase("topic_word"))))
    .then_some(end)
}

/// Whether nothing has been said yet of the game that follows `at`.
fn is_before_a_game(entries: &[Entry], at: usize) -> bool {
    let says_something = |line: &&Line| !line.facts().is_empty();
    let next = kept(&entries[at..]).find(says_something);
    let is_title = entries[at].line().is_some_and(|line| !line.has_full_stop());
    let is_headed = at > 0 && entries[at - 1].line().is_none();
    kept(&entries[..at]).rfind(says_something).is_none()
        || (is_title || is_headed) && next.is_some_and(|next| next.facts().iter().any(introduces_players))
}

/// The kind of a sentence that was not understood and cannot be a rule. Advice that names an order, and an
/// example, are read as far as they can be.
fn harmless(line: &mut Line, is_before_a_game: bool) -> Option<Aside> {
    if !matches!(line.read, Err(Unread::At(_) | Unread::Senseless)) {
        return None;
    }
    // A misprint must not hide what a sentence is about.
    let mut tokens = line.sentence.tokens.clone();
    for (at, token) in tokens.iter_mut().enumerate() {
        let is_long = token.word.chars().count() >= MIN_RESPELLED;
        if is_long && token.is_strange() && !Phrase("school_word").begins(&line.sentence.tokens[at..]) {
            token.respellings = respellings(&token.word);
            token.respellings.retain(|other| !other.starts_with(&token.word));
        }
    }
    let tokens = &tokens[..];
    let has = |name| Phrase(name).occurs_in(tokens);
    if Phrase("key").is_all(tokens) {
        return Some(Aside::Solution);
    }
    if has("write_up_mark") && orders_among("write_up_word", tokens, |_| true) == Some(None) {
        return Some(Aside::Advice);
    }
    // «Разборчиво» or «ручкой» says how to write. Any other word might say what: «среднее», «двузначные».
    let is_manner = |word: &str| ["о", "ой", "ом", "ами", "ов"].iter().any(|end| word.ends_with(end));
    if has("advice_mark")
        && let Some(order) = orders_among("advice_word", tokens, is_manner)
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
    let is_stranger = |token: &Token| token.is_name() && !token.is_latin();
    let has_player = tokens.iter().any(Token::is_player);
    let names_a_third = has_player && tokens[1..].iter().any(is_stranger)
        || matches!(tokens, [first, next, ..] if is_stranger(first) && next.is_player() && next.gap == Gap::Pause);
    if has("binding_word") || line.is_of_question() || names_a_third {
        return None;
    }
    let is_title = !line.has_full_stop();
    if has("topic_word") && !(is_title && is_before_a_game) {
        return None;
    }
    if is_before_a_game {
        let forbids = (has("play_word") || has("game_word")) && (has("denial") || has("ban"));
        return (!forbids && (is_title || !has("modal_word") || strangeness(tokens) > 0))
            .then_some(Aside::Heading);
    }
    let is_harmless = !has("play_word") && strangeness(tokens) + i32::from(is_title) > 0;
    is_harmless.then_some(if has("credit_word") { Aside::Heading } else { Aside::Remark })
}

/// By how much the words that are about something else outweigh those that a rule would have.
fn strangeness(tokens: &[Token]) -> i32 {
    let weight = |at: usize| match ["game_word", "school_word"].map(|name| Phrase(name).begins(&tokens[at..]))
    {
        [true, _] => -5,
        [_, true] => 2,
        _ => tokens[at].is_strange().into(),
    };
    let has = |name| Phrase(name).occurs_in(tokens);
    (0..tokens.len()).map(weight).sum::<i32>() - if has("modal_word") { 2 } else { has("loose_word").into() }
}

fn example(tokens: &[Token]) -> Option<Shown> {
    let goes_on = Phrase("example_goes_on").begins(tokens);
    // Small numbers in words mostly count heaps and moves.
    let figures: Vec<i64> = tokens
        .iter()
        .filter_map(|token| token.number().filter(|&number| token.word.is_ascii() || number > 4))
        .collect();
    let is_example = (goes_on || Phrase("example_mark").begins(tokens)) && figures.len() > 1;
    (is_example && orders_among("example_word", tokens, |_| false) == Some(None))
        .then_some(Shown::Figures { figures, goes_on })
}

/// The order that `tokens` name, if any. It is `None` unless all else in them is `words`, but for a few unknown ones
/// that mean nothing in a game and that `may_pass`.
fn orders_among(
    words: &'static str,
    mut tokens: &[Token],
    may_pass: fn(&str) -> bool,
) -> Option<Option<Order>> {
    let mut named = None;
    let mut strange = 0;
    while let Some(token) = tokens.first() {
        let length = |name| Phrase(name).length(tokens);
        let orders = [("rising_order", Order::Ascending), ("falling_order", Order::Descending)];
        let order = orders.into_iter().find_map(|(name, order)| Some((length(name)?, order)));
        order.map_or(Some(()), |(_, order)| agree(&mut named, order))?;
        let known = order.map(|(length, _)| length).or_else(|| length(words));
        strange += usize::from(known.is_none());
        let is_weighty = || {
            ["play_word", "game_word", "binding_word", "modal_word"].into_iter().find_map(length).is_some()
        };
        if known.is_none()
            && (strange > MAX_STRANGE || !token.is_strange() || !may_pass(&token.word) || is_weighty())
        {
            return None;
        }
        tokens = &tokens[known.unwrap_or(1)..];
    }
    Some(named)
}
