use crate::Progress;
use crate::api::emitted::Emitted;
use crate::api::restart::SolveFrom;
use crate::model::failure::{Advice, Problem};
use crate::model::rules::ValueKind;
use crate::model::schema::Schema;
use crate::solve::{Job, Strategy};
use crate::support::bytes::{Bytes, Row};
use crate::support::memory;
use crate::table::RawTable;
use crate::{ChanceTable, Game, GrundyTable, ScoreTable, SolveError, Table};
use alloc::boxed::Box;
use core::fmt;

/// Solves games at run time with limits, threads and progress reports of your choice.
///
/// `G::solve(params)` is `Solver::new().solve::<G>(params)`.
///
/// ```
/// use foregone::{SolveErrorKind, Solver, game};
///
/// #[game(runtime_only, params(top: u32), moves(Take(k in 1..=3) if k <= stones => stones -= k))]
/// struct Heap {
///     #[range(0..=top)]
///     stones: u32,
/// }
///
/// let mut solver = Solver::new().threads(1).max_positions(100_000);
/// assert_eq!(solver.solve::<Heap>(HeapParams { top: 50_000 })?.len(), 50_001);
///
/// let refusal = solver.solve::<Heap>(HeapParams { top: 500_000 }).unwrap_err();
/// assert_eq!(refusal.kind(), SolveErrorKind::PositionLimit);
/// # Ok::<(), foregone::SolveError>(())
/// ```
#[must_use]
#[derive(Default)]
pub struct Solver<'a> {
    max_positions: Option<u64>,
    precision: Option<f64>,
    threads: usize,
    strategy: Strategy,
    check_symmetry: Option<bool>,
    on_progress: Option<Box<dyn FnMut(Progress) + 'a>>,
}

impl<'a> Solver<'a> {
    /// A solver with the default limits that uses every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Refuses a game with more positions than `limit`.
    ///
    /// The default is 2³² combinations of the ranges, or 2²⁴ positions reached from `start`.
    pub fn max_positions(mut self, limit: u64) -> Self {
        self.max_positions = Some(limit);
        self
    }

    /// Proves each expectation to within `precision` times its own magnitude, or times 1 if that is more.
    ///
    /// It must be above 0. The default is the game's `precision` clause, or else 10⁻⁹.
    pub fn precision(mut self, precision: f64) -> Self {
        self.precision = Some(precision);
        self
    }

    /// Uses at most `threads` threads; 0, the default, means one for each core.
    ///
    /// Tables and errors are the same for any number. Without the `std` feature there is one thread.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Proves every entry of the game's `symmetry`, or with `false` assumes them all.
    ///
    /// By default those that have `assume` are tested on a sample, and the others are proved.
    pub fn check_symmetry(mut self, is_proved: bool) -> Self {
        self.check_symmetry = Some(is_proved);
        self
    }

    /// Calls `report` now and then while solving, on the calling thread, and last with `done` equal to `total`.
    pub fn on_progress(mut self, report: impl FnMut(Progress) + 'a) -> Self {
        self.on_progress = Some(Box::new(report));
        self
    }

