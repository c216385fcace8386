//! `derive(FromStr)`: the inverse of the move enum's `Display`.

use crate::declarations::variant;
use crate::names::Names;
use crate::types::type_tokens;
use foregone_rules::diagnostic::{Diagnostic, listed, plain};
use foregone_rules::game::Game;
use foregone_rules::syntax::{Binder, Description, Move};
use foregone_rules::types::{IntType, Layout};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// Whether `derive` is the one that the macro writes itself.
pub fn is_ours(derive: &syn::Path) -> bool {
    let names: Vec<String> = derive.segments.iter().map(|segment| plain(&segment.ident)).collect();
    matches!(names.join("::").as_str(), "FromStr" | "std::str::FromStr" | "core::str::FromStr")
}

/// The implementation, if the game asks for it. It belongs where `__foregone` is in scope.
pub fn emit(
    description: &Description,
    names: &Names,
    game: &Game,
) -> Result<Option<TokenStream>, Diagnostic> {
    if !description.clauses.derives.iter().any(is_ours) {
        return Ok(None);
    }
    let moves = &description.clauses.moves;
    let arms = moves
        .iter()
        .enumerate()
        .map(|(number, choice)| arm(choice, game.schema.binders.get(number)))
        .collect::<Result<Vec<_>, _>>()?;
    let forms = listed(moves.iter().map(form), "or");
    let body = quote! {
        __foregone::Reader::whole(text, #forms, |reader| match reader.word() {
            #(#arms)*
            _ => __foregone::None,
        })
    };
    Ok(Some(implementation(names, &body)))
}

/// The same for a game with errors, whose every value is `value`.
pub fn stand_in(description: &Description, names: &Names, value: &TokenStream) -> Option<TokenStream> {
    description.clauses.derives.iter().any(is_ours).then(|| implementation(names, value))
}

fn implementation(Names { krate, moves, .. }: &Names, body: &TokenStream) -> TokenStream {
    quote! {
        impl ::core::str::FromStr for #moves {
            type Err = #krate::ParseMoveError;

            fn from_str(text: &::core::primitive::str) -> ::core::result::Result<Self, #krate::ParseMoveError> { #body }
        }
    }
}

/// A move as the error shows it: `Take(heap, k)`.
fn form(choice: &Move) -> String {
    let binders: Vec<String> = choice.field_names().into_iter().map(plain).collect();
    let name = plain(&choice.name);
    if binders.is_empty() { name } else { format!("{name}({})", binders.join(", ")) }
}

fn value_name(at: usize) -> Ident {
    format_ident!("binder_{at}")
}

fn arm(
    choice: &Move,
    fields: Option<&Vec<foregone_engine::layout::Field>>,
) -> Result<TokenStream, Diagnostic> {
    let name = plain(&choice.name);
    let mut statements = TokenStream::new();
    for (at, binder) in
        choice.binders.iter().flat_map(|binder| binder.names.iter().map(move |_| binder)).enumerate()
    {
        let before = if at == 0 { "(" } else { "," };
        let variable = value_name(at);
        let value = value(binder, fields.map(|fields| fields[at].layout.clone()))?;
        statements.extend(quote!(reader.expect(#before)?; let #variable = #value;));
    }
    let close = (!choice.binders.is_empty()).then(|| quote!(reader.expect(")")?;));
    let value = variant(&quote!(Self), choice, &mut |at| quote::ToTokens::into_token_stream(value_name(at)));
    Ok(quote!(#name => { #statements #close __foregone::Some(#value) }))
}

fn value(binder: &Binder, layout: Option<Layout>) -> Result<TokenStream, Diagnostic> {
    let written = binder.ty.as_ref().map_or("i64".into(), |ty| quote!(#ty).to_string());
    match layout.or(IntType::named(&written).map(Layout::Int)).or((written == "bool").then_some(Layout::Bool))
    {
        Some(layout @ (Layout::Int(_) | Layout::Bool)) => {
            let ty = type_tokens(&layout);
            Ok(quote!(reader.scalar::<#ty>()?))
        }
        _ => {
            let message = format!(
                "`derive(FromStr)` cannot read the binder `{}`, since the macro does not see inside its type; implement `FromStr` for the moves yourself",
                plain(&binder.name)
            );
            Err(Diagnostic::at(&binder.ty, message))
        }
    }
}
