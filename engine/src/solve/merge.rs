//! Sorting and merging of keys, shared among threads.

use crate::failure::Failure;
use crate::job::Job;
use crate::{memory, parallel};
use alloc::vec;
use alloc::vec::Vec;

/// Ascending keys, and a value for each.
type Keyed = (Vec<u64>, Vec<i16>);

/// All the keys of `pieces`, ascending.
pub(super) fn sorted(pieces: Vec<Vec<u64>>, job: &mut Job<'_>) -> Result<Vec<u64>, Failure> {
    let mut keys = memory::with_capacity(pieces.iter().map(Vec::len).sum())?;
    pieces.into_iter().for_each(|piece| keys.extend_from_slice(&piece));
    let threads = parallel::thread_count(job, keys.len() / job.batch());
    let mut parts = vec![keys.as_mut_slice()];
    while parts.len() < threads {
        let halves = parts.into_iter().flat_map(|part| {
            let middle = part.len() / 2;
            part.select_nth_unstable(middle);
            <[_; 2]>::from(part.split_at_mut(middle))
        });
        parts = halves.collect();
    }
    parallel::quietly(job, parts, |part| {
        part.sort_unstable();
        Ok(())
    })?;
    Ok(keys)
}

/// Merges `layers`, leaving out the keys whose value is `absent`. `None` if another key is in two of them.
///
/// It works from the greatest keys down and frees the layers as it goes, so memory is not doubled.
pub(super) fn layers(
    mut layers: Vec<Keyed>,
    absent: i16,
    job: &mut Job<'_>,
) -> Result<Option<Keyed>, Failure> {
    let mut left: usize =
        layers.iter().map(|(_, values)| values.iter().filter(|&&value| value != absent).count()).sum();
    let (mut keys, mut values) = (memory::zeroed::<u64>(left)?, memory::zeroed::<i16>(left)?);
    // Each segment begins at one of these keys, and is small enough to be sorted in cache.
    let mut sample: Vec<u64> =
        layers.iter().flat_map(|(keys, _)| keys.iter().step_by(job.batch().div_ceil(16))).copied().collect();
    sample.sort_unstable();
    let floors: Vec<u64> = sample.into_iter().step_by(32).collect();
    for round in floors.rchunks(floors.len().div_ceil(16).max(1)) {
        let start = |(keys, _): &Keyed, floor: u64| keys.partition_point(|&key| key < floor);
        let segments =
            round.iter().enumerate().map(|(at, &floor)| (floor, round.get(at + 1).copied())).collect();
        let merged = parallel::quietly(job, segments, |(floor, ceiling)| {
            let mut entries = Vec::new();
            for layer in &layers {
                let range =
                    start(layer, floor)..ceiling.map_or(layer.0.len(), |ceiling| start(layer, ceiling));
                memory::reserve(&mut entries, range.len())?;
                entries
                    .extend(range.map(|at| (layer.0[at], layer.1[at])).filter(|&(_, value)| value != absent));
            }
            // The stable sort finds the layers' ascending stretches and only merges them.
            entries.sort_by_key(|&(key, _)| key);
            Ok(entries)
        })?;
        for entries in merged.iter().rev() {
            if entries.windows(2).any(|pair| pair[0].0 == pair[1].0) {
                return Ok(None);
            }
            left -= entries.len();
            for (&entry, (key, value)) in entries.iter().zip(keys[left..].iter_mut().zip(&mut values[left..]))
            {
                (*key, *value) = entry;
            }
        }
        for layer in &mut layers {
            let kept = start(layer, round[0]);
            layer.0.truncate(kept);
            layer.0.shrink_to_fit();
            layer.1.truncate(kept);
            layer.1.shrink_to_fit();
        }
    }
    Ok(Some((keys, values)))
}
