//! Takes out what the page has put around a task: headers, credits and blanks for the answer.

use super::{Gap, Kind, Stray, Token};
use crate::statement::grammar::{self, Phrase};

/// The most tokens in a credit between brackets.
const MAX_CREDIT: usize = 24;
const TASK_WORDS: [&str; 4] = ["задание", "задача", "вопрос", "тип"];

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
        let length = copyright_length(rest).max(Phrase::FURNITURE.length(rest));
        kept.extend(length.is_none().then(|| token.clone()));
        rest = &rest[length.unwrap_or(1)..];
    }
    if let Some(first) = kept.first_mut() {
        first.gap = Gap::Line;
    }
    kept
}

/// The length of «© А. Иванов, 2019–2025», if `tokens` begin with such a thing.
fn copyright_length(tokens: &[Token]) -> Option<usize> {
    let is_year = |token: &Token| token.number().is_some_and(|year| (2000..2100).contains(&year));
    let rest = tokens.split_first().filter(|(sign, _)| sign.is(&["©"]))?.1;
    let is_of_holder =
        |at: &usize| is_initial(&rest[*at..]) || is_name(&rest[*at]) || rest[*at].is(&[".", ","]);
    let holder = (0..rest.len().min(MAX_CREDIT)).take_while(is_of_holder).count();
    let years = match &rest[holder..] {
        [from, dash, to, ..] if is_year(from) && dash.is(&["-", "–"]) && is_year(to) => 3,
        [year, ..] if is_year(year) => 1,
        _ => return None,
    };
    let length = 1 + holder + years;
    Some(length + Phrase::AFTER_YEAR.length(&tokens[length..]).unwrap_or(0))
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| next.gap != Gap::Line)
}

fn is_header(line: &[Token]) -> bool {
    let mut words = line.iter().filter(|token| !matches!(token.kind, Kind::Sign | Kind::Number(_)));
    let is_answer = line[0].is(&["ответ"]) && line[0].is_capitalised && words.clone().count() == 1;
    let is_ruled = line.len() > 2 && line.iter().all(|token| token.is(&["_", "-", "–", "=", "*"]));
    let is_markup = line[0].is(&["&", "<", "["])
        && words.clone().next().is_some_and(|word| word.word.is_ascii() && word.word.len() > 2);
    let is_address = words.clone().next().is_some_and(|word| word.is(&["http", "https", "www"]))
        || line.windows(2).any(|pair| pair[0].is(&["."]) && pair[1].is(&["ru", "com", "org", "me"]));
    let is_cut_short = matches!(line, [.., word, hyphen] if hyphen.is(&["-"]) && word.touches(hyphen));
    let is_page_number = matches!(line, [before, page, after] if before.is(&["-", "–"]) && page.number().is_some() && after.word == before.word);
    let is_page_of_pages = matches!(line, [page, sign, pages] if sign.is(&["/"]) && page.number().is_some() && pages.number() > Some(5));
    is_answer
        || is_site_line(line)
        || is_page_of_pages
        || is_ruled
        || is_page_number
        || (is_markup || is_address)
            && words
                .all(|token| !token.word.chars().any(|letter| letter > 'z') || !grammar::knows(&token.word))
        || !begins_task(line) && !is_cut_short && is_credit(line)
}

fn is_site_line(line: &[Token]) -> bool {
    // One site draws its information button as a lone «i».
    let is_button = matches!(line, [only] if only.is(&["i"]));
    let speaks_of_play = || {
        [Phrase::RULE_WORD, Phrase::WIN_WORD, Phrase::QUESTION_WORD].iter().any(|word| word.occurs_in(line))
    };
    is_button || Phrase::SITE_LINE.begins(line) && !speaks_of_play()
}

/// «Задание 19 (ЕГЭ-2024)» has a credit, but is more than that.
fn begins_task(line: &[Token]) -> bool {
    let is_date = matches!(line, [_, _, month, dot, year, ..] if month.number().is_some() && dot.is(&["."]) && year.number().is_some());
    line[0].is(&TASK_WORDS)
        || !is_date && line[0].number().is_some() && line.get(1).is_some_and(|next| next.is(&[".", ")"]))
}

fn is_initial(tokens: &[Token]) -> bool {
    matches!(tokens, [letter, dot, ..] if letter.is_capitalised && letter.word.chars().count() == 1 && dot.is(&["."]))
}

fn is_name(token: &Token) -> bool {
    token.is_capitalised && token.kind == Kind::Word && !grammar::knows(&token.word)
}

fn is_credit(tokens: &[Token]) -> bool {
    let places = || (0..tokens.len()).map(|at| &tokens[at..]);
    let has_person =
        places().any(|rest| is_initial(rest) && rest[0].word != "s") && tokens.iter().any(is_name);
    let is_marked =
        has_person || tokens.iter().any(|token| token.is(&["©"])) || Phrase::CREDIT_WORD.occurs_in(tokens);
    is_marked
        && places().all(|rest| match rest[0].kind {
            Kind::Number(_) => true,
            Kind::Sign => !rest[0].is(&["<", ">", "<=", ">=", "="]),
            _ => {
                is_initial(rest)
                    || is_name(&rest[0])
                    || rest[0].word.is_ascii() && rest[0].word != "s"
                    || Phrase::CREDIT_WORD.begins(rest)
                    || Phrase::CREDIT_FILLER.begins(rest)
            }
        })
}

fn ends_with_task_number(tokens: &[Token]) -> bool {
    let last = || tokens.iter().rev().take(2);
    let is_of_heading = |token: &Token| token.kind != Kind::Word || token.is(&TASK_WORDS);
    last().any(|token| token.number().is_some()) && last().all(is_of_heading)
}

fn without_credits(tokens: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    let mut gap = Gap::Space;
    while let Some(token) = rest.first() {
        let close = rest.iter().take(MAX_CREDIT).position(|next| next.is(&[")", "]"]));
        let inside = close.filter(|_| token.is(&["(", "["])).map(|close| &rest[1..close]);
        // Right after a task's number, a bare name or number is a credit too: «19.2 (Иркутск)», «(№ 4109)».
        let follows_number = kept.is_empty() || ends_with_task_number(&kept);
        let is_label = |inside: &[Token]| {
            let is_plain =
                |token: &Token| is_name(token) || token.number().is_some() || token.is(&["-", "–", ",", "."]);
            follows_number
                && inside.iter().any(is_name)
                && inside.iter().all(is_plain)
                && !inside.iter().any(|name| name.is(&["петя", "ваня"]))
                || matches!(inside, [sign, number] if sign.is(&["#"]) && number.number().is_some())
        };
        match inside.filter(|inside| is_credit(inside) || is_label(inside)) {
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
