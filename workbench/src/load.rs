//! From the flags to a checked game: a file, shorthand or an octal code, with its params and starts.

use crate::args::GameArgs;
use crate::error::{Result, in_flag, refusal, usage};
use crate::input::{self, Ranges, Template, Term, Unknown, plain_signs};
use crate::octal::Octal;
use crate::shorthand::{Domain, Shorthand};
use crate::sources::{Sources, read_file};
use crate::style::note;
use foregone_rules::check::{Purpose, check};
use foregone_rules::diagnostic::{Location, listed, suggest};
use foregone_rules::game::Game;
use foregone_rules::look_ahead::needs_an_end;
use foregone_rules::run::{COMMAND_STEPS, Program};
use foregone_rules::syntax::{self, Source};

/// The largest heap whose Grundy value is found, unless `--up-to` says otherwise.
pub const USUAL_UP_TO: u32 = 1000;
/// How far the standard questions of the exam look ahead, which sizes a table that nothing else does.
const USUAL_PLIES: u64 = 4;

/// What a command needs of the game.
#[derive(Default)]
pub struct Request<'a> {
    /// The positions that it will look up.
    pub at: &'a [String],
    /// Whether it needs only what can be reached from those.
    pub is_local: bool,
    pub queries: &'a [String],
    /// Whether it goes through the starts itself, and allows unknowns in params.
    pub is_exam: bool,
    /// Whether it lists every position of the table, which must then hold only what the starts lead to.
    pub lists_table: bool,
    pub grundy: bool,
    /// In place of `--up-to`.
    pub up_to: Option<u32>,
}

/// A checked game, with all that the flags say about it.
pub struct Loaded {
    pub game: Game,
    pub program: Program,
    pub sources: Sources,
    pub shorthand: Option<Shorthand>,
    /// The description that shorthand or an octal code stands for.
    pub emitted: String,
    /// The moves and endings as they are written, each on one line.
    pub written_rules: Vec<String>,
    /// For each param, what `--set` gives it.
    pub settings: Vec<Option<Template>>,
    /// The slots of `--start`, or of what shorthand takes in its place.
    pub start: Option<Vec<Term>>,
    /// Whether the starts are to be given to the interpreter, rather than being in the description.
    pub has_given_starts: bool,
    pub ranges: Ranges,
    /// The index in the game of the first query of the request.
    pub first_query: usize,
    /// Those of its queries that may hold however far off the end is.
    pub open_ended_queries: Vec<String>,
    /// Whether heaps can grow without end.
    pub is_infinite: bool,
    pub max_positions: Option<u64>,
    pub max_steps: u64,
}

pub fn load(args: &GameArgs, request: &Request<'_>) -> Result<Loaded> {
    if let Some(moves) = &args.moves {
        return from_shorthand(moves, args, request);
    }
    let (name, text) = match (&args.file, &args.octal) {
        (Some(path), _) => (path.display().to_string(), read_file(path)?),
        (_, Some(code)) => (
            "--octal".into(),
            in_flag("--octal", code, Octal::read(code))?.description(args.up_to.unwrap_or(USUAL_UP_TO)),
        ),
        _ => {
            return usage(
                "give a file with a #[game] struct, or a game in shorthand, such as --moves \"+1 +3 *2\" --end \">=46\"",
            );
        }
    };
    let start = args.start.as_deref().or(request.is_exam.then_some("S"));
    let mut loaded = compile(&name, text, args, request, start.is_some())?;
    let slots = start.map(|text| input::position(text, &loaded.game.schema.fields)).transpose();
    loaded.start = match &args.start {
        Some(text) => in_flag("--start", text, slots)?,
        None => slots.or_else(|problem| {
            usage(format!("the usual start, S, does not suit this game: {problem}; give one with --start"))
        })?,
    };
    loaded.settings = settings(&loaded.game, &args.set)?;
    let in_params: Vec<Term> = loaded.settings.iter().flatten().flat_map(Template::terms).collect();
    require_known(&in_params, request)?;
    let names = loaded.start.iter().flatten().chain(&in_params).filter_map(|term| term.unknown);
    loaded.ranges =
        Ranges::close(&Unknown::read(names, &args.range)?, |_| Err("none is worked out for a file"))?;
    Ok(loaded)
}

fn require_known(params: &[Term], request: &Request<'_>) -> Result<()> {
    match params.iter().find_map(|term| term.unknown) {
        Some(name) if !request.is_exam => {
            usage(format!("only `exam` can search for an unknown param; put a number in place of {name}"))
        }
        _ => Ok(()),
    }
}

