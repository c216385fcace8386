//! Names the class of a position by a hash, for comparing moves.

use super::Folder;
use super::members::digest;
use crate::model::failure::Failure;
use crate::model::rules::Rules;
use crate::support::memory;
use alloc::vec::Vec;

/// How many members are remembered. A new one takes the place of whichever has the same low bits.
const REMEMBERED: usize = 1 << 13;

/// The members of a class lead to members of the same few classes, so each of those is listed only once.
pub(super) struct ClassMemo<'a> {
    folder: &'a Folder,
    /// Empty where folding runs no body, and is cheaper than remembering.
    known: Vec<Known>,
    position: Vec<i64>,
}

#[derive(Clone, Copy, Default)]
struct Known {
    member: u64,
    class: u64,
}

impl<'a> ClassMemo<'a> {
    pub fn new(folder: &'a Folder) -> Result<Self, Failure> {
        let count = if folder.only_moves_slots() { 0 } else { REMEMBERED };
        let mut known = memory::with_capacity(count)?;
        known.resize(count, Known::default());
        Ok(Self { folder, known, position: Vec::new() })
    }

    /// The digest of the least member of the class of a legal position.
    pub fn class_of<R: Rules>(&mut self, rules: &mut R, position: &[i64]) -> Result<u64, Failure> {
        self.position.clear();
        self.position.extend_from_slice(position);
        if self.known.is_empty() {
            self.folder.least(rules, &mut self.position)?;
            return Ok(digest(&self.position));
        }
        self.folder.symmetry.group().sort(&mut self.position);
        let own = digest(&self.position);
        let known = self.known[own as usize % REMEMBERED];
        if known.member == own {
            return Ok(known.class);
        }
        let members = self.folder.members(rules, position)?;
        let class = digest(&members[0]);
        for member in members.iter().map(|member| digest(member)) {
            self.known[member as usize % REMEMBERED] = Known { member, class };
        }
        Ok(class)
    }
}
