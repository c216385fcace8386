//! Parsing: from tokens to a [`Description`].
//!
//! A mistake costs only the entry that holds it, so that the rest can still be checked.

mod attributes;
mod clauses;
mod depth;
mod entries;
mod file;
mod fingerprint;
mod implementations;
mod imports;
mod item;
mod module;
pub mod native;
mod parts;
mod show;
mod symmetry;

pub use entries::{Answer, Binder, Ending, Move, Param, Start};
pub use file::{Source, declarations, find_games, game_attribute};
pub use fingerprint::Written;
pub use implementations::Block;
pub use imports::Import;
pub(crate) use item::members;
pub use item::{Domain, Field, without_field_attributes};
pub use module::{Item, ItemKind, Module};
pub use parts::{BoundName, Parts};
pub use show::Grid;
pub use symmetry::SymmetryEntry;

use crate::diagnostic::{Diagnostic, Location};
use crate::lists::List;
use crate::tokens::{mentions, path_names};
use foregone_engine::model::rules::ValueKind;
use proc_macro2::{Ident, TokenStream};
use std::rc::Rc;
use syn::{Expr, Visibility};

/// A `#[game]` struct as it is written.
pub struct Description {
    pub name: Ident,
    pub visibility: Visibility,
    pub generics: syn::Generics,
    pub fields: Vec<Rc<Field>>,
    /// Whether the struct or a field is `#[deprecated]`.
    pub is_deprecated: bool,
    /// What the struct derives below `#[game]`.
    pub derives: Vec<String>,
    pub clauses: Clauses,
    pub written: Written,
    pub module: Rc<Module>,
    /// The enums and the `impl`s of the whole file, where that has been read.
    pub file: Option<Rc<Module>>,
    /// The syntax errors.
    pub errors: Vec<Diagnostic>,
    /// Whether those errors may have hidden a declaration, so that checking would report false mistakes.
    pub is_uncheckable: bool,
}

/// The contents of the attribute. A location stands for a clause that is present.
#[derive(Default)]
pub struct Clauses {
    pub params: Vec<Param>,
    pub moves: Vec<Move>,
    pub ends: Vec<Ending>,
    pub stuck: Vec<Ending>,
    pub legal: Option<Expr>,
    pub guess: Option<Expr>,
    pub at_least: Option<Expr>,
    pub start: Option<Location>,
    pub starts: Vec<Start>,
    pub symmetry: Option<Location>,
    pub symmetries: Vec<SymmetryEntry>,
    /// The entries of `show`.
    pub grids: Vec<Grid>,
    pub helpers: Vec<Rc<syn::ItemFn>>,
    /// The `const`s in `helpers`.
    pub constants: Vec<Rc<syn::ItemConst>>,
    pub answers: Vec<Answer>,
    pub solitaire: Option<Location>,
    pub scored: Option<Location>,
    pub precision: Option<Expr>,
    pub grundy: Option<Location>,
    /// Also set by `native`.
    pub runtime_only: Option<Location>,
    pub native: Option<Location>,
    /// Further derives on the move enum.
    pub derives: Vec<syn::Path>,
    pub non_exhaustive: Option<Location>,
    pub max_positions: Option<Expr>,
    pub max_steps: Option<Expr>,
    /// The path of the file that holds the `const` table.
    pub table: Option<syn::LitStr>,
    pub compact: Option<Location>,
    pub crate_path: Option<syn::Path>,
    /// Whether a syntax error may have hidden a param.
    pub has_unread_params: bool,
}

impl Clauses {
    /// Which kind of value the game has.
    pub fn kind(&self) -> ValueKind {
        ValueKind::of(self.scored.is_some(), self.moves.any(|choice| !choice.draws.is_empty()))
    }
}

/// Whether `derive` is the one that the macro writes itself.
pub fn is_from_str(derive: &syn::Path) -> bool {
    matches!(path_names(derive).join("::").as_str(), "FromStr" | "std::str::FromStr" | "core::str::FromStr")
}

