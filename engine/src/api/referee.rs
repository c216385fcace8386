//! The rules of a game, with no solving.

use crate::api::emitted::{Emitted, Slots, Step, Task};
use crate::model::board::Board;
use crate::model::failure::{Advice, Failure, Problem, ValueProblem};
use crate::model::rules::{Effect, Offer, Rules, Status, Tuning};
use crate::model::schema::Schema;
use crate::space::Bounds;
use crate::support::bytes::{Bytes, Row};
use crate::value::Ending;
use crate::{Game, MoveResult, Outcome, SolveError, support::memory};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

/// The rules of the game `G`, for any legal position, with nothing solved.
///
/// Use it where a game is too large for a table: to check a player's moves, or under a search of your own. The fields'
/// ranges only bound a table, so a referee goes beyond them.
///
/// ```
/// use foregone::{Outcome, Referee, game};
///
/// #[game(
///     runtime_only,
///     params(goal: u64),
///     start(Self { stones: 1 }),
///     moves(AddOne => stones += 1, Double => stones *= 2),
///     ends(stones >= goal => LastMoverWins),
/// )]
/// #[derive(Debug, PartialEq)]
/// struct Heap {
///     stones: u64,
/// }
///
/// let referee = Referee::<Heap>::new(HeapParams { goal: 1 << 50 })?;
/// assert_eq!(referee.starts()?, [Heap { stones: 1 }]);
///
/// let late = Heap { stones: 1 << 49 };
/// assert_eq!(referee.moves(&late)?, [HeapMove::AddOne, HeapMove::Double]);
/// let last = referee.play(&late, HeapMove::Double)?.unwrap();
/// assert!(referee.is_over(&last)?);
/// assert_eq!(referee.outcome(&last)?, Some(Outcome::Loss { plies: 0 }));
/// # Ok::<(), foregone::SolveError>(())
/// ```
pub struct Referee<G> {
    params: Bytes,
    schema: Schema,
    /// They admit every value.
    bounds: Bounds,
    game: PhantomData<fn() -> G>,
}

/// As many as a solver explores by default.
const MAX_STARTS: u64 = 1 << 24;

/// An available move, or one result of it if it draws.
type Available<G> = Step<<G as Game>::Move, Slots<G>>;

impl<G: Game> Referee<G> {
    /// A referee for these params. For a game without any, pass `()`.
    ///
    /// # Errors
    ///
    /// If a param is too large for the rules, or the fields' ranges are faulty for these params.
    pub fn new(params: G::Params<'_>) -> Result<Self, SolveError> {
        let schema = G::__Emitted::schema();
        let row = G::__Emitted::row(params).map_err(|failure| failure.explain(&schema, ADVICE))?;
        let bounds = Bounds::none(&schema);
        let referee = Self { params: Bytes::of_words(&row), schema, bounds, game: PhantomData };
        referee.ask(CheckRanges(&referee.schema))?;
        Ok(referee)
    }

    /// The legal positions that the `start` clause gives, in its order. A game without the clause has none.
    ///
    /// # Errors
    ///
    /// If the clause is faulty, or gives more than 2²⁴ positions.
    pub fn starts(&self) -> Result<Vec<G>, SolveError> {
        self.ask(Starts(self))
    }

    /// The available moves, in declaration order. A finished position has none.
    ///
    /// # Errors
    ///
    /// If the position is illegal, or the rules are faulty at it or in any of its moves.
    pub fn moves(&self, position: &G) -> Result<Vec<G::Move>, SolveError> {
        let mut moves = Vec::new();
        self.visit(position, |step| {
            if step.stakes.is_first { Ok(memory::push(&mut moves, step.choice)?) } else { Ok(()) }
        })?;
        Ok(moves)
    }

    /// The position after `choice`, or `None` if that move is not available.
    ///
    /// # Errors
    ///
    /// As [`moves`](Self::moves); and if the move has `chance` binders or splits, so that it leaves no one position.
    pub fn play(&self, position: &G, choice: G::Move) -> Result<Option<G>, SolveError> {
        let Some(step) = self.steps(position, choice)?.pop() else { return Ok(None) };
        if step.stakes.drawn > 0 {
            let reason = "leaves this move to chance, so it leads to no one position; call `results`";
            return Err(self.explain(Problem::Unsupported(reason).into()));
        }
        Ok(Some(G::__Emitted::decode(&step.next)))
    }

