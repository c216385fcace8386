//! The `foregone` binary, run as a user runs it.

mod answers;
mod drawing;
mod emit;
mod exam;
mod files;
mod grundy;
mod heaps;
mod manual;
mod play;
mod russian;
mod saved;
#[path = "../../../tests/support/scratch_crate.rs"]
mod scratch_crate;
mod search;
mod statement;
mod teaching;
mod totals;

use serde_json::Value;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Splits a command line at spaces outside double quotes.
fn words(line: &str) -> Vec<String> {
    let pieces = line.split('"').enumerate();
    pieces
        .flat_map(|(at, piece)| {
            if at % 2 == 1 { vec![piece] } else { piece.split(' ').filter(|word| !word.is_empty()).collect() }
        })
        .map(String::from)
        .collect()
}

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_foregone"));
    command.args(words(line)).current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    command.env("LC_ALL", "C").env_remove("LANGUAGE").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit code, stdout and stderr.
fn run_with(line: &str, input: &str) -> (i32, String, String) {
    let mut child = command(line).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn text(line: &str) -> String {
    let (code, stdout, stderr) = run_with(line, "");
    assert_eq!(code, 0, "{line}\n{stderr}");
    stdout
}

fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --format json"))).unwrap()
}

/// Each line is a command, then ` ~ ` and a piece of its error.
fn assert_fails(code: i32, cases: &str) {
    let cases: Vec<&str> = cases.lines().map(str::trim).filter(|case| !case.is_empty()).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (line, expected) =
            case.split_once(" ~ ").unwrap_or_else(|| panic!("no ` ~ ` in the case {case}"));
        let (actual, stdout, stderr) = run_with(line, "");
        assert!(
            actual == code && stdout.is_empty() && stderr.contains(expected),
            "{line}\nexit code {actual}\n{stdout}{stderr}"
        );
    }
}

/// Writes a file, and gives its path in quotes.
fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    format!("\"{}\"", path.display())
}
