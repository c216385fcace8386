//! Where a game meets its author's own code: `native` rules, `Referee`, `derive` on the moves, and their threads.

#![deny(warnings)]

mod boards;
mod derives;
mod native_mistakes;
mod native_rules;
mod native_values;
mod referee;
mod search;
mod wide;
