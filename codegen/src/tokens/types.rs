//! Types and constants as tokens.

use super::names::{ident, identifier, note};
use super::template::tokens;
use foregone_engine::model::layout::{Coding, Constant, Enum, Field, IntType, Layout};
use foregone_engine::support::lists::tabulate;
use foregone_rules::diagnostic::plain;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::format_ident;

/// Gives the path of the enum or the struct with a name.
type Namer<'a> = &'a dyn Fn(&str) -> TokenStream;

/// Appends `layout` and every type inside it.
pub fn push_types<'l>(layout: &'l Layout, types: &mut Vec<&'l Layout>) {
    types.push(layout);
    match layout {
        Layout::Array(inner, _) | Layout::List(inner) => push_types(inner, types),
        Layout::Option(optional) => push_types(&optional.payload, types),
        Layout::Tagged(tagged) => {
            for payload in &tagged.payloads {
                for member in &payload.members() {
                    push_types(member, types);
                }
            }
        }
        _ => {
            for member in &layout.members() {
                push_types(member, types);
            }
        }
    }
}

/// Every type in the position, the moves and the params.
pub fn all_types(game: &Game) -> Vec<&Layout> {
    let mut types = Vec::new();
    for field in &game.schema.fields {
        push_types(&field.layout, &mut types);
    }
    for binders in &game.schema.binders {
        for field in binders {
            push_types(&field.layout, &mut types);
        }
    }
    for param in &game.params {
        push_types(&param.ty, &mut types);
    }
    types
}

/// The private name of one of the user's types, which the engine's prelude cannot shadow.
pub fn alias(name: &str) -> TokenStream {
    tokens(&format_ident!("__Type{name}"))
}

/// How the user's code names an enum or a struct.
pub fn own_path(game: &Game, name: &str) -> TokenStream {
    match game.enums.find(|known| known.name == name) {
        Some(known) => known.path.clone(),
        None => tokens(&identifier(name)),
    }
}

/// Declares the [`alias`] of each type in the position, the params and the moves.
pub fn aliases(game: &Game) -> Vec<TokenStream> {
    let mut names = Vec::new();
    for layout in &all_types(game) {
        if matches!(layout, Layout::Enum(_) | Layout::Struct(_) | Layout::Tagged(_)) {
            note(&mut names, layout.to_string());
        }
    }
    names.mapped(|name| {
        let alias = alias(name);
        let path = own_path(game, name);
        code!(type #alias = #path;)
    })
}

/// The variants of the enum `name` that the rules know. They keep the user's spans, so that rustc points there
/// if the enum lacks one.
pub fn known_variants<'g>(game: &'g Game, name: &str) -> Vec<&'g Ident> {
    let mut variants = Vec::new();
    for known in &game.enums {
        if known.name == name {
            variants.append(&mut known.variants.mapped(|variant| variant));
        }
    }
    variants
}

/// Those that a place may hold, with their codes.
pub fn enum_variants<'g>(game: &'g Game, coding: &Enum) -> Vec<(&'g Ident, i64)> {
    let known = known_variants(game, &coding.name);
    let mut code = coding.min - 1;
    coding.listed().filter_mapped(|name| {
        code += 1;
        Some((*known.find(|variant| plain(variant) == *name)?, code))
    })
}

