//! Codeforces problem 74B in the judge's format.
//!
//! ```text
//! printf '5 3 2\nto head\n0001001\n' | cargo run --example train -- --route
//! ```

use foregone::games::{Chase, Train, TrainParams};
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

const FORMAT: &str = "three lines: `cars stowaway controller`, then `to head` or `to tail`, then the schedule, such as 0001001";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if arguments.iter().any(|argument| argument != "--route") {
        eprintln!("usage: train [--route] < input\nThe input is {FORMAT}.");
        return ExitCode::from(2);
    }
    match run(!arguments.is_empty()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(draws_route: bool) -> Result<(), Box<dyn std::error::Error>> {
    let input = read_input()?.trim_start_matches('\u{feff}').to_lowercase();
    let mut words = input.split_whitespace();
    let mut number = |what: &str| {
        let word =
            words.next().ok_or_else(|| format!("the input ends before {what}; it should be {FORMAT}"))?;
        word.parse::<u32>()
            .map_err(|_| format!("{what} should be a whole number from 1 to {}, not `{word}`", u32::MAX))
    };
    let (cars, stowaway, controller) =
        (number("the number of cars")?, number("the stowaway's car")?, number("the controller's car")?);
    let to_head = match words.by_ref().take(2).collect::<Vec<_>>()[..] {
        ["to", "head"] => true,
        ["to", "tail"] => false,
        [] => return Err("the input ends before the direction, `to head` or `to tail`".into()),
        ref other => {
            return Err(
                format!("the direction should be `to head` or `to tail`, not `{}`", other.join(" ")).into()
            );
        }
    };
    let schedule: String = words.collect();
    if schedule.is_empty() {
        return Err("the input ends before the schedule, such as 0001001".into());
    }
    let setup = Train::PARAMS.with_cars(cars).with_stowaway(stowaway).with_controller(controller);
    let setup = setup.with_to_head(to_head).with_schedule(schedule.as_bytes());
    match report(&setup, &Train::chase(setup)?, draws_route) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// All of a file or a pipe; from a terminal, three lines.
fn read_input() -> io::Result<String> {
    if io::stdin().is_terminal() {
        eprintln!("Type {FORMAT}.");
        let lines =
            io::stdin().lines().filter(|line| line.as_ref().map_or(true, |line| !line.trim().is_empty()));
        return Ok(lines.take(3).collect::<io::Result<Vec<_>>>()?.join("\n"));
    }
    let mut text = String::new();
    io::stdin()
        .read_to_string(&mut text)
        .map_err(|error| io::Error::other(format!("the input should be UTF-8 text: {error}")))?;
    Ok(text)
}

fn report(setup: &TrainParams<'_>, chase: &Chase, draws_route: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match chase.caught_at {
        Some(minute) => writeln!(out, "Controller {minute}")?,
        None => writeln!(out, "Stowaway")?,
    }
    if !draws_route {
        return Ok(());
    }
    let cars = |stowaway: Option<u32>, controller: u32| -> String {
        let mark = |car| match (stowaway == Some(car), controller == car) {
            (true, true) => "[X]",
            (true, false) => "[S]",
            (false, true) => "[C]",
            (false, false) => "[ ]",
        };
        (1..=setup.cars).map(mark).collect()
    };
    writeln!(out, "\n start          {}", cars(Some(setup.stowaway), setup.controller))?;
    for (number, (minute, &state)) in (1..).zip(chase.route.iter().zip(setup.schedule)) {
        let note = match minute.stowaway {
            None => "  the stowaway gets off",
            Some(car) if car == minute.controller => "  caught",
            Some(_) => "",
        };
        let state = if state == b'0' { "moving " } else { "stopped" };
        writeln!(out, "{number:>6}  {state} {}{note}", cars(minute.stowaway, minute.controller))?;
    }
    Ok(())
}
