//! A fast path for games with `start` in which a position is always reached after the same number of
//! moves, as when each move fills a square.
//!
//! Such a game falls into layers, and moves lead only to the next. So only one layer at a time needs a hash
//! table, and the rest take no more than their keys and cells. Moves are kept only while they are few: otherwise
//! the way back lists them again, except for positions that were seen to win at once.
//!
//! This gives up if a position is in two layers, if a key needs more than one word, on a mistake in the
//! rules, and at the limits of positions and memory.

mod backwards;
mod directory;
mod forwards;
mod judging;
mod moves;
mod regions;

use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::solve::outcomes::work::{Work, given_up};
use crate::solve::valuation::Solved;
use crate::space::build::Lister;
use crate::space::keys::{Coder, sort};
use crate::space::symmetry::Folder;
use alloc::vec::Vec;
use core::ops::Range;
use moves::Moves;

/// Every position, layer after layer. Some may be illegal.
struct Layers {
    coder: Coder,
    keys: Vec<u64>,
    /// One for each key. No distance is too long for it, since layers are few.
    cells: Vec<i8>,
    layers: Vec<Layer>,
}

struct Layer {
    places: Range<usize>,
    /// How many regions its keys are grouped in.
    regions: usize,
    /// The positions in one task.
    batch: usize,
    /// The moves of each task, or none.
    kept: Vec<Moves>,
    /// Whether it was expanded with a narrower packing, which left out the illegal results that it did not hold.
    is_stale: bool,
}

pub(super) fn solve(
    rules: &mut dyn Lister,
    work: &mut Work<'_>,
    job: &mut Job<'_>,
) -> Result<Solved, Failure> {
    if !work.schema.has_start {
        return Err(GiveUp::OtherKind.into());
    }
    let coder = Coder::new(work.bounds.clone(), Folder::new(rules, work.schema));
    let mut layers = Layers { coder, keys: Vec::new(), cells: Vec::new(), layers: Vec::new() };
    layers.list(rules, job).map_err(given_up)?;
    layers.solve(rules, job).map_err(given_up)?;
    let solved = layers.into_table(job)?;
    job.is_acyclic = true;
    Ok(solved)
}

impl Layers {
    fn into_table(self, job: &mut Job<'_>) -> Result<Solved, Failure> {
        let Self { coder, mut keys, mut cells, .. } = self;
        if cells.contains(&Cells::byte(Standing::ABSENT)) {
            let mut kept = 0;
            for place in 0..cells.len() {
                keys[kept] = keys[place];
                cells[kept] = cells[place];
                kept += usize::from(cells[place] != Cells::byte(Standing::ABSENT));
            }
            keys.truncate(kept);
            cells.truncate(kept);
        }
        keys.shrink_to_fit();
        cells.shrink_to_fit();
        sort::by_keys(&mut keys, 1, &mut cells, job)?;
        if keys.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(GiveUp::OtherKind.into());
        }
        Ok(Solved { len: keys.len(), index: coder.packing.index(keys), cells: Cells::One(cells).into() })
    }
}
