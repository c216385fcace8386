//! The `symmetry` clause as Rust: the group as data, the bodies, and the search for a least member.

use super::code::{Role, Writer};
use crate::tokens::names::count;
use foregone_engine::model::symmetry::{Body, FEW_MEMBERS, Group, Ordered, Symmetry, max_listed_members};
use foregone_rules::game::Game;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The constant `GROUP` and the methods `transform` and `least`, for a game with symmetry.
pub fn items(game: &Game) -> Option<TokenStream> {
    let group = game.schema.symmetry.as_ref()?.group();
    let writer = Writer { game, role: Role::Value };
    let bodies = game.symmetries.iter().enumerate().map(|(number, body)| {
        let number = count(number);
        let body = writer.body(body);
        quote!(#number => { #body })
    });
    let transform = (group.bodies > 0).then(|| {
        quote! {
            #[inline]
            const fn transform(&self, body: usize, at: &mut Slots) -> Result<i64, Fault> {
                match body { #(#bodies)* _ => Ok(0) }
            }
        }
    });
    let least = least(&group, &quote!(const));
    Some(quote!(#transform #least))
}

/// The constant `GROUP`, and the method `least`, which is false where the bodies fail.
pub fn least(group: &Group<'_>, constness: &TokenStream) -> TokenStream {
    let width = count(group.width);
    let search = if group.bodies == 0 {
        let room = count(2 * group.width);
        quote! {
            #[inline]
            #constness fn least(&self, at: &mut Slots) -> bool {
                Self::GROUP.least(at.split_at_mut(#width).0, &mut [0; #room]);
                true
            }
        }
    } else {
        search_by_bodies(group.width, constness)
    };
    let group = literal(group);
    quote! {
        const GROUP: &'static __foregone::symmetry::Group<'static> = &#group;
        #search
    }
}

fn search_by_bodies(width: usize, constness: &TokenStream) -> TokenStream {
    let few = count(FEW_MEMBERS * width);
    let all = count(max_listed_members(width) * width);
    let width = count(width);
    quote! {
        #[inline]
        #constness fn least(&self, at: &mut Slots) -> bool {
            match self.search_class(at, &mut [0; #few]) {
                __foregone::symmetry::Turn::Least => true,
                __foregone::symmetry::Turn::Full => self.least_of_many(at),
                _ => false,
            }
        }

        #[cold]
        #[inline(never)]
        #constness fn least_of_many(&self, at: &mut Slots) -> bool {
            ::core::matches!(self.search_class(at, &mut [0; #all]), __foregone::symmetry::Turn::Least)
        }

        #[inline]
        #constness fn search_class(&self, at: &mut Slots, room: &mut [i64]) -> __foregone::symmetry::Turn {
            let mut orbit = __foregone::symmetry::Orbit::new(Self::GROUP, room);
            let mut member = *at;
            loop {
                match orbit.next(member.split_at_mut(#width).0) {
                    __foregone::symmetry::Turn::Run(body) if self.transform(body, &mut member).is_ok() => {}
                    __foregone::symmetry::Turn::Least => {
                        *at = member;
                        return __foregone::symmetry::Turn::Least;
                    }
                    other => return other,
                }
            }
        }
    }
}

fn literal(group: &Group<'_>) -> TokenStream {
    let [width, generators, bodies] = [group.width, group.generators, group.bodies].map(count);
    let permutations = group.permutations.iter().copied().map(Literal::u16_unsuffixed);
    let orders = group.orders.iter().map(|&Ordered { first_slot, size, len, is_joined, is_assumed }| {
        let [first_slot, size, len] = [first_slot, size, len].map(count);
        quote!(__foregone::symmetry::Ordered {
            first_slot: #first_slot, size: #size, len: #len, is_joined: #is_joined, is_assumed: #is_assumed,
        })
    });
    quote! {
        __foregone::symmetry::Group {
            width: #width,
            permutations: &[#(#permutations),*],
            generators: #generators,
            orders: &[#(#orders),*],
            bodies: #bodies,
        }
    }
}

/// The method `transform` of the engine's `Rules`, for a game with bodies.
pub fn for_solvers(game: &Game) -> Option<TokenStream> {
    game.schema.symmetry.as_ref().filter(|symmetry| !symmetry.bodies.is_empty())?;
    let width = count(game.schema.width());
    let frame = count(game.frame());
    Some(quote! {
        #[inline]
        fn transform(&mut self, body: usize, position: &mut [i64]) -> Result<(), Fault> {
            let mut at = framed::<#width, #frame>(position);
            __Rules::transform(self, body, &mut at)?;
            position.copy_from_slice(&at[..#width]);
            Ok(())
        }
    })
}

/// The value of `Schema::symmetry`.
pub fn in_schema(symmetry: Option<&Symmetry>) -> TokenStream {
    let Some(symmetry) = symmetry else { return quote!(None) };
    let bodies = symmetry
        .bodies
        .iter()
        .map(|Body { name, is_blind }| quote!(__foregone::symmetry::Body::new(#name, #is_blind)));
    let is_assumed = symmetry.is_assumed;
    quote!(Some(__foregone::symmetry::Symmetry::new(__Rules::GROUP, Vec::from([#(#bodies),*])).assumed(#is_assumed)))
}
