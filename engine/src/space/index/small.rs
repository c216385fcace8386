//! Positions in the small layout: numbers in a mixed radix, which are either all there or listed in streams.

use crate::support::bytes::{Bytes, number};
use crate::support::stream::{Bookmark, Stream};

/// The bytes in which one run of slots with the same extent is kept.
const RUN_SIZE: usize = 20;
/// The bytes that give the size of each stream of keys.
pub const STREAM_PREFIX: usize = 6;

/// The values that one slot takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub min: i64,
    /// The greatest less the least.
    pub span: u64,
}

impl Extent {
    /// Appends the bytes that stand for `count` slots in a row with this extent.
    #[cfg(feature = "alloc")]
    pub fn push_run(self, count: u32, runs: &mut alloc::vec::Vec<u8>) {
        runs.extend_from_slice(&self.min.to_le_bytes());
        runs.extend_from_slice(&self.span.to_le_bytes());
        runs.extend_from_slice(&count.to_le_bytes());
    }
}

/// Goes through the slots of a position, which make up the words of its key. Each word takes as many slots as fit.
#[derive(Clone, Copy)]
pub struct Digits<'a> {
    runs: &'a [u8],
    extent: Extent,
    /// How many more slots have that extent.
    left: u32,
    /// The next slot.
    slot: usize,
    /// The greatest value of the word so far.
    greatest: u64,
}

impl<'a> Digits<'a> {
    pub const fn new(runs: &'a [u8]) -> Self {
        Self { runs, extent: Extent { min: 0, span: 0 }, left: 0, slot: 0, greatest: 0 }
    }

    #[inline(always)]
    pub const fn is_done(&self) -> bool {
        self.left == 0 && self.runs.is_empty()
    }

    /// The extent of the next slot, or `None` at the end of each word.
    #[inline(always)]
    const fn next(&mut self) -> Option<Extent> {
        if self.left == 0 {
            let Some((run, rest)) = self.runs.split_first_chunk::<RUN_SIZE>() else { return None };
            let (words, count) = run.as_chunks();
            self.extent = Extent { min: i64::from_le_bytes(words[0]), span: u64::from_le_bytes(words[1]) };
            self.left = u32::from_le_bytes(count.as_chunks().0[0]);
            self.runs = rest;
        }
        let span = self.extent.span as u128;
        let greatest = self.greatest as u128 * (span + 1) + span;
        if greatest > u64::MAX as u128 {
            self.greatest = 0;
            return None;
        }
        self.greatest = greatest as u64;
        self.left -= 1;
        self.slot += 1;
        Some(self.extent)
    }

    /// The next word of the key of `position`, or `None` if a slot is outside its extent.
    #[inline]
    pub const fn word(&mut self, position: &[i64]) -> Option<u64> {
        let mut word: u64 = 0;
        while let Some(extent) = self.next() {
            let digit = position[self.slot - 1].wrapping_sub(extent.min) as u64;
            if digit > extent.span {
                return None;
            }
            word = word.wrapping_mul(extent.span.wrapping_add(1)) + digit;
        }
        Some(word)
    }

    /// Writes out the slots that the next word, `word`, stands for.
    const fn unpack(&mut self, mut word: u64, position: &mut [i64]) {
        let mut again = *self;
        // The digits come last first, so each slot holds its radix until then.
        while let Some(extent) = self.next() {
            position[self.slot - 1] = extent.span.wrapping_add(1) as i64;
        }
        let mut slot = self.slot;
        while slot > again.slot {
            slot -= 1;
            let radix = position[slot] as u64;
            let rest = match word.checked_div(radix) {
                Some(rest) => rest,
                None => 0,
            };
            position[slot] = (word - rest * radix) as i64;
            word = rest;
        }
        while let Some(extent) = again.next() {
            position[again.slot - 1] = position[again.slot - 1].wrapping_add(extent.min);
        }
    }

    /// How many words a key has, and the greatest value of the last.
    pub const fn measure(mut self) -> (usize, u64) {
        let mut words = 0;
        while !self.is_done() {
            while self.next().is_some() {}
            words += 1;
        }
        (words, self.greatest)
    }
}

/// Goes through the streams that hold the words of the keys.
struct Streams<'a> {
    rest: &'a [u8],
    len: usize,
}

impl<'a> Streams<'a> {
    const fn next_bytes(&mut self) -> Option<&'a [u8]> {
        let Some((prefix, rest)) = self.rest.split_at_checked(STREAM_PREFIX) else { return None };
        let size = number(prefix, 0, STREAM_PREFIX);
        if size > rest.len() as u64 {
            return None;
        }
        let (stream, rest) = rest.split_at(size as usize);
        self.rest = rest;
        Some(stream)
    }

    const fn next(&mut self) -> Option<Stream<'a>> {
        match self.next_bytes() {
            Some(bytes) => Some(Stream::open(bytes, self.len)),
            None => None,
        }
    }
}