/// Parses the arguments of `#[game]` and the item under it. Fails only if the item is no struct.
pub fn parse(attribute: TokenStream, item: TokenStream) -> Result<Description, Diagnostic> {
    depth::check(item.clone())?;
    let mut description = item::parse(item)?;
    clauses::parse(attribute, &mut description);
    Ok(description)
}

impl Description {
    /// The game as it stands in `module`.
    pub fn inside(self, module: Rc<Module>) -> Self {
        Self { module, ..self }
    }
}

/// Where `expr` is. It is what [`Location::of`] gives, but goes through only the tokens at its ends.
pub(crate) fn location(expr: &Expr) -> Location {
    let mut head = expr;
    let first = loop {
        head = match head {
            Expr::Binary(syn::ExprBinary { left: inner, .. })
            | Expr::Assign(syn::ExprAssign { left: inner, .. })
            | Expr::MethodCall(syn::ExprMethodCall { receiver: inner, .. })
            | Expr::Call(syn::ExprCall { func: inner, .. })
            | Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Index(syn::ExprIndex { expr: inner, .. })
            | Expr::Cast(syn::ExprCast { expr: inner, .. })
            | Expr::Try(syn::ExprTry { expr: inner, .. }) => inner,
            Expr::Paren(inner) => break inner.paren_token.span.join(),
            Expr::Block(inner) => break inner.block.brace_token.span.join(),
            Expr::Array(inner) => break inner.bracket_token.span.join(),
            Expr::If(inner) => break inner.if_token.span,
            Expr::Match(inner) => break inner.match_token.span,
            Expr::ForLoop(inner) => break inner.for_token.span,
            Expr::Closure(inner) => break inner.inputs_begin.span,
            other => break Location::of(other).first,
        }
    };
    Location { first, last: last_span(expr) }
}

/// Likewise its last token.
pub(crate) fn last_span(mut expr: &Expr) -> proc_macro2::Span {
    loop {
        expr = match expr {
            Expr::Binary(syn::ExprBinary { right: inner, .. })
            | Expr::Assign(syn::ExprAssign { right: inner, .. })
            | Expr::Closure(syn::ExprClosure { body: inner, .. })
            | Expr::If(syn::ExprIf { else_branch: Some((_, inner)), .. }) => inner,
            Expr::MethodCall(syn::ExprMethodCall { paren_token, .. })
            | Expr::Call(syn::ExprCall { paren_token, .. })
            | Expr::Paren(syn::ExprParen { paren_token, .. }) => return paren_token.span.join(),
            Expr::Block(syn::ExprBlock { block, .. })
            | Expr::If(syn::ExprIf { then_branch: block, .. })
            | Expr::ForLoop(syn::ExprForLoop { body: block, .. }) => return block.brace_token.span.join(),
            Expr::Index(syn::ExprIndex { bracket_token, .. })
            | Expr::Array(syn::ExprArray { bracket_token, .. }) => {
                return bracket_token.span.join();
            }
            Expr::Match(inner) => return inner.brace_token.span.join(),
            Expr::Field(inner) => return Location::of(&inner.member).last,
            Expr::Cast(inner) => return Location::of(&inner.ty).last,
            Expr::Try(inner) => return inner.question_token.span,
            other => return Location::of(other).last,
        }
    }
}

/// Parses one query.
pub fn parse_query(tokens: TokenStream) -> Result<Expr, Diagnostic> {
    depth::check(tokens.clone())?;
    syn::parse2(tokens.clone()).map_err(|error| explained(error, tokens))
}

/// A syntax error in `tokens`, with a hint if they look like Python.
fn explained(error: syn::Error, tokens: TokenStream) -> Diagnostic {
    let mut diagnostic = Diagnostic::from(error);
    if mentions(tokens, &["and", "or", "not"]) {
        diagnostic.message += "; `and`, `or` and `not` are written `&&`, `||` and `!`";
    }
    diagnostic
}
