//! The entries of the clauses that take a list.

use crate::diagnostic::Location;
use crate::lists::List;
use crate::tokens::split_at_commas;
use foregone_engine::support::lists::CollectVec;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Expr, Pat, Token, Type};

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
    /// Those that the player chooses, which are the fields of the move.
    pub binders: Vec<Binder>,
    /// Those marked `chance`.
    pub draws: Vec<Binder>,
    pub guard: Option<Expr>,
    /// `None` after a syntax error.
    pub body: Option<Expr>,
}

/// `pattern: Type in values`
pub struct Binder {
    /// The first of `names`.
    pub name: Ident,
    /// A name, or a pattern that takes a tuple, an array or a struct apart.
    pub pattern: Pat,
    /// Those that the pattern binds. Each is a field of the move.
    pub names: Vec<Ident>,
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
    match attributes.find(|attribute| !attribute.path().is_ident("doc")) {
        Some(other) => Err(syn::Error::new_spanned(other, "only doc comments can go here")),
        None => Ok(attributes),
    }
}

/// Parses a `T`, or fails with a message that shows the whole form.
fn expect<T: Parse>(input: ParseStream<'_>, what: &str, form: &str) -> syn::Result<T> {
    let span = input.span();
    match input.parse() {
        Ok(parsed) => Ok(parsed),
        Err(_) => Err(expected(span, what, form)),
    }
}

fn expected(span: Span, what: &str, form: &str) -> syn::Error {
    syn::Error::new(span, format!("expected {what}, as in `{form}`"))
}

/// The `T` after a `Token`, if that `is_present`.
fn after<Token: Parse, T: Parse>(input: ParseStream<'_>, is_present: bool) -> syn::Result<Option<T>> {
    if !is_present {
        return Ok(None);
    }
    input.parse::<Token>()?;
    Ok(Some(input.parse()?))
}

impl Parse for Param {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORM: &str = "goal: u32 = 46";
        let docs = docs(input)?;
        let name = expect(input, "the name of a param", FORM)?;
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
        let docs = docs(input)?;
        let name = expect(input, "the name of a move", FORM)?;
        let Binders { chosen, draws } = binders(input)?;
        let guard = after::<Token![if], _>(input, input.peek(Token![if]))?;
        expect::<Token![=>]>(input, "`=>` and what the move does", FORM)?;
        let body = Expr::parse_with_earlier_boundary_rule(input)?;
        if input.peek(Token![;]) && input.peek2(syn::parse::End) {
            input.parse::<Token![;]>()?;
        }
        Ok(Self { docs, name, binders: chosen, draws, guard, body: Some(body) })
    }
}

/// The binders of a move.
#[derive(Default)]
struct Binders {
    chosen: Vec<Binder>,
    draws: Vec<Binder>,
}

fn binders(input: ParseStream<'_>) -> syn::Result<Binders> {
    let mut binders = Binders::default();
    if !input.peek(syn::token::Paren) {
        return Ok(binders);
    }
    let content;
    syn::parenthesized!(content in input);
    while !content.is_empty() {
        if chance_mark(&content)? {
            binders.draws.push(content.parse()?);
        } else if binders.draws.is_empty() {
            binders.chosen.push(content.parse()?);
        } else {
            return Err(content.error(
                "`chance` binders come last, since they are drawn once the move is chosen; to choose after a roll, keep the roll in a field and call `play_again()`",
            ));
        }
        if !content.is_empty() {
            content.parse::<Token![,]>()?;
        }
    }
    Ok(binders)
}

/// Takes the word `chance`, unless that is the binder's own name.
fn chance_mark(input: ParseStream<'_>) -> syn::Result<bool> {
    let is_word = matches!(input.cursor().ident(), Some((word, _)) if word == "chance");
    let is_mark = is_word && !input.peek2(Token![in]) && !input.peek2(Token![:]);
    if is_mark {
        input.parse::<Ident>()?;
    }
    Ok(is_mark)
}

/// The name that an entry begins with, past any doc comments.
fn leading_name(piece: &[TokenTree]) -> Option<(usize, Ident)> {
    let at = piece.position(|token| matches!(token, TokenTree::Ident(_)))?;
    Some((at, syn::parse2(piece[at].clone().into()).ok()?))
}

impl Move {
    /// The names of the fields of its variant.
    pub fn field_names(&self) -> Vec<&Ident> {
        bound_names(&self.binders)
    }

    /// The names of all its binders, the drawn ones too.
    pub fn binder_names(&self) -> Vec<&Ident> {
        let mut names = bound_names(&self.binders);
        names.append(&mut bound_names(&self.draws));
        names
    }

