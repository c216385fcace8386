//! Checking: types a [`Description`] and lowers it to the IR, in one pass.
//!
//! Lowering an expression appends the statements that it needs to the current block, and gives a value.
//! A mistake is recorded and abandons only its own statement or entry.

mod access;
mod adapters;
mod aggregates;
mod assignment;
mod binders;
mod builder;
mod calls;
mod closures;
mod comparing;
mod constants;
mod consumers;
mod control;
mod coverage;
mod declared;
mod endings;
mod enums;
mod evaluation;
mod expression;
mod fields;
mod guidance;
mod helpers;
mod inference;
mod inlining;
mod integers;
mod jumps;
mod macros;
mod matching;
mod methods;
mod moves;
mod names;
mod native;
mod operators;
mod options;
mod params;
mod patterns;
mod positions;
mod queries;
mod ranges;
mod reordering;
mod resuming;
mod sequences;
mod show;
mod slices;
mod stakes;
mod storing;
mod symmetry;
mod typing;
mod unsupported;
mod value;
mod verdicts;
mod widths;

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
    /// How many assignments the user's code has made so far.
    assignments: usize,
    /// For each block that jumps may leave, those that have.
    arrivals: Vec<Vec<jumps::Arrival>>,
    trial: Option<inference::Trial>,
    /// How deep the expression being lowered lies.
    depth: usize,
    /// How many pieces of code that may be lowered again it lies in.
    repetitions: usize,
    /// How much has been lowered inside such pieces.
    expanded: usize,
    /// The helpers being checked or inlined, from the outermost.
    open_helpers: Vec<usize>,
    /// Likewise the structs and aliases being read.
    open_types: Vec<String>,
    /// Whether the fields are being declared, so that an unknown type is taken to be an outside enum.
    takes_new_enums: bool,
    is_native: bool,
    /// The names of the params, before they are declared.
    param_names: Vec<String>,
    /// The `!`s that are yet to be lowered, and whose results an `&` masks.
    masked_flips: Vec<*const syn::ExprUnary>,
}

/// What checking finds, whether or not the description is right.
pub struct Findings {
    /// If there are errors, only its params and the fields of its moves are of use.
    pub game: Game,
    pub limits: Limits,
    pub errors: Vec<Diagnostic>,
}

/// Checks a description. Its syntax errors come back with the rest.
pub fn check(description: &Description, purpose: Purpose) -> Result<(Game, Limits), Vec<Diagnostic>> {
    let Findings { game, limits, errors } = examine(description, purpose);
    if errors.is_empty() { Ok((game, limits)) } else { Err(errors) }
}

/// The same, keeping what is known of a faulty game.
pub fn examine(description: &Description, purpose: Purpose) -> Findings {
    let clauses = &description.clauses;
    let mut game = Game { solitaire: clauses.solitaire.is_some(), most_parts: 1, ..Game::default() };
    if let Some(refusal) = native::refusal(description, purpose) {
        return Findings { game, limits: Limits::default(), errors: vec![refusal] };
    }
    game.symbols.module = description.module.clone();
    game.symbols.file = description.file.clone();
    game.symbols.derives = description.derives.clone();
    game.schema.name = plain(&description.name);
    game.schema.has_legal = clauses.legal.is_some();
    game.schema.has_start = clauses.start.is_some() || purpose == Purpose::GivenStarts;
    game.schema.grundy = clauses.grundy.is_some();
    game.sites.push(description.name.span().into());

    let mut checker = Checker::new(&mut game);
    checker.errors = description.errors.clone();
    checker.is_native = clauses.native.is_some();
    checker.param_names = clauses.params.iter().map(|param| plain(&param.name)).collect();
    checker.declare_constants(&clauses.constants);
    checker.declare_kind(clauses);
    checker.declare_fields(description);
    checker.declare_params(clauses, purpose == Purpose::Macro && clauses.runtime_only.is_none());
    if clauses.native.is_some() {
        checker.check_ranges(&description.fields);
        checker.check_native(clauses);
        checker.check_symmetry(clauses);
    } else {
        let binders = clauses.moves.iter().flat_map(|choice| choice.binders.iter().chain(&choice.draws));
        let sequences = binders.map(|binder| binder.values.to_token_stream()).collect();
        checker.declare_binder_enums(sequences, &description.written.clauses.iter().cloned().collect());
        checker.check_helpers(&clauses.helpers);
        checker.check_ranges(&description.fields);
        if purpose != Purpose::GivenStarts {
            checker.check_starts(&clauses.starts);
        }
        checker.check_moves(&clauses.moves);
        checker.check_endings(clauses);
        checker.check_symmetry(clauses);
        checker.check_answers(clauses);
        checker.check_show(&clauses.grids);
    }
    checker.check_guidance(clauses);
    let limits = Limits {
        max_positions: checker.limit(&clauses.max_positions),
        max_steps: checker.limit(&clauses.max_steps),
    };
    checker.export_enums();
    let found = checker.finish().err().unwrap_or_default();
    // A syntax error may have hidden a declaration, and then the mistakes that checking finds may be false.
    let errors = if description.is_uncheckable { description.errors.clone() } else { found };
    // Faulty tokens may be too deep to go through.
    if errors.is_empty() {
        game.fingerprint = description.fingerprint();
        game.schema.hints = crate::hints::of(clauses, &game);
        game.optimise(None);
    }
    Findings { game, limits, errors }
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
        Self {
            game,
            errors: Vec::new(),
            out: Vec::new(),
            context: Context::default(),
            assignments: 0,
            arrivals: Vec::new(),
            trial: None,
            depth: 0,
            repetitions: 0,
            expanded: 0,
            open_helpers: Vec::new(),
            open_types: Vec::new(),
            takes_new_enums: false,
            is_native: false,
            param_names: Vec::new(),
            masked_flips: Vec::new(),
        }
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
        let message = message.into();
        if self.repetitions == 0 || !self.has_reported(&message) {
            self.errors.push(Diagnostic { location, message });
        }
        Reported
    }

    fn has_reported(&self, message: &str) -> bool {
        self.errors.iter().any(|error| error.message == message)
    }

    /// For a mistake that is one however often it shows, such as a missing declaration.
    fn report_once(&mut self, location: Location, message: String) -> Reported {
        self.repeating(|checker| checker.report(location, message))
    }

    fn error(&mut self, tokens: &dyn ToTokens, message: impl Into<String>) -> Reported {
        self.report(Location::of(tokens), message)
    }

    fn error_once(&mut self, tokens: &dyn ToTokens, message: String) -> Reported {
        self.report_once(Location::of(tokens), message)
    }

    fn recorded<T>(&mut self, result: Result<T, Diagnostic>) -> Checked<T> {
        result.map_err(|error| self.report(error.location, error.message))
    }

    fn limit(&mut self, limit: &Option<syn::Expr>) -> Option<u64> {
        let limit = limit.as_ref()?;
        let value = self.constant_integer(limit).ok()?;
        if value < 1 {
            self.error(limit, "a limit must be at least 1");
        }
        Some(value.unsigned_abs())
    }
}
