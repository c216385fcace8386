//! Connect Four on small boards, solved at run time with progress reports.
//!
//! ```text
//! cargo run --release --example connect_four -- 5 4
//! ```

mod game;

use foregone::Solver;
use game::ConnectFour;
use std::io::IsTerminal;
use std::process::ExitCode;

const EMPTY: ConnectFour = ConnectFour { mover: 0, waiter: 0 };

fn main() -> ExitCode {
    let sizes: Result<Vec<u8>, _> = std::env::args().skip(1).map(|size| size.parse()).collect();
    let params = match sizes.as_deref() {
        Ok([]) => ConnectFour::PARAMS,
        Ok(&[width, height]) => ConnectFour::PARAMS.with_width(width).with_height(height),
        _ => {
            eprintln!("usage: connect_four [WIDTH HEIGHT]");
            return ExitCode::from(2);
        }
    };
    let status = |text: String| {
        if std::io::stderr().is_terminal() {
            eprint!("\r{text:30}\r");
        }
    };
    let mut solver = Solver::new()
        .max_positions(100_000_000)
        .on_progress(|progress| status(format!("{} positions", progress.done)));
    let result = solver.solve::<ConnectFour>(params);
    status(String::new());
    match result {
        Ok(table) => {
            let outcome = table.outcome(&EMPTY).expect("the start is in the table");
            println!(
                "{} by {}: {} positions, and a {outcome} for the first player.",
                params.width,
                params.height,
                table.len()
            );
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// John Tromp's count of the positions, and his result.
#[test]
fn has_the_published_counts() {
    let table = ConnectFour::solve(ConnectFour::PARAMS).unwrap();
    assert_eq!((table.len(), table.outcome(&EMPTY)), (161_029, Some(foregone::Outcome::Draw)));
}
