//! Between the user's types and the engine's slots.

use crate::declarations::variant;
use crate::names::{count, generated, number, type_tokens};
use foregone_engine::layout::Node;
use foregone_engine::schema;
use foregone_rules::game::Game;
use foregone_rules::syntax::{Description, Domain, Field};
use foregone_rules::types::{IntType, Layout, ungrouped_type};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

fn element_type(field: &Field) -> &syn::Type {
    let mut ty = ungrouped_type(&field.ty);
    while let syn::Type::Array(array) = ty {
        ty = ungrouped_type(&array.elem);
    }
    ty
}

/// The variants that a field lists, in the order of their codes. They keep the user's spans, so that rustc
/// points there if the enum lacks one.
fn variants(field: &Field) -> &[Ident] {
    match &field.domain {
        Some((Domain::Values(variants) | Domain::Turn(variants), _)) => variants,
        _ => &[],
    }
}

fn enum_alias(field: usize) -> Ident {
    format_ident!("__Enum{field}")
}

/// Private names for the user's enums, which the engine's prelude cannot shadow.
pub fn enum_aliases(description: &Description) -> TokenStream {
    let enums = description.fields.iter().enumerate().filter(|(_, field)| !variants(field).is_empty());
    let aliases = enums.map(|(number, field)| {
        let (alias, ty) = (enum_alias(number), element_type(field));
        quote!(type #alias = #ty;)
    });
    aliases.collect()
}

/// The struct `name`, where `element` gives each value from its field's number and its slot.
fn construct(
    name: TokenStream,
    description: &Description,
    game: &Game,
    element: impl Fn(usize, usize) -> TokenStream,
) -> TokenStream {
    let fields = description.fields.iter().zip(game.schema.layout()).enumerate().map(
        |(number, (field, (layout, slots)))| {
            let mut next = slots.start;
            let value = layout.layout.fold(&vec![0; slots.len()], &mut |node| match node {
                Node::Array(items) => quote!([#(#items),*]),
                _ => {
                    next += 1;
                    element(number, next - 1)
                }
            });
            let name = generated(&field.name);
            quote!(#name: #value)
        },
    );
    quote!(#name { #(#fields),* })
}

/// A known position, as an expression inside the game's `impl`.
pub fn position_literal(description: &Description, game: &Game, slots: &[i64]) -> TokenStream {
    construct(quote!(Self), description, game, |field, slot| {
        match game.schema.fields[field].layout.shape().1 {
            Layout::Int(_) => number(slots[slot]).into_token_stream(),
            Layout::Enum(layout) => {
                let (alias, variant) = (
                    enum_alias(field),
                    &variants(&description.fields[field])[(slots[slot] - layout.min) as usize],
                );
                quote!(#alias::#variant)
            }
            _ => (slots[slot] != 0).into_token_stream(),
        }
    })
}

fn integer_type(layout: &Layout) -> TokenStream {
    type_tokens(if layout.is_integer() { layout } else { &Layout::Int(IntType::I64) })
}

/// The functions `encode`, `decode` and `same_move`.
pub fn emit(description: &Description, game: &Game) -> TokenStream {
    let fields = || description.fields.iter().zip(game.schema.layout()).enumerate();
    let (frame, stores) = (
        count(game.frame()),
        fields().map(|(number, (field, (layout, slots)))| store(number, field, layout, slots.start)),
    );
    let decoders = fields()
        .filter(|(_, (_, (layout, _)))| matches!(layout.layout.shape().1, Layout::Enum(_)))
        .map(|(number, (field, (layout, _)))| {
            let (min, max) = layout.layout.shape().1.limits();
            let (alias, decoder) = (enum_alias(number), format_ident!("variant_{number}"));
            let arms = variants(field).iter().zip(min..).map(|(variant, code)| {
                let pattern = if code == max { quote!(_) } else { self::number(code).into_token_stream() };
                quote!(#pattern => #alias::#variant)
            });
            quote! {
                #[inline]
                const fn #decoder(code: i64) -> #alias {
                    match code { #(#arms,)* }
                }
            }
        });
    let decoded = construct(quote!(Position), description, game, |field, slot| {
        let (layout, slot) = (game.schema.fields[field].layout.shape().1, count(slot));
        let (decoder, ty) = (format_ident!("variant_{field}"), integer_type(layout));
        match () {
            () if layout.is_integer() => quote!(slots[#slot] as #ty),
            () if matches!(layout, Layout::Enum(_)) => quote!(Self::#decoder(slots[#slot])),
            () => quote!(slots[#slot] != 0),
        }
    });
    let same =
        description.clauses.moves.iter().filter(|_| description.clauses.native.is_none()).map(|choice| {
            let side = |side: &'static str| move |at: usize| format_ident!("{side}_{at}").into_token_stream();
            let (left, right) =
                (variant(&quote!(Move), choice, side("left")), variant(&quote!(Move), choice, side("right")));
            let mut tests: Vec<_> = (0..choice.binders.len())
                .map(|at| (side("left")(at), side("right")(at)))
                .map(|(a, b)| quote!(#a == #b))
                .collect();
            tests.extend(tests.is_empty().then(|| quote!(true)));
            quote!((#left, #right) => #(#tests)&&*)
        });
    quote! {
        #[inline(always)]
        const fn encode(position: &Position) -> Option<Slots> {
            let mut slots = [0; #frame];
            #(#stores)*
            Some(slots)
        }

        #(#decoders)*

        #[inline]
        const fn decode(slots: &Slots) -> Position {
            #decoded
        }

        #[inline]
        const fn same_move(left: Move, right: Move) -> bool {
            match (left, right) { #(#same,)* _ => false }
        }
    }
}

/// Stores a field of `position` in the slots from `first` on.
fn store(field_number: usize, field: &Field, layout: &schema::Field, first: usize) -> TokenStream {
    let (name, first) = (generated(&field.name), count(first));
    let (dims, leaf) = layout.layout.shape();
    let indices: Vec<Ident> = (0..dims.len()).map(|depth| format_ident!("index_{depth}")).collect();
    let element = quote!(position.#name #([#indices])*);
    let value = if let Layout::Enum(layout) = leaf {
        let (alias, variants, codes) =
            (enum_alias(field_number), variants(field), (layout.min..).map(number));
        quote!(match #element { #(#alias::#variants => #codes,)* _ => return None })
    } else if leaf.limits() == (0, i64::MAX) {
        quote!(match #element as i64 { value @ 0.. => value, _ => return None })
    } else {
        quote!(#element as i64)
    };
    let strides = (1..=dims.len()).map(|inner| count(dims[inner..].iter().product()));
    let innermost = quote!(slots[#first #(+ #indices * #strides)*] = #value;);
    indices.iter().zip(&dims).rev().fold(innermost, |inner, (index, &len)| {
        let len = count(len);
        quote! {
            let mut #index = 0;
            while #index < #len {
                #inner
                #index += 1;
            }
        }
    })
}

/// An expression that builds these fields at run time.
pub fn fields(fields: &[schema::Field]) -> TokenStream {
    let fields = fields.iter().map(|schema::Field { name, layout }| {
        let layout = built(layout);
        quote!(Field::new(#name, #layout))
    });
    quote!(Vec::from([#(#fields),*]))
}

/// An expression that builds `layout` at run time.
fn built(layout: &Layout) -> TokenStream {
    match layout {
        Layout::Int(IntType { name, min, max }) => {
            let [min, max] = [*min, *max].map(number);
            quote!(Layout::Int(IntType::new(#name, #min, #max)))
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
