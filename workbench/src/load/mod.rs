//! From a request to a checked game: a file or another notation, with its params and starts.

mod compile;
mod notation;
pub(crate) mod params;
pub mod request;
pub mod saved;
mod settings;

pub use compile::Description;
pub use notation::{Notation, Vocabulary};
pub use settings::Setting;

use crate::catalogue as say;
use crate::error::{Result, in_flag, usage};
use crate::input::{self, Ranges, Term, Unknowns};
use crate::output;
use crate::query::Query;
use crate::report::tuple;
use crate::sources::{Origin, Sources};
use crate::text::Text;
use foregone_engine::model::layout::Field;
use foregone_rules::check::Purpose;
use foregone_rules::game::Game;
use foregone_rules::vm::Program;
use request::{GameRequest, Source};

/// The default limit on steps, which take the interpreter about half a minute, and machine code a few minutes.
pub const USUAL_STEPS: u64 = 12_000_000_000;

/// Which positions a command looks at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    /// Those that the starts lead to, and maybe more.
    #[default]
    Table,
    /// The same, but it lists them all, so there must not be many more.
    Listing,
    /// Only what can be reached from `at`.
    Local,
    /// It goes through the starts itself, and allows unknowns in params.
    Starts,
}

/// What a command needs of the game. Each command's request gives its own.
#[derive(Debug, Clone, Default)]
pub struct Needs {
    /// The name of the command, if it cannot do without wins and losses.
    pub outcomes_for: Option<&'static str>,
    /// Whether scores or expectations will do in their place.
    pub takes_values: bool,
    pub scope: Scope,
    /// The positions that it will look up.
    pub at: Vec<String>,
    pub queries: Vec<String>,
    pub grundy: bool,
    /// Whether the table will be saved.
    pub saves: bool,
}

impl Needs {
    /// Those of a `command` that looks only at what the positions `at` lead to, and takes any kind of value.
    pub fn around(command: &'static str, at: &[String]) -> Self {
        Self {
            outcomes_for: Some(command),
            takes_values: true,
            scope: Scope::Local,
            at: at.into(),
            ..Self::default()
        }
    }
}

/// A checked game, with all that the request says about it.
pub struct Loaded {
    pub game: Game,
    /// What the user should know that is no result.
    pub notes: Vec<Text>,
    /// The description that another notation stands for.
    pub emitted: String,
    pub ranges: Ranges,
    pub needs: Needs,
    pub(crate) program: Program,
    pub sources: Sources,
    pub vocabulary: Option<Box<dyn Vocabulary>>,
    /// The moves and endings as they are written, each on one line.
    pub written_rules: Vec<String>,
    /// For each param, its default as it is written.
    pub written_defaults: Vec<Option<String>>,
    /// The value of the `const START` beside the game, as it is written.
    pub(crate) written_start: Option<String>,
    /// For each param, what the request gives it.
    pub settings: Vec<Option<Setting>>,
    /// The slots of `--start`, or of what a notation takes in its place.
    pub start: Option<Vec<Term>>,
    /// Whether the starts are to be given to the interpreter, rather than being in the description.
    pub has_given_starts: bool,
    pub queries: Vec<Query>,
    /// The same game over the ranges of its fields, which is far quicker to solve than from many starts.
    pub over_ranges: Option<Box<Loaded>>,
    /// Whether the positions may have no end.
    pub may_be_infinite: bool,
    pub table: Option<saved::Table>,
    pub max_positions: Option<u64>,
    pub max_steps: u64,
    pub precision: Option<f64>,
    pub(crate) request: GameRequest,
}

