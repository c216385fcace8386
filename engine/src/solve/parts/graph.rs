//! The moves between places, as the solvers of scores and chance see them.
//!
//! The solvers are not compiled for each game: they reach its rules through [`Graph`], once for a position.

use super::State;
use super::stored::Stored;
use crate::model::failure::{Failure, Problem, ValueProblem};
use crate::model::job::Job;
use crate::model::rules::{Offer, Stakes, Status, Tuning, ValueKind};
use crate::space::build::{Space, Target, stuck};
use crate::support::memory;
use crate::value::Score;
use alloc::vec;
use alloc::vec::Vec;

/// Where an [`Edge`] leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    /// To the place `target`.
    Place,
    /// To the member numbered `target` of the part that is being solved.
    Member,
    /// To an end that has no place. Its worth is in `gain`.
    End,
    /// To an end that has no place and no value: `Failed`, in a puzzle with scores.
    Failure,
}

/// One result of an available move.
#[derive(Clone, Copy)]
pub struct Edge {
    /// What the mover gains. Without `scored` only an end has any, counted in half wins.
    pub gain: i64,
    pub weight: i64,
    pub target: u32,
    pub lead: Lead,
    pub keeps_turn: bool,
    /// Whether it begins a move.
    pub is_first: bool,
}

pub trait Graph {
    /// Appends the edges of an open place. If it is stuck it gets one, which leads to its verdict.
    fn edges(&mut self, place: usize, states: &[State], edges: &mut Vec<Edge>) -> Result<(), Failure>;

    /// What a finished place is worth, in the units of [`Edge::gain`].
    fn ending(&mut self, place: usize, status: Status) -> Result<Option<i64>, Failure>;

    fn position(&self, place: usize) -> Vec<i64>;

    /// Names the move that made the numbered edge of `place` as the cause of `problem`.
    fn blame(&mut self, problem: ValueProblem, place: usize, edge: usize) -> Failure;

    /// Counts work where steps are limited.
    fn spend(&mut self, steps: u64) -> Result<(), Failure>;
}

pub struct RuleGraph<'a, R, S> {
    pub rules: &'a mut R,
    pub space: &'a S,
    kind: ValueKind,
    position: Vec<i64>,
    pub stored: Stored,
}

impl<'a, R: Tuning, S: Space> RuleGraph<'a, R, S> {
    pub fn new(rules: &'a mut R, space: &'a S, kind: ValueKind) -> Self {
        Self { position: vec![0; rules.width()], rules, space, kind, stored: Stored::default() }
    }

    /// Lists the edges of the open places beforehand, where that pays.
    pub fn prepare(&mut self, states: &[State], job: &mut Job<'_>) -> Result<(), Failure> {
        self.stored = Stored::of(self.rules, self.space, states, job)?;
        Ok(())
    }
}

/// What a finished or stuck position is worth to the player to move.
#[inline(never)]
fn worth<R: Tuning>(
    rules: &mut R,
    kind: ValueKind,
    position: &[i64],
    status: Status,
) -> Result<Option<i64>, Failure> {
    Ok(match status {
        Status::Lost if kind.is_scored() => None,
        _ if kind.is_scored() => match rules.worth(position)? {
            worth if Score::fits(worth) => Some(worth),
            _ => return Err(Problem::Value(ValueProblem::Overflow).into()),
        },
        Status::Lost => Some(0),
        Status::Won => Some(2),
        _ => Some(1),
    })
}

/// Makes `edge` lead to an end that is `worth` this to the player then to move.
fn end(edge: Edge, worth: Option<i64>, kind: ValueKind) -> Result<Edge, Failure> {
    let Some(worth) = worth else { return Ok(Edge { lead: Lead::Failure, ..edge }) };
    let total = match (edge.keeps_turn, kind.is_scored()) {
        (true, _) => edge.gain.checked_add(worth),
        (false, true) => edge.gain.checked_sub(worth),
        (false, false) => Some(2 - worth),
    };
    let gain = total.ok_or(Problem::Value(ValueProblem::Overflow))?;
    // An expectation is rounded as a lookup will round it, or the two would not agree on which move this is.
    let rounded = edge.gain as f64 + if edge.keeps_turn { worth as f64 } else { -worth as f64 };
    let gain = if kind == ValueKind::ExpectedScore { rounded as i64 } else { gain };
    Ok(Edge { gain, lead: Lead::End, ..edge })
}

