//! The struct's fields: their types, and the variants that they list.

use super::names::FieldSymbol;
use super::typing::{has_holes, holds_lists, map_inner};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain, suggest};
use crate::syntax::{Description, Domain, Field, mentions};
use crate::types::{CHAR, IntType, Layout, MAX_VALUES, ungrouped};
use foregone_engine::model::layout::{self, Enum};
use proc_macro2::Ident;
use quote::ToTokens;

/// The attributes of a field and of those that it lies in, which apply to every integer or enum inside it.
#[derive(Clone, Default)]
pub(super) struct Inherited<'f> {
    pub ranges: Vec<&'f syn::Expr>,
    variants: Option<&'f [Ident]>,
}

impl<'f> Inherited<'f> {
    pub fn with(&self, field: &'f Field) -> Self {
        let mut inherited = self.clone();
        match &field.domain {
            Some((Domain::Range(range), _)) => inherited.ranges.push(range),
            Some((Domain::Values(variants) | Domain::Turn(variants), _)) if !variants.is_empty() => {
                inherited.variants = Some(variants);
            }
            _ => {}
        }
        inherited
    }
}

fn location(field: &Field) -> Location {
    field.domain.as_ref().map_or(field.name.span().into(), |(_, at)| *at)
}

/// The names of the enums inside `ty`.
fn enums_in(ty: &Layout) -> Vec<String> {
    let names = std::cell::RefCell::new(Vec::new());
    ty.holds(&|inner| {
        if let Layout::Enum(known) = inner
            && !names.borrow().contains(&known.name)
        {
            names.borrow_mut().push(known.name.clone());
        }
        false
    });
    names.into_inner()
}

/// Whether `ty` has something that `test` holds for, outside any struct, whose fields answer for themselves.
fn has_own(ty: &Layout, test: &dyn Fn(&Layout) -> bool) -> bool {
    match ty {
        Layout::Struct(_) => false,
        Layout::Array(inner, _) => has_own(inner, test),
        Layout::Option(optional) => has_own(&optional.payload, test),
        _ => test(ty) || ty.members().into_iter().any(|member| has_own(member, test)),
    }
}

/// A field's list of variants, with the enum that it is for.
struct Listing {
    name: String,
    variants: Vec<Ident>,
    is_turn: bool,
}

