//! The clauses of a description, in the order in which they are checked.

mod effects;
mod endings;
mod fields;
mod layouts;
mod moves;
mod native;
mod params;
mod queries;
mod symmetry;

pub use effects::EFFECTS;
pub use native::refusal as refusal_of_native;
pub use queries::{is_generated, is_query, names as query_names};

use super::scope::Section;
use super::{Checked, Checker, Purpose};
use crate::lists::{List, PushSome};
use crate::lower;
use crate::syntax::{self, Clauses, Description};
use crate::tree::{Expr, Form, Grid, Rules};
use crate::types::IntType;
use foregone_engine::model::rules::is_precision;

impl Checker<'_> {
    pub(super) fn description(&mut self, description: &Description, purpose: Purpose) {
        let clauses = &description.clauses;
        self.items.is_native = clauses.native.is_some();
        self.items.is_macro = purpose == Purpose::Macro;
        for clause in &description.written.clauses {
            self.items.clauses.extend(clause.clone());
        }
        self.declare_position(description);
        self.declare_constants(&clauses.constants);
        self.declare_kind(clauses);
        let domains = self.declare_fields(description);
        self.declare_params(clauses, purpose == Purpose::Macro && clauses.runtime_only.is_none());

        let mut rules = Rules::default();
        if clauses.native.is_none() {
            self.declare_binder_enums(&clauses.moves);
            self.check_helpers(&clauses.helpers);
        }
        let ranges = self.check_ranges(&domains);
        let mut binders = Vec::new();
        if clauses.native.is_some() {
            self.check_native(clauses);
        } else {
            // Even starts that are replaced show what the fields must be able to hold.
            self.check_starts(&clauses.starts, &mut rules);
            if purpose == Purpose::GivenStarts {
                rules.starts.clear();
            }
            binders = self.check_moves(&clauses.moves, &mut rules);
            self.check_endings(clauses, &mut rules);
            self.check_symmetry_bodies(clauses, &mut rules);
            self.check_answers(clauses, &mut rules);
            self.check_show(&clauses.grids, &mut rules);
        }
        self.check_guidance(clauses, &mut rules);
        self.game.max_positions = self.limit(&clauses.max_positions);
        self.game.max_steps = self.limit(&clauses.max_steps);

        self.meet_needs();
        self.tree.types.integers.settle();
        rules.ranges = self.kept(ranges).unwrap_or_default();
        self.lay_out(description, &domains, &mut rules);
        self.lay_out_binders(&binders);
        self.export_enums();
        // Lowering has mistakes of its own to find, but only in rules whose position is known.
        if self.tree.types.fields().all(|field| field.ty.is_some())
            && self.game.schema.width() > 0
            && !self.items.is_too_wide
        {
            self.errors.append(&mut lower::rules(self.tree, &rules, self.game));
        }
        self.check_symmetry(clauses);
    }

    /// Settles which kind of value the game has.
    fn declare_kind(&mut self, clauses: &Clauses) {
        let kind = clauses.kind();
        self.game.schema.kind = kind;
        self.game.gains = kind.is_scored();
        self.game.schema.solitaire = clauses.solitaire.is_some();
        if let Some(written) = &clauses.precision {
            let number = match crate::types::ungrouped(written) {
                syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Float(number), .. }) => {
                    number.base10_parse().ok()
                }
                syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => number.base10_parse().ok(),
                _ => None,
            };
            self.game.schema.precision = number.filter(|&precision| is_precision(precision));
            if self.game.schema.precision.is_none() {
                self.error(written, "`precision` is a number above 0, as in `precision = 1e-12`");
            } else if !kind.has_chance() {
                let message = "`precision` bounds the error of expectations, but no move has a `chance` binder, so every value is exact; remove it";
                self.error(written, message);
            }
        }
        let Some(grundy) = clauses.grundy else { return };
        if kind.is_scored() {
            let message =
                "`grundy` is for games that the last mover wins, but this one is `scored`; remove one";
            self.report(grundy, message);
        } else if let Some(choice) = clauses.moves.find(|choice| !choice.draws.is_empty()) {
            let name = crate::diagnostic::plain(&choice.draws[0].name);
            self.report(grundy, format!("`grundy` is for games without chance, but `{name}` is a `chance` binder; solve it without `grundy`"));
        }
    }

    /// `guess` and `at_least`, which only a search reads.
    fn check_guidance(&mut self, clauses: &Clauses, rules: &mut Rules) {
        if let (Some(bound), None) = (&clauses.at_least, clauses.solitaire) {
            self.error(bound, "`at_least` bounds what a puzzle still needs; add the `solitaire` clause, or for two players write `guess`");
        }
        if clauses.native.is_none() {
            rules.guess = self.guidance(&clauses.guess);
            rules.at_least = self.guidance(&clauses.at_least);
        }
    }

    fn guidance(&mut self, written: &Option<syn::Expr>) -> Option<Expr> {
        let written = written.as_ref()?;
        self.enter(Section::Condition);
        let value = self.integer(written);
        self.kept(value)
    }

    fn check_show(&mut self, grids: &[syntax::Grid], rules: &mut Rules) {
        for written in grids {
            self.enter(Section::Condition);
            let grid = self.grid(written);
            rules.grids.push_some(self.kept(grid));
        }
    }

    fn grid(&mut self, written: &syntax::Grid) -> Checked<Grid> {
        let sizes: [Expr; 2] = [self.integer(&written.rows)?, self.integer(&written.columns)?];
        let cell_type = self.tree.types.unknown();
        let closure = self.tree.types.add(Form::Function, &[sizes[0].ty, sizes[1].ty, cell_type]);
        let cell = self.typed(&written.cell, closure)?;
        let types = &self.tree.types;
        let shown = if matches!(types.form(cell_type), Form::Option | Form::Extreme) {
            types.inner(cell_type)
        } else {
            cell_type
        };
        if types.layout(shown).is_group() || !types.is_storable(shown) || types.form(shown) == Form::Option {
            let found = types.describe(cell_type);
            let message = format!(
                "a cell is a `char`, an integer, a `bool`, an enum or an `Option` of one, not {found}"
            );
            return Err(self.report(cell.at, message));
        }
        Ok(Grid { name: written.title(), sizes, cell, cell_type })
    }

    fn limit(&mut self, limit: &Option<syn::Expr>) -> Option<u64> {
        let limit = limit.as_ref()?;
        self.enter(Section::Constant);
        let ty = self.tree.types.declared(IntType::U64);
        let crate::game::Constant::Scalar(bits) = self.constant(limit, ty, "limit").ok()? else {
            return None;
        };
        if bits == 0 {
            self.error(limit, "a limit must be at least 1");
        }
        Some(bits as u64)
    }
}
