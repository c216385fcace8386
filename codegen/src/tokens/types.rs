//! Types and constants as tokens.

use super::names::{count, number};
use foregone_engine::model::layout::{Coding, Constant, Enum, Field, IntType, Layout};
use foregone_rules::diagnostic::plain;
use foregone_rules::game::Game;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// Gives the path of the enum or the struct with a name.
type Namer<'a> = &'a dyn Fn(&str) -> TokenStream;

/// `layout` and every type inside it.
pub fn inner_types(layout: &Layout) -> Vec<&Layout> {
    let inner = match layout {
        Layout::Array(inner, _) | Layout::List(inner) => vec![&**inner],
        Layout::Option(optional) => vec![&optional.payload],
        Layout::Tagged(tagged) => tagged.payloads.iter().flat_map(Layout::members).collect(),
        _ => layout.members(),
    };
    [layout].into_iter().chain(inner.into_iter().flat_map(inner_types)).collect()
}

/// A name of the user's, which may be a keyword.
fn identifier(name: &str) -> Ident {
    let is_keyword = name == "gen" || syn::parse_str::<Ident>(name).is_err();
    if is_keyword { Ident::new_raw(name, Span::call_site()) } else { Ident::new(name, Span::call_site()) }
}

/// The private name of one of the user's types, which the engine's prelude cannot shadow.
pub fn alias(name: &str) -> TokenStream {
    format_ident!("__Type{name}").into_token_stream()
}

/// How the user's code names an enum or a struct.
pub fn own_path(game: &Game, name: &str) -> TokenStream {
    let known = game.enums.iter().find(|known| known.name == name);
    known.map_or_else(|| identifier(name).into_token_stream(), |known| known.path.clone())
}

/// Declares the [`alias`] of each type in the position, the params and the moves.
pub fn aliases(game: &Game) -> TokenStream {
    let fields = game.schema.fields.iter().chain(game.schema.binders.iter().flatten());
    let layouts = fields.map(|field| &field.layout).chain(game.params.iter().map(|param| &param.ty));
    let named = layouts
        .flat_map(inner_types)
        .filter(|layout| matches!(layout, Layout::Enum(_) | Layout::Struct(_) | Layout::Tagged(_)));
    let names: std::collections::BTreeSet<String> = named.map(Layout::to_string).collect();
    let aliases = names.iter().map(|name| {
        let alias = alias(name);
        let path = own_path(game, name);
        quote!(type #alias = #path;)
    });
    aliases.collect()
}

/// The variants that a place may hold, with their codes. They keep the user's spans, so that rustc points there
/// if the enum lacks one.
pub fn enum_variants<'g>(game: &'g Game, coding: &'g Enum) -> impl Iterator<Item = (&'g Ident, i64)> {
    let known = game.enums.iter().filter(|known| known.name == coding.name).flat_map(|known| &known.variants);
    let listed = coding.listed().iter().zip(coding.min..);
    listed
        .filter_map(move |(name, code)| Some((known.clone().find(|variant| plain(variant) == *name)?, code)))
}

