//! The rows of the table, by topic.

mod boards;
mod building;
mod command;
mod explored;
mod fast_paths;
mod growth;
mod grundy;
mod heaps;
mod lookups;
mod machine_code;
mod native;
mod saved;
mod search;
mod values;

/// A name to choose it by, and a function that measures and prints.
type Row = (&'static str, fn());
/// A name for `measure::child`, and a function of a size that calls `measure::report`.
type Work = (&'static str, fn(u32));

/// Some rows, and the work that they time in child processes.
pub struct Topic {
    rows: &'static [Row],
    work: &'static [Work],
}

const TOPICS: &[Topic] = &[
    heaps::TOPIC,
    lookups::TOPIC,
    boards::TOPIC,
    native::TOPIC,
    grundy::TOPIC,
    values::TOPIC,
    // The rows below start other programs, or take long.
    command::TOPIC,
    machine_code::TOPIC,
    building::TOPIC,
    saved::TOPIC,
    fast_paths::TOPIC,
    explored::TOPIC,
    search::TOPIC,
    growth::TOPIC,
];

pub fn rows() -> impl Iterator<Item = &'static Row> {
    TOPICS.iter().flat_map(|topic| topic.rows)
}

pub fn work() -> impl Iterator<Item = &'static Work> {
    TOPICS.iter().flat_map(|topic| topic.work)
}
