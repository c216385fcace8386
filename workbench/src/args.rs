//! The command line.

use crate::language::Language;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, Parser, ValueEnum, ValueHint};
use std::ffi::OsString;
use std::path::PathBuf;

const EXAMPLES: &str = r#"Examples:
  foregone exam --moves "+1 +3 *2" --end ">=46"
  foregone exam --moves "+1 *2" --end ">=77" --start 7,S
  foregone solve heap.rs --set goal=47 --at 22
  foregone grundy --octal 0.77"#;

/// Solves small games exactly: a #[game] struct in a Rust file, or a heap game in shorthand
#[derive(Debug, Parser)]
#[command(name = "foregone", version, after_help = EXAMPLES, max_term_width = 110)]
pub enum Command {
    /// Count wins, losses and draws, and look positions up
    #[command(after_help = r#"Examples:
  foregone solve heap.rs --at 22 --where "loses_in(2)"
  foregone solve --moves "+1 *2" --end ">=77" --start K,S --format csv"#)]
    Solve(Solve),
    /// Answer tasks 19 to 21 of the Russian informatics exam
    #[command(after_help = r#"Examples:
  foregone exam --moves "+1 +3 *2" --end ">=46"
  foregone exam --moves "+1 *2" --end ">=77" --start 7,S --lang ru
  foregone exam --moves "-2 -5 /3" --end "<=19" --where "wins_in(3)"
  foregone exam heap.rs --range "1<=S<=45""#)]
    Exam(Exam),
    /// Draw the tree of all games under the winning strategy
    #[command(after_help = r#"Examples:
  foregone tree --moves "+1 +3 *2" --end ">=46" --at 18
  foregone tree heap.rs --at 18 --format svg > tree.svg"#)]
    Tree(Tree),
    /// Draw the strip or grid of wins and losses, or of Grundy values
    #[command(after_help = r#"Examples:
  foregone plot --moves "+1 +3 *2" --end ">=46"
  foregone plot --moves "+1 *2" --end ">=30" --start K,S --format svg > grid.svg"#)]
    Plot(Plot),
    /// Play against perfect play, with hints and undo
    #[command(after_help = r#"Examples:
  foregone play --moves "+1 +3 *2" --end ">=46" --at 11
  foregone play tic_tac_toe.rs --second"#)]
    Play(Play),
    /// Find Grundy values and their period
    #[command(after_help = r#"Examples:
  foregone grundy --octal 0.77
  foregone grundy --moves "-1 -2 -5" --up-to 50
  foregone grundy kayles.rs --set largest=500"#)]
    Grundy(Grundy),
    /// Print a script that completes this command in a shell
    #[command(
        after_help = "Example:\n  foregone completions bash > ~/.local/share/bash-completion/completions/foregone"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Which game, and with which params and starts.
#[derive(Debug, Args)]
#[command(next_help_heading = "The game")]
pub struct GameArgs {
    /// A Rust file with a #[game] struct
    #[arg(value_hint = ValueHint::FilePath, conflicts_with_all = ["moves", "octal", "end", "lose_above", "last_mover_loses", "no_repeat", "emit"])]
    pub file: Option<PathBuf>,
    /// The struct to use, if the file has several
    #[arg(long = "game", value_name = "NAME", requires = "file", conflicts_with_all = ["moves", "octal"])]
    pub name: Option<String>,
    /// Override a param, as in goal=47 (repeatable)
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Where play starts, with letters for unknowns: S, 7,S or 2,S,2*S
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// The values of an unknown: "1<=S<=45", 1..45 or "S>9" (repeatable)
    #[arg(long, allow_hyphen_values = true)]
    pub range: Vec<String>,
    /// An octal game, such as 0.77, in place of a file
    #[arg(long, value_name = "CODE", conflicts_with_all = ["moves", "end", "lose_above", "last_mover_loses", "no_repeat"])]
    pub octal: Option<String>,
    /// The largest heap of an octal game or of shorthand [default for Grundy values: 1000]
    #[arg(long, value_name = "N", conflicts_with_all = ["range", "file"])]
    pub up_to: Option<u32>,

    /// The moves, in one quoted argument: "+1 -3 *2 /3 /3up /3exact *2/3 +1..3"
    #[arg(long, allow_hyphen_values = true, help_heading = SHORTHAND)]
    pub moves: Option<String>,
    /// When play ends, in quotes: ">=46", "<=9", "=42", "any>=21" or "product>=123"
    #[arg(long, value_name = "CONDITION", help_heading = SHORTHAND)]
    pub end: Option<String>,
    /// Whoever finishes with a total above N loses
    #[arg(long, value_name = "N", conflicts_with = "last_mover_loses", help_heading = SHORTHAND)]
    pub lose_above: Option<u32>,
    /// Whoever makes the last move loses
    #[arg(long, help_heading = SHORTHAND)]
    pub last_mover_loses: bool,
    /// Whose last move may not be repeated
    #[arg(long, value_name = "WHOSE", ignore_case = true, help_heading = SHORTHAND)]
    pub no_repeat: Option<Whose>,
    /// Print the #[game] struct that these flags stand for, and stop
    #[arg(long, help_heading = SHORTHAND)]
    pub emit: bool,

