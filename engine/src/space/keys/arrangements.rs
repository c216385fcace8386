//! Numbers keys in which a run of slots always holds the same values in some order: a permutation, or a fixed set of
//! pieces on a board. Such runs are guessed from a sample, so a later key may turn out to have no number.
//!
//! The formula is tabulated. A key is read from its top in *stages* of a few bits. Those bits, and which values
//! the run has used so far, tell how many arrangements come before it.

use super::packing::Digit;
use crate::support::hash::hash_word;
use crate::support::lists::first;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

/// The most bits in a stage. A wider slot is read bit by bit, as a bitboard.
const STAGE_BITS: u32 = 10;
/// The low bits of an entry of the table, which say where the next stage's row begins.
const ROW: u64 = (1 << ORDINAL_SHIFT) - 1;
const ORDINAL_SHIFT: u32 = 24;
/// Entries between rows, so that rows do not compete for the same lines of the cache.
const GAP: usize = 8;
/// About so many keys are sampled.
const SAMPLE: usize = 512;

pub(super) struct Arrangements {
    /// The shift and the mask of each.
    stages: Vec<(u32, u64)>,
    /// Rows, of an entry for each value of a stage's bits. The first is all zeros, and takes keys without a number.
    table: Vec<u64>,
    /// How many keys have a number.
    pub count: u64,
}

/// A slot, or one bit of a wide one.
struct Letter {
    digit: Digit,
    /// What it may hold. In a run, all letters share one stock.
    stock: Range<usize>,
    ends_run: bool,
}

/// A value that a run holds `count` times. What the run has used is a number with a digit for each piece.
struct Piece {
    value: i64,
    count: u64,
    unit: u64,
}

/// What the sample shows of the keys.
struct Pattern {
    letters: Vec<Letter>,
    pieces: Vec<Piece>,
    /// One more than the greatest number that says what a run has used.
    states: u64,
}

impl Arrangements {
    /// A numbering for keys like `keys`, if they have a run and it gives no more than `most` numbers.
    pub fn of(keys: &[u64], digits: &[Digit], most: u64) -> Option<Self> {
        let mut sample = Vec::new();
        for key in keys.chunks(keys.len() / SAMPLE + 1) {
            sample.push(key[hash_word(key[0]) as usize % key.len()]);
        }
        // It must not take longer to fill the table than the set.
        let most_entries = (most / 8 + (1 << 13)).min(ROW).min(usize::MAX as u64 / 16);
        let arrangements =
            Pattern::of(&sample, digits, most, most_entries)?.tabulate(most_entries as usize)?;
        if arrangements.count <= most { Some(arrangements) } else { None }
    }

    /// Writes the place of each key among the arrangements, or `count` if it is none.
    #[inline]
    pub fn ordinals(&self, keys: &[u64], ordinals: &mut [u64]) {
        let table = self.table.as_slice();
        let ordinals = &mut ordinals[..keys.len()];
        ordinals.fill(1 << STAGE_BITS);
        // Stage by stage, so that no lookup waits for the one before.
        for &(shift, mask) in &self.stages {
            let mut at = 0;
            while at < keys.len() {
                let row = ordinals[at] & ROW;
                ordinals[at] = ordinals[at] - row + table[(row + (keys[at] >> shift & mask)) as usize];
                at += 1;
            }
        }
        for ordinal in ordinals {
            *ordinal = if *ordinal & ROW == 0 { self.count } else { *ordinal >> ORDINAL_SHIFT };
        }
    }
}

impl Pattern {
    fn of(sample: &[u64], digits: &[Digit], most: u64, most_states: u64) -> Option<Self> {
        let letters = letters(digits);
        let mut drifts = Vec::new();
        for &letter in &letters {
            drifts.push(drift(letter, sample));
        }
        let mut pattern = Self { letters: Vec::new(), pieces: Vec::new(), states: 1 };
        let mut count = 1u64;
        while pattern.letters.len() < letters.len() {
            let first = pattern.letters.len();
            let run = &letters[first..first + run_length(&drifts[first..])];
            let stock = pattern.pieces.len();
            if let [free] = run {
                for &key in sample {
                    pattern.add_piece(stock, free.value(key)).count = 1;
                }
                count = count.checked_mul((pattern.pieces.len() - stock) as u64)?;
            } else {
                for (placed, letter) in run.iter().enumerate() {
                    let piece = pattern.add_piece(stock, letter.value(sample[0]));
                    piece.count += 1;
                    count = count.checked_mul(placed as u64 + 1)? / piece.count;
                }
                let mut states = 1u64;
                for piece in &mut pattern.pieces[stock..] {
                    piece.unit = states;
                    states = states.checked_mul(piece.count + 1)?;
                }
                pattern.states = pattern.states.max(states);
            }
            if count > most || pattern.states > most_states {
                return None;
            }
            for (at, &digit) in run.iter().enumerate() {
                let stock = stock..pattern.pieces.len();
                pattern.letters.push(Letter { digit, stock, ends_run: at + 1 == run.len() });
            }
        }
        if pattern.states > 1 { Some(pattern) } else { None }
    }

    /// The piece with this value in the stock that begins at `stock`.
    fn add_piece(&mut self, stock: usize, value: i64) -> &mut Piece {
        let mut at = stock;
        while at < self.pieces.len() && self.pieces[at].value != value {
            at += 1;
        }
        if at == self.pieces.len() {
            self.pieces.push(Piece { value, count: 0, unit: 1 });
        }
        &mut self.pieces[at]
    }

