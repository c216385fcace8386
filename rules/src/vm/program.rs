//! A game's functions, laid out as one program.

use super::assembler::{Assembler, Exit};
use super::record::Record;
use crate::footprint;
use crate::game::{Draw, Game, LoweredMove};
use crate::ir::{Question, Site, Stmt};
use crate::lists::List;
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::bytecode::{Address, Bytecode, Op, Register};
use foregone_engine::model::layout::Layout;
use foregone_engine::model::rules::ledger;
use foregone_engine::support::lists::sum;
use std::ops::Range;

/// Where a run begins, and how many steps that is charged.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub address: Address,
    pub cost: u32,
}

/// What an instruction is part of, which decides what a fault there means.
#[derive(Clone, Copy, Default)]
pub(crate) enum Region {
    #[default]
    Other,
    /// A fault is ignored, and the run goes on from here.
    Gate(Address),
    /// The binders of this move are being bound.
    Walk(usize),
    /// This move is being tried, with all its binders bound.
    Bound(usize),
    /// The body of this move is running, with its `chance` binders drawn.
    Drawn(usize),
    Start(usize),
}

/// A way to judge a position that is known to fit its types.
pub(crate) struct Shortcut {
    /// The least and the greatest value of each slot's type.
    limits: Vec<(i64, i64)>,
    pub judge: Entry,
}

impl Shortcut {
    const LEAST_WIDTH: usize = 8;
    /// Steps follow time, and this is about what a solver spends on copying, testing and packing one.
    const STEPS_PER_INTEGER: u32 = 6;

    fn of(game: &Game, assembler: &mut Assembler<'_>) -> Option<Self> {
        if game.schema.width() < Self::LEAST_WIDTH || game.fit_check.is_empty() {
            return None;
        }
        let mut judge =
            assembler.function(&[&game.judge[..game.fit_check.start], &game.judge[game.fit_check.end..]]);
        let leaves = game.schema.leaves();
        judge.cost +=
            Self::STEPS_PER_INTEGER * sum(0..leaves.len(), &|slot| leaves[slot].is_integer().into()) as u32;
        Some(Self { limits: leaves.mapped(|leaf| leaf.limits()), judge })
    }

    #[inline(always)]
    pub fn suits(&self, position: &[i64]) -> bool {
        let limits = self.limits.as_slice();
        let mut slot = 0;
        while slot < limits.len() && limits[slot].0 <= position[slot] && position[slot] <= limits[slot].1 {
            slot += 1;
        }
        slot == limits.len()
    }
}

/// One grid of `show`.
pub(crate) struct Grid {
    pub name: String,
    pub cell: Layout,
    /// Where the row and the column go.
    pub arguments: Vec<Register>,
    pub entry: Entry,
}

/// A game as bytecode.
#[derive(Default)]
pub struct Program {
    pub(crate) ops: Vec<Op>,
    /// For each instruction.
    pub(crate) origins: Vec<(Region, Site)>,
    pub(crate) register_count: usize,
    pub(crate) constants: Vec<(Register, i64)>,
    pub(crate) width: usize,
    /// How deep calls can go.
    pub(crate) call_depth: usize,
    pub(crate) judge: Entry,
    /// For a wide position, whose types take long to test here.
    pub(crate) shortcut: Option<Shortcut>,
    pub(crate) stuck: Entry,
    pub(crate) worth: Entry,
    pub(crate) guess: Option<Entry>,
    pub(crate) at_least: Option<Entry>,
    pub(crate) moves: Entry,
    pub(crate) starts: Entry,
    pub(crate) ranges: Entry,
    pub(crate) queries: Vec<Entry>,
    /// What each `Ask` asks.
    pub(crate) questions: Vec<Question>,
    pub(crate) symmetries: Vec<Entry>,
    pub(crate) grids: Vec<Grid>,
    /// The registers of each move's binders.
    pub(crate) binders: Vec<Vec<Register>>,
    pub(crate) record: Record,
    /// The weight of the results of the current move, the one on offer included.
    pub(crate) total: Register,
    /// How many instructions the run solver needs, if it could help.
    pub(crate) run_solver_len: Option<usize>,
    /// As in [`Bytecode`].
    pub(crate) amount_loops: Vec<Address>,
    /// For each move, a run of slots that it neither reads nor writes.
    pub ignored_slots: Vec<Range<usize>>,
}

