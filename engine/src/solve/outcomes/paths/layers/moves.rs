//! The moves of the positions of one task.
//!
//! Keys are in the order of their hashes, so whether a position is open, and how many moves it has, is as good as
//! random. The loops here therefore run over lists, and branch on neither.

use crate::model::failure::Failure;
use crate::solve::outcomes::cells::Cells;
use crate::solve::outcomes::standing::Standing;
use crate::space::build::Lister;
use crate::space::keys::{Children, Coder};
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// With more moves than this for each position, a wave would take too much memory.
const MAX_BRANCHING: usize = 64;

#[derive(Default)]
pub(super) struct Moves {
    /// Which positions of the task are open.
    pub open: Vec<u32>,
    /// Where the children of each of those begin.
    firsts: Vec<u32>,
    pub children: Children,
}

impl Moves {
    /// Room for the moves of the open ones of `cells`.
    pub fn new(cells: &[i8]) -> Result<Self, Failure> {
        let mut open = memory::zeroed::<u32>(cells.len())?;
        let places = open.as_mut_slice();
        let mut count = 0;
        let mut at = 0;
        while at < cells.len() {
            places[count] = at as u32;
            count += (cells[at] == const { Cells::byte(Standing::OPEN) }) as usize;
            at += 1;
        }
        open.truncate(count);
        let children = Children::up_to(MAX_BRANCHING * cells.len().max(1024));
        Ok(Self { open, firsts: memory::zeroed(count)?, children })
    }

    /// Lists them, from the `keys` of those cells.
    pub fn list(&mut self, rules: &mut dyn Lister, coder: &Coder, keys: &[u64]) -> Result<(), Failure> {
        let mut position = vec![0; rules.width()];
        let open = self.open.as_slice();
        let firsts = self.firsts.as_mut_slice();
        let mut at = 0;
        while at < open.len() {
            firsts[at] = self.children.count() as u32;
            rules.push_children(coder, &[keys[open[at] as usize]], &mut position, &mut self.children)?;
            at += 1;
        }
        Ok(())
    }

    /// How many positions and moves it holds.
    pub fn size(&self) -> usize {
        self.open.len() + self.children.count()
    }

    /// For each child, the position that it comes from.
    pub fn parents(&self) -> Result<Vec<u32>, Failure> {
        let open = self.open.as_slice();
        let firsts = self.firsts.as_slice();
        let count = self.children.count();
        let mut all = memory::zeroed::<u32>(count + 1)?;
        let parents = all.as_mut_slice();
        // A position without moves is overwritten by the next.
        let mut at = 0;
        while at < open.len() {
            parents[firsts[at] as usize] = open[at];
            at += 1;
        }
        let mut latest = 0;
        at = 0;
        while at < count {
            latest = if parents[at] > latest { parents[at] } else { latest };
            parents[at] = latest;
            at += 1;
        }
        all.truncate(count);
        Ok(all)
    }
}
