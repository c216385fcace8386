//! Writes a stream in one pass, with a code that is chosen from a sample.

use super::bits::BitWriter;
use super::code::{Census, Code};
use super::symbol::{Token, extra_bits};
use super::{MAX_BLOCK_LOG, MAX_LAG};
use crate::support::lists::sum;
use crate::support::memory;
use crate::support::memory::OutOfMemory;
use alloc::vec::Vec;

/// Words are sampled and written this many at a time. It is a whole number of blocks of any size.
pub(crate) const CHUNK: usize = 1 << MAX_BLOCK_LOG;
/// A lookup reads half a block on average, and a block's entry in the directory costs as much as a few tokens.
const TOKENS_IN_BLOCK: usize = 64;
/// How many chunks of the sample the plans are compared on.
const TRIAL_CHUNKS: usize = 32;

/// How words become tokens.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    lag: u8,
    /// Fewer repeats than this are written one by one.
    shortest_run: usize,
    pub block_log: u8,
}

impl Plan {
    /// The plan that writes `sample` in the fewest bits.
    pub fn best(sample: &[u64]) -> Result<Self, OutOfMemory> {
        Self::best_of(sample, 0..=MAX_LAG)
    }

    pub(super) fn best_of(sample: &[u64], lags: core::ops::RangeInclusive<u8>) -> Result<Self, OutOfMemory> {
        let step = sample.len().div_ceil(CHUNK * TRIAL_CHUNKS);
        let mut trial = Vec::new();
        for first in (0..sample.len()).step_by(CHUNK * step) {
            trial.extend_from_slice(&sample[first..sample.len().min(first + CHUNK)]);
        }
        let mut best = Self { lag: 0, shortest_run: 1, block_log: 0 };
        let mut fewest_bits = u64::MAX;
        for lag in lags {
            for shortest_run in [1, 4] {
                let plan = Self { lag, shortest_run, block_log: MAX_BLOCK_LOG };
                let census = plan.census(&trial)?;
                let block = TOKENS_IN_BLOCK * trial.len() / census.tokens.max(1);
                let bits = Code::new(census, 1)?.sample_bits;
                if bits < fewest_bits {
                    fewest_bits = bits;
                    best = Self { block_log: block.min(CHUNK).ilog2() as u8, ..plan };
                }
            }
        }
        Ok(best)
    }

    fn census(self, words: &[u64]) -> Result<Census, OutOfMemory> {
        let mut census = Census::new(words.len())?;
        for block in words.chunks(1 << self.block_log) {
            self.tokens(block, &mut |token| {
                census.add(token);
                Ok(())
            })?;
        }
        Ok(census)
    }

    /// Visits the tokens of all but the first word of `block`.
    fn tokens(
        self,
        block: &[u64],
        visit: &mut impl FnMut(Token) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let lag = usize::from(self.lag);
        let mut last = if lag == 0 { block[0] } else { 0 };
        let mut repeats = 0;
        let mut at = 1;
        while at < block.len() {
            let base = if lag == 0 { 0 } else { block[at.saturating_sub(lag)] };
            let residual = block[at].wrapping_sub(base);
            if residual == last {
                repeats += 1;
            } else {
                self.repeat(last, repeats, visit)?;
                visit(Token::Residual(residual))?;
                last = residual;
                repeats = 0;
            }
            at += 1;
        }
        self.repeat(last, repeats, visit)
    }

    #[inline]
    fn repeat(
        self,
        residual: u64,
        count: usize,
        visit: &mut impl FnMut(Token) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        match count {
            0 => Ok(()),
            _ if count >= self.shortest_run => visit(Token::Run(count)),
            _ => {
                for _ in 0..count {
                    visit(Token::Residual(residual))?;
                }
                Ok(())
            }
        }
    }
}

/// A block's entry in the directory.
struct Entry {
    first: u64,
    offset: u64,
}

pub(crate) struct Writer {
    plan: Plan,
    code: Code,
    directory: Vec<Entry>,
    tokens: BitWriter,
}

impl Writer {
    /// For `len` words, of which `sample` has some whole chunks.
    pub fn new(plan: Plan, sample: &[u64], len: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            plan,
            code: Code::new(plan.census(sample)?, len.div_ceil(sample.len()) as u64)?,
            directory: memory::with_capacity(len.div_ceil(1 << plan.block_log))?,
            tokens: BitWriter::default(),
        })
    }

    /// Adds a chunk. Only the last may be short.
    pub fn push(&mut self, chunk: &[u64]) -> Result<(), OutOfMemory> {
        for block in chunk.chunks(1 << self.plan.block_log) {
            self.directory.push(Entry { first: block[0], offset: self.tokens.len() });
            self.plan.tokens(block, &mut |token| {
                let codeword = self.code.of(token);
                self.tokens.push(codeword.bits.into(), codeword.length)?;
                self.tokens.push(token.magnitude(), extra_bits(codeword.symbol))
            })?;
        }
        Ok(())
    }

    /// Appends the stream to `bytes`.
    pub fn finish(&self, bytes: &mut Vec<u8>) -> Result<(), OutOfMemory> {
        let codewords = &self.code.codewords;
        let entries = self.directory.len();
        let offset_bits = bits_for(entries, &|block| self.directory[block].offset).max(1);
        let first_bits = bits_for(entries, &|block| self.directory[block].first);
        let symbol_bits = bits_for(codewords.len(), &|at| codewords[at].symbol);
        let longest = codewords.last().map_or(0, |codeword| codeword.length);

        let mut out = BitWriter::after(core::mem::take(bytes));
        for byte in
            [self.plan.lag.into(), self.plan.block_log.into(), offset_bits, first_bits, symbol_bits, longest]
        {
            out.push(byte.into(), 8)?;
        }
        let mut push_count = |count: usize| out.push((count as u16).swap_bytes().into(), 16);
        push_count(codewords.len())?;
        for length in 1..longest + 1 {
            push_count(sum(0..codewords.len(), &|at| usize::from(codewords[at].length == length)))?;
        }
        for codeword in codewords {
            out.push(codeword.symbol, symbol_bits)?;
        }
        for entry in &self.directory {
            out.push(entry.first, first_bits)?;
            out.push(entry.offset, offset_bits)?;
        }
        out.append(&self.tokens)?;
        *bytes = out.finish()?;
        Ok(())
    }
}

/// The bit length of the greatest of `count` values.
fn bits_for(count: usize, value: &dyn Fn(usize) -> u64) -> u32 {
    64 - (0..count).fold(0, |bits, number| bits | value(number)).leading_zeros()
}
