//! The hash of keys in memory. Unlike the [checksum](super::checksum), it may change.

/// 2⁶⁴ over the golden ratio. Its multiples are spread evenly, so the top bits of a product are a cheap hash.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The hash of a key of one word.
#[inline(always)]
pub fn hash_word(key: u64) -> u64 {
    let product = (key ^ 0x243f_6a88_85a3_08d3) as u128 * GOLDEN as u128;
    let folded = product as u64 ^ (product >> 64) as u64;
    let product = folded as u128 * 0xd6e8_feb8_6659_fd93;
    product as u64 ^ (product >> 64) as u64
}

/// The hash of a key of any width.
#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    let mut hash = hash_word(key[0]);
    let mut word = 1;
    while word < key.len() {
        hash = hash_word(hash ^ key[word]);
        word += 1;
    }
    hash
}
