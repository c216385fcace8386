//! A reader that follows `docs/format.md` and shares no code with the crate.

use super::fixtures;
use super::games::{Bits, Gambler, Heap, Kayles, Road, TicTacToe};
use foregone::{Outcome, Table};

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub fn checksum(bytes: &[u8]) -> u64 {
    let padded = [bytes, &vec![0; 8 - bytes.len() % 8]].concat();
    padded.chunks(8).fold(bytes.len() as u64, |state, word| {
        let product = (state ^ number(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 32
    })
}

fn signed(zigzag: u64) -> i64 {
    if zigzag.is_multiple_of(2) { (zigzag / 2) as i64 } else { !((zigzag / 2) as i64) }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl BitReader<'_> {
    fn take(&mut self, count: impl Into<u64>) -> u64 {
        (0..count.into()).fold(0, |number, _| {
            let bit = self.bytes[self.at / 8] >> (7 - self.at % 8) & 1;
            self.at += 1;
            number << 1 | u64::from(bit)
        })
    }

    fn of_length(&mut self, length: u64) -> u64 {
        if length == 0 { 0 } else { 1 << (length - 1) | self.take(length - 1) }
    }

    /// The place of the next code in the canonical order.
    fn code(&mut self, counts: &[u64]) -> usize {
        let mut rest = 0;
        let mut shorter = 0;
        for &count in counts {
            rest = rest << 1 | self.take(1u8);
            if rest < count {
                return (shorter + rest) as usize;
            }
            rest -= count;
            shorter += count;
        }
        panic!("these bits are no code");
    }
}

fn stream(bytes: &[u8], len: usize) -> Vec<u64> {
    let [lag, block_log, offset_bits, first_bits, symbol_bits, longest] = *bytes.first_chunk().unwrap();
    let counts: Vec<u64> = bytes[8..].chunks(2).take(longest.into()).map(number).collect();
    let mut bits = BitReader { bytes, at: 8 * (8 + 2 * counts.len()) };
    let symbols: Vec<u64> = (0..number(&bytes[6..8])).map(|_| bits.take(symbol_bits)).collect();
    let blocks = 0..len.div_ceil(1 << block_log);
    let directory: Vec<_> = blocks.map(|_| [bits.take(first_bits), bits.take(offset_bits)]).collect();
    let tokens = bits.at;

    let mut words = Vec::new();
    for [first, offset] in directory {
        bits.at = tokens + offset as usize;
        let mut block = vec![first];
        let mut residual = if lag == 0 { first } else { 0 };
        while block.len() < (len - words.len()).min(1 << block_log) {
            let mut repeats = 1;
            match symbols[bits.code(&counts)] {
                symbol @ ..64 => residual = bits.of_length(symbol),
                symbol @ ..128 => residual = !bits.of_length(symbol - 64),
                symbol @ ..138 => repeats = bits.of_length(symbol - 127),
                symbol => residual = signed(symbol - 138) as u64,
            }
            for _ in 0..repeats {
                let base = if lag == 0 { 0 } else { block[block.len().saturating_sub(lag.into())] };
                block.push(residual.wrapping_add(base));
            }
        }
        words.extend(block);
    }
    words
}

struct Slot {
    min: i64,
    radix: u128,
}

struct File {
    params: Vec<i64>,
    positions: Vec<Vec<i64>>,
    cells: Vec<i64>,
    has_ranks: bool,
}

fn read(bytes: &[u8], kind: u8) -> File {
    assert_eq!(bytes[..8], *b"\x89FGT\x01\0\0\0");
    assert_eq!(number(&bytes[8..16]), bytes.len() as u64);
    assert_eq!(number(&bytes[16..24]), checksum(&bytes[24..]));
    assert_eq!(bytes[52], kind);
    let len = number(&bytes[32..40]) as usize;
    let mut rest = &bytes[88..];
    let [params, runs, cells, ranks, mut keys] = [53, 60, 67, 74, 81]
        .map(|entry| rest.split_off(..number(&bytes[entry + 1..entry + 7]) as usize).unwrap());

    let mut words: Vec<Vec<Slot>> = vec![Vec::new()];
    for run in runs.chunks(20).flat_map(|run| vec![run; number(&run[16..]) as usize]) {
        let slot = Slot { min: number(&run[..8]) as i64, radix: u128::from(number(&run[8..16])) + 1 };
        let product: u128 = words[words.len() - 1].iter().map(|slot| slot.radix).product();
        if product.saturating_mul(slot.radix) > 1 << 64 {
            words.push(Vec::new());
        }
        words.last_mut().unwrap().push(slot);
    }
    let mut positions = vec![Vec::new(); len];
    for slots in words {
        let values = match keys.split_off(..6) {
            Some(size) => stream(keys.split_off(..number(size) as usize).unwrap(), len),
            None => (0..len as u64).collect(),
        };
        for (position, word) in positions.iter_mut().zip(values) {
            let mut weight: u128 = slots.iter().map(|slot| slot.radix).product();
            for slot in &slots {
                weight /= slot.radix;
                position.push(slot.min.wrapping_add((u128::from(word) / weight % slot.radix) as i64));
            }
        }
    }
    File {
        params: params.chunks(8).map(|word| number(word) as i64).collect(),
        positions,
        cells: stream(cells, len).into_iter().map(|word| signed(word.wrapping_sub(1))).collect(),
        has_ranks: !ranks.is_empty(),
    }
}

fn assert_outcomes<G: foregone::Game>(bytes: &[u8], table: &Table<G>, slots: impl Fn(G) -> Vec<i64>) {
    let file = read(bytes, 0);
    let outcomes = file.cells.into_iter().map(|cell| match cell {
        i64::MIN => Outcome::Draw,
        0.. => Outcome::Loss { plies: cell as u32 },
        _ => Outcome::Win { plies: (-1 - cell) as u32 },
    });
    let expected = table.iter().map(|(position, outcome)| (slots(position), outcome));
    assert!(file.positions.into_iter().zip(outcomes).eq(expected));
}

#[test]
fn the_manual_is_enough_to_read_outcomes() {
    assert_outcomes(fixtures::HEAP, Heap::TABLE, |heap| vec![heap.stones.into()]);
    assert_eq!(read(fixtures::HEAP, 0).params, [300, 3, 0, 3, 2, 5, 7]);
    assert_outcomes(fixtures::TIC_TAC_TOE, &TicTacToe::solve().unwrap(), |game| {
        game.board.as_flattened().iter().chain([&game.turn]).map(|&mark| mark as i64).collect()
    });
    assert_outcomes(fixtures::BITS, &Bits::solve().unwrap(), |bits| vec![bits.high, bits.low, bits.taken]);
}

#[test]
fn and_the_other_kinds() {
    let kayles = read(fixtures::KAYLES, 1);
    assert!(Kayles::GRUNDY.iter().map(|(_, value)| i64::from(value)).eq(kayles.cells));
    let road = read(fixtures::ROAD, 2);
    assert!(road.has_ranks && Road::TABLE.iter().map(|(_, score)| score.unwrap()).eq(road.cells));
    let gambler = read(fixtures::GAMBLER, 3);
    assert_eq!(gambler.cells.len(), Gambler::POSITIONS);
    for (position, cell) in gambler.positions.iter().zip(gambler.cells) {
        assert!((f64::from_bits(cell as u64) - position[0] as f64 / 10.0).abs() <= 1e-9);
    }
}
