//! The names that an expansion uses.

use super::template::tokens;
use foregone_rules::diagnostic::plain;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::Description;
use foregone_rules::types::{Layout, ungrouped_type};
use proc_macro2::{Ident, Span, TokenStream};
use quote::format_ident;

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
    pub params_borrow: bool,
    /// Whether the params can be declared as a struct, as they can in every game without errors.
    pub are_params_known: bool,
}

impl Names {
    pub fn of(description: &Description, game: &Game) -> Self {
        let title = plain(&description.name);
        let clauses = &description.clauses;
        let mut params_borrow = false;
        for (written, param) in clauses.params.iter().zip(&game.params) {
            params_borrow |= match param.ty {
                Layout::Never => matches!(ungrouped_type(&written.ty), syn::Type::Reference(_)),
                _ => param.ty.holds(&|layout| matches!(layout, Layout::List(_) | Layout::Str)),
            };
        }
        Self {
            krate: if let Some(path) = &clauses.crate_path { tokens(path) } else { code!(::foregone) },
            game: generated(&description.name),
            moves: format_ident!("{title}Move"),
            params: (!clauses.params.is_empty() || clauses.has_unread_params)
                .then(|| format_ident!("{title}Params")),
            params_borrow,
            are_params_known: !clauses.has_unread_params
                && game.params.all(|param| param.ty != Layout::Never),
            title,
        }
    }

    /// The type of the params, with `lifetime` if they have one.
    pub fn params_type(&self, lifetime: TokenStream) -> TokenStream {
        match &self.params {
            Some(name) if self.params_borrow => code!(#name<#lifetime>),
            Some(name) => code!(#name),
            None => code!(()),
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
    let mut name = name.to_owned();
    name.retain(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let start = if prefix.is_empty() && !name.starts_with(char::is_alphabetic) { "v" } else { prefix };
    format_ident!("{start}{}_{number}", name.to_lowercase())
}

/// The items whose name no earlier one has. Repeats are errors, which rustc should not report again.
pub fn distinct<T>(items: &[T], name: fn(&T) -> &Ident) -> Vec<&T> {
    let mut seen = Vec::new();
    items.filter_mapped(|item| if note(&mut seen, plain(name(item))) { Some(item) } else { None })
}

/// Adds `name` to the sorted `names`. False if it was there.
pub fn note(names: &mut Vec<String>, name: String) -> bool {
    let Err(place) = names.binary_search(&name) else { return false };
    names.insert(place, name);
    true
}

/// An identifier of the macro's own.
pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// A name of the user's, which may be a keyword.
pub fn identifier(name: &str) -> Ident {
    let is_keyword = name == "gen" || syn::parse2::<Ident>(tokens(&ident(name))).is_err();
    if is_keyword { Ident::new_raw(name, Span::call_site()) } else { ident(name) }
}