impl Program {
    /// Compiles `game` with the queries that it has so far.
    pub fn compile(game: &Game) -> Self {
        let mut assembler = Assembler::new(game);
        let judge = assembler.function(&[&game.judge]);
        let stuck = assembler.function(&[&game.stuck]);
        let weights =
            Weights { latest: (game.schema.width() + ledger::WEIGHT) as Register, total: assembler.fresh(1) };
        let first = assembler.here();
        for (number, choice) in game.moves.iter().enumerate() {
            try_move(&mut assembler, number, choice, weights);
        }
        let moves = assembler.entry(first);
        let amount_loops = assembler.amount_loops();
        let worth = assembler.function(&[&game.worth]);
        assembler.helpers();
        // Long rules would make the expansion large for little gain.
        let run_solver_len = Some(assembler.here() as usize)
            .filter(|&len| len <= 600 && suits_tracer(game, !amount_loops.is_empty()));
        let shortcut = Shortcut::of(game, &mut assembler);
        let guess = game.guess.as_ref().map(|body| assembler.function(&[body]));
        let at_least = game.at_least.as_ref().map(|body| assembler.function(&[body]));
        let ranges = assembler.function(&[&game.ranges]);
        let first = assembler.here();
        for (number, start) in game.starts.iter().enumerate() {
            assembler.region = Region::Start(number);
            assembler.block(&start.walk, &Exit::Halt, &mut |assembler| {
                assembler.emit(Op::Start(number as u32, start.is_generated))
            });
        }
        let starts = assembler.entry(first);
        let symmetries = game.symmetries.mapped(|body| assembler.function(&[body]));
        let queries = game
            .queries
            .mapped(|query| assembler.function(&[&query.setup, &[Stmt::Return(query.holds.clone())]]));
        let grids = game.grids.mapped(|crate::game::Grid { name, cell, function }| Grid {
            name: name.clone(),
            cell: cell.clone(),
            arguments: function.arguments.mapped(|&var| assembler.register(var)),
            entry: assembler.function(&[&function.body]),
        });
        let binders = game.moves.mapped(|choice| choice.binders.mapped(|&var| assembler.register(var)));
        Self {
            width: game.schema.width(),
            call_depth: game.helpers.len(),
            judge,
            shortcut,
            stuck,
            moves,
            starts,
            ranges,
            queries,
            symmetries,
            grids,
            binders,
            worth,
            guess,
            at_least,
            record: Record::of(game),
            total: weights.total,
            run_solver_len,
            amount_loops,
            ignored_slots: footprint::ignored_slots(game),
            ..assembler.finish()
        }
    }

    /// The part that the run solver needs, if this game could suit it.
    pub fn bytecode(&self) -> Option<Bytecode<'_>> {
        Some(Bytecode {
            ops: &self.ops[..self.run_solver_len?],
            register_count: self.register_count,
            constants: &self.constants,
            judge: self.judge.address,
            stuck: self.stuck.address,
            worth: self.worth.address,
            moves: self.moves.address,
            amount_loops: &self.amount_loops,
        })
    }
}

/// Whether a solver that traces bytecode could serve `game`, which may have binders that are amounts.
fn suits_tracer(game: &Game, has_amounts: bool) -> bool {
    let schema = &game.schema;
    // Runs lie along one of the last slots.
    let leaves = schema.leaves();
    let last = &leaves[leaves.len().saturating_sub(5)..];
    let has_runs = !schema.has_start && schema.kind.has_outcomes() && last.any(|leaf| leaf.is_integer());
    // A grid round the starts of a wider game would be too large.
    let has_lines = has_amounts && (!schema.has_start || schema.width() <= 6);
    (has_runs || has_lines) && !schema.splits && schema.symmetry.is_none() && !schema.kind.has_chance()
}

/// The registers in which the weights of a move's results are added up.
#[derive(Clone, Copy)]
struct Weights {
    latest: Register,
    total: Register,
}

fn try_move(assembler: &mut Assembler<'_>, number: usize, choice: &LoweredMove, weights: Weights) {
    let done = assembler.label();
    if let Some(gate) = &choice.gate {
        let walk = assembler.label();
        assembler.region = Region::Gate(walk);
        assembler.unless(gate, done);
        assembler.place(walk);
    }
    assembler.region = Region::Walk(number);
    assembler.block(&choice.walk, &Exit::Halt, &mut |assembler| {
        assembler.region = Region::Bound(number);
        let skip = assembler.label();
        if let Some(guard) = &choice.guard {
            assembler.unless(guard, skip);
        }
        match &choice.draw {
            Some(draw) => try_results(assembler, number, draw, &choice.body, weights),
            None => assembler.block(&choice.body, &Exit::Offer(number as u32, skip), &mut |_| {}),
        }
        assembler.place(skip);
        assembler.region = Region::Walk(number);
    });
    assembler.place(done);
}

fn try_results(assembler: &mut Assembler<'_>, number: usize, draw: &Draw, body: &[Stmt], weights: Weights) {
    let zero = assembler.constant(0);
    assembler.emit(Op::Set(weights.total, zero));
    assembler.block(&draw.walk, &Exit::Halt, &mut |assembler| {
        assembler.region = Region::Drawn(number);
        let next = assembler.label();
        let add = Op::Apply(weights.total, Operator::Add, weights.total, weights.latest);
        assembler.block(body, &Exit::Result(number as u32, next, add, draw.site), &mut |_| {});
        assembler.place(next);
        assembler.region = Region::Bound(number);
    });
    let least = assembler.constant(1);
    let greatest = assembler.constant(i64::MAX);
    assembler.emit_at(Op::Within(weights.total, least, greatest, draw.check), draw.site);
}
