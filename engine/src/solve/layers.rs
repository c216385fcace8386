//! A fast path for games with `start` in which a position is always reached after the same number of
//! moves, as when each move fills a square.
//!
//! Such a game falls into layers, and moves lead only to the next. So a whole layer's moves can be listed
//! and looked up together, by several threads. No move is kept: the way back lists them again.
//!
//! This gives up if a position is in two layers, if a key needs more than one word, on a mistake in the
//! rules, and at the limits of positions and memory.

use super::outcomes::{Work, given_up};
use super::regions::{self, Dealt, Entry};
use super::{Solved, merge};
use crate::failure::{Failure, GiveUp};
use crate::job::Job;
use crate::memory;
use crate::parallel;
use crate::rules::{Status, Tuning};
use crate::score::Score;
use crate::space::build::{Bounds, Interval, Packing, stuck};
use crate::table::{Cells, narrow, widen};
use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

/// Deeper games have thin layers, which gain nothing here.
const MAX_LAYERS: usize = 1000;
/// With more moves than this for each position, holding a layer's moves would take too much memory.
const MAX_BRANCHING: usize = 64;

/// Ascending keys with their scores.
struct Layer {
    keys: Vec<u64>,
    scores: Vec<i16>,
}

/// The keys of a layer, or a position of it that the packing does not hold.
type Listed<T> = Result<T, Vec<i64>>;

struct Search<'a, R> {
    rules: &'a mut R,
    bounds: &'a Bounds,
    packing: Packing,
    /// The values that the packing must hold. A misfit is in no layer yet, and must not be forgotten for the next.
    seen: Vec<Interval>,
    layers: Vec<Layer>,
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

pub(super) fn solve<R: Tuning>(work: &mut Work<'_, R>, job: &mut Job<'_>) -> Result<Solved, Failure> {
    if !work.schema.has_start {
        return Err(GiveUp::OtherKind.into());
    }
    let Work { rules, bounds, .. } = work;
    let seen = vec![Interval::EMPTY; bounds.slots.len()];
    let mut search = Search {
        rules: *rules,
        bounds,
        packing: Packing::initial(bounds),
        seen,
        layers: Vec::new(),
        count: 0,
    };
    search.forwards(job.max_positions.unwrap_or(1 << 24), job).map_err(given_up)?;
    let solved = search.backwards(job).map_err(given_up)?;
    job.is_acyclic = true;
    Ok(solved)
}

