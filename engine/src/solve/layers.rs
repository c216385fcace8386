//! A fast path for games with `start` in which a position is always reached after the same number of
//! moves, as when each move fills a square.
//!
//! Such a game falls into layers, and moves lead only to the next. So the search needs a hash table for
//! one layer at a time, which stays in cache, and threads can share each layer. No move is stored: the
//! way back lists them again.
//!
//! This gives up if a position is in two layers, if a key needs more than one word, on a mistake in the
//! rules and at the position limit.

use super::key_table::{GROUP, KeyTable};
use super::packing::Packing;
use super::{Bounds, Interval, Job, Rules, Solved, memory, parallel, space};
use crate::failure::{Failure, Problem};
use crate::score::{Score, Status};
use crate::table::{Cells, narrow, widen};
use alloc::vec;
use alloc::vec::Vec;

/// Deeper games have thin layers, which gain nothing here.
const MAX_LAYERS: usize = 1000;

/// Ascending keys with their scores.
#[derive(Default)]
struct Layer {
    keys: Vec<u64>,
    scores: Vec<i16>,
}

/// Why the keys of a layer could not be listed.
enum Setback {
    /// The packing does not hold this position.
    Misfit(Vec<i64>),
    /// The hash table filled up.
    Crowded,
}

struct Search<'a, R> {
    rules: &'a mut R,
    bounds: &'a Bounds,
    packing: Packing,
    /// The values that the packing must hold. A misfit is in no layer yet, and must not be forgotten for the next.
    seen: Vec<Interval>,
    layers: Vec<Layer>,
    table: KeyTable,
    count: usize,
}

#[inline(always)]
fn cell(score: Score) -> i16 {
    narrow(score, i16::MAX as i64) as i16
}

#[inline(always)]
fn score(cell: i16) -> Score {
    widen(cell as i64, i16::MAX as i64)
}

pub(super) fn solve<R: Rules>(
    rules: &mut R,
    bounds: &Bounds,
    limit: u64,
    job: &mut Job<'_>,
) -> Result<Option<Solved>, Failure> {
    let mut search = Search {
        rules,
        bounds,
        packing: Packing::initial(bounds),
        seen: vec![Interval::EMPTY; bounds.slots.len()],
        layers: Vec::new(),
        table: KeyTable::default(),
        count: 0,
    };
    let solved = search
        .forwards(limit, job)
        .and_then(|is_layered| if is_layered { search.backwards(job) } else { Ok(None) });
    solved.or_else(|failure| if failure.is_exhaustion() { Err(failure) } else { Ok(None) })
}

