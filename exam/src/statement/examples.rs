//! Holds the moves as they were read to the worked examples in the text.

use super::facts::{Sample, Shown};
use super::reading::{Quoted, Reading};
use super::{Unclear, with_moves_of};
use crate::ShorthandRequest;
use crate::catalogue::statement as say;
use foregone_engine::Outcome;
use foregone_workbench::error::Result;
use foregone_workbench::session::tuple;
use foregone_workbench::{Move, Session, Text, Watcher};

/// An example may begin where the game is already over, so its moves are those of a game that ends only here.
const FAR_END: &str = ">=4000000000000000";

/// Drops the readings of the rules that an example contradicts, unless that would leave none.
pub fn keep_readings_that_fit(
    reading: &mut Reading,
    watcher: &Watcher<'_>,
) -> std::result::Result<(), Unclear> {
    if reading.examples.is_empty() {
        return Ok(());
    }
    let mut kept = Vec::new();
    let mut first_misfit = None;
    for rules in &reading.game.readings {
        let endless = ShorthandRequest {
            end: Some(FAR_END.into()),
            end_if: None,
            lose_if: None,
            lose_above: None,
            ..rules.clone()
        };
        let misfit = with_moves_of(rules, reading, watcher, |ending| {
            with_moves_of(&endless, reading, watcher, |moving| {
                Walk::default().misfit(&reading.examples, moving, ending)
            })
        })?;
        match misfit {
            Some(misfit) => drop(first_misfit.get_or_insert(misfit)),
            None => kept.push(rules.clone()),
        }
    }
    match first_misfit {
        Some(misfit) if kept.is_empty() => return Err(misfit),
        _ => reading.game.readings = kept,
    }
    Ok(())
}

/// Where an example has got to.
#[derive(Default)]
struct Walk {
    /// The slots of its start, and of the position after each move that was played.
    positions: Vec<Vec<i64>>,
    /// Who made the last of those moves.
    last_mover: Option<usize>,
}

impl Walk {
    fn misfit(
        &mut self,
        examples: &[Quoted<Shown>],
        moving: &mut Session<'_>,
        ending: &mut Session<'_>,
    ) -> Result<Option<Unclear>> {
        for (at, example) in examples.iter().enumerate() {
            let cause = match &example.value {
                // A position that nothing is said of may have been meant as a start.
                Shown::At(heaps) if is_left_hanging(heaps, examples.get(at + 1)) => {
                    Some(say::not_understood())
                }
                // So may a move that nothing follows from have been meant as a rule.
                Shown::Played(_)
                    if examples.get(at + 1).is_none_or(|next| next.sentence != example.sentence)
                        && !is_supposed(&examples[..at], example) =>
                {
                    Some(say::not_understood())
                }
                Shown::At(heaps) if heaps.len() != moving.fields().len() => {
                    Some(say::example_of_other_heaps())
                }
                Shown::At(heaps) => {
                    *self = Self { positions: vec![moving.read_position(&tuple(heaps))?], last_mover: None };
                    None
                }
                Shown::Figures { figures, goes_on } => {
                    if let Some(heaps) =
                        figures.get(..moving.fields().len()).filter(|_| !goes_on || self.positions.is_empty())
                    {
                        *self =
                            Self { positions: vec![moving.read_position(&tuple(heaps))?], last_mover: None };
                    }
                    self.check(&example.value, moving, ending)?
                }
                shown => self.check(shown, moving, ending)?,
            };
            if let Some(cause) = cause {
                return Ok(Some(example.unclear(cause)));
            }
        }
        Ok(None)
    }

    fn check(
        &mut self,
        shown: &Shown,
        moving: &mut Session<'_>,
        ending: &mut Session<'_>,
    ) -> Result<Option<Text>> {
        // «Если Петя получил 6…, а если Петя получил 10…» goes back a move.
        if matches!(shown, Shown::Played(sample) if sample.player == self.last_mover) {
            self.positions.pop();
        }
        let Some(position) = self.positions.last().cloned() else { return Ok(Some(say::not_understood())) };
        let successors = moving.ask(|analysis| analysis.successors(&position))?;
        let moves: Vec<Move> = successors.into_iter().map(|step| moving.named(step)).collect();
        let count = moving.fields().len();
        let mut results: Vec<&[i64]> = moves.iter().map(|step| &step.position.slots[..count]).collect();
        results.sort_unstable();
        results.dedup();
        let find = |sample: &Sample| moves.iter().find(|step| is_sample(step, sample, count));
        let fits = match shown {
            Shown::Reach { results: listed, is_complete } => {
                listed.iter().all(|heaps| results.contains(&&heaps[..]))
                    && (!is_complete || results.iter().all(|heaps| listed.iter().any(|named| named == heaps)))
            }
            Shown::Figures { figures, .. } => {
                let is_explained = |figure: &i64| {
                    position[..count].contains(figure)
                        || results.iter().any(|heaps| heaps.contains(figure))
                        || *figure == results.len() as i64
                };
                figures.iter().all(is_explained)
            }
            Shown::Could(sample) => find(sample).is_some(),
            Shown::Barred(sample) => find(sample).is_none(),
            Shown::Played(sample) => {
                self.last_mover = sample.player;
                self.positions.extend(find(sample).map(|step| step.position.slots.clone()));
                find(sample).is_some()
            }
            Shown::At(_) | Shown::Over | Shown::Winner(_) => {
                let fits = match (shown, ending.ask(|analysis| analysis.outcome_within(&position, 0))?) {
                    (Shown::Winner(winner), Some(outcome)) => self
                        .last_mover
                        .is_some_and(|mover| (mover == *winner) == matches!(outcome, Outcome::Loss { .. })),
                    (_, outcome) => outcome.is_some(),
                };
                return Ok((!fits).then(say::example_ends_otherwise));
            }
        };
        let results: Vec<String> = results.into_iter().map(tuple).collect();
        Ok((!fits).then(|| say::example_differs(moving.show(&position), results.join(", "))))
    }
}

fn is_left_hanging(heaps: &[i64], next: Option<&Quoted<Shown>>) -> bool {
    next.is_none_or(|next| matches!(&next.value, Shown::At(other) if other != heaps))
}

/// Whether the sentence of `example` has already named a position or a move.
fn is_supposed(before: &[Quoted<Shown>], example: &Quoted<Shown>) -> bool {
    before.last().is_some_and(|last| last.sentence == example.sentence)
}

fn is_sample(step: &Move, sample: &Sample, heaps: usize) -> bool {
    // An example names a division without its rounding, and a label may go on to name the heap.
    let bare = |sign: &str| {
        sign.split(|letter: char| letter.is_alphabetic() || " @".contains(letter)).next().map(String::from)
    };
    sample.heaps.as_ref().is_none_or(|named| *named == step.position.slots[..heaps])
        && sample.step.is_none_or(|named| bare(&named.sign(None)) == bare(&step.label.en))
}
