//! The last pass over emitted items, which makes them mean the same in any scope and to any tool.
//!
//! Items are not hygienic: where the user has a `const at`, `let at` is a pattern that names it. So every name that
//! the items may bind is first imported as a function, which hides the user's item and which a binding may shadow.

use super::names::{identifier, note};
use foregone_rules::lists::List;
use foregone_rules::tokens::refilled;
use proc_macro2::{Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use syn::Visibility;

/// Words that can stand where a binding does, and cannot be imported.
const KEYWORDS: [&str; 3] = ["self", "super", "crate"];

/// `items` in a block of their own, where `__foregone` is the private module of `krate`.
///
/// The user's expressions do not belong in `items`, since a lower-case item that they name could be hidden.
pub fn sealed(krate: &TokenStream, items: TokenStream) -> TokenStream {
    let mut bound = Vec::new();
    let items = rewritten(items, &mut bound);
    let bound = bound.mapped(|name| identifier(name));
    code! {
        const _: () = {
            use #krate::__private::{self as __foregone #(, unbound as #bound)*};
            const _: () = { #items };
        };
    }
}

/// Makes `visibility` the macro's own. An item that began with a token of a `macro_rules!` template would count as
/// the user's, and so be reported if it is unused.
pub fn adopt(visibility: &mut Visibility) {
    match visibility {
        Visibility::Public(word) => word.span = Span::call_site(),
        Visibility::Restricted(restricted) => restricted.pub_token.span = Span::call_site(),
        Visibility::Inherited => {}
    }
}

/// `tokens` with each negative literal as two tokens, noting the names that they may bind.
fn rewritten(tokens: TokenStream, bound: &mut Vec<String>) -> TokenStream {
    let mut output = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => output.push(refilled(&group, rewritten(group.stream(), bound))),
            TokenTree::Literal(literal) => push_literal(literal, &mut output),
            TokenTree::Ident(name) => {
                if may_be_bound(output.last(), tokens.peek()) {
                    note_binding(&name, bound);
                }
                output.push(name.into());
            }
            TokenTree::Punct(_) => output.push(token),
        }
    }
    output.into_iter().collect()
}

/// rust-analyzer cannot pass a literal that holds its own minus sign through `macro_rules!`.
fn push_literal(literal: Literal, output: &mut Vec<TokenTree>) {
    match literal.to_string().strip_prefix('-').map(str::parse::<Literal>) {
        Some(Ok(magnitude)) => {
            output.push(Punct::new('-', Spacing::Alone).into());
            output.push(magnitude.into());
        }
        _ => output.push(literal.into()),
    }
}

/// Whether a name between these tokens may be a binding. A false alarm costs one import.
fn may_be_bound(before: Option<&TokenTree>, after: Option<&TokenTree>) -> bool {
    // A field, a label, or the length of an array.
    if matches!(before, Some(TokenTree::Punct(punct)) if matches!(punct.as_char(), '.' | '\'' | ';')) {
        return false;
    }
    match after {
        // The first half of `::` is joined to the second.
        Some(TokenTree::Punct(punct)) if punct.as_char() == ':' => punct.spacing() == Spacing::Alone,
        Some(TokenTree::Punct(punct)) => matches!(punct.as_char(), ',' | '=' | '@' | '|' | ';'),
        Some(TokenTree::Ident(word)) => word == "in" || word == "if",
        Some(TokenTree::Group(_) | TokenTree::Literal(_)) => false,
        None => true,
    }
}

fn note_binding(name: &Ident, bound: &mut Vec<String>) {
    let name = name.to_string();
    let name = name.strip_prefix("r#").unwrap_or(&name);
    if name.starts_with(char::is_lowercase) && !KEYWORDS.contains(&name) {
        note(bound, name.to_owned());
    }
}
