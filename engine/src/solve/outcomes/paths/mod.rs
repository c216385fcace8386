//! The fast paths.
//!
//! Each either gives the table that the plain solver would, or fails with a [`GiveUp`]. One that gives up
//! may leave cells solved, and the next goes on from there.

mod bitwise;
mod breadth_first;
mod depth_first;
mod layers;
mod lines;
mod rounds;
mod runs;

use super::work::Work;
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::rules::Tuning;
use crate::solve::valuation::Solved;

macro_rules! fast_paths {
    ($($path:ident),*) => {
        /// The names of the fast paths, in the order that they are tried.
        pub const FAST_PATHS: &[&str] = &[$(stringify!($path)),*];

        /// Tries the fast path called `name`.
        pub(super) fn try_path<R: Tuning>(name: &str, rules: &mut R, work: &mut Work<'_>, job: &mut Job<'_>) -> Result<Solved, Failure> {
            match name {
                $(stringify!($path) => $path::solve(rules, work, job),)*
                _ => Err(GiveUp::OtherKind.into()),
            }
        }
    };
}

fast_paths![lines, runs, layers, breadth_first, depth_first, bitwise, rounds];
