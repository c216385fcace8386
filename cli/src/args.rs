//! The command line. Its help is in the catalogue.

use crate::catalogue as say;
use crate::language::local;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use foregone_exam::Whose;
use std::path::PathBuf;
use std::time::Duration;

fn examples(lines: &[&str]) -> String {
    lines.iter().fold(local(say::examples()), |text, line| format!("{text}\n  foregone {line}"))
}

#[derive(Debug, Parser)]
#[command(name = "foregone", version, about = local(say::about()), max_term_width = 110, after_help = examples(&[
    r#"exam --moves "+1 +3 *2" --end ">=46""#,
    r#"exam --moves "+1 *2" --end ">=77" --start 7,S"#,
    "solve heap.rs --set goal=47 --at 22",
    "grundy --octal 0.77",
]))]
pub struct Line {
    #[command(subcommand)]
    pub command: Command,
    // It is read before parsing, and is here to be checked and listed.
    #[arg(long, global = true, ignore_case = true, value_parser = ["ru", "en"], help = local(say::flag_lang()))]
    lang: Option<String>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(about = local(say::about_solve()), after_help = examples(&[
        r#"solve heap.rs --at 22 --where "loses_in(2)""#,
        "solve kalah.rs --each holes=3..4 --each seeds=1,3 --count",
        r#"solve --moves "+1 *2" --end ">=77" --start K,S --format csv"#,
    ]))]
    Solve(Solve),
    #[command(about = local(say::about_search()), after_help = examples(&[
        r#"search connect_four.rs --after "Drop(3) Drop(3) Drop(2) Drop(2)""#,
        r#"search --moves "+1 *2" --end ">=1000000000" --at 499999996"#,
    ]))]
    Search(Search),
    #[command(about = local(say::about_exam()), after_help = examples(&[
        r#"exam --moves "+1 +3 *2" --end ">=46""#,
        r#"exam --moves "+1 *2" --end ">=77" --start 7,S --lang ru"#,
        r#"exam --moves "-2 -5 /3" --end "<=19" --where "wins_in(3)""#,
        "exam --text task.txt --explain",
        r#"exam heap.rs --range "1<=S<=45""#,
    ]))]
    Exam(Exam),
    #[command(about = local(say::about_variants()), after_help = examples(&[
        "variants --text task.txt --count 25 --format html > sheet.html",
        r#"variants --moves "+1 *2" --end ">=77" --start 7,S --seed 1"#,
    ]))]
    Variants(Variants),
    #[command(about = local(say::about_tree()), after_help = examples(&[
        r#"tree --moves "+1 +3 *2" --end ">=46" --at 18"#,
        "tree heap.rs --at 18 --format svg > tree.svg",
    ]))]
    Tree(Tree),
    #[command(about = local(say::about_plot()), after_help = examples(&[
        r#"plot --moves "+1 +3 *2" --end ">=46""#,
        r#"plot --moves "+1 *2" --end ">=30" --start K,S --format svg > grid.svg"#,
    ]))]
    Plot(Plot),
    #[command(about = local(say::about_play()), after_help = examples(&[
        r#"play --moves "+1 +3 *2" --end ">=46" --at 11"#,
        "play tic_tac_toe.rs --second",
    ]))]
    Play(Play),
    #[command(about = local(say::about_grundy()), after_help = examples(&[
        "grundy --octal 0.77",
        r#"grundy --moves "-1 -2 -5" --at 5,7,2,5"#,
        "grundy kayles.rs --set largest=500",
    ]))]
    Grundy(Grundy),
    #[command(about = local(say::about_completions()), after_help = examples(&[
        "completions bash > ~/.local/share/bash-completion/completions/foregone",
    ]))]
    Completions {
        #[arg(help = local(say::flag_shell()))]
        shell: clap_complete::Shell,
    },
}

/// The flags that only shorthand has.
const SHORTHAND: [&str; 9] = [
    "moves",
    "single_moves",
    "end",
    "end_if",
    "lose_if",
    "only_to",
    "lose_above",
    "last_mover_loses",
    "no_repeat",
];

/// What else a pasted task says for itself, or has no use for.
const NOT_WITH_TEXT: [&str; 10] =
    ["file", "name", "set", "start", "range", "octal", "up_to", "emit", "max_positions", "max_steps"];

/// The flags of a game that `variants` has no use for.
const NOT_OF_HEAPS: [&str; 5] = ["file", "name", "octal", "check_symmetry", "table"];