/// The positions of a table in the small layout.
#[derive(Debug, Clone)]
pub struct SmallIndex {
    /// The runs of slots that have the same [`Extent`].
    pub runs: Bytes,
    /// A stream for each word of the ascending keys. It is empty if every key is there, as its own place.
    pub keys: Bytes,
    pub len: usize,
}

impl SmallIndex {
    const fn digits(&self) -> Digits<'_> {
        Digits::new(self.runs.as_slice())
    }

    const fn streams(&self) -> Streams<'_> {
        Streams { rest: self.keys.as_slice(), len: self.len }
    }

    /// Whether this can be read for positions of `width` slots.
    pub fn is_sound(&self, width: usize) -> bool {
        let (runs, rest) = self.runs.as_slice().as_chunks::<RUN_SIZE>();
        let mut counts = runs.iter().map(|run| number(run, 16, 4));
        let slots = counts.try_fold(0u64, |sum, count| sum.checked_add(count).filter(|_| count > 0));
        if !rest.is_empty() || slots != Some(width as u64) {
            return false;
        }
        let (words, greatest) = self.digits().measure();
        if self.keys.as_slice().is_empty() {
            return words == 1 && greatest == self.len as u64 - 1;
        }
        let mut streams = self.streams();
        let mut block_log = None;
        let are_sound = (0..words).all(|_| {
            let sound = streams.next_bytes().filter(|bytes| Stream::is_sound(bytes, self.len));
            let own = sound.map(|bytes| Stream::open(bytes, self.len).block_log);
            own.is_some_and(|own| own == *block_log.get_or_insert(own))
        });
        are_sound && streams.rest.is_empty()
    }

    /// The same positions with the top bit flipped in `slots`, none of which is negative. It needs an allocator.
    pub fn with_flipped(self, slots: &[usize]) -> Option<Self> {
        #[cfg(feature = "alloc")]
        if !slots.is_empty() {
            let mut runs = alloc::vec::Vec::new();
            let mut digits = self.digits();
            while !digits.is_done() {
                while let Some(Extent { min, span }) = digits.next() {
                    let flip = if slots.contains(&(digits.slot - 1)) { i64::MIN } else { 0 };
                    Extent { min: min ^ flip, span }.push_run(1, &mut runs);
                }
            }
            return Some(Self { runs: Bytes::Owned(runs), ..self });
        }
        slots.is_empty().then_some(self)
    }

    pub(super) const fn find(&self, position: &[i64]) -> Option<usize> {
        if self.keys.as_slice().is_empty() {
            let Some(place) = self.digits().word(position) else { return None };
            return Some(place as usize);
        }
        let Some(block) = self.block(position) else { return None };
        let mut digits = self.digits();
        let mut streams = self.streams();
        // The places in the block whose keys agree in every word so far.
        let mut from = block.start;
        let mut end = block.end;
        while let Some(stream) = streams.next() {
            let Some(word) = digits.word(position) else { return None };
            let mut mark = Bookmark::NONE;
            from = stream.find(from, end, word, &mut mark);
            if from == end || stream.word(from, &mut mark) != word {
                return None;
            }
            if !digits.is_done() && word < u64::MAX {
                end = stream.find(from, end, word + 1, &mut mark);
            }
        }
        Some(from)
    }

    /// The places of the last block that does not begin after `position`.
    const fn block(&self, position: &[i64]) -> Option<core::ops::Range<usize>> {
        let mut digits = self.digits();
        let mut streams = self.streams();
        let Some(mut stream) = streams.next() else { return None };
        let block_log = stream.block_log;
        // The blocks whose first keys agree in every word so far.
        let mut from = 0;
        let mut end = ((self.len - 1) >> block_log) + 1;
        loop {
            let Some(word) = digits.word(position) else { return None };
            end = first_block_above(&stream, from, end, word);
            let Some(next) = streams.next() else { break };
            if word > 0 {
                from = first_block_above(&stream, from, end, word - 1);
            }
            stream = next;
        }
        if end == 0 {
            return None;
        }
        let start = (end - 1) << block_log;
        Some(start..if self.len - start < 1 << block_log { self.len } else { start + (1 << block_log) })
    }

    /// Writes out the position at `place`. The first words of its key are read on from `marks`.
    pub(super) const fn position(&self, place: usize, position: &mut [i64], marks: &mut [Bookmark]) {
        let mut digits = self.digits();
        let mut streams = self.streams();
        let mut number = 0;
        while !digits.is_done() {
            let mut spare = Bookmark::NONE;
            let mark = if number < marks.len() { &mut marks[number] } else { &mut spare };
            let word = match streams.next() {
                Some(stream) => stream.word(place, mark),
                None => place as u64,
            };
            digits.unpack(word, position);
            number += 1;
        }
    }
}

/// The first block from `from` up to `end` whose first word is above `word`; or `end`.
const fn first_block_above(stream: &Stream<'_>, mut from: usize, mut end: usize, word: u64) -> usize {
    while from < end {
        let middle = from + (end - from) / 2;
        if stream.first(middle) <= word { from = middle + 1 } else { end = middle }
    }
    end
}