    /// What can come of `choice`: an item for each possible combination of its `chance` binders, in their order.
    /// A move that draws nothing has one, and a move that is not available has none.
    ///
    /// # Errors
    ///
    /// As [`moves`](Self::moves); and if the move splits.
    pub fn results(&self, position: &G, choice: G::Move) -> Result<Vec<MoveResult<G>>, SolveError> {
        let steps = self.steps(position, choice)?;
        let total = steps.iter().map(|step| step.stakes.weight).sum();
        memory::tabulate(steps.len(), &mut |number| MoveResult::__new(&steps[number], total))
            .map_err(|failure| self.explain(failure.into()))
    }

    /// Whether `ends` finishes the position, or it has no move.
    ///
    /// # Errors
    ///
    /// As [`moves`](Self::moves).
    pub fn is_over(&self, position: &G) -> Result<bool, SolveError> {
        Ok(!self.availability(&self.slots(position)?)?.contains(&true))
    }

    /// The verdict on a finished or stuck position, for the player to move. It is `None` while play goes on, and in
    /// a `scored` game for two, whose winner depends on the gains so far.
    ///
    /// # Errors
    ///
    /// As [`moves`](Self::moves).
    pub fn outcome(&self, position: &G) -> Result<Option<Outcome>, SolveError> {
        Ok(self.ending(position)?.and_then(Ending::outcome))
    }

    /// What a finished or stuck position of a `scored` game is worth to the player to move. It is `None` while play
    /// goes on, where a puzzle has failed, and in any other game.
    ///
    /// # Errors
    ///
    /// As [`moves`](Self::moves).
    pub fn score(&self, position: &G) -> Result<Option<i64>, SolveError> {
        Ok(self.ending(position)?.and_then(Ending::score))
    }

    /// The position as its `show` clause draws it, with no final line break. Without the clause, arrays of one and
    /// two dimensions are drawn as grids, and the other fields are named.
    ///
    /// ```
    /// use foregone::{Referee, game};
    ///
    /// #[game(
    ///     moves(Step if at > 0 => at -= 1),
    ///     show(grid(2, 3, |row, column| (3 * row + column == at).then_some('@'))),
    /// )]
    /// struct Walk {
    ///     #[range(0..6)]
    ///     at: u8,
    /// }
    ///
    /// assert_eq!(Referee::<Walk>::new(())?.show(&Walk { at: 4 })?, ". . .\n. @ .");
    /// # Ok::<(), foregone::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the clause is faulty at the position.
    pub fn show(&self, position: &G) -> Result<String, SolveError> {
        let slots = self.slots(position)?;
        let board = self.ask(Drawing(&self.schema, &slots.as_ref()[..G::__Emitted::WIDTH]))?;
        Ok(board.text(&|_, cell| cell.into()))
    }

    fn ending(&self, position: &G) -> Result<Option<Ending>, SolveError> {
        if !self.is_over(position)? {
            return Ok(None);
        }
        let (status, worth) = self.ask(Verdict(&self.slots(position)?.as_ref()[..G::__Emitted::WIDTH]))?;
        Ok(Some(Ending { status, worth, kind: self.schema.kind }))
    }

    /// The results of the first available move that is `choice`.
    fn steps(&self, position: &G, choice: G::Move) -> Result<Vec<Available<G>>, SolveError> {
        let mut steps = Vec::new();
        let mut is_done = false;
        self.visit(position, |step| {
            is_done |= step.stakes.is_first && !steps.is_empty();
            match step.effect {
                _ if is_done || step.choice != choice => Ok(()),
                Effect::Splits(_) => {
                    Err(Problem::Unsupported("splits in this move, so it leads to no one position").into())
                }
                _ => Ok(memory::push(&mut steps, step)?),
            }
        })?;
        Ok(steps)
    }

    /// The solvers' rules word every mistake, and the tables' rules name the moves. Both go in declaration order.
    fn visit(
        &self,
        position: &G,
        mut visit: impl FnMut(Available<G>) -> Result<(), Failure>,
    ) -> Result<(), SolveError> {
        let slots = self.slots(position)?;
        let availability = self.availability(&slots)?;
        if availability.is_empty() {
            return Ok(());
        }
        let mut availability = availability.into_iter();
        let mut cursor = G::__Emitted::START;
        let failure = G::__Emitted::walk(self.row(), &slots, &mut cursor, |step| {
            if availability.next()? { visit(step).err() } else { None }
        });
        failure.map_or(Ok(()), |failure| Err(self.explain(failure)))
    }

    fn availability(&self, slots: &Slots<G>) -> Result<Vec<bool>, SolveError> {
        self.ask(Availability { bounds: &self.bounds, position: &slots.as_ref()[..G::__Emitted::WIDTH] })
    }

