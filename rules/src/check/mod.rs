//! Checking: types a [`Description`] and lowers it to the IR, in one pass.
//!
//! Lowering an expression appends the statements that it needs to the current block, and gives a value.
//! A mistake is recorded and abandons only its own statement or entry.

mod arrays;
mod builder;
mod calls;
mod control;
mod endings;
mod expression;
mod fields;
mod helpers;
mod methods;
mod moves;
mod names;
mod native;
mod operators;
mod params;
mod patterns;
mod positions;
mod queries;
mod reordering;
mod sequences;
mod stakes;
mod symmetry;
mod unsupported;
mod value;
mod verdicts;

pub(crate) use names::Symbols;
pub use queries::is_generated;

use crate::diagnostic::{Diagnostic, Location, plain};
use crate::game::Game;
use crate::ir::Stmt;
use crate::syntax::Description;
use names::{Context, Section};
use quote::ToTokens;

/// Proof that an error has been recorded.
#[derive(Debug, Clone, Copy)]
struct Reported;

type Checked<T> = Result<T, Reported>;

/// Who will solve the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The macro, for which a `const` table needs a default for each param.
    Macro,
    /// The command line, which can set params.
    Command,
    /// The command line, with starts of its own in place of the `start` clause.
    GivenStarts,
}

/// The limits that a description sets for its `const` table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Limits {
    pub max_positions: Option<u64>,
    pub max_steps: Option<u64>,
}

struct Checker<'g> {
    game: &'g mut Game,
    errors: Vec<Diagnostic>,
    /// The block being built.
    out: Vec<Stmt>,
    context: Context,
}

/// Checks a description. Its syntax errors come back with the rest.
pub fn check(description: &Description, purpose: Purpose) -> Result<(Game, Limits), Vec<Diagnostic>> {
    if let Some(refusal) = native::refusal(description, purpose) {
        return Err(vec![refusal]);
    }
    if description.is_uncheckable {
        return Err(description.errors.clone());
    }
    let clauses = &description.clauses;
    let mut game = Game { solitaire: clauses.solitaire.is_some(), most_parts: 1, ..Game::default() };
    game.schema.name = plain(&description.name);
    game.schema.has_start = clauses.start.is_some() || purpose == Purpose::GivenStarts;
    game.schema.grundy = clauses.grundy.is_some();
    game.sites.push(description.name.span().into());

    let mut checker = Checker::new(&mut game);
    checker.errors = description.errors.clone();
    checker.declare_kind(clauses);
    checker.declare_fields(description);
    checker.declare_params(clauses, purpose == Purpose::Macro && clauses.runtime_only.is_none());
    if clauses.native.is_some() {
        checker.check_ranges(&description.fields);
        checker.check_native(clauses);
        checker.check_symmetry(clauses);
    } else {
        checker.check_helpers(&clauses.helpers);
        checker.check_ranges(&description.fields);
        if purpose != Purpose::GivenStarts {
            checker.check_starts(&clauses.starts);
        }
        checker.check_moves(&clauses.moves);
        checker.check_endings(clauses);
        checker.check_symmetry(clauses);
        checker.check_answers(clauses);
    }
    let limits = Limits {
        max_positions: checker.limit(&clauses.max_positions),
        max_steps: checker.limit(&clauses.max_steps),
    };
    checker.finish()?;
    game.fingerprint = description.fingerprint();
    Ok((game, limits))
}

impl Game {
    /// Checks one more query, and gives its index in [`Game::queries`].
    pub fn add_query(&mut self, query: &syn::Expr) -> Result<usize, Vec<Diagnostic>> {
        let mut checker = Checker::new(self);
        checker.check_query(query);
        checker.finish()?;
        Ok(self.queries.len() - 1)
    }
}

impl<'g> Checker<'g> {
    fn new(game: &'g mut Game) -> Self {
        Self { game, errors: Vec::new(), out: Vec::new(), context: Context::new(Section::Constant) }
    }

    fn finish(mut self) -> Result<(), Vec<Diagnostic>> {
        const MAX_LOCALS: usize = 1 << 20;
        if self.game.variables.iter().map(|variable| variable.len.unwrap_or(1)).sum::<usize>() > MAX_LOCALS {
            let message = format!(
                "the rules hold more than {MAX_LOCALS} values in local variables; use fewer or smaller arrays"
            );
            self.report(self.game.sites[0], message);
        }
        if self.errors.is_empty() { Ok(()) } else { Err(self.errors) }
    }

    fn report(&mut self, location: Location, message: impl Into<String>) -> Reported {
        self.errors.push(Diagnostic { location, message: message.into() });
        Reported
    }

    fn error(&mut self, tokens: &dyn ToTokens, message: impl Into<String>) -> Reported {
        self.report(Location::of(tokens), message)
    }

    /// For a missing declaration, which is one mistake however often it shows.
    fn error_once(&mut self, tokens: &dyn ToTokens, message: String) -> Reported {
        if self.errors.iter().any(|error| error.message == message) {
            Reported
        } else {
            self.error(tokens, message)
        }
    }

    fn recorded<T>(&mut self, result: Result<T, Diagnostic>) -> Checked<T> {
        result.map_err(|error| self.report(error.location, error.message))
    }

    fn limit(&mut self, limit: &Option<syn::Expr>) -> Option<u64> {
        let limit = limit.as_ref()?;
        let value = self.constant(limit, &value::Ty::Int).ok()?;
        if value < 1 {
            self.error(limit, "a limit must be at least 1");
        }
        Some(value.unsigned_abs())
    }
}
