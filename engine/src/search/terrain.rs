//! What a search knows of a game as a whole, and the lists that it keeps moves in.

use super::Result;
use super::scale::{Bracket, Passage, Scale};
use super::store::{Cache, Packer, Register, grow_within};
use crate::model::rules::{Gains, Hints, Tuning};
use crate::model::schema::Schema;
use crate::space::symmetry::Folder;
use crate::table::RawTable;
use alloc::vec::Vec;

/// An available move.
#[derive(Clone, Copy)]
pub struct Branch {
    pub gain: i64,
    /// What is known of the position after it, for the player then to move.
    pub after: Bracket,
    /// Its place among the moves whose guards hold.
    pub number: u32,
    /// The low bits of that position's hash, once it has been looked up.
    pub mark: u16,
    pub keeps_turn: bool,
}

impl Branch {
    #[inline(always)]
    pub fn passage(&self) -> Passage {
        Passage { gain: self.gain, keeps_turn: self.keeps_turn }
    }
}

/// The moves of one position or of several, and the positions that they lead to.
#[derive(Default)]
pub struct Branches {
    pub list: Vec<Branch>,
    /// A position for each of those.
    pub slots: Vec<i64>,
    /// How many moves have been made to find them.
    pub made: u64,
    /// The most bytes that both lists may take.
    pub room: u64,
    pub scratch: Scratch,
}

/// Room for looking one position up.
#[derive(Default)]
pub struct Scratch {
    pub least: Vec<i64>,
    pub key: Vec<u64>,
}

impl Branches {
    /// The position after the move at this place in the list.
    #[inline(always)]
    pub fn position(&self, at: usize, width: usize) -> &[i64] {
        &self.slots[at * width..][..width]
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize, width: usize) {
        self.list.truncate(len);
        self.slots.truncate(len * width);
    }

    #[inline(always)]
    pub fn push(&mut self, branch: Branch, position: &[i64]) -> Result<()> {
        if self.list.len() == self.list.capacity() || self.slots.spare_capacity_mut().len() < position.len() {
            self.grow(position.len())?;
        }
        self.list.push(branch);
        self.slots.extend_from_slice(position);
        Ok(())
    }

    #[cold]
    #[inline]
    fn grow(&mut self, width: usize) -> Result<()> {
        let most = self.room / (size_of::<Branch>() + 8 * width) as u64;
        grow_within(&mut self.list, 1, most * size_of::<Branch>() as u64)?;
        grow_within(&mut self.slots, width, self.room)
    }
}

/// What searching a puzzle outwards from one position has shown of the others.
pub struct Reach {
    /// The note of each is the total of some way to it.
    pub register: Register,
    /// No solution of the first position gives more.
    pub ceiling: i64,
}

/// All that a search only reads, and so shares among its threads.
pub struct Terrain {
    pub scale: Scale,
    pub hints: Hints,
    pub width: usize,
    pub packer: Packer,
    pub folder: Option<Folder>,
    /// Whether a class is searched as its least member.
    pub merges: bool,
    /// A path as long as this may be going round in circles.
    pub long_path: usize,
    pub reach: Option<Reach>,
    /// The table is only asked about a position whose slots have one of these sums.
    pub table_sums: Option<Bracket>,
}

impl Terrain {
    pub fn new<R: Tuning>(rules: &mut R, schema: &Schema) -> Self {
        let mut hints = schema.hints;
        if hints.gains == Gains::ByNegativeParams {
            let has_negative = rules.params().iter().any(|&param| param < 0);
            hints.gains = if has_negative { Gains::Possible } else { Gains::None };
        }
        Self {
            scale: Scale::of(schema, hints),
            hints,
            width: schema.width(),
            packer: Packer::new(schema),
            folder: Folder::new(rules, schema),
            merges: matches!(&schema.symmetry, Some(symmetry) if symmetry.is_assumed),
            long_path: 0,
            reach: None,
            table_sums: None,
        }
    }

    /// The key of `position`, for where speed does not count.
    #[inline]
    pub fn key(&self, position: &[i64]) -> Vec<u64> {
        let mut key = alloc::vec![0; self.words()];
        self.packer.pack(position, &mut key);
        key
    }

    /// An empty cache for this game.
    #[inline]
    pub fn cache(&self) -> Cache {
        Cache::new(self.words(), self.scale.bracket_words())
    }

    /// The words of a key.
    #[inline]
    pub fn words(&self) -> usize {
        self.packer.words(self.width)
    }

    /// Takes the sums that `table` holds from a sample, unless that is done. An endgame usually has few seeds or stones,
    /// so that spares most lookups, and a position that is passed over is only searched.
    #[inline]
    pub fn sample(&mut self, table: &RawTable) {
        const SAMPLES: usize = 512;
        // The members of a class may have other sums than the one in the table.
        if self.table_sums.is_some() || self.folder.is_some() && !self.merges {
            return;
        }
        let places = table.cells.count();
        let mut position = alloc::vec![0; self.width];
        let mut sums = Bracket { low: i64::MAX, high: i64::MIN };
        for place in (0..places).step_by(places / SAMPLES + 1) {
            if table.seek(place, &mut position).is_some() {
                sums = Bracket { low: sums.low.min(sum(&position)), high: sums.high.max(sum(&position)) };
            }
        }
        self.table_sums = Some(sums);
    }
}

#[inline]
pub fn sum(position: &[i64]) -> i64 {
    position.iter().fold(0, |sum, &slot| sum.wrapping_add(slot))
}
