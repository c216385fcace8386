//! Between the user's values and the engine's slots.

use super::names::generated;
use super::template::tokens;
use super::types::{self, each_member, enum_variants, member_access, type_tokens};
use super::written::variant;
use foregone_engine::model::layout::{Coding, Enum, Field, IntType, Layout};
use foregone_engine::support::lists::tabulate;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::Description;
use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

/// Gives the `i64` in the slot at an offset, or the value of a list or a string, whose type it is told, that lies there.
pub type Slots<'a> = &'a mut dyn FnMut(usize, Option<&Layout>) -> TokenStream;

/// Each way in which the position, a param or a move codes an enum. Each has a function that decodes it.
fn codings(game: &Game) -> Vec<&Enum> {
    let mut codings = Vec::new();
    for layout in &types::all_types(game) {
        if let Layout::Enum(known) = layout
            && !codings.contains(&&**known)
        {
            codings.push(known);
        }
    }
    codings
}

fn decoder_name(game: &Game, coding: &Enum) -> Ident {
    format_ident!("variant_{}", codings(game).position(|known| *known == coding).unwrap_or(0))
}

fn decoder(game: &Game, coding: &Enum) -> TokenStream {
    let name = decoder_name(game, coding);
    let alias = types::alias(&coding.name);
    let arms = enum_variants(game, coding).mapped(|&(variant, code)| {
        let pattern = if code == coding.max { code!(_) } else { tokens(&code) };
        code!(#pattern => #alias::#variant)
    });
    code! {
        #[inline]
        const fn #name(code: i64) -> #alias {
            match code { #(#arms,)* }
        }
    }
}

/// The value that lies in `slots` from the offset `first` on.
pub fn decoded(game: &Game, layout: &Layout, first: usize, slots: Slots<'_>) -> TokenStream {
    let members = |layout: &Layout, first: usize, slots: Slots<'_>| {
        each_member(layout, &mut |_, member, offset| decoded(game, member, first + offset, slots))
    };
    let slot = slots(first, None);
    match layout {
        Layout::Int(IntType { coding, .. }) => {
            let ty = type_tokens(layout);
            if *coding == Coding::Flipped { code!((#slot ^ i64::MIN) as #ty) } else { code!(#slot as #ty) }
        }
        Layout::Bool => code!(#slot != 0),
        Layout::Enum(coding) => {
            let decoder = decoder_name(game, coding);
            code!(__Rules::#decoder(#slot))
        }
        Layout::Array(element, len) => {
            let items = tabulate(*len, &mut |at| decoded(game, element, first + at * element.size(), slots));
            code!([#(#items),*])
        }
        Layout::Option(optional) => {
            let none = optional.none[0];
            let payload = decoded(game, &optional.payload, first + optional.tag_size(), slots);
            code!(if #slot == #none { None } else { Some(#payload) })
        }
        Layout::Tagged(tagged) => {
            let arms = tagged.payloads.enumerated(|code, payload| {
                let pattern = if code + 1 == tagged.payloads.len() { code!(_) } else { tokens(&code) };
                let members = members(payload, first + tagged.slots_of(code).start, slots);
                let value = types::variant_of(layout, payload, members, &types::alias);
                code!(#pattern => #value,)
            });
            code!(match #slot { #arms })
        }
        Layout::Tuple(_) | Layout::Struct(_) => {
            types::composed(layout, members(layout, first, slots), &types::alias)
        }
        Layout::List(_) | Layout::Str | Layout::Never => slots(first, Some(layout)),
    }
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
                let arms = enum_variants(self.game, coding)
                    .mapped(|&(variant, code)| code!(#alias::#variant => #code));
                code!(match #value { #(#arms,)* _ => #unlisted })
            }
            Layout::Int(IntType { coding: Coding::Flipped, .. }) => code!(#value as i64 ^ i64::MIN),
            Layout::Int(IntType { min: 0, max: i64::MAX, .. }) => {
                code!(match #value as i64 { value @ 0.. => value, _ => #unlisted })
            }
            _ => code!(#value as i64),
        }
    }

    /// Lays out the place `value` from the slot `first` on. `depth` keeps the names of variables apart.
    fn lay(&self, layout: &Layout, value: &TokenStream, first: &TokenStream, depth: usize) -> TokenStream {
        let shifted = |offset: usize| code!(#first + #offset);
        match layout {
            Layout::Array(element, len) => self.items(element, value, &tokens(len), first, depth),
            Layout::List(item) => {
                let size = item.size();
                let start = tokens(&format_ident!("first_{depth}"));
                let items = self.items(item, value, &code!(#value.len()), &start, depth);
                code!(let #start = encoder.list(#first, #value.len(), #size)?; #items)
            }
            Layout::Str => code!(Param::store(&#value, encoder, #first)?;),
            Layout::Option(optional) => {
                let name = format_ident!("payload_{depth}");
                let tag = (!optional.is_packed()).then(|| (self.set)(first, code!(1)));
                let payload =
                    self.lay(&optional.payload, &code!((*#name)), &shifted(optional.tag_size()), depth + 1);
                let none = optional.none.enumerated(|at, slot| (self.set)(&shifted(at), tokens(slot)));
                code!(if let Some(#name) = &#value { #tag #payload } else { #none })
            }
            Layout::Tagged(tagged) => {
                let arms = tagged.payloads.enumerated(|code, payload| {
                    let own = tagged.slots_of(code);
                    let mut stores = (self.set)(first, tokens(&code));
                    for at in 1..tagged.blank.len() {
                        if !own.contains(&at) {
                            stores.extend((self.set)(&shifted(at), tokens(&tagged.blank[at])));
                        }
                    }
                    let names = each_member(payload, &mut |_, member, offset| {
                        let offset = own.start + offset;
                        let name = format_ident!("member_{depth}_{offset}");
                        stores.extend(self.lay(member, &code!((*#name)), &shifted(offset), depth + 1));
                        tokens(&name)
                    });
                    let pattern = types::variant_of(layout, payload, names, &types::alias);
                    code!(#pattern => { #stores })
                });
                code!(match &#value { #arms })
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                tokens(&each_member(layout, &mut |number, member, offset| {
                    let access = member_access(layout, number);
                    self.lay(member, &code!(#value.#access), &shifted(offset), depth)
                }))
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
        let size = item.size();
        let body = self.lay(item, &code!(#value[#index]), &code!(#first + #index * #size), depth + 1);
        code! {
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
    let layer = Layer { game, set: &|slot, value| code!(slots[#slot] = #value;), unlisted: failure.clone() };
    layer.lay(layout, value, &tokens(&first), 0)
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
        return code!(&#value);
    }
    let layer = Layer {
        game,
        set: &|slot, value| code!(<i64 as Param>::store(&(#value), encoder, #slot)?;),
        unlisted: code!(return Err(Unstored::Unlisted)),
    };
    let size = layout.size();
    let group = layout.is_group().then(|| code!(let at = encoder.group(at, #size)?;));
    let stores = layer.lay(layout, value, &code!(at), 0);
    code!(&StoredBy(|encoder: &mut Encoder<'_>, at: usize| { #group #stores Ok(()) }))
}

/// Whether two moves are the same, as far as their fields of these types say.
fn same_fields(game: &Game, fields: &[Field]) -> TokenStream {
    let tests = fields.enumerated(|at, Field { layout, .. }| {
        let left = compared("left", at);
        let right = compared("right", at);
        if matches!(layout, Layout::Int(_) | Layout::Bool) {
            return code!(#left == #right);
        }
        let size = layout.size();
        let slots = |side| {
            let stores = in_slots(game, layout, side, 0, &code!(return false));
            code!({ let mut slots: [i64; #size] = [0; #size]; #stores slots })
        };
        let left = slots(&left);
        let right = slots(&right);
        code!(are_equal(&#left, &#right))
    });
    if fields.is_empty() { code!(true) } else { code!(#(#tests)&&*) }
}

/// The numbered field of the move on one `side` of a comparison.
fn compared(side: &str, field: usize) -> TokenStream {
    tokens(&format_ident!("{side}_{field}"))
}

fn same_move(description: &Description, game: &Game) -> TokenStream {
    let arms = description.clauses.moves.enumerated(|number, choice| {
        let left = variant(&code!(Move), choice, &mut |at| compared("left", at));
        let right = variant(&code!(Move), choice, &mut |at| compared("right", at));
        let is_same = same_fields(game, &game.schema.binders[number]);
        code!((#left, #right) => #is_same)
    });
    code! {
        #[inline]
        const fn same_move(left: Move, right: Move) -> bool {
            match (left, right) { #(#arms,)* _ => false }
        }
    }
}

/// The functions `encode`, `decode` and `same_move`.
pub fn emit(description: &Description, game: &Game) -> TokenStream {
    let frame = game.frame();
    let mut stores = Vec::new();
    let mut next = 0;
    let values = description.fields.enumerated(|number, field| {
        let name = generated(&field.name);
        let layout = &game.schema.fields[number].layout;
        stores.push(in_slots(game, layout, &code!(position.#name), next, &code!(return None)));
        let value = decoded(game, layout, next, &mut |slot, _| code!(slots[#slot]));
        next += layout.size();
        code!(#name: #value)
    });
    let decoders = codings(game).mapped(|coding| decoder(game, coding));
    let same_move = description.clauses.native.is_none().then(|| same_move(description, game));
    code! {
        #[inline(always)]
        const fn encode(position: &Position) -> Option<Slots> {
            let mut slots = [0; #frame];
            #stores
            Some(slots)
        }

        #decoders

        #[inline]
        const fn decode(slots: &Slots) -> Position {
            Position { #(#values),* }
        }

        #same_move
    }
}
