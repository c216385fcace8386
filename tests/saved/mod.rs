//! Saved tables.

mod damage;
mod documented;
mod fingerprints;
mod fixtures;
mod games;
mod round_trips;
mod stale;