    /// What is used after `letters` of `key`, unless one of them holds a piece that is not left.
    fn read(&self, letters: &[Letter], key: u64, mut used: u64) -> Option<u64> {
        for letter in letters {
            let value = letter.digit.value(key);
            let piece = self.pieces[letter.stock.clone()].iter().find(|piece| piece.value == value)?;
            if used / piece.unit % (piece.count + 1) == piece.count {
                return None;
            }
            used = if letter.ends_run { 0 } else { used + piece.unit };
        }
        Some(used)
    }

    fn tabulate(&self, most_entries: usize) -> Option<Arrangements> {
        let mut stages = Vec::new();
        let mut table = vec![0; 1 << STAGE_BITS];
        let mut rows = Vec::new();
        let mut states = vec![0];
        let mut rest = self.letters.as_slice();
        while !rest.is_empty() {
            let letters;
            (letters, rest) = rest.split_at(stage_length(rest));
            let shift = letters[letters.len() - 1].digit.shift;
            let width = stage_width(letters);
            let next_width = if rest.is_empty() { 1 } else { stage_width(rest) + GAP };
            let next_stage = table.len() + states.len() * (width + GAP);
            if next_stage > most_entries {
                return None;
            }
            let mut row_of_state = vec![0; self.states as usize];
            for used in core::mem::take(&mut states) {
                rows.push(table.len()..table.len() + width);
                for bits in 0..width as u64 {
                    let Some(used) = self.read(letters, bits << shift, used) else {
                        table.push(0);
                        continue;
                    };
                    if row_of_state[used as usize] == 0 {
                        row_of_state[used as usize] = (next_stage + states.len() * next_width) as u64;
                        states.push(used);
                    }
                    table.push(row_of_state[used as usize]);
                }
                table.extend_from_slice(&[0; GAP]);
            }
            stages.push((shift, width as u64 - 1));
        }
        let count = add_ordinals(&mut table, &rows);
        Some(Arrangements { stages, table, count })
    }
}

/// Adds to each entry the arrangements that the earlier entries of its row lead to. Gives those of the first row.
fn add_ordinals(table: &mut [u64], rows: &[Range<usize>]) -> u64 {
    // By where a row begins. The last stage leads to the end of the table.
    let mut completions = vec![0; table.len() + 1];
    completions[table.len()] = 1;
    for row in rows.iter().rev() {
        let mut before = 0;
        for entry in &mut table[row.clone()] {
            let next = *entry as usize;
            *entry |= before << ORDINAL_SHIFT;
            before += completions[next];
        }
        completions[row.start] = before;
    }
    completions[rows[0].start]
}

/// The letters of a key, from its top.
fn letters(digits: &[Digit]) -> Vec<Digit> {
    let mut letters = Vec::new();
    for &digit in digits {
        if digit.bits().len() <= STAGE_BITS as usize {
            letters.push(digit);
        } else {
            for shift in digit.bits() {
                letters.push(Digit { shift, span: 1, min: 0 });
            }
        }
    }
    letters.reverse();
    letters
}

/// A hash of how a letter differs from key to key. Over letters that only exchange values, these add up to zero.
fn drift(letter: Digit, sample: &[u64]) -> u64 {
    let first = hash_word(letter.value(sample[0]) as u64);
    let mut drift = 0u64;
    for &key in sample {
        let change = hash_word(letter.value(key) as u64).wrapping_sub(first);
        drift = drift.wrapping_add(change.wrapping_mul(hash_word(key)));
    }
    drift
}

/// How many letters make up the shortest run that begins with the first. One, if there is none.
fn run_length(drifts: &[u64]) -> usize {
    let mut sum = 0u64;
    for (at, &drift) in drifts.iter().enumerate() {
        sum = sum.wrapping_add(drift);
        if sum == 0 {
            return at + 1;
        }
    }
    1
}

/// How many of `letters` the next stage takes.
fn stage_length(letters: &[Letter]) -> usize {
    let top = letters[0].digit.bits().end;
    first(0..letters.len(), &|at| top - letters[at].digit.shift > STAGE_BITS).unwrap_or(letters.len())
}

/// How many entries each of its rows has.
fn stage_width(letters: &[Letter]) -> usize {
    1 << (letters[0].digit.bits().end - letters[stage_length(letters) - 1].digit.shift)
}

#[cfg(test)]
mod tests {
    use super::{Arrangements, Digit};
    use alloc::vec;
    use alloc::vec::Vec;

    /// Requires that the keys of `slots` slots of `bits` bits that are `wanted` get the numbers below `count` in
    /// order, and that no other gets one.
    fn check(slots: u32, bits: u32, wanted: fn(u64) -> bool, count: u64) {
        let digit = |slot| Digit { shift: slot * bits, span: (1 << bits) - 1, min: 0 };
        let digits: Vec<_> = (0..slots).map(digit).collect();
        let (keys, others): (Vec<u64>, Vec<u64>) = (0..1 << (slots * bits)).partition(|&key| wanted(key));
        let arrangements = Arrangements::of(&keys, &digits, 1 << 20).unwrap();
        let ordinals = |keys: &[u64]| {
            let mut ordinals = vec![0; keys.len()];
            arrangements.ordinals(keys, &mut ordinals);
            ordinals
        };
        assert!(ordinals(&keys).into_iter().eq(0..count));
        assert!(ordinals(&others).iter().all(|&ordinal| ordinal == count));
    }

    #[test]
    fn a_permutation_beside_a_free_slot_is_numbered_in_order() {
        let wanted =
            |key: u64| (0..4).all(|tile| (1..5).any(|slot| key >> (3 * slot) & 7 == tile)) && key & 7 < 3;
        check(5, 3, wanted, 4 * 3 * 2 * 3);
    }

    #[test]
    fn so_are_three_pieces_on_a_bitboard() {
        check(1, 14, |key| key.count_ones() == 3, 14 * 13 * 12 / (3 * 2));
    }
}
