//! The known words that a misprinted one may stand for.

use super::{is_stone, numerals};
use crate::statement::grammar;

const NEGATIONS: [&str; 3] = ["не", "ни", "нет"];
/// «Удвоить, добавив один» is one move, and would become two. So would «добавляя», whose «я» therefore stays.
const GERUND_ENDINGS: [&str; 4] = ["ив", "ав", "яв", "вши"];

/// Those that are one letter more, less or other than `word`, or have two of its letters swapped. There are none
/// if the slip may have been in a number or a negation.
pub fn respellings(word: &str) -> Vec<String> {
    let letters: Vec<char> = word.chars().collect();
    if !(3..30).contains(&letters.len()) || GERUND_ENDINGS.iter().any(|ending| word.ends_with(ending)) {
        return Vec::new();
    }
    let mut near: Vec<String> = Vec::new();
    let mut replace = |place: std::ops::Range<usize>, with: &[char]| {
        let other: String =
            [&letters[..place.start], with, &letters[place.end..]].into_iter().flatten().collect();
        if other != word && !near.contains(&other) && (grammar::knows(&other) || is_stone(&other)) {
            near.push(other);
        }
    };
    for at in 0..=letters.len() {
        for letter in 'а'..='я' {
            replace(at..at, &[letter]);
            if at < letters.len() {
                replace(at..at + 1, &[letter]);
            }
        }
        if let [first, second, ..] = letters[at..] {
            replace(at..at + 2, &[second, first]);
        }
        // What is left of a «не» is not thrown away.
        if at < letters.len() && (at > 0 || !"не".contains(letters[0])) {
            replace(at..at + 1, &[]);
        }
    }
    near.retain(|other| other.ends_with('я') || !word.ends_with('я'));
    let is_weighty =
        |other: &String| NEGATIONS.contains(&other.as_str()) || numerals::numeral(other).is_some();
    if near.iter().any(is_weighty) { Vec::new() } else { near }
}
