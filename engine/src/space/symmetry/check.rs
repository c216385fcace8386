//! Proves a symmetry on every class of a table, and tests an assumed one on a few.

use super::Folder;
use super::behaviour::Setting;
use super::class::{ClassChecker, Orders};
use crate::model::failure::Asymmetry;
use crate::model::failure::{Failure, Problem};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::{Rules, Tuning};
use crate::model::schema::Schema;
use crate::model::symmetry::Ordered;
use crate::space::Bounds;
use crate::support::hash::GOLDEN;
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// A proof may visit this many members,
const FEW_MEMBERS: u128 = 1 << 24;
/// or this many if it was asked for outright,
const MANY_MEMBERS: u128 = 1 << 30;
/// or this many to a class.
const MEMBERS_TO_A_CLASS: u128 = 64;
/// The members of so many classes are counted, to foresee that.
const COUNTED_CLASSES: usize = 1 << 12;

/// Checking is outside the limit on steps. This many for a member only stop rules that run away there.
const MEMBER_STEPS: i64 = 1 << 32;

/// A sample visits one member for so many classes, within [`SAMPLE_SIZES`].
const CLASSES_TO_A_SAMPLE: usize = 64;
const SAMPLE_SIZES: (usize, usize) = (64, 1 << 15);
const SAMPLED_ORDERS: usize = 3;

/// So many positions near a failure are suspected, each in so many orders.
const SUSPECTS: usize = 256;
const SUSPECTED_ORDERS: usize = 24;

/// Writes out the first position of a table at or after a place, and gives its place.
pub(crate) type Seek<'a> = &'a (dyn Fn(usize, &mut [i64]) -> Option<usize> + Sync);

/// Whether `job` is to prove every order of `array`.
pub(crate) fn is_proved(array: &Ordered, job: &Job<'_>) -> bool {
    job.check_symmetry.unwrap_or(!array.is_assumed)
}

fn proved_orders(folder: &Folder, job: &Job<'_>) -> Vec<Ordered> {
    let mut orders = Vec::new();
    for array in folder.orders() {
        if is_proved(array, job) {
            orders.push(*array);
        }
    }
    orders
}

/// Refuses a proof that would take far longer than the solve.
pub(crate) fn check_affordable(members: u128, classes: u128, job: &Job<'_>) -> Result<(), Failure> {
    let is_demanded = job.check_symmetry == Some(true);
    let limit = if is_demanded { MANY_MEMBERS } else { FEW_MEMBERS };
    if members > limit && members > MEMBERS_TO_A_CLASS * classes {
        return Err(Asymmetry::unproved(members, is_demanded));
    }
    Ok(())
}

/// Checks the classes of a solved table, which has this many places.
pub(crate) fn check_table<R: Tuning>(
    rules: &mut R,
    schema: &Schema,
    places: usize,
    seek: Seek<'_>,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let steps_left = rules.steps_left();
    rules.set_steps_left(steps_left.max(MEMBER_STEPS));
    let checked = check_classes(rules, schema, places, seek, job);
    rules.set_steps_left(steps_left);
    checked
}

fn check_classes<R: Tuning>(
    rules: &mut R,
    schema: &Schema,
    places: usize,
    seek: Seek<'_>,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let (Some(folder), Some(declared)) = (Folder::new(rules, schema), &schema.symmetry) else {
        return Ok(());
    };
    let bounds = Bounds::of(rules, schema)?;
    let setting = Setting { folder: &folder, bounds: &bounds, has_legal: schema.has_legal };
    let orders = proved_orders(&folder, job);
    let is_proved = job.check_symmetry.unwrap_or(!declared.is_assumed);
    let steps = rules.steps_left();
    let mut position = vec![0; rules.width()];

    if !is_proved || orders.len() < folder.orders().len() {
        let mut checker = ClassChecker::new(&setting, Orders::Sampled(SAMPLED_ORDERS), false);
        let size = (places / CLASSES_TO_A_SAMPLE).clamp(SAMPLE_SIZES.0, SAMPLE_SIZES.1);
        let mut classes = 0;
        while classes + checker.visited < size {
            if seek(scattered(classes, places), &mut position).is_some() {
                checker.check(rules, &position)?;
            }
            classes += 1;
        }
    }
    if !is_proved {
        return Ok(());
    }

    let counted = if orders.is_empty() && folder.has_few_members() { 0 } else { places.min(COUNTED_CLASSES) };
    let mut members = 0;
    for class in 0..counted {
        let place = if counted == places { class } else { scattered(class, places) };
        if seek(place, &mut position) == Some(place) {
            members += u128::from(folder.count_members(rules, &position, &orders)?);
        }
    }
    check_affordable((members.saturating_mul(places as u128)) / counted.max(1) as u128, places as u128, job)?;

    let batch = (places >> 12).max(job.batch().min(64));
    let done = |begun: usize| (begun * batch, Some(places));
    let checked = parallel::map(job, rules, 0..places.div_ceil(batch), &done, &|rules, task, _| {
        let first = task * batch;
        let mut checker = ClassChecker::new(&setting, Orders::Every(&orders), !schema.has_start);
        let mut position = vec![0; rules.width()];
        let mut next = first;
        while let Some(place) = seek(next, &mut position).filter(|&place| place < first + batch) {
            let members = crate::model::symmetry::orders::count(&orders, &position).min(1 << 30);
            rules.set_steps_left(steps.saturating_mul(members as i64));
            checker.check(rules, &position)?;
            next = place + 1;
        }
        rules.set_steps_left(steps);
        Ok(())
    });
    checked.map(drop)
}

/// The place with this number in a sequence of which every beginning is spread evenly: multiples of the golden ratio.
fn scattered(number: usize, places: usize) -> usize {
    let fraction = (number as u64).wrapping_mul(GOLDEN);
    ((u128::from(fraction) * places as u128) >> 64) as usize
}

/// A false symmetry near where solving failed, if there is one, since that is the cause. Else `failure`.
#[cold]
pub(crate) fn explain_failure<R: Rules>(failure: Failure, rules: &mut R, schema: &Schema) -> Failure {
    if failure.is_exhaustion() || matches!(failure.0.problem, Problem::Asymmetry(_)) {
        return failure;
    }
    let Some(folder) = Folder::new(rules, schema) else { return failure };
    let Ok(bounds) = Bounds::of(rules, schema) else { return failure };
    let mut suspects: Vec<_> = failure.0.from.iter().chain(&failure.0.reached).cloned().collect();
    let mut suspect = |position: &[i64]| match suspects.len() {
        SUSPECTS => Err(failure.clone()),
        _ => Ok(memory::push(&mut suspects, position.into())?),
    };
    // Whatever stops these, the positions that came before are worth a look.
    let _ = match &failure.0.from {
        Some(from) => rules.moves(from, |_, offer| offer.parts.chunks(from.len()).try_for_each(&mut suspect)),
        None => rules.starts(|_, start| suspect(start.position)),
    };
    let setting = Setting { folder: &folder, bounds: &bounds, has_legal: true };
    let mut checker = ClassChecker::new(&setting, Orders::Sampled(SUSPECTED_ORDERS), false);
    for position in &suspects {
        if let Err(found) = checker.check_any(rules, position)
            && matches!(found.0.problem, Problem::Asymmetry(_))
        {
            return found;
        }
    }
    failure
}
