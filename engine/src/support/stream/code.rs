//! Chooses the symbols of a stream and their Huffman codes. It uses integers only, so that every machine chooses
//! the same.

use super::MAX_CODE_LENGTH;
use super::symbol::{LITERAL, Token, extra_bits};
use crate::support::lists::{all, mapped, sort_by, tabulate};
use crate::support::memory;
use crate::support::memory::OutOfMemory;
use alloc::vec;
use alloc::vec::Vec;

/// Symbols below this are counted and found by indexing.
const DIRECT: usize = 1024;
const MAX_LITERALS: usize = 1 << 15;

/// A symbol, and how often the sample has it.
#[derive(Clone, Copy)]
struct Tally {
    symbol: u64,
    count: u64,
}

/// The tokens of a sample.
pub(super) struct Census {
    /// By class below `LITERAL`, and from there by literal.
    direct: Vec<u64>,
    large_literals: Vec<u64>,
    pub tokens: usize,
}

impl Census {
    /// For up to `most` tokens.
    pub fn new(most: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { direct: vec![0; DIRECT], large_literals: memory::with_capacity(most)?, tokens: 0 })
    }

    #[inline]
    pub fn add(&mut self, token: Token) {
        self.tokens += 1;
        self.direct[token.class() as usize] += 1;
        match token.literal() {
            Some(symbol) if symbol < DIRECT as u64 => self.direct[symbol as usize] += 1,
            Some(symbol) => self.large_literals.push(symbol),
            None => {}
        }
    }

    /// The symbols that pay for their place, in a stream `scale` times as long as the sample.
    fn symbols(mut self, scale: u64) -> Result<Vec<Tally>, OutOfMemory> {
        self.large_literals.sort_unstable();
        let mut literals = Vec::new();
        for symbol in LITERAL..DIRECT as u64 {
            push_repeated(&mut literals, symbol, self.direct[symbol as usize])?;
        }
        for same in self.large_literals.chunk_by(u64::eq) {
            push_repeated(&mut literals, same[0], same.len() as u64)?;
        }
        sort_by(&mut literals, &|a: &Tally, b| b.count.cmp(&a.count).then(a.symbol.cmp(&b.symbol)));
        let mut widest = 0;
        for literal in &literals {
            widest = widest.max(u64::from(literal.symbol.ilog2()) + 1);
        }
        let mut chosen = Vec::new();
        for &literal in &literals {
            let class = Token::of(literal.symbol, 0).class();
            let in_class = &mut self.direct[class as usize];
            let code_grows_by = log(*in_class) - log(literal.count);
            let saved_each = (u64::from(extra_bits(class)) * LOG_UNIT).saturating_sub(code_grows_by);
            // One sighting may be luck, so only the others are scaled.
            let saved = saved_each.saturating_mul((literal.count - 1).saturating_mul(scale) + 1);
            if saved > widest * LOG_UNIT && chosen.len() < MAX_LITERALS {
                *in_class -= literal.count;
                chosen.push(literal);
            }
        }
        // What the sample did not see must have a code too.
        let unseen = u64::from(scale > 1);
        for symbol in 0..LITERAL {
            let count = self.direct[symbol as usize].max(unseen);
            if count > 0 {
                chosen.push(Tally { symbol, count });
            }
        }
        Ok(chosen)
    }
}

/// A literal that was seen only once is not worth a place.
fn push_repeated(literals: &mut Vec<Tally>, symbol: u64, count: u64) -> Result<(), OutOfMemory> {
    if count >= 2 { memory::push(literals, Tally { symbol, count }) } else { Ok(()) }
}

const LOG_UNIT: u64 = 256;

/// Roughly the binary logarithm, in 256ths.
fn log(value: u64) -> u64 {
    u64::from(value.ilog2()) * LOG_UNIT + (value << value.leading_zeros() << 1 >> 56)
}