fn spelt(layout: &Layout, namer: Namer<'_>) -> TokenStream {
    match layout {
        Layout::Int(ty) => {
            let name = format_ident!("{}", ty.name);
            quote!(::core::primitive::#name)
        }
        Layout::Bool => quote!(::core::primitive::bool),
        Layout::Enum(_) | Layout::Struct(_) | Layout::Tagged(_) => namer(&layout.to_string()),
        Layout::Array(element, len) => {
            let element = spelt(element, namer);
            let len = count(*len);
            quote!([#element; #len])
        }
        Layout::Tuple(members) => {
            let members = members.iter().map(|member| spelt(member, namer));
            quote!((#(#members,)*))
        }
        Layout::Option(optional) => {
            let payload = spelt(&optional.payload, namer);
            quote!(::core::option::Option<#payload>)
        }
        Layout::List(item) => {
            let item = spelt(item, namer);
            quote!(&'a [#item])
        }
        Layout::Str => quote!(&'a ::core::primitive::str),
        // The stand-in for a binder of a faulty game.
        Layout::Never => quote!(::core::primitive::i64),
    }
}

/// A type where the [`aliases`] are in scope. Lists have the lifetime `'a`.
pub fn type_tokens(layout: &Layout) -> TokenStream {
    spelt(layout, &alias)
}

/// The same, beside the game's struct.
pub fn public_type(game: &Game, layout: &Layout) -> TokenStream {
    spelt(layout, &|name| own_path(game, name))
}

/// Whether [`public_type`] has the lifetime `'a`.
pub fn borrows(layout: &Layout) -> bool {
    match layout {
        Layout::List(_) | Layout::Str => true,
        Layout::Array(element, _) => borrows(element),
        Layout::Option(optional) => borrows(&optional.payload),
        Layout::Tuple(members) => members.iter().any(borrows),
        _ => false,
    }
}

/// What follows the dot for the numbered member of a tuple or a struct.
pub fn member_access(layout: &Layout, number: usize) -> TokenStream {
    match layout {
        Layout::Struct(known) if !known.is_positional() => {
            identifier(&known.fields[number].name).into_token_stream()
        }
        _ => count(number).into_token_stream(),
    }
}

/// The tuple or the struct of these `members`.
pub fn composed_by(layout: &Layout, members: Vec<TokenStream>, namer: Namer<'_>) -> TokenStream {
    let Layout::Struct(known) = layout else { return quote!((#(#members,)*)) };
    let path = namer(&known.name);
    let names = (0..known.fields.len()).map(|number| member_access(layout, number));
    quote!(#path { #(#names: #members),* })
}

/// The tuple or the struct of these `members`, where the [`aliases`] are in scope.
pub fn composed(layout: &Layout, members: Vec<TokenStream>) -> TokenStream {
    composed_by(layout, members, &alias)
}

/// The variant of the enum `layout` whose data is `payload`, with these `members`. It is an expression or a pattern.
pub fn variant_of(
    layout: &Layout,
    payload: &Layout,
    members: Vec<TokenStream>,
    namer: Namer<'_>,
) -> TokenStream {
    let owner = namer(&layout.to_string());
    composed_by(payload, members, &|name| {
        let name = identifier(name);
        quote!(#owner::#name)
    })
}

/// Writes constants so that each is both an expression and a pattern.
pub struct Literals<'a> {
    pub game: &'a Game,
    pub namer: Namer<'a>,
    /// Spells a string.
    pub text: &'a mut dyn FnMut(Vec<u8>) -> TokenStream,
    /// Goes before a list.
    pub borrow: TokenStream,
}

impl Literals<'_> {
    pub fn of(&mut self, layout: &Layout, value: &Constant) -> TokenStream {
        self.next(layout, &mut value.slots().into_iter())
    }

    fn next(&mut self, layout: &Layout, slots: &mut std::vec::IntoIter<&Constant>) -> TokenStream {
        let slot = if let Some(Constant::Scalar(slot)) = slots.as_slice().first() { *slot } else { 0 };
        let items =
            if let Some(Constant::List(items)) = slots.as_slice().first() { items.as_slice() } else { &[] };
        let value = match layout {
            Layout::Array(element, len) => {
                let items = (0..*len).map(|_| self.next(element, slots));
                return quote!([#(#items),*]);
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                let members = layout.members().into_iter().map(|member| self.next(member, slots)).collect();
                return composed_by(layout, members, self.namer);
            }
            Layout::Tagged(tagged) => {
                let own = tagged.slots_of(slot as usize);
                let payload = &tagged.payloads[slot as usize];
                slots.nth(own.start - 1);
                let members = payload.members().into_iter().map(|member| self.next(member, slots)).collect();
                slots.take(layout.size() - own.end).for_each(drop);
                return variant_of(layout, payload, members, self.namer);
            }
            Layout::Option(optional) if slot == optional.none[0] => {
                slots.nth(layout.size() - 1);
                return quote!(::core::option::Option::None);
            }
            Layout::Option(optional) => {
                slots.by_ref().take(optional.tag_size()).for_each(drop);
                let payload = self.next(&optional.payload, slots);
                return quote!(::core::option::Option::Some(#payload));
            }
            Layout::Int(ty) if ty.name == "char" => {
                Literal::character(char::from_u32(slot as u32).unwrap_or_default()).into_token_stream()
            }
            Layout::Int(ty) => Literal::i128_unsuffixed(ty.value(slot)).into_token_stream(),
            Layout::Bool | Layout::Never => (slot != 0).into_token_stream(),
            Layout::Enum(coding) => {
                let path = (self.namer)(&coding.name);
                let variant = enum_variants(self.game, coding)
                    .find(|(_, code)| *code == slot)
                    .map(|(variant, _)| variant);
                quote!(#path::#variant)
            }
            Layout::List(item) => {
                let borrow = self.borrow.clone();
                let items = items.iter().map(|value| self.of(item, value));
                quote!(#borrow [#(#items),*])
            }
            Layout::Str => {
                let bytes =
                    items.iter().map(|byte| if let Constant::Scalar(byte) = byte { *byte as u8 } else { 0 });
                (self.text)(bytes.collect())
            }
        };
        slots.next();
        value
    }
}

/// A constant as an expression, where the [`aliases`] are in scope.
pub fn literal(game: &Game, layout: &Layout, value: &Constant) -> TokenStream {
    let mut text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).to_token_stream();
    Literals { game, namer: &alias, text: &mut text, borrow: quote!(&) }.of(layout, value)
}

/// A known position, as an expression inside the game's `impl`.
pub fn position_literal(game: &Game, position: &[i64]) -> TokenStream {
    let fields = game.schema.layout().map(|(field, slots)| {
        let name = identifier(&field.name);
        let value = literal(game, &field.layout, &Constant::from_slots(&position[slots], false));
        quote!(#name: #value)
    });
    quote!(Self { #(#fields),* })
}

/// An expression that builds these fields at run time.
pub fn fields(fields: &[Field]) -> TokenStream {
    let fields = fields.iter().map(|Field { name, layout }| {
        let layout = built(layout);
        quote!(Field::new(#name, #layout))
    });
    quote!(Vec::from([#(#fields),*]))
}

/// An expression that builds `layout` at run time.
pub fn built(layout: &Layout) -> TokenStream {
    match layout {
        Layout::Int(IntType { name, min, max, coding }) => {
            let [min, max] = [*min, *max].map(number);
            let coded = match coding {
                Coding::Plain => None,
                Coding::Bits => Some(quote!(.as_bits())),
                Coding::Flipped => Some(quote!(.flipped())),
            };
            quote!(Layout::Int(IntType::new(#name, #min, #max) #coded))
        }
        Layout::Tagged(tagged) => {
            let tag = built(&tagged.tag);
            let payloads = tagged.payloads.iter().map(built);
            let blank = tagged.blank.iter().copied().map(number);
            quote!(Layout::tagged(#tag, Vec::from([#(#payloads),*]), &[#(#blank),*]))
        }
        Layout::Bool => quote!(Layout::Bool),
        Layout::Enum(known) => {
            let name = &known.name;
            let variants = &known.variants;
            let [min, max] = [known.min, known.max].map(number);
            quote!(Layout::enumeration(#name, &[#(#variants),*], #min, #max))
        }
        Layout::Array(element, len) => {
            let element = built(element);
            let len = count(*len);
            quote!(Layout::array(#element, #len))
        }
        Layout::Tuple(members) => {
            let members = members.iter().map(built);
            quote!(Layout::Tuple(Vec::from([#(#members),*])))
        }
        Layout::Struct(known) => {
            let name = &known.name;
            let fields = fields(&known.fields);
            quote!(Layout::structure(#name, #fields))
        }
        Layout::Option(optional) => {
            let payload = built(&optional.payload);
            let none = optional.none.iter().copied().map(number);
            quote!(Layout::option_with(#payload, &[#(#none),*]))
        }
        Layout::List(_) | Layout::Str | Layout::Never => {
            unreachable!("no position or binder holds `{layout}`")
        }
    }
}
