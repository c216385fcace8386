//! A game's functions, laid out as one program.

use super::assembler::{Assembler, Exit};
use super::record::Record;
use crate::footprint;
use crate::game::{Draw, Game, Move};
use crate::ir::{Site, Stmt};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::bytecode::{Address, Bytecode, Op, Register};
use foregone_engine::model::layout::Layout;
use foregone_engine::model::rules::ledger;
use std::ops::Range;

/// Where a run begins, and how many steps that is charged.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Entry {
    pub address: Address,
    pub cost: u32,
}

/// What an instruction is part of, which decides what a fault there means.
#[derive(Debug, Clone, Copy, Default)]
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
#[derive(Debug)]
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
        let mut judge = assembler.entry(|assembler| {
            assembler.block(&game.judge[..game.fit_check.start], &Exit::Halt, &mut |_| {});
            assembler.block(&game.judge[game.fit_check.end..], &Exit::Halt, &mut |_| {});
        });
        let leaves = game.schema.leaves();
        judge.cost += Self::STEPS_PER_INTEGER * leaves.iter().filter(|leaf| leaf.is_integer()).count() as u32;
        Some(Self { limits: leaves.iter().map(|leaf| leaf.limits()).collect(), judge })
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
#[derive(Debug)]
pub(crate) struct Grid {
    pub name: String,
    pub cell: Layout,
    /// Where the row and the column go.
    pub arguments: [Register; 2],
    pub entry: Entry,
}

/// A game as bytecode.
#[derive(Debug, Default)]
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
    pub(crate) range_count: usize,
    pub(crate) queries: Vec<Entry>,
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
        let judge = assembler.entry(|assembler| assembler.block(&game.judge, &Exit::Halt, &mut |_| {}));
        let stuck = assembler.entry(|assembler| assembler.block(&game.stuck, &Exit::Halt, &mut |_| {}));
        let weights =
            Weights { latest: (game.schema.width() + ledger::WEIGHT) as Register, total: assembler.fresh(1) };
        let moves = assembler.entry(|assembler| {
            game.moves
                .iter()
                .enumerate()
                .for_each(|(number, choice)| try_move(assembler, number, choice, weights))
        });
        let amount_loops = assembler.amount_loops();
        let worth = assembler.entry(|assembler| assembler.block(&game.worth, &Exit::Halt, &mut |_| {}));
        assembler.helpers();
        // Runs lie along one of the last slots, and long rules would make the expansion large for little gain.
        let has_runs = !game.schema.has_start
            && game.schema.kind.has_outcomes()
            && game.schema.leaves().iter().rev().take(5).any(|leaf| leaf.is_integer());
        // A grid round the starts of a wider game would be too large.
        let has_lines = !amount_loops.is_empty() && (!game.schema.has_start || game.schema.width() <= 6);
        let suits_runs = (has_runs || has_lines)
            && !game.schema.splits
            && game.schema.symmetry.is_none()
            && !game.schema.kind.has_chance();
        let run_solver_len = Some(assembler.here() as usize).filter(|&len| suits_runs && len <= 600);
        let shortcut = Shortcut::of(game, &mut assembler);
        let mut optional = |body: &Option<Vec<Stmt>>| {
            let body = body.as_ref()?;
            Some(assembler.entry(|assembler| assembler.block(body, &Exit::Halt, &mut |_| {})))
        };
        let guess = optional(&game.guess);
        let at_least = optional(&game.at_least);
        let ranges = assembler.entry(|assembler| assembler.block(&game.ranges, &Exit::Halt, &mut |_| {}));
        let starts = assembler.entry(|assembler| {
            for (number, start) in game.starts.iter().enumerate() {
                assembler.region = Region::Start(number);
                assembler.block(&start.walk, &Exit::Halt, &mut |assembler| {
                    assembler.emit(Op::Start(number as u32, start.is_generated))
                });
            }
        });
        let symmetries = game
            .symmetries
            .iter()
            .map(|body| assembler.entry(|assembler| assembler.block(body, &Exit::Halt, &mut |_| {})))
            .collect();
        let queries = game.queries.iter().map(|query| {
            assembler.entry(|assembler| {
                assembler.block(&query.setup, &Exit::Halt, &mut |_| {});
                assembler.block(&[Stmt::Return(query.holds.clone())], &Exit::Halt, &mut |_| {});
            })
        });
        let queries = queries.collect();
        let mut grids = Vec::new();
        for crate::game::Grid { name, cell, function } in &game.grids {
            let arguments = [0, 1].map(|at| assembler.register(function.arguments[at]));
            let entry =
                assembler.entry(|assembler| assembler.block(&function.body, &Exit::Halt, &mut |_| {}));
            grids.push(Grid { name: name.clone(), cell: cell.clone(), arguments, entry });
        }
        let binders = game
            .moves
            .iter()
            .map(|choice| choice.binders.iter().map(|&var| assembler.register(var)).collect())
            .collect();
        let width = game.schema.width();
        let call_depth = game.helpers.len();
        let range_count = 2 * game.schema.width();
        Self {
            width,
            call_depth,
            judge,
            shortcut,
            stuck,
            moves,
            starts,
            ranges,
            range_count,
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

/// The registers in which the weights of a move's results are added up.
#[derive(Clone, Copy)]
struct Weights {
    latest: Register,
    total: Register,
}

fn try_move(assembler: &mut Assembler<'_>, number: usize, choice: &Move, weights: Weights) {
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