impl<R: Rules> Search<'_, R> {
    /// Lists every layer, and judges its positions. False to give up.
    fn forwards(&mut self, limit: u64, job: &mut Job<'_>) -> Result<bool, Failure> {
        let mut growth = 8.0;
        while self.packing.words == 1 && self.layers.len() < MAX_LAYERS {
            let parents = self.layers.last().map_or(0, |layer| layer.keys.len());
            let room = usize::try_from(limit - self.count as u64).unwrap_or(usize::MAX);
            let expected = ((parents as f64 * growth) as usize).min(room);
            match if self.layers.is_empty() { self.starts(room)? } else { self.children(expected, job)? } {
                Ok(keys) if keys.is_empty() => return Ok(true),
                Ok(keys) if keys.len() > room || self.repeats(&keys) => break,
                Ok(keys) => {
                    growth = (keys.len() as f64 / parents.max(1) as f64).min(8.0);
                    self.count += keys.len();
                    self.layers.push(Layer { scores: memory::zeroed(keys.len())?, keys });
                }
                Err(Setback::Misfit(position)) => self.repack(&position),
                Err(Setback::Crowded) if expected == room || self.layers.is_empty() => break,
                Err(Setback::Crowded) => growth = (2.0 * growth).max(1.0),
            }
        }
        Ok(false)
    }

    fn starts(&mut self, room: usize) -> Result<Result<Vec<u64>, Setback>, Failure> {
        let mut positions = Vec::new();
        let width = self.rules.width();
        self.bounds.starts(self.rules, |start, _| {
            if positions.len() / width >= room {
                return Err(Problem::TooManyReached { limit: room as u64 }.into());
            }
            start.iter().try_for_each(|&value| memory::push(&mut positions, value))
        })?;
        positions.chunks(width).for_each(|start| Interval::include_all(&mut self.seen, start));
        if !positions.is_empty() {
            self.packing = Packing::covering(&self.seen, self.bounds);
        }
        let keys =
            positions.chunks(width).map(|start| self.packing.word(start).filter(|_| self.packing.words == 1));
        let Some(mut keys) = keys.collect::<Option<Vec<u64>>>() else { return Ok(Err(Setback::Crowded)) };
        keys.sort_unstable();
        keys.dedup();
        Ok(Ok(keys))
    }

    /// Judges the last layer and lists the next. That may hold illegal positions, until it is judged in turn.
    fn children(&mut self, expected: usize, job: &mut Job<'_>) -> Result<Result<Vec<u64>, Setback>, Failure> {
        self.table.reset(expected, false)?;
        let Self { rules, bounds, packing, layers, table, count, .. } = self;
        let (Layer { keys, scores }, batch) =
            (layers.last_mut().expect("the starts are a layer"), 2 * job.batch());
        let (before, tasks) =
            (*count - keys.len(), keys.chunks(batch).zip(scores.chunks_mut(batch)).collect());
        let found = parallel::map(
            job,
            *rules,
            R::fork,
            tasks,
            |begun| (before + begun * batch, None),
            |rules, (keys, scores)| expand(rules, bounds, packing, table, keys, scores),
        )?;
        match found.into_iter().collect::<Result<Vec<_>, _>>() {
            Ok(found) => super::merge::sorted(found, job).map(Ok),
            Err(setback) => Ok(Err(setback)),
        }
    }

    /// Whether a sample of `keys` is in a recent layer. Merging the layers makes sure, but that comes late.
    fn repeats(&self, keys: &[u64]) -> bool {
        let mut sample = keys.iter().step_by(keys.len().div_ceil(16));
        sample.any(|key| self.layers.iter().rev().take(8).any(|layer| layer.contains(*key)))
    }

    fn repack(&mut self, misfit: &[i64]) {
        let mut keys = self.layers.iter().flat_map(|layer| layer.keys.chunks(1));
        let (packing, mut position) =
            (self.packing.widened(&mut keys, misfit, &mut self.seen, self.bounds), misfit.to_vec());
        for key in self.layers.iter_mut().flat_map(|layer| &mut layer.keys).filter(|_| packing.words == 1) {
            self.packing.unpack(&[*key], &mut position);
            *key = packing.word(&position).unwrap_or_default();
        }
        self.packing = packing;
    }

    /// Solves each layer from the next, then merges them. `None` if a position is in two.
    fn backwards(&mut self, job: &mut Job<'_>) -> Result<Option<Solved>, Failure> {
        let Self { rules, packing, layers, table, count, .. } = self;
        let (batch, mut done) = (2 * job.batch(), 0);
        table.reset(0, true)?;
        for depth in (0..layers.len()).rev() {
            let Layer { keys, scores } = &mut layers[depth];
            let progress = |begun: usize| (done + (begun * batch).min(keys.len()), Some(*count));
            let tasks = keys.chunks(batch).zip(scores.chunks_mut(batch)).collect();
            parallel::map(job, *rules, R::fork, tasks, progress, |rules, (keys, scores)| {
                evaluate(rules, packing, table, keys, scores)
            })?;
            done += keys.len();
            table.reset(keys.len(), true)?;
            let tasks = keys.chunks(batch).zip(scores.chunks(batch)).collect();
            parallel::map(
                job,
                &mut (),
                |()| Some(()),
                tasks,
                |_| (done, Some(*count)),
                |(), (keys, scores): (&[u64], &[i16])| {
                    let entries: Vec<(u64, i16)> = keys.iter().copied().zip(scores.iter().copied()).collect();
                    for group in KeyTable::by_region(&entries, |&(key, _)| key)?.chunks(GROUP) {
                        table.warm(group.iter().map(|&(key, _)| key));
                        group.iter().for_each(|&(key, score)| table.put(key, score));
                    }
                    Ok(())
                },
            )?;
        }
        *table = KeyTable::default();
        let layers = core::mem::take(layers).into_iter().map(|layer| (layer.keys, layer.scores)).collect();
        let Some((keys, scores)) = super::merge::layers(layers, cell(Score::ABSENT), job)? else {
            return Ok(None);
        };
        let (len, cells) = (keys.len(), Cells::narrowest(scores)?);
        Ok(Some(Solved { index: packing.index(keys), cells, len }))
    }
}

