//! The little that is read of `native` rules, which are the user's own Rust.

use crate::diagnostic::plain;
use crate::lists::List;
use crate::tokens::{is_group, is_punct, is_word, path_names, refilled, split_at_commas, stream, trees};
use foregone_engine::model::rules::Status;
use foregone_engine::support::lists::CollectVec;
use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use syn::{Block, Expr, Stmt};

/// A place where rules name something by itself, as opposed to a field, a method or the end of a path.
pub struct Mention {
    pub name: Ident,
    pub is_call: bool,
}

/// Each [`Mention`] of `name` in `tokens`.
pub fn mentions_of(tokens: TokenStream, name: &str) -> Vec<Mention> {
    let tokens = trees(tokens);
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => found.append(&mut mentions_of(group.stream(), name)),
            TokenTree::Ident(ident) if plain(ident) == name && !expects_name(&tokens[..at]) => {
                let is_call =
                    matches!(tokens.get(at + 1), Some(next) if is_group(next, Delimiter::Parenthesis));
                found.push(Mention { name: ident.clone(), is_call });
            }
            _ => {}
        }
    }
    found
}

/// Whether `tokens` end with the `.` of a field or with `::`.
fn expects_name(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., first, last] if is_punct(last, '.') => !is_punct(first, '.'),
        [.., TokenTree::Punct(first), last] => {
            first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(last, ':')
        }
        _ => false,
    }
}

/// Whether the attribute has the clause `native`.
pub(super) fn is_native(attribute: TokenStream) -> bool {
    split_at_commas(attribute).any(|clause| matches!(&clause[..], [only] if is_word(only, "native")))
}

/// `tokens` with a name after each `.` or `::` that lacks one. A rule that is being typed then still reaches the
/// expansion, which is where an editor looks for completions.
pub(super) fn completed(tokens: TokenStream) -> TokenStream {
    fn complete(output: &mut Vec<TokenTree>) {
        if let Some(last) = output.last().filter(|_| expects_name(output)) {
            output.push(Ident::new("missing_name", last.span()).into());
        }
    }
    let mut output = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => output.push(refilled(&group, completed(group.stream()))),
            other => {
                if matches!(&other, TokenTree::Punct(punct) if matches!(punct.as_char(), ',' | ';' | '=')) {
                    complete(&mut output);
                }
                output.push(other);
            }
        }
    }
    complete(&mut output);
    stream(&output)
}

/// A verdict as it is written: `Draw` or `Wins(player)`.
pub struct Named<'e> {
    pub whole: &'e Expr,
    pub name: String,
    /// `None` without parentheses.
    pub arguments: Option<Vec<&'e Expr>>,
}

impl Named<'_> {
    /// What it says of the player to move, or of the player that it names.
    pub fn status(&self, solitaire: bool) -> Status {
        match self.name.as_str() {
            "LastMoverWins" | "NextMoverLoses" | "Failed" => Status::Lost,
            "LastMoverLoses" | "NextMoverWins" | "Solved" | "Wins" => Status::Won,
            // `Score` finishes a puzzle as `Solved` does, and a game of two as `Draw` does.
            "Score" if solitaire => Status::Won,
            _ => Status::Drawn,
        }
    }
}

/// `verdict` with each verdict that it may come to replaced by what `replace` gives.
pub fn replace_verdicts(verdict: &Expr, replace: &mut dyn FnMut(Named<'_>) -> TokenStream) -> TokenStream {
    let written = quote::ToTokens::to_token_stream(verdict);
    let Ok(mut copy) = syn::parse2(written.clone()) else { return written };
    replace_in(&mut copy, replace);
    quote::ToTokens::into_token_stream(copy)
}

fn replace_in(expr: &mut Expr, replace: &mut dyn FnMut(Named<'_>) -> TokenStream) {
    match expr {
        Expr::Group(group) => replace_in(&mut group.expr, replace),
        Expr::Paren(paren) => replace_in(&mut paren.expr, replace),
        Expr::Block(block) => replace_last(&mut block.block, replace),
        Expr::If(branch) => {
            replace_last(&mut branch.then_branch, replace);
            if let Some((_, otherwise)) = &mut branch.else_branch {
                replace_in(otherwise, replace);
            }
        }
        Expr::Match(matching) => {
            for arm in &mut matching.arms {
                replace_in(&mut arm.body, replace);
            }
        }
        // `unreachable!()` and its like stand for any verdict.
        Expr::Macro(_) => {}
        _ => *expr = Expr::Verbatim(replace(named(expr))),
    }
}

fn replace_last(block: &mut Block, replace: &mut dyn FnMut(Named<'_>) -> TokenStream) {
    if let Some(Stmt::Expr(last, None)) = block.stmts.last_mut() {
        replace_in(last, replace);
    }
}

/// `whole` as a verdict.
pub fn named(whole: &Expr) -> Named<'_> {
    let call = if let Expr::Call(call) = whole { Some(call) } else { None };
    let name = match crate::types::ungrouped(call.map_or(whole, |call| &call.func)) {
        Expr::Path(path) => path_names(&path.path).join("::"),
        _ => "…".into(),
    };
    Named { whole, name, arguments: call.map(|call| call.args.iter().collect_vec()) }
}
