//! The names that an expansion uses.

use foregone_rules::diagnostic::plain;
use foregone_rules::game::Game;
use foregone_rules::syntax::Description;
use foregone_rules::types::{Layout, ungrouped_type};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// The names of the game's public items.
pub struct Names {
    /// The path of the `foregone` crate.
    pub krate: TokenStream,
    pub game: Ident,
    /// The game's name as text.
    pub title: String,
    pub moves: Ident,
    /// `None` for a game without params.
    pub params: Option<Ident>,
    /// Whether the params hold a list, and so have a lifetime.
    params_borrow: bool,
    /// Whether the params can be declared as a struct, as they can in every game without errors.
    pub are_params_known: bool,
}

impl Names {
    pub fn of(description: &Description, game: &Game) -> Self {
        let title = plain(&description.name);
        let clauses = &description.clauses;
        Self {
            krate: clauses.crate_path.as_ref().map_or(quote!(::foregone), ToTokens::to_token_stream),
            game: generated(&description.name),
            moves: format_ident!("{title}Move"),
            params: (!clauses.params.is_empty() || clauses.has_unread_params)
                .then(|| format_ident!("{title}Params")),
            params_borrow: clauses.params.iter().zip(&game.params).any(|(written, param)| match param.ty {
                Layout::Never => matches!(ungrouped_type(&written.ty), syn::Type::Reference(_)),
                _ => super::types::borrows(&param.ty),
            }),
            are_params_known: !clauses.has_unread_params
                && game.params.iter().all(|param| param.ty != Layout::Never),
            title,
        }
    }

    /// The type of the params, with `lifetime` if they have one.
    pub fn params_type(&self, lifetime: TokenStream) -> TokenStream {
        match &self.params {
            Some(name) if self.params_borrow => quote!(#name<#lifetime>),
            Some(name) => quote!(#name),
            None => quote!(()),
        }
    }
}

/// A user's name for something that the macro makes. Editors still find it, but lints leave it alone.
pub fn generated(name: &Ident) -> Ident {
    let mut name = name.clone();
    name.set_span(Span::call_site().located_at(name.span()));
    name
}

/// A private name that is readable, and unique by its number.
pub fn numbered(prefix: &str, name: &str, number: usize) -> Ident {
    let name: String =
        name.chars().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '_').collect();
    let start = if prefix.is_empty() && !name.starts_with(char::is_alphabetic) { "v" } else { prefix };
    format_ident!("{start}{}_{number}", name.to_lowercase())
}

/// A number without a suffix.
pub fn number(value: i64) -> Literal {
    Literal::i64_unsuffixed(value)
}

/// A length or an index without a suffix.
pub fn count(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The items whose name no earlier one has. Repeats are errors, which rustc should not report again.
pub fn distinct<T>(items: &[T], name: impl Fn(&T) -> &Ident) -> Vec<&T> {
    let mut seen = std::collections::BTreeSet::new();
    items.iter().filter(|item| seen.insert(plain(name(item)))).collect()
}