fn spelt(layout: &Layout, namer: Namer<'_>) -> TokenStream {
    match layout {
        Layout::Int(ty) => {
            let name = ident(ty.name);
            code!(::core::primitive::#name)
        }
        Layout::Bool => code!(::core::primitive::bool),
        Layout::Enum(_) | Layout::Struct(_) | Layout::Tagged(_) => namer(&layout.to_string()),
        Layout::Array(element, len) => {
            let element = spelt(element, namer);
            code!([#element; #len])
        }
        Layout::Tuple(members) => {
            let members = members.mapped(|member| spelt(member, namer));
            code!((#(#members,)*))
        }
        Layout::Option(optional) => {
            let payload = spelt(&optional.payload, namer);
            code!(::core::option::Option<#payload>)
        }
        Layout::List(item) => {
            let item = spelt(item, namer);
            code!(&'a [#item])
        }
        Layout::Str => code!(&'a ::core::primitive::str),
        // The stand-in for a binder of a faulty game.
        Layout::Never => code!(::core::primitive::i64),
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

/// What follows the dot for the numbered member of a tuple or a struct.
pub fn member_access(layout: &Layout, number: usize) -> TokenStream {
    match layout {
        Layout::Struct(known) if !known.is_positional() => tokens(&identifier(&known.fields[number].name)),
        _ => tokens(&number),
    }
}

/// What `write` makes of each member of a tuple or a struct, given its number, its type and its first slot.
pub fn each_member(
    layout: &Layout,
    write: &mut dyn FnMut(usize, &Layout, usize) -> TokenStream,
) -> Vec<TokenStream> {
    let mut end = 0;
    layout.members().enumerated(|number, member| {
        end += member.size();
        write(number, member, end - member.size())
    })
}

/// The tuple or the struct of these `members`.
pub fn composed(layout: &Layout, members: Vec<TokenStream>, namer: Namer<'_>) -> TokenStream {
    let Layout::Struct(known) = layout else { return code!((#(#members,)*)) };
    let path = namer(&known.name);
    let names = known.fields.enumerated(|number, _| member_access(layout, number));
    code!(#path { #(#names: #members),* })
}

/// The variant of the enum `layout` whose data is `payload`, with these `members`. It is an expression or a pattern.
pub fn variant_of(
    layout: &Layout,
    payload: &Layout,
    members: Vec<TokenStream>,
    namer: Namer<'_>,
) -> TokenStream {
    let owner = namer(&layout.to_string());
    composed(payload, members, &|name| {
        let name = identifier(name);
        code!(#owner::#name)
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
        self.first(layout, &value.slots())
    }

    /// The value that `slots` begin with.
    fn first(&mut self, layout: &Layout, slots: &[&Constant]) -> TokenStream {
        let slot = if let [Constant::Scalar(slot), ..] = slots { *slot } else { 0 };
        let items = if let [Constant::List(items), ..] = slots { items.as_slice() } else { &[] };
        match layout {
            Layout::Array(element, len) => {
                let items = tabulate(*len, &mut |at| self.first(element, &slots[at * element.size()..]));
                code!([#(#items),*])
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                let members =
                    each_member(layout, &mut |_, member, offset| self.first(member, &slots[offset..]));
                composed(layout, members, self.namer)
            }
            Layout::Tagged(tagged) => {
                let own = &slots[tagged.slots_of(slot as usize).start..];
                let payload = &tagged.payloads[slot as usize];
                let members =
                    each_member(payload, &mut |_, member, offset| self.first(member, &own[offset..]));
                variant_of(layout, payload, members, self.namer)
            }
            Layout::Option(optional) if slot == optional.none[0] => code!(::core::option::Option::None),
            Layout::Option(optional) => {
                let payload = self.first(&optional.payload, &slots[optional.tag_size()..]);
                code!(::core::option::Option::Some(#payload))
            }
            Layout::Int(ty) if ty.name == "char" => {
                tokens(&Literal::character(char::from_u32(slot as u32).unwrap_or_default()))
            }
            Layout::Int(ty) => tokens(&Literal::i128_unsuffixed(ty.value(slot))),
            Layout::Bool | Layout::Never => tokens(&(slot != 0)),
            Layout::Enum(coding) => {
                let path = (self.namer)(&coding.name);
                let variant =
                    enum_variants(self.game, coding).find(|(_, code)| *code == slot).map(|found| found.0);
                code!(#path::#variant)
            }
            Layout::List(item) => {
                let items = items.mapped(|value| self.of(item, value));
                let borrow = &self.borrow;
                code!(#borrow [#(#items),*])
            }
            Layout::Str => (self.text)(
                items.mapped(|byte| if let Constant::Scalar(byte) = byte { *byte as u8 } else { 0 }),
            ),
        }
    }
}

/// A constant as an expression, where the [`aliases`] are in scope.
pub fn literal(game: &Game, layout: &Layout, value: &Constant) -> TokenStream {
    let mut text = |bytes: Vec<u8>| tokens(&String::from_utf8_lossy(&bytes).into_owned());
    Literals { game, namer: &alias, text: &mut text, borrow: code!(&) }.of(layout, value)
}

/// A known position, as an expression inside the game's `impl`.
pub fn position_literal(game: &Game, position: &[i64]) -> TokenStream {
    let mut rest = position;
    let fields = game.schema.fields.mapped(|field| {
        let name = identifier(&field.name);
        let slots;
        (slots, rest) = rest.split_at(field.size());
        let value = literal(game, &field.layout, &Constant::from_slots(slots, false));
        code!(#name: #value)
    });
    code!(Self { #(#fields),* })
}

/// An expression that builds these fields at run time.
pub fn fields(fields: &[Field]) -> TokenStream {
    let fields = fields.mapped(|Field { name, layout }| {
        let layout = built(layout);
        code!(Field::new(#name, #layout))
    });
    code!(Vec::from([#(#fields),*]))
}

/// An expression that builds `layout` at run time.
pub fn built(layout: &Layout) -> TokenStream {
    match layout {
        Layout::Int(IntType { name, min, max, coding }) => {
            let coded = match coding {
                Coding::Plain => None,
                Coding::Bits => Some(code!(.as_bits())),
                Coding::Flipped => Some(code!(.flipped())),
            };
            code!(Layout::Int(IntType::new(#name, #min, #max) #coded))
        }
        Layout::Tagged(tagged) => {
            let tag = built(&tagged.tag);
            let payloads = tagged.payloads.mapped(built);
            let blank = &tagged.blank;
            code!(Layout::tagged(#tag, Vec::from([#(#payloads),*]), &[#(#blank),*]))
        }
        Layout::Bool => code!(Layout::Bool),
        Layout::Enum(known) => {
            let Enum { name, variants, min, max } = &**known;
            code!(Layout::enumeration(#name, &[#(#variants),*], #min, #max))
        }
        Layout::Array(element, len) => {
            let element = built(element);
            code!(Layout::array(#element, #len))
        }
        Layout::Tuple(members) => {
            let members = members.mapped(built);
            code!(Layout::Tuple(Vec::from([#(#members),*])))
        }
        Layout::Struct(known) => {
            let name = &known.name;
            let fields = fields(&known.fields);
            code!(Layout::structure(#name, #fields))
        }
        Layout::Option(optional) => {
            let payload = built(&optional.payload);
            let none = &optional.none;
            code!(Layout::option_with(#payload, &[#(#none),*]))
        }
        Layout::List(_) | Layout::Str | Layout::Never => {
            unreachable!("no position or binder holds `{layout}`")
        }
    }
}