fn from_shorthand(moves: &str, args: &GameArgs, request: &Request<'_>) -> Result<Loaded> {
    let sample = args
        .start
        .as_deref()
        .map(|start| ("--start", start))
        .or(request.at.first().map(|at| ("--at", at.as_str())));
    let shorthand = Shorthand::read(moves, args, sample)?;
    if request.grundy && (shorthand.last_mover_loses || shorthand.lose_above.is_some()) {
        return refusal(
            "Grundy values need the last mover to win, so they do not go with --last-mover-loses or --lose-above",
        );
    }
    let goal = Vec::from_iter(shorthand.end.map(|end| end.goal));
    require_known(&goal, request)?;
    let at = request.at.iter().map(|at| shorthand.position("--at", at)).collect::<Result<Vec<_>>>()?;
    let at: Vec<_> = at.into_iter().filter(|heaps| heaps.iter().all(|heap| heap.unknown.is_none())).collect();
    let start = match (&args.start, at.first()) {
        (Some(text), _) => shorthand.position("--start", text)?,
        (None, Some(root)) if request.is_local => root.clone(),
        _ if goal.iter().any(|goal| goal.unknown.is_some()) => {
            return usage("with an unknown goal, say where play starts, as in --start 15");
        }
        _ => "KLMNPS".chars().take(shorthand.heaps - 1).chain(['S']).map(Term::bare).collect(),
    };
    let mut unknowns = Unknown::read(start.iter().chain(&goal).filter_map(|term| term.unknown), &args.range)?;
    let up_to =
        request.up_to.or(args.up_to).or((request.grundy && shorthand.heaps == 1).then_some(USUAL_UP_TO));
    let largest_at = at.iter().flatten().map(|heap| heap.constant).max();
    for unknown in &mut unknowns {
        unknown.max = unknown.max.or(up_to.map(i64::from));
        unknown.min = unknown.min.or(request.grundy.then_some(0));
    }

    let bare = request
        .is_exam
        .then(|| compile("--emit", shorthand.description(None), args, request, true))
        .transpose()?;
    let is_alternating = !shorthand.last_mover_loses && shorthand.lose_above.is_none();
    let plies = bare
        .as_ref()
        .map_or(Some(USUAL_PLIES), |bare| bare.game.look_ahead(bare.first_query, is_alternating));
    let ranges = Ranges::close(&unknowns, |name| match largest_at {
        Some(largest) if shorthand.is_finite(1) => Ok(largest),
        _ => shorthand.upper_bound(name, &start, &unknowns, plies),
    })?;
    if let Some(heap) = start
        .iter()
        .find(|heap| heap.value(|name| ranges.of(name).0).min(heap.value(|name| ranges.of(name).1)) < 0)
    {
        return usage(format!("with {ranges} the heap {heap} can be below 0; narrow --range"));
    }
    let is_whole = start.iter().enumerate().all(|(at, heap)| {
        heap.unknown.is_some_and(|name| *heap == Term::bare(name) && !start[..at].contains(heap))
    });
    let answers: Vec<_> =
        request.queries.iter().enumerate().filter(|_| request.is_exam).map(answer).collect();
    let starts: Vec<_> =
        [start.clone()].into_iter().chain(at.into_iter().filter(|heaps| *heaps != start)).collect();
    let is_narrowed = request.lists_table && shorthand.is_narrowed_by(&unknowns);
    let (may_use_ranges, grundy) = (is_whole && !request.is_exam && !is_narrowed, request.grundy);
    let domain = Domain {
        starts: &starts,
        ranges: &ranges,
        may_use_ranges,
        from_zero: grundy,
        grundy,
        answers: &answers,
    };
    let (emitted, is_infinite) =
        (shorthand.description(Some(&domain)), !shorthand.is_finite(domain.extent().0));
    let is_worked_out = unknowns.iter().any(|unknown| unknown.max.is_none());
    match &bare {
        None if is_worked_out && largest_at.is_none() && !shorthand.grows() => {
            note(&format!("taking {ranges}; --range chooses other heaps"));
        }
        Some(bare) if is_worked_out && !shorthand.rises_to_the_end(&start) => {
            for query in &bare.open_ended_queries {
                note(&format!(
                    "`{query}` may also hold beyond {ranges}, where play cannot finish so soon; --range searches further"
                ));
            }
        }
        _ => {}
    }

    let mut loaded = bare.map_or_else(|| compile("--emit", emitted.clone(), args, request, false), Ok)?;
    let history = vec![Term::number(0); loaded.game.schema.width() - shorthand.heaps];
    loaded.settings = goal.into_iter().map(|goal| Some(Template::Scalar(goal))).collect();
    Ok(Loaded {
        start: Some([start, history].concat()),
        shorthand: Some(shorthand),
        emitted,
        ranges,
        is_infinite,
        ..loaded
    })
}

