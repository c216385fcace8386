//! Every line of perfect play from a position: how many there are, and each in turn.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

/// A position with its place in the table, which it lacks if it is finished and lies outside.
pub type Placed<Frame> = (Option<usize>, Frame);

/// A position whose lines are being counted.
struct Counting<Frame> {
    place: Option<usize>,
    /// Where its perfect moves lead, but for those that are counted.
    pending: Vec<Placed<Frame>>,
    lines: u128,
}

/// How many lines lead from `start` to a position from which `after` gives nothing. `None` if they can circle, or are
/// more than fit.
///
/// The members of a class share a place, and rightly so: a symmetry maps their moves one to one.
pub fn count_lines<Frame, E>(
    start: Frame,
    mut after: impl FnMut(&Frame) -> Result<Vec<Placed<Frame>>, E>,
) -> Result<Option<u128>, E> {
    // A position on the path has no count yet.
    let mut counts: BTreeMap<usize, Option<u128>> = BTreeMap::new();
    let mut path = Vec::new();
    let mut current = Counting { place: None, pending: Vec::from([(None, start)]), lines: 0 };
    loop {
        let lines = if let Some((place, position)) = current.pending.pop() {
            if let Some(&known) = place.and_then(|place| counts.get(&place)) {
                known
            } else {
                counts.extend(place.map(|place| (place, None)));
                let pending = after(&position)?;
                let lines = pending.is_empty().into();
                path.push(core::mem::replace(&mut current, Counting { place, pending, lines }));
                continue;
            }
        } else {
            let Some(earlier) = path.pop() else { return Ok(Some(current.lines)) };
            let Counting { place, lines, .. } = core::mem::replace(&mut current, earlier);
            counts.extend(place.map(|place| (place, Some(lines))));
            Some(lines)
        };
        let Some(sum) = lines.and_then(|lines| lines.checked_add(current.lines)) else { return Ok(None) };
        current.lines = sum;
    }
}

/// Each line from `start` to a position from which `moves` gives nothing, in the order of the moves. None comes to a
/// position twice. Only the first `width` slots of a frame count.
pub fn lines<Choice: Copy, Frame: Clone + AsRef<[i64]>>(
    mut start: Option<Frame>,
    width: usize,
    mut moves: impl FnMut(&Frame) -> Vec<(Choice, Frame)>,
) -> impl Iterator<Item = Vec<(Choice, Frame)>> {
    let key = move |position: &Frame| position.as_ref()[..width].to_vec();
    let mut line: Vec<(Choice, Frame)> = Vec::new();
    // For the start and each position of the line, the moves that are left.
    let mut pending = Vec::new();
    // The positions of the line, and the dead ends: those from which it blocks every way to the end. Barring those too
    // keeps the time between two lines linear.
    let mut barred = BTreeSet::new();
    let mut dead_ends = Vec::new();
    // How many moves the line shares with the last one that was given.
    let mut shared = 0;
    core::iter::from_fn(move || {
        let mut entered = start.take();
        loop {
            if let Some(position) = entered.take() {
                barred.insert(key(&position));
                let onward = moves(&position);
                let is_end = onward.is_empty();
                pending.push(onward.into_iter());
                if is_end {
                    shared = line.len();
                    return Some(line.clone());
                }
            }
            if let Some((choice, next)) = pending.last_mut()?.find(|(_, next)| !barred.contains(&key(next))) {
                line.push((choice, next.clone()));
                entered = Some(next);
                continue;
            }
            pending.pop();
            dead_ends.push(key(&line.pop()?.1));
            if line.len() < shared {
                shared = line.len();
                for position in dead_ends.drain(..) {
                    barred.remove(&position);
                }
            }
        }
    })
}
