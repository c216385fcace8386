//! All that the rules say of a position, in a form that can be compared with another member of its class.

use super::Folder;
use super::asymmetry::{Asymmetry, Difference};
use super::folder::is_within;
use crate::model::failure::Failure;
use crate::model::rules::{Offer, Rules, Status};
use crate::space::build::Bounds;
use crate::support::memory;
use alloc::vec::Vec;
use core::ops::Range;

/// A *record* is one result of a move: these words, and then the slots of its parts.
const LENGTH: usize = 0;
const KEEPS_TURN: usize = 1;
const GAIN: usize = 2;
const WEIGHT: usize = 3;
const HEADER: usize = 4;

/// How the results of moves are written down.
#[derive(Clone, Copy)]
pub(super) enum View<'a> {
    AsTheyAre,
    /// With a permutation undone, which made each slot from the one that it names.
    Before(&'a [u16]),
    /// After the body with this number.
    After(usize),
    /// As the least members of their classes.
    Classes,
}

/// What is the same for every position of a game.
pub(super) struct Setting<'a> {
    pub folder: &'a Folder,
    pub bounds: &'a Bounds,
    pub has_legal: bool,
}

/// It is filled anew for each position, so that a proof allocates nothing as it goes.
#[derive(Default)]
pub(super) struct Behaviour {
    /// `None` unless listing has succeeded.
    summary: Option<Summary>,
    /// The records lie in the first `used`.
    words: Vec<i64>,
    used: usize,
    moves: Vec<Listed>,
    /// In the view of classes, the number and the binders of each move.
    names: Vec<(usize, Vec<i64>)>,
    /// Open addressing by hash: one more than the number of a move, or 0. Empty until it is needed.
    index: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Summary {
    /// What `legal` and `ends` say.
    status: Status,
    is_within: bool,
    /// The same, but by `stuck` if there is no move.
    verdict: Status,
    worth: i64,
}

/// An available move.
struct Listed {
    records: Range<usize>,
    hash: u64,
    is_matched: bool,
}

impl Behaviour {
    pub fn list<R: Rules>(
        &mut self,
        rules: &mut R,
        setting: &Setting<'_>,
        position: &[i64],
        view: View<'_>,
    ) -> Result<(), Failure> {
        self.summary = None;
        self.used = 0;
        self.moves.clear();
        self.names.clear();
        self.index.clear();
        let faulted = |fault| Failure::from(fault).at(position);
        let status = rules.judge(position).map_err(faulted)?;
        let is_within = is_within(setting.bounds, position);
        let mut verdict = status;
        if status == Status::Open && is_within {
            self.list_moves(rules, setting, position, view).map_err(|failure| failure.at(position))?;
            if self.moves.is_empty() {
                verdict = rules.stuck(position).map_err(faulted)?;
            }
        }
        let is_over = matches!(verdict, Status::Won | Status::Lost | Status::Drawn);
        let worth = if is_over { rules.worth(position).map_err(faulted)? } else { 0 };
        self.summary = Some(Summary { status, is_within, verdict, worth });
        Ok(())
    }

