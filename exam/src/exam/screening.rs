//! Settles whole blocks of starts at once, so that the exam's cost follows its answer and not its range.
//!
//! A block that the estimates cannot settle is halved. What is left in doubt, mostly along the edges of the
//! sets, goes to the solver.

use super::search::Found;
use crate::shorthand::{Outlook, Shorthand};
use foregone_workbench::estimate::{Formula, Span};
use foregone_workbench::input::{Condition, Ranges};
use foregone_workbench::load::Loaded;
use std::collections::VecDeque;
use std::ops::Range;

/// A block of no more starts than this is not worth an estimate.
const SMALL_BLOCK: u64 = 4;
const MAX_BLOCKS: usize = 1 << 18;
/// How many regions the estimates may look at: for one block; for each start that a table, or else a search, would
/// answer for; and in all.
const BLOCK_PATIENCE: u64 = 1 << 17;
const TABLE_PATIENCE: u64 = 8;
const SEARCH_PATIENCE: u64 = 1024;
const ALL_PATIENCE: u64 = 1 << 25;

/// Every combination of the values in these spans, one for each unknown.
struct Block {
    spans: Vec<Span>,
    /// What is known of each query throughout.
    truths: Vec<Option<bool>>,
}

/// What becomes of a block.
enum Finding {
    /// It has no unfinished start.
    Empty,
    /// All its starts are unfinished, and every query is true of all or of none.
    Settled,
    /// Its halves may be settled.
    Mixed,
    Doubtful,
}

struct Screen<'a> {
    loaded: &'a Loaded,
    rules: Option<&'a Shorthand>,
    /// The queries, if estimates can tell anything about them.
    formulas: Option<Vec<Formula>>,
    patience: u64,
    /// Whether the starts are about all of a table, which then answers for one sooner than an estimate looks at a region.
    fills_a_table: bool,
}

/// What is sure, and the combinations that are left in doubt, ascending. `None` if either is over the `limit`.
pub fn run(loaded: &Loaded, total: u64, limit: u64) -> Option<(Found, Vec<Range<u64>>)> {
    let rules = Shorthand::of(loaded);
    let formulas = rules
        .filter(|_| loaded.look_ahead().is_some())
        .map(|rules| loaded.queries.iter().map(|query| Formula::of(&query.syntax, &rules.names())).collect());

    let fills_a_table = loaded.over_ranges.is_some()
        && total <= limit
        && rules.is_some_and(|rules| rules.heaps == loaded.ranges.each.len());
    let patience =
        total.saturating_mul(if fills_a_table { TABLE_PATIENCE } else { SEARCH_PATIENCE }).min(ALL_PATIENCE);
    let mut screen = Screen { loaded, rules, formulas, patience, fills_a_table };
    let spans = loaded.ranges.each.iter().map(|range| Span::between(range.min, range.max)).collect();
    let mut pending = VecDeque::from([Block { spans, truths: vec![None; loaded.queries.len()] }]);
    let mut found = Found::new(loaded);
    let mut doubts = Vec::new();
    let mut doubtful = 0;
    let mut rows = 0;
    for looked_at in 0.. {
        let Some(mut block) = pending.pop_front() else { break };
        match screen.examine(&mut block) {
            Finding::Empty => {}
            Finding::Mixed if looked_at < MAX_BLOCKS => pending.extend(block.halves()),
            Finding::Settled => {
                found.has_unfinished_start = true;
                let holding =
                    found.members.iter_mut().zip(&block.truths).filter(|(_, truth)| **truth == Some(true));
                for (members, _) in holding {
                    rows += block.rows();
                    members.extend((rows <= 4 * limit).then(|| block.runs(&loaded.ranges))?);
                }
            }
            Finding::Mixed | Finding::Doubtful => {
                doubtful += block.size();
                doubts.extend((doubtful <= limit).then(|| block.runs(&loaded.ranges))?);
            }
        }
    }
    doubts.sort_unstable_by_key(|run| run.start);
    Some((found, doubts))
}

impl Screen<'_> {
    fn examine(&mut self, block: &mut Block) -> Finding {
        let ranges = &self.loaded.ranges;
        let is_allowed = Condition::all_over(&ranges.conditions, &block.spans);
        let unsure = if block.size() <= SMALL_BLOCK { Finding::Doubtful } else { Finding::Mixed };
        let Some(rules) = self.rules else {
            return is_allowed
                .certain()
                .map_or(unsure, |is_allowed| if is_allowed { Finding::Doubtful } else { Finding::Empty });
        };
        let region =
            rules.starts(self.loaded.start.as_deref().unwrap_or_default(), ranges.lookup(&block.spans));
        let allowance = self.patience.min(BLOCK_PATIENCE);
        let outlook = Outlook::new(rules, allowance);
        let is_open = is_allowed.and(|| !outlook.is_over(&region));
        let finding = match (is_open.certain(), &self.formulas) {
            (Some(false), _) => Finding::Empty,
            (None, _) => unsure,
            (Some(true), Some(formulas)) if allowance > 0 && block.size() > SMALL_BLOCK => {
                // One query that cannot be told is enough to halve the block.
                let is_settled = block.truths.iter_mut().zip(formulas).all(|(truth, formula)| {
                    *truth = truth.or_else(|| outlook.holds(formula, &region).certain());
                    truth.is_some()
                });
                let spent = allowance - outlook.patience();
                match is_settled {
                    true => Finding::Settled,
                    false if self.fills_a_table && block.size() * outlook.moves(&region) <= 2 * spent => {
                        Finding::Doubtful
                    }
                    false => Finding::Mixed,
                }
            }
            (Some(true), _) => Finding::Doubtful,
        };
        self.patience -= allowance - outlook.patience();
        finding
    }
}

fn size(span: &Span) -> u64 {
    (span.max - span.min + 1) as u64
}

impl Block {
    fn size(&self) -> u64 {
        self.spans.iter().map(size).product()
    }

    /// How many runs it is.
    fn rows(&self) -> u64 {
        self.spans.iter().rev().skip(1).map(size).product()
    }

    fn halves(self) -> [Self; 2] {
        let widest = (0..self.spans.len()).max_by_key(|&at| size(&self.spans[at])).unwrap_or(0);
        let Span { min, max } = self.spans[widest];
        let middle = min + (max - min) / 2;
        [Span { min, max: middle }, Span { min: middle + 1, max }].map(|half| {
            let mut spans = self.spans.clone();
            spans[widest] = half;
            Self { spans, truths: self.truths.clone() }
        })
    }

    /// The numbers of its combinations.
    fn runs(&self, ranges: &Ranges) -> impl Iterator<Item = Range<u64>> {
        let len = self.spans.last().map_or(1, size);
        (0..self.rows()).map(move |row| {
            let mut rest = row * len;
            let mut first = vec![0; self.spans.len()];
            for (value, span) in first.iter_mut().zip(&self.spans).rev() {
                *value = (span.min + i128::from(rest % size(span))) as i64;
                rest /= size(span);
            }
            let number = ranges.number(&first);
            number..number + len
        })
    }
}
