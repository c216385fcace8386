//! Takes out what the page has put around a task: headers, credits and blanks for the answer.

use super::{Gap, Stray, Token};
use crate::statement::grammar::{self, Phrase};

/// The most tokens in a credit between brackets.
const MAX_CREDIT: usize = 24;

pub fn removed(tokens: &[Token]) -> Vec<Token> {
    let all: Vec<&[Token]> = lines(tokens).collect();
    let headers: Vec<bool> =
        all.iter().map(|line| is_header(line) || without_furniture(line).is_empty()).collect();
    let mut body = Vec::with_capacity(tokens.len());
    for (at, line) in all.into_iter().enumerate().filter(|(at, _)| !headers[*at]) {
        let is_by_header = headers[at.saturating_sub(1)] || headers.get(at + 1) == Some(&true);
        let stray = if is_by_header { Stray::ByHeader } else { Stray::Alone };
        match line {
            [only] if only.number().is_some() => body.push(Token { stray: Some(stray), ..only.clone() }),
            _ => body.extend_from_slice(line),
        }
    }
    lines(&without_credits(&body)).flat_map(without_furniture).collect()
}

fn without_furniture(line: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::new();
    let mut rest = line;
    while let Some(token) = rest.first() {
        let length = Phrase("furniture").length(rest);
        kept.extend(length.is_none().then(|| token.clone()));
        rest = &rest[length.unwrap_or(1)..];
    }
    if let Some(first) = kept.first_mut() {
        first.gap = Gap::Line;
    }
    kept
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| next.gap != Gap::Line)
}

fn is_header(line: &[Token]) -> bool {
    let is = |name| Phrase(name).is_all(line);
    let has = |name| Phrase(name).occurs_in(line);
    let is_answer = line[0].is_capitalised && is("printed_answer");
    let is_foreign = |token: &Token| token.word.is_ascii() || !grammar::knows(&token.word);
    let is_markup =
        line[0].is(&["&", "<", "["]) && line.get(1).is_some_and(|tag| tag.is_latin() && tag.word.len() > 2);
    let is_cut_short = matches!(line, [.., word, hyphen] if hyphen.is(&["-"]) && word.touches(hyphen));
    is_answer
        || is("page_line")
        || Phrase("site_line").begins(line)
            && !["rule_word", "win_word", "question_word"].into_iter().any(has)
        || (is_markup || has("address")) && line.iter().all(is_foreign)
        || is("credit")
            && !is_cut_short
            && (!Phrase("task_number").begins(line) || Phrase("date").begins(line))
}

fn without_credits(tokens: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    let mut gap = Gap::Space;
    while let Some(token) = rest.first() {
        let close = rest.iter().take(MAX_CREDIT).position(|next| next.is(&[")", "]"]));
        let inside = close.filter(|_| token.is(&["(", "["])).map(|close| &rest[1..close]);
        // Right after a task's number, a bare name or number is a credit too: «19.2 (Иркутск)», «(№ 4109)».
        let follows_number =
            || kept.is_empty() || Phrase("after_a_number").is_all(&kept[kept.len().saturating_sub(2)..]);
        let is_label = |inside| {
            Phrase("place_name").is_all(inside)
                && !Phrase("usual_player").occurs_in(inside)
                && follows_number()
        };
        match inside.filter(|inside| Phrase("bracketed_credit").is_all(inside) || is_label(inside)) {
            Some(inside) => {
                gap = gap.max(token.gap);
                rest = &rest[inside.len() + 2..];
            }
            None => {
                kept.push(Token {
                    gap: token.gap.max(std::mem::replace(&mut gap, Gap::Space)),
                    ..token.clone()
                });
                rest = &rest[1..];
            }
        }
    }
    kept
}
