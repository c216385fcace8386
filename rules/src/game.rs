//! A checked game.

use crate::diagnostic::Location;
use crate::ir::{Condition, Function, Site, Stmt, Var, Variable};
use foregone_engine::model::failure::Failure;
pub use foregone_engine::model::layout::Constant;
use foregone_engine::model::layout::{Field, Layout};
use foregone_engine::model::schema::Schema;
use foregone_engine::table::saved::Fingerprint;
use proc_macro2::{Ident, TokenStream};
use std::ops::Range;

/// A description that has passed the checker, with its rules lowered.
#[derive(Default)]
pub struct Game {
    pub schema: Schema,
    /// What saved tables know the rules by.
    pub fingerprint: Fingerprint,
    pub params: Vec<Param>,
    pub solitaire: bool,
    /// The limits that the description sets for its `const` table.
    pub max_positions: Option<u64>,
    pub max_steps: Option<u64>,
    /// Whether its moves are the user's own code.
    pub is_native: bool,
    /// Whether some move has `play_again()`.
    pub plays_again: bool,
    /// Whether a move may call `gain`.
    pub gains: bool,
    /// The slot of the `#[turn]` field.
    pub turn: Option<usize>,
    /// The most positions that one move leaves.
    pub most_parts: usize,
    /// The most values that one move draws.
    pub most_drawn: usize,
    pub variables: Vec<Variable>,
    /// Constant arrays.
    pub tables: Vec<Vec<i64>>,
    pub helpers: Vec<Function>,
    /// Returns the least and the greatest value of each slot.
    pub ranges: Vec<Stmt>,
    /// Bounds on those that hold for any params.
    pub known_ranges: Vec<(i64, i64)>,
    pub starts: Vec<Start>,
    /// Returns a `Status` by `legal`, the fields' types and `ends`.
    pub judge: Vec<Stmt>,
    /// The statements of `judge` that only test whether each slot fits its type.
    pub fit_check: Range<usize>,
    /// Returns a `Status`.
    pub stuck: Vec<Stmt>,
    /// Returns the score of a finished or stuck position, for the player to move.
    pub worth: Vec<Stmt>,
    /// Returns the value of the clause `guess`.
    pub guess: Option<Vec<Stmt>>,
    /// Likewise for `at_least`.
    pub at_least: Option<Vec<Stmt>>,
    pub moves: Vec<LoweredMove>,
    /// The bodies of the `symmetry` clause. Each changes the position and returns 0.
    pub symmetries: Vec<Vec<Stmt>>,
    pub symmetry_location: Option<Location>,
    /// The entries of `show`. Those of a `native` game are not lowered.
    pub grids: Vec<Grid>,
    /// Those of `answers` in order, then any added later.
    pub queries: Vec<Condition>,
    pub sites: Vec<Location>,
    /// Where each field's range, or else its name, is written.
    pub field_locations: Vec<Location>,
    /// How to name each enum that the rules know.
    pub enums: Vec<EnumName>,
    /// The `const`s of the module that have been worked out, for rustc to confirm.
    pub constants: Vec<ModuleConstant>,
    /// Likewise for the enums that are cast to integers.
    pub discriminants: Vec<Discriminants>,
    /// With `native` and `derive(FromStr)`, the fields of each move. One that the macro cannot see inside is [`Layout::Never`].
    pub native_binders: Vec<Vec<Field>>,
    /// And for what the rules take for granted of traits that they cannot see.
    pub assumptions: Vec<Assumption>,
    /// And for the variables that hide something.
    pub shadows: Vec<Shadow>,
    /// How many labels the rules have.
    pub label_count: usize,
}

/// An enum as the user's code names it.
pub struct EnumName {
    pub name: String,
    pub path: TokenStream,
    /// In the order of the enum's own codes. They have the user's spans.
    pub variants: Vec<Ident>,
}

/// A `const` of the game's module.
pub struct ModuleConstant {
    /// The type in whose `impl` it is.
    pub owner: Option<Ident>,
    pub name: Ident,
    pub ty: Layout,
    pub value: Constant,
}