// Which game, and with which params and starts.
#[derive(Debug, Args)]
#[command(next_help_heading = local(say::heading_of_the_game()))]
pub struct GameArgs {
    #[arg(value_hint = ValueHint::FilePath, help = local(say::flag_file()))]
    #[arg(conflicts_with_all = SHORTHAND, conflicts_with_all = ["octal", "emit"])]
    pub file: Option<PathBuf>,
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help = local(say::flag_exam_text()))]
    #[arg(conflicts_with_all = SHORTHAND, conflicts_with_all = NOT_WITH_TEXT)]
    pub text: Option<PathBuf>,
    #[arg(long = "game", value_name = "NAME", help = local(say::flag_game()))]
    #[arg(requires = "file", conflicts_with_all = ["moves", "single_moves", "octal"])]
    pub name: Option<String>,
    #[arg(long, value_name = "NAME=VALUE", help = local(say::flag_set()))]
    pub set: Vec<String>,
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, help = local(say::flag_start()))]
    pub start: Option<String>,
    #[arg(long, allow_hyphen_values = true, help = local(say::flag_range()))]
    pub range: Vec<String>,
    #[arg(long, value_name = "CODE", conflicts_with_all = SHORTHAND, help = local(say::flag_octal()))]
    pub octal: Option<String>,
    #[arg(long, value_name = "N", value_parser = size, help = local(say::flag_up_to()))]
    #[arg(conflicts_with_all = ["range", "file"])]
    pub up_to: Option<u32>,
    #[arg(long, conflicts_with_all = ["moves", "single_moves", "octal"], help = local(say::flag_check_symmetry()))]
    pub check_symmetry: bool,
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help = local(say::flag_table()))]
    pub table: Option<PathBuf>,
    #[command(flatten)]
    pub shorthand: ShorthandArgs,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Debug, Args)]
#[command(next_help_heading = local(say::heading_of_shorthand()))]
pub struct ShorthandArgs {
    #[arg(long, allow_hyphen_values = true, help = local(say::flag_moves()))]
    pub moves: Option<String>,
    #[arg(long = "move", value_name = "MOVE", allow_hyphen_values = true, help = local(say::flag_move()))]
    pub single_moves: Vec<String>,
    #[arg(long, value_name = "CONDITION", help = local(say::flag_end()))]
    pub end: Option<String>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help = local(say::flag_end_if()))]
    pub end_if: Option<String>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help = local(say::flag_lose_if()))]
    pub lose_if: Option<String>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help = local(say::flag_only_to()))]
    pub only_to: Option<String>,
    #[arg(long, value_name = "N", value_parser = size, help = local(say::flag_lose_above()))]
    pub lose_above: Option<u32>,
    #[arg(long, help = local(say::flag_last_mover_loses()))]
    pub last_mover_loses: bool,
    #[arg(long, value_name = "WHOSE", ignore_case = true, help = local(say::flag_no_repeat()))]
    #[arg(value_parser = PossibleValuesParser::new(["own", "opponent"]).map(whose))]
    pub no_repeat: Option<Whose>,
    #[arg(long, help = local(say::flag_emit()))]
    pub emit: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = local(say::heading_of_limits()))]
