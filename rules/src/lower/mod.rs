//! Lowering: from the typed tree to the IR.
//!
//! Lowering an expression appends the statements that it needs to the current block, and gives a [`Value`]. Only a
//! place gives a value that lies in something that may yet be assigned. Code that cannot be reached is not lowered.

mod access;
mod builder;
mod calls;
mod clauses;
mod comparing;
mod constants;
mod control;
mod expressions;
mod holders;
mod joins;
mod numbers;
mod patterns;
mod primitives;
mod sequences;
mod storing;
mod value;

pub(crate) use clauses::{query, rules};
pub(crate) use constants::evaluate;

use crate::diagnostic::{Diagnostic, Location};
use crate::game::Game;
use crate::ir::{Stmt, Var};
use crate::lists::List;
use crate::tree::{Local, Tree};
use foregone_engine::support::lists::sum;
use value::Value;

/// Control does not come back from what was lowered: it jumps, faults, or has been refused.
#[derive(Clone, Copy)]
struct Diverges;

type Lowered<T> = Result<T, Diverges>;

struct Lowerer<'g> {
    tree: &'g Tree,
    game: &'g mut Game,
    errors: Vec<Diagnostic>,
    /// The block being built.
    out: Vec<Stmt>,
    frame: Frame,
    /// For each label, how many jumps leave its block.
    jumps: Vec<usize>,
    /// The variables that the IR assigns only while their value is being made.
    settled: Vec<bool>,
    instances: Vec<calls::Instance>,
    /// The functions of the tree that are being made functions of the IR.
    open: Vec<usize>,
    /// Whether a verdict with a score has been lowered.
    has_scores: bool,
    /// How many assignments have been lowered.
    assignments: usize,
    /// How many expressions have been lowered, and how many are open.
    size: usize,
    depth: usize,
}

/// What belongs to one function of the IR.
#[derive(Default)]
struct Frame {
    locals: Vec<(Local, Value)>,
    joins: Vec<joins::Join>,
    position: Position,
    /// In a move's body, the variable that `play_again()` sets.
    effect: Option<Var>,
    /// Whether a verdict stands for its score, as opposed to its `Status`.
    wants_worth: bool,
    /// In a function of the tree, what it returns.
    results: Option<calls::Results>,
    /// The longest chain of calls from here.
    call_depth: usize,
}

/// What is known of the position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Position {
    /// It stays as it is, but may be part-way through a move.
    #[default]
    Fixed,
    /// It stays as it is, and each field fits its type.
    Sound,
    /// It may change, but for the turn.
    Changing,
    /// All of it may change.
    Free,
}

impl<'g> Lowerer<'g> {
    fn new(tree: &'g Tree, game: &'g mut Game) -> Self {
        Self {
            tree,
            settled: vec![false; game.variables.len()],
            jumps: vec![0; game.label_count],
            game,
            errors: Vec::new(),
            out: Vec::new(),
            frame: Frame::default(),
            instances: Vec::new(),
            open: Vec::new(),
            has_scores: false,
            assignments: 0,
            size: 0,
            depth: 0,
        }
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        const MAX_LOCALS: usize = 1 << 20;
        self.game.label_count = self.jumps.len();
        let variables = &self.game.variables;
        if sum(0..variables.len(), &|var| variables[var].len.unwrap_or(1)) > MAX_LOCALS {
            let message = format!(
                "the rules hold more than {MAX_LOCALS} values in local variables; use fewer or smaller arrays"
            );
            self.refuse(self.game.sites[0], &message);
        }
        self.errors
    }

    /// Reports what has a type, but no form in the IR. Code may be lowered many times, and is blamed once.
    fn refuse(&mut self, location: Location, message: &str) -> Diverges {
        if !self.errors.any(|error| error.message == message) {
            self.errors.push(Diagnostic { location, message: message.into() });
        }
        Diverges
    }

    /// Runs `lower` as a function of its own, and gives its statements.
    fn function(&mut self, position: Position, lower: &mut dyn FnMut(&mut Self) -> Lowered<()>) -> Vec<Stmt> {
        let outer = std::mem::replace(&mut self.frame, Frame { position, ..Frame::default() });
        self.frame.locals.push((Local::POSITION, self.position()));
        let statements = self.block(lower);
        self.frame = outer;
        statements
    }
}
