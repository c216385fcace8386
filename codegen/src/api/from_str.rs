//! `derive(FromStr)`: the inverse of the move enum's `Display`.

use crate::tokens::names::Names;
use crate::tokens::types::{composed, enum_variants, own_path, public_type, variant_of};
use crate::tokens::written::variant;
use foregone_engine::model::layout::{Field, Struct};
use foregone_rules::diagnostic::{Diagnostic, listed, plain};
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::{Description, Move, is_from_str};
use foregone_rules::types::Layout;
use proc_macro2::TokenStream;

/// The implementation, if the game asks for it. It belongs where `__foregone` is in scope.
pub fn emit(
    description: &Description,
    names: &Names,
    game: &Game,
) -> Result<Option<TokenStream>, Diagnostic> {
    if !description.clauses.derives.any(is_from_str) {
        return Ok(None);
    }
    let moves = &description.clauses.moves;
    let fields =
        if description.clauses.native.is_some() { &game.native_binders } else { &game.schema.binders };
    let mut arms = Vec::new();
    for (number, choice) in moves.iter().enumerate() {
        arms.push(arm(game, choice, &fields[number])?);
    }
    let forms = listed(&moves.mapped(form), "or");
    let body = code! {
        __foregone::Reader::whole(text, #forms, |reader| match reader.word() {
            #arms
            _ => __foregone::None,
        })
    };
    Ok(Some(implementation(names, &body)))
}

/// The same for a game with errors, whose every value is `value`.
pub fn stand_in(description: &Description, names: &Names, value: &TokenStream) -> Option<TokenStream> {
    description.clauses.derives.any(is_from_str).then(|| implementation(names, value))
}

fn implementation(Names { krate, moves, .. }: &Names, body: &TokenStream) -> TokenStream {
    code! {
        impl ::core::str::FromStr for #moves {
            type Err = #krate::ParseMoveError;

            fn from_str(text: &::core::primitive::str) -> ::core::result::Result<Self, #krate::ParseMoveError> { #body }
        }
    }
}

/// A move as the error shows it: `Take(heap, k)`.
fn form(choice: &Move) -> String {
    let binders = choice.field_names().mapped(|name| plain(name));
    let name = plain(&choice.name);
    if binders.is_empty() { name } else { format!("{name}({})", binders.join(", ")) }
}

fn arm(game: &Game, choice: &Move, fields: &[Field]) -> Result<TokenStream, Diagnostic> {
    let name = plain(&choice.name);
    let mut values = Vec::new();
    for (at, field) in fields.iter().enumerate() {
        let Some(value) = value(game, &field.layout) else {
            let message = format!(
                "`derive(FromStr)` cannot read the binder `{}`, since the macro does not see inside its type; put that type with the game in a `#[game]` module, or implement `FromStr` for the moves yourself",
                field.name
            );
            return Err(Diagnostic::at(choice.field_names()[at], message));
        };
        values.push(value);
    }
    let values = separated(["(", ")"], values);
    let value = variant(&code!(Self), choice, &mut |at| values[at].clone());
    Ok(code!(#name => __foregone::Some(#value),))
}

/// Expressions that read `values` in their order, with the commas between them and the brackets round them.
fn separated([open, close]: [&str; 2], values: Vec<TokenStream>) -> Vec<TokenStream> {
    values.enumerated(|at, value| {
        let before = if at == 0 { open } else { "," };
        let after = (at + 1 == values.len()).then(|| code!(reader.expect(#close)?;));
        code!({ reader.expect(#before)?; let value = #value; #after value })
    })
}

/// Expressions that read the fields of a struct or a variant, with all that `Debug` writes after its name.
fn labelled(game: &Game, known: &Struct) -> Option<Vec<TokenStream>> {
    let mut values = Vec::new();
    for Field { name, layout } in &known.fields {
        let value = value(game, layout)?;
        values.push(if known.is_positional() {
            value
        } else {
            code!({ reader.expect(#name)?; reader.expect(":")?; #value })
        });
    }
    Some(separated(if known.is_positional() { ["(", ")"] } else { ["{", "}"] }, values))
}

/// An expression that reads a value as `Debug` writes it, if the macro knows how that is.
fn value(game: &Game, layout: &Layout) -> Option<TokenStream> {
    let members = || layout.members().try_mapped(|member| value(game, member).ok_or(())).ok();
    let whole = |members| composed(layout, members, &|name| own_path(game, name));
    let or_fail = code!(_ => return __foregone::None);
    Some(match layout {
        Layout::Int(ty) if ty.name == "char" => return None,
        Layout::Int(_) | Layout::Bool => {
            let ty = public_type(game, layout);
            code!(reader.scalar::<#ty>()?)
        }
        Layout::Enum(coding) => {
            let path = own_path(game, &coding.name);
            let arms = enum_variants(game, coding).mapped(|(variant, _)| {
                let word = plain(variant);
                code!(#word => #path::#variant,)
            });
            code!(match reader.word() { #arms #or_fail })
        }
        Layout::Option(optional) => {
            let payload = separated(["(", ")"], vec![value(game, &optional.payload)?]);
            code!(match reader.word() { "None" => __foregone::None, "Some" => __foregone::Some(#payload), #or_fail })
        }
        Layout::Array(element, len) => {
            let items = separated(["[", "]"], vec![value(game, element)?; *len]);
            code!([#(#items),*])
        }
        Layout::Tuple(types) if types.len() == 1 => whole(separated(["(", ",)"], members()?)),
        Layout::Tuple(types) if !types.is_empty() => whole(separated(["(", ")"], members()?)),
        Layout::Struct(known) => {
            let name = &known.name;
            let value = whole(labelled(game, known)?);
            code!({ reader.expect(#name)?; #value })
        }
        Layout::Tagged(tagged) => {
            let mut arms = TokenStream::new();
            for payload in &tagged.payloads {
                let Layout::Struct(variant) = payload else { return None };
                let word = &variant.name;
                let value =
                    variant_of(layout, payload, labelled(game, variant)?, &|name| own_path(game, name));
                arms.extend(code!(#word => #value,));
            }
            code!(match reader.word() { #arms #or_fail })
        }
        Layout::Tuple(_) | Layout::List(_) | Layout::Str | Layout::Never => return None,
    })
}
