//! Between the user's values and the engine's slots.

use super::names::{count, generated, number};
use super::types::{self, enum_variants, member_access, type_tokens};
use super::written::variant;
use foregone_engine::model::layout::{Coding, Enum, Field, IntType, Layout, Tagged};
use foregone_rules::game::Game;
use foregone_rules::syntax::Description;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// Gives the `i64` in the next slot.
pub type Slots<'a> = &'a mut dyn FnMut() -> TokenStream;

/// Each way in which the position, a param or a move codes an enum. Each has a function that decodes it.
fn codings(game: &Game) -> Vec<&Enum> {
    let fields = game.schema.fields.iter().chain(game.schema.binders.iter().flatten());
    let layouts = fields.map(|field| &field.layout).chain(game.params.iter().map(|param| &param.ty));
    let mut codings = Vec::new();
    for layout in layouts.flat_map(types::inner_types) {
        if let Layout::Enum(known) = layout
            && !codings.contains(&&**known)
        {
            codings.push(known);
        }
    }
    codings
}

fn decoder_name(game: &Game, coding: &Enum) -> Ident {
    format_ident!("variant_{}", codings(game).iter().position(|known| *known == coding).unwrap_or(0))
}

fn decoder(game: &Game, coding: &Enum) -> TokenStream {
    let name = decoder_name(game, coding);
    let alias = types::alias(&coding.name);
    let arms = enum_variants(game, coding).map(|(variant, code)| {
        let pattern = if code == coding.max { quote!(_) } else { number(code).into_token_stream() };
        quote!(#pattern => #alias::#variant)
    });
    quote! {
        #[inline]
        const fn #name(code: i64) -> #alias {
            match code { #(#arms,)* }
        }
    }
}

/// The value of a type without lists that lies in the next `slots`.
pub fn decoded(game: &Game, layout: &Layout, slots: Slots<'_>) -> TokenStream {
    match layout {
        Layout::Int(IntType { coding: Coding::Flipped, .. }) => {
            let slot = slots();
            let ty = type_tokens(layout);
            quote!((#slot ^ i64::MIN) as #ty)
        }
        Layout::Tagged(tagged) => {
            let tag = slots();
            matched(layout, tagged, &tag, &mut |member| decoded(game, member, slots))
        }
        Layout::Int(_) => {
            let slot = slots();
            let ty = type_tokens(layout);
            quote!(#slot as #ty)
        }
        Layout::Bool => {
            let slot = slots();
            quote!(#slot != 0)
        }
        Layout::Enum(coding) => {
            let decoder = decoder_name(game, coding);
            let slot = slots();
            quote!(__Rules::#decoder(#slot))
        }
        Layout::Array(element, len) => {
            let items = (0..*len).map(|_| decoded(game, element, slots));
            quote!([#(#items),*])
        }
        Layout::Option(optional) => {
            let first = slots();
            let none = number(optional.none[0]);
            let mut same_slot = || first.clone();
            let payload =
                decoded(game, &optional.payload, if optional.is_packed() { &mut same_slot } else { slots });
            quote!(if #first == #none { None } else { Some(#payload) })
        }
        Layout::Tuple(_) | Layout::Struct(_) => types::composed(
            layout,
            layout.members().into_iter().map(|member| decoded(game, member, slots)).collect(),
        ),
        Layout::List(_) | Layout::Str | Layout::Never => unreachable!("no row of slots holds `{layout}`"),
    }
}

/// The variant of the enum `layout` that has the code `tag`. `member` gives the data of all, in order.
pub fn matched(
    layout: &Layout,
    tagged: &Tagged,
    tag: &TokenStream,
    member: &mut dyn FnMut(&Layout) -> TokenStream,
) -> TokenStream {
    let mut arms = TokenStream::new();
    for (code, payload) in tagged.payloads.iter().enumerate() {
        let pattern =
            if code + 1 == tagged.payloads.len() { quote!(_) } else { count(code).into_token_stream() };
        let value = types::variant_of(
            layout,
            payload,
            payload.members().into_iter().map(&mut *member).collect(),
            &types::alias,
        );
        arms.extend(quote!(#pattern => #value,));
    }
    quote!(match #tag { #arms })
}

/// Writes the statements that lay a value out in slots.
struct Layer<'a> {
    game: &'a Game,
    /// Gives the statement that puts an `i64` in a slot.
    set: &'a dyn Fn(&TokenStream, TokenStream) -> TokenStream,
    /// What is done with a variant that the layout does not list, or a number that no slot holds.
    unlisted: TokenStream,
}

impl Layer<'_> {
    /// The one slot of `value`, which is an integer, a `bool` or an enum.
    fn slot(&self, layout: &Layout, value: &TokenStream) -> TokenStream {
        let unlisted = &self.unlisted;
        match layout {
            Layout::Enum(coding) => {
                let alias = types::alias(&coding.name);
                let arms = enum_variants(self.game, coding).map(|(variant, code)| {
                    let code = number(code);
                    quote!(#alias::#variant => #code)
                });
                quote!(match #value { #(#arms,)* _ => #unlisted })
            }
            Layout::Int(IntType { coding: Coding::Flipped, .. }) => quote!(#value as i64 ^ i64::MIN),
            Layout::Int(IntType { min: 0, max: i64::MAX, .. }) => {
                quote!(match #value as i64 { value @ 0.. => value, _ => #unlisted })
            }
            _ => quote!(#value as i64),
        }
    }

    /// Lays out the place `value` from the slot `first` on. `depth` keeps the names of variables apart.
    fn lay(&self, layout: &Layout, value: &TokenStream, first: &TokenStream, depth: usize) -> TokenStream {
        let shifted = |offset: usize| {
            let offset = count(offset);
            quote!(#first + #offset)
        };
        match layout {
            Layout::Array(element, len) => {
                self.items(element, value, &count(*len).into_token_stream(), first, depth)
            }
            Layout::List(item) => {
                let size = count(item.size());
                let start = format_ident!("first_{depth}").into_token_stream();
                let items = self.items(item, value, &quote!(#value.len()), &start, depth);
                quote!(let #start = encoder.list(#first, #value.len(), #size)?; #items)
            }
            Layout::Str => quote!(Param::store(&#value, encoder, #first)?;),
            Layout::Option(optional) => {
                let name = format_ident!("payload_{depth}");
                let tag = (!optional.is_packed()).then(|| (self.set)(first, quote!(1)));
                let payload =
                    self.lay(&optional.payload, &quote!((*#name)), &shifted(optional.tag_size()), depth + 1);
                let none = optional
                    .none
                    .iter()
                    .enumerate()
                    .map(|(at, &slot)| (self.set)(&shifted(at), number(slot).into_token_stream()));
                quote!(if let Some(#name) = &#value { #tag #payload } else { #(#none)* })
            }
            Layout::Tagged(tagged) => {
                let mut arms = TokenStream::new();
                for (code, payload) in tagged.payloads.iter().enumerate() {
                    let own = tagged.slots_of(code);
                    let mut stores = (self.set)(first, number(code as i64).into_token_stream());
                    for (at, &blank) in
                        tagged.blank.iter().enumerate().skip(1).filter(|(at, _)| !own.contains(at))
                    {
                        stores.extend((self.set)(&shifted(at), number(blank).into_token_stream()));
                    }
                    let mut names = Vec::new();
                    let mut offset = own.start;
                    for member in payload.members() {
                        let name = format_ident!("member_{depth}_{offset}");
                        stores.extend(self.lay(member, &quote!((*#name)), &shifted(offset), depth + 1));
                        names.push(name.into_token_stream());
                        offset += member.size();
                    }
                    let pattern = types::variant_of(layout, payload, names, &types::alias);
                    arms.extend(quote!(#pattern => { #stores }));
                }
                quote!(match &#value { #arms })
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                let mut offset = 0;
                let members = layout.members().into_iter().enumerate().map(|(number, member)| {
                    let access = member_access(layout, number);
                    offset += member.size();
                    self.lay(member, &quote!(#value.#access), &shifted(offset - member.size()), depth)
                });
                members.collect()
            }
            _ => (self.set)(first, self.slot(layout, value)),
        }
    }

    fn items(
        &self,
        item: &Layout,
        value: &TokenStream,
        len: &TokenStream,
        first: &TokenStream,
        depth: usize,
    ) -> TokenStream {
        let index = format_ident!("index_{depth}");
        let size = count(item.size());
        let body = self.lay(item, &quote!(#value[#index]), &quote!(#first + #index * #size), depth + 1);
        quote! {
            let mut #index = 0;
            while #index < #len {
                #body
                #index += 1;
            }
        }
    }
}

/// Stores a value in the array `slots`, or else runs `failure`.
fn in_slots(
    game: &Game,
    layout: &Layout,
    value: &TokenStream,
    first: usize,
    failure: &TokenStream,
) -> TokenStream {
    let layer = Layer { game, set: &|slot, value| quote!(slots[#slot] = #value;), unlisted: failure.clone() };
    layer.lay(layout, value, &count(first).into_token_stream(), 0)
}

/// Whether the engine can store a param of this type by itself.
fn is_plain_param(layout: &Layout) -> bool {
    match layout {
        Layout::List(item) => is_plain_param(item),
        _ => matches!(layout, Layout::Int(_) | Layout::Bool | Layout::Str),
    }
}

/// The param `value` as a `&dyn Param`.
pub fn param(game: &Game, layout: &Layout, value: &TokenStream) -> TokenStream {
    if is_plain_param(layout) {
        return quote!(&#value);
    }
    let layer = Layer {
        game,
        set: &|slot, value| quote!(<i64 as Param>::store(&(#value), encoder, #slot)?;),
        unlisted: quote!(return Err(Unstored::Unlisted)),
    };
    let size = count(layout.size());
    let group = layout.is_group().then(|| quote!(let at = encoder.group(at, #size)?;));
    let stores = layer.lay(layout, value, &quote!(at), 0);
    quote!(&StoredBy(|encoder: &mut Encoder<'_>, at: usize| { #group #stores Ok(()) }))
}

/// Whether two moves are the same, as far as their fields of these types say.
fn same_fields(game: &Game, fields: &[Field]) -> TokenStream {
    let tests = fields.iter().enumerate().map(|(at, Field { layout, .. })| {
        let sides = ["left", "right"].map(|side| format_ident!("{side}_{at}").into_token_stream());
        let [left, right] = &sides;
        if matches!(layout, Layout::Int(_) | Layout::Bool) {
            return quote!(#left == #right);
        }
        let size = count(layout.size());
        let [left, right] = sides.map(|side| {
            let stores = in_slots(game, layout, &side, 0, &quote!(return false));
            quote!({ let mut slots: [i64; #size] = [0; #size]; #stores slots })
        });
        quote!(are_equal(&#left, &#right))
    });
    if fields.is_empty() { quote!(true) } else { quote!(#(#tests)&&*) }
}

fn same_move(description: &Description, game: &Game) -> TokenStream {
    let arms = description.clauses.moves.iter().zip(&game.schema.binders).map(|(choice, fields)| {
        let [left, right] = ["left", "right"].map(|side| {
            variant(&quote!(Move), choice, &mut |at| format_ident!("{side}_{at}").into_token_stream())
        });
        let is_same = same_fields(game, fields);
        quote!((#left, #right) => #is_same)
    });
    quote! {
        #[inline]
        const fn same_move(left: Move, right: Move) -> bool {
            match (left, right) { #(#arms,)* _ => false }
        }
    }
}

/// The functions `encode`, `decode` and `same_move`.
pub fn emit(description: &Description, game: &Game) -> TokenStream {
    let frame = count(game.frame());
    let names: Vec<Ident> = description.fields.iter().map(|field| generated(&field.name)).collect();
    let stores = names.iter().zip(game.schema.layout()).map(|(name, (field, slots))| {
        in_slots(game, &field.layout, &quote!(position.#name), slots.start, &quote!(return None))
    });
    let mut slots = (0..).map(count);
    let values = game.schema.fields.iter().map(|field| {
        decoded(game, &field.layout, &mut || {
            let slot = slots.next();
            quote!(slots[#slot])
        })
    });
    let decoders = codings(game).into_iter().map(|coding| decoder(game, coding));
    let same_move = description.clauses.native.is_none().then(|| same_move(description, game));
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
            Position { #(#names: #values),* }
        }

        #same_move
    }
}
