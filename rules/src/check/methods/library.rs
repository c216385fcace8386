//! The methods of the standard library, written in the rule language itself, in `library/`.
//!
//! Each is checked and lowered at each call, and a mistake or a fault in it is blamed on that call. The text differs from a user's:
//!
//! - A capital letter is a generic parameter. `T` is the receiver's item and `N` its length.
//! - `Item<U>` is the item of `U`, and `Unsigned` and `Signed` are the integer types as wide as `Self`.
//! - Indices and slices are not checked, and a name in a pattern takes no copy. `&item` is the item, with no copy taken either.
//! - The text of a `panic!` is the whole message, with `{name}` for what the user called.
//! - A name that begins with `_` is not for users, and a body that is one path names a [`Primitive`].

use crate::check::calls::Call;
use crate::check::functions::{Home, Signature};
use crate::check::{Checked, Checker};
use crate::diagnostic::plain;
use crate::lists::List;
use crate::tree::{Expr, Kind, Marks, Primitive, Trait};
use crate::types::IntType;
use foregone_engine::model::arithmetic::Operator;
use std::rc::Rc;

/// The methods of one kind of receiver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Integers,
    /// These three need to know the type, and their operands must fit it.
    Widths,
    Signed,
    Unsigned,
    Letters,
    Truths,
    Options,
    Arrays,
    Slices,
    Strings,
    Sequences,
    Orderings,
    Values,
    Functions,
}

impl Part {
    fn text(self) -> &'static str {
        match self {
            Self::Integers => include_str!("library/integers.rules"),
            Self::Widths => include_str!("library/widths.rules"),
            Self::Signed => include_str!("library/signed.rules"),
            Self::Unsigned => include_str!("library/unsigned.rules"),
            Self::Letters => include_str!("library/letters.rules"),
            Self::Truths => include_str!("library/truths.rules"),
            Self::Options => include_str!("library/options.rules"),
            Self::Arrays => include_str!("library/arrays.rules"),
            Self::Slices => include_str!("library/slices.rules"),
            Self::Strings => include_str!("library/strings.rules"),
            Self::Sequences => include_str!("library/sequences.rules"),
            Self::Orderings => include_str!("library/orderings.rules"),
            Self::Values => include_str!("library/values.rules"),
            Self::Functions => include_str!("library/functions.rules"),
        }
    }

    /// The text of the function `name`.
    fn function(self, name: &str) -> Option<&'static str> {
        let text = &self.text()[self.text().find(format!("\nfn {name}(").as_str())? + 1..];
        Some(&text[..text.find("\nfn ").unwrap_or(text.len())])
    }

    pub fn has(self, name: &str) -> bool {
        self.function(name).is_some()
    }

    /// The methods of `parts` that are for users.
    pub fn names(parts: &[Self]) -> Vec<&'static str> {
        let mut names = Vec::new();
        for part in parts {
            let mut rest = part.text();
            while let Some(at) = rest.find("\nfn ") {
                rest = &rest[at + 4..];
                let name = &rest[..rest.find('(').unwrap_or(0)];
                if !name.starts_with('_') && !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names
    }
}

pub fn is_for_integers(name: &str) -> bool {
    [Part::Integers, Part::Widths, Part::Unsigned].any(|part| part.has(name))
}

/// The primitive that `path` names.
fn primitive_named(path: &syn::Path) -> Option<Primitive> {
    use Primitive::*;
    let name = plain(&path.segments.last()?.ident);
    let operator = || Operator::ALL.find(|operator| operator.variant() == name).copied();
    Some(match (plain(&path.segments.first()?.ident).as_str(), name.as_str()) {
        ("Exact", _) => Exact(operator()?),
        ("Wrapping", _) => Wrapping(operator()?),
        ("Bits", _) => Bits(operator()?),
        ("Primitive", name) => match name {
            "Order" => Order,
            "PartialOrder" => PartialOrder,
            "IsLess" => IsLess,
            "SortsBefore" => SortsBefore,
            "Generate" => Generate,
            "Reinterpret" => Reinterpret,
            "Flattened" => Flattened,
            "Len" => Len,
            "Items" => Items,
            "Repeated" => Repeated,
            "IsIndexed" => IsIndexed,
            "IsItemwise" => IsItemwise,
            "IsStorable" => IsStorable,
            "Undisturbing" => Undisturbing,
            "Count" => Count,
            "Map" => Map,
            "Filter" => Filter,
            "FilterMap" => FilterMap,
            "TakeWhile" => TakeWhile,
            "MapWhile" => MapWhile,
            "Flatten" => Flatten,
            "Take" => Take,
            "Rev" => Rev,
            "Skip" => Skip,
            "StepBy" => StepBy,
            "Zip" => Zip,
            "Cycle" => Cycle,
            "Chain" => Chain,
            _ => return None,
        },
        _ => return None,
    })
}

impl Checker<'_> {
    /// The source called `name` in the first of `parts` where it takes `arity` arguments, or else in any.
    pub(super) fn library_method(
        &mut self,
        parts: &[Part],
        name: &str,
        arity: usize,
    ) -> Option<(Part, usize)> {
        let mut first = None;
        for &part in parts {
            let Some(text) = part.function(name) else { continue };
            let home = Home::Library(part as usize);
            let source = self.source_named(name, home).unwrap_or_else(|| {
                self.add_source(Rc::new(syn::parse_str(text).expect("the library is Rust")), home)
            });
            let own = &self.items.sources[source];
            if own.written.sig.inputs.len() == arity + usize::from(own.has_receiver()) {
                return Some((part, source));
            }
            first = first.or(Some((part, source)));
        }
        first
    }

    /// The call of a source as a primitive, if its body names one. Either way `arguments` are made to fit if they must.
    pub(in crate::check) fn primitive(
        &mut self,
        source: usize,
        arguments: &mut Vec<Expr>,
        signature: &Signature,
        call: &Call<'_>,
    ) -> Option<Checked<Expr>> {
        let Home::Library(part) = self.items.sources[source].home else { return None };
        if self.scope.library.is_none()
            && [Part::Widths, Part::Signed, Part::Unsigned].any(|&own| own as usize == part)
        {
            for argument in std::mem::take(arguments) {
                let parameter = signature.parameters[arguments.len()];
                let role = format!("as an operand of `{}`", call.name);
                arguments.push(self.with_role(Primitive::Fit, argument, parameter.ty, role, call.at));
            }
        }
        let [syn::Stmt::Expr(syn::Expr::Path(path), None)] =
            &self.items.sources[source].written.block.stmts[..]
        else {
            return None;
        };
        let primitive = primitive_named(&path.path)?;
        let mut ty = signature.result;
        let own = if let Some(first) = signature.parameters.first() { first.ty } else { ty };
        match primitive {
            Primitive::Order | Primitive::IsLess => self.need(own, Trait::Ord, false, call.at),
            Primitive::PartialOrder | Primitive::SortsBefore => {
                self.need(own, Trait::PartialOrd, primitive == Primitive::SortsBefore, call.at)
            }
            Primitive::Wrapping(_) => self.tree.types.mark(ty, Marks::HIGH),
            Primitive::Exact(Operator::Pow | Operator::AbsDiff | Operator::Abs) => {
                self.tree.types.mark(ty, Marks::UNBOUNDED)
            }
            // Whether it is used as a `u32` says whether this is Rust.
            Primitive::Bits(_) => ty = self.tree.types.integer(Some(IntType::U32)),
            _ => {}
        }
        Some(Ok(Expr { kind: Kind::Primitive(primitive, std::mem::take(arguments)), ty, at: call.at }))
    }
}
