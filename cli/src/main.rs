//! The `foregone` command: arguments, files and the terminal, in front of `foregone-workbench`.

mod args;
mod catalogue;
mod commands;
mod failure;
mod files;
mod language;
mod play;
mod progress;
mod saved;
mod usage;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

/// Enough for syn and the checker at the limits of nesting, whatever the system gives the main thread.
const STACK_BYTES: usize = 32 << 20;

fn main() -> ExitCode {
    let command = match usage::parse() {
        Ok(command) => command,
        Err(exit_code) => return exit_code,
    };
    let run = move || {
        let mut out = BufWriter::new(anstream::stdout());
        let done = commands::run(command, &mut out);
        let flushed = out.flush();
        done.and_then(|()| Ok(flushed?))
    };
    let result = match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(error.into()),
    };
    result.map_or_else(failure::report, |()| ExitCode::SUCCESS)
}