impl<R: Tuning> Search<'_, R> {
    /// Lists every layer, and judges its positions.
    fn forwards(&mut self, limit: u64, job: &mut Job<'_>) -> Result<(), Failure> {
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        let mut listed: Listed<_> = Ok(self.starts(limit)?);
        loop {
            match listed {
                Ok(keys) if keys.is_empty() => return Ok(()),
                Ok(keys)
                    if keys.len() > limit - self.count
                        || self.layers.len() == MAX_LAYERS
                        || self.repeats(&keys) =>
                {
                    return Err(GiveUp::OtherKind.into());
                }
                Ok(keys) => {
                    self.count += keys.len();
                    self.layers.push(Layer { scores: memory::zeroed(keys.len())?, keys });
                }
                Err(misfit) => self.repack(&misfit)?,
            }
            listed = self.children(job)?;
        }
    }

    fn adopt(&mut self, packing: Packing) -> Result<Packing, Failure> {
        if packing.words == 1 {
            Ok(core::mem::replace(&mut self.packing, packing))
        } else {
            Err(GiveUp::OtherKind.into())
        }
    }

    fn starts(&mut self, limit: usize) -> Result<Vec<u64>, Failure> {
        let (mut positions, width) = (Vec::new(), self.rules.width());
        self.bounds.starts(self.rules, |start, _| {
            if positions.len() / width >= limit {
                return Err(GiveUp::OtherKind.into());
            }
            Interval::include_all(&mut self.seen, start);
            start.iter().try_for_each(|&value| memory::push(&mut positions, value))
        })?;
        if !positions.is_empty() {
            self.adopt(Packing::covering(&self.seen, self.bounds))?;
        }
        let mut keys = memory::with_capacity(positions.len() / width)?;
        keys.extend(positions.chunks(width).filter_map(|start| self.packing.word(start)));
        keys.sort_unstable();
        keys.dedup();
        Ok(keys)
    }

    /// Judges the last layer and lists the next. That may hold illegal positions, until it is judged in turn.
    fn children(&mut self, job: &mut Job<'_>) -> Result<Listed<Vec<u64>>, Failure> {
        let Self { rules, bounds, packing, layers, count, .. } = self;
        let (Layer { keys, scores }, batch) =
            (layers.last_mut().expect("the starts are a layer"), job.batch());
        let (before, regions, has_misfit) =
            (*count - keys.len(), regions::count_for(keys.len(), job), AtomicBool::new(false));
        let tasks = keys.chunks(batch).zip(scores.chunks_mut(batch)).collect();
        let hands = parallel::map_rules(
            job,
            *rules,
            tasks,
            |begun| (before + begun * batch, None),
            |rules, (keys, scores)| {
                // After a misfit the layer is listed again, so the rest of it can wait.
                let keys: &[u64] = if has_misfit.load(Relaxed) { &[] } else { keys };
                match expand(rules, bounds, packing, keys, scores)? {
                    Ok(children) => Dealt::new(&children, regions, |&child| child).map(Ok),
                    Err(misfit) => {
                        has_misfit.store(true, Relaxed);
                        Ok(Err(misfit))
                    }
                }
            },
        )?;
        match hands.into_iter().collect() {
            Ok(hands) => merge::sorted(regions::distinct(hands, regions, job)?, job).map(Ok),
            Err(misfit) => Ok(Err(misfit)),
        }
    }

    /// Whether a sample of `keys` is in a recent layer. Merging the layers makes sure, but that comes late.
    fn repeats(&self, keys: &[u64]) -> bool {
        let holds = |layer: &Layer, key| {
            layer.keys.binary_search(key).is_ok_and(|at| layer.scores[at] != cell(Score::ABSENT))
        };
        keys.iter()
            .step_by(keys.len().div_ceil(16))
            .any(|key| self.layers.iter().rev().take(8).any(|layer| holds(layer, key)))
    }

    fn repack(&mut self, misfit: &[i64]) -> Result<(), Failure> {
        let mut keys = self.layers.iter().flat_map(|layer| layer.keys.chunks(1));
        let wider = self.packing.widened(&mut keys, misfit, &mut self.seen, self.bounds);
        let (old, mut position) = (self.adopt(wider)?, misfit.to_vec());
        for key in self.layers.iter_mut().flat_map(|layer| &mut layer.keys) {
            old.unpack(&[*key], &mut position);
            *key = self.packing.word(&position).unwrap_or_default();
        }
        Ok(())
    }

    /// Solves each layer from the next, then merges them.
    fn backwards(&mut self, job: &mut Job<'_>) -> Result<Solved, Failure> {
        let mut done = 0;
        for depth in (0..self.layers.len()).rev() {
            self.solve_layer(depth, done, job)?;
            done += self.layers[depth].keys.len();
        }
        let layers =
            core::mem::take(&mut self.layers).into_iter().map(|layer| (layer.keys, layer.scores)).collect();
        let (keys, scores) = merge::layers(layers, cell(Score::ABSENT), job)?.ok_or(GiveUp::OtherKind)?;
        Ok(Solved { len: keys.len(), cells: Cells::narrowest(scores)?, index: self.packing.index(keys) })
    }

    fn solve_layer(&mut self, depth: usize, done: usize, job: &mut Job<'_>) -> Result<(), Failure> {
        let Self { rules, packing, layers, count, .. } = self;
        let ([Layer { keys, scores }, deeper @ ..], batch) = (&mut layers[depth..], job.batch()) else {
            return Ok(());
        };
        let (next_keys, next_scores) =
            deeper.first().map_or((&[][..], &[][..]), |next| (&next.keys, &next.scores));
        let (regions, progress) =
            (regions::count_for(next_keys.len(), job), |begun: usize| (done + begun * batch, Some(*count)));
        let tasks = keys.chunks(batch).zip(scores.chunks(batch)).collect();
        let mut moves = parallel::map_rules(job, *rules, tasks, progress, |rules, (keys, scores)| {
            Dealt::new(&list_moves(rules, packing, keys, scores)?, regions, |entry| entry.key)
        })?;
        let known = parallel::quietly(
            job,
            next_keys.chunks(batch).zip(next_scores.chunks(batch)).collect(),
            |(keys, scores)| {
                let entries: Vec<_> =
                    keys.iter().zip(scores).map(|(&key, &cell)| Entry { key, value: cell as u32 }).collect();
                Dealt::new(&entries, regions, |entry| entry.key)
            },
        )?;
        regions::look_up(&mut moves, known, cell(Score::ABSENT) as u32, regions, job)?;
        let tasks = keys.chunks(batch).zip(scores.chunks_mut(batch)).zip(moves).collect();
        let settled = parallel::map_rules(
            job,
            *rules,
            tasks,
            |_| (done + keys.len() - 1, Some(*count)),
            |rules, ((keys, scores), moves)| settle(rules, packing, keys, scores, &moves.items),
        );
        settled.map(drop)
    }
}