/// Reads and checks the game of `request`.
pub fn load(request: &GameRequest, needs: &Needs) -> Result<Loaded> {
    let mut loaded = match &request.source {
        Source::Missing => usage(say::no_game()),
        Source::Notation(rules) => rules.load(request, needs),
        Source::File { name, text, game } => {
            described(Description { name, text, origin: Origin::File, game: game.as_deref() }, request, needs)
        }
    }?;
    loaded.prepare_saving(request)?;

    let fits = |term: &Term| {
        let values = term.span(|name| loaded.ranges.span(name));
        i64::try_from(values.min).and(i64::try_from(values.max)).is_ok()
    };
    if loaded.start.iter().flatten().all(fits) { Ok(loaded) } else { usage(say::start_too_large()) }
}

/// Loads a description, with the starts and params that `request` gives in terms of its fields.
pub fn described(description: Description<'_>, request: &GameRequest, needs: &Needs) -> Result<Loaded> {
    let start = request.start.as_deref().or((needs.scope == Scope::Starts).then_some("S"));
    let purpose = if start.is_some() { Purpose::GivenStarts } else { Purpose::Command };
    let mut loaded = description.compile(request, needs, purpose)?;
    let slots = start.map(|text| input::position(text, &loaded.game.schema.fields)).transpose();
    loaded.start = match &request.start {
        Some(text) => in_flag("--start", text, slots)?,
        None => slots.or_else(|problem| usage(say::usual_start_does_not_suit(problem)))?,
    };
    loaded.settings = settings::read(&loaded, request)?;
    let in_params = loaded.unknowns_in_params();
    require_known(&in_params, needs)?;
    let names = loaded.start.iter().flatten().filter_map(|term| term.unknown).chain(in_params);
    loaded.ranges = Unknowns::read(names, &request.range)?.close(|_| Err(say::no_bound_for_a_file()))?;
    loaded.add_ranged_twin(description, request);
    Ok(loaded)
}

/// Refuses unknowns in params, unless the command goes through their values.
pub fn require_known(in_params: &[char], needs: &Needs) -> Result<()> {
    match in_params.first() {
        Some(name) if needs.scope != Scope::Starts => usage(say::unknown_param(name)),
        _ => Ok(()),
    }
}

impl Loaded {
    /// The fields that users type and see.
    pub fn fields(&self) -> &[Field] {
        let fields = &self.game.schema.fields;
        &fields[..self.vocabulary.as_ref().map_or(fields.len(), |terms| terms.shown_fields())]
    }

    /// A position as it is typed.
    pub fn show(&self, position: &[i64]) -> String {
        tuple(&output::values(&self.game.schema, position).take(self.fields().len()).collect::<Vec<_>>())
    }

    /// The unknowns that stand in params, in order.
    pub fn unknowns_in_params(&self) -> Vec<char> {
        let terms = self.settings.iter().flatten().flat_map(|setting| setting.value.terms());
        terms.filter_map(|term| term.unknown).collect()
    }

    /// Whether a query asks which positions are starts, so that no other starts may stand in for them.
    pub fn asks_for_starts(&self) -> bool {
        self.queries.iter().any(|query| query.text.contains("is_start"))
    }

    /// The most plies that the queries look ahead, or `None` if there is no bound.
    pub fn look_ahead(&self) -> Option<u64> {
        let is_normal_play = self.vocabulary.as_ref().is_some_and(|rules| rules.is_normal_play());
        let mut each = self.queries.iter().map(|query| query.plies(&self.game, is_normal_play));
        each.try_fold(0, |most, plies| Some(plies?.max(most)))
    }

    /// Sets `over_ranges`, if there are many starts in one game and `description` has ranges in place of them.
    pub fn add_ranged_twin(&mut self, description: Description<'_>, request: &GameRequest) {
        let has_many_starts = self.needs.scope == Scope::Starts && !self.ranges.is_fixed();
        if has_many_starts && self.unknowns_in_params().is_empty() && !self.asks_for_starts() {
            let twin = description.compile(request, &self.needs, Purpose::Command).ok();
            self.over_ranges = twin.filter(|twin| !twin.game.schema.has_start).map(|twin| {
                let settings = self.settings.clone();
                Box::new(Self { settings, start: self.start.clone(), ranges: self.ranges.clone(), ..twin })
            });
        }
    }
}
