//! A condition on several unknowns, such as `K+S<=29`.

use super::Scanner;
use crate::estimate::{Formula, Span};
use std::fmt;

/// A longer one is not taken for a condition, so that no estimate nests deeply.
const MAX_BYTES: usize = 400;

/// A chain of comparisons between sums of products.
#[derive(Debug, Clone)]
pub struct Condition {
    /// As Rust, with the unknowns in capitals.
    rust: String,
    formula: Formula,
}

/// One side of a comparison, as Rust.
fn side(scanner: &mut Scanner, letters: &mut Vec<char>) -> Option<String> {
    let mut rust = String::from(if scanner.eat(&["-"]) { "-" } else { "" });
    loop {
        if let Some(number) = scanner.number(true).ok()? {
            rust += &number.to_string();
            if scanner.raw_rest().starts_with(char::is_alphabetic) {
                rust += " * ";
                continue;
            }
        } else {
            let letter = scanner.unknown().filter(|letter| letter.is_alphabetic())?;
            letters.push(letter);
            rust.push(letter);
        }
        match ["+", "-", "*"].into_iter().find(|sign| scanner.eat(&[sign])) {
            Some(sign) => rust += &format!(" {sign} "),
            None => return Some(rust),
        }
    }
}

impl Condition {
    /// Takes a condition on the unknowns `names`, unless what comes next is no more than the range of one.
    /// The error is a letter that is not among them.
    pub(super) fn read(scanner: &mut Scanner, names: &[char]) -> Option<Result<Self, char>> {
        let mut ahead = scanner.clone();
        let mut letters = Vec::new();
        let mut sides = vec![side(&mut ahead, &mut letters)?];
        let mut signs = Vec::new();
        loop {
            let is_unequal = ahead.eat(&["!="]);
            let Some(sign) = is_unequal.then_some("!=").or_else(|| Some(ahead.relation()?.operator())) else {
                break;
            };
            signs.push(sign);
            sides.push(side(&mut ahead, &mut letters)?);
        }
        let is_range =
            matches!(letters[..], [only] if sides.contains(&only.to_string())) && !signs.contains(&"!=");
        if is_range || letters.is_empty() || signs.is_empty() {
            return None;
        }
        if let Some(&stranger) = letters.iter().find(|letter| !names.contains(letter)) {
            return Some(Err(stranger));
        }
        let comparisons = sides.windows(2).zip(signs).map(|(pair, sign)| pair.join(&format!(" {sign} ")));
        let rust =
            Some(comparisons.collect::<Vec<_>>().join(" && ")).filter(|rust| rust.len() <= MAX_BYTES)?;
        let names: Vec<String> = names.iter().map(char::to_string).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let formula = Formula::of(&syn::parse_str(&rust).ok()?, &names);
        *scanner = ahead;
        Some(Ok(Self { rust, formula }))
    }

    /// Whether all of `conditions` hold, given the values of each unknown.
    pub fn all_over(conditions: &[Self], unknowns: &[Span]) -> Span {
        Span::all(conditions.iter().map(|condition| condition.formula.over(unknowns)))
    }

    /// As Rust, with the unknowns in small letters.
    pub fn code(&self) -> String {
        self.rust.to_lowercase()
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signs = [("<=", "≤"), (">=", "≥"), ("!=", "≠"), ("==", "="), (" &&", ",")];
        f.write_str(&signs.iter().fold(self.rust.clone(), |text, (plain, sign)| text.replace(plain, sign)))
    }
}
