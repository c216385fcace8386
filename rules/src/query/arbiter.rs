//! The rules of an interpreted game, for any position, with nothing solved.

use crate::vm::interpreter::Interpreter;
use foregone_engine::model::failure::{Failure, Problem};
use foregone_engine::model::rules::{Rules, Stakes, Status, Tuning};
use foregone_engine::model::schema::Schema;
use foregone_engine::space::Bounds;
use foregone_engine::space::symmetry::Folder;
use foregone_engine::support::{lists, memory};
use foregone_engine::value::OutcomeCode;

/// The most moves that are listed for one position, and the most members for one class.
pub const MAX_LISTED: usize = 1 << 22;

/// An available move, and what it leads to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Successor {
    pub choice: usize,
    pub binders: Vec<i64>,
    /// One position, or several in a row after a `split`.
    pub position: Vec<i64>,
    pub keeps_turn: bool,
    pub stakes: Stakes,
    /// The values of its `chance` binders.
    pub drawn: Vec<i64>,
}

/// A game's rules with one set of params.
pub struct Arbiter<'a> {
    schema: &'a Schema,
    pub rules: Interpreter<'a>,
    max_starts: u64,
    /// The ranges of the fields, once they are known.
    pub bounds: Option<Bounds>,
    /// The symmetry, once a key has been asked for.
    pub folder: Option<Folder>,
    /// The least member of each start's class, in order.
    start_keys: Option<Vec<Vec<i64>>>,
}

impl<'a> Arbiter<'a> {
    pub(super) fn new(schema: &'a Schema, rules: Interpreter<'a>, max_starts: u64) -> Self {
        Self { schema, rules, max_starts, bounds: None, folder: None, start_keys: None }
    }

    pub(super) fn set_params(&mut self, params: Vec<i64>) {
        self.rules.set_params(params);
        self.bounds = None;
        self.folder = None;
        self.start_keys = None;
    }

    /// Gives the starts of a game that was checked for `Purpose::GivenStarts`.
    pub fn set_starts(&mut self, starts: Vec<Vec<i64>>) {
        self.rules.given_starts = Some(starts);
        self.start_keys = None;
    }

    /// The rules, and the ranges of their fields.
    pub fn rules_and_bounds(&mut self) -> Result<(&mut Interpreter<'a>, &Bounds), Failure> {
        match &mut self.bounds {
            Some(bounds) => Ok((&mut self.rules, bounds)),
            empty => {
                let bounds = Bounds::of(&mut self.rules, self.schema)?;
                Ok((&mut self.rules, empty.insert(bounds)))
            }
        }
    }

    /// What `legal`, the types and `ends` say of any position.
    pub fn status(&mut self, position: &[i64]) -> Result<Status, Failure> {
        self.rules.judge(position).map_err(|fault| Failure::from(fault).at(position))
    }

    /// The available moves of `position`, in declaration order.
    pub fn successors(&mut self, position: &[i64]) -> Result<Vec<Successor>, Failure> {
        let mut found = Vec::new();
        if self.status(position)? != Status::Open {
            return Ok(found);
        }
        let (rules, bounds) = self.rules_and_bounds()?;
        let listed = rules.moves(position, |rules, offer| {
            if !bounds.allows(rules, offer)? {
                return Ok(());
            }
            if found.len() == MAX_LISTED {
                return Err(Problem::Unsupported(
                    "has a position with too many moves to list; narrow its binders",
                )
                .into());
            }
            rules.spend(64)?;
            let binders = offer.binders.to_vec();
            let position = offer.parts.to_vec();
            Ok(memory::push(
                &mut found,
                Successor {
                    choice: offer.choice,
                    binders,
                    position,
                    keeps_turn: offer.keeps_turn,
                    stakes: offer.stakes(),
                    drawn: offer.draw.map_or(Vec::new(), |draw| draw.values.to_vec()),
                },
            )?)
        });
        listed.map(|()| found).map_err(|failure| failure.at(position))
    }

    /// The outcome of a legal position that is finished, by `ends` or by being stuck.
    pub fn final_outcome(&mut self, position: &[i64]) -> Result<Option<OutcomeCode>, Failure> {
        let status = self.status(position)?;
        if status != Status::Open {
            return Ok(OutcomeCode::of_status(status));
        }
        let (rules, bounds) = self.rules_and_bounds()?;
        let mut has_move = false;
        let tried = rules.moves(position, |rules, offer| {
            has_move = has_move || bounds.allows(rules, offer)?;
            Ok(())
        });
        let verdict = tried
            .and_then(|()| Ok(if has_move { None } else { OutcomeCode::of_status(rules.stuck(position)?) }));
        verdict.map_err(|failure| failure.at(position))
    }

    /// Whether `start` gives the class whose least member is `key`.
    pub(super) fn has_start(&mut self, key: &[i64]) -> Result<bool, Failure> {
        let keys = match self.start_keys.take() {
            Some(keys) => keys,
            None => self.list_start_keys()?,
        };
        Ok(self.start_keys.insert(keys).binary_search_by(|known| known[..].cmp(key)).is_ok())
    }

    fn list_start_keys(&mut self) -> Result<Vec<Vec<i64>>, Failure> {
        let limit = self.max_starts;
        let mut starts = Vec::new();
        let (rules, bounds) = self.rules_and_bounds()?;
        bounds.starts(rules, |start, _| {
            memory::push(&mut starts, start.to_vec())?;
            // A start may be given many times, and counts once.
            if starts.len() as u64 / 2 > limit {
                lists::sort_by(&mut starts, &Vec::cmp);
                starts.dedup();
                if starts.len() as u64 > limit {
                    return Err(Failure::from(Problem::TooManyReached { limit }).reaching(start));
                }
            }
            Ok(())
        })?;
        for start in &mut starts {
            *start = self.key(start)?.unwrap_or_default();
        }
        lists::sort_by(&mut starts, &Vec::cmp);
        Ok(starts)
    }

    /// The slots by which a table knows `position`: the least member of its class. `None` if the bodies of its
    /// symmetry fail. Every lookup comes through here.
    pub fn key(&mut self, position: &[i64]) -> Result<Option<Vec<i64>>, Failure> {
        let mut key = position.to_vec();
        if self.folder.is_none() {
            self.folder = Folder::new(&mut self.rules, self.schema);
        }
        match self.folder.as_ref().map_or(Ok(()), |folder| folder.least(&mut self.rules, &mut key)) {
            Ok(()) => Ok(Some(key)),
            Err(failure) if failure.is_exhaustion() => Err(failure),
            Err(_) => Ok(None),
        }
    }
}
