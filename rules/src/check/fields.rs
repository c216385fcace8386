//! The struct's fields: their types, variants and ranges.

use super::names::{EnumSymbol, FieldSymbol, Section};
use super::value::{Recoding, Ty, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::ir::{Expr, Stmt};
use crate::syntax::{Description, Domain, Field};
use crate::types::{Layout, MAX_VALUES, ungrouped, ungrouped_type};
use foregone_engine::arithmetic::Operator;
use foregone_engine::schema;

impl Checker<'_> {
    pub(super) fn declare_fields(&mut self, description: &Description) {
        let fields = &description.fields;
        let types: Vec<_> = fields.iter().map(|field| self.field_type(field)).collect();
        let lists: Vec<_> = fields
            .iter()
            .zip(&types)
            .map(|(field, ty)| self.check_domain(field, ty.as_ref().ok()?).ok())
            .collect();
        self.number_variants(&types, &lists);
        for ((field, declared), listed) in fields.iter().zip(&types).zip(lists) {
            let (name, slot) = (plain(&field.name), self.game.schema.width());
            let is_turn = matches!(field.domain, Some((Domain::Turn(_), _)));
            let mut symbol =
                FieldSymbol { name, ty: None, slot, recoding: None, is_turn, listed: Vec::new() };
            let mut layout = schema::Field::new(&symbol.name, Layout::INT);
            if let Ok(declared) = declared {
                symbol.ty = self.resolve(declared, &field.ty).ok();
                self.lay_out(declared, &listed.unwrap_or_default(), &mut symbol, &mut layout);
            }
            if is_turn && self.game.turn.replace(slot).is_some() {
                self.error(
                    &field.name,
                    format!("only one field can have `#[turn]`; give `{}` `#[values]` instead", symbol.name),
                );
            }
            self.game
                .field_locations
                .push(field.domain.as_ref().map_or(field.name.span().into(), |(_, at)| *at));
            self.game.symbols.fields.push(symbol);
            self.game.schema.fields.push(layout);
        }
        if self.game.schema.width() > MAX_VALUES {
            self.error(
                &description.name,
                format!("a position can hold at most {MAX_VALUES} values; pack flags into integers"),
            );
        }
    }

    fn field_type(&mut self, field: &Field) -> Checked<Layout> {
        let declared = self.recorded(crate::types::read(&field.ty))?;
        let mut element = ungrouped_type(&field.ty);
        while let syn::Type::Array(array) = element {
            element = ungrouped_type(&array.elem);
        }
        if let syn::Type::Reference(_) = element {
            let message = format!(
                "the field `{}` cannot be a reference or a list; use an array, or make it a param",
                plain(&field.name)
            );
            return Err(self.error(&field.ty, message));
        }
        Ok(declared)
    }

    /// Requires the attribute that suits the field's type, and gives the variants that it lists.
    fn check_domain(&mut self, field: &Field, declared: &Layout) -> Checked<Vec<String>> {
        let (name, (dims, element)) = (plain(&field.name), declared.shape());
        let at = field.domain.as_ref().map_or(field.name.span().into(), |(_, at)| *at);
        let message = match (element, field.domain.as_ref().map(|(domain, _)| domain)) {
            (_, Some(Domain::Broken)) => return Err(Reported),
            (Layout::Int(_), None) if !self.game.schema.has_start => {
                format!(
                    "`{name}` needs a range, as in `#[range(0..=9)]`, unless a `start` clause says where play begins"
                )
            }
            (Layout::Int(_), None | Some(Domain::Range(_))) | (Layout::Bool, None) => {
                return Ok(Vec::new());
            }
            (ty @ Layout::Enum(_), None) => format!(
                "the macro cannot see inside `{ty}`; list the variants that `{name}` takes with `#[values(…)]`, or with `#[turn(…)]` if it says who moves; if it is an alias, write it out"
            ),
            (ty @ Layout::Enum(_), Some(Domain::Range(_))) => {
                format!(
                    "`#[range]` is for integers, but `{name}` is a `{ty}`; write an alias out as `u32` or the like, and give an enum `#[values(…)]`"
                )
            }
            (Layout::Enum(_), Some(Domain::Turn(_))) if !dims.is_empty() => {
                format!("`#[turn]` goes on a single enum, but `{name}` is an array")
            }
            (Layout::Enum(_), Some(Domain::Turn(players))) if players.len() != 2 => {
                "`#[turn]` lists exactly two players, as in `#[turn(X, O)]`".into()
            }
            (Layout::Enum(_), Some(Domain::Values(variants) | Domain::Turn(variants))) => {
                let names: Vec<String> = variants.iter().map(plain).collect();
                match (1..names.len()).find(|&at| names[..at].contains(&names[at])) {
                    Some(at) => {
                        return Err(self.error(&variants[at], format!("`{}` is listed twice", names[at])));
                    }
                    None if names.is_empty() => {
                        format!("`{name}` needs at least one variant, as in `#[values(Empty, X, O)]`")
                    }
                    None => return Ok(names),
                }
            }
            (_, Some(Domain::Turn(_))) => format!(
                "`#[turn]` needs an enum; declare `enum Player {{ A, B }}` and give `{name}` that type"
            ),
            (Layout::Bool, _) => {
                format!("a `bool` takes both values and needs no attribute; remove it from `{name}`")
            }
            _ => format!("`#[values]` is for enums; give the integer `{name}` a `#[range(…)]`"),
        };
        Err(self.report(at, message))
    }

    /// Gives each enum's variants their codes. The longest list sets the order, so its field needs no recoding.
    fn number_variants(&mut self, types: &[Checked<Layout>], lists: &[Option<Vec<String>>]) {
        let mut fields: Vec<_> = types.iter().zip(lists).collect();
        fields.sort_by_key(|(_, listed)| std::cmp::Reverse(listed.as_ref().map_or(0, Vec::len)));
        for (declared, listed) in fields {
            let Ok(Layout::Enum(known)) = declared.as_ref().map(|declared| declared.shape().1) else {
                continue;
            };
            let name = &known.name;
            let enums = &mut self.game.symbols.enums;
            let number = enums.iter().position(|known| known.name == *name).unwrap_or_else(|| {
                enums.push(EnumSymbol { name: name.clone(), variants: Vec::new(), is_broken: false });
                enums.len() - 1
            });
            enums[number].is_broken |= listed.is_none();
            for variant in listed.iter().flatten() {
                if !enums[number].variants.contains(variant) {
                    enums[number].variants.push(variant.clone());
                }
            }
        }
    }

    fn lay_out(
        &mut self,
        declared: &Layout,
        listed: &[String],
        symbol: &mut FieldSymbol,
        layout: &mut schema::Field,
    ) {
        let (dims, element) = declared.shape();
        match (element, symbol.ty.as_ref().map(Ty::innermost)) {
            (Layout::Int(_) | Layout::Bool, _) => layout.layout = declared.clone(),
            (Layout::Enum(known), Some(&Ty::Enum(number))) => {
                let mut names = self.game.symbols.enums[number].variants.clone();
                let code = |names: &[String], variant: &String| {
                    names.iter().position(|name| name == variant).unwrap_or(0) as i64
                };
                symbol.listed = listed.iter().map(|variant| code(&names, variant)).collect();
                let mut min = symbol.listed[0];
                // The slot must ascend as the list does. If the enum's codes do not, the field gets its own.
                if symbol.listed.windows(2).any(|pair| pair[1] != pair[0] + 1) {
                    let own: Vec<String> = listed
                        .iter()
                        .chain(names.iter().filter(|name| !listed.contains(name)))
                        .cloned()
                        .collect();
                    let on_load = self.table(own.iter().map(|variant| code(&names, variant)).collect());
                    let on_store = self.table(names.iter().map(|variant| code(&own, variant)).collect());
                    (symbol.recoding, names, min) = (Some(Recoding { on_load, on_store }), own, 0);
                }
                let names: Vec<&str> = names.iter().map(String::as_str).collect();
                let element = Layout::enumeration(&known.name, &names, min, min + listed.len() as i64 - 1);
                layout.layout = dims.into_iter().rfold(element, Layout::array);
            }
            _ => {}
        }
    }

    pub(super) fn check_ranges(&mut self, fields: &[Field]) {
        (self.game.ranges, ()) = self.in_section(Section::Setup("a range"), |checker| {
            let ty = Ty::Array(Box::new(Ty::Int), 2 * checker.game.schema.width());
            let var = checker.reserve("bounds", &ty);
            for (number, field) in fields.iter().enumerate() {
                let layout = &checker.game.schema.fields[number].layout;
                let size = layout.size();
                let first = checker.game.known_ranges.len() as i64;
                let (min, max) = layout.shape().1.limits();
                let whole = [Expr::Const(min), Expr::Const(max)];
                let bounds = match &field.domain {
                    Some((Domain::Range(range), _)) => checker.field_range(range).unwrap_or(whole),
                    _ => whole,
                };
                let known = |bound: &Expr, or| if let Expr::Const(known) = *bound { known } else { or };
                let range = (known(&bounds[0], min), known(&bounds[1], max));
                checker.game.known_ranges.extend(vec![range; size]);
                let bounds = bounds.map(|bound| checker.freeze(bound));
                checker.each_slot(size, |checker, slot| {
                    for (at, bound) in (2 * first..).zip(bounds.clone()) {
                        let at = Expr::offset(Expr::scale(slot.clone(), Expr::Const(2)), Expr::Const(at));
                        checker
                            .store(&Value::stored(ty.clone(), var).slot(at), Value::computed(Ty::Int, bound));
                    }
                });
            }
            checker.out.push(Stmt::Return(Expr::Whole(var)));
        });
    }

    fn field_range(&mut self, range: &syn::Expr) -> Checked<[Expr; 2]> {
        let syn::Expr::Range(range) = ungrouped(range) else {
            return Err(self.error(range, "`#[range]` takes a range, as in `#[range(0..=9)]`"));
        };
        let (min, end, is_inclusive) = self.range_bounds(range)?;
        Ok([
            min,
            if is_inclusive {
                end
            } else {
                Expr::apply(Operator::Sub, end, Expr::Const(1), self.site(Location::of(range)))
            },
        ])
    }
}
