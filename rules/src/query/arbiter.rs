//! The rules of an interpreted game, for any position, with nothing solved.

use crate::vm::interpreter::Interpreter;
use foregone_engine::model::board::Grid;
use foregone_engine::model::failure::{Failure, GiveUp, Problem};
use foregone_engine::model::rules::{Rules, Stakes, Status, Tuning};
use foregone_engine::model::schema::Schema;
use foregone_engine::space::Bounds;
use foregone_engine::space::symmetry::Folder;
use foregone_engine::support::memory;
use foregone_engine::value::OutcomeCode;
use std::collections::BTreeSet;

/// The most moves that are listed for one position, and the most members for one class.
const MAX_LISTED: usize = 1 << 22;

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
    pub(super) rules: Interpreter<'a>,
    max_starts: u64,
    bounds: Option<Bounds>,
    folder: Option<Folder>,
    starts: Option<BTreeSet<Vec<i64>>>,
    /// The least member of each start's class. It is empty until it is needed.
    start_keys: BTreeSet<Vec<i64>>,
}

impl<'a> Arbiter<'a> {
    pub(super) fn new(schema: &'a Schema, rules: Interpreter<'a>, max_starts: u64) -> Self {
        Self {
            schema,
            rules,
            max_starts,
            bounds: None,
            folder: None,
            starts: None,
            start_keys: BTreeSet::new(),
        }
    }

    pub(super) fn set_params(&mut self, params: Vec<i64>) {
        self.rules.set_params(params);
        self.bounds = None;
        self.folder = None;
        self.forget_starts();
    }

    pub(super) fn forget_starts(&mut self) {
        self.starts = None;
        self.start_keys.clear();
    }

    fn rules_and_bounds(&mut self) -> Result<(&mut Interpreter<'a>, &Bounds), Failure> {
        match &mut self.bounds {
            Some(bounds) => Ok((&mut self.rules, bounds)),
            empty => {
                let bounds = Bounds::of(&mut self.rules, self.schema)?;
                Ok((&mut self.rules, empty.insert(bounds)))
            }
        }
    }

    /// Lets positions and moves go beyond the ranges, as a search does.
    pub fn ignore_ranges(&mut self) {
        self.bounds = Some(Bounds::none(self.schema));
    }

    /// The range of each slot.
    pub fn bounds(&mut self) -> Result<&Bounds, Failure> {
        Ok(self.rules_and_bounds()?.1)
    }

    /// What `legal`, the types and `ends` say of any position.
    pub fn status(&mut self, position: &[i64]) -> Result<Status, Failure> {
        self.rules.judge(position).map_err(|fault| Failure::from(fault).at(position))
    }

    /// The same for a start, which is an error unless it fits its types and is finished or in range.
    pub fn admit(&mut self, position: &[i64]) -> Result<Status, Failure> {
        let (rules, bounds) = self.rules_and_bounds()?;
        bounds.admit(rules, position)
    }

    /// What the clause `show` draws.
    pub fn grids(&mut self, position: &[i64]) -> Result<Vec<Grid>, Failure> {
        self.rules.show(position).map_err(|fault| Failure::from(fault).at(position))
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
        if self.folder.is_none() {
            return Ok(self.starts()?.contains(key));
        }
        if self.start_keys.is_empty() {
            let starts = self.starts()?.clone();
            let keys = starts.iter().filter_map(|start| self.key(start).transpose());
            self.start_keys = keys.collect::<Result<_, _>>()?;
        }
        Ok(self.start_keys.contains(key))
    }

    /// The start, if `start` gives exactly one.
    pub fn only_start(&mut self) -> Result<Option<Vec<i64>>, Failure> {
        let mut first: Option<Vec<i64>> = None;
        let (rules, bounds) = self.rules_and_bounds()?;
        let listed = bounds.starts(rules, |start, _| {
            if first.get_or_insert_with(|| start.to_vec()) == start {
                Ok(())
            } else {
                Err(GiveUp::OtherKind.into())
            }
        });
        match listed {
            Err(failure) if failure.is_give_up() => Ok(None),
            listed => listed.map(|()| first),
        }
    }

    fn starts(&mut self) -> Result<&BTreeSet<Vec<i64>>, Failure> {
        if self.starts.is_none() {
            let limit = self.max_starts;
            let mut starts = BTreeSet::new();
            let (rules, bounds) = self.rules_and_bounds()?;
            bounds.starts(rules, |start, _| {
                match starts.insert(start.to_vec()) && starts.len() as u64 > limit {
                    true => Err(Failure::from(Problem::TooManyReached { limit }).reaching(start)),
                    false => Ok(()),
                }
            })?;
            self.starts = Some(starts);
        }
        Ok(self.starts.get_or_insert_default())
    }

    /// Every member of the class of a legal position.
    pub fn members(&mut self, position: &[i64]) -> Result<Vec<Vec<i64>>, Failure> {
        self.key(position)?;
        let Some(folder) = &self.folder else { return Ok(vec![position.to_vec()]) };
        let mut members = Vec::new();
        folder.for_each_member(&mut self.rules, position, &mut |member| {
            if members.len() == MAX_LISTED {
                return Err(Problem::Unsupported("has a class with too many members to list").into());
            }
            memory::push(&mut members, member.to_vec())?;
            Ok(true)
        })?;
        Ok(members)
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
