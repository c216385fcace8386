//! Errors that point at the user's tokens.

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use strsim::osa_distance;

/// A stretch of source. Stable Rust cannot join spans, so it keeps both ends.
#[derive(Debug, Clone, Copy)]
pub struct Location {
    pub first: Span,
    pub last: Span,
}

impl Location {
    /// From the first token of `tokens` to the last.
    pub fn of(tokens: &dyn ToTokens) -> Self {
        let mut spans = tokens.to_token_stream().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        Self { first, last: spans.last().unwrap_or(first) }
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
        tokens
            .extend([self.first, self.last].map(|span| proc_macro2::TokenTree::from(Ident::new("_", span))));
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

/// The cost of comparing two names grows with the product of their lengths.
fn clipped(name: &str) -> String {
    name.chars().take(64).collect()
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let name = clipped(&name.to_lowercase());
    let length = name.chars().count();
    let scored = candidates
        .into_iter()
        .map(|candidate| (osa_distance(&name, &clipped(&candidate.as_ref().to_lowercase())), candidate));
    let near = scored.filter(|&(distance, _)| distance <= length.max(3) / 3 && distance < length);
    near.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// The candidate that differs from `name` by one slip of a finger. Among methods a looser match is often another method.
pub fn one_slip_from<'c>(name: &str, candidates: &[&'c str]) -> Option<&'c str> {
    closest(name, candidates.iter().copied())
        .filter(|meant| osa_distance(&clipped(name), &clipped(meant)) <= 1)
}

/// "did you mean …?" if a candidate is close, and otherwise `fallback`.
pub fn suggest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>, fallback: &str) -> String {
    closest(name, candidates)
        .map_or_else(|| fallback.to_owned(), |meant| format!("did you mean `{}`?", meant.as_ref()))
}

/// "`a`, `b` and `c`", with `last` in place of "and".
pub fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>, last: &str) -> String {
    let mut quoted: Vec<String> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match quoted.pop() {
        Some(only) if quoted.is_empty() => only,
        Some(end) => format!("{} {last} {end}", quoted.join(", ")),
        None => String::new(),
    }
}

/// "1 value" or "2 values".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
