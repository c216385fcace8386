//! Looks for two members of a class that the rules tell apart.

use super::Folder;
use super::asymmetry::{Asymmetry, Difference};
use super::behaviour::Behaviour;
use super::folder::check_one_to_one;
use super::members::for_each_order;
use super::memo::ClassMemo;
use crate::model::failure::{Failure, Problem};
use crate::model::job::Job;
use crate::model::rules::{Rules, Status, Tuning};
use crate::model::schema::Schema;
use crate::space::build::Bounds;
use crate::support::{memory, parallel};
use alloc::vec;
use alloc::vec::Vec;

/// By default this many of the first classes are checked.
const FIRST_CLASSES: usize = crate::model::pointer_width::capped_power(16);
/// And this many of the rest, evenly spaced.
const SAMPLED_CLASSES: usize = 1 << 12;
/// How many classes one thread takes at a time.
const BATCH: usize = 256;

/// Writes out the first position of a table at or after a place, and gives its place.
pub(crate) type Seek<'a> = &'a (dyn Fn(usize, &mut [i64]) -> Option<usize> + Sync);

/// Checks the classes of a solved table, which has this many places.
pub(crate) fn check_table<R: Tuning>(
    rules: &mut R,
    schema: &Schema,
    places: usize,
    seek: Seek<'_>,
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let Some(folder) = Folder::new(rules, schema) else { return Ok(()) };
    let bounds = Bounds::of(rules, schema)?;
    let is_thorough = job.check_symmetry;
    let batches = batches(places, seek, rules.width(), is_thorough)?;
    let total = batches.len();
    let done = |begun: usize| (begun * BATCH, Some(total * BATCH));
    let checked = parallel::map_rules(job, rules, batches, done, |rules, batch| {
        let mut checker =
            Checker { folder: &folder, classes: ClassMemo::new(&folder)?, bounds: &bounds, is_thorough };
        let mut position = vec![0; rules.width()];
        let mut next = batch.first;
        for _ in 0..BATCH {
            let Some(place) = seek(next, &mut position) else { break };
            checker.check_class(rules, &position)?;
            next = place.saturating_add(batch.stride);
        }
        Ok(())
    });
    checked.map(drop)
}

/// Classes from the place `first` on, each at least `stride` places after the one before.
struct Batch {
    first: usize,
    stride: usize,
}

fn batches(places: usize, seek: Seek<'_>, width: usize, is_thorough: bool) -> Result<Vec<Batch>, Failure> {
    let mut batches = Vec::new();
    let mut position = vec![0; width];
    let mut next = 0;
    for class in 0..if is_thorough { usize::MAX } else { FIRST_CLASSES } {
        let Some(place) = seek(next, &mut position) else { return Ok(batches) };
        if class % BATCH == 0 {
            memory::push(&mut batches, Batch { first: place, stride: 1 })?;
        }
        next = place + 1;
    }
    // An odd stride, so that the sample is not all of one parity.
    let stride = ((places - next) / SAMPLED_CLASSES) | 1;
    batches.extend((next..places).step_by(stride * BATCH).map(|first| Batch { first, stride }));
    Ok(batches)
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
        BATCH => Err(failure.clone()),
        _ => memory::push(&mut suspects, position.into()),
    };
    // Whatever stops these, the positions that came before are worth a look.
    let _ = match &failure.0.from {
        Some(from) => rules.moves(from, |_, offer| offer.parts.chunks(from.len()).try_for_each(&mut suspect)),
        None => rules.starts(|_, start| suspect(start.position)),
    };
    let Ok(classes) = ClassMemo::new(&folder) else { return failure };
    let mut checker = Checker { folder: &folder, classes, bounds: &bounds, is_thorough: false };
    let mut findings = suspects.iter().filter_map(|position| checker.check_class(rules, position).err());
    let cause = findings.find(|found| matches!(found.0.problem, Problem::Asymmetry(_)));
    cause.unwrap_or(failure)
}

struct Checker<'a> {
    folder: &'a Folder,
    classes: ClassMemo<'a>,
    bounds: &'a Bounds,
    is_thorough: bool,
}

impl Checker<'_> {
    /// Holds every other member of its class to `position`.
    fn check_class<R: Rules>(&mut self, rules: &mut R, position: &[i64]) -> Result<(), Failure> {
        let own = Behaviour::of(rules, &mut self.classes, self.bounds, position)?;
        if matches!(own.status, Status::Illegal | Status::Misfit) {
            return Ok(());
        }
        let members = self.folder.members(rules, position)?;
        check_one_to_one(rules, &self.folder.symmetry, &members)?;
        let orders = self.folder.symmetry.group().orders;
        for sorted in &members {
            for_each_order(orders, sorted, self.is_thorough, &mut |member| {
                if member == position { Ok(()) } else { self.check_member(rules, &own, &members[0], member) }
            })?;
        }
        Ok(())
    }

    fn check_member<R: Rules>(
        &mut self,
        rules: &mut R,
        own: &Behaviour,
        least: &[i64],
        member: &[i64],
    ) -> Result<(), Failure> {
        let other = Behaviour::of(rules, &mut self.classes, self.bounds, member).map_err(|failure| {
            if failure.is_exhaustion() || matches!(failure.0.problem, Problem::Asymmetry(_)) {
                return failure;
            }
            Asymmetry::between(&own.position, member, Difference::Mistake(failure))
        })?;
        own.check_alike(&other)?;
        // Classes are listed in one order only, so a body must take the others to the same class.
        let group = self.folder.symmetry.group();
        for body in 0..if group.orders.is_empty() { 0 } else { group.bodies } {
            let mut image = member.to_vec();
            rules.transform(body, &mut image).map_err(|fault| Failure::from(fault).at(member))?;
            self.folder.least(rules, &mut image)?;
            if image != least {
                return Err(Asymmetry::between(&own.position, member, Difference::Orders));
            }
        }
        Ok(())
    }
}