impl Checker<'_> {
    pub(super) fn declare_fields(&mut self, description: &Description) {
        let fields = &description.fields;
        let mut listings = Vec::new();
        self.takes_new_enums = true;
        let types: Vec<_> = fields.iter().map(|field| self.field_type(field, &mut listings)).collect();
        self.number_variants(listings);
        for (field, ty) in fields.iter().zip(types) {
            let name = plain(&field.name);
            let is_turn = matches!(field.domain, Some((Domain::Turn(_), _)));
            let layout = ty.and_then(|ty| self.placed(&ty, &Inherited::default().with(field), false));
            if is_turn && self.game.turn.replace(self.game.schema.width()).is_some() {
                self.error(
                    &field.name,
                    format!("only one field can have `#[turn]`; give `{name}` `#[values]` instead"),
                );
            }
            self.game.field_locations.push(location(field));
            self.game.symbols.fields.push(FieldSymbol {
                name: name.clone(),
                is_turn,
                is_broken: layout.is_err(),
            });
            self.game.schema.fields.push(layout::Field::new(&name, layout.unwrap_or(Layout::Never)));
        }
        self.takes_new_enums = false;
        if self.game.schema.width() > MAX_VALUES {
            let message =
                format!("a position can hold at most {MAX_VALUES} values; pack flags into integers");
            self.error(&description.name, message);
        }
    }

    /// Requires that `ty` can be a field's or a param's, as far as those agree.
    pub(super) fn check_plain(&mut self, ty: &Layout, written: &dyn ToTokens) -> Checked<()> {
        let mend = match ty {
            _ if ty.holds(&|inner| *inner == Layout::Int(CHAR)) => {
                "`char` can only be the type of a variable or a constant; use `u8` and byte literals such as `b'x'`"
            }
            _ if has_holes(ty) || ty.size() == 0 => "this needs a whole type that has values",
            _ => return Ok(()),
        };
        Err(self.error(written, mend))
    }

    fn field_type(&mut self, field: &Field, listings: &mut Vec<Listing>) -> Checked<Layout> {
        let ty = self.read_type(&field.ty)?;
        self.check_plain(&ty, &field.ty)?;
        if holds_lists(&ty) || field.ty.to_token_stream().to_string().contains('&') {
            let name = plain(&field.name);
            let message = format!(
                "the field `{name}` cannot be a reference or a list; use an array, or make it a param"
            );
            return Err(self.error(&field.ty, message));
        }
        let checked = self.check_domain(field, &ty, &Inherited::default(), listings);
        for name in enums_in(&ty).into_iter().filter(|_| checked.is_err()) {
            self.enum_named(&name).into_iter().for_each(|known| known.is_broken |= !known.is_declared);
        }
        // A mistake in the attribute of an integer leaves its type clear.
        if enums_in(&ty).is_empty() { Ok(ty) } else { checked.map(|()| ty) }
    }

    /// Requires the attribute that suits the field's type, here and in the structs inside it.
    fn check_domain(
        &mut self,
        field: &Field,
        ty: &Layout,
        outer: &Inherited<'_>,
        listings: &mut Vec<Listing>,
    ) -> Checked<()> {
        let name = plain(&field.name);
        let inherited = outer.with(field);
        let enums = enums_in(ty);
        let has_integers = ty.holds(&Layout::is_integer);
        let is_unlisted =
            |inner: &Layout| matches!(inner, Layout::Enum(known) if !self.enum_of(known).is_declared);
        let unlisted =
            enums.iter().find(|name| has_own(ty, &|inner| is_unlisted(inner) && inner.to_string() == **name));
        let message = match (field.domain.as_ref().map(|(domain, _)| domain), enums.as_slice()) {
            (Some(Domain::Broken), _) => return Err(Reported),
            (Some(Domain::Range(_)), [ty, ..]) if !has_integers => format!(
                "`#[range]` is for integers, but `{name}` is a `{ty}`; write an alias out as `u32` or the like, or put it with the game in a `#[game]` module, and give an enum `#[values(…)]`"
            ),
            (Some(Domain::Turn(_)), []) => format!("`#[turn]` needs an enum; declare `enum Player {{ A, B }}` and give `{name}` that type"),
            (Some(_), []) if !has_integers => format!("a `bool` takes both values and needs no attribute; remove it from `{name}`"),
            (Some(Domain::Values(_)), []) => format!("`#[values]` is for enums; give the integer `{name}` a `#[range(…)]`"),
            (Some(Domain::Turn(_)), _) if !matches!(ty, Layout::Enum(_)) || !self.open_types.is_empty() => {
                format!("`#[turn]` goes on a field of the game's own struct that is a single enum, but `{name}` is not one")
            }
            (Some(Domain::Turn(players)), [owner]) if players.len() != 2 && !(players.is_empty() && self.has_two_variants(owner)) => {
                "`#[turn]` lists exactly two players, as in `#[turn(X, O)]`; it needs no list if a `#[game]` module declares the enum with two variants".into()
            }
            (Some(Domain::Values(variants)), [_]) if variants.is_empty() => format!("`{name}` needs at least one variant, as in `#[values(Empty, X, O)]`"),
            (Some(Domain::Values(_)), [first, second, ..]) => format!(
                "`#[values]` lists the variants of one enum, but `{name}` holds `{first}` and `{second}`; declare them with the game in a `#[game]` module, where they need no list"
            ),
            _ if inherited.variants.is_none() && unlisted.is_some() => format!(
                "the macro cannot see inside `{}`; list the variants that `{name}` takes with `#[values(…)]`, or with `#[turn(…)]` if it says who moves; or put the type with the game in a module, which shows the macro enums, structs and aliases: `#[game] mod rules {{ … }}`",
                unlisted.map_or("", String::as_str)
            ),
            _ if inherited.ranges.is_empty() && !self.game.schema.has_start && has_own(ty, &Layout::is_integer) => {
                format!("`{name}` needs a range, as in `#[range(0..=9)]`, unless a `start` clause says where play begins")
            }
            (domain, _) => {
                if let (Some(Domain::Values(variants) | Domain::Turn(variants)), [owner]) = (domain, enums.as_slice()) {
                    self.check_variants(variants, owner)?;
                    let is_turn = matches!(domain, Some(Domain::Turn(_)));
                    listings.push(Listing { name: owner.clone(), variants: variants.clone(), is_turn });
                }
                return self.check_inner_domains(ty, &inherited, listings);
            }
        };
        Err(self.report_once(location(field), message))
    }

    fn has_two_variants(&self, name: &str) -> bool {
        self.game
            .symbols
            .enums
            .iter()
            .any(|known| known.name == name && known.is_declared && known.variants.len() == 2)
    }

    fn check_variants(&mut self, variants: &[Ident], owner: &str) -> Checked<()> {
        let declared = self.enum_named(owner).filter(|known| known.is_declared).map(|known| known.names());
        for (at, variant) in variants.iter().enumerate() {
            let name = plain(variant);
            if variants[..at].iter().any(|earlier| plain(earlier) == name) {
                return Err(self.error(variant, format!("`{name}` is listed twice")));
            }
            if let Some(declared) = declared.as_ref().filter(|declared| !declared.contains(&name)) {
                let mend = suggest(&name, declared, "remove it");
                return Err(self.error_once(variant, format!("`{owner}` has no variant `{name}`; {mend}")));
            }
        }
        Ok(())
    }

    fn check_inner_domains(
        &mut self,
        ty: &Layout,
        inherited: &Inherited<'_>,
        listings: &mut Vec<Listing>,
    ) -> Checked<()> {
        match ty {
            Layout::Array(inner, _) => self.check_inner_domains(inner, inherited, listings),
            Layout::Option(optional) => self.check_inner_domains(&optional.payload, inherited, listings),
            Layout::Struct(known) => {
                let written = self.written_fields(known)?;
                self.open_types.push(known.name.clone());
                let fields = written.iter().zip(&known.fields);
                let checked = fields
                    .map(|(written, field)| self.check_domain(written, &field.layout, inherited, listings));
                let checked = checked.fold(Ok(()), Result::and);
                self.open_types.pop();
                checked
            }
            _ => ty
                .members()
                .into_iter()
                .try_for_each(|member| self.check_inner_domains(member, inherited, listings)),
        }
    }

    pub(super) fn written_fields(&mut self, known: &layout::Struct) -> Checked<Vec<Field>> {
        let name =
            self.game.symbols.module.item(&known.name).and_then(|item| item.ident.clone()).ok_or(Reported)?;
        self.struct_fields(&name)
    }

    /// Gives the variants of outside enums their codes. The longest `#[values]` sets the order.
    fn number_variants(&mut self, mut listings: Vec<Listing>) {
        listings.sort_by_key(|listing| (listing.is_turn, std::cmp::Reverse(listing.variants.len())));
        for listing in listings {
            if let Some(known) = self.enum_named(&listing.name).filter(|known| !known.is_declared) {
                known.is_listed = true;
                listing.variants.iter().for_each(|variant| known.add(variant));
            }
        }
    }

    /// The layout of a value of type `ty` in a field with these attributes. It may be directly in an `Option`.
    fn placed(&mut self, ty: &Layout, inherited: &Inherited<'_>, is_packed: bool) -> Checked<Layout> {
        Ok(match ty {
            Layout::Int(IntType::U64) if self.is_native => Layout::Int(IntType::WHOLE_U64),
            Layout::Enum(known) => return self.placed_enum(known, inherited.variants, is_packed),
            Layout::Struct(known) => {
                let written = self.written_fields(known)?;
                let fields = written.iter().zip(&known.fields).map(|(written, field)| {
                    Ok(layout::Field::new(
                        &field.name,
                        self.placed(&field.layout, &inherited.with(written), false)?,
                    ))
                });
                Layout::structure(&known.name, fields.collect::<Checked<_>>()?)
            }
            Layout::Option(optional) if !optional.is_packed() => {
                let payload = self.placed(&optional.payload, inherited, false)?;
                let mut none = vec![0];
                self.push_blanks(&payload, inherited, &mut none)?;
                Layout::option_with(payload, &none)
            }
            _ => {
                let mut outcome = Ok(());
                let placed = map_inner(ty, &mut |inner| {
                    let placed = self.placed(inner, inherited, matches!(ty, Layout::Option(_)));
                    outcome = outcome.and(placed.as_ref().map(drop).map_err(|&reported| reported));
                    placed.unwrap_or(Layout::Never)
                });
                outcome.map(|()| placed)?
            }
        })
    }

    fn placed_enum(&mut self, known: &Enum, listed: Option<&[Ident]>, is_packed: bool) -> Checked<Layout> {
        let symbol = self.enum_of(known);
        if symbol.is_broken {
            return Err(Reported);
        }
        let Some(listed) = listed else { return Ok(symbol.layout()) };
        let listed: Vec<String> = listed.iter().map(plain).collect();
        let mut variants = symbol.names();
        // The slot must ascend as the list does, from just above any `None`. If the enum's codes do not, the field gets its own.
        let run = variants
            .windows(listed.len())
            .position(|run| run == listed)
            .filter(|&first| first == 0 || !is_packed);
        let min = run.unwrap_or_else(|| {
            variants.retain(|variant| !listed.contains(variant));
            variants.splice(..0, listed.clone());
            0
        });
        let max = (min + listed.len()) as i64 - 1;
        Ok(Layout::Enum(Box::new(Enum { name: known.name.clone(), variants, min: min as i64, max })))
    }

    /// Appends what stands in the slots of `ty` when they are the payload of a `None`: a value inside the ranges.
    fn push_blanks(&mut self, ty: &Layout, inherited: &Inherited<'_>, row: &mut Vec<i64>) -> Checked<()> {
        match ty {
            Layout::Int(int) => {
                let ends: Vec<_> = inherited.ranges.iter().map(|range| self.constant_ends(range)).collect();
                let least = ends.iter().filter_map(|[min, _]| *min).max();
                let blank = least.or(ends.iter().filter_map(|[_, max]| *max).min()).unwrap_or(0);
                row.push(if *int == IntType::WHOLE_U64 { blank ^ i64::MIN } else { blank });
            }
            Layout::Option(optional) => row.extend(&optional.none),
            Layout::Array(element, len) => {
                let first = row.len();
                self.push_blanks(element, inherited, row)?;
                (1..*len).for_each(|_| row.extend_from_within(first..first + element.size()));
            }
            Layout::Struct(known) => {
                for (written, field) in self.written_fields(known)?.iter().zip(&known.fields) {
                    self.push_blanks(&field.layout, &inherited.with(written), row)?;
                }
            }
            Layout::Tuple(members) => {
                members.iter().try_for_each(|member| self.push_blanks(member, inherited, row))?
            }
            _ => row.push(ty.limits().0),
        }
        Ok(())
    }

    /// The least and the greatest value of a range, where they do not depend on params.
    fn constant_ends(&mut self, range: &syn::Expr) -> [Option<i64>; 2] {
        let syn::Expr::Range(range) = ungrouped(range) else { return [None; 2] };
        let [min, end] = [&range.start, &range.end].map(|bound| {
            let bound =
                bound.as_ref().filter(|bound| !mentions(bound.to_token_stream(), &self.param_names))?;
            self.on_trial(|checker| checker.constant_integer(bound).ok()).0
        });
        [
            min,
            end.and_then(|end| end.checked_sub(matches!(range.limits, syn::RangeLimits::HalfOpen(_)).into())),
        ]
    }
}
