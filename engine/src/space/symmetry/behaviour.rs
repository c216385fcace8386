//! All that the rules say of a position, in a form that can be compared with another member of its class.

use super::Folder;
use super::folder::is_within;
use crate::model::failure::Failure;
use crate::model::failure::{Asymmetry, Difference};
use crate::model::rules::{Offer, Rules, Status};
use crate::space::Bounds;
use crate::support::hash::GOLDEN;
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
    /// As they are, and never packed, so that they can be read again.
    Whole,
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
    /// Open addressing by key: one more than the number of a move, or 0. Empty until it is needed.
    index: Vec<u32>,
    /// What each slot is multiplied by, in a packed result.
    factors: Vec<u64>,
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
    /// Empty if its one result is packed.
    records: Range<usize>,
    /// The packed result, or else a hash of the records.
    key: u64,
    /// In the index one move stands for all that are alike: how many they are, and how many are not matched yet.
    copies: u32,
    unmatched: u32,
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
        let bits = 63 / position.len();
        self.factors.clear();
        match view {
            View::Before(sources) => {
                self.factors.extend(sources.iter().map(|&slot| 2 << (bits * usize::from(slot))))
            }
            _ => self.factors.extend((0..position.len()).map(|slot| 2 << (bits * slot))),
        }
        // Without `legal` a result needs no judging here: its own class is checked in its turn.
        let is_quick = !setting.has_legal && matches!(view, View::AsTheyAre | View::Before(_));
        let mut has_compounds = false;
        rules.moves(
            position,
            #[inline(always)]
            |rules, offer| {
                let is_compound = offer.draw.is_some() || offer.parts.len() != rules.width();
                has_compounds |= is_compound;
                if !is_compound
                    && is_quick
                    && let Some(key) = packed(offer, &self.factors)
                {
                    return self.push_move(0..0, key);
                }
                self.push_any(rules, setting, offer, view)
            },
        )?;
        if has_compounds {
            self.put_in_order(position.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn push_move(&mut self, records: Range<usize>, key: u64) -> Result<(), Failure> {
        Ok(memory::push(&mut self.moves, Listed { records, key, copies: 1, unmatched: 1 })?)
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
        let width = rules.width();
        let records = self.used..self.used + HEADER + offer.parts.len();
        if records.end > self.words.len() {
            memory::lengthen(&mut self.words, 2 * records.end, 0)?;
        }
        let (header, parts) = self.words[records.clone()].split_at_mut(HEADER);
        parts.copy_from_slice(offer.parts);
        for part in parts.chunks_mut(width) {
            match view {
                View::After(body) => rules.transform(body, part)?,
                View::Classes => setting.folder.least(rules, part)?,
                _ => {}
            }
        }
        if !matches!(view, View::Classes | View::Whole)
            && offer.draw.is_none()
            && parts.len() == width
            && let Some(key) = packed(Offer { parts, ..offer }, &self.factors)
        {
            return self.push_move(0..0, key);
        }
        if let View::Before(sources) = view {
            for (part, offered) in parts.chunks_mut(width).zip(offer.parts.chunks(width)) {
                sources.iter().zip(offered).for_each(|(&source, &value)| part[usize::from(source)] = value);
            }
        }
        header[LENGTH] = records.len() as i64;
        header[KEEPS_TURN] = offer.keeps_turn.into();
        header[GAIN] = offer.gain;
        header[WEIGHT] = offer.draw.map_or(1, |draw| draw.weight);
        self.used = records.end;
        if let (Some(draw), Some(last)) = (offer.draw, self.moves.last_mut())
            && !draw.is_first
        {
            last.records.end = records.end;
            return Ok(());
        }
        if by_classes {
            memory::push(&mut self.names, (offer.choice, offer.binders.into()))?;
        }
        let key = hash(&self.words[records.clone()]);
        self.push_move(records, key)
    }

    /// Rewrites each move so that neither the order of its results or their parts shows, nor the scale of its weights.
    fn put_in_order(&mut self, width: usize) {
        for listed in &mut self.moves {
            if listed.records.is_empty() {
                continue;
            }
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
            listed.key = hash(&words[..length]);
        }
    }

    /// Adds to `found` each position that a move leads to outside the ranges, if they were listed whole.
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
            listed.unmatched = listed.copies;
        }
        other.moves.iter().position(|wanted| {
            let number = self.index[self.place(wanted, &other.words)];
            match self.moves.get_mut((number as usize).wrapping_sub(1)) {
                Some(listed) if listed.unmatched > 0 => listed.unmatched -= 1,
                _ => return true,
            }
            false
        })
    }

    fn make_index(&mut self) {
        self.index.resize((16 * self.moves.len()).next_power_of_two(), 0);
        for number in 0..self.moves.len() {
            let place = self.place(&self.moves[number], &self.words);
            match self.index[place] {
                0 => self.index[place] = number as u32 + 1,
                alike => self.moves[alike as usize - 1].copies += 1,
            }
        }
    }

    /// Where the index has a move like `wanted`, whose records are in `words`, or else has room for one.
    #[inline(always)]
    fn place(&self, wanted: &Listed, words: &[i64]) -> usize {
        let mask = self.index.len() - 1;
        let mut place = (hash(&[wanted.key as i64]) >> 32) as usize & mask;
        while let Some(listed) = self.moves.get((self.index[place] as usize).wrapping_sub(1)) {
            let are_packed =
                listed.records.start == listed.records.end && wanted.records.start == wanted.records.end;
            if listed.key == wanted.key
                && (are_packed || self.words[listed.records.clone()] == words[wanted.records.clone()])
            {
                break;
            }
            place = (place + 1) & mask;
        }
        place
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

/// A result of one part as one word, if each slot fits its share of the bits and nothing is gained.
#[inline(always)]
fn packed(offer: Offer<'_>, factors: &[u64]) -> Option<u64> {
    let width = offer.parts.len();
    let factors = &factors[..width];
    let mut key = u64::from(offer.keeps_turn);
    let mut all_bits = 0;
    let mut slot = 0;
    while slot < width {
        key = key.wrapping_add((offer.parts[slot] as u64).wrapping_mul(factors[slot]));
        all_bits |= offer.parts[slot] as u64;
        slot += 1;
    }
    (all_bits >> (63 / width) == 0 && offer.gain == 0).then_some(key)
}

/// It only finds candidates, which are then compared whole.
#[inline(always)]
fn hash(words: &[i64]) -> u64 {
    let mut sum = 0u64;
    let mut at = 0;
    while at < words.len() {
        sum = sum.rotate_left(7).wrapping_add(words[at] as u64);
        at += 1;
    }
    (sum ^ (sum >> 32)).wrapping_mul(GOLDEN)
}

fn sort_parts(parts: &mut [i64], width: usize) {
    for mut at in (width..parts.len()).step_by(width) {
        while at > 0 && parts[at..at + width] < parts[at - width..at] {
            for slot in at..at + width {
                parts.swap(slot - width, slot);
            }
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