    fn slots(&self, position: &G) -> Result<Slots<G>, SolveError> {
        G::__Emitted::encode(position).ok_or_else(|| self.explain(Problem::Misfit.into()))
    }

    fn row(&self) -> Row<'_> {
        Row(self.params.words())
    }

    fn ask<T: Task>(&self, task: T) -> Result<T::Answer, SolveError> {
        G::__Emitted::with_rules(self.row(), task).map_err(|failure| self.explain(failure))
    }

    fn explain(&self, failure: Failure) -> SolveError {
        failure.explain(&self.schema, ADVICE)
    }
}

const ADVICE: Advice =
    Advice { positions: "give fewer starts", search: "", solve_from: "", ..Advice::RUN_TIME };

impl<G> Clone for Referee<G> {
    fn clone(&self) -> Self {
        Self {
            params: self.params.clone(),
            schema: self.schema.clone(),
            bounds: self.bounds.clone(),
            ..*self
        }
    }
}

impl<G> fmt::Debug for Referee<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").field("game", &self.schema.name).finish_non_exhaustive()
    }
}

struct CheckRanges<'a>(&'a Schema);

impl Task for CheckRanges<'_> {
    type Answer = ();

    fn run<R: Tuning>(self, rules: &mut R) -> Result<(), Failure> {
        Bounds::of(rules, self.0).map(drop)
    }
}

/// The status and the worth of a position that is over.
struct Verdict<'a>(&'a [i64]);

impl Task for Verdict<'_> {
    type Answer = (Status, i64);

    fn run<R: Tuning>(self, rules: &mut R) -> Result<(Status, i64), Failure> {
        let status = match rules.judge(self.0) {
            Ok(Status::Open) => rules.stuck(self.0),
            judged => judged,
        };
        status
            .and_then(|status| Ok((status, rules.worth(self.0)?)))
            .map_err(|fault| Failure::from(fault).at(self.0))
    }
}

struct Drawing<'a>(&'a Schema, &'a [i64]);

impl Task for Drawing<'_> {
    type Answer = Board;

    fn run<R: Tuning>(self, rules: &mut R) -> Result<Board, Failure> {
        let grids = rules.show(self.1).map_err(|fault| Failure::from(fault).at(self.1))?;
        Ok(Board::new(grids, &self.0.fields, self.1))
    }
}

struct Starts<'a, G>(&'a Referee<G>);

impl<G: Game> Task for Starts<'_, G> {
    type Answer = Vec<G>;

    fn run<R: Tuning>(self, rules: &mut R) -> Result<Vec<G>, Failure> {
        let mut starts = Vec::new();
        let mut slots = G::__Emitted::BLANK;
        self.0.bounds.starts(rules, |position, _| {
            if starts.len() as u64 == MAX_STARTS {
                return Err(Failure::from(Problem::TooManyReached { limit: MAX_STARTS }).reaching(position));
            }
            slots.as_mut()[..position.len()].copy_from_slice(position);
            Ok(memory::push(&mut starts, G::__Emitted::decode(&slots))?)
        })?;
        Ok(starts)
    }
}

/// Whether each result of a move whose guard holds is legal. A finished position has none.
struct Availability<'a> {
    bounds: &'a Bounds,
    position: &'a [i64],
}

impl Task for Availability<'_> {
    type Answer = Vec<bool>;

    fn run<R: Tuning>(self, rules: &mut R) -> Result<Vec<bool>, Failure> {
        let mut availability = Vec::new();
        let judged = match self.bounds.admit(rules, self.position)? {
            Status::Illegal => Err(Problem::IllegalPosition.into()),
            Status::Open => rules.moves_anywhere(self.position, |rules, offer| {
                let is_available = is_available(self.bounds, rules, offer)?;
                Ok(memory::push(&mut availability, is_available)?)
            }),
            _ => Ok(()),
        };
        judged.map_err(|failure| failure.at(self.position))?;
        Ok(availability)
    }
}

/// An illegal result rules a move out, unless it was drawn: then it is a mistake.
fn is_available<R: Rules>(bounds: &Bounds, rules: &mut R, offer: Offer<'_>) -> Result<bool, Failure> {
    match bounds.allows(rules, offer)? {
        false if offer.draw.is_some() => {
            Err(Failure::from(Problem::Value(ValueProblem::IllegalResult)).reaching(offer.parts))
        }
        is_legal => Ok(is_legal),
    }
}
