//! Best moves, rated moves and lines, with ties broken as a table breaks them.

use super::scale::{Bracket, UNSOLVABLE, overflow};
use super::store::{Register, hash};
use super::terrain::Branches;
use super::{Inquiry, Result, share};
use crate::model::failure::Problem;
use crate::model::rules::Tuning;
use crate::support::memory;
use crate::value::{Cell, makes_progress};
use alloc::vec::Vec;

/// A move, and the position after it.
#[derive(Debug, Clone)]
pub struct Turn {
    /// Its place among the available moves, in declaration order.
    pub number: usize,
    pub position: Vec<i64>,
}

impl Turn {
    #[inline]
    pub(super) fn of(moves: &Branches, at: usize, width: usize) -> Self {
        Self { number: at, position: moves.position(at, width).into() }
    }
}

/// The notes of the positions that the search for a circle has met.
const ON_PATH: i64 = 0;
const CLEARED: i64 = 1;

/// A position that the search for a circle has come to.
struct Station {
    position: Vec<i64>,
    score: i64,
    /// Whether those that came after it are its moves.
    is_on_path: bool,
}

impl<R: Tuning> Inquiry<'_, R> {
    /// The move that a table would call best.
    pub fn best_move(&mut self, position: &[i64]) -> Result<Option<Turn>> {
        self.choose(position).map_err(|failure| self.explained(failure, position))
    }

    /// The cell of what each available move gives the mover.
    pub fn rated(&mut self, position: &[i64]) -> Result<Vec<Cell>> {
        let moves = self.moves(position)?;
        let mut rated = Vec::new();
        for at in 0..moves.list.len() {
            memory::push(&mut rated, self.given(position, &moves, at)?)?;
        }
        Ok(rated)
    }

    /// The same for the one with this `number`.
    pub fn rate(&mut self, position: &[i64], number: usize) -> Result<Cell> {
        let moves = self.moves(position)?;
        self.given(position, &moves, number)
    }

    fn given(&mut self, position: &[i64], moves: &Branches, at: usize) -> Result<Cell> {
        let next = moves.position(at, position.len());
        let value = self.exact(next).map_err(|failure| self.explained(failure, next))?;
        let given = self.scale.given(moves.list[at].passage(), value);
        if self.scale.overflows(0, given) {
            return Err(self.guide().blame(overflow(), position, moves.list[at].number));
        }
        Ok(self.scale.cell(given))
    }

    /// Each best move from `position` on, until play finishes or a move returns to an earlier position.
    pub fn line(&mut self, position: &[i64]) -> Result<Vec<Turn>> {
        let mut line: Vec<Turn> = Vec::new();
        let mut seen = Register::default();
        self.assess(position)?;
        loop {
            let last = if let Some(turn) = line.last() { &turn.position } else { position };
            if seen.number(&self.searcher.terrain.key(last), 0)? < line.len() {
                return Ok(line);
            }
            let Some(turn) = self.best_move(last)? else { return Ok(line) };
            memory::push(&mut line, turn)?;
        }
    }

    /// Fails unless every value in the table follows from the moves of its position, as these rules make them.
    pub fn test_table(&mut self) -> Result<()> {
        let Some(table) = self.table else { return Ok(()) };
        let mut position = alloc::vec![0; self.searcher.terrain.width];
        let mut moves = self.searcher.branches();
        let mut scan = table.scan();
        let mut next = 0;
        while let Some(place) = scan.seek(next, &mut position) {
            next = place + 1;
            self.watch.count(self.rules, 0)?;
            // The table is never asked about a position that is illegal or finished.
            if self.guide().judge(&position)?.is_none_or(Bracket::is_exact) {
                continue;
            }
            let stuck = self.guide().expand(&position, &mut moves)?;
            let mut best = Bracket::exactly(stuck.unwrap_or(i64::MIN));
            for branch in &moves.list {
                let given = self.scale.given_within(branch.passage(), branch.after);
                best = Bracket { low: best.low.max(given.low), high: best.high.max(given.high) };
            }
            // Other params may have made a way out of a circle that these do not.
            if !best.is_exact() || self.scale.read(scan.cell(place)) != Some(best.low) || table.has_ranks() {
                let reason = "has other values with these params than in the table that the search was given; solve that for the same params";
                return Err(Problem::Unsupported(reason).into());
            }
        }
        Ok(())
    }

    /// The available moves of a legal position, with the positions after them as the rules leave them.
    pub(super) fn moves(&mut self, position: &[i64]) -> Result<Branches> {
        let mut moves = self.searcher.branches();
        if !self.assess(position)?.is_exact() {
            self.guide().list_all(position, &mut moves)?;
        }
        Ok(moves)
    }

    /// Lists the moves of an open position as a walk sees them, and gives its value if it is stuck.
    pub(super) fn expand(&mut self, position: &[i64], moves: &mut Branches) -> Result<Option<i64>> {
        self.watch.count(self.rules, 1)?;
        self.guide().expand(position, moves)
    }

    /// Whether the move `at` gives `value`, which is the best that any gives. It must, if it `is_last` to be tried.
    pub(super) fn is_best(&mut self, moves: &Branches, at: usize, value: i64, is_last: bool) -> Result<bool> {
        let passage = moves.list[at].passage();
        let needed = self.scale.value_after(passage, value);
        let (next, mut known) = self.recall(moves.position(at, self.searcher.terrain.width))?;
        if is_last {
            self.remember(&next, Bracket::exactly(needed))?;
            return Ok(true);
        }
        if passage.keeps_turn {
            known.high = known.high.min(needed);
        } else {
            known.low = known.low.max(needed);
        }
        let threshold = self.scale.threshold_after(passage, value);
        let asked = self.known;
        let known = self.narrow(&next, known, Some(threshold));
        self.known = asked;
        Ok((known?.low >= threshold) == passage.keeps_turn)
    }

    pub(super) fn choose(&mut self, position: &[i64]) -> Result<Option<Turn>> {
        let moves = self.moves(position)?;
        if moves.list.is_empty() {
            return Ok(None);
        }
        let value = self.exact(position)?;
        if value == UNSOLVABLE {
            return Ok(None);
        }
        let mut may_circle = false;
        for branch in &moves.list {
            may_circle |= self.scale.may_stall(value, branch.gain) && !branch.after.is_exact();
        }
        let rank = if may_circle && moves.list.len() > 1 { self.rank(position, value)? } else { 0 };
        for at in 0..moves.list.len() {
            let turn = Turn::of(&moves, at, position.len());
            if self.is_best(&moves, at, value, at + 1 == moves.list.len())?
                && (rank == 0 || makes_progress(rank, self.known_rank(&turn.position)?.unwrap_or(0)))
            {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }

    /// The rank of a position in the table or among those solved whole.
    fn known_rank(&mut self, position: &[i64]) -> Result<Option<i64>> {
        let terrain = &self.searcher.terrain;
        let mut least = position.to_vec();
        if let Some(folder) = &terrain.folder
            && (terrain.merges || self.table.is_some())
        {
            folder.least(self.rules, &mut least)?;
        }
        if let Some(table) = self.table
            && table.find(&least).is_some()
        {
            return Ok(Some(table.rank(&least)));
        }
        let rank = self.searcher.whole.rank(&terrain.key(if terrain.merges { &least } else { position }));
        // These are above every rank in the table, which never leads to them.
        Ok(rank.map(|rank| if rank == 0 { 0 } else { rank + (1 << 32) }))
    }

    /// The rank of an open position, which is 0 if its first best move will do.
    fn rank(&mut self, position: &[i64], value: i64) -> Result<i64> {
        if let Some(rank) = self.known_rank(position)? {
            return Ok(rank);
        }
        let asked = self.known;
        let (own, _) = self.recall(position)?;
        let mut met = core::mem::take(&mut self.searcher.cleared);
        let circles = self.first_moves_circle(&own, value, &mut met);
        if matches!(circles, Ok(false)) {
            self.searcher.cleared = met;
        }
        let ranked = circles.and_then(|circles| if circles { self.rank_whole(&own) } else { Ok(value) });
        self.known = asked;
        ranked?;
        Ok(self.known_rank(position)?.unwrap_or(0))
    }

    /// Whether play can circle if whoever is ahead always takes the first best move, and the other any.
    fn first_moves_circle(&mut self, position: &[i64], score: i64, met: &mut Register) -> Result<bool> {
        let mut moves = self.searcher.branches();
        let mut pending = Vec::from([Station { position: position.to_vec(), score, is_on_path: false }]);
        while let Some(Station { position, score, is_on_path }) = pending.pop() {
            let key = self.searcher.terrain.key(&position);
            if let Some(number) = met.find(&key, hash(&key)) {
                if is_on_path {
                    met.set_note(number, CLEARED);
                } else if met.note(number) == ON_PATH {
                    return Ok(true);
                }
                continue;
            }
            if met.bytes_with(1) > self.searcher.limits.firm_share(share::CLEARED)
                && met.len() > 2 * pending.len()
            {
                *met = Register::default();
                for station in &pending {
                    if station.is_on_path {
                        met.number(&self.searcher.terrain.key(&station.position), ON_PATH)?;
                    }
                }
            }
            met.number(&key, ON_PATH)?;
            self.expand(&position, &mut moves)?;
            memory::push(&mut pending, Station { position, score, is_on_path: true })?;
            let is_ahead = score >= self.scale.success();
            for at in 0..moves.list.len() {
                let branch = moves.list[at];
                // Between two players, no cycle has a move that gains.
                let may_circle = !branch.after.is_exact() && (self.scale.is_puzzle || branch.gain == 0);
                if (may_circle || is_ahead)
                    && self.is_best(&moves, at, score, is_ahead && at + 1 == moves.list.len())?
                {
                    if may_circle {
                        let position = moves.position(at, self.searcher.terrain.width).to_vec();
                        let score = self.scale.value_after(branch.passage(), score);
                        memory::push(&mut pending, Station { position, score, is_on_path: false })?;
                    }
                    if is_ahead {
                        break;
                    }
                }
            }
        }
        Ok(false)
    }
}
