//! Where a game meets its author's own code: `native` rules, `Referee`, and `derive` on the moves.

#![deny(warnings)]

mod derives;
mod native_mistakes;
mod native_rules;
mod native_values;
mod referee;
