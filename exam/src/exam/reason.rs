//! The moves that make a query true or false at one start.

use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use foregone_workbench::analysis::{Analysis, Successor};
use foregone_workbench::error::Result;
use foregone_workbench::estimate::Quantifier;
use foregone_workbench::query::{Shape, Subquery};
use foregone_workbench::session::{Session, Turn};

/// Short lines of play from the start: one move that decides the query, or every move with its answer.
#[derive(Debug, Clone)]
pub struct Reason<Step = Turn> {
    /// Whether there is a line for each of the first player's moves.
    pub covers_every_move: bool,
    pub lines: Vec<Vec<Step>>,
}

type Evidence = Reason<Successor>;
type Searched<T> = std::result::Result<T, Failure>;

impl Reason {
    /// `None` if no move bears on the query.
    pub(crate) fn of(session: &mut Session<'_>, query: &Subquery, start: &[i64]) -> Result<Option<Self>> {
        let Evidence { covers_every_move, lines } =
            session.ask(|analysis| evidence(analysis, query, start))?;
        let lines: Vec<_> = lines.into_iter().map(|line| session.turns(start, line)).collect();
        Ok((!lines.is_empty()).then_some(Self { covers_every_move, lines }))
    }
}

impl Evidence {
    fn one(step: Option<Successor>) -> Self {
        Self { covers_every_move: false, lines: step.map(|step| vec![step]).into_iter().collect() }
    }

    /// `step`, and after it this, if it is a single move's.
    fn after(mut self, step: Successor) -> Vec<Successor> {
        let rest = self.lines.pop().filter(|_| self.lines.is_empty() && !self.covers_every_move);
        [step].into_iter().chain(rest.into_iter().flatten()).collect()
    }
}

/// The same before its moves are named.
pub(crate) fn evidence(
    analysis: &mut Analysis<'_>,
    query: &Subquery,
    position: &[i64],
) -> Searched<Evidence> {
    match &query.shape {
        Shape::Plain => Ok(Evidence::one(None)),
        Shape::Not(inner) => evidence(analysis, inner, position),
        Shape::And(sides) => of_sides(analysis, sides, false, position),
        Shape::Or(sides) => of_sides(analysis, sides, true, position),
        Shape::Moves { quantifier, only, query } => {
            of_moves(analysis, *quantifier, only.as_deref(), query, position)
        }
        Shape::Outcome { is_about_losing, plies } => {
            // A puzzle's distances are in plies, which is half of what was allowed for two players.
            let plies =
                plies.map_or(u64::MAX, |plies| if analysis.game.solitaire { plies / 2 } else { plies });
            of_outcome(analysis, *is_about_losing, plies, position)
        }
    }
}

/// The evidence for the side that is `decisive`, or else for the side that says most.
fn of_sides(
    analysis: &mut Analysis<'_>,
    sides: &[Subquery; 2],
    decisive: bool,
    position: &[i64],
) -> Searched<Evidence> {
    for side in sides {
        if analysis.holds(side.index, position)? == decisive {
            return evidence(analysis, side, position);
        }
    }
    // What does happen says more than what does not.
    let [first, second] =
        if matches!(sides[0].shape, Shape::Not(_)) { [&sides[1], &sides[0]] } else { [&sides[0], &sides[1]] };
    match evidence(analysis, first, position)? {
        none if none.lines.is_empty() => evidence(analysis, second, position),
        some => Ok(some),
    }
}

fn of_moves(
    analysis: &mut Analysis<'_>,
    quantifier: Quantifier,
    only: Option<&str>,
    query: &Subquery,
    position: &[i64],
) -> Searched<Evidence> {
    let mut steps = analysis.successors(position)?;
    steps.retain(|step| only.is_none_or(|name| analysis.game.schema.moves[step.choice] == name));
    let mut chosen = Vec::new();
    let mut covers_every_move = only.is_none() && quantifier != Quantifier::Count;
    for step in steps {
        match (quantifier, analysis.holds(query.index, &step.position)?) {
            (Quantifier::Some, true) | (Quantifier::Every, false) => {
                chosen = vec![step];
                covers_every_move = false;
                break;
            }
            (Quantifier::Count, false) => {}
            _ => chosen.push(step),
        }
    }
    let lines = chosen.into_iter().map(|step| Ok(evidence(analysis, query, &step.position)?.after(step)));
    Ok(Evidence { covers_every_move, lines: lines.collect::<Searched<_>>()? })
}

fn of_outcome(
    analysis: &mut Analysis<'_>,
    is_about_losing: bool,
    plies: u64,
    position: &[i64],
) -> Searched<Evidence> {
    let outcome = analysis.outcome_within(position, plies)?;
    let fewer = plies.saturating_sub(1);
    match outcome {
        Some(win @ Outcome::Win { .. }) => Ok(Evidence::one(analysis.best_move(position, win)?)),
        None if plies == 0 => Ok(Evidence::one(None)),
        None if is_about_losing => Ok(Evidence::one(escape(analysis, fewer, position)?)),
        _ => {
            let lines = analysis.successors(position)?.into_iter().map(|step| {
                let reply = match analysis.outcome_within(&step.position, fewer)? {
                    _ if step.keeps_turn => None,
                    Some(win @ Outcome::Win { .. }) => analysis.best_move(&step.position, win)?,
                    None if fewer > 1 => escape(analysis, fewer - 1, &step.position)?,
                    _ => None,
                };
                Ok(Evidence::one(reply).after(step))
            });
            Ok(Evidence { covers_every_move: true, lines: lines.collect::<Searched<_>>()? })
        }
    }
}

/// The first move after which its maker does not lose within `plies`.
fn escape(analysis: &mut Analysis<'_>, plies: u64, position: &[i64]) -> Searched<Option<Successor>> {
    for step in analysis.successors(position)? {
        let outcome = analysis.outcome_within(&step.position, plies)?;
        if outcome.is_none_or(|outcome| outcome.is_win() == step.keeps_turn) {
            return Ok(Some(step));
        }
    }
    Ok(None)
}
