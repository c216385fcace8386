//! A loaded game under analysis, in the user's terms: typed positions, and errors that name their cause.

mod after;
mod failures;
mod naming;
mod outcomes;
mod reporting;
mod saved;
mod searching;

pub use crate::report::{Move, Position, Turn, tuple};
pub use outcomes::after_best;
pub use saved::Saved;

use crate::analysis::{Analysis, Settings};
use crate::catalogue as say;
use crate::error::{Result, in_flag, refusal, usage};
use crate::input::{self, Ranges, Term};
use crate::load::{Loaded, Scope};
use crate::text::Text;
use crate::watcher::Watcher;
use crate::wording::Wording;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::layout::{Constant, Field};
use foregone_engine::model::rules::{Status, ValueKind};
use foregone_engine::model::schema::Schema;
use foregone_engine::table::RawTable;

/// How many positions a game that may be infinite is given to show that it is not.
pub const BENEFIT_OF_THE_DOUBT: u64 = 1 << 18;
/// The default limit on the positions of a game over ranges. That many take up to 4 GiB, so a slip in a number
/// is refused before it fills the memory.
const USUAL_COMBINATIONS: u64 = 1 << 30;

/// A game, and what has been found out about it. Keep it to ask more without solving again.
pub struct Session<'a> {
    pub loaded: &'a Loaded,
    pub schema: &'a Schema,
    pub analysis: Analysis<'a>,
    pub watcher: &'a Watcher<'a>,
    /// Whether reports come from a search, and not from a table.
    pub is_searched: bool,
}

impl<'a> Session<'a> {
    /// Sets the params and the starts, unless the game was loaded for the exam, which has many.
    pub fn open(loaded: &'a Loaded, watcher: &'a Watcher<'a>) -> Result<Self> {
        loaded.require_its_kind()?;
        let usual_limit = if loaded.may_be_infinite {
            Some(BENEFIT_OF_THE_DOUBT)
        } else {
            (!loaded.game.schema.has_start).then_some(USUAL_COMBINATIONS)
        };
        let settings = Settings {
            max_positions: loaded.max_positions.or(usual_limit),
            max_steps: loaded.max_steps,
            advice: failures::ADVICE,
            on_progress: Some(&*watcher.on_progress),
            threads: loaded.request.threads.unwrap_or(0),
            precision: loaded.precision,
            check_symmetry: loaded.request.check_symmetry,
            ..Settings::RUN_TIME
        };
        let mut analysis = Analysis::new(&loaded.game, &loaded.program, Vec::new(), settings);
        if let Some(compiler) = loaded.request.compiler {
            analysis.use_machine_code(&*compiler(&loaded.game));
        }
        let mut session = Self { loaded, schema: &loaded.game.schema, analysis, watcher, is_searched: false };
        session.adopt_table()?;
        if loaded.needs.scope != Scope::Starts {
            session.set_params(&|_| 0)?;
            if loaded.has_given_starts {
                let count = loaded.ranges.count(loaded.max_positions)?;
                if count > Ranges::limit(loaded.max_positions) {
                    return Err(loaded.ranges.too_many(loaded.max_positions));
                }
                session.set_starts(0..count)?;
            }
        }
        Ok(session)
    }

