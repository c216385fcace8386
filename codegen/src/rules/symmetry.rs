//! The `symmetry` clause as Rust: the group as data, the bodies, and the search for a least member.

use super::code::{Role, Writer};
use foregone_engine::model::symmetry::{Body, FEW_MEMBERS, Group, Ordered, Symmetry, max_listed_members};
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use proc_macro2::TokenStream;

/// The constant `GROUP` and the methods `transform` and `least`, for a game with symmetry.
pub fn items(game: &Game) -> Option<TokenStream> {
    let group = game.schema.symmetry.as_ref()?.group();
    let writer = Writer { game, role: Role::Value };
    let bodies = game.symmetries.enumerated(|number, body| {
        let body = writer.body(body);
        code!(#number => { #body })
    });
    let transform = (group.bodies > 0).then(|| {
        code! {
            #[inline]
            const fn transform(&self, body: usize, at: &mut Slots) -> Result<i64, Fault> {
                match body { #bodies _ => Ok(0) }
            }
        }
    });
    let least = least(&group, &code!(const));
    Some(code!(#transform #least))
}

/// The constant `GROUP`, and the method `least`, which is false where the bodies fail.
pub fn least(group: &Group<'_>, constness: &TokenStream) -> TokenStream {
    let width = group.width;
    let search = if group.bodies == 0 {
        let room = 2 * group.width;
        code! {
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
    code! {
        const GROUP: &'static __foregone::symmetry::Group<'static> = &#group;
        #search
    }
}

fn search_by_bodies(width: usize, constness: &TokenStream) -> TokenStream {
    let few = FEW_MEMBERS * width;
    let all = max_listed_members(width) * width;
    code! {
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
    let Group { width, permutations, generators, bodies, .. } = group;
    let orders = group.orders.mapped(|&Ordered { first_slot, size, len, is_joined, is_assumed }| {
        code!(__foregone::symmetry::Ordered {
            first_slot: #first_slot, size: #size, len: #len, is_joined: #is_joined, is_assumed: #is_assumed,
        })
    });
    code! {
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
    if game.schema.symmetry.as_ref()?.bodies.is_empty() {
        return None;
    }
    let width = game.schema.width();
    let frame = game.frame();
    Some(code! {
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
    let Some(symmetry) = symmetry else { return code!(None) };
    let bodies = symmetry
        .bodies
        .mapped(|Body { name, is_blind }| code!(__foregone::symmetry::Body::new(#name, #is_blind)));
    let is_assumed = symmetry.is_assumed;
    code!(Some(__foregone::symmetry::Symmetry::new(__Rules::GROUP, Vec::from([#(#bodies),*])).assumed(#is_assumed)))
}
