//! The clauses `moves` and `start`, with their binders.

use crate::check::operators::junction_parts;
use crate::check::scope::{Meaning, Role, Section};
use crate::check::{Checked, Checker, Reported, all};
use crate::diagnostic::{Location, plain};
use crate::lists::{List, PushSome};
use crate::syntax;
use crate::tokens::mentions;
use crate::tree::{Binder, CheckedMove, Edge, Expr, Form, Kind, Primitive, Rules, Start, Ty};
use crate::types::{CHAR, IntType, Layout, ungrouped};
use foregone_engine::model::layout::Field;
use foregone_engine::support::lists::sum;
use quote::ToTokens;

/// Each binder nests a loop.
const MAX_BINDERS: usize = 32;

/// The fields of a move, each with its type if that is known.
pub type Fields = Vec<(String, Option<Ty>)>;

/// How many of the expressions after which nothing more of `body` runs are calls of `split`.
fn final_splits(body: &Expr) -> usize {
    match &body.kind {
        Kind::Block(statements) => match &statements[..] {
            [.., last, Expr { kind: Kind::Compose(..), .. }] | [.., last] => final_splits(last),
            [] => 0,
        },
        Kind::If(arms) => sum(0..arms.len(), &|arm| final_splits(&arms[arm].1)),
        Kind::Match(_, arms, _) => sum(0..arms.len(), &|arm| final_splits(&arms[arm].1)),
        Kind::Labelled(_, inner) => final_splits(inner),
        other => matches!(other, Kind::Primitive(Primitive::Split, _)).into(),
    }
}

