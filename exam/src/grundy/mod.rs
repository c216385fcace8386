//! Grundy values, their period, and sums of heaps.

mod octal;
mod period;
mod rare_values;
mod report;
mod sequence;
mod sums;

pub use octal::OctalCode;

use crate::catalogue as say;
use crate::shorthand::{Shorthand, ShorthandRequest, USUAL_UP_TO};
use foregone_engine::model::rules::ValueKind;
use foregone_engine::model::schema::Schema;
use foregone_workbench::Watcher;
use foregone_workbench::error::{Result, in_flag, refusal};
use foregone_workbench::load::{Needs, load};
use foregone_workbench::request::GameRequest;
use foregone_workbench::session::Session;
use foregone_workbench::text::Text;
use octal::Octal;
use period::{Period, Theorem};
use sequence::Sequence;
use sums::{Sum, Summand};

/// The most values that are listed, unless `--max-positions` says otherwise.
const MAX_VALUES: u64 = 1 << 24;
/// How far a period is sought for the sake of a heap that is too large to reach.
const PERIOD_SEARCH: usize = 1 << 17;

/// What is asked, beside the values themselves.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Sums of heaps, such as `5,7,2,5`. Where a position is more than one number, each is one position.
    pub at: Vec<String>,
}

/// What was found.
#[derive(Debug, Clone)]
pub struct Grundy {
    values: Values,
    at: Vec<Sum>,
    pub notes: Vec<Text>,
}

/// The values of a whole game.
#[derive(Debug, Clone)]
enum Values {
    Heaps(Sequence),
    Positions(Box<Listing>),
}

/// For a game whose positions are not one run of heaps, and so have no period.
#[derive(Debug, Clone)]
struct Listing {
    /// The slots of all the positions, in a row.
    slots: Vec<i64>,
    values: Vec<u32>,
    schema: Schema,
}

impl Request {
    /// What to load the game with, to see its description.
    pub fn needs(&self) -> Needs {
        Needs { grundy: true, ..Needs::default() }
    }
}

/// Answers `request`. It loads the game itself, since some games are worked out without a description.
pub fn run(game: &GameRequest, request: &Request, watcher: &Watcher<'_>) -> Result<Grundy> {
    let is_plain = game.set.is_empty()
        && game.start.is_none()
        && game.range.is_empty()
        && game.table.is_none()
        && game.after.is_none();
    match (game.rules(), game.rules::<ShorthandRequest>()) {
        (Some(OctalCode(code)), _) if is_plain => {
            let code = in_flag("--octal", code, Octal::read(code))?;
            let compute = |count| Sequence::of_octal(&code, count, game.max_steps, watcher);
            by_period(game, request, compute, |sequence, heap| sums::octal_moves(&code, sequence, heap))
        }
        (_, Some(typed)) if is_plain => {
            let rules = Shorthand::read(typed, 1, &[])?;
            if let Some(theorem) = Theorem::of_subtraction(&rules) {
                let solve = |count: usize| {
                    let game = GameRequest { up_to: Some(count as u32 - 1), ..game.clone() };
                    Ok(Listing::of(&mut Session::open(&load(&game, &request.needs())?, watcher)?)?.values)
                };
                // Each attempt solves the game afresh, so their sizes double.
                let compute = |count| Sequence::until_proved(count, theorem, 1, solve);
                return by_period(game, request, compute, |_, heap| sums::subtraction_moves(&rules, heap));
            }
            let largest = sums::read_heaps(&request.at)?.into_iter().flatten().max().unwrap_or(0);
            let up_to = game.up_to.unwrap_or(USUAL_UP_TO).max(u32::try_from(largest).unwrap_or(u32::MAX));
            by_table(&GameRequest { up_to: Some(up_to), ..game.clone() }, request, watcher)
        }
        _ => by_table(game, request, watcher),
    }
}

/// For a game whose period a theorem can prove. `compute` gives at most so many values from heap 0 on.
fn by_period<Moves: Iterator<Item = sums::Taking>>(
    game: &GameRequest,
    request: &Request,
    compute: impl FnOnce(usize) -> Result<Sequence>,
    moves: impl Fn(&Sequence, i64) -> Moves,
) -> Result<Grundy> {
    let limit = game.max_positions.unwrap_or(MAX_VALUES);
    let wanted = u64::from(game.up_to.unwrap_or(USUAL_UP_TO)) + 1;
    let wanted = usize::try_from(wanted).ok().filter(|_| wanted <= limit).ok_or(wanted);
    let wanted = wanted.or_else(|wanted| refusal(say::up_to_is_too_large(wanted, limit)))?;
    let sums = sums::read_heaps(&request.at)?;
    let reach = sums.iter().flatten().map(|&heap| match usize::try_from(heap) {
        Ok(heap) if (heap as u64) < limit => heap + 1,
        _ => PERIOD_SEARCH,
    });
    let mut sequence = compute(reach.fold(wanted, usize::max))?;
    let at = sums.iter().map(|heaps| Sum::of_heaps(heaps, &sequence, |heap| moves(&sequence, heap)));
    let at = at.collect::<Result<_>>()?;
    sequence.resize(wanted)?;
    Ok(Grundy { values: Values::Heaps(sequence), at, notes: Vec::new() })
}

fn by_table(game: &GameRequest, request: &Request, watcher: &Watcher<'_>) -> Result<Grundy> {
    let loaded = load(game, &request.needs())?;
    let session = &mut Session::open(&loaded, watcher)?;
    let listing = Listing::of(session)?;
    let mut asked: Vec<_> = request.at.iter().map(|text| Some(text.as_str())).collect();
    if asked.is_empty() && game.after.is_some() {
        asked.push(None);
    }
    let at = asked.into_iter().map(|text| Sum::from_table(session, text)).collect::<Result<_>>()?;
    let is_sequence = sums::has_heaps(session)
        && session.schema.width() == 1
        && listing.slots.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let values = if is_sequence {
        let first = listing.slots[0];
        let theorem = Shorthand::of(&loaded).and_then(Theorem::of_subtraction).filter(|_| first == 0);
        Values::Heaps(Sequence::new(first, listing.values, theorem))
    } else {
        Values::Positions(Box::new(listing))
    };
    Ok(Grundy { values, at, notes: loaded.notes.clone() })
}

impl Listing {
    fn of(session: &mut Session<'_>) -> Result<Self> {
        let limit = session.loaded.max_positions.unwrap_or(MAX_VALUES);
        let mut listing = Self { slots: Vec::new(), values: Vec::new(), schema: session.schema.clone() };
        let table = session.table(ValueKind::Grundy)?;
        if table.len as u64 > limit {
            return refusal(say::too_many_to_list(table.len, limit));
        }
        let mut position = vec![0; listing.schema.width()];
        let room = listing.slots.try_reserve_exact(table.len.saturating_mul(position.len()));
        room.and(listing.values.try_reserve_exact(table.len))
            .or_else(|_| refusal(say::too_large_to_solve()))?;
        let mut next = 0;
        let mut scan = table.scan();
        while let Some(place) = scan.seek(next, &mut position) {
            listing.slots.extend(&position);
            listing.values.push(scan.cell(place).0 as u32);
            next = place + 1;
        }
        Ok(listing)
    }
}
