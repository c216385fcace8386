//! Checking: from a [`Description`] to the typed tree, with every error, and from there to a [`Game`].
//!
//! A mistake is recorded and abandons only its own statement or entry.

mod advice;
mod aggregates;
mod blocks;
mod calls;
mod clauses;
mod closures;
mod constants;
mod control;
mod expressions;
mod functions;
mod methods;
mod operators;
mod patterns;
mod places;
mod scope;
mod types;

pub use clauses::is_generated;

use crate::diagnostic::{Diagnostic, Location, plain};
use crate::game::Game;
use crate::lists::List;
use crate::lower;
use crate::syntax::{Description, Module};
use crate::tree::{Expr, Kind, Local, Tree, Ty};
use foregone_engine::support::lists::CollectVec;
use quote::ToTokens;
use scope::Scope;
use std::rc::Rc;

/// Proof that an error has been recorded.
#[derive(Clone, Copy)]
struct Reported;

type Checked<T> = Result<T, Reported>;

/// The type that the context expects. An expression need not turn out to have it.
type Hint = Option<Ty>;

/// Who will solve the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The macro, for which a `const` table needs a default for each param.
    Macro,
    /// The command line, which can set params.
    Command,
    /// The command line, with starts of its own in place of the `start` clause.
    GivenStarts,
}

/// What checking finds, whether or not the description is right.
pub struct Findings {
    /// If there are errors, only its params and the fields of its moves are of use.
    pub game: Game,
    pub symbols: Symbols,
    pub errors: Vec<Diagnostic>,
}

/// What is known of a game's declarations, which a later query may use.
#[derive(Default)]
pub struct Symbols {
    tree: Tree,
    items: Items,
}

/// What only checking needs to know of the declarations.
#[derive(Default)]
struct Items {
    /// The `#[game]` module round the game, which is empty if there is none.
    module: Rc<Module>,
    /// The enums and the `impl`s of the whole file, if that has been read.
    file: Option<Rc<Module>>,
    /// What the game's struct derives, as far as the macro sees.
    derives: Vec<String>,
    /// Each param, with its type unless that has an error.
    params: Vec<(String, Option<Ty>)>,
    /// For each of the tree's locals.
    variables: Vec<scope::Variable>,
    constants: Vec<constants::Symbol>,
    sources: Vec<functions::Source>,
    unchecked: Vec<closures::Unchecked>,
    usages: Vec<scope::Usage>,
    exits: Vec<control::Exit>,
    /// The types of fields that hold only the variants with these codes.
    listed: Vec<(Ty, Vec<usize>)>,
    needs: Vec<types::Need>,
    /// The numbers of the enums whose variants a field lists.
    listed_enums: Vec<usize>,
    /// The number of the `#[turn]` field.
    turn: Option<usize>,
    /// The tokens of the clauses.
    clauses: proc_macro2::TokenStream,
    is_native: bool,
    is_macro: bool,
    is_too_wide: bool,
}

struct Checker<'g> {
    game: &'g mut Game,
    tree: &'g mut Tree,
    items: &'g mut Items,
    scope: Scope,
    errors: Vec<Diagnostic>,
    /// Whether an entry has been left out, which must not pass without an error.
    has_dropped: bool,
    /// How many expressions have been checked, and how many are open.
    size: usize,
    depth: usize,
    /// How many changes to places, and calls of `split`, have been checked.
    effects: usize,
    splits: Vec<Location>,
    /// The sources being checked, from the outermost.
    open_functions: Vec<usize>,
    /// Likewise the structs, enums and aliases being read.
    open_types: Vec<String>,
}

/// Checks a description. Its syntax errors come back with the rest.
pub fn check(description: &Description, purpose: Purpose) -> Result<(Game, Symbols), Vec<Diagnostic>> {
    let Findings { game, symbols, errors } = examine(description, purpose);
    if errors.is_empty() { Ok((game, symbols)) } else { Err(errors) }
}

