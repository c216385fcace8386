//! A loaded game under analysis, in the user's terms: typed positions and rendered errors.

use crate::error::{Error, Result, in_flag, refusal, usage};
use crate::input::{self, Term};
use crate::load::Loaded;
use crate::progress::Meter;
use foregone_engine::failure::{Advice, Failure, Problem};
use foregone_engine::rules::Status;
use foregone_engine::schema::{Field, Schema};
use foregone_engine::score::Score;
use foregone_engine::solve::{Goal, Strategy};
use foregone_engine::table::RawTable;
use foregone_engine::{Outcome, Progress};
use foregone_rules::game::Constant;
use foregone_rules::run::{Analysis, Settings, Successor};
use std::collections::HashSet;

/// How far a single position is searched when the whole game cannot be solved.
const SEARCH_PLIES: u64 = 12;

const ADVICE: Advice =
    Advice { positions: "raise the limit with --max-positions", steps: "raise the limit with --max-steps" };

pub struct Session<'a> {
    pub loaded: &'a Loaded,
    pub schema: &'a Schema,
    pub analysis: Analysis<'a>,
    pub meter: &'a Meter,
}

/// Runs `work` on a session whose params and starts are set, unless it is an exam's, which has many.
pub fn open<T>(
    loaded: &Loaded,
    is_exam: bool,
    work: impl FnOnce(&mut Session<'_>) -> Result<T>,
) -> Result<T> {
    let meter = Meter::default();
    let report = |progress: Progress| meter.report(progress);
    let (max_positions, max_steps) = (loaded.max_positions, loaded.max_steps);
    let settings = Settings {
        max_positions,
        max_steps,
        advice: ADVICE,
        strategy: Strategy::Auto,
        on_progress: Some(&report),
    };
    let analysis = Analysis::new(&loaded.game, &loaded.program, Vec::new(), settings);
    let mut session = Session { loaded, schema: &loaded.game.schema, analysis, meter: &meter };
    if !is_exam {
        session.set_params(&|_| 0)?;
        if loaded.has_given_starts {
            let starts = session.starts(0..loaded.ranges.count(loaded.max_positions)?)?;
            session.analysis.set_starts(starts.into_iter().map(|(_, start)| start).collect());
        }
    }
    work(&mut session)
}

impl<'a> Session<'a> {
    /// Asks the analysis, and turns its failure into an error with the source line.
    pub fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Analysis<'a>) -> std::result::Result<T, Failure>,
    ) -> Result<T> {
        question(&mut self.analysis).map_err(|failure| self.explain(&failure))
    }

    fn explain(&self, failure: &Failure) -> Error {
        let diagnostic = self.analysis.diagnose(failure);
        if self.loaded.is_infinite && !failure.is_exhaustion() {
            return Error::Refusal(format!("{INFINITE}; {LOOK_AHEAD}\n({})", diagnostic.message));
        }
        match failure.0.problem {
            // Shorthand has no guards to check, and its user has never seen the description.
            Problem::TooManyReached { limit } | Problem::TooManyCombinations { limit, .. }
                if self.loaded.shorthand.is_some() =>
            {
                Error::Refusal(format!(
                    "solving this game takes more than {limit} positions; {LOOK_AHEAD}, or {}",
                    ADVICE.positions
                ))
            }
            _ => self.loaded.sources.render(&[diagnostic]),
        }
    }

    pub fn table(&mut self, goal: Goal) -> Result<&RawTable> {
        if self.loaded.is_infinite {
            return refusal(format!(
                "{INFINITE}; `exam` and `tree` look a bounded number of moves ahead, and still work"
            ));
        }
        self.ask(|analysis| analysis.table(goal).map(drop))?;
        Ok(self.analysis.solved(goal).expect("it has just been solved"))
    }

    /// Sets the params, where `value_of` gives the value of an unknown.
    pub fn set_params(&mut self, value_of: &dyn Fn(char) -> i64) -> Result<()> {
        let values =
            self.loaded.game.params.iter().zip(&self.loaded.settings).map(|(param, setting)| {
                match (setting, &param.default) {
                    (Some(template), _) => template
                        .value(&param.ty, value_of)
                        .or_else(|problem| usage(format!("for the param `{}`, {problem}", param.name))),
                    (None, Some(default)) => Ok(default.clone()),
                    (None, None) => usage(format!(
                        "the param `{0}` has no default; give it a value with --set {0}=…",
                        param.name
                    )),
                }
            });
        let values = values.collect::<Result<Vec<_>>>()?;
        let row = self.ask(|_| Constant::row(&values))?;
        self.analysis.set_params(row);
        Ok(())
    }

    /// The legal starts that these combinations of the unknowns give, each with its combination's number.
    pub fn starts(&mut self, combinations: impl Iterator<Item = usize>) -> Result<Vec<(usize, Vec<i64>)>> {
        let (template, ranges, mut starts) =
            (self.loaded.start.as_deref().unwrap_or_default(), &self.loaded.ranges, Vec::new());
        for number in combinations {
            let values = ranges.combination(number);
            let slots = template.iter().map(|term| i64::try_from(term.value(ranges.lookup(&values))));
            let Ok(start) = slots.collect::<std::result::Result<Vec<_>, _>>() else {
                return usage("a start is too large for 64 bits");
            };
            match self.ask(|analysis| analysis.admit(&start))? {
                Status::Illegal if ranges.0.is_empty() => {
                    return refusal(format!("the start {} fails `legal`", self.show(&start)));
                }
                Status::Illegal => {}
                _ => starts.push((number, start)),
            }
        }
        Ok(starts)
    }

    /// The fields that users type and see. In shorthand those are the heaps alone.
    pub fn fields(&self) -> &'a [Field] {
        &self.schema.fields
            [..self.loaded.shorthand.as_ref().map_or(self.schema.fields.len(), |shorthand| shorthand.heaps)]
    }

    /// Reads the value of `--at`, which must be a legal position.
    pub fn position(&mut self, text: &str) -> Result<Vec<i64>> {
        let known = |term: &Term| {
            term.unknown.map_or(Ok(term.constant), |name| {
                Err(format!("a position needs a number in place of {name}"))
            })
        };
        let mut position: Vec<i64> = in_flag(
            "--at",
            text,
            input::position(text, self.fields()).and_then(|terms| terms.iter().map(known).collect()),
        )?;
        position.resize(self.schema.width(), 0);
        if let Some(slot) = self.schema.misfit(&position) {
            let ty = self.schema.leaf(slot).layout;
            let name = &self.schema.fields[self.schema.owner(slot).0].name;
            return in_flag(
                "--at",
                text,
                Err(format!("{} does not fit `{ty}`, the type of `{name}`", position[slot])),
            );
        }
        match self.ask(|analysis| analysis.status(&position))? {
            Status::Illegal => in_flag("--at", text, Err("this position fails `legal`".into())),
            _ => Ok(position),
        }
    }

    /// The position of `--at`, or else the game's only start.
    pub fn root(&mut self, at: Option<&str>) -> Result<Vec<i64>> {
        if let Some(text) = at {
            return self.position(text);
        }
        let is_single = self.schema.has_start && self.loaded.ranges.0.is_empty();
        let start = if is_single { self.ask(Analysis::only_start)? } else { None };
        let names = self.fields().iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(",");
        start.map_or_else(|| usage(format!("say where to begin, with --at and the values of {names}")), Ok)
    }

    /// The outcome of a legal position, from the table.
    pub fn outcome(&mut self, position: &[i64]) -> Result<Outcome> {
        self.table(Goal::Outcomes)?;
        let why = if self.schema.has_start {
            "cannot be reached from the starts; give others with --start"
        } else {
            "is outside the ranges"
        };
        self.ask(|analysis| analysis.outcome(position))?
            .map_or_else(|| usage(format!("the position {} {why}", self.show(position))), Ok)
    }

    /// The same, but by bounded search if the game is too large to solve and the end is near.
    pub fn outcome_by_any_means(&mut self, position: &[i64]) -> Result<Outcome> {
        if self.loaded.is_infinite || !self.analysis.try_solving(1 << 20, 1 << 30) {
            self.ask(|analysis| analysis.admit(position))?;
            for plies in 0..=SEARCH_PLIES {
                if let Some(outcome) = self.analysis.try_search(position, plies, 1 << 28) {
                    return Ok(outcome);
                }
            }
            if self.loaded.is_infinite {
                return refusal(format!(
                    "no win within {SEARCH_PLIES} plies of {} was found, and {INFINITE}; {LOOK_AHEAD}",
                    self.show(position)
                ));
            }
        }
        self.outcome(position)
    }

    /// Perfect play from `position`. A drawn line stops after the first move that repeats a position.
    pub fn line(&mut self, position: &[i64], mut outcome: Outcome) -> Result<Vec<Successor>> {
        let (mut line, mut seen, mut position) = (Vec::new(), HashSet::new(), position.to_vec());
        while !outcome.is_draw() || seen.insert(position.clone()) {
            let Some(best) = self.ask(|analysis| analysis.best_move(&position, outcome))? else { break };
            (outcome, position) = (after_best(outcome, best.keeps_turn), best.position.clone());
            line.push(best);
        }
        Ok(line)
    }

    /// The moves of `position`, each with the outcome that it gives the mover.
    pub fn rated_moves(&mut self, position: &[i64]) -> Result<Vec<(Successor, Outcome)>> {
        let rated = self.ask(|analysis| analysis.successors(position))?.into_iter().map(|step| {
            let rank = Score::of(self.outcome(&step.position)?).rank(step.keeps_turn);
            Ok((step, Score::by_best_move(rank).outcome().unwrap_or(Outcome::Draw)))
        });
        rated.collect()
    }
}

const INFINITE: &str = "the heaps of this game may grow without end, so it has no complete table";
const LOOK_AHEAD: &str = "ask about a bounded number of moves, as in `exam --where \"wins_within(10)\"`";

/// The outcome after the best move from a position with `outcome`.
pub fn after_best(outcome: Outcome, keeps_turn: bool) -> Outcome {
    match outcome.plies() {
        Some(plies) if outcome.is_win() == keeps_turn => Outcome::Win { plies: plies.saturating_sub(1) },
        Some(plies) => Outcome::Loss { plies: plies.saturating_sub(1) },
        None => Outcome::Draw,
    }
}
