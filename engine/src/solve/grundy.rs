//! Grundy values: each position's is the least number that none of its moves leads to.

use super::Valuation;
use super::sweep::{self, Attempt, Survey, Valuer};
use crate::model::failure::{Failure, GiveUp, Problem};
use crate::model::job::Job;
use crate::model::rules::{DynRules, Offer, Status, Tuning};
use crate::space::build::{Space, Target};
use crate::support::memory;
use crate::table::Values;
use crate::value::Cell;
use alloc::vec;
use alloc::vec::Vec;

const ABSENT: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;
const ACTIVE: u32 = u32::MAX - 2;
/// Values below this fit a bitmask.
const LARGE: u32 = 64;

struct Nimbers<'a, R, S> {
    rules: &'a mut R,
    space: &'a S,
    values: Vec<u32>,
    /// The values again, up to the first that is unknown or not below [`LARGE`].
    small: Vec<u8>,
    /// How many more quick attempts may come to nothing.
    patience: usize,
    position: Vec<i64>,
    /// `seen[v]` is the number of the last attempt in which a move led to the value `v`. Its length is a
    /// power of two above every value so far, so it holds any xor of them too.
    seen: Vec<usize>,
    attempts: usize,
}

/// The valuation of Grundy values.
pub(super) struct Grundy;

impl Valuation for Grundy {
    type Cells = Values;

    fn value<R: Tuning>(
        self,
        rules: &mut R,
        space: &impl Space,
        statuses: Vec<Status>,
        job: &mut Job<'_>,
    ) -> Result<Values, Failure> {
        let count = space.count();
        let width = rules.width();
        let descending = Survey::of(rules, space, &|place| statuses[place] == Status::Open)?.ascends();
        let values = first_values(&statuses)?;
        drop(statuses);
        let small = memory::with_capacity(count)?;
        let mut valuer = Nimbers {
            rules,
            space,
            values,
            small,
            patience: 16,
            position: vec![0; width],
            seen: vec![0],
            attempts: 0,
        };
        match sweep::sweep(&mut valuer, 0..count, count, descending, &mut Vec::new(), job)? {
            Some(cycle) => Err(repeating(&cycle, space, width)),
            None => narrowed(&valuer.values),
        }
    }
}

fn first_values(statuses: &[Status]) -> Result<Vec<u32>, Failure> {
    Ok(memory::tabulate(statuses.len(), &mut |place| match statuses[place] {
        Status::Illegal => ABSENT,
        Status::Open => OPEN,
        _ => 0,
    })?)
}

/// The failure for a `cycle` of places.
fn repeating(cycle: &[usize], space: &dyn Space, width: usize) -> Failure {
    let mut positions = Vec::new();
    for &place in cycle {
        let mut position = vec![0; width];
        space.position(place, &mut position);
        positions.push(position);
    }
    Problem::Cycle(positions).into()
}

/// The cells of `values`, in as few bytes as hold them.
fn narrowed(values: &[u32]) -> Result<Values, Failure> {
    let mut greatest = 0;
    for &value in values {
        greatest = greatest.max(if value == ABSENT { 0 } else { value.into() });
    }
    macro_rules! try_width {
        ($variant:ident, $cell:ty) => {
            if Cell(greatest).is_ordinary(<$cell>::MAX.into()) {
                let cell = &mut |place: usize| {
                    if values[place] == ABSENT { <$cell>::MAX } else { values[place] as $cell }
                };
                return Ok(Values::$variant(memory::tabulate(values.len(), cell)?));
            }
        };
    }
    try_width!(One, i8);
    try_width!(Two, i16);
    try_width!(Four, i32);
    Err(Problem::TooLong.into())
}

impl<R: Tuning, S: Space> Valuer for Nimbers<'_, R, S> {
    fn is_unvalued(&self, place: usize) -> bool {
        matches!(self.values[place], OPEN | ACTIVE)
    }

    fn is_active(&self, place: usize) -> bool {
        self.values[place] == ACTIVE
    }

    fn attempt(&mut self, place: usize, stack: &mut Vec<usize>) -> Result<Attempt, Failure> {
        self.values[place] = ACTIVE;
        self.space.position(place, &mut self.position);
        while let Some(&value @ ..LARGE) = self.values.get(self.small.len()) {
            self.small.push(value as u8);
        }
        let quickly = if self.patience > 0 {
            quick_mex(self.rules, self.space, &self.small, &self.position)
        } else {
            None
        };
        self.patience = if quickly.is_some() { self.patience + 1 } else { self.patience.saturating_sub(1) };
        let mut attempt = Attempt::Valued;
        let least = quickly.map_or_else(|| self.mex(&mut attempt, stack), Ok)?;
        if let Attempt::Valued = attempt {
            if least >= self.seen.len() {
                memory::reserve(&mut self.seen, least)?;
                self.seen.resize(2 * least, 0);
            }
            self.values[place] =
                u32::try_from(least).ok().filter(|&value| value < ACTIVE).ok_or(Problem::TooLong)?;
        }
        Ok(attempt)
    }
}

/// The least value that no move leads to, if every part of every move has a value in `small`. The loop makes no
/// call and no store, so it compiles to little more than one written by hand.
#[inline(never)]
fn quick_mex<R: Tuning>(rules: &mut R, space: &impl Space, small: &[u8], position: &[i64]) -> Option<usize> {
    let mut reached = 0u64;
    let moved = rules.moves(
        position,
        #[inline(always)]
        |rules, offer| {
            let mut total = 0;
            let mut rest = offer.parts;
            while !rest.is_empty() {
                let part;
                (part, rest) = rest.split_at(rules.width());
                total ^= space.look_up(part, small).ok_or(GiveUp::OtherKind)?;
            }
            reached |= 1u64.wrapping_shl(total.into());
            Ok(())
        },
    );
    moved.is_ok().then_some(reached.trailing_ones() as usize)
}

impl<R: Tuning, S: Space> Nimbers<'_, R, S> {
    /// The least value that no move leads to, which means something only if `attempt` stays valued.
    fn mex(&mut self, attempt: &mut Attempt, stack: &mut Vec<usize>) -> Result<usize, Failure> {
        self.attempts += 1;
        let space = self.space;
        let values = self.values.as_slice();
        let seen = self.seen.as_mut_slice();
        let stamp = self.attempts;
        let moved = self.rules.moves(
            &self.position,
            #[inline(always)]
            |rules, offer| {
                if let Some(value) = value_of_move(rules, space, values, offer, attempt, stack)? {
                    seen[value as usize] = stamp;
                }
                Ok(())
            },
        );
        moved.map_err(|failure| failure.at(&self.position))?;
        Ok(seen.iter().position(|&last| last != stamp).unwrap_or(seen.len()))
    }
}

/// The xor of the values of a move's parts; `None` if it is not available or a part has no value yet.
#[inline(always)]
fn value_of_move<R: Tuning>(
    rules: &mut R,
    space: &impl Space,
    values: &[u32],
    offer: Offer<'_>,
    attempt: &mut Attempt,
    stack: &mut Vec<usize>,
) -> Result<Option<u32>, Failure> {
    let mut total = 0;
    let mut rest = offer.parts;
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
fn value_of_unusual_move(
    rules: &mut dyn DynRules,
    space: &dyn Space,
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
    for part in offer.parts.chunks(rules.width()) {
        let Target::Place(place) = space.target(rules, part)? else { continue };
        if values[place] < ACTIVE {
            total = total.map(|total| total ^ values[place]);
        } else {
            sweep::wait_for(place, values[place] == ACTIVE, attempt, stack)?;
            total = None;
        }
    }
    Ok(total)
}
