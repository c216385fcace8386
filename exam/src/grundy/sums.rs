//! The value of a sum of heaps, and a move that wins it.

use super::Sequence;
use crate::catalogue as say;
use crate::grundy::octal::Octal;
use crate::shorthand::{Shorthand, Step};
use foregone_workbench::error::{Error, Result, in_flag};
use foregone_workbench::input;
use foregone_workbench::output::json;
use foregone_workbench::session::Session;
use foregone_workbench::text::Text;
use serde_json::Value;

/// Games that are played side by side: a move is made in any one of them.
#[derive(Debug, Clone)]
pub struct Sum {
    pub parts: Vec<Summand>,
    /// The xor of the parts' values. The player to move wins unless it is 0.
    pub grundy: u32,
    pub winning_move: Option<WinningMove>,
}

/// One heap, or one position of a game that has more than a number.
#[derive(Debug, Clone)]
pub struct Summand {
    pub text: String,
    /// A number for a heap, and otherwise an object.
    pub json: Value,
    pub grundy: u32,
}

/// A move that makes a sum worth 0.
#[derive(Debug, Clone)]
pub struct WinningMove {
    /// The index of the part that it is made in.
    pub part: usize,
    pub label: Text,
    /// What that part becomes.
    pub leaves: Vec<Summand>,
}

/// Takes `taken` from a heap, and leaves these heaps.
pub struct Taking {
    taken: i64,
    leaves: Vec<i64>,
}

/// The heaps of each `--at`.
pub fn read_heaps(flags: &[String]) -> Result<Vec<Vec<i64>>> {
    let heaps = |text: &String| {
        let sizes = input::values_of(text)?.into_iter().map(|term| match term.unknown {
            Some(name) => Err(say::number_in_place_of(name)),
            None if term.constant < 0 => Err(say::negative_heap(term)),
            None => Ok(term.constant),
        });
        sizes.collect()
    };
    flags.iter().map(|text| in_flag("--at", text, heaps(text))).collect()
}

/// Whether a position, as it is typed, is one number.
pub fn has_heaps(session: &Session<'_>) -> bool {
    matches!(session.fields(), [only] if only.layout.is_integer())
}

/// Enough of the moves from `heap` to reach every value that can be reached.
pub fn octal_moves(code: &Octal, sequence: &Sequence, heap: i64) -> impl Iterator<Item = Taking> + use<> {
    // Once both parts are in the period, longer splits only repeat shorter ones.
    let longest = sequence.proved_period().map_or(i64::MAX, |period| (period.start + period.length) as i64);
    let amounts = |bit| code.amounts(bit).into_iter().map(|amount| amount as i64);
    let clears =
        amounts(1).filter(move |&taken| taken == heap).map(|taken| Taking { taken, leaves: Vec::new() });
    let takes = amounts(2)
        .filter(move |&taken| taken < heap)
        .map(move |taken| Taking { taken, leaves: vec![heap - taken] });
    let splits = amounts(4).flat_map(move |taken| {
        (1..=longest.min((heap - taken) / 2))
            .map(move |left| Taking { taken, leaves: vec![left, heap - taken - left] })
    });
    clears.chain(takes).chain(splits)
}

/// The moves from an unfinished `heap`.
pub fn subtraction_moves(rules: &Shorthand, heap: i64) -> impl Iterator<Item = Taking> {
    let amounts = rules.steps().filter_map(Step::amounts);
    amounts
        .flat_map(move |span| span.min as i64..=heap.min(span.max as i64))
        .map(move |taken| Taking { taken, leaves: vec![heap - taken] })
}

fn xor(parts: &[Summand]) -> u32 {
    parts.iter().fold(0, |sum, part| sum ^ part.grundy)
}

impl Sum {
    /// `find` gives a move that takes the part with this index to a smaller value, as the theory says one does.
    fn new(
        parts: Vec<Summand>,
        find: impl FnOnce(usize, u32) -> Result<Option<WinningMove>>,
    ) -> Result<Self> {
        let grundy = xor(&parts);
        let lowered = parts.iter().position(|part| part.grundy ^ grundy < part.grundy);
        let winning_move = lowered.map(|at| find(at, parts[at].grundy ^ grundy)).transpose()?.flatten();
        Ok(Self { parts, grundy, winning_move })
    }

    pub(super) fn of_heaps<Moves: Iterator<Item = Taking>>(
        heaps: &[i64],
        sequence: &Sequence,
        moves: impl Fn(i64) -> Moves,
    ) -> Result<Self> {
        let part = |&heap: &i64| match sequence.value(heap) {
            Some(grundy) => Ok(Summand { text: heap.to_string(), json: heap.into(), grundy }),
            None => Err(Error::Refusal(say::heap_beyond_the_values(heap, sequence.values.len() - 1))),
        };
        let parts = |heaps: &[i64]| heaps.iter().map(part).collect::<Result<Vec<_>>>();
        Self::new(parts(heaps)?, |at, wanted| {
            for Taking { taken, leaves } in moves(heaps[at]) {
                let leaves = parts(&leaves)?;
                if xor(&leaves) == wanted {
                    return Ok(Some(WinningMove { part: at, label: Text::of(format!("-{taken}")), leaves }));
                }
            }
            Ok(None)
        })
    }

    /// The sum that `--at` gives, or else the opening, after the moves of `--after`.
    pub(super) fn from_table(session: &mut Session<'_>, text: Option<&str>) -> Result<Self> {
        let slots = match text {
            Some(text) if has_heaps(session) => {
                let heaps = in_flag("--at", text, input::values_of(text))?;
                let heaps = heaps.iter().map(|heap| session.read_position(&heap.to_string()));
                let slots = heaps.collect::<Result<Vec<_>>>()?.concat();
                session.play_after(slots)?
            }
            _ => session.root(text)?,
        };
        let width = session.schema.width();
        Self::new(parts_in_table(session, &slots)?, |at, wanted| {
            for step in session.ask(|analysis| analysis.successors(&slots[at * width..][..width]))? {
                let leaves = parts_in_table(session, &step.position)?;
                if xor(&leaves) == wanted {
                    return Ok(Some(WinningMove { part: at, label: session.label(&step), leaves }));
                }
            }
            Ok(None)
        })
    }
}

/// The positions whose `slots` lie in a row, with their values.
fn parts_in_table(session: &mut Session<'_>, slots: &[i64]) -> Result<Vec<Summand>> {
    let parts = slots.chunks(session.schema.width()).map(|position| {
        let grundy = session
            .ask(|analysis| analysis.grundy(position))?
            .ok_or_else(|| session.not_in_the_table(position))?;
        let json =
            if has_heaps(session) { position[0].into() } else { json::position(session.schema, position) };
        Ok(Summand { text: session.show(position), json, grundy })
    });
    parts.collect()
}
