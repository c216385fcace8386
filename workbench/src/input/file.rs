//! Values in the files that `@FILE` names, which often come from a spreadsheet.

use crate::catalogue as say;
use crate::error::Parsed;

/// The name after `@`, if `value` stands for a file.
pub fn file_name(value: &str) -> Option<&str> {
    value.trim().strip_prefix('@')
}

/// The value that the file `name` holds, unless it has none or its numbers can be read in two ways.
pub fn value_in_file<'t>(name: &str, text: &'t str) -> Parsed<&'t str> {
    if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err(say::not_text(name));
    }
    let value = text.trim();
    if value.is_empty() {
        return Err(say::file_is_empty(name));
    }
    // Between brackets or quotes a comma means what it does in Rust.
    if value.contains(['[', '(', '{', '"']) {
        return Ok(value);
    }
    let is_one_word = !value.contains(is_separator);
    for (number, line) in (1..).zip(text.lines()) {
        for word in line.split(is_separator) {
            if is_grouped(word) || !is_one_word && is_fraction(word) {
                return Err(say::one_number_or_several(number, word));
            }
        }
    }
    Ok(value)
}

fn is_separator(letter: char) -> bool {
    letter.is_ascii_whitespace() || letter == ';'
}

/// Whether `word` is such as `1,250`, or the same with the no-break or thin space of a Russian spreadsheet.
fn is_grouped(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '+', '−']).trim_end_matches(',');
    let mut groups = digits.split([',', '\u{a0}', '\u{202f}', '\u{2009}']);
    let is_begun = groups.next().is_some_and(|first| is_digits(first) && first.len() <= 3 && first != "0");
    let mut rest = groups.peekable();
    is_begun && rest.peek().is_some() && rest.all(|group| is_digits(group) && group.len() == 3)
}

/// Whether `word` is such as `1,5`.
fn is_fraction(word: &str) -> bool {
    let parts = word.trim_start_matches(['-', '+', '−']).split_once(',');
    parts.is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