    fn list_moves<R: Rules>(
        &mut self,
        rules: &mut R,
        setting: &Setting<'_>,
        position: &[i64],
        view: View<'_>,
    ) -> Result<(), Failure> {
        // Without `legal` a result needs no judging here: its own class is checked in its turn.
        let is_quick = !setting.has_legal && matches!(view, View::AsTheyAre | View::Before(_));
        let mut has_compounds = false;
        rules.moves(
            position,
            #[inline(always)]
            |rules, offer| {
                let is_compound = offer.draw.is_some() || offer.parts.len() != rules.width();
                has_compounds |= is_compound;
                if is_compound || !is_quick {
                    return self.push_any(rules, setting, offer, view);
                }
                let start = self.used;
                let hash = hash(self.push_record(offer, offer.parts.len(), view)?);
                memory::push(&mut self.moves, Listed { records: start..self.used, hash, is_matched: false })
            },
        )?;
        if has_compounds {
            self.put_in_order(position.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn push_record(&mut self, offer: Offer<'_>, width: usize, view: View<'_>) -> Result<&mut [i64], Failure> {
        let start = self.used;
        let length = HEADER + offer.parts.len();
        self.used += length;
        if self.used > self.words.len() {
            memory::lengthen(&mut self.words, 2 * self.used, 0)?;
        }
        let record = &mut self.words[start..][..length];
        record[LENGTH] = length as i64;
        record[KEEPS_TURN] = offer.keeps_turn.into();
        record[GAIN] = offer.gain;
        record[WEIGHT] = offer.draw.map_or(1, |draw| draw.weight);
        let View::Before(sources) = view else {
            record[HEADER..].copy_from_slice(offer.parts);
            return Ok(record);
        };
        let sources = &sources[..width];
        let mut first = 0;
        while first < offer.parts.len() {
            let mut slot = 0;
            while slot < width {
                record[HEADER + first + sources[slot] as usize] = offer.parts[first + slot];
                slot += 1;
            }
            first += width;
        }
        Ok(record)
    }

    #[inline(never)]
    fn push_any<R: Rules>(
        &mut self,
        rules: &mut R,
        setting: &Setting<'_>,
        offer: Offer<'_>,
        view: View<'_>,
    ) -> Result<(), Failure> {
        let by_classes = matches!(view, View::Classes);
        if (setting.has_legal || by_classes) && !setting.bounds.allows(rules, offer)? {
            return Ok(());
        }
        let start = self.used;
        let width = rules.width();
        let record = self.push_record(offer, width, view)?;
        for part in record[HEADER..].chunks_mut(width) {
            match view {
                View::After(body) => rules.transform(body, part)?,
                View::Classes => setting.folder.least(rules, part)?,
                View::AsTheyAre | View::Before(_) => {}
            }
        }
        let hash = hash(record);
        if let (Some(draw), Some(last)) = (offer.draw, self.moves.last_mut())
            && !draw.is_first
        {
            last.records.end = self.used;
            return Ok(());
        }
        if by_classes {
            memory::push(&mut self.names, (offer.choice, offer.binders.into()))?;
        }
        memory::push(&mut self.moves, Listed { records: start..self.used, hash, is_matched: false })
    }

    /// Rewrites each move so that neither the order of its results or their parts shows, nor the scale of its weights.
    fn put_in_order(&mut self, width: usize) {
        for listed in &mut self.moves {
            let words = &mut self.words[listed.records.clone()];
            let mut results: Vec<Vec<i64>> = Vec::new();
            let mut start = 0;
            while start < words.len() {
                let mut record = words[start..][..words[start + LENGTH] as usize].to_vec();
                start += record.len();
                sort_parts(&mut record[HEADER..], width);
                merge(&mut results, record);
            }
            let unit = results.iter().fold(0, |unit, record| greatest_common_divisor(unit, record[WEIGHT]));
            let mut length = 0;
            for record in &mut results {
                record[WEIGHT] /= unit;
                words[length..][..record.len()].copy_from_slice(record);
                length += record.len();
            }
            listed.records.end = listed.records.start + length;
            listed.hash = hash(&words[..length]);
        }
    }

    /// Adds to `found` each position that a move leads to outside the ranges, if the view was of them as they are.
    pub fn results_outside(&self, bounds: &Bounds, found: &mut Vec<i64>) -> Result<(), Failure> {
        for listed in &self.moves {
            let mut start = listed.records.start;
            while start < listed.records.end {
                let record = &self.words[start..][..self.words[start + LENGTH] as usize];
                start += record.len();
                for part in record[HEADER..].chunks(bounds.slots.len()) {
                    if !is_within(bounds, part) {
                        memory::extend(found, part)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether both were listed, and are the same but for the order of their moves.
    pub fn matches(&mut self, other: &Self) -> bool {
        self.summary.is_some()
            && self.summary == other.summary
            && self.moves.len() == other.moves.len()
            && self.first_lacking(other).is_none()
    }

    /// The first move of `other` for which none is left here.
    fn first_lacking(&mut self, other: &Self) -> Option<usize> {
        if self.index.is_empty() {
            self.make_index();
        }
        for listed in &mut self.moves {
            listed.is_matched = false;
        }
        let mask = self.index.len() - 1;
        for (number, wanted) in other.moves.iter().enumerate() {
            let records = &other.words[wanted.records.start..wanted.records.end];
            let mut at = wanted.hash as usize & mask;
            loop {
                let Some(listed) = self.moves.get_mut(self.index[at].wrapping_sub(1)) else {
                    return Some(number);
                };
                if listed.hash == wanted.hash
                    && !listed.is_matched
                    && self.words[listed.records.start..listed.records.end] == *records
                {
                    listed.is_matched = true;
                    break;
                }
                at = (at + 1) & mask;
            }
        }
        None
    }

    fn make_index(&mut self) {
        self.index.resize((4 * self.moves.len()).next_power_of_two(), 0);
        let mask = self.index.len() - 1;
        for (number, listed) in self.moves.iter().enumerate() {
            let mut at = listed.hash as usize & mask;
            while self.index[at] != 0 {
                at = (at + 1) & mask;
            }
            self.index[at] = number + 1;
        }
    }

    /// Requires that the legal `first`, which this lists by classes, behaves as `second` does in `other`.
    pub fn check_alike(&mut self, other: &mut Self, first: &[i64], second: &[i64]) -> Result<(), Failure> {
        let (Some(own), Some(others)) = (self.summary, other.summary) else { return Ok(()) };
        if others.status == Status::Illegal {
            return Err(Asymmetry::between(first, second, Difference::Legality));
        }
        if others.status == Status::Misfit || own.is_within && !others.is_within {
            return Err(Asymmetry::between(first, second, Difference::Range));
        }
        if others.is_within && !own.is_within {
            return Err(Asymmetry::between(second, first, Difference::Range));
        }
        if own.status == others.status {
            if let Some(number) = other.first_lacking(self) {
                return Err(Asymmetry::between(first, second, self.unmatched(number)));
            }
            if let Some(number) = self.first_lacking(other) {
                return Err(Asymmetry::between(second, first, other.unmatched(number)));
            }
        }
        if own == others { Ok(()) } else { Err(Asymmetry::between(first, second, Difference::Verdict)) }
    }

    fn unmatched(&self, number: usize) -> Difference {
        let (choice, binders) = self.names[number].clone();
        Difference::Move { choice, binders }
    }
}

/// It only finds candidates, which are then compared whole.
#[inline(always)]
fn hash(words: &[i64]) -> u64 {
    let mut sum = 0u64;
    let mut at = 0;
    while at < words.len() {
        sum = sum.wrapping_add((words[at] as u64).rotate_left(7 * at as u32));
        at += 1;
    }
    (sum ^ (sum >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}

fn sort_parts(parts: &mut [i64], width: usize) {
    for mut at in (width..parts.len()).step_by(width) {
        while at > 0 && parts[at..at + width] < parts[at - width..at] {
            parts[at - width..at + width].rotate_left(width);
            at -= width;
        }
    }
}

/// Puts `record` in its place among `results`, or adds its weight to the one that is otherwise the same.
fn merge(results: &mut Vec<Vec<i64>>, record: Vec<i64>) {
    let order = |other: &Vec<i64>| {
        other[..WEIGHT].cmp(&record[..WEIGHT]).then_with(|| other[HEADER..].cmp(&record[HEADER..]))
    };
    match results.binary_search_by(order) {
        Ok(same) => results[same][WEIGHT] += record[WEIGHT],
        Err(place) => results.insert(place, record),
    }
}

fn greatest_common_divisor(first: i64, second: i64) -> i64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
