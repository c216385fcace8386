//! Reads flags' values, in which word processors, keyboards and habits spell each sign in many ways.

use crate::catalogue as say;
use crate::error::Parsed;
use crate::estimate::Relation;
use crate::text::{Phrase, Text};

/// `text` with one spelling of each sign.
pub fn plain_signs(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        match letter {
            '−' | '–' | '—' | '‒' | '‐' | '‑' | '－' => plain.push('-'),
            '×' | '·' | '⋅' | '∙' | '•' | '∗' | '✕' | '＊' => plain.push('*'),
            '÷' | '∕' | '⁄' => plain.push('/'),
            '＋' => plain.push('+'),
            '≥' | '⩾' | '≧' => plain.push_str(">="),
            '≤' | '⩽' | '≦' => plain.push_str("<="),
            '≠' => plain.push_str("!="),
            '…' => plain.push_str(".."),
            '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => {}
            _ if letter.is_whitespace() => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain
}

/// `10⁹` as `10^9`. Not for expressions, where `^` is xor.
fn with_carets(text: &str) -> String {
    let mut plain = String::new();
    let mut is_raised = false;
    for letter in text.chars() {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..='9').find(|&(raised, _)| raised == letter);
        plain.extend((digit.is_some() && !is_raised).then_some('^'));
        plain.push(digit.map_or(letter, |(_, digit)| digit));
        is_raised = digit.is_some();
    }
    plain
}

/// A cursor over a value. Every method first skips spaces.
#[derive(Debug, Clone)]
pub struct Scanner {
    /// Shared, since the cursor is copied to look ahead.
    text: std::rc::Rc<str>,
    at: usize,
}

impl Scanner {
    pub fn new(text: &str) -> Self {
        let text = with_carets(&plain_signs(text));
        // Quotes reach the program when they are typographic, or single under cmd.exe.
        let bare =
            ['"', '\''].into_iter().find_map(|quote| text.trim().strip_prefix(quote)?.strip_suffix(quote));
        Self { text: bare.unwrap_or(&text).trim().into(), at: 0 }
    }

    /// For a value with strings in it, whose signs must stay as they are.
    pub fn verbatim(text: &str) -> Self {
        Self { text: text.trim().into(), at: 0 }
    }

    /// What is left, with the spaces before it.
    pub fn raw_rest(&self) -> &str {
        &self.text[self.at..]
    }