    /// Its binders, and then those that are drawn.
    pub fn all_binders(&self) -> Vec<&Binder> {
        let mut binders = self.binders.mapped(|binder| binder);
        binders.append(&mut self.draws.mapped(|binder| binder));
        binders
    }

    /// The name and binders of a move with a syntax error, for the stand-in of the move enum.
    pub(super) fn salvage(piece: &[TokenTree]) -> Option<Self> {
        let (at, name) = leading_name(piece)?;
        let binders = match piece.get(at + 1) {
            Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Parenthesis => {
                Binder::salvage(list)
            }
            _ => Binders::default(),
        };
        Some(Self {
            docs: Vec::new(),
            name,
            binders: binders.chosen,
            draws: binders.draws,
            guard: None,
            body: None,
        })
    }
}

impl Binder {
    /// The binders in `list`. If they cannot be read, they keep their names and have no values.
    fn salvage(list: &Group) -> Binders {
        let tokens = TokenStream::from(TokenTree::from(list.clone()));
        let parsed = super::depth::check(tokens.clone()).ok().and_then(|()| binders.parse2(tokens).ok());
        parsed.unwrap_or_else(|| {
            let mut binders = Binders::default();
            for piece in &split_at_commas(list.stream()) {
                let Some((at, first)) = leading_name(piece) else { continue };
                let second = leading_name(&piece[at + 1..]).filter(|(gap, _)| *gap == 0 && first == "chance");
                let list = if second.is_some() { &mut binders.draws } else { &mut binders.chosen };
                let name = if let Some((_, name)) = second { name } else { first };
                list.push(Self {
                    pattern: Pat::Ident(syn::PatIdent {
                        attrs: Vec::new(),
                        by_ref: None,
                        mutability: None,
                        ident: name.clone(),
                        subpat: None,
                    }),
                    names: vec![name.clone()],
                    name,
                    ty: None,
                    values: syn::parse_quote!(0..0),
                });
            }
            binders
        })
    }
}

fn bound_names(binders: &[Binder]) -> Vec<&Ident> {
    let mut names = Vec::new();
    for binder in binders {
        names.append(&mut binder.names.mapped(|name| name));
    }
    names
}

fn push_names(pattern: &Pat, names: &mut Vec<Ident>) {
    let parts = match pattern {
        Pat::Ident(binding) => {
            names.push(binding.ident.clone());
            let Some((_, inner)) = &binding.subpat else { return };
            return push_names(inner, names);
        }
        Pat::Paren(syn::PatParen { pat, .. }) | Pat::Reference(syn::PatReference { pat, .. }) => {
            return push_names(pat, names);
        }
        Pat::Tuple(syn::PatTuple { elems, .. }) | Pat::Slice(syn::PatSlice { elems, .. }) => {
            elems.iter().collect_vec()
        }
        Pat::Struct(structure) => structure.fields.iter().map(|field| &*field.pat).collect_vec(),
        _ => return,
    };
    for part in &parts {
        push_names(part, names);
    }
}

impl Parse for Binder {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const FORM: &str = "k in 1..=3";
        const VALUES: &str = "`in` and the binder's values";
        let span = input.span();
        let pattern = Pat::parse_single(input).ok();
        let mut names = Vec::new();
        if let Some(pattern) = &pattern {
            push_names(pattern, &mut names);
        }
        let (Some(pattern), Some(name)) = (pattern, names.first().cloned()) else {
            return Err(expected(span, "the name of a binder", FORM));
        };
        let mut ty = None;
        if input.parse::<Option<Token![:]>>()?.is_some() {
            ty = Some(expect(input, VALUES, FORM)?);
        }
        expect::<Token![in]>(input, VALUES, FORM)?;
        Ok(Self { name, pattern, names, ty, values: input.parse()? })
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
        if input.peek(Token![if]) || input.peek(Token![match]) || input.peek(syn::token::Brace) {
            return Ok(Self { condition, verdict: Expr::parse_with_earlier_boundary_rule(input)? });
        }
        // Only a name with its arguments, so that a missing comma is reported as one.
        let span = input.span();
        let mut verdict = if input.peek(syn::token::Group) {
            // A whole verdict, passed in by `macro_rules!`.
            input.parse::<TokenTree>()?.into()
        } else {
            syn::Path::parse_mod_style(input)
                .map_err(|_| expected(span, "a verdict", "LastMoverWins"))?
                .to_token_stream()
        };
        if input.peek(syn::token::Paren) {
            verdict.append(input.parse::<TokenTree>()?);
        }
        Ok(Self { condition, verdict: syn::parse2(verdict)? })
    }
}

impl Parse for Start {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let position = input.parse()?;
        let mut binders = Vec::new();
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
        let docs = docs(input)?;
        let name = expect(input, "the name of an answer", FORM)?;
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
