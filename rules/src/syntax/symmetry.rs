//! The entries of the `symmetry` clause.

use foregone_engine::support::lists::CollectVec;
use proc_macro2::Ident;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Token};

/// One entry.
pub enum SymmetryEntry {
    /// `mirror(mine, theirs)`
    BuiltIn { is_assumed: bool, name: Ident, fields: Vec<Ident> },
    /// `Name => body`
    Body { is_assumed: bool, name: Ident, body: Box<Expr> },
}

impl SymmetryEntry {
    /// Whether `assume` stands before it.
    pub fn is_assumed(&self) -> bool {
        let (Self::BuiltIn { is_assumed, .. } | Self::Body { is_assumed, .. }) = self;
        *is_assumed
    }
}

impl Parse for SymmetryEntry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORMS: &str = "a symmetry is `dihedral(board)`, `mirror(row)`, `any_order(heaps)` or a body, as in `Swap => (a, b) = (b, a)`";
        Attribute::parse_outer(input)?;
        let mut name: Ident = input.parse().map_err(|error| syn::Error::new(error.span(), FORMS))?;
        // A body may be called `assume` too.
        let is_assumed = name == "assume" && input.peek(syn::Ident);
        if is_assumed {
            name = input.parse()?;
        }
        if input.parse::<Option<Token![=>]>>()?.is_some() {
            let body = Box::new(Expr::parse_with_earlier_boundary_rule(input)?);
            return Ok(Self::Body { is_assumed, name, body });
        }
        if !input.peek(syn::token::Paren) || input.peek2(Token![=>]) {
            return Err(syn::Error::new(name.span(), FORMS));
        }
        let content;
        syn::parenthesized!(content in input);
        let fields = content.parse_terminated(field, Token![,])?.into_iter().collect_vec();
        Ok(Self::BuiltIn { is_assumed, name, fields })
    }
}

/// The name of a field, with or without `self.` before it.
fn field(input: ParseStream<'_>) -> syn::Result<Ident> {
    const WHOLE: &str = "expected the name of a whole array field; for anything else write a body, as in `Flip => row.reverse()`";
    if input.parse::<Option<Token![self]>>()?.is_some() {
        input.parse::<Token![.]>()?;
    }
    let name = input.parse().map_err(|error| syn::Error::new(error.span(), WHOLE))?;
    if input.is_empty() || input.peek(Token![,]) { Ok(name) } else { Err(input.error(WHOLE)) }
}