    pub fn rest(&self) -> &str {
        self.raw_rest().trim_start()
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether a sign of arithmetic comes next.
    pub fn is_at_operator(&self) -> bool {
        self.rest().starts_with(['+', '-', '*', '/', ':'])
    }

    pub fn skip(&mut self, bytes: usize) {
        self.at = self.text.len() - self.rest().len() + bytes;
    }

    /// Takes the first of `signs` that comes next.
    pub fn eat(&mut self, signs: &[&str]) -> bool {
        signs.iter().find(|sign| self.rest().starts_with(**sign)).map(|sign| self.skip(sign.len())).is_some()
    }

    /// The letters, digits and underscores that come next, if they begin with a letter.
    pub fn peek_word(&self) -> &str {
        let rest = self.rest();
        let len = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        if rest.starts_with(|first: char| first.is_alphabetic() || first == '_') { &rest[..len] } else { "" }
    }

    pub fn word(&mut self) -> String {
        let word = self.peek_word().to_owned();
        self.skip(word.len());
        word
    }

    /// Takes the next word if it is one of `words`, in either case.
    pub fn eat_word(&mut self, words: &[&str]) -> bool {
        words.contains(&self.peek_word().to_lowercase().as_str()) && !self.word().is_empty()
    }

    /// A lone letter, as a Latin capital where it looks like one.
    pub fn unknown(&mut self) -> Option<char> {
        let mut letters = self.peek_word().chars();
        let letter = letters.next().filter(|&letter| letter != '_' && letters.next().is_none())?;
        self.word();
        let capital = letter.to_uppercase().next().unwrap_or(letter);
        Some(
            "АВЕКМНОРСТХ"
                .chars()
                .zip("ABEKMHOPCTX".chars())
                .find(|&(cyrillic, _)| cyrillic == capital)
                .map_or(capital, |(_, latin)| latin),
        )
    }

    /// A number without a sign, or a power such as `10^9`. If it `may_be_grouped`, `65 535` is one number.
    pub fn number(&mut self, may_be_grouped: bool) -> Parsed<Option<i64>> {
        let Some(base) = self.digits(may_be_grouped)? else { return Ok(None) };
        let Some(raised) = self.raw_rest().strip_prefix('^') else { return Ok(Some(base)) };
        if !raised.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(say::exponent_is_a_number());
        }
        self.skip(1);
        let exponent = self.digits(false)?.unwrap_or(0);
        let power = u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent));
        power.map(Some).ok_or_else(|| say::too_large(format!("{base}^{exponent}")))
    }

    /// A bitboard: a number after `0x` or `0b`, or one above `i64::MAX`.
    pub fn bits(&mut self) -> Option<u64> {
        let rest = self.rest();
        let word = &rest[..rest
            .find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .unwrap_or(rest.len())];
        let digits = word.replace('_', "");
        let bits = match digits.split_at_checked(2)? {
            ("0x", digits) => u64::from_str_radix(digits, 16).ok()?,
            ("0b", digits) => u64::from_str_radix(digits, 2).ok()?,
            _ => digits.parse().ok().filter(|&bits| i64::try_from(bits).is_err())?,
        };
        self.skip(word.len());
        Some(bits)
    }

    fn digits(&mut self, may_be_grouped: bool) -> Parsed<Option<i64>> {
        let digits = |text: &str| {
            text.find(|letter: char| !letter.is_ascii_digit() && letter != '_').unwrap_or(text.len())
        };
        let rest = self.rest();
        if !rest.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(None);
        }
        let mut len = digits(rest);
        let may_be_grouped = may_be_grouped && len <= 3;
        while may_be_grouped && rest[len..].strip_prefix(' ').is_some_and(|next| digits(next) == 3) {
            len += 4;
        }
        let written = &rest[..len];
        if let Some(fraction) = rest[len..].strip_prefix('.').filter(|fraction| digits(fraction) > 0) {
            return Err(say::not_whole(format!("{written}.{}", &fraction[..digits(fraction)])));
        }
        if written.starts_with("00") {
            return Err(say::part_of_a_number(written));
        }
        let value = written.replace([' ', '_'], "").parse().map_err(|_| say::too_large(written))?;
        self.skip(len);
        Ok(Some(value))
    }

    /// A number that may have a sign, and may be a multiple of a power: `-3` or `2*10^9`.
    pub fn integer(&mut self, may_be_grouped: bool) -> Parsed<Option<i64>> {
        let mut ahead = self.clone();
        let is_negative = !ahead.eat(&["+"]) && ahead.eat(&["-"]);
        let Some(mut size) = ahead.number(may_be_grouped)? else { return Ok(None) };
        let after_times = ahead.rest().strip_prefix('*').unwrap_or_default().trim_start();
        if after_times.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with('^') {
            ahead.skip(1);
            let power = ahead.number(false)?.ok_or_else(|| ahead.expected(say::a_number()))?;
            size = size.checked_mul(power).ok_or_else(|| say::too_large(format!("{size}*{power}")))?;
        }
        *self = ahead;
        Ok(Some(if is_negative { -size } else { size }))
    }

    pub fn relation(&mut self) -> Option<Relation> {
        let spellings: [(&[&str], _); 5] = [
            (&[">=", "=>", "> ="], Relation::AtLeast),
            (&["<=", "=<", "< ="], Relation::AtMost),
            (&[">"], Relation::Above),
            (&["<"], Relation::Below),
            (&["==", "="], Relation::Equal),
        ];
        spellings.into_iter().find(|(signs, _)| self.eat(signs)).map(|(_, relation)| relation)
    }

    /// The dots of `1..3`, which include both ends however they are written.
    pub fn eat_dots(&mut self) -> bool {
        self.eat(&["..=", "...", ".."])
    }

    /// "expected …, found …".
    pub fn expected(&self, what: impl Phrase) -> Text {
        match self.rest().split(' ').next() {
            Some("") | None => say::expected_at_the_end(what),
            Some(found) => say::expected_but_found(what, found),
        }
    }
}