impl Checker<'_> {
    pub(super) fn check_starts(&mut self, starts: &[syntax::Start], rules: &mut Rules) {
        for start in starts {
            self.enter(Section::Setup("a start"));
            let binders = self.binders(&start.binders, &mut None);
            let position = self.whole_position(&start.position);
            let start = binders.and_then(|binders| Ok(Start { binders, position: position? }));
            rules.starts.push_some(self.kept(start));
        }
    }

    /// The position that `written` gives.
    pub(super) fn whole_position(&mut self, written: &syn::Expr) -> Checked<Expr> {
        let ty = self.items.variables[0].ty;
        let value = self.value(written, Some(ty))?;
        if self.tree.types.flow(value.ty, ty) {
            return Ok(value);
        }
        let names = self.member_names(ty, 0).join(": …, ");
        Err(self.report(value.at, format!("expected a position, as in `Self {{ {names}: … }}`")))
    }

    pub(super) fn declare_move(&mut self, written: &syntax::Move) {
        let name = plain(&written.name);
        if self.game.schema.moves.contains(&name) {
            self.error(&written.name, format!("the move `{name}` is declared twice; rename one"));
        }
        self.game.schema.moves.push(name);
        let mut earlier = Vec::new();
        for ident in &written.binder_names() {
            let name = plain(ident);
            let other = match () {
                () if earlier.contains(&name) => "another binder",
                () if self.items.is_native => "",
                () if self.field(&name).is_some() => "a field",
                () if self.param(&name).is_some() => "a param",
                () => "",
            };
            if !other.is_empty() {
                self.error(ident, format!("the binder `{name}` has the name of {other}; rename it"));
            }
            earlier.push(name);
        }
    }

    pub(super) fn check_moves(&mut self, moves: &[syntax::Move], rules: &mut Rules) -> Vec<Fields> {
        let mut binders = Vec::new();
        for written in moves {
            self.enter(Section::Condition);
            self.declare_move(written);
            let reported = self.errors.len();
            let mut fields = Some(Vec::new());
            let choice = self.check_move(written, &mut fields);
            // Of a move with a syntax error, only the types of the binders are wanted.
            if written.body.is_none() {
                self.errors.truncate(reported);
            }
            binders.push(fields.unwrap_or_default());
            rules.moves.push_some(self.kept(choice));
        }
        binders
    }

    pub(super) fn lay_out_binders(&mut self, moves: &[Fields]) {
        let types = &self.tree.types;
        let field = |(name, ty): &(String, Option<Ty>)| {
            Field::new(name, ty.map_or(Layout::Never, |ty| types.layout(ty)))
        };
        self.game.schema.binders = moves.mapped(|fields| fields.mapped(field));
    }

    fn check_move(&mut self, written: &syntax::Move, fields: &mut Option<Fields>) -> Checked<CheckedMove> {
        let binders = self.binders(&written.binders, fields);
        let body = written.body.as_ref().ok_or(Reported)?;
        self.scope.undrawn = written.binder_names()[written.field_names().len()..].mapped(|name| plain(name));
        let guard = self.guard(written);
        self.scope.undrawn.clear();
        let draws = self.binders(&written.draws, &mut Some(Vec::new()));

        self.scope.section = Section::Body(!written.draws.is_empty());
        self.splits.clear();
        let end = self.exit(Ty::UNIT);
        self.scope.returns = Some(end);
        let location = Location { first: written.name.span(), last: syntax::last_span(body) };
        let body = self.typed(body, Ty::UNIT);
        let body = self.ending_at(end, body)?;
        if final_splits(&body) != self.splits.len() {
            return Err(self.report(self.splits[0], "`split` must be the last statement of a move"));
        }
        Ok(CheckedMove {
            binders: binders?,
            draws: draws?,
            guard: guard?,
            body,
            may_play_again: self.usage().plays_again,
            location,
        })
    }

    /// The parts of a move's guard, each with whether it uses no binder. All from the first `let` on are one part.
    fn guard(&mut self, written: &syntax::Move) -> Checked<Vec<(Expr, bool)>> {
        let Some(guard) = &written.guard else { return Ok(Vec::new()) };
        let names = written.field_names().mapped(|name| plain(name));
        let names = names.mapped(String::as_str);
        let mut parts = Vec::new();
        let mut chain = Vec::new();
        for part in junction_parts(guard, false) {
            if matches!(ungrouped(part), syn::Expr::Let(_)) || !chain.is_empty() {
                chain.push(self.condition(part));
            } else {
                let is_early = !names.is_empty() && !mentions(part.to_token_stream(), &names);
                parts.push(self.condition(part).map(|part| (part, is_early)));
            }
        }
        let (mut parts, chain) = (all(parts)?, all(chain)?);
        if let Some(at) = chain.first().map(|first| first.at) {
            parts.push((Expr { kind: Kind::Junction(false, chain), ty: Ty::BOOL, at }, false));
        }
        Ok(parts)
    }

    /// The binders of a start, or those of a move, whose names are appended to its `fields`.
    fn binders(&mut self, written: &[syntax::Binder], fields: &mut Option<Fields>) -> Checked<Vec<Binder>> {
        if let Some(extra) = written.get(MAX_BINDERS) {
            let message = format!("there can be at most {MAX_BINDERS} binders in a row");
            return Err(self.error(&extra.name, message));
        }
        all(written.mapped(|binder| self.binder(binder, fields)))
    }

    fn binder(&mut self, written: &syntax::Binder, fields: &mut Option<Fields>) -> Checked<Binder> {
        let values =
            self.value(&written.values, None).and_then(|values| self.sequence(values, Primitive::Items));
        let declared = written.ty.as_ref().map(|ty| self.read_type(ty));
        let item = self.item_of(&values);
        let ty = item.and_then(|item| {
            self.binder_type(item, declared.transpose()?, fields.is_some(), &written.values)
        });
        let reading = self.pattern(&written.pattern, ty, false);
        let mut outcome = match (&reading, ty) {
            (Ok(reading), Ok(ty)) => self.refuse_refutable(&written.pattern, reading, ty),
            _ => Err(Reported),
        };
        let mut names = Vec::new();
        for ident in &written.names {
            let name = plain(ident);
            let bound = if let Ok(reading) = &reading { &reading.names[..] } else { &[] };
            let variable = bound.find(|(own, _)| own == ident).map(|found| found.1);
            let mut own = declared.and_then(Result::ok).filter(|_| written.names.len() == 1);
            if let Some(variable) = variable {
                let ty = self.items.variables[variable.0].ty;
                if fields.is_some() || declared.is_some() && self.tree.types.node(ty).is_some() {
                    names.push((variable, ty, ident.span().into()));
                }
                if fields.is_some() {
                    self.items.variables[variable.0].role = Role::Binder;
                    let checked = self.check_field_of_move(&name, ty, &written.values);
                    own = checked.ok().map(|()| ty);
                    outcome = outcome.and(checked);
                }
            } else if reading.is_ok() && fields.is_some() {
                outcome =
                    Err(self.error_once(&written.pattern, "a binder has the name of a constant; rename it"));
            }
            if let Some(fields) = fields {
                // A binder that takes another's name may stand for either.
                if self.field(&name).or(self.param(&name)).is_some() {
                    self.scope.add(name.clone(), Meaning::Broken);
                }
                fields.push((name, own));
            }
        }
        outcome?;
        Ok(Binder { pattern: self.test_of(reading?), values: values?, names })
    }

    /// The type that a binder has, where its sequence has items of the type `item`.
    fn binder_type(
        &mut self,
        item: Ty,
        declared: Option<Ty>,
        is_of_move: bool,
        written: &syn::Expr,
    ) -> Checked<Ty> {
        let types = &mut self.tree.types;
        let item = types.referent(item);
        match (declared, types.node(item)) {
            (Some(ty), _) if types.flow(item, ty) => Ok(ty),
            (Some(ty), _) => {
                Err(self.mismatch(&Expr { ty: item, ..crate::check::unit(self.at(written)) }, ty))
            }
            (None, Some(node)) if is_of_move && types.int_type(item) != CHAR => {
                let ty = types.declared(IntType::I64);
                let edge = if types.integers.known(node).is_none() { Edge::Flow } else { Edge::Converted };
                types.connect(item, ty, edge);
                Ok(ty)
            }
            (None, _) => {
                for inner in types.inside(item) {
                    match types.node(inner) {
                        // The field of a move has one type, whatever the body does with it.
                        Some(node) if is_of_move && types.integers.known(node).is_none() => {
                            let wide = types.declared(IntType::I64);
                            types.connect(inner, wide, Edge::Flow);
                        }
                        _ => types.prefer(inner, IntType::I64),
                    }
                }
                Ok(item)
            }
        }
    }

    fn check_field_of_move(&mut self, name: &str, ty: Ty, written: &syn::Expr) -> Checked<()> {
        let types = &self.tree.types;
        let is_unfit = |&inner: &Ty| {
            matches!(types.form(inner), Form::Array | Form::Reverse)
                || types.int_type(inner) == CHAR
                || types.is_unit(inner)
        };
        if types.inside(ty).any(is_unfit) || !types.is_storable(ty) || self.has_holes(ty) {
            let message = format!(
                "a binder becomes a field of the move, but `{name}` would be {}; bind an index, or take it apart with a pattern",
                types.describe(ty)
            );
            return Err(self.error(written, message));
        }
        self.check_exposed(ty, self.at(written), "a move")
    }
}
