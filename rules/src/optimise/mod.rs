//! Makes the IR quicker to run. Values, faults and the order of faults stay as they are.

mod expressions;
mod facts;
mod folder;
mod hoisting;
mod intervals;

pub use folder::{Effort, Folder, Scope};

use crate::game::{Game, LoweredMove};
use crate::ir::{Condition, Stmt};
use foregone_engine::model::interval::Interval;

impl Game {
    /// Rewrites the functions that solvers run. With a row of `params`, they then hold for only those.
    pub fn optimise(&mut self, params: Option<&[i64]>) {
        let mut helpers = std::mem::take(&mut self.helpers);
        let mut moves = std::mem::take(&mut self.moves);
        let limits = self.slot_limits();
        let mut folder = Folder::new(self.scope(params), Effort::Modest);
        for helper in &mut helpers {
            helper.body = folder.function(&helper.body, &[]);
        }
        for choice in &mut moves {
            fold_move(&mut folder, choice, &limits);
        }
        let mut symmetries = Vec::new();
        for body in &self.symmetries {
            symmetries.push(folder.function(body, &[]));
        }
        let mut judge = folder.function(&self.judge[..self.fit_check.start], &[]);
        let fit_start = judge.len();
        folder.block(&self.judge[self.fit_check.clone()], &mut judge);
        let fit_end = judge.len();
        folder.block(&self.judge[self.fit_check.end..], &mut judge);

        self.judge = judge;
        self.fit_check = fit_start..fit_end;
        self.symmetries = symmetries;
        self.helpers = helpers;
        for choice in &mut moves {
            hoisting::keep_opening(self, choice);
        }
        self.moves = moves;
    }

    /// What this game's statements refer to.
    pub fn scope<'g>(&'g self, params: Option<&'g [i64]>) -> Scope<'g> {
        let frame = self.frame();
        Scope { variables: &self.variables, tables: &self.tables, helpers: &self.helpers, params, frame }
    }

    /// The values of each slot's type. Moves are tried only in positions that fit them.
    pub fn slot_limits(&self) -> Vec<Interval> {
        let mut limits = Vec::new();
        for leaf in &self.schema.leaves() {
            let (min, max) = leaf.limits();
            limits.push(Interval { min, max });
        }
        limits
    }
}

fn fold_move(folder: &mut Folder<'_>, choice: &mut LoweredMove, limits: &[Interval]) {
    folder.begin(limits);
    if let Some(gate) = &mut choice.gate {
        fold_condition(folder, gate);
    }
    choice.walk = folder.walk(&choice.walk, &choice.binders);
    if let Some(guard) = &mut choice.guard {
        fold_condition(folder, guard);
    }
    if let Some(draw) = &mut choice.draw {
        draw.walk = folder.walk(&draw.walk, &draw.binders);
    }
    choice.body = folder.function(&choice.body, limits);
}

fn fold_condition(folder: &mut Folder<'_>, condition: &mut Condition) {
    let mut setup: Vec<Stmt> = Vec::new();
    folder.block(&condition.setup, &mut setup);
    *condition = Condition { setup, holds: folder.expr(&condition.holds).0 };
}
