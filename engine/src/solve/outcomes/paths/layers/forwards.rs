//! Lists the layers, each from the one before.

use super::judging::{are_wins_common, judge, mark_wins_at_once};
use super::regions::{self, Gathering, MAX_REGIONS, region_of};
use super::{Layer, Layers, Moves};
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::solve::outcomes::cells::Cells;
use crate::space::build::{Lister, reach_limit};
use crate::space::keys::{Coder, KeySet};
use crate::support::lists::{mapped, sum};
use crate::support::memory;
use alloc::vec::Vec;

/// The tasks in one wave, whose moves are all held at once.
const TASKS: usize = 16;
/// Up to this many positions, all are watched for a repeat. From there on one region of them is.
const ALL_WATCHED: usize = 1 << 11;
/// A position of no more slots than this is a few words, as with bitboards, and quick to judge.
const NARROW: usize = 4;

/// The moves of a game with no more than this many are kept for the way back.
fn most_kept(is_slow: bool, job: &Job<'_>) -> usize {
    // So that the small games of tests list their moves again too.
    if job.is_eager() {
        return 4 * job.batch();
    }
    crate::support::capped_power(if is_slow { 21 } else { 17 })
}

/// The keys of the next layer, by regions, or a position of it that the packing does not hold.
type Next = Result<Gathering, Vec<i64>>;

impl Layers {
    /// Lists every layer, and judges its positions.
    pub(super) fn list(&mut self, rules: &mut dyn Lister, job: &mut Job<'_>) -> Result<(), Failure> {
        let limit = usize::try_from(reach_limit(job)).unwrap_or(usize::MAX);
        let mut watched = KeySet::of_words(0)?;
        let mut moves_listed = 0;
        let mut next: Next = Ok(self.starts(rules, limit, job)?);
        loop {
            match next {
                Ok(found) if found.count() == 0 => return Ok(()),
                Ok(_) if self.layers.len() as i64 == Cells::longest(1) => {
                    return Err(GiveUp::TooCostly.into());
                }
                Ok(found) => self.push_layer(found, &mut watched, rules.is_slow(), job)?,
                Err(misfit) => {
                    widen(&mut self.coder, &mut self.keys, &misfit)?;
                    watched = KeySet::of_words(0)?;
                    for layer in &mut self.layers {
                        layer.regions = 1;
                        layer.is_stale = layer.places.end < self.keys.len();
                        layer.kept = Vec::new();
                    }
                }
            }
            next = self.expand_last(rules, limit, &mut moves_listed, job)?;
            if moves_listed > most_kept(rules.is_slow(), job) {
                for layer in &mut self.layers {
                    layer.kept = Vec::new();
                }
            }
        }
    }

    fn starts(
        &mut self,
        rules: &mut dyn Lister,
        limit: usize,
        job: &mut Job<'_>,
    ) -> Result<Gathering, Failure> {
        let mut keys = Vec::new();
        rules.starts(&mut |rules, start| {
            if self.coder.bounds.admit_start(rules, start)?.is_none() {
                return Ok(());
            }
            if keys.len() >= limit {
                return Err(GiveUp::Mistake.into());
            }
            let mut least = start.position.to_vec();
            if let Some(folder) = &self.coder.folder {
                folder.least(rules, &mut least)?;
            }
            loop {
                match self.coder.packing.word(&least) {
                    Some(key) => return Ok(memory::push(&mut keys, key)?),
                    None => widen(&mut self.coder, &mut keys, &least)?,
                }
            }
        })?;
        let mut found = Gathering::new(1, 0);
        found.add(&[&keys], 0, job)?;
        found.weed(0, job)?;
        Ok(found)
    }

    /// Gives up if it sees a key of an earlier layer. Sorting them all makes sure, but that comes late.
    fn push_layer(
        &mut self,
        found: Gathering,
        watched: &mut KeySet,
        is_slow: bool,
        job: &Job<'_>,
    ) -> Result<(), Failure> {
        let first = self.keys.len();
        let len = found.count();
        for &key in found.region(0) {
            if (first + len < ALL_WATCHED || region_of(key, MAX_REGIONS / 8) == 0)
                && !watched.insert(&[key])?
            {
                return Err(GiveUp::OtherKind.into());
            }
        }
        self.layers.push(Layer {
            places: first..first + len,
            regions: found.regions(),
            batch: job.batch_for(len, is_slow),
            kept: Vec::new(),
            is_stale: false,
        });
        memory::reserve_apart(&mut self.keys, len)?;
        for region in 0..found.regions() {
            self.keys.extend_from_slice(found.region(region));
        }
        drop(found);
        memory::reserve_apart(&mut self.cells, len)?;
        Ok(memory::lengthen(&mut self.cells, first + len, 0)?)
    }

    /// Judges the last layer and lists the next.
    fn expand_last(
        &mut self,
        rules: &mut dyn Lister,
        limit: usize,
        moves_listed: &mut usize,
        job: &mut Job<'_>,
    ) -> Result<Next, Failure> {
        let Self { coder, keys, cells, layers } = self;
        // While layers grow, the memory that a backlog takes will soon be needed anyway.
        let is_growing = matches!(&layers[..], [.., before, last] if before.places.len() < last.places.len());
        let Some(Layer { places, batch, kept, .. }) = layers.last_mut() else {
            return Ok(Ok(Gathering::new(1, 0)));
        };
        let regions = regions::count_for(places.len(), job);
        let backlog = if is_growing { places.len() / 2 * 3 } else { places.len() / 2 }.max(64 * job.batch());
        let mut found = Gathering::new(regions, backlog);
        let is_judging_cheap = !rules.is_slow() && rules.width() <= NARROW || job.is_eager();
        let mut weeded = places.start;
        for first in places.clone().step_by(TASKS * *batch) {
            let end = places.end.min(first + TASKS * *batch);
            let tasks = cells[first..end].chunks_mut(*batch);
            let keeps = *moves_listed <= most_kept(rules.is_slow(), job);
            let progress = |begun| (first + begun * *batch, None);
            let mut listed = parallel::map(job, rules, tasks, &progress, &|rules, task, cells| {
                let keys = &keys[first + task * *batch..][..cells.len()];
                judge(rules, coder, keys, cells)?;
                let mut moves = Moves::new(cells)?;
                if let Err(failure) = moves.list(rules, coder, keys) {
                    return if moves.children.misfit.is_some() { Ok(moves) } else { Err(failure) };
                }
                if !keeps && is_judging_cheap && are_wins_common(cells) {
                    mark_wins_at_once(rules, coder, cells, &moves)?;
                }
                Ok(moves)
            })?;
            for moves in &mut listed {
                if let Some(misfit) = moves.children.misfit.take() {
                    return Ok(Err(misfit));
                }
            }
            let hands = mapped(&listed, &|moves| moves.children.keys.as_slice());
            found.add(&hands, (places.end - end).div_ceil(end - first), job)?;
            if keeps {
                *moves_listed += sum(0..listed.len(), &|task| listed[task].size());
                kept.append(&mut listed);
            }
            if found.is_due() || end == places.end {
                found.weed((places.end - end).div_ceil(end - weeded), job)?;
                weeded = end;
            }
            if found.count() > limit - keys.len() {
                return Err(GiveUp::Mistake.into());
            }
        }
        Ok(Ok(found))
    }
}

fn widen(coder: &mut Coder, keys: &mut Vec<u64>, misfit: &[i64]) -> Result<(), Failure> {
    coder.widen(keys, misfit)?;
    if coder.packing.words == 1 { Ok(()) } else { Err(GiveUp::OtherKind.into()) }
}
