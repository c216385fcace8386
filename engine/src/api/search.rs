//! Proofs and advice for one position at a time.

use crate::api::emitted::{Emitted, Slots, Task};
use crate::model::failure::{Advice as Remedies, Failure, Problem};
use crate::model::rules::{Status, Tuning, ValueKind};
use crate::model::schema::Schema;
use crate::search::{Clock, Inquiry, Limits, Searcher, Turn};
use crate::support::bytes::{Bytes, Row};
use crate::table::RawTable;
use crate::value::{Cell, FromCell};
use crate::{Game, Outcome, Progress, ScoreTable, SolveError, Table};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::ControlFlow;

/// Proves one position at a time of the game `G`, which may be far too large for a table.
///
/// Its answers are those that a table would give, for any threads and memory, and it keeps what it learns from one
/// question to the next. Any legal position may be asked about: the fields' ranges only bound a table. The clauses
/// `guess` and `at_least` make it quicker.
///
/// ```
/// use foregone::{Outcome, Search, game};
///
/// #[game(
///     runtime_only,
///     params(goal: u64),
///     start(Self { stones: 1 }),
///     moves(AddOne => stones += 1, Double => stones *= 2),
///     ends(stones >= goal => LastMoverWins),
/// )]
/// struct Heap {
///     stones: u64,
/// }
///
/// let mut search = Search::<Heap>::new(HeapParams { goal: 1 << 50 })?;
/// let heap = Heap { stones: (1 << 49) - 4 };
/// assert_eq!(search.outcome(&heap)?, Outcome::Win { plies: 5 });
/// assert_eq!(search.best_move(&heap)?, Some(HeapMove::AddOne));
/// assert_eq!(search.line(&heap)?.len(), 5);
/// # Ok::<(), foregone::SolveError>(())
/// ```
///
/// # Errors
///
/// Every question fails if the position is illegal, if the search meets a fault in the rules or a move that contradicts
/// `at_least`, and with [`PositionLimit`](crate::SolveErrorKind::PositionLimit) if it stops short of a proof. That error
/// says what is known.
#[must_use]
pub struct Search<'a, G> {
    params: Bytes,
    schema: Schema,
    searcher: Searcher,
    table: Option<&'a RawTable>,
    /// Whether the table was solved for other params, and has yet to be tested against these.
    is_foreign: bool,
    on_progress: Box<dyn FnMut(u64) -> bool + Send + 'a>,
    game: PhantomData<fn() -> G>,
}

/// The move that `Search::advise` would play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice<Move> {
    /// The move.
    pub choice: Move,
    /// Whether it is proved to be the [best move](Search::best_move).
    pub is_proved: bool,
    /// How many plies were looked ahead. For a proved win or loss, how many it takes.
    pub plies: u32,
}

/// A table that a search of the game `G` can read: a [`Table`] or a [`ScoreTable`].
pub trait Endgame<G> {
    #[doc(hidden)]
    fn __table(&self) -> &RawTable;
}

impl<G> Endgame<G> for Table<G> {
    fn __table(&self) -> &RawTable {
        self.__raw()
    }
}

impl<G> Endgame<G> for ScoreTable<G> {
    fn __table(&self) -> &RawTable {
        self.__raw()
    }
}

const REMEDIES: Remedies =
    Remedies { positions: "raise the limit with `Search::max_positions`", ..Remedies::RUN_TIME };

impl<'a, G: Game> Search<'a, G> {
    /// A search for these params. For a game without any, pass `()`.
    ///
    /// # Errors
    ///
    /// If the game has `chance` binders or uses `split`, or a param is too large for the rules.
    pub fn new(params: G::Params<'_>) -> Result<Self, SolveError> {
        let schema = G::__Emitted::schema();
        let explain = |failure: Failure| failure.explain(&schema, REMEDIES);
        let params = Bytes::of_words(&G::__Emitted::row(params).map_err(explain)?);
        let searcher = G::__Emitted::with_rules(Row(params.words()), Begin(&schema)).map_err(explain)?;
        let on_progress = Box::new(|_| true);
        Ok(Self { params, schema, searcher, table: None, is_foreign: false, on_progress, game: PhantomData })
    }