/// Appends `edge`, whose result `position` has this `status` but no place.
#[inline(never)]
fn push_outside<R: Tuning>(
    rules: &mut R,
    kind: ValueKind,
    edge: Edge,
    position: &[i64],
    status: Status,
    edges: &mut Vec<Edge>,
) -> Result<(), Failure> {
    let worth = worth(rules, kind, position, status).map_err(|failure| failure.reaching(position))?;
    Ok(memory::push(edges, end(edge, worth, kind)?)?)
}

#[cold]
fn illegal_result(position: &[i64]) -> Failure {
    Failure::from(Problem::Value(ValueProblem::IllegalResult)).reaching(position)
}

/// The edge that `offer` makes if it leads to `place`.
#[inline(always)]
fn edge_of(offer: &Offer<'_>, place: usize) -> Edge {
    let Stakes { gain, weight, is_first, .. } = offer.stakes();
    Edge { gain, weight, target: place as u32, lead: Lead::Place, keeps_turn: offer.keeps_turn, is_first }
}

impl<R: Tuning, S: Space> Graph for RuleGraph<'_, R, S> {
    fn edges(&mut self, place: usize, states: &[State], edges: &mut Vec<Edge>) -> Result<(), Failure> {
        let Self { rules, space, kind, position, stored } = self;
        if stored.edges(place, edges)? {
            return Ok(());
        }
        let position = &mut position[..rules.width()];
        space.position(place, position);
        let before = edges.len();
        let moved = rules.moves(
            position,
            #[inline(always)]
            |rules, offer| match space.follow(rules, offer.parts)? {
                Target::Place(place) if !matches!(states[place], State::Absent) => {
                    memory::reserve(edges, 1)?;
                    // Unlike `push`, this builds the edge where it is to lie.
                    edges.extend(core::iter::once_with(|| edge_of(&offer, place)));
                    Ok(())
                }
                Target::Place(_) | Target::Outside(Status::Illegal) => match offer.draw {
                    Some(_) => Err(illegal_result(R::spare(offer.parts).as_ref())),
                    None => Ok(()),
                },
                Target::Outside(status) => push_outside(
                    rules,
                    *kind,
                    edge_of(&offer, 0),
                    R::spare(offer.parts).as_ref(),
                    status,
                    edges,
                ),
            },
        );
        moved.map_err(|failure| failure.at(position))?;
        if edges.len() > before {
            return Ok(());
        }
        let status = stuck(*rules, position)?;
        let worth = worth(*rules, *kind, position, status).map_err(|failure| failure.at(position))?;
        let stay = Edge { gain: 0, weight: 1, target: 0, lead: Lead::End, keeps_turn: true, is_first: true };
        Ok(memory::push(edges, end(stay, worth, *kind)?)?)
    }

    fn ending(&mut self, place: usize, status: Status) -> Result<Option<i64>, Failure> {
        if self.kind.is_scored() {
            self.space.position(place, &mut self.position);
        }
        worth(self.rules, self.kind, &self.position, status).map_err(|failure| failure.at(&self.position))
    }

    fn position(&self, place: usize) -> Vec<i64> {
        let mut position = self.position.clone();
        self.space.position(place, &mut position);
        position
    }

    #[cold]
    fn blame(&mut self, problem: ValueProblem, place: usize, mut edge: usize) -> Failure {
        let position = self.position(place);
        let bounds = self.space.bounds();
        let failure = Failure::from(Problem::Value(problem));
        let moved = self.rules.moves(&position, |rules, offer| {
            if bounds.allows(rules, offer)? {
                edge = edge.checked_sub(1).ok_or_else(|| failure.clone())?;
            }
            Ok(())
        });
        moved.err().unwrap_or(failure).at(&position)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Failure> {
        Ok(self.rules.spend(steps)?)
    }
}
