//! What is wrong with a symmetry, shown by two members of a class.

use crate::model::failure::{Advice, Failure, Problem};
use crate::model::schema::Schema;
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// Two positions that the symmetry puts in one class, and why it should not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Asymmetry {
    first: Vec<i64>,
    second: Vec<i64>,
    difference: Difference,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Difference {
    /// Only the first is legal.
    Legality,
    /// Only the first fits its types and ranges.
    Range,
    Verdict,
    /// The second has no move like this one of the first.
    Move {
        choice: usize,
        binders: Vec<i64>,
    },
    /// The rules go wrong at the second only.
    Mistake(Failure),
    /// This body takes both to the same position.
    Merged {
        body: usize,
        image: Vec<i64>,
    },
    /// A body or a turn takes the orders of one member to different classes.
    Orders,
    /// The class has more members than this.
    TooMany(usize),
    /// There are no two to show: a proof would visit about this many.
    Unproved {
        members: u128,
        is_demanded: bool,
    },
}

impl Asymmetry {
    #[cold]
    pub(crate) fn between(first: &[i64], second: &[i64], difference: Difference) -> Failure {
        Problem::Asymmetry(Box::new(Self { first: first.into(), second: second.into(), difference })).into()
    }

    #[cold]
    pub(crate) fn unproved(members: u128, is_demanded: bool) -> Failure {
        Self::between(&[], &[], Difference::Unproved { members, is_demanded })
    }

    /// The sentence that users see.
    pub fn explain(&self, schema: &Schema, advice: Advice) -> String {
        let show = |member: &[i64]| if member.is_empty() { String::new() } else { schema.position(member) };
        let first = show(&self.first);
        let second = show(&self.second);
        let but = match &self.difference {
            Difference::Legality => "only the first is `legal`".into(),
            Difference::Range => "only the first lies inside the fields' ranges and types".into(),
            Difference::Verdict => "they do not have the same verdict for the player to move".into(),
            Difference::Move { choice, binders } => {
                format!("no move of the second matches `{}` of the first", schema.choice(*choice, binders))
            }
            Difference::Mistake(failure) => {
                format!("only the second meets a mistake ({})", failure.explain(schema, advice))
            }
            Difference::Merged { body, image } => {
                let name = schema.symmetry.as_ref().map_or("", |symmetry| &symmetry.bodies[*body].name);
                return format!(
                    "the symmetry `{name}` must be one-to-one, but it takes both `{first}` and `{second}` to `{}`",
                    schema.position(image),
                );
            }
            Difference::Orders => {
                return format!(
                    "beside a body, `symmetry` must take every order of `any_order` to orders of one position, \
                     and it does not in the class of `{first}` and `{second}`; \
                     use only `dihedral` and `mirror` beside `any_order`, or write the swaps as bodies"
                );
            }
            Difference::Unproved { members, is_demanded } => {
                let unasked = if *is_demanded { ", and do not ask for the check" } else { "" };
                return format!(
                    "proving `symmetry` would visit about {members} positions, which is too many; if the rules treat \
                     all members of a class alike, write `assume` before the entry, as in \
                     `symmetry(assume any_order(heaps))`{unasked}"
                );
            }
            Difference::TooMany(limit) => {
                return format!(
                    "`symmetry` gives the class of `{first}` more than the limit of {limit} members, `{second}` \
                     among them; a body must lead back to where it began, and for any order of an array there is `any_order`"
                );
            }
        };
        format!(
            "`symmetry` puts `{first}` and `{second}` in one class, but {but}; mend the rules or the symmetry"
        )
    }
}