    #[doc(hidden)]
    pub fn __strategy(mut self, strategy: Strategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// Finds the outcome of every position. For a game without params, pass `()`.
    ///
    /// # Errors
    ///
    /// If the rules are faulty for these params, a limit is reached, memory runs out, or the game uses `split`, scores or chance.
    pub fn solve<G: Game>(&mut self, params: G::Params<'_>) -> Result<Table<G>, SolveError> {
        self.run::<G>(ValueKind::Outcome, params).map(Table::__new)
    }

    /// Finds the Grundy value of every position. For a game without params, pass `()`.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), but `split` is allowed; and if the game lacks the `grundy` clause or has a cycle.
    pub fn solve_grundy<G: Game>(&mut self, params: G::Params<'_>) -> Result<GrundyTable<G>, SolveError> {
        self.run::<G>(ValueKind::Grundy, params).map(GrundyTable::__new)
    }

    /// Finds the score of every position of a `scored` game. For a game without params, pass `()`.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve); and if the game is not `scored` or has chance, a total overflows, or a cycle gains.
    pub fn solve_scores<G: Game>(&mut self, params: G::Params<'_>) -> Result<ScoreTable<G>, SolveError> {
        self.run::<G>(ValueKind::Score, params).map(ScoreTable::__new)
    }

    /// Finds the expectation of every position of a game with `chance` binders. For a game without params, pass `()`.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve); and if the game has no chance, endless play leaves it without values, or the
    /// [`precision`](Self::precision) cannot be proved.
    pub fn solve_chances<G: Game>(&mut self, params: G::Params<'_>) -> Result<ChanceTable<G>, SolveError> {
        self.run::<G>(ValueKind::Probability, params).map(ChanceTable::__new)
    }

    /// As [`solve`](Self::solve), but the table holds what `positions` reach, whatever the `start` clause gives.
    ///
    /// That answers for a late position of a game that is too large, and gives a [`Search`](crate::Search) its endgame.
    ///
    /// ```
    /// use foregone::{Outcome, Solver, game};
    ///
    /// #[game(runtime_only, moves(Take(k in 1..=3) if k <= stones => stones -= k))]
    /// struct Heap {
    ///     #[range(0..=1 << 60)]
    ///     stones: u64,
    /// }
    ///
    /// let table = Solver::new().solve_from((), &[Heap { stones: 8 }])?;
    /// assert_eq!(table.len(), 9);
    /// assert_eq!(table.outcome(&Heap { stones: 8 }), Some(Outcome::Loss { plies: 4 }));
    /// # Ok::<(), foregone::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `solve`, with `positions` for the starts: there must be one, and each must be legal and in the ranges.
    pub fn solve_from<G: Game>(
        &mut self,
        params: G::Params<'_>,
        positions: &[G],
    ) -> Result<Table<G>, SolveError> {
        self.run_from(ValueKind::Outcome, params, positions).map(Table::__new)
    }

    /// As [`solve_grundy`](Self::solve_grundy), for what `positions` reach.
    ///
    /// # Errors
    ///
    /// As `solve_grundy` and [`solve_from`](Self::solve_from).
    pub fn solve_grundy_from<G: Game>(
        &mut self,
        params: G::Params<'_>,
        positions: &[G],
    ) -> Result<GrundyTable<G>, SolveError> {
        self.run_from(ValueKind::Grundy, params, positions).map(GrundyTable::__new)
    }

    /// As [`solve_scores`](Self::solve_scores), for what `positions` reach.
    ///
    /// # Errors
    ///
    /// As `solve_scores` and [`solve_from`](Self::solve_from).
    pub fn solve_scores_from<G: Game>(
        &mut self,
        params: G::Params<'_>,
        positions: &[G],
    ) -> Result<ScoreTable<G>, SolveError> {
        self.run_from(ValueKind::Score, params, positions).map(ScoreTable::__new)
    }

    /// As [`solve_chances`](Self::solve_chances), for what `positions` reach.
    ///
    /// # Errors
    ///
    /// As `solve_chances` and [`solve_from`](Self::solve_from).
    pub fn solve_chances_from<G: Game>(
        &mut self,
        params: G::Params<'_>,
        positions: &[G],
    ) -> Result<ChanceTable<G>, SolveError> {
        self.run_from(ValueKind::Probability, params, positions).map(ChanceTable::__new)
    }

    fn job(&mut self, kind: ValueKind) -> Job<'_> {
        let mut job = Job::new(kind);
        job.max_positions = self.max_positions;
        job.precision = self.precision;
        job.threads = self.threads;
        job.strategy = self.strategy;
        job.check_symmetry = self.check_symmetry;
        job.on_progress = self.on_progress.as_mut().map(|report| report as &mut dyn FnMut(Progress));
        job
    }

    fn run<G: Game>(&mut self, kind: ValueKind, params: G::Params<'_>) -> Result<RawTable, SolveError> {
        let schema = G::__Emitted::schema();
        G::__Emitted::row(params)
            .and_then(|row| {
                G::__Emitted::solve(Row(Bytes::of_words(&row).words()), &schema, &mut self.job(kind))
            })
            .map_err(|failure| failure.explain(&schema, Advice::RUN_TIME))
    }

    fn run_from<G: Game>(
        &mut self,
        kind: ValueKind,
        params: G::Params<'_>,
        positions: &[G],
    ) -> Result<RawTable, SolveError> {
        const ADVICE: Advice =
            Advice { search: "search it with `Search`", solve_from: "", ..Advice::RUN_TIME };
        let schema = Schema { has_start: true, ..G::__Emitted::schema() };
        let solved = G::__Emitted::row(params).and_then(|row| {
            let mut starts = memory::with_capacity(positions.len().saturating_mul(G::__Emitted::WIDTH))?;
            for position in positions {
                let slots = G::__Emitted::encode(position).ok_or(Problem::Misfit)?;
                starts.extend_from_slice(&slots.as_ref()[..G::__Emitted::WIDTH]);
            }
            let task = SolveFrom { starts: &starts, schema: &schema, job: &mut self.job(kind) };
            G::__Emitted::with_rules(Row(Bytes::of_words(&row).words()), task)
        });
        solved.map_err(|failure| failure.explain(&schema, ADVICE))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields
            .field("max_positions", &self.max_positions)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
