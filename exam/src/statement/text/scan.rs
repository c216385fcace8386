//! Cuts cleaned text into words, numbers and signs, and puts together again what printing has cut.

use super::characters::{cyrillic_twin, unknown};
use super::{Gap, Kind, Token};
use crate::statement::grammar;

/// A larger number is left as a word that no rule knows.
const MAX_NUMBER: i64 = 1_000_000_000_000_000;

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut gap = Gap::Line;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |belongs: fn(char) -> bool| rest.find(|next| !belongs(next)).unwrap_or(rest.len());
        let length = match first {
            _ if is_code(&rest[..run(|next| next.is_ascii_alphanumeric())]) => {
                run(|next| next.is_ascii_alphanumeric())
            }
            '0'..='9' => run(|next| next.is_ascii_digit()),
            _ if first.is_alphabetic() => run(char::is_alphabetic),
            '<' | '>' if rest[1..].starts_with('=') => 2,
            _ => first.len_utf8(),
        };
        if first == '\n' {
            gap = Gap::Line;
        } else if !first.is_whitespace() && !"«»\"'“”„$".contains(first) {
            let (kind, word) = classified(&rest[..length], first);
            let is_capitalised = first.is_uppercase();
            let span = at..at + length;
            tokens.push(Token {
                kind,
                word,
                gap,
                span,
                is_capitalised,
                stray: None,
                marker: None,
                respellings: Vec::new(),
            });
            gap = Gap::Space;
        }
        at += length;
    }
    tokens
}

/// Whether it is a site's name for a task, such as «4B7F1C», whose letters are no unknowns.
fn is_code(word: &str) -> bool {
    word.len() > 4 && word.contains(char::is_alphabetic) && word.contains(char::is_numeric)
}

fn classified(written: &str, first: char) -> (Kind, String) {
    if first.is_ascii_digit() {
        let number = written.parse().ok().filter(|&number| number <= MAX_NUMBER);
        return (number.map_or(Kind::Word, Kind::Number), written.into());
    }
    if !first.is_alphabetic() {
        return (Kind::Sign, written.replace('≤', "<=").replace('≥', ">="));
    }
    let is_latin = written.chars().any(|letter| letter.is_ascii() && cyrillic_twin(letter).is_none());
    let word: String =
        written.chars().map(|letter| cyrillic_twin(letter).filter(|_| !is_latin).unwrap_or(letter)).collect();
    let letter = unknown(first).filter(|_| written.len() == first.len_utf8());
    (letter.map_or(Kind::Word, Kind::Letter), word.to_lowercase().replace('ё', "е"))
}

/// Joins hyphenated words, and numbers that are written in several tokens. Spells out abbreviations.
pub fn mend_words(tokens: Vec<Token>) -> Vec<Token> {
    let mut mended: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        if let Some(words) = abbreviation(rest) {
            let second =
                Token { kind: Kind::Word, word: words[1].into(), gap: Gap::Space, ..rest[2].clone() };
            mended.extend([Token { kind: Kind::Word, word: words[0].into(), ..first.clone() }, second]);
            rest = &rest[if rest.get(3).is_some_and(|dot| dot.is(&["."])) { 4 } else { 3 }..];
        } else if let Some(taken) = mended.last_mut().and_then(|last| extend(last, rest)) {
            rest = &rest[taken..];
        } else {
            mended.push(first.clone());
            rest = &rest[1..];
        }
    }
    mended
}

fn abbreviation(tokens: &[Token]) -> Option<[&'static str; 2]> {
    let [first, dot, second, ..] = tokens else { return None };
    match [first, dot, second].map(|token| token.word.as_str()) {
        ["т", ".", "е"] => Some(["то", "есть"]),
        ["т", ".", "к"] => Some(["так", "как"]),
        _ => None,
    }
}

/// Makes the start of `rest` part of `last` if it is, and says how many tokens that took.
fn extend(last: &mut Token, rest: &[Token]) -> Option<usize> {
    let taken = match (last.kind, rest) {
        (Kind::Word | Kind::Letter(_), [hyphen, tail, ..]) if is_hyphenated(last, hyphen, tail) => {
            last.kind = Kind::Word;
            last.word += &tail.word;
            2
        }
        (Kind::Word, [dot, ..]) if last.is(&["см"]) && dot.is(&["."]) => 1,
        (Kind::Number(base), [sign, power, ..]) if sign.is(&["^"]) => {
            let number = base.checked_pow(power.number()?.try_into().ok()?)?;
            last.kind = Kind::Number(Some(number).filter(|&number| number <= MAX_NUMBER)?);
            2
        }
        (Kind::Number(whole), [point, digits, times, ..])
            if point.is(&[",", "."])
                && last.touches(point)
                && point.touches(digits)
                && times.is(&["раза", "раз"]) =>
        {
            let over = 10_i64.checked_pow(digits.word.len() as u32).filter(|&over| over <= 1000)?;
            last.kind = Kind::Ratio { times: whole * over + digits.number()?, over };
            2
        }
        (Kind::Number(number), [hyphen, ending, ..])
            if hyphen.is(&["-"]) && last.touches(hyphen) && hyphen.touches(ending) =>
        {
            if ending.is(&["й", "ый", "ой", "м", "ым", "им", "ом", "го", "ого", "я", "ю", "ую"])
            {
                last.kind = Kind::Ordinal(number);
            } else if !ending.is(&["х", "ух", "ех", "ти", "и", "ми"]) {
                return None;
            }
            2
        }
        (Kind::Number(thousands), [group, ..])
            if is_next_group(last, group) && thousands < MAX_NUMBER / 1000 =>
        {
            last.kind = Kind::Number(thousands * 1000 + group.number()?);
            1
        }
        _ => return None,
    };
    last.span.end = rest[taken - 1].span.end;
    Some(taken)
}

fn is_hyphenated(head: &Token, hyphen: &Token, tail: &Token) -> bool {
    let is_word = matches!(tail.kind, Kind::Word | Kind::Letter(_)) && !tail.is_capitalised;
    let are_two_words = || {
        grammar::knows(&head.word)
            && grammar::knows(&tail.word)
            && !grammar::knows(&format!("{}{}", head.word, tail.word))
    };
    hyphen.is(&["-"])
        && head.touches(hyphen)
        && is_word
        && !head.word.is_ascii()
        && head.word.len() < 60
        && !are_two_words()
}

/// The 000 of «1 000». After a line's end, or any wider gap, only a leading zero shows that it is no number of its own.
fn is_next_group(number: &Token, group: &Token) -> bool {
    let is_close = group.gap == Gap::Space && group.span.start == number.span.end + 1;
    number.word.len() <= 3 && group.word.len() == 3 && (is_close || group.word.starts_with('0'))
}
