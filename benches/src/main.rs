//! Foregone beside its baselines. Each row checks that the answers agree, and prints the ratio.
//!
//! ```text
//! cargo run --release -p foregone-benches             # every row
//! cargo run --release -p foregone-benches -- heaps    # those whose names begin so
//! ```

mod baselines;
mod games;
mod measure;
mod package;
mod print;
mod rows;
mod summary;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, name, size] = &arguments[..]
        && flag == measure::CHILD_FLAG
    {
        let (_, work) = rows::work().find(|(known, _)| known == name).expect("the work has that name");
        work(std::hint::black_box(size.parse().expect("the size is a number")));
        return ExitCode::SUCCESS;
    }
    let chosen: Vec<_> = rows::rows()
        .filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|wanted| name.starts_with(wanted)))
        .collect();
    if chosen.is_empty() || cfg!(debug_assertions) {
        let names: Vec<_> = rows::rows().map(|(name, _)| *name).collect();
        eprintln!(
            "usage: cargo run --release -p foregone-benches -- [ROW ...]\nThe rows are {}.",
            names.join(", ")
        );
        return ExitCode::from(2);
    }
    println!("| Work | Foregone | Baseline | Ratio |\n|---|---|---|---|");
    chosen.iter().for_each(|(_, row)| row());
    ExitCode::SUCCESS
}