/// A query as an entry of `answers`: `wins_in(2)` is `WINS_IN_2`.
fn answer((number, query): (usize, &String)) -> (String, String) {
    let query = plain_signs(query);
    let words: Vec<&str> = query
        .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .collect();
    if crate::exam::STANDARD_QUERIES.contains(&query.as_str()) {
        (words.join("_").to_uppercase(), query)
    } else {
        (format!("ANSWER_{}", number + 1), format!("({query})"))
    }
}

fn choose(mut games: Vec<Source>, file: &str, wanted: Option<&str>) -> Result<Source> {
    let names: Vec<String> = games.iter().map(|game| game.name.clone()).collect();
    let holds = format!("it has {}", listed(&names, "and"));
    match (wanted, games.len()) {
        (_, 0) => refusal(format!("{file} has no struct with #[game(…)] on it")),
        (None, 1) => Ok(games.remove(0)),
        (None, _) => usage(format!("choose a game of {file} with --game; {holds}")),
        (Some(wanted), _) => match names.iter().filter(|name| *name == wanted).count() {
            0 => usage(format!("{file} has no game `{wanted}`; {}", suggest(wanted, &names, &holds))),
            1 => Ok(games.remove(names.iter().position(|name| name == wanted).unwrap_or(0))),
            _ => refusal(format!("{file} has several games called `{wanted}`; rename one")),
        },
    }
}

fn compile(
    name: &str,
    text: String,
    args: &GameArgs,
    request: &Request<'_>,
    has_given_starts: bool,
) -> Result<Loaded> {
    let mut sources = Sources::default();
    let source = choose(syntax::find_games(sources.tokens(name, &text, false)?), name, args.name.as_deref())?;
    let mut description =
        syntax::parse(source.attribute, source.item).map_err(|error| sources.render(&[error]))?;
    if request.grundy {
        description.clauses.grundy.get_or_insert(description.name.span().into());
    }
    let purpose = if has_given_starts { Purpose::GivenStarts } else { Purpose::Command };
    let (mut game, limits) = check(&description, purpose).map_err(|errors| sources.render(&errors))?;
    if request.is_exam {
        crate::commands::require_outcomes(&game, "exam")?;
    }
    let (first_query, mut open_ended_queries) = (game.queries.len(), Vec::new());
    for query in request.queries {
        let tokens = sources.tokens("--where", plain_signs(query).trim(), true)?;
        let parsed = syntax::parse_query(tokens).map_err(|error| sources.render(&[error]))?;
        game.add_query(&parsed).map_err(|errors| sources.render(&errors))?;
        open_ended_queries.extend((!needs_an_end(&parsed)).then(|| query.clone()));
    }
    let clauses = &description.clauses;
    let labelled = |label: &'static str, arms: &[syntax::Ending]| {
        arms.iter().map(|arm| (label, arm.location())).collect::<Vec<_>>()
    };
    let rules = game
        .moves
        .iter()
        .map(|choice| ("", choice.location))
        .chain(labelled("ends: ", &clauses.ends))
        .chain(labelled("stuck: ", &clauses.stuck));
    let rules = rules.chain(clauses.legal.as_ref().map(|legal| ("legal: ", Location::of(legal))));
    Ok(Loaded {
        written_rules: rules.map(|(label, location)| format!("{label}{}", sources.quote(location))).collect(),
        program: Program::compile(&game),
        settings: vec![None; game.params.len()],
        game,
        sources,
        shorthand: None,
        emitted: text,
        start: None,
        has_given_starts,
        ranges: Ranges::default(),
        first_query,
        open_ended_queries,
        is_infinite: false,
        max_positions: args.max_positions,
        max_steps: args.max_steps.unwrap_or(limits.max_steps.unwrap_or(0).max(COMMAND_STEPS)),
    })
}

fn settings(game: &Game, flags: &[String]) -> Result<Vec<Option<Template>>> {
    let mut settings = vec![None; game.params.len()];
    let names: Vec<&str> = game.params.iter().map(|param| param.name.as_str()).collect();
    for flag in flags {
        let read = flag.split_once('=').ok_or_else(|| "write NAME=VALUE, as in goal=47".to_owned()).and_then(
            |(name, value)| {
                let (name, all) = (
                    name.trim(),
                    if names.is_empty() {
                        "the game has none".into()
                    } else {
                        format!("the game has {}", listed(&names, "and"))
                    },
                );
                let at = names
                    .iter()
                    .position(|known| *known == name)
                    .ok_or_else(|| format!("there is no param `{name}`; {}", suggest(name, &names, &all)))?;
                match settings[at].replace(input::param(value, &game.params[at].ty)?) {
                    Some(_) => Err(format!("`{name}` is set twice")),
                    None => Ok(()),
                }
            },
        );
        in_flag("--set", flag, read)?;
    }
    Ok(settings)
}
