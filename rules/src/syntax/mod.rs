//! Parsing: from tokens to a [`Description`].
//!
//! A mistake costs only the entry that holds it, so that the rest can still be checked.

mod associated;
mod attributes;
mod clauses;
mod depth;
mod entries;
mod file;
mod fingerprint;
mod imports;
mod item;
mod module;
pub mod native;
mod parts;
mod show;
mod symmetry;

pub use entries::{Answer, Binder, Ending, Move, Param, Start};
pub use file::{Source, find_games, game_attribute};
pub use fingerprint::Written;
pub use imports::{Import, imported_names};
pub(crate) use item::named_fields;
pub use item::{Domain, Field, without_field_attributes};
pub use module::{Item, ItemKind, Module, flattened};
pub use parts::{BoundName, Parts};
pub use show::Grid;
pub use symmetry::SymmetryEntry;

use crate::diagnostic::{Diagnostic, Location, plain};
use foregone_engine::model::rules::ValueKind;
use proc_macro2::{Ident, TokenStream, TokenTree};
use std::rc::Rc;
use syn::{Expr, Visibility};

/// A `#[game]` struct as it is written.
pub struct Description {
    pub name: Ident,
    pub visibility: Visibility,
    pub generics: syn::Generics,
    pub fields: Vec<Field>,
    /// Whether the struct or a field is `#[deprecated]`.
    pub is_deprecated: bool,
    /// What the struct derives below `#[game]`.
    pub derives: Vec<String>,
    pub clauses: Clauses,
    pub written: Written,
    pub module: Rc<Module>,
    /// For the command line, the enums of the whole file.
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
        ValueKind::of(self.scored.is_some(), self.moves.iter().any(|choice| !choice.draws.is_empty()))
    }
}

/// Whether `derive` is the one that the macro writes itself.
pub fn is_from_str(derive: &syn::Path) -> bool {
    let names: Vec<String> = derive.segments.iter().map(|segment| plain(&segment.ident)).collect();
    matches!(names.join("::").as_str(), "FromStr" | "std::str::FromStr" | "core::str::FromStr")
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

/// Parses one query.
pub fn parse_query(tokens: TokenStream) -> Result<Expr, Diagnostic> {
    depth::check(tokens.clone())?;
    syn::parse2(tokens.clone()).map_err(|error| explained(error, tokens))
}

/// A syntax error in `tokens`, with a hint if they look like Python.
fn explained(error: syn::Error, tokens: TokenStream) -> Diagnostic {
    let mut diagnostic = Diagnostic::from(error);
    if mentions(tokens, &["and", "or", "not"].map(String::from)) {
        diagnostic.message += "; `and`, `or` and `not` are written `&&`, `||` and `!`";
    }
    diagnostic
}

/// Whether one of `names` occurs anywhere in `tokens`.
pub fn mentions(tokens: TokenStream, names: &[String]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => names.contains(&plain(&ident)),
        TokenTree::Group(group) => mentions(group.stream(), names),
        _ => false,
    })
}