/// The same, keeping what is known of a faulty game.
pub fn examine(description: &Description, purpose: Purpose) -> Findings {
    let clauses = &description.clauses;
    let mut game = Game { solitaire: clauses.solitaire.is_some(), most_parts: 1, ..Game::default() };
    let mut symbols = Symbols::default();
    if let Some(refusal) = clauses::refusal_of_native(description, purpose) {
        return Findings { game, symbols, errors: vec![refusal] };
    }
    game.is_native = clauses.native.is_some();
    game.schema.name = plain(&description.name);
    game.schema.has_legal = clauses.legal.is_some();
    game.schema.has_start = clauses.start.is_some() || purpose == Purpose::GivenStarts;
    game.schema.grundy = clauses.grundy.is_some();
    game.sites.push(description.name.span().into());

    let mut checker = Checker::new(&mut game, &mut symbols);
    checker.errors = description.errors.clone();
    checker.items.module = description.module.clone();
    checker.items.file = description.file.clone();
    checker.items.derives = description.derives.clone();
    checker.description(description, purpose);
    let found = checker.finish();
    // A syntax error may have hidden a declaration, and then the mistakes that checking finds may be false.
    let errors = if description.is_uncheckable { description.errors.clone() } else { found };
    // Faulty tokens may be too deep to go through.
    if errors.is_empty() {
        game.fingerprint = description.fingerprint(&game.flipped_slots());
        game.schema.hints = crate::hints::of(clauses, &game);
        game.optimise(None);
    }
    Findings { game, symbols, errors }
}

impl Symbols {
    /// Checks one more query of their `game`, and gives its index in [`Game::queries`].
    pub fn add_query(&mut self, game: &mut Game, query: &syn::Expr) -> Result<usize, Vec<Diagnostic>> {
        let mut checker = Checker::new(game, self);
        if let Some(query) = checker.query(query) {
            checker.meet_needs();
            checker.tree.types.integers.settle();
            if checker.errors.is_empty() {
                checker.errors = lower::query(checker.tree, &query, checker.game);
            }
        }
        let errors = checker.finish();
        if errors.is_empty() { Ok(game.queries.len() - 1) } else { Err(errors) }
    }
}

impl<'g> Checker<'g> {
    fn new(game: &'g mut Game, Symbols { tree, items }: &'g mut Symbols) -> Self {
        Self {
            game,
            tree,
            items,
            scope: Scope::default(),
            errors: Vec::new(),
            has_dropped: false,
            size: 0,
            depth: 0,
            effects: 0,
            splits: Vec::new(),
            open_functions: Vec::new(),
            open_types: Vec::new(),
        }
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        if self.has_dropped && self.errors.is_empty() {
            let message = "this uses something of which a mistake has been reported before";
            self.report(self.game.sites[0], message);
        }
        self.items.needs.clear();
        self.errors
    }

    /// An entry of a clause, unless it has an error.
    fn kept<T>(&mut self, entry: Checked<T>) -> Option<T> {
        self.has_dropped |= entry.is_err();
        entry.ok()
    }

    fn report(&mut self, location: Location, message: impl Into<String>) -> Reported {
        let message = message.into();
        // A function that is checked at each call is blamed once.
        if !(self.scope.is_template && self.has_reported(&message)) {
            self.errors.push(Diagnostic { location, message });
        }
        Reported
    }

    fn has_reported(&self, beginning: &str) -> bool {
        self.errors.any(|error| error.message.starts_with(beginning))
    }

    /// For a mistake that is one however often it shows, such as a missing declaration.
    fn report_once(&mut self, location: Location, message: impl Into<String>) -> Reported {
        let message = message.into();
        if self.has_reported(&message) { Reported } else { self.report(location, message) }
    }

    /// Where `tokens` are. In the library that is where the user called it.
    fn locate(&self, tokens: &dyn ToTokens) -> Location {
        if let Some(call) = &self.scope.library { call.at } else { Location::of(tokens) }
    }

    fn error(&mut self, tokens: &dyn ToTokens, message: impl Into<String>) -> Reported {
        self.report(self.locate(tokens), message)
    }

    fn error_once(&mut self, tokens: &dyn ToTokens, message: impl Into<String>) -> Reported {
        self.report_once(self.locate(tokens), message)
    }

    fn recorded<T>(&mut self, result: Result<T, Diagnostic>) -> Checked<T> {
        match result {
            Ok(value) => Ok(value),
            Err(error) => Err(self.report_once(error.location, error.message)),
        }
    }

    /// Runs `check` only to see whether it passes.
    fn quietly<T>(&mut self, check: &mut dyn FnMut(&mut Self) -> Checked<T>) -> Option<T> {
        let reported = self.errors.len();
        let result = check(self);
        self.errors.truncate(reported);
        result.ok()
    }
}

fn unit(at: Location) -> Expr {
    Expr { kind: Kind::Compose(0, Vec::new(), None), ty: Ty::UNIT, at }
}

fn truth(holds: bool, at: Location) -> Expr {
    Expr { kind: Kind::Number(holds.into()), ty: Ty::BOOL, at }
}

fn local(local: Local, ty: Ty, at: Location) -> Expr {
    Expr { kind: Kind::Local(local), ty, at }
}

/// All of `results`, which have all been checked so that every mistake is reported.
fn all<T>(results: Vec<Checked<T>>) -> Checked<Vec<T>> {
    results.into_iter().try_collect_vec()
}
