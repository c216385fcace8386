//! Long sequences of words in few bits, any of which can be read in place. `docs/saved.md` gives the layout.
//!
//! A stream is cut into blocks, which a directory leads to. Within a block each word is a *residual* added to an
//! earlier word, and residuals are Huffman coded. Reading never panics, whatever the bits are.

#[cfg(feature = "alloc")]
mod bits;
#[cfg(feature = "alloc")]
mod code;
mod symbol;
#[cfg(feature = "alloc")]
mod writer;

pub use symbol::{unzigzag, zigzag};
#[cfg(feature = "alloc")]
pub(crate) use writer::{CHUNK, Plan, Writer};

use symbol::Token;

const HEADER_SIZE: usize = 8;
const MAX_LAG: u8 = 4;
const MAX_BLOCK_LOG: u8 = 10;
const MAX_CODE_LENGTH: usize = 24;
/// The most bits that [`peek`] is sure to give.
const WINDOW: u32 = 57;

/// The bits from `bit` on, most significant first. Those past the end are zero.
#[inline(always)]
const fn peek(bytes: &[u8], bit: u64) -> u64 {
    if bit / 8 >= bytes.len() as u64 {
        return 0;
    }
    let rest = bytes.split_at((bit / 8) as usize).1;
    let window = match rest.first_chunk() {
        Some(word) => u64::from_be_bytes(*word),
        None => crate::support::bytes::number(rest, 0, 8).swap_bytes(),
    };
    window << (bit % 8)
}

/// The number in the `count` bits from `bit`.
#[inline]
const fn read(bytes: &[u8], bit: u64, count: u32) -> u64 {
    match count {
        0 => 0,
        1..=WINDOW => peek(bytes, bit) >> (64 - count),
        _ => (peek(bytes, bit) >> 32) << (count - 32) | peek(bytes, bit + 32) >> (96 - count),
    }
}

/// Where reading stopped, so that a later word of the same block need not begin again.
#[derive(Debug, Clone, Copy)]
pub struct Bookmark {
    /// The number of `word` in the stream.
    index: usize,
    word: u64,
    /// The last `lag` words, in a ring.
    recent: [u64; MAX_LAG as usize],
    /// Where in the ring the next word's base is.
    phase: usize,
    residual: u64,
    /// How many more words have this residual.
    repeats: usize,
    /// Where the next token begins.
    bit: u64,
}

impl Bookmark {
    /// In no block.
    pub const NONE: Self = Self {
        index: usize::MAX,
        word: 0,
        recent: [0; MAX_LAG as usize],
        phase: 0,
        residual: 0,
        repeats: 0,
        bit: 0,
    };

    /// Moves on by `count` words that each add the residual to the word `lag` before.
    #[inline(always)]
    const fn turn_ring(&mut self, lag: usize, mut count: usize) {
        if count > lag {
            let rounds = (count - 1) / lag;
            let mut phase = 0;
            while phase < lag {
                self.recent[phase] =
                    self.recent[phase].wrapping_add(self.residual.wrapping_mul(rounds as u64));
                phase += 1;
            }
            count -= rounds * lag;
        }
        while count > 0 {
            self.word = self.recent[self.phase].wrapping_add(self.residual);
            self.recent[self.phase] = self.word;
            self.phase = if self.phase + 1 == lag { 0 } else { self.phase + 1 };
            count -= 1;
        }
    }
}

/// A stream whose header has been read.
#[derive(Debug, Clone, Copy)]
pub struct Stream<'a> {
    bytes: &'a [u8],
    /// How far back the word is to which a residual is added. 0 is for none.
    lag: u8,
    pub block_log: u8,
    offset_bits: u32,
    first_bits: u32,
    symbol_bits: u32,
    /// How many codes have each length, from 1 up.
    code_counts: &'a [[u8; 2]],
    /// The bits at which the three parts begin.
    symbols: u64,
    directory: u64,
    tokens: u64,
}

impl<'a> Stream<'a> {
    /// Whether `bytes` can be read as a stream of `len` words, which must be at least one.
    pub const fn is_sound(bytes: &[u8], len: usize) -> bool {
        let [lag, block_log, offset_bits, first_bits, symbol_bits, longest, _, _, rest @ ..] = bytes else {
            return false;
        };
        *lag <= MAX_LAG
            && *block_log <= MAX_BLOCK_LOG
            && matches!(*offset_bits, 1..=56)
            && *first_bits <= 64
            && *symbol_bits <= 56
            && *longest as usize <= MAX_CODE_LENGTH
            && 2 * *longest as usize <= rest.len()
            && (len as u64 - 1) >> *block_log < 8 * rest.len() as u64
            && Stream::open(bytes, len).tokens <= 8 * bytes.len() as u64
    }

    /// The stream of `len` words in `bytes`, which must be sound.
    #[inline]
    pub const fn open(bytes: &'a [u8], len: usize) -> Self {
        let (header, rest) = bytes.split_at(HEADER_SIZE);
        let longest = header[5] as usize;
        let symbol_count = header[6] as u64 | (header[7] as u64) << 8;
        let blocks = ((len as u64 - 1) >> header[1]) + 1;
        let symbols = 8 * (HEADER_SIZE + 2 * longest) as u64;
        let directory = symbols + symbol_count * header[4] as u64;
        Self {
            bytes,
            lag: header[0],
            block_log: header[1],
            offset_bits: header[2] as u32,
            first_bits: header[3] as u32,
            symbol_bits: header[4] as u32,
            code_counts: rest.split_at(2 * longest).0.as_chunks().0,
            symbols,
            directory,
            tokens: directory + blocks * (header[2] as u64 + header[3] as u64),
        }
    }

