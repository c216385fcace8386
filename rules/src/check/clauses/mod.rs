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
use super::{Checked, Checker, Limits, Purpose};
use crate::lower;
use crate::syntax::{self, Clauses, Description};
use crate::tree::{Expr, Form, Grid, Rules};
use crate::types::IntType;
use foregone_engine::model::rules::is_precision;
use quote::ToTokens;

impl Checker<'_> {
    pub(super) fn description(&mut self, description: &Description, purpose: Purpose) -> Limits {
        let clauses = &description.clauses;
        self.items.is_native = clauses.native.is_some();
        self.items.is_macro = purpose == Purpose::Macro;
        self.items.clauses = description.written.clauses.iter().cloned().collect();
        self.declare_position(description);
        self.declare_constants(&clauses.constants);
        self.declare_kind(clauses);
        let domains = self.declare_fields(description);
        self.declare_params(clauses, purpose == Purpose::Macro && clauses.runtime_only.is_none());

        let mut rules = Rules::default();
        if clauses.native.is_none() {
            let binders = clauses.moves.iter().flat_map(|choice| choice.binders.iter().chain(&choice.draws));
            let sequences = binders.map(|binder| binder.values.to_token_stream()).collect();
            self.declare_binder_enums(sequences, self.items.clauses.clone());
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
        let limits = Limits {
            max_positions: self.limit(&clauses.max_positions),
            max_steps: self.limit(&clauses.max_steps),
        };

        self.meet_needs();
        self.tree.types.integers.settle();
        rules.ranges = self.kept(ranges).unwrap_or_default();
        self.lay_out(description, &domains, &mut rules);
        self.lay_out_binders(&binders);
        self.export_enums();
        // Lowering has mistakes of its own to find, but only in rules whose position is known.
        if self.tree.types.named[0].variants[0].members.iter().all(|field| field.ty.is_some())
            && self.game.schema.width() > 0
            && !self.items.is_too_wide
        {
            let errors = lower::rules(&self.tree, &rules, self.game);
            self.errors.extend(errors);
        }
        self.check_symmetry(clauses);
        limits
    }

    /// Settles which kind of value the game has.
    fn declare_kind(&mut self, clauses: &Clauses) {
        let kind = clauses.kind();
        self.game.schema.kind = kind;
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
            self.report(
                grundy,
                "`grundy` is for games that the last mover wins, but this one is `scored`; remove one",
            );
        } else if let Some(draw) = clauses.moves.iter().find_map(|choice| choice.draws.first()) {
            let name = crate::diagnostic::plain(&draw.name);
            self.report(grundy, format!("`grundy` is for games without chance, but `{name}` is a `chance` binder; solve it without `grundy`"));
        }
    }

    /// `guess` and `at_least`, which only a search reads.
    fn check_guidance(&mut self, clauses: &Clauses, rules: &mut Rules) {
        if let (Some(bound), None) = (&clauses.at_least, clauses.solitaire) {
            self.error(bound, "`at_least` bounds what a puzzle still needs; add the `solitaire` clause, or for two players write `guess`");
        }
        for (written, checked) in
            [(&clauses.guess, &mut rules.guess), (&clauses.at_least, &mut rules.at_least)]
        {
            if let (Some(written), None) = (written, clauses.native) {
                self.enter(Section::Condition);
                let value = self.integer(written);
                *checked = self.kept(value);
            }
        }
    }

    fn check_show(&mut self, grids: &[syntax::Grid], rules: &mut Rules) {
        for written in grids {
            self.enter(Section::Condition);
            let grid = self.grid(written);
            rules.grids.extend(self.kept(grid));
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
            return Err(self.report(
                cell.at,
                format!(
                    "a cell is a `char`, an integer, a `bool`, an enum or an `Option` of one, not {found}"
                ),
            ));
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
