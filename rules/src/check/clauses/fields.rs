//! The struct's fields: their types, their ranges, and the variants that they list.

use crate::check::scope::{Role, Section};
use crate::check::{Checked, Checker, Reported, all};
use crate::diagnostic::{Location, closest, plain, suggest};
use crate::lists::List;
use crate::syntax::{Description, Domain, Field};
use crate::tokens::mentions;
use crate::tree::{Edge, Expr, FieldRange, Form, Kind, Marks, Member, Named, Ty, Types, Variant};
use crate::types::{CHAR, IntType, Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::layout::Constant;
use foregone_engine::support::lists::CollectVec;
use foregone_engine::support::lists::sort_by;
use proc_macro2::Ident;
use quote::ToTokens;

/// A member by the numbers of its type, of its variant, and its own.
pub type Key = [usize; 3];

/// What the attributes of the fields say.
#[derive(Default)]
pub struct Domains {
    /// The members that have a `#[range]`, in the order of the rules' ranges.
    pub ranged: Vec<Key>,
    listings: Vec<Listing>,
}

/// A field's list of variants.
struct Listing {
    /// The number of the enum.
    number: usize,
    variants: Vec<Ident>,
    is_turn: bool,
    /// The enum's type in the field.
    types: Vec<Ty>,
}

/// Whether the attributes of a field and of those that it lies in give a range, and a list of variants.
#[derive(Clone, Copy, Default)]
struct Inherited {
    has_range: bool,
    has_list: bool,
}

pub fn location(field: &Field) -> Location {
    if let Some((_, at)) = &field.domain { *at } else { field.name.span().into() }
}

/// The variants that the attribute of `field` lists.
pub fn listed_variants(field: &Field) -> Option<&[Ident]> {
    match &field.domain {
        Some((Domain::Values(variants) | Domain::Turn(variants), _)) if !variants.is_empty() => {
            Some(variants)
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// Declares the game's struct, which has no fields yet, and `self`.
    pub(super) fn declare_position(&mut self, description: &Description) {
        let variants = vec![Variant { name: description.name.clone(), members: Vec::new() }];
        self.tree.types.named.push(Named { name: plain(&description.name), variants, ..Named::default() });
        let ty = self.tree.types.add(Types::POSITION, &[]);
        self.variable(None, ty, Role::Position);
    }

    pub(super) fn declare_fields(&mut self, description: &Description) -> Domains {
        let mut domains = Domains::default();
        let mut members = Vec::new();
        for (number, field) in description.fields.iter().enumerate() {
            self.enter(Section::Constant);
            self.scope.takes_new_enums = true;
            let mut member = Member { name: plain(&field.name), ty: None, written: field.clone() };
            member.ty = self.field_type(&member, [0, 0, number], &mut domains).ok();
            if matches!(field.domain, Some((Domain::Turn(_), _))) && self.items.turn.replace(number).is_some()
            {
                let message =
                    format!("only one field can have `#[turn]`; give `{}` `#[values]` instead", member.name);
                self.error(&field.name, message);
            }
            self.game.field_locations.push(location(field));
            members.push(member);
        }
        self.tree.types.named[0].variants[0].members = members;
        self.tree.types.named[0].is_declared = true;
        self.number_variants(&mut domains.listings);
        domains
    }

    /// Requires that `ty` can be a field's or a param's, as far as those agree. Its integers may then have any value.
    pub(super) fn check_plain(&mut self, ty: Ty, written: &syn::Type) -> Checked<()> {
        let types = &self.tree.types;
        if types.inside(ty).any(|&inner| types.int_type(inner) == CHAR) {
            return Err(self.error(written, "`char` can only be the type of a variable or a constant; use `u8` and byte literals such as `b'x'`"));
        }
        if self.has_holes(ty) || types.is_unit(ty) || types.holds(ty, &|form| form == Form::Reverse) {
            return Err(self.error(written, "this needs a whole type that has values"));
        }
        for inner in types.inside(ty) {
            if self.tree.types.int_type(inner).min < 0 {
                self.tree.types.mark(inner, Marks::NEGATIVE);
            }
        }
        Ok(())
    }

    fn field_type(&mut self, member: &Member, key: Key, domains: &mut Domains) -> Checked<Ty> {
        let written = &member.written.ty;
        let ty = self.read_type(written)?;
        if !self.tree.types.is_storable(ty) || written.to_token_stream().to_string().contains('&') {
            let message = format!(
                "the field `{}` cannot be a reference or a list; use an array, or make it a param",
                member.name
            );
            return Err(self.error(written, message));
        }
        self.check_plain(ty, written)?;
        let checked =
            self.check_domain(&Member { ty: Some(ty), ..member.clone() }, key, Inherited::default(), domains);
        let enums = self.enums_in(ty);
        for &number in &enums {
            let named = &mut self.tree.types.named[number];
            named.is_broken |= checked.is_err() && !named.is_declared;
        }
        // A mistake in the attribute of an integer leaves its type clear.
        if enums.is_empty() { Ok(ty) } else { checked.map(|()| ty) }
    }

    /// The numbers of the enums without data inside `ty`.
    fn enums_in(&self, ty: Ty) -> Vec<usize> {
        let types = &self.tree.types;
        let mut numbers = Vec::new();
        for inner in types.inside(ty) {
            if let Form::Named(number) = types.form(inner)
                && types.named[number].is_enum
                && !types.named[number].has_data()
                && !numbers.contains(&number)
            {
                numbers.push(number);
            }
        }
        numbers
    }

    /// Appends the types in `ty`, but not those inside a struct or an enum, whose fields answer for themselves.
    fn own_types(&self, ty: Ty, found: &mut Vec<Ty>) {
        found.push(ty);
        for &part in self.tree.types.parts(ty) {
            self.own_types(part, found);
        }
    }

    /// Requires the attribute that suits the member's type, here and in the structs and enums inside it.
    fn check_domain(
        &mut self,
        member: &Member,
        key: Key,
        outer: Inherited,
        domains: &mut Domains,
    ) -> Checked<()> {
        let ty = member.ty.ok_or(Reported)?;
        let domain = member.written.domain.as_ref().map(|(domain, _)| domain);
        let inherited = Inherited {
            has_range: outer.has_range || matches!(domain, Some(Domain::Range(_))),
            has_list: outer.has_list || listed_variants(&member.written).is_some(),
        };
        let mut own = Vec::new();
        self.own_types(ty, &mut own);
        if let Some(objection) = self.objection_to_domain(member, key, inherited, &own) {
            return Err(if objection.is_empty() {
                Reported
            } else {
                self.report_once(location(&member.written), objection)
            });
        }
        if matches!(domain, Some(Domain::Range(_))) && !domains.ranged.contains(&key) {
            domains.ranged.push(key);
        }
        if let (Some(Domain::Values(variants) | Domain::Turn(variants)), &[number]) =
            (domain, &self.enums_in(ty)[..])
        {
            self.check_variants(variants, number, &member.written.ty)?;
            let mut types = own.clone();
            types.retain(|&inner| self.tree.types.form(inner) == Form::Named(number));
            domains.listings.push(Listing {
                number,
                variants: variants.clone(),
                is_turn: matches!(domain, Some(Domain::Turn(_))),
                types,
            });
        }
        let mut outcome = Ok(());
        for inner in own {
            // Unless `legal` may want to see it below zero, a `u64` that a param fills may need all its bits.
            if !inherited.has_range && !self.game.schema.has_legal {
                self.tree.types.connect(inner, inner, Edge::Widened);
            }
            let Form::Named(number) = self.tree.types.form(inner) else { continue };
            for code in 0..self.tree.types.named[number].variants.len() {
                for (index, member) in
                    self.tree.types.named[number].variants[code].members.clone().iter().enumerate()
                {
                    outcome =
                        outcome.and(self.check_domain(member, [number, code, index], inherited, domains));
                }
            }
        }
        outcome
    }

    /// What is wrong with the attribute of `member`, whose `own` types are given. It is empty if that has been said.
    fn objection_to_domain(
        &self,
        member: &Member,
        key: Key,
        inherited: Inherited,
        own: &[Ty],
    ) -> Option<String> {
        let types = &self.tree.types;
        let ty = member.ty?;
        let holder = &types.named[key[0]].variants[key[1]].name;
        let name = if member.name.starts_with(char::is_numeric) {
            format!("{holder}.{}", member.name)
        } else {
            member.name.clone()
        };
        let enums = self.enums_in(ty).mapped(|&number| &types.named[number]);
        let has_integers = types.holds(ty, &|form| matches!(form, Form::Int(_)));
        let unlisted = own.find(|&inner| matches!(types.as_named(inner), Some(named) if !named.is_declared));
        Some(match (member.written.domain.as_ref().map(|(domain, _)| domain), &enums[..]) {
            (Some(Domain::Broken), _) => String::new(),
            (Some(Domain::Range(_)), [first, ..]) if !has_integers => format!(
                "`#[range]` is for integers, but `{name}` is a `{}`; write an alias out as `u32` or the like, or put it with the game in a `#[game]` module, and give an enum `#[values(…)]`",
                first.name
            ),
            (Some(Domain::Turn(_)), []) => format!("`#[turn]` needs an enum without data; declare `enum Player {{ A, B }}` and give `{name}` that type"),
            (Some(_), []) if !has_integers => format!("a `bool` takes both values and needs no attribute; remove it from `{name}`"),
            (Some(Domain::Values(_)), []) => format!("`#[values]` is for enums without data; give the integer `{name}` a `#[range(…)]`"),
            (Some(Domain::Turn(_)), _) if !matches!(types.layout(ty), Layout::Enum(_)) || key[0] != 0 => {
                format!("`#[turn]` goes on a field of the game's own struct that is a single enum, but `{name}` is not one")
            }
            (Some(Domain::Turn(players)), [owner]) if players.len() > 2 || players.is_empty() && owner.is_declared && owner.variants.len() > 2 => {
                "a game has exactly two players, or one with `solitaire`, so `#[turn]` lists two variants, as in `#[turn(X, O)]`; \
                 for more, let the others play as one side, and keep who moves in a field with `#[values]`".into()
            }
            (Some(Domain::Turn(players)), [owner]) if players.len() != 2 && !(players.is_empty() && owner.is_declared && owner.variants.len() == 2) => {
                "`#[turn]` lists exactly two players, as in `#[turn(X, O)]`; it needs no list if a `#[game]` module declares the enum with two variants".into()
            }
            (Some(Domain::Values(variants)), [_]) if variants.is_empty() => format!("`{name}` needs at least one variant, as in `#[values(Empty, X, O)]`"),
            (Some(Domain::Values(_)), [first, second, ..]) => format!(
                "`#[values]` lists the variants of one enum, but `{name}` holds `{}` and `{}`; declare them with the game in a `#[game]` module, where they need no list",
                first.name, second.name
            ),
            _ if !inherited.has_list && unlisted.is_some() => {
                let unknown = &types.as_named(*unlisted?)?.name;
                match closest(unknown, &self.items.module.type_names()) {
                    Some(meant) => format!("unknown type `{unknown}`; did you mean `{meant}`?"),
                    None => format!(
                        "the macro cannot see inside `{unknown}`; list the variants that `{name}` takes with `#[values(…)]`, or with `#[turn(…)]` if it says who moves; or put the type with the game in a module, which shows the macro enums, structs and aliases: `#[game] mod rules {{ … }}`"
                    ),
                }
            }
            _ if !inherited.has_range && !self.game.schema.has_start && own.any(|&inner| types.node(inner).is_some()) => {
                format!("`{name}` needs a range, as in `#[range(0..=9)]`, unless a `start` clause says where play begins")
            }
            _ => return None,
        })
    }

    /// Requires that the numbered enum, in a field of the type `written`, has `variants`, if its declaration is in sight.
    fn check_variants(&mut self, variants: &[Ident], number: usize, written: &syn::Type) -> Checked<()> {
        let named = &self.tree.types.named[number];
        let owner = named.name.clone();
        let declared = self
            .declaration(named)
            .map(|item| item.variants.iter().map(|variant| plain(&variant.ident)).collect_vec());
        if let Some(file) = &self.items.file
            && !named.is_declared
            && file.item(&owner).is_none()
            && let Some(meant) = closest(&owner, &file.type_names())
            && mentions(self.items.clauses.clone(), &[meant])
        {
            return Err(self.error_once(written, format!("unknown type `{owner}`; did you mean `{meant}`?")));
        }
        for (at, variant) in variants.iter().enumerate() {
            let name = plain(variant);
            if variants[..at].any(|earlier| plain(earlier) == name) {
                return Err(self.error(variant, format!("`{name}` is listed twice")));
            }
            if let Some(declared) = &declared
                && !declared.contains(&name)
            {
                let message =
                    format!("`{owner}` has no variant `{name}`; {}", suggest(&name, declared, "remove it"));
                return Err(self.error_once(variant, message));
            }
        }
        Ok(())
    }

    /// Gives the variants of outside enums their codes. The longest `#[values]` sets the order.
    fn number_variants(&mut self, listings: &mut [Listing]) {
        let rank = |listing: &Listing| (listing.is_turn, usize::MAX - listing.variants.len());
        sort_by(listings, &|first, second| rank(first).cmp(&rank(second)));
        for Listing { number, variants, types, .. } in &*listings {
            let named = &mut self.tree.types.named[*number];
            let codes = variants.filter_mapped(|variant| {
                named.add(variant);
                named.code(&plain(variant))
            });
            self.items.listed_enums.push(*number);
            if !codes.is_empty() {
                self.items.listed.append(&mut types.mapped(|&ty| (ty, codes.clone())));
            }
        }
    }

    pub(super) fn check_ranges(&mut self, domains: &Domains) -> Checked<Vec<FieldRange>> {
        all(domains.ranged.mapped(|&[number, code, index]| {
            let member = self.tree.types.named[number].variants[code].members[index].clone();
            self.field_range(&member)
        }))
    }

    fn field_range(&mut self, member: &Member) -> Checked<FieldRange> {
        let Some((Domain::Range(range), _)) = &member.written.domain else { return Err(Reported) };
        let syn::Expr::Range(range) = ungrouped(range) else {
            return Err(self.error(range, "`#[range]` takes a range, as in `#[range(0..=9)]`"));
        };
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            return Err(self.error(range, "this range needs both its ends, as in `0..9` or `1..=n`"));
        };
        let is_open = matches!(range.limits, syn::RangeLimits::HalfOpen(_));
        let [least, greatest] = [self.range_end(start, member, false), self.range_end(end, member, is_open)];
        let ((least, min), (greatest, max)) = (least?, greatest?);
        Ok(FieldRange { name: member.name.clone(), least, greatest, known: [min, max] })
    }

    /// One end of the range of `member`, less 1 if it `is_open`, with its value unless that depends on params.
    fn range_end(
        &mut self,
        written: &syn::Expr,
        member: &Member,
        is_open: bool,
    ) -> Checked<(Expr, Option<i128>)> {
        self.enter(Section::Setup("a range"));
        let mut end = self.integer(written)?;
        let types = &mut self.tree.types;
        for inner in member.ty.map_or(Vec::new(), |ty| types.inside(ty)) {
            if types.int_type(inner).is_wide_unsigned() {
                types.prefer(end.ty, IntType::U64);
                types.connect(end.ty, inner, Edge::Compared);
            }
        }
        if is_open {
            let Expr { ty: own, at, .. } = end;
            let ty = self.tree.types.integer(None);
            self.tree.types.flow(own, ty);
            self.tree.types.mark(ty, Marks::NEGATIVE);
            let kind = Kind::Operate(Operator::Sub, Box::new(end), Box::new(self.number(1, None, at)), at);
            end = Expr { kind, ty, at };
        }
        let mut known = None;
        if !self.usage().reads_params && !self.usage().calls_helpers {
            for &ty in &[IntType::I64, IntType::U64.as_bits()] {
                if known.is_none()
                    && let Some(Constant::Scalar(slot)) =
                        self.quietly(&mut |checker| checker.evaluated(&end, &Layout::Int(ty), ""))
                {
                    known = Some(ty.value(slot));
                }
            }
        }
        Ok((end, known))
    }
}