    /// Takes memory as it is needed, up to `bytes`. The default is 1 GiB, and a search may always take a few MiB.
    ///
    /// With too little it forgets what it has proved and gets slower, but its answers are the same.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.searcher.limits.memory = bytes as u64;
        self
    }

    /// Uses at most `threads` threads; 0, the default, means one for each core. Without `std` there is one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.searcher.limits.threads = threads;
        self
    }

    /// Stops each question after about `limit` positions. By default there is no limit.
    pub fn max_positions(mut self, limit: u64) -> Self {
        self.searcher.limits.max_positions = limit;
        self
    }

    /// Calls `report` now and then, on the calling thread, with the positions that the question has visited as `done`.
    /// It stops the question by giving [`ControlFlow::Break`].
    pub fn on_progress(mut self, mut report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a) -> Self {
        self.on_progress = Box::new(move |done| report(Progress { done, total: None }).is_continue());
        self
    }

    /// Reads `table` wherever it holds the position. [`Solver::solve_from`](crate::Solver::solve_from) makes one of an endgame.
    ///
    /// If it was solved for other params, the first question tests all its values against these, and fails with
    /// [`Unsupported`](crate::SolveErrorKind::Unsupported) unless they hold.
    pub fn with_table(mut self, table: &'a impl Endgame<G>) -> Self {
        self.table = Some(table.__table());
        self.is_foreign = table.__table().params().0 != self.params.words();
        self
    }

    #[doc(hidden)]
    pub fn __eager(mut self) -> Self {
        self.searcher.limits.is_eager = true;
        self
    }

    /// The result of perfect play from `position`, in a game that is not `scored`.
    pub fn outcome(&mut self, position: &G) -> Result<Outcome, SolveError> {
        Ok(FromCell::read(self.ask(&self.slots(position)?, None, ValueAs(ValueKind::Outcome))?))
    }

    /// The score for the player to move, in a `scored` game. A puzzle that cannot be solved has none.
    pub fn score(&mut self, position: &G) -> Result<Option<i64>, SolveError> {
        Ok(FromCell::read(self.ask(&self.slots(position)?, None, ValueAs(ValueKind::Score))?))
    }

    /// Whether the player to move wins, or has a score above 0. That is quicker to prove than how soon or by how much.
    pub fn wins(&mut self, position: &G) -> Result<bool, SolveError> {
        self.ask(&self.slots(position)?, None, Wins())
    }

    /// The move that a table would give: the first that wins soonest, keeps the draw, loses latest or realises the score.
    pub fn best_move(&mut self, position: &G) -> Result<Option<G::Move>, SolveError> {
        let slots = self.slots(position)?;
        let best = self.ask(&slots, None, BestMove())?;
        Ok(best.map(|turn| self.choices(&slots, turn.number)[turn.number]))
    }

    /// Each available move, in declaration order, with what it gives the mover, the move itself counted.
    #[allow(clippy::type_complexity, reason = "an alias would only hide it from readers")]
    pub fn rated(&mut self, position: &G) -> Result<Vec<(G::Move, G::MoveValue)>, SolveError> {
        let slots = self.slots(position)?;
        let rated = self.ask(&slots, None, Ratings())?;
        let choices = if rated.is_empty() { Vec::new() } else { self.choices(&slots, rated.len() - 1) };
        Ok(choices.into_iter().zip(rated.into_iter().map(FromCell::read)).collect())
    }

    /// Perfect play from `position`: each best move with the position after it.
    ///
    /// It stops when play finishes, or after the first move that returns to an earlier position.
    pub fn line(&mut self, position: &G) -> Result<Vec<(G::Move, G)>, SolveError> {
        let mut slots = self.slots(position)?;
        let mut line = Vec::new();
        for turn in self.ask(&slots, None, Line())? {
            let choice = self.choices(&slots, turn.number)[turn.number];
            slots.as_mut()[..G::__Emitted::WIDTH].copy_from_slice(&turn.position);
            line.push((choice, G::__Emitted::decode(&slots)));
        }
        Ok(line)
    }

    /// The best move that can be found in `time`, or `None` if play is over. It comes sooner if it is proved.
    ///
    /// Where no proof is in reach, it looks as far ahead as it can and judges the positions there by `guess`. The limit
    /// on positions and the progress report only end it early.
    #[cfg(feature = "std")]
    pub fn advise(
        &mut self,
        position: &G,
        time: core::time::Duration,
    ) -> Result<Option<Advice<G::Move>>, SolveError> {
        let asked = std::time::Instant::now();
        let clock = Clock { elapsed: &|| asked.elapsed(), allowed: time };
        let slots = self.slots(position)?;
        let counsel = self.ask(&slots, Some(clock), Advise())?;
        Ok(counsel.map(|counsel| Advice {
            choice: self.choices(&slots, counsel.turn.number)[counsel.turn.number],
            is_proved: counsel.is_proved,
            plies: counsel.plies,
        }))
    }

    fn slots(&self, position: &G) -> Result<Slots<G>, SolveError> {
        G::__Emitted::encode(position).ok_or_else(|| self.explain(Problem::Misfit.into()))
    }

    /// The available moves of an open position, up to the one with the number `last`.
    fn choices(&self, slots: &Slots<G>, last: usize) -> Vec<G::Move> {
        let mut choices = Vec::new();
        let mut cursor = G::__Emitted::START;
        let params = Row(self.params.words());
        G::__Emitted::walk(params, slots, &mut cursor, |step| {
            if G::__Emitted::status(params, &step.next) != Status::Illegal {
                choices.push(step.choice);
            }
            if choices.len() > last { Some(()) } else { None }
        });
        choices
    }

    fn ask<Q: Question>(
        &mut self,
        slots: &Slots<G>,
        clock: Option<Clock<'_>>,
        question: Q,
    ) -> Result<Q::Answer, SolveError> {
        let position = &slots.as_ref()[..G::__Emitted::WIDTH];
        let Self { params, searcher, table, is_foreign, on_progress, .. } = self;
        let task = Ask { searcher, table: *table, is_foreign, on_progress, position, clock, question };
        G::__Emitted::with_rules(Row(params.words()), task).map_err(|failure| self.explain(failure))
    }

    fn explain(&self, failure: Failure) -> SolveError {
        failure.explain(&self.schema, REMEDIES)
    }
}

