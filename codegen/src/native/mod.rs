//! The clause `native`: the user's rules as methods, and what joins them to the engine's `native` module.

mod params;
mod rules;
mod scope;
mod show;
mod verdicts;

pub use rules::emit as users_rules;
pub use scope::field_type;

use crate::rules::Backend;
use crate::rules::code::{Role, Writer};
use crate::rules::{lookups, symmetry};
use foregone_rules::game::Game;
use foregone_rules::syntax::Description;
use proc_macro2::TokenStream;

/// Hands every question about the rules to the engine, with the params at their declared types.
pub fn backend(description: &Description, game: &Game) -> Backend {
    Backend {
        depth: 2,
        functions: functions(description, game),
        walk: code! {
            __Rules::with_params(row, |params| __foregone::native::walk::<Position, _>(params, slots, cursor, &mut visit))
        },
        with_rules: |work| {
            code! {
                __Rules::with_params(row, |&params| {
                    let rules = &mut __foregone::native::Solving::<Position> { params, row, ranges: |row| __Rules::new(row).ranges() };
                    #work
                })
            }
        },
        impls: TokenStream::new(),
    }
}

/// The items of `impl __Rules` that stand in for lowered rules.
fn functions(description: &Description, game: &Game) -> TokenStream {
    let with_params = params::rebuilt(description, game);
    let ranges = Writer { game, role: Role::Value }.body(&game.ranges);
    let frame = game.frame();
    let least = game.schema.symmetry.as_ref().map(|symmetry| symmetry::least(&symmetry.group(), &code!()));
    let key = lookups::key(game, &code!());
    code! {
        #with_params
        #least
        #key

        #[inline]
        fn judge(&self, at: &Slots) -> Result<i64, Fault> {
            Self::with_params(self.row, |params| __foregone::native::judge::<Position>(params, at)).map(|status| status as i64)
        }

        #[inline]
        fn when_stuck(&self, at: &Slots) -> Result<i64, Fault> {
            Self::with_params(self.row, |params| __foregone::native::stuck::<Position>(params, at)).map(|status| status as i64)
        }

        #[inline]
        fn worth(&self, at: &Slots) -> Result<i64, Fault> {
            Self::with_params(self.row, |params| __foregone::native::worth::<Position>(params, at))
        }

        #[inline]
        fn transform(&self, body: usize, at: &mut Slots) -> Result<(), Fault> {
            Self::with_params(self.row, |params| __foregone::native::transform::<Position>(params, body, at))
        }

        __foregone::with_alloc! {
            fn ranges(&self) -> Result<Vec<i64>, Fault> {
                let at = &[0; #frame];
                (|| { #ranges })().map(Vec::from)
            }
        }
    }
}
