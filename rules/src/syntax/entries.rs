//! The entries of the clauses that take a list.

use crate::diagnostic::Location;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Expr, Token, Type};

/// `name: Type = default`
pub struct Param {
    pub docs: Vec<Attribute>,
    pub name: Ident,
    pub ty: Type,
    pub default: Option<Expr>,
}

/// `Name(binders) if guard => body`
pub struct Move {
    pub docs: Vec<Attribute>,
    pub name: Ident,
    pub binders: Vec<Binder>,
    pub guard: Option<Expr>,
    /// `None` after a syntax error.
    pub body: Option<Expr>,
}

/// `name: Type in values`
pub struct Binder {
    pub name: Ident,
    pub ty: Option<Type>,
    pub values: Expr,
}

/// `condition => verdict`
pub struct Ending {
    pub condition: Expr,
    pub verdict: Expr,
}

/// `Self { … } for name in values`
pub struct Start {
    pub position: Expr,
    pub binders: Vec<Binder>,
}

/// `NAME = query`
pub struct Answer {
    pub docs: Vec<Attribute>,
    pub name: Ident,
    /// `None` after a syntax error.
    pub query: Option<Expr>,
}

fn docs(input: ParseStream<'_>) -> syn::Result<Vec<Attribute>> {
    let attributes = Attribute::parse_outer(input)?;
    match attributes.iter().find(|attribute| !attribute.path().is_ident("doc")) {
        Some(other) => Err(syn::Error::new_spanned(other, "only doc comments can go here")),
        None => Ok(attributes),
    }
}

/// Parses a `T`, or fails with a message that shows the whole form.
fn expect<T: Parse>(input: ParseStream<'_>, what: &str, form: &str) -> syn::Result<T> {
    let span = input.span();
    input.parse().map_err(|_| syn::Error::new(span, format!("expected {what}, as in `{form}`")))
}

fn after<Token: Parse, T: Parse>(input: ParseStream<'_>, is_present: bool) -> syn::Result<Option<T>> {
    is_present.then(|| input.parse::<Token>().and_then(|_| input.parse())).transpose()
}

impl Parse for Param {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORM: &str = "goal: u32 = 46";
        let (docs, name) = (docs(input)?, expect(input, "the name of a param", FORM)?);
        expect::<Token![:]>(input, "`:` and the param's type", FORM)?;
        Ok(Self {
            docs,
            name,
            ty: input.parse()?,
            default: after::<Token![=], _>(input, input.peek(Token![=]))?,
        })
    }
}

impl Parse for Move {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORM: &str = "Take(k in 1..=3) if k <= stones => stones -= k";
        let (docs, name) = (docs(input)?, expect(input, "the name of a move", FORM)?);
        let binders = binders(input)?;
        let guard = after::<Token![if], _>(input, input.peek(Token![if]))?;
        expect::<Token![=>]>(input, "`=>` and what the move does", FORM)?;
        let body = Expr::parse_with_earlier_boundary_rule(input)?;
        if input.peek(Token![;]) && input.peek2(syn::parse::End) {
            input.parse::<Token![;]>()?;
        }
        Ok(Self { docs, name, binders, guard, body: Some(body) })
    }
}

fn binders(input: ParseStream<'_>) -> syn::Result<Vec<Binder>> {
    if !input.peek(syn::token::Paren) {
        return Ok(Vec::new());
    }
    let content;
    syn::parenthesized!(content in input);
    Ok(content.parse_terminated(Binder::parse, Token![,])?.into_iter().collect())
}

/// The name that an entry begins with, past any doc comments.
fn leading_name(piece: &[TokenTree]) -> Option<(usize, Ident)> {
    let at = piece.iter().position(|token| matches!(token, TokenTree::Ident(_)))?;
    Some((at, syn::parse2(piece[at].clone().into()).ok()?))
}

impl Move {
    /// The name and binders of a move with a syntax error, for the stand-in of the move enum.
    pub(super) fn salvage(piece: &[TokenTree]) -> Option<Self> {
        let (at, name) = leading_name(piece)?;
        let binders = match piece.get(at + 1) {
            Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Parenthesis => {
                Binder::salvage(list)
            }
            _ => Vec::new(),
        };
        Some(Self { docs: Vec::new(), name, binders, guard: None, body: None })
    }
}

impl Binder {
    /// The binders in `list`. If they cannot be read, they keep their names and have no values.
    fn salvage(list: &Group) -> Vec<Self> {
        let tokens = TokenStream::from(TokenTree::from(list.clone()));
        let parsed = super::depth::check(tokens.clone()).ok().and_then(|()| binders.parse2(tokens).ok());
        parsed.unwrap_or_else(|| {
            let pieces = super::clauses::split_at_commas(list.stream());
            let names = pieces.iter().filter_map(|piece| leading_name(piece));
            names.map(|(_, name)| Self { name, ty: None, values: syn::parse_quote!(0..0) }).collect()
        })
    }
}

impl Parse for Binder {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORM: &str = "k in 1..=3";
        const VALUES: &str = "`in` and the binder's values";
        let name = expect(input, "the name of a binder", FORM)?;
        let ty = input.parse::<Option<Token![:]>>()?.map(|_| expect(input, VALUES, FORM)).transpose()?;
        expect::<Token![in]>(input, VALUES, FORM)?;
        Ok(Self { name, ty, values: input.parse()? })
    }
}

impl Ending {
    /// From its condition to its verdict.
    pub fn location(&self) -> Location {
        Location { first: Location::of(&self.condition).first, last: Location::of(&self.verdict).last }
    }
}

impl Parse for Ending {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let condition = input.parse()?;
        expect::<Token![=>]>(input, "`=>` and a verdict", "stones >= 46 => LastMoverWins")?;
        // Only a name with its arguments, so that a missing comma is reported as one.
        let mut verdict = quote::ToTokens::into_token_stream(
            expect::<Verdict>(input, "one verdict (to choose between two, write two arms)", "LastMoverWins")?
                .0,
        );
        if input.peek(syn::token::Paren) {
            verdict.extend([input.parse::<TokenTree>()?]);
        }
        Ok(Self { condition, verdict: syn::parse2(verdict)? })
    }
}

/// A verdict's name, or a whole verdict passed in by `macro_rules!`.
struct Verdict(proc_macro2::TokenStream);

impl Parse for Verdict {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(syn::token::Group) {
            return Ok(Self(input.parse::<TokenTree>()?.into()));
        }
        Ok(Self(quote::ToTokens::into_token_stream(input.call(syn::Path::parse_mod_style)?)))
    }
}

impl Parse for Start {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (position, mut binders) = (input.parse()?, Vec::new());
        while let Some(binder) = after::<Token![for], _>(input, input.peek(Token![for]))? {
            binders.push(binder);
        }
        if input.peek(Token![if]) {
            return Err(input.error(
                "a start takes no `if`; filter its values, as in `for s in (1..9).filter(|s| s % 2 == 0)`",
            ));
        }
        Ok(Self { position, binders })
    }
}

impl Parse for Answer {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORM: &str = "LOST_IN_TWO = loses_in(2)";
        let (docs, name) = (docs(input)?, expect(input, "the name of an answer", FORM)?);
        expect::<Token![=]>(input, "`=` and a query", FORM)?;
        Ok(Self { docs, name, query: Some(input.parse()?) })
    }
}

impl Answer {
    /// The name of an answer with a syntax error, for its stand-in.
    pub(super) fn salvage(piece: &[TokenTree]) -> Option<Self> {
        Some(Self { docs: Vec::new(), name: leading_name(piece)?.1, query: None })
    }
}
