//! The `foregone` command: the rule language and the engine, without a Rust toolchain.

use foregone_workbench::error::Error;
use foregone_workbench::{args, commands};
use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

/// Enough for syn and the checker at the limits of nesting, whatever the system gives the main thread.
const STACK_BYTES: usize = 32 << 20;

fn main() -> ExitCode {
    let command = args::parse();
    let run = move || {
        let mut out = BufWriter::new(anstream::stdout());
        commands::run(command, &mut out).and_then(|()| Ok(out.flush()?))
    };
    let result = match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(error.into()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            // If stderr is closed too, the exit code is all that is left.
            let _ = writeln!(anstream::stderr(), "{error}");
            error.exit_code()
        }
    }
}