    /// Asks the analysis, and turns its failure into an error for the user.
    pub fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Analysis<'a>) -> std::result::Result<T, Failure>,
    ) -> Result<T> {
        question(&mut self.analysis).map_err(|failure| self.explain(&failure))
    }

    /// The table, solved on first use.
    pub fn table(&mut self, goal: ValueKind) -> Result<&RawTable> {
        if let Err(failure) = self.analysis.table(goal) {
            return Err(self.explain_unsolved(&failure));
        }
        Ok(self.analysis.solved(goal).expect("it has just been solved"))
    }

    /// How the values of the main table are shown, once it is solved.
    pub fn wording(&self) -> Wording {
        let kind = self.analysis.main_kind();
        Wording::new(kind, &self.loaded.game, self.analysis.solved(kind))
    }

    /// Sets the params, where `value_of` gives the value of an unknown.
    pub fn set_params(&mut self, value_of: &dyn Fn(char) -> i64) -> Result<()> {
        if let Some(table) = &self.loaded.table {
            return self.require_params_of(table, value_of);
        }
        let params = self.loaded.game.params.iter().zip(&self.loaded.settings);
        let values = params.map(|(param, setting)| match (setting, &param.default) {
            (Some(setting), _) => {
                setting.value.value(value_of).or_else(|problem| usage(say::for_param(&param.name, problem)))
            }
            (None, Some(default)) => Ok(default.clone()),
            (None, None) => usage(say::param_lacks_default(&param.name)),
        });
        let values = values.collect::<Result<Vec<_>>>()?;
        let row = self.ask(|_| Constant::row(&values))?;
        self.analysis.set_params(row);
        Ok(())
    }

    /// The slots of the start that these values of the unknowns give.
    pub fn start_for(loaded: &'a Loaded, values: &[i64]) -> impl Iterator<Item = i64> {
        // That they fit was checked on loading.
        loaded.start.iter().flatten().map(|term| term.value(loaded.ranges.lookup(values)) as i64)
    }

    /// Makes the starts those of these combinations of the unknowns that are allowed and legal.
    pub fn set_starts(&mut self, combinations: impl Iterator<Item = u64>) -> Result<()> {
        let ranges = &self.loaded.ranges;
        let mut starts = Vec::new();
        for values in
            combinations.map(|number| ranges.combination(number)).filter(|values| ranges.allows(values))
        {
            let start: Vec<i64> = Self::start_for(self.loaded, &values).collect();
            match self.ask(|analysis| analysis.admit(&start))? {
                Status::Illegal if ranges.is_fixed() => {
                    return refusal(say::illegal_start(self.show(&start)));
                }
                Status::Illegal => {}
                status => {
                    if status == Status::Open {
                        self.require_in_table(&start)?;
                    }
                    self.ask(|_| Ok(foregone_engine::support::memory::push(&mut starts, start)?))?;
                }
            }
        }
        self.analysis.set_starts(starts);
        Ok(())
    }

    /// The fields that users type and see.
    pub fn fields(&self) -> &'a [Field] {
        self.loaded.fields()
    }

    /// Reads the value of `--at`, which must be a legal position or, in a game that splits, a sum such as `4 + 7`.
    pub fn read_position(&mut self, text: &str) -> Result<Vec<i64>> {
        if !self.schema.splits {
            return self.read_part(text);
        }
        let parts = text.trim().trim_start_matches('+').split('+').map(|part| self.read_part(part));
        Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    }

    fn read_part(&mut self, text: &str) -> Result<Vec<i64>> {
        let known =
            |term: &Term| term.unknown.map_or(Ok(term.constant), |name| Err(say::number_in_place_of(name)));
        let slots = input::position(text, self.fields()).and_then(|terms| terms.iter().map(known).collect());
        let mut position: Vec<i64> = in_flag("--at", text, slots)?;
        position.resize(self.schema.width(), 0);
        let problem = if let Some(slot) = self.schema.misfit(&position) {
            let leaf = self.schema.leaf(slot);
            say::does_not_fit_field(position[slot], leaf.layout, leaf.name)
        } else if self.ask(|analysis| analysis.arbiter.status(&position))? == Status::Illegal {
            say::fails_legal()
        } else {
            return Ok(position);
        };
        in_flag("--at", text, Err(problem))
    }

    /// The start, if the game has just one.
    pub fn only_start(&mut self) -> Result<Option<Vec<i64>>> {
        let may_have_one = self.schema.has_start && self.loaded.ranges.is_fixed();
        if may_have_one { self.ask(|analysis| analysis.only_start()) } else { Ok(None) }
    }

    /// Where play begins by itself: at the only start, or else at the `const START` beside the game.
    pub fn opening(&mut self) -> Result<Option<Vec<i64>>> {
        let named = self.loaded.written_start.as_ref().filter(|_| self.loaded.start.is_none());
        Ok(self.only_start()?.or_else(|| self.read_position(named?).ok()))
    }

    pub(crate) fn no_only_start(&self) -> Text {
        let names: Vec<&str> = self.fields().iter().map(|field| field.name.as_str()).collect();
        say::say_where_to_begin(names.join(","))
    }
}