impl Layer {
    /// Whether `key` is a legal position here.
    fn contains(&self, key: u64) -> bool {
        self.keys.binary_search(&key).is_ok_and(|at| !score(self.scores[at]).is(Score::ABSENT))
    }
}

/// Judges `keys` into `scores`, and gives the positions they lead to that `table` did not have yet.
fn expand<R: Rules>(
    rules: &mut R,
    bounds: &Bounds,
    packing: &Packing,
    table: &KeyTable,
    keys: &[u64],
    scores: &mut [i16],
) -> Result<Result<Vec<u64>, Setback>, Failure> {
    let (mut position, mut children, mut misfit) = (vec![0; rules.width()], Vec::new(), None);
    let position = &mut position[..rules.width()];
    for (&key, judged) in keys.iter().zip(scores) {
        packing.unpack(&[key], position);
        let status = bounds.admit(rules, position)?;
        *judged = cell(status.score());
        if let Status::Open = status {
            rules.moves(
                position,
                #[inline(always)]
                |rules, offer| match packing.word(offer.parts) {
                    Some(child) => memory::push(&mut children, child),
                    None => note_misfit(rules, bounds, R::spare(offer.parts).as_ref(), &mut misfit),
                },
            )?;
        }
        if let Some(position) = misfit {
            return Ok(Err(Setback::Misfit(position)));
        }
    }
    children = KeyTable::by_region(&children, |&child| child)?;
    Ok(if table.keep_new(&mut children) { Ok(children) } else { Err(Setback::Crowded) })
}

#[cold]
fn note_misfit<R: Rules>(
    rules: &mut R,
    bounds: &Bounds,
    position: &[i64],
    misfit: &mut Option<Vec<i64>>,
) -> Result<(), Failure> {
    if bounds.admit(rules, position)? != Status::Illegal {
        *misfit = Some(position.to_vec());
    }
    Ok(())
}

/// Solves the open ones of `keys` from the next layer, which is in `table`.
fn evaluate<R: Rules>(
    rules: &mut R,
    packing: &Packing,
    table: &KeyTable,
    keys: &[u64],
    scores: &mut [i16],
) -> Result<(), Failure> {
    let mut position = vec![0; rules.width()];
    let position = &mut position[..rules.width()];
    // Each move as its target, the index of its source and whether it keeps the turn. They are looked up
    // apart from being listed, so that the cache misses overlap.
    let mut moves: Vec<(u64, u32, bool)> = Vec::new();
    for (at, (&key, _)) in
        keys.iter().zip(&*scores).enumerate().filter(|(_, (_, judged))| **judged == cell(Score::OPEN))
    {
        packing.unpack(&[key], position);
        rules.moves(
            position,
            #[inline(always)]
            |_, offer| match packing.word(offer.parts) {
                Some(child) => memory::push(&mut moves, (child, at as u32, offer.keeps_turn)),
                // On the way forwards every legal position fitted.
                None => Ok(()),
            },
        )?;
    }
    let (mut best, mut has_move) = (vec![u64::MAX; keys.len()], vec![false; keys.len()]);
    moves = KeyTable::by_region(&moves, |&(child, ..)| child)?;
    let warmed = moves.chunks(GROUP).inspect(|group| table.warm(group.iter().map(|&(child, ..)| child)));
    for &(child, at, keeps_turn) in warmed.flatten() {
        let (reached, at) = (table.get(child).map_or(Score::ABSENT, score), at as usize);
        if !reached.is(Score::ABSENT) {
            (best[at], has_move[at]) = (best[at].min(reached.rank(keeps_turn)), true);
        }
    }
    for (at, judged) in scores.iter_mut().enumerate().filter(|(_, judged)| **judged == cell(Score::OPEN)) {
        *judged = cell(if has_move[at] {
            Score::by_best_move(best[at])
        } else {
            packing.unpack(&[keys[at]], position);
            space::stuck(rules, position)?
        });
    }
    Ok(())
}