    /// The most positions [default: 2^32 over ranges, 2^24 explored from starts]
    #[arg(long, value_name = "N", value_parser = limit, help_heading = "Limits")]
    pub max_positions: Option<u64>,
    /// The most steps of the interpreter [default: 12_000_000_000]
    #[arg(long, value_name = "N", value_parser = limit, help_heading = "Limits")]
    pub max_steps: Option<u64>,
}

const SHORTHAND: &str = "A heap game in shorthand, in place of a file";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Whose {
    Own,
    Opponent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DataFormat {
    #[value(alias = "text")]
    Table,
    Json,
    Csv,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TreeFormat {
    Text,
    Dot,
    Svg,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PlotFormat {
    Text,
    Svg,
}

#[derive(Debug, Args)]
pub struct Solve {
    /// Show a position's outcome, every move's, and the line of perfect play (repeatable)
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub at: Vec<String>,
    /// List the unfinished positions for which a query holds
    #[arg(long = "where", value_name = "QUERY")]
    pub query: Option<String>,
    /// CSV has a row for each position asked about, or else for all
    #[arg(long, default_value = "table", ignore_case = true)]
    pub format: DataFormat,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Exam {
    /// A query to answer in place of the standard ones (repeatable)
    #[arg(long = "where", value_name = "QUERY")]
    pub queries: Vec<String>,
    /// The form of the output
    #[arg(long, default_value = "table", ignore_case = true)]
    pub format: DataFormat,
    /// The language [default: from the locale]
    #[arg(long, ignore_case = true)]
    pub lang: Option<Language>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Tree {
    /// The root [default: the game's only start]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub at: Option<String>,
    /// The form of the output
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: TreeFormat,
    /// The most nodes
    #[arg(long, value_name = "N", value_parser = limit, default_value = "2000")]
    pub max_nodes: u64,
    /// The language [default: from the locale]
    #[arg(long, ignore_case = true)]
    pub lang: Option<Language>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Plot {
    /// Draw Grundy values, as is always done for an octal game or one that splits
    #[arg(long)]
    pub grundy: bool,
    /// The form of the output
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: PlotFormat,
    /// The language [default: from the locale]
    #[arg(long, ignore_case = true)]
    pub lang: Option<Language>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Play {
    /// Where to begin [default: the game's only start]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub at: Option<String>,
    /// Let the computer move first
    #[arg(long)]
    pub second: bool,
    /// The language [default: from the locale]
    #[arg(long, ignore_case = true)]
    pub lang: Option<Language>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Grundy {
    /// The form of the output
    #[arg(long, default_value = "table", ignore_case = true)]
    pub format: DataFormat,
    #[command(flatten)]
    pub game: GameArgs,
}

fn limit(text: &str) -> Result<u64, &'static str> {
    text.replace('_', "")
        .parse()
        .ok()
        .filter(|&limit| limit > 0)
        .ok_or("expected a whole number from 1, such as 100_000_000")
}

/// Reads the process's arguments, or exits with help or an error.
pub fn parse() -> Command {
    let words: Vec<OsString> = std::env::args_os().map(restore_dashes).collect();
    Command::try_parse_from(&words).unwrap_or_else(|mut error| {
        if let Some(tip) = flag_tip(&error).or_else(|| quoting_tip(&error, &words)) {
            error.remove(ContextKind::SuggestedArg);
            error.remove(ContextKind::Usage);
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        error.exit()
    })
}

/// A word processor turns the `--` of a flag into one long dash.
fn restore_dashes(word: OsString) -> OsString {
    let flag = word
        .to_str()
        .and_then(|word| word.strip_prefix(['–', '—']))
        .map(|rest| rest.trim_start_matches(['-', '–', '—']));
    match flag {
        Some(name) if name.starts_with(|letter: char| letter.is_ascii_lowercase()) => {
            format!("--{name}").into()
        }
        _ => word,
    }
}

/// For a flag that belongs to another command.
fn flag_tip(error: &clap::Error) -> Option<String> {
    let flag = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?;
    match flag.to_string().as_str() {
        "--at" => Some("this command takes its position from --start".into()),
        "--lang" => Some("only exam, tree, plot and play have --lang; this command prints figures".into()),
        _ => None,
    }
}

/// Says what the shell has done, if the error looks like that of a value without quotes.
fn quoting_tip(error: &clap::Error, words: &[OsString]) -> Option<String> {
    let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"--");
    let value_count = |flag: &str| {
        Some(
            words[words.iter().position(|word| word == flag)? + 1..]
                .iter()
                .take_while(|word| !is_flag(word))
                .count(),
        )
    };
    if error.kind() == ErrorKind::InvalidValue && value_count("--end") == Some(0) {
        return Some("without quotes, the shell reads > and < as redirection (look for a stray file named like =46); write --end \">=46\"".into());
    }
    let examples = [
        ("--moves", "+1 +3 *2"),
        ("--end", ">= 46"),
        ("--start", "7, S"),
        ("--at", "7, 30"),
        ("--range", "1 <= S <= 45"),
        ("--where", "wins_in(2) && stones > 9"),
    ];
    let (flag, example) = examples.into_iter().find(|(flag, _)| value_count(flag) > Some(1))?;
    matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict).then(|| {
        format!("without plain quotes, the shell splits a value at spaces and replaces * with file names; write {flag} \"{example}\"")
    })
}
