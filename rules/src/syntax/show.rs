//! The entries of the `show` clause.

use proc_macro2::Ident;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Token};

/// `grid(rows, columns, |row, column| cell)`, with or without `name =` before it.
pub struct Grid {
    pub name: Option<Ident>,
    pub rows: Expr,
    pub columns: Expr,
    /// A closure, or the name of a function.
    pub cell: Expr,
}

impl Parse for Grid {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORM: &str = "`show` takes grids, as in `grid(3, 3, |row, column| board[row][column])` or `stores = grid(1, 2, |_, side| stores[side])`";
        Attribute::parse_outer(input)?;
        let mut name = None;
        if input.peek(syn::Ident) && input.peek2(Token![=]) {
            name = Some(input.parse()?);
            input.parse::<Token![=]>()?;
        }
        let keyword: Ident = input.parse().map_err(|error| syn::Error::new(error.span(), FORM))?;
        if keyword != "grid" || !input.peek(syn::token::Paren) {
            return Err(syn::Error::new(keyword.span(), FORM));
        }
        let content;
        syn::parenthesized!(content in input);
        let mut arguments = content.parse_terminated(Expr::parse, Token![,])?.into_iter();
        match (arguments.next(), arguments.next(), arguments.next(), arguments.next()) {
            (Some(rows), Some(columns), Some(cell), None) => Ok(Self { name, rows, columns, cell }),
            _ => Err(syn::Error::new(keyword.span(), FORM)),
        }
    }
}

impl Grid {
    /// Its name, which is empty if it has none.
    pub fn title(&self) -> String {
        self.name.as_ref().map(crate::diagnostic::plain).unwrap_or_default()
    }
}