/// Judges `keys` into `scores`, and gives the positions that they lead to.
fn expand<R: Tuning>(
    rules: &mut R,
    bounds: &Bounds,
    packing: &Packing,
    keys: &[u64],
    scores: &mut [i16],
) -> Result<Listed<Vec<u64>>, Failure> {
    let (mut position, mut children, mut misfit) =
        (vec![0; rules.width()], memory::with_capacity(4 * keys.len())?, None);
    let (position, most) = (&mut position[..rules.width()], MAX_BRANCHING * keys.len().max(1024));
    for (&key, judged) in keys.iter().zip(scores) {
        packing.unpack(&[key], position);
        let status = bounds.admit(rules, position)?;
        *judged = cell(status.score());
        if let Status::Open = status {
            rules.moves(
                position,
                #[inline(always)]
                |rules, offer| match packing.word(offer.parts) {
                    Some(_) if children.len() == most => Err(GiveUp::OtherKind.into()),
                    Some(child) => memory::push(&mut children, child),
                    None => note_misfit(rules, bounds, R::spare(offer.parts).as_ref(), &mut misfit),
                },
            )?;
        }
        if let Some(position) = misfit {
            return Ok(Err(position));
        }
    }
    Ok(Ok(children))
}

#[cold]
fn note_misfit<R: Tuning>(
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

/// The moves of the open ones of `keys`: each one's target, with twice the index of its source, plus one if
/// it keeps the turn.
fn list_moves<R: Tuning>(
    rules: &mut R,
    packing: &Packing,
    keys: &[u64],
    scores: &[i16],
) -> Result<Vec<Entry>, Failure> {
    let (mut position, mut moves) = (vec![0; rules.width()], memory::with_capacity(4 * keys.len())?);
    let position = &mut position[..rules.width()];
    for (at, (&key, _)) in
        keys.iter().zip(scores).enumerate().filter(|(_, (_, judged))| **judged == cell(Score::OPEN))
    {
        packing.unpack(&[key], position);
        rules.moves(
            position,
            #[inline(always)]
            |_, offer| match packing.word(offer.parts) {
                Some(key) => {
                    memory::push(&mut moves, Entry { key, value: 2 * at as u32 + offer.keeps_turn as u32 })
                }
                // On the way forwards every legal position fitted.
                None => Ok(()),
            },
        )?;
    }
    Ok(moves)
}

/// Solves the open ones of `keys` from their `moves`, whose targets have been replaced with their cells.
fn settle<R: Tuning>(
    rules: &mut R,
    packing: &Packing,
    keys: &[u64],
    scores: &mut [i16],
    moves: &[Entry],
) -> Result<(), Failure> {
    let (mut best, mut has_move, mut position) =
        (vec![u64::MAX; keys.len()], vec![false; keys.len()], vec![0; rules.width()]);
    for entry in moves {
        let (reached, at) = (score(entry.key as i16), entry.value as usize / 2);
        if !reached.is(Score::ABSENT) {
            (best[at], has_move[at]) = (best[at].min(reached.rank(entry.value % 2 == 1)), true);
        }
    }
    for (at, judged) in scores.iter_mut().enumerate().filter(|(_, judged)| **judged == cell(Score::OPEN)) {
        *judged = cell(if has_move[at] {
            Score::by_best_move(best[at])
        } else {
            packing.unpack(&[keys[at]], &mut position);
            stuck(rules, &position)?.score()
        });
    }
    Ok(())
}
