//! `derive(FromStr)`: the inverse of the move enum's `Display`.

use crate::tokens::names::Names;
use crate::tokens::types::{composed_by, enum_variants, own_path, public_type, variant_of};
use crate::tokens::written::variant;
use foregone_engine::model::layout::{Field, Struct};
use foregone_rules::diagnostic::{Diagnostic, listed, plain};
use foregone_rules::game::Game;
use foregone_rules::syntax::{Description, Move, is_from_str};
use foregone_rules::types::Layout;
use proc_macro2::TokenStream;
use quote::quote;

/// The implementation, if the game asks for it. It belongs where `__foregone` is in scope.
pub fn emit(
    description: &Description,
    names: &Names,
    game: &Game,
) -> Result<Option<TokenStream>, Diagnostic> {
    if !description.clauses.derives.iter().any(is_from_str) {
        return Ok(None);
    }
    let moves = &description.clauses.moves;
    let fields =
        if description.clauses.native.is_some() { &game.native_binders } else { &game.schema.binders };
    let arms = moves.iter().zip(fields).map(|(choice, fields)| arm(game, choice, fields));
    let arms = arms.collect::<Result<Vec<_>, _>>()?;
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
    description.clauses.derives.iter().any(is_from_str).then(|| implementation(names, value))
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

fn arm(game: &Game, choice: &Move, fields: &[Field]) -> Result<TokenStream, Diagnostic> {
    let name = plain(&choice.name);
    let values = choice.field_names().into_iter().zip(fields).map(|(ident, field)| {
        value(game, &field.layout).ok_or_else(|| {
            let message = format!(
                "`derive(FromStr)` cannot read the binder `{}`, since the macro does not see inside its type; put that type with the game in a `#[game]` module, or implement `FromStr` for the moves yourself",
                field.name
            );
            Diagnostic::at(ident, message)
        })
    });
    let values = separated(["(", ")"], values.collect::<Result<_, _>>()?);
    let value = variant(&quote!(Self), choice, &mut |at| values[at].clone());
    Ok(quote!(#name => __foregone::Some(#value),))
}

/// Expressions that read `values` in their order, with the commas between them and the brackets round them.
fn separated([open, close]: [&str; 2], values: Vec<TokenStream>) -> Vec<TokenStream> {
    let count = values.len();
    let values = values.into_iter().enumerate().map(|(at, value)| {
        let before = if at == 0 { open } else { "," };
        let after = (at + 1 == count).then(|| quote!(reader.expect(#close)?;));
        quote!({ reader.expect(#before)?; let value = #value; #after value })
    });
    values.collect()
}

/// Expressions that read the fields of a struct or a variant, with all that `Debug` writes after its name.
fn labelled(game: &Game, known: &Struct) -> Option<Vec<TokenStream>> {
    let mut values = Vec::new();
    for Field { name, layout } in &known.fields {
        let value = value(game, layout)?;
        values.push(if known.is_positional() {
            value
        } else {
            quote!({ reader.expect(#name)?; reader.expect(":")?; #value })
        });
    }
    Some(separated(if known.is_positional() { ["(", ")"] } else { ["{", "}"] }, values))
}

/// An expression that reads a value as `Debug` writes it, if the macro knows how that is.
fn value(game: &Game, layout: &Layout) -> Option<TokenStream> {
    let members =
        || layout.members().into_iter().map(|member| value(game, member)).collect::<Option<Vec<_>>>();
    let composed = |members| composed_by(layout, members, &|name| own_path(game, name));
    let or_fail = quote!(_ => return __foregone::None);
    Some(match layout {
        Layout::Int(ty) if ty.name == "char" => return None,
        Layout::Int(_) | Layout::Bool => {
            let ty = public_type(game, layout);
            quote!(reader.scalar::<#ty>()?)
        }
        Layout::Enum(coding) => {
            let path = own_path(game, &coding.name);
            let arms = enum_variants(game, coding).map(|(variant, _)| {
                let word = plain(variant);
                quote!(#word => #path::#variant,)
            });
            quote!(match reader.word() { #(#arms)* #or_fail })
        }
        Layout::Option(optional) => {
            let payload = separated(["(", ")"], vec![value(game, &optional.payload)?]);
            quote!(match reader.word() { "None" => __foregone::None, "Some" => __foregone::Some(#(#payload)*), #or_fail })
        }
        Layout::Array(element, len) => {
            let items = separated(["[", "]"], vec![value(game, element)?; *len]);
            quote!([#(#items),*])
        }
        Layout::Tuple(types) if types.len() == 1 => composed(separated(["(", ",)"], members()?)),
        Layout::Tuple(types) if !types.is_empty() => composed(separated(["(", ")"], members()?)),
        Layout::Struct(known) => {
            let name = &known.name;
            let whole = composed(labelled(game, known)?);
            quote!({ reader.expect(#name)?; #whole })
        }
        Layout::Tagged(tagged) => {
            let mut arms = TokenStream::new();
            for payload in &tagged.payloads {
                let Layout::Struct(variant) = payload else { return None };
                let word = &variant.name;
                let value =
                    variant_of(layout, payload, labelled(game, variant)?, &|name| own_path(game, name));
                arms.extend(quote!(#word => #value,));
            }
            quote!(match reader.word() { #arms #or_fail })
        }
        Layout::Tuple(_) | Layout::List(_) | Layout::Str | Layout::Never => return None,
    })
}