impl<G> fmt::Debug for Search<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("game", &self.schema.name).finish_non_exhaustive()
    }
}

struct Begin<'a>(&'a Schema);

impl Task for Begin<'_> {
    type Answer = Searcher;

    fn run<R: Tuning>(self, rules: &mut R) -> Result<Searcher, Failure> {
        Searcher::new(rules, self.0, Limits::DEFAULT)
    }
}

struct Ask<'a, Q> {
    searcher: &'a mut Searcher,
    table: Option<&'a RawTable>,
    is_foreign: &'a mut bool,
    on_progress: &'a mut dyn FnMut(u64) -> bool,
    position: &'a [i64],
    clock: Option<Clock<'a>>,
    question: Q,
}

impl<Q: Question> Task for Ask<'_, Q> {
    type Answer = Q::Answer;

    fn run<R: Tuning>(self, rules: &mut R) -> Result<Q::Answer, Failure> {
        let mut inquiry = self.searcher.inquire(rules, self.table, self.on_progress, self.clock);
        if *self.is_foreign {
            inquiry.test_table()?;
            *self.is_foreign = false;
        }
        self.question.put(&mut inquiry, self.position)
    }
}

/// A method of [`Inquiry`], for rules of any type. A program compiles only those that it asks.
trait Question {
    type Answer;

    fn put<R: Tuning>(self, inquiry: &mut Inquiry<'_, R>, position: &[i64]) -> Result<Self::Answer, Failure>;
}

macro_rules! question {
    ($name:ident, $method:ident($($argument:ident: $type:ty)?) -> $answer:ty) => {
        struct $name($($type)?);

        impl Question for $name {
            type Answer = $answer;

            fn put<R: Tuning>(self, inquiry: &mut Inquiry<'_, R>, position: &[i64]) -> Result<$answer, Failure> {
                let Self($($argument)?) = self;
                inquiry.$method($($argument,)? position)
            }
        }
    };
}

question!(ValueAs, value_as(kind: ValueKind) -> Cell);
question!(Wins, wins() -> bool);
question!(BestMove, best_move() -> Option<Turn>);
question!(Ratings, rated() -> Vec<Cell>);
question!(Line, line() -> Vec<Turn>);
#[cfg(feature = "std")]
question!(Advise, advise() -> Option<crate::search::Counsel>);
