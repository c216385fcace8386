//! What goes to stderr: why a command stopped, with the exit code that says so, and notes.

use crate::catalogue as say;
use crate::language::{language, local};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use foregone_workbench::error::Mistake;
use foregone_workbench::output::style::BOLD;
use foregone_workbench::{Error, Text};
use std::io::Write;
use std::process::ExitCode;

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const MAX_MISTAKES: usize = 20;

/// Prints `error`, and gives the exit code.
pub fn report(error: Error) -> ExitCode {
    let complain = |message: &Text| {
        print(&format!("{ERROR}{}{ERROR:#}: {}", local(say::error()), message.with_flags(language())))
    };
    match &error {
        Error::Usage(message) | Error::Unbounded(message) | Error::Refusal(message) => complain(message),
        Error::Input { flag, value, problem } => complain(&say::in_flag(flag, value, problem)),
        Error::Located(mistakes) => show(mistakes),
        Error::Closed => return ExitCode::SUCCESS,
    }
    ExitCode::from(if error.is_usage() { 2 } else { 1 })
}

fn print(text: &str) {
    // If stderr is closed, the exit code is all that is left.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Tells the user things that are not results.
pub fn note(notes: &[Text]) {
    for note in notes {
        print(&format!("{BOLD}{}{BOLD:#}: {}", local(say::note()), note.with_flags(language())));
    }
}

/// Shows each mistake in its source line.
fn show(mistakes: &[Mistake]) {
    let rendered = mistakes.iter().take(MAX_MISTAKES).map(|mistake| {
        let title =
            Level::ERROR.with_name(local(say::error())).primary_title(mistake.problem.get(language()));
        let place = AnnotationKind::Primary.span(mistake.bytes.clone());
        let snippet = Snippet::source(&*mistake.source).path(&mistake.origin).annotation(place);
        let help =
            mistake.help.as_ref().map(|help| help.with_flags(language())).filter(|help| !help.is_empty());
        let help = help.map(|help| Level::HELP.with_name(local(say::help())).message(help));
        Renderer::styled().render(&[Group::with_title(title).element(snippet).elements(help)])
    });
    let more = (mistakes.len() > MAX_MISTAKES).then(|| local(say::and_more(mistakes.len() - MAX_MISTAKES)));
    print(&rendered.chain(more).collect::<Vec<_>>().join("\n\n"));
}
