//! The train problem in its own terms, read off the solved game.

use super::{Train, TrainParams, TrainPlayer};
use crate::{SolveError, Solver};
use alloc::vec::Vec;
use core::fmt;

/// How a chase goes when the stowaway plays perfectly. If he must lose, he is caught as late as possible.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chase {
    /// Who wins.
    pub winner: TrainPlayer,
    /// The minute of capture, counted from 1, if the controller wins.
    pub caught_at: Option<u32>,
    /// Each minute, up to the capture or the terminus.
    pub route: Vec<ChaseMinute>,
}

/// Where the two are at the end of a minute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ChaseMinute {
    /// The stowaway's car, or `None` once he has got off at the terminus.
    pub stowaway: Option<u32>,
    /// The controller's car.
    pub controller: u32,
}

/// Why [`Train::chase`] refuses a set-up.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChaseError {
    /// The train has fewer than two cars.
    TooFewCars,
    /// This player starts in a car that the train does not have.
    NoSuchCar(TrainPlayer),
    /// Both start in the same car.
    SameCar,
    /// The controller starts at an end of the train, facing outwards.
    FacesOutwards,
    /// This minute, counted from 1, is neither `b'0'` nor `b'1'`.
    BadMinute(usize),
    /// The schedule does not end with a stop.
    NoTerminus,
    /// The game is too large to solve.
    Solve(SolveError),
}

impl Train {
    /// Solves a set-up: the winner, the minute of capture and the stowaway's route.
    ///
    /// Time and memory grow with cars times minutes, and time also with cars times stops; only memory limits them.
    ///
    /// ```
    /// use foregone::games::Train;
    ///
    /// let setup = Train::PARAMS.with_cars(3).with_stowaway(2).with_controller(1).with_to_head(false);
    /// assert_eq!(Train::chase(setup.with_schedule(b"0001"))?.caught_at, Some(2));
    /// # Ok::<(), foregone::games::ChaseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the set-up is impossible, or memory runs out.
    #[inline] // So that only the crates that call it pay for compiling the solver.
    pub fn chase(setup: TrainParams<'_>) -> Result<Chase, ChaseError> {
        validate(&setup)?;
        let table = Solver::new().max_positions(u64::MAX).solve::<Self>(setup).map_err(ChaseError::Solve)?;
        let start = Self {
            minute: 0,
            stowaway_car: setup.stowaway,
            controller_car: setup.controller,
            walks_to_head: setup.to_head,
            turn: TrainPlayer::Stowaway,
        };
        let mut route = Vec::new();
        for (_, position) in table.line(&start) {
            // A minute takes several moves, and the last one stands.
            route.truncate(position.minute as usize - 1);
            let stowaway = Some(position.stowaway_car).filter(|&car| car != 0);
            route.push(ChaseMinute { stowaway, controller: position.controller_car });
        }
        Ok(match table.outcome(&start) {
            Some(outcome) if outcome.is_win() => {
                Chase { winner: TrainPlayer::Stowaway, caught_at: None, route }
            }
            _ => Chase { winner: TrainPlayer::Controller, caught_at: Some(route.len() as u32), route },
        })
    }
}

fn validate(setup: &TrainParams<'_>) -> Result<(), ChaseError> {
    let cars = 1..=setup.cars;
    Err(if setup.cars < 2 {
        ChaseError::TooFewCars
    } else if !cars.contains(&setup.stowaway) {
        ChaseError::NoSuchCar(TrainPlayer::Stowaway)
    } else if !cars.contains(&setup.controller) {
        ChaseError::NoSuchCar(TrainPlayer::Controller)
    } else if setup.stowaway == setup.controller {
        ChaseError::SameCar
    } else if setup.controller == if setup.to_head { 1 } else { setup.cars } {
        ChaseError::FacesOutwards
    } else if let Some(at) = setup.schedule.iter().position(|minute| !matches!(minute, b'0' | b'1')) {
        ChaseError::BadMinute(at + 1)
    } else if setup.schedule.last() != Some(&b'1') {
        ChaseError::NoTerminus
    } else {
        return Ok(());
    })
}

impl fmt::Display for ChaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewCars => f.write_str("a train needs at least 2 cars"),
            Self::NoSuchCar(player) => {
                let who = if *player == TrainPlayer::Stowaway { "stowaway" } else { "controller" };
                write!(f, "the {who} starts in a car that the train does not have; cars are numbered from 1")
            }
            Self::SameCar => f.write_str("the stowaway and the controller must start in different cars"),
            Self::FacesOutwards => {
                f.write_str("the controller is in an end car, so his direction must be towards the other end")
            }
            Self::BadMinute(minute) => {
                write!(f, "minute {minute} of the schedule is neither 0 (moving) nor 1 (stopped)")
            }
            Self::NoTerminus => f.write_str("the schedule must end with 1, the stop at the terminus"),
            Self::Solve(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ChaseError {}
