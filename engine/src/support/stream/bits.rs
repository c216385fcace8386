use crate::support::memory;
use crate::support::memory::OutOfMemory;
use alloc::vec::Vec;

/// Appends bits to bytes, most significant first.
#[derive(Default)]
pub(super) struct BitWriter {
    bytes: Vec<u8>,
    pending: u128,
    pending_bits: u32,
}

impl BitWriter {
    /// Continues `bytes`.
    pub fn after(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub fn len(&self) -> u64 {
        8 * self.bytes.len() as u64 + u64::from(self.pending_bits)
    }

    /// Appends the low `count` bits of `value`.
    #[inline]
    pub fn push(&mut self, value: u64, count: u32) -> Result<(), OutOfMemory> {
        self.pending = self.pending << count | value as u128 & ((1 << count) - 1);
        self.pending_bits += count;
        if self.pending_bits >= 64 {
            self.pending_bits -= 64;
            memory::reserve(&mut self.bytes, 8)?;
            self.bytes.extend_from_slice(&((self.pending >> self.pending_bits) as u64).to_be_bytes());
        }
        Ok(())
    }

    pub fn append(&mut self, other: &Self) -> Result<(), OutOfMemory> {
        for word in other.bytes.as_chunks().0 {
            self.push(u64::from_be_bytes(*word), 64)?;
        }
        self.push(other.pending as u64, other.pending_bits)
    }

    /// The bytes, the last of them filled up with zeros.
    pub fn finish(mut self) -> Result<Vec<u8>, OutOfMemory> {
        let size = self.len().div_ceil(8) as usize;
        self.push(0, 64)?;
        self.bytes.truncate(size);
        Ok(self.bytes)
    }
}