/// What the variants of an enum are taken to be `as` integers.
pub struct Discriminants {
    pub name: String,
    /// In the order of the enum's own codes.
    pub numbers: Vec<i64>,
    /// Whether they come from a field's list, as opposed to the enum's declaration.
    pub is_assumed: bool,
    /// Of the first cast.
    pub location: Location,
}

/// Something about a struct or an enum that is out of the macro's sight.
pub struct Assumption {
    pub assumed: Assumed,
    pub layout: Layout,
    /// Of the first expression that relies on it.
    pub location: Location,
}

/// What is taken for granted of a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Assumed {
    /// If it has `PartialEq`, that is derived.
    DerivedEquality,
    /// If it has an order, that is derived, and is the one in which the fields list its variants.
    ListedOrder,
    /// It has no `Ord`.
    NoOrd,
}

/// A variable that hides another of its name, a field or a param.
pub struct Shadow {
    pub(crate) variable: usize,
    pub declared: Ident,
    /// The names that are taken to mean it.
    pub uses: Vec<Ident>,
}

/// One param.
pub struct Param {
    pub name: String,
    /// [`Layout::Never`] in a faulty game, if it could not be read.
    pub ty: Layout,
    pub default: Option<Constant>,
}

/// One entry of `show`.
pub struct Grid {
    /// Empty if it has none.
    pub name: String,
    pub cell: Layout,
    /// Takes a row and a column, and returns a [`Sample`](foregone_engine::model::board::Sample).
    pub function: Function,
}

/// One entry of `start`.
pub struct Start {
    /// Sets the position and offers it, any number of times.
    pub walk: Vec<Stmt>,
    /// Whether it has `for`, so that an illegal result is skipped.
    pub is_generated: bool,
    pub location: Location,
}

/// One entry of `moves`.
pub struct LoweredMove {
    /// One for each slot of the move's [fields](Schema::binders).
    pub binders: Vec<Var>,
    /// The parts of the guard that use no binder. If they are false the walk is skipped. If they fault
    /// it is not, and `guard` holds them again in their written order.
    pub gate: Option<Condition>,
    /// Binds the binders and offers the move, for each combination.
    pub walk: Vec<Stmt>,
    /// How many binders nest their loops in `walk`.
    pub depth: usize,
    pub guard: Option<Condition>,
    /// What is drawn once the guard holds.
    pub draw: Option<Draw>,
    /// Changes the position and the ledger, and returns the code of an `Effect`.
    pub body: Vec<Stmt>,
    /// An array that `walk` declares, in which `body` keeps work from one turn to the next.
    pub kept: Option<Var>,
    pub location: Location,
}

impl LoweredMove {
    /// One variable for each slot that it draws.
    pub fn drawn(&self) -> &[Var] {
        if let Some(draw) = &self.draw { &draw.binders } else { &[] }
    }
}

/// The `chance` binders of a move.
pub struct Draw {
    pub fields: Vec<Field>,
    /// One for each slot of those.
    pub binders: Vec<Var>,
    /// Binds them and offers the body, for each combination. Its loops are numbered from 0.
    pub walk: Vec<Stmt>,
    /// How many binders nest their loops in `walk`.
    pub depth: usize,
    /// The check that fails if the weights add up to 0.
    pub check: u32,
    pub site: Site,
}

impl Game {
    /// Whether two players take turns, so that a distance can be counted in the winner's own moves.
    pub fn alternates(&self) -> bool {
        !self.solitaire && !self.plays_again
    }

    /// The slots that hold a position and every part of a move, or its ledger.
    pub fn frame(&self) -> usize {
        self.ledger().end
    }

    /// Those in which a move notes what it gains and draws. A game may have none.
    pub fn ledger(&self) -> Range<usize> {
        let start = self.schema.width() * self.most_parts;
        start..start + self.schema.kind.ledger_size(self.most_drawn)
    }

    /// The row of the params' defaults.
    pub fn default_params(&self) -> Result<Vec<i64>, Failure> {
        Constant::row(self.params.iter().filter_map(|param| param.default.as_ref()))
    }
}