pub struct Limits {
    #[arg(long, value_name = "N", value_parser = limit, help = local(say::flag_max_positions()))]
    pub max_positions: Option<u64>,
    #[arg(long, value_name = "N", value_parser = limit, help = local(say::flag_max_steps()))]
    pub max_steps: Option<u64>,
    #[arg(long, value_name = "N", value_parser = limit, help = local(say::flag_threads()))]
    pub threads: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DataFormat {
    #[value(alias = "text")]
    Table,
    Json,
    Csv,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SearchFormat {
    #[value(alias = "table")]
    Text,
    Json,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SheetFormat {
    Text,
    Json,
    Html,
}

#[derive(Debug, Args)]
pub struct Solve {
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, help = local(say::flag_solve_at()))]
    pub at: Vec<String>,
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help = local(say::flag_after()))]
    pub after: Option<String>,
    #[arg(long = "where", value_name = "QUERY", allow_hyphen_values = true, help = local(say::flag_solve_where()))]
    pub query: Option<String>,
    #[arg(long, help = local(say::flag_count()))]
    pub count: bool,
    #[arg(long, value_name = "NAME=VALUES", help = local(say::flag_each()))]
    #[arg(conflicts_with_all = ["query", "best_move", "save", "table", "emit"])]
    pub each: Vec<String>,
    #[arg(long, help = local(say::flag_best_move()))]
    pub best_move: bool,
    #[arg(long, default_value = "table", ignore_case = true, help = local(say::flag_solve_format()))]
    pub format: DataFormat,
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help = local(say::flag_save()))]
    pub save: Option<PathBuf>,
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true, help = local(say::flag_precision()))]
    pub precision: Option<String>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Search {
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, help = local(say::flag_search_at()))]
    pub at: Vec<String>,
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help = local(say::flag_after()))]
    pub after: Option<String>,
    #[arg(long, value_name = "SIZE", value_parser = bytes, help = local(say::flag_memory()))]
    pub memory: Option<u64>,
    #[arg(long, default_value = "text", ignore_case = true, help = local(say::flag_format()))]
    pub format: SearchFormat,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Exam {
    #[arg(long = "where", value_name = "QUERY", allow_hyphen_values = true, help = local(say::flag_exam_where()))]
    #[arg(conflicts_with = "text")]
    pub queries: Vec<String>,
    #[arg(long, conflicts_with_all = ["format", "emit", "table"], help = local(say::flag_explain()))]
    pub explain: bool,
    #[arg(long, conflicts_with_all = ["format", "emit", "table", "explain"], help = local(say::flag_python()))]
    pub python: bool,
    #[arg(long, default_value = "table", ignore_case = true, help = local(say::flag_format()))]
    pub format: DataFormat,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
#[command(mut_args = |arg| if NOT_OF_HEAPS.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg })]
pub struct Variants {
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = size, help = local(say::flag_count_of_variants()))]
    pub count: u32,
    #[arg(long, value_name = "N", help = local(say::flag_seed_of_variants()))]
    pub seed: Option<u64>,
    #[arg(long, default_value = "text", ignore_case = true, help = local(say::flag_format()))]
    pub format: SheetFormat,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Tree {
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, help = local(say::flag_tree_at()))]
    pub at: Option<String>,
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help = local(say::flag_after()))]
    pub after: Option<String>,
    #[arg(long, default_value = "text", ignore_case = true, help = local(say::flag_format()))]
    pub format: TreeFormat,
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = limit, help = local(say::flag_max_nodes()))]
    pub max_nodes: u64,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Plot {
    #[arg(long, help = local(say::flag_grundy()))]
    pub grundy: bool,
    #[arg(long, default_value = "text", ignore_case = true, help = local(say::flag_format()))]
    pub format: PlotFormat,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Play {
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, help = local(say::flag_play_at()))]
    pub at: Option<String>,
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help = local(say::flag_after()))]
    pub after: Option<String>,
    #[arg(long, help = local(say::flag_second()))]
    pub second: bool,
    #[arg(long, value_name = "TIME", value_parser = time, help = local(say::flag_think()))]
    pub think: Option<Duration>,
    #[arg(long, value_name = "SIZE", value_parser = bytes, help = local(say::flag_memory()))]
    pub memory: Option<u64>,
    #[arg(long, value_name = "N", help = local(say::flag_seed()))]
    pub seed: Option<u64>,
    #[arg(long, value_name = "ERROR", allow_hyphen_values = true, help = local(say::flag_precision()))]
    pub precision: Option<String>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Debug, Args)]
pub struct Grundy {
    #[arg(long, value_name = "HEAPS", allow_hyphen_values = true, help = local(say::flag_grundy_at()))]
    pub at: Vec<String>,
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help = local(say::flag_after()))]
    pub after: Option<String>,
    #[arg(long, default_value = "table", ignore_case = true, help = local(say::flag_format()))]
    pub format: DataFormat,
    #[command(flatten)]
    pub game: GameArgs,
}

fn whose(word: String) -> Whose {
    if word.eq_ignore_ascii_case("own") { Whose::Own } else { Whose::Opponent }
}

fn limit(text: &str) -> Result<u64, String> {
    text.replace('_', "")
        .parse()
        .ok()
        .filter(|&limit| limit > 0)
        .ok_or_else(|| local(say::whole_number_from_one()))
}

fn size(text: &str) -> Result<u32, String> {
    text.replace('_', "").parse().map_err(|_| local(say::whole_number_up_to(u32::MAX)))
}

fn bytes(text: &str) -> Result<u64, String> {
    parse_size::Config::new().with_binary().parse_size(text).map_err(|_| local(say::a_size_of_memory()))
}

fn time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|_| local(say::a_span_of_time()))
}