/// The bits that stand for a symbol.
#[derive(Clone, Copy, Default)]
pub(super) struct Codeword {
    pub symbol: u64,
    pub bits: u32,
    /// 0 if the symbol is not in the code.
    pub length: u32,
}

/// A canonical Huffman code.
pub(super) struct Code {
    /// By length, and then by symbol.
    pub codewords: Vec<Codeword>,
    direct: Vec<Codeword>,
    /// The others, by symbol.
    large: Vec<Codeword>,
    /// What the sample and the list of symbols would take.
    pub sample_bits: u64,
}

impl Code {
    /// For a stream `scale` times as long as the sample, rounded up.
    pub fn new(census: Census, scale: u64) -> Result<Self, OutOfMemory> {
        let mut tallies = census.symbols(scale)?;
        sort_by(&mut tallies, &|a, b| a.count.cmp(&b.count).then(a.symbol.cmp(&b.symbol)));
        let lengths = lengths(&tallies);
        let mut sample_bits = 0;
        let mut codewords = Vec::new();
        for (number, &length) in lengths.iter().enumerate() {
            let tally = tallies[number];
            sample_bits += tally.count * u64::from(length + extra_bits(tally.symbol));
            sample_bits += u64::from(tally.symbol.max(LITERAL).ilog2() + 1);
            codewords.push(Codeword { symbol: tally.symbol, bits: 0, length });
        }
        sort_by(&mut codewords, &|a, b| a.length.cmp(&b.length).then(a.symbol.cmp(&b.symbol)));

        let mut direct = tabulate(DIRECT, &mut |_| Codeword::default());
        let mut large = Vec::new();
        let mut taken = 0;
        for codeword in &mut codewords {
            let unused_bits = MAX_CODE_LENGTH as u32 - codeword.length;
            codeword.bits = taken >> unused_bits;
            taken += 1 << unused_bits;
            if codeword.symbol < DIRECT as u64 {
                direct[codeword.symbol as usize] = *codeword;
            } else {
                large.push(*codeword);
            }
        }
        sort_by(&mut large, &|a, b| a.symbol.cmp(&b.symbol));
        Ok(Self { codewords, direct, large, sample_bits })
    }

    /// The codeword of the token's literal if there is one, or else that of its class.
    #[inline]
    pub fn of(&self, token: Token) -> Codeword {
        let literal = match token.literal() {
            Some(symbol) if symbol < DIRECT as u64 => self.direct[symbol as usize],
            Some(symbol) => match self.large.binary_search_by_key(&symbol, |codeword| codeword.symbol) {
                Ok(at) => self.large[at],
                Err(_) => Codeword::default(),
            },
            None => Codeword::default(),
        };
        if literal.length > 0 { literal } else { self.direct[token.class() as usize] }
    }
}

/// The length of the code of each of `tallies`, which ascend by count.
fn lengths(tallies: &[Tally]) -> Vec<u32> {
    let mut flattening = 0;
    loop {
        let depths = depths(mapped(tallies, &|tally| (tally.count >> flattening).max(1)));
        if all(0..depths.len(), &|leaf| depths[leaf] as usize <= MAX_CODE_LENGTH) {
            return depths;
        }
        flattening += 1;
    }
}

/// The depth of each leaf in the Huffman tree of the ascending `weights`.
fn depths(mut weights: Vec<u64>) -> Vec<u32> {
    let leaves = weights.len();
    if leaves <= 1 {
        return vec![1; leaves];
    }
    let mut parents = vec![0; 2 * leaves - 1];
    let mut next_leaf = 0;
    let mut next_branch = leaves;
    for branch in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let is_leaf =
                next_leaf < leaves && (next_branch == branch || weights[next_leaf] <= weights[next_branch]);
            let lightest = if is_leaf { &mut next_leaf } else { &mut next_branch };
            weight += weights[*lightest];
            parents[*lightest] = branch;
            *lightest += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}
