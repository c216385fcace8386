//! Finds what each lane of a run holds, and where its moves lead.

use crate::model::bytecode::Bytecode;
use crate::model::rules::Status;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::successors::Best;
use crate::solve::tracer::{Linear, Pause, Tracer};
use crate::space::build::{Grid, Space};
use alloc::vec;
use alloc::vec::Vec;

/// What one lane of a run holds.
#[derive(Clone, Copy)]
pub(super) enum Content {
    /// Every cell has this outcome or mark.
    Same(Standing),
    /// So many of the tracer's `moves` decide, with the rank of the best move that finishes the game.
    Moves { count: usize, best_finish: u64 },
    /// A move leads to the side that is not done. The run is one step long.
    Knot,
}

/// A move from each step `s` of a run to the place `target + stride * (s - source)`.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub source: i64,
    pub target: i64,
    pub stride: i64,
    pub keeps_turn: bool,
}

/// How the grid is swept.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// The slot that changes along a run.
    pub slot: usize,
    /// The combinations of the slots after it. A *step* of a run is one place in each lane.
    pub lanes: usize,
    /// The steps in one row.
    pub row: usize,
    pub descends: bool,
}

#[derive(Clone)]
pub(super) struct Follower<'g> {
    grid: &'g Grid,
    pub course: Course,
    pub tracer: Tracer,
    position: Vec<i64>,
    /// The lanes of the last run, in ascending order.
    pub contents: Vec<Content>,
    /// Their moves that do not finish the game.
    pub moves: Vec<Move>,
}

impl<'g> Follower<'g> {
    pub fn new(code: Bytecode<'_>, params: Vec<i64>, grid: &'g Grid, course: Course) -> Self {
        // Each amount is a move of its own here.
        let tracer = Tracer::new(Bytecode { amount_loops: &[], ..code }, params, &grid.bounds().slots);
        let position = vec![0; grid.axes.len()];
        Self { grid, course, tracer, position, contents: Vec::new(), moves: Vec::new() }
    }

    /// Traces the run of up to `room` steps that begins at `step`, and gives its length. `None` on a mistake.
    pub fn trace(&mut self, step: usize, room: usize) -> Option<usize> {
        let Course { slot, lanes, descends, .. } = self.course;
        let direction = if descends { -1 } else { 1 };
        self.tracer.begin(room);
        self.contents.clear();
        self.moves.clear();
        for place in step * lanes..(step + 1) * lanes {
            self.grid.position(place, &mut self.position);
            self.tracer.enter(&self.position, slot, direction);
            let content = match self.tracer.status(self.tracer.judge)? {
                Status::Open => {
                    self.follow_moves(step, Linear::rising(place as i64, direction * lanes as i64))?
                }
                status => Content::Same(Standing::of(status)),
            };
            self.contents.push(content);
        }
        Some(self.tracer.extent.last_step as usize + 1)
    }

    /// `source` is the place of the open position at `step`.
    fn follow_moves(&mut self, step: usize, source: Linear) -> Option<Content> {
        let tracer = &mut self.tracer;
        let first = self.moves.len();
        let mut address = tracer.moves;
        let mut finish = Best::NONE;
        let mut is_knot = false;
        while let Pause::Offer(effect) = tracer.run(&mut address)? {
            if finish.include(Standing::of(tracer.status(tracer.judge)?), effect.keeps_turn()) {
                let target = tracer.place()?;
                is_knot |= match self.course.descends {
                    true => !tracer.extent.less(source, target),
                    false => !tracer.extent.less(target, source),
                };
                self.moves.push(Move {
                    source: step as i64,
                    target: target.value,
                    stride: target.per_step * source.per_step.signum(),
                    keeps_turn: effect.keeps_turn(),
                });
            }
            tracer.restore();
        }
        let count = self.moves.len() - first;
        if count > 0 && !finish.wins_at_once() {
            if is_knot {
                tracer.extent.last_step = 0;
                return Some(Content::Knot);
            }
            return Some(Content::Moves { count, best_finish: finish.rank() });
        }
        self.moves.truncate(first);
        Some(Content::Same(if finish.has_move {
            finish.standing()
        } else {
            Standing::of(tracer.status(tracer.stuck)?)
        }))
    }
}
