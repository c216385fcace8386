//! Small questions about tokens and paths.

use crate::diagnostic::plain;
use foregone_engine::support::lists::CollectVec;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::TokenStreamExt;
use syn::parse::{ParseStream, Parser};

/// The tokens of `stream`.
pub fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect_vec()
}

/// The same, inside any invisible groups, which `macro_rules!` puts round items and attributes.
pub fn flattened(stream: TokenStream) -> Vec<TokenTree> {
    let tokens = trees(stream);
    match &tokens[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => flattened(group.stream()),
        _ => tokens,
    }
}

/// The stream of `tokens`.
pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    let mut stream = TokenStream::new();
    for token in tokens {
        stream.append(token.clone());
    }
    stream
}

/// `group` with other contents.
pub fn refilled(group: &Group, contents: TokenStream) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), contents);
    refilled.set_span(group.span());
    refilled.into()
}

/// Whether `token` is this name or keyword.
pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

/// Whether it is this sign.
pub fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

/// Whether it is a group in these brackets.
pub fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

/// Whether it is a `;` or a block.
pub fn ends_item(token: &TokenTree) -> bool {
    is_punct(token, ';') || is_group(token, Delimiter::Brace)
}

/// Whether the first of `tokens` is one of `words`.
pub fn begins_with(tokens: &[TokenTree], words: &[&str]) -> bool {
    matches!(tokens, [TokenTree::Ident(first), ..] if words.contains(&first.to_string().as_str()))
}

/// Whether one of `names` occurs anywhere in `tokens`.
pub fn mentions(tokens: TokenStream, names: &[&str]) -> bool {
    for token in tokens {
        match token {
            TokenTree::Ident(ident) if names.contains(&plain(&ident).as_str()) => return true,
            TokenTree::Group(group) if mentions(group.stream(), names) => return true,
            _ => {}
        }
    }
    false
}

/// What lies between the commas of `tokens`.
pub fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut pieces = Vec::new();
    let mut piece = Vec::new();
    // How many `<` are open since a `::<`.
    let mut angles = 0;
    for token in tokens {
        match piece.last() {
            Some(last) if is_punct(&token, '<') && (angles > 0 || is_punct(last, ':')) => angles += 1,
            Some(last) if is_punct(&token, '>') && angles > 0 && !is_punct(last, '-') => angles -= 1,
            _ => {}
        }
        if angles > 0 || !is_punct(&token, ',') {
            piece.push(token);
        } else if !piece.is_empty() {
            pieces.push(std::mem::take(&mut piece));
        }
    }
    if !piece.is_empty() {
        pieces.push(piece);
    }
    pieces
}

/// Runs `parse` on all of `tokens`. An "unexpected end of input" points at `end`, and not at the attribute.
pub fn parse_within(
    tokens: TokenStream,
    end: Span,
    parse: &mut dyn FnMut(ParseStream<'_>) -> syn::Result<()>,
) -> syn::Result<()> {
    let mut bracketed = Group::new(Delimiter::Bracket, tokens);
    bracketed.set_span(end);
    let parser = |input: ParseStream<'_>| {
        let content;
        syn::bracketed!(content in input);
        parse(&content)
    };
    parser.parse2(TokenTree::Group(bracketed).into())
}

/// The names in `path`.
pub fn path_names(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| plain(&segment.ident)).collect_vec()
}

/// The last of them.
pub fn last_name(path: &syn::Path) -> String {
    if let Some(last) = path.segments.last() { plain(&last.ident) } else { String::new() }
}

/// What stands before that.
pub fn owner_in(path: &syn::Path) -> Option<&syn::Ident> {
    Some(&path.segments.get(path.segments.len().checked_sub(2)?)?.ident)
}