    #[inline(always)]
    const fn entry(&self, block: usize) -> u64 {
        self.directory + block as u64 * (self.first_bits + self.offset_bits) as u64
    }

    /// The first word of `block`.
    #[inline(always)]
    pub const fn first(&self, block: usize) -> u64 {
        read(self.bytes, self.entry(block), self.first_bits)
    }

    /// The word at `index`. Reading on from `mark` makes a walk in ascending order quick.
    pub const fn word(&self, index: usize, mark: &mut Bookmark) -> u64 {
        self.seek(index, mark);
        mark.word
    }

    #[inline(always)]
    const fn seek(&self, index: usize, mark: &mut Bookmark) {
        let block = index >> self.block_log;
        if index < mark.index || block != mark.index >> self.block_log {
            let word = self.first(block);
            let offset = read(self.bytes, self.entry(block) + self.first_bits as u64, self.offset_bits);
            *mark = Bookmark {
                index: block << self.block_log,
                word,
                recent: [word; MAX_LAG as usize],
                phase: 0,
                residual: if self.lag == 0 { word } else { 0 },
                repeats: 0,
                bit: self.tokens + offset,
            };
        }
        while mark.index < index {
            self.advance(mark, index - mark.index);
        }
    }

    /// The first index from `from` up to `end`, which lie in one block, whose word is at least `least`; or `end`.
    pub const fn find(&self, from: usize, end: usize, least: u64, mark: &mut Bookmark) -> usize {
        let mut at = *mark;
        self.seek(from, &mut at);
        while at.word < least && at.index + 1 < end {
            self.advance(&mut at, 1);
        }
        *mark = at;
        if at.word < least { end } else { at.index }
    }

    /// Moves on by at least one word and at most `most`.
    #[inline(always)]
    const fn advance(&self, mark: &mut Bookmark, most: usize) {
        if mark.repeats == 0 {
            match self.token(&mut mark.bit) {
                Token::Residual(residual) => {
                    mark.residual = residual;
                    mark.repeats = 1;
                }
                Token::Run(count) => mark.repeats = count,
            }
        }
        let count = if mark.repeats < most { mark.repeats } else { most };
        mark.repeats -= count;
        mark.index += count;
        match self.lag {
            0 => mark.word = mark.residual,
            1 => mark.word = mark.word.wrapping_add(mark.residual.wrapping_mul(count as u64)),
            lag => mark.turn_ring(lag as usize, count),
        }
    }

    /// Reads the token at `bit`, and moves that past it.
    #[inline(always)]
    const fn token(&self, bit: &mut u64) -> Token {
        let window = peek(self.bytes, *bit);
        let mut first_code = 0;
        let mut first_symbol = 0;
        let mut length = 0;
        while length < self.code_counts.len() {
            let count = u16::from_le_bytes(self.code_counts[length]) as u64;
            length += 1;
            let among = (window >> (64 - length)).wrapping_sub(first_code);
            if among < count {
                let entry = self.symbols + (first_symbol + among) * self.symbol_bits as u64;
                let symbol = read(self.bytes, entry, self.symbol_bits);
                let extra_bits = symbol::extra_bits(symbol);
                let extra = read(self.bytes, *bit + length as u64, extra_bits);
                *bit += length as u64 + extra_bits as u64;
                return Token::of(symbol, extra);
            }
            first_code = (first_code + count) << 1;
            first_symbol += count;
        }
        Token::Residual(0)
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::{Bookmark, CHUNK, MAX_LAG, Plan, Stream, Writer};
    use alloc::vec::Vec;

    fn assert_reads_back(words: &[u64]) {
        for lag in 0..=MAX_LAG {
            // A sample of one chunk leaves the later ones to bring residuals that it has not seen.
            let sample = &words[..words.len().min(CHUNK)];
            let mut writer =
                Writer::new(Plan::best_of(sample, lag..=lag).unwrap(), sample, words.len()).unwrap();
            words.chunks(CHUNK).for_each(|chunk| writer.push(chunk).unwrap());
            let mut bytes = Vec::new();
            writer.finish(&mut bytes).unwrap();

            assert!(Stream::is_sound(&bytes, words.len()));
            let stream = Stream::open(&bytes, words.len());
            let mut walking = Bookmark::NONE;
            for (index, &word) in words.iter().enumerate() {
                let mut jumping = Bookmark::NONE;
                assert_eq!(stream.word(index, &mut walking), word, "lag {lag}, index {index}");
                assert_eq!(stream.word(index, &mut jumping), word, "lag {lag}, index {index}");
            }
        }
    }

    #[test]
    fn every_word_reads_back() {
        let noise =
            |index: u64| (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(17).wrapping_pow(3);
        let shapes: [&dyn Fn(u64) -> u64; 7] = [
            &|_| u64::MAX,
            &noise,
            &|index| noise(index) >> (index % 64),
            &|index| !(noise(index / 7) >> (index / 40)),
            &|index| if index < 1100 { 3 } else { noise(index / 300) },
            &|index| index / 2 * 4 + index % 2 * 1000,
            &|index| index / 3 * 7 + index % 3 * 500 + index / 100,
        ];
        for shape in shapes {
            for len in [1, 2, 65, 2500] {
                assert_reads_back(&(0..len).map(shape).collect::<Vec<_>>());
            }
        }
    }
}
