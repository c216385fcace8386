//! The hash behind the checksum and the fingerprint of a saved table. It may never change.

use crate::support::bytes::number;

/// One-to-one in the state and in the word.
#[inline(always)]
pub const fn mix(state: u64, word: u64) -> u64 {
    let product = (state ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// A change within any one word changes the result.
pub const fn checksum(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let mut state = bytes.len() as u64;
    let mut at = 0;
    while at <= words.len() {
        let word = if at < words.len() { u64::from_le_bytes(words[at]) } else { number(rest, 0, 8) };
        state = mix(state, word);
        at += 1;
    }
    state
}
