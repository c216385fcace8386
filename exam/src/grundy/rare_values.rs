//! Grundy values of an octal game by the method of rare and common values.
//!
//! In most octal games some mask sorts the values into *common* ones, which have an odd number of its bits,
//! and *rare* ones, which few heaps have. The xor of two values is common only if exactly one of them is rare.
//! So the splits with a rare part give every common value within reach, and a common value that they miss is
//! out of reach. The other splits are tried only until they have given each rare value below it.
//!
//! The result is exact for any mask; a good one only saves time.

use crate::grundy::octal::Octal;

pub struct Solver {
    /// The amounts that may be taken so as to leave no heap, one heap, and two.
    clears: Vec<usize>,
    takes: Vec<usize>,
    splits: Vec<usize>,
    pub values: Vec<u16>,
    /// How many splits have been tried.
    pub steps: u64,
    /// Over a key: a value shifted left, with the heap's parity in the lowest bit.
    mask: usize,
    /// The heaps with a rare key, and their values.
    rare: Vec<(u32, u16)>,
    /// Which values the current heap can move to. It has room for any `u16`, which saves a bounds check.
    reached: Box<[bool; 1 << 16]>,
    /// A power of two above every value so far.
    ceiling: usize,
}

impl Solver {
    pub fn new(code: &Octal) -> Self {
        Self {
            clears: code.amounts(1),
            takes: code.amounts(2),
            splits: code.amounts(4),
            values: vec![0],
            steps: 0,
            mask: 0,
            rare: Vec::new(),
            reached: Box::new([false; 1 << 16]),
            ceiling: 1,
        }
    }

    /// The parity is shifted by the amount that a split takes, so that the keys of the parts xor to that of the heap.
    fn key(&self, heap: usize, value: usize) -> usize {
        value << 1 | (heap + self.splits.first().unwrap_or(&0)) & 1
    }

    fn is_common(&self, heap: usize, value: usize) -> bool {
        (self.key(heap, value) & self.mask).count_ones() % 2 == 1
    }

    /// Finds the value of the next heap. False if it does not fit.
    pub fn advance(&mut self) -> bool {
        let heap = self.values.len();
        self.reached[..self.ceiling].fill(false);
        self.reached[0] = self.clears.contains(&heap);
        for &amount in self.takes.iter().filter(|&&amount| amount < heap) {
            self.reached[usize::from(self.values[heap - amount])] = true;
        }
        for &amount in self.splits.iter().filter(|&&amount| amount + 2 <= heap) {
            let values = &self.values[..heap - amount];
            let reached = &mut *self.reached;
            let rare = &self.rare[..self.rare.partition_point(|&(part, _)| (part as usize) < values.len())];
            for &(part, value) in rare {
                reached[usize::from(value ^ values[values.len() - part as usize])] = true;
            }
            self.steps += rare.len() as u64;
        }
        let Ok(value) = u16::try_from(self.least_unreached(heap)) else { return false };
        self.values.push(value);
        self.ceiling = self.ceiling.max((usize::from(value) + 1).next_power_of_two());
        if !self.is_common(heap, value.into()) {
            self.rare.push((heap as u32, value));
        }
        if heap.is_power_of_two() && !self.splits.is_empty() {
            self.choose_mask();
        }
        true
    }

    fn least_unreached(&mut self, heap: usize) -> usize {
        const BATCH: usize = 32;
        let mut least = 0;
        let mut first = 1;
        loop {
            least += self.reached[least..self.ceiling].iter().take_while(|&&is_reached| is_reached).count();
            if least == self.ceiling
                || self.is_common(heap, least)
                || 2 * first > heap
                || self.splits.is_empty()
            {
                return least;
            }
            for rest in self
                .splits
                .iter()
                .filter_map(|&amount| heap.checked_sub(amount))
                .filter(|&rest| 2 * first <= rest)
            {
                let end = (first + BATCH).min(rest / 2 + 1);
                for (left, right) in self.values[first..end]
                    .iter()
                    .zip(self.values[rest + 1 - end..=rest - first].iter().rev())
                {
                    self.reached[usize::from(left ^ right)] = true;
                }
                self.steps += BATCH as u64;
            }
            first += BATCH;
        }
    }

    /// Takes the mask with the fewest rare heaps. The Walsh–Hadamard transform of the counts of keys gives,
    /// for every mask at once, the rare ones less the common ones.
    fn choose_mask(&mut self) {
        let mut excess = vec![0i64; 2 * self.ceiling];
        self.values
            .iter()
            .enumerate()
            .skip(1)
            .for_each(|(heap, &value)| excess[self.key(heap, value.into())] += 1);
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for (low, high) in excess.chunks_mut(2 * half).map(|block| block.split_at_mut(half)) {
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        // The heap's parity tells something only if every split takes an amount of one parity.
        let stride = if self.splits.iter().all(|amount| amount % 2 == self.splits[0] % 2) { 1 } else { 2 };
        self.mask = (0..excess.len()).step_by(stride).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        let heaps = (1..self.values.len()).filter(|&heap| !self.is_common(heap, self.values[heap].into()));
        self.rare = heaps.map(|heap| (heap as u32, self.values[heap])).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_definition_on_every_short_code() {
        for code in
            (1..512).map(|code| format!("0.{code:03o}")).chain((0..64).map(|code| format!("4.{code:02o}")))
        {
            let octal = Octal::read(&code).unwrap();
            let mut solver = Solver::new(&octal);
            let mut values = vec![0u16];
            for heap in 1..150 {
                let mut reached = [false; 256];
                for (rest, digit) in (0..=heap).rev().zip(&octal.digits) {
                    reached[0] |= digit & 1 != 0 && rest == 0;
                    (rest..=rest)
                        .filter(|_| digit & 2 != 0 && rest > 0)
                        .for_each(|rest| reached[usize::from(values[rest])] = true);
                    (1..rest)
                        .filter(|_| digit & 4 != 0)
                        .for_each(|left| reached[usize::from(values[left] ^ values[rest - left])] = true);
                }
                values.push(reached.iter().position(|&is_reached| !is_reached).unwrap() as u16);
                assert!(solver.advance());
            }
            assert_eq!(solver.values, values, "{code}");
        }
    }
}
