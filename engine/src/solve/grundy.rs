//! Grundy values: each position's is the least number that none of its moves leads to.

use super::depth_first::{self, Attempt, Valuer};
use super::space::Space;
use super::{Job, Offer, Rules, memory};
use crate::failure::{Failure, Problem};
use crate::score::Score;
use crate::table::Cells;
use alloc::vec;
use alloc::vec::Vec;

const ABSENT: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;
const ACTIVE: u32 = u32::MAX - 2;

struct Values<'a, R, S> {
    rules: &'a mut R,
    space: &'a S,
    values: Vec<u32>,
    position: Vec<i64>,
    /// `seen[v]` is the number of the last attempt in which a move led to the value `v`. Its length is a
    /// power of two above every value so far, so it holds any xor of them too.
    seen: Vec<usize>,
    attempts: usize,
}

pub(super) fn solve<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    cells: &mut Cells,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let (count, width) = (cells.count(), rules.width());
    let descending = depth_first::moves_ascend(rules, space, cells)?;
    let mut values = memory::with_capacity(count)?;
    values.extend((0..count).map(|place| match cells.get(place) {
        Score::ABSENT => ABSENT,
        Score::OPEN => OPEN,
        _ => 0,
    }));
    let mut valuer = Values { rules, space, values, position: vec![0; width], seen: vec![0], attempts: 0 };
    if let Some(cycle) = depth_first::sweep(&mut valuer, count, descending, job)? {
        let positions = cycle.iter().map(|&place| {
            let mut position = vec![0; width];
            space.position(place, &mut position);
            position
        });
        return Err(Problem::Cycle(positions.collect()).into());
    }
    let mut valued = valuer.values.iter().enumerate().filter(|&(_, &value)| value != ABSENT);
    valued.try_for_each(|(place, &value)| cells.set(place, Score(value.into())))
}

impl<R: Rules, S: Space> Valuer for Values<'_, R, S> {
    fn state(&self, place: usize) -> Score {
        match self.values[place] {
            ABSENT => Score::ABSENT,
            OPEN => Score::OPEN,
            ACTIVE => Score::ACTIVE,
            value => Score(value.into()),
        }
    }

    fn attempt(&mut self, place: usize, stack: &mut Vec<usize>) -> Result<Attempt, Failure> {
        self.attempts += 1;
        self.values[place] = ACTIVE;
        let position = &mut self.position[..self.rules.width()];
        self.space.position(place, position);
        let (space, values, seen, stamp) =
            (self.space, self.values.as_slice(), self.seen.as_mut_slice(), self.attempts);
        let mut attempt = Attempt::Valued;
        let moved = self.rules.moves(
            position,
            #[inline(always)]
            |rules, offer| {
                if let Some(value) = value_of_move(rules, space, values, offer, &mut attempt, stack)? {
                    seen[value as usize] = stamp;
                }
                Ok(())
            },
        );
        moved.map_err(|failure| failure.at(position))?;
        if let Attempt::Valued = attempt {
            let least = seen.iter().position(|&last| last != stamp).unwrap_or(seen.len());
            if least == seen.len() {
                memory::reserve(&mut self.seen, least)?;
                self.seen.resize(2 * least, 0);
            }
            self.values[place] =
                u32::try_from(least).ok().filter(|&value| value < ACTIVE).ok_or(Problem::TooLong)?;
        }
        Ok(attempt)
    }
}

/// The xor of the values of a move's parts; `None` if it is not available or a part has no value yet.
#[inline(always)]
fn value_of_move<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    values: &[u32],
    offer: Offer<'_>,
    attempt: &mut Attempt,
    stack: &mut Vec<usize>,
) -> Result<Option<u32>, Failure> {
    let (mut total, mut rest) = (0, offer.parts);
    while !rest.is_empty() {
        let part;
        (part, rest) = rest.split_at(rules.width());
        match space.find(part) {
            Some(place) if values[place] < ACTIVE => total ^= values[place],
            _ => return value_of_unusual_move(rules, space, values, offer, attempt, stack),
        }
    }
    Ok(Some(total))
}

/// The same, for a move with a part that is illegal, outside the table or not valued.
#[cold]
fn value_of_unusual_move<R: Rules>(
    rules: &mut R,
    space: &impl Space,
    values: &[u32],
    offer: Offer<'_>,
    attempt: &mut Attempt,
    stack: &mut Vec<usize>,
) -> Result<Option<u32>, Failure> {
    if !space.bounds().allows(rules, offer)? {
        return Ok(None);
    }
    let mut total = Some(0);
    // A legal part outside the table is finished, and adds nothing.
    for place in offer.parts.chunks(rules.width()).filter_map(|part| space.find(part)) {
        if values[place] < ACTIVE {
            total = total.map(|total| total ^ values[place]);
        } else {
            depth_first::wait_for(place, values[place] == ACTIVE, attempt, stack)?;
            total = None;
        }
    }
    Ok(total)
}
