//! Errors that point at the user's tokens.

use foregone_engine::support::lists::CollectVec;
use proc_macro2::{Ident, Span};
use quote::{ToTokens, TokenStreamExt};

/// A stretch of source. Stable Rust cannot join spans, so it keeps both ends.
#[derive(Debug, Clone, Copy)]
pub struct Location {
    pub first: Span,
    pub last: Span,
}

impl Location {
    /// From the first token of `tokens` to the last.
    pub fn of(tokens: &dyn ToTokens) -> Self {
        let tokens = tokens.to_token_stream().into_iter().collect_vec();
        match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => Self { first: first.span(), last: last.span() },
            _ => Span::call_site().into(),
        }
    }
}

impl From<Span> for Location {
    fn from(span: Span) -> Self {
        Self { first: span, last: span }
    }
}

/// Two tokens at its ends, so that it can be blamed as syntax is.
impl ToTokens for Location {
    fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
        tokens.append(Ident::new("_", self.first));
        tokens.append(Ident::new("_", self.last));
    }
}

/// One mistake: what is wrong, then after a semicolon how to mend it.
#[derive(Debug, Clone)]
pub struct Diagnostic {
    pub location: Location,
    pub message: String,
}

impl Diagnostic {
    /// An error that underlines `tokens`.
    pub fn at(tokens: &dyn ToTokens, message: impl Into<String>) -> Self {
        Self { location: Location::of(tokens), message: message.into() }
    }
}

impl From<syn::Error> for Diagnostic {
    fn from(error: syn::Error) -> Self {
        Self { location: error.span().into(), message: error.to_string() }
    }
}

/// The name as messages and derived names spell it: without `r#`.
pub fn plain(name: &Ident) -> String {
    syn::ext::IdentExt::unraw(name).to_string()
}

/// The fewest slips that turn one name into the other: a letter added, dropped or changed, or two swapped.
fn slips(first: &str, second: &str) -> usize {
    /// The cost grows with the product of the lengths.
    const LONGEST: usize = 64;
    let first = first.chars().take(LONGEST).collect_vec();
    let second = second.chars().take(LONGEST).collect_vec();
    let width = second.len() + 1;
    let mut costs = vec![0; (first.len() + 1) * width];
    for at in 0..costs.len() {
        let (row, column) = (at / width, at % width);
        costs[at] = row + column;
        if row > 0 && column > 0 {
            let changed = costs[at - width - 1] + usize::from(first[row - 1] != second[column - 1]);
            costs[at] = changed.min(costs[at - width] + 1).min(costs[at - 1] + 1);
        }
        if row > 1
            && column > 1
            && first[row - 1] == second[column - 2]
            && first[row - 2] == second[column - 1]
        {
            costs[at] = costs[at].min(costs[at - 2 * width - 2] + 1);
        }
    }
    costs[costs.len() - 1]
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'c, S: AsRef<str>>(name: &str, candidates: &'c [S]) -> Option<&'c str> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    let mut limit = length.min(length.clamp(3, 64) / 3 + 1);
    let mut closest = None;
    for candidate in candidates {
        let distance = slips(&name, &candidate.as_ref().to_lowercase());
        if distance < limit {
            limit = distance;
            closest = Some(candidate.as_ref());
        }
    }
    closest
}

/// The candidate that differs from `name` by one slip of a finger. Among methods a looser match is often another method.
pub fn one_slip_from<'c>(name: &str, candidates: &'c [&str]) -> Option<&'c str> {
    closest(name, candidates).filter(|meant| slips(name, meant) <= 1)
}

/// "did you mean …?" if a candidate is close, and otherwise `fallback`.
pub fn suggest<S: AsRef<str>>(name: &str, candidates: &[S], fallback: &str) -> String {
    if let Some(meant) = closest(name, candidates) {
        format!("did you mean `{meant}`?")
    } else {
        fallback.into()
    }
}

/// "`a`, `b` and `c`", with `last` in place of "and".
pub fn listed<S: AsRef<str>>(names: &[S], last: &str) -> String {
    let mut text = String::new();
    for (at, name) in names.iter().enumerate() {
        if at > 0 {
            text += &if at + 1 == names.len() { format!(" {last} ") } else { ", ".into() };
        }
        text += &format!("`{}`", name.as_ref());
    }
    text
}

/// "1 value" or "2 values".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn slips_are_counted_as_strsim_counts_them() {
        let mut random = fastrand::Rng::with_seed(0);
        let mut name = || (0..random.usize(..7)).map(|_| random.char('а'..='в')).collect::<String>();
        for _ in 0..2000 {
            let [first, second] = [name(), name()];
            assert_eq!(
                super::slips(&first, &second),
                strsim::osa_distance(&first, &second),
                "{first} {second}"
            );
        }
    }
}
