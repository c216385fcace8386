//! What a random game must come to, worked out from the language's definition alone.

use crate::generate::{Move, RandomGame, Verdict};
use crate::naive::{self, Node};
use crate::terms::{Env, Term};
use foregone::{Outcome, SolveErrorKind as Kind};
use std::collections::{BTreeMap, VecDeque};

type Position = Vec<i64>;

/// The first mistake: its kind, and the pieces that its message must have.
#[derive(Debug)]
pub struct Mistake(pub Kind, pub Vec<String>);

#[derive(Debug, PartialEq)]
enum Status {
    Illegal,
    Open,
    Over(Outcome),
}

/// A move as it is displayed, its result, and whether it keeps the turn.
pub type Step = (String, Position, bool);

pub struct Solution {
    /// In table order.
    pub positions: Vec<Position>,
    /// Also of finished positions outside the table.
    pub outcomes: BTreeMap<Position, Outcome>,
    pub steps: BTreeMap<Position, Vec<Step>>,
}

fn env(position: &[i64]) -> Env {
    Env { slots: position.to_vec(), locals: Vec::new(), plays_again: false }
}

fn holds(test: &Term, env: &mut Env) -> Result<bool, Kind> {
    Ok(test.eval(env).ok_or(Kind::Evaluation)? == 1)
}

impl RandomGame {
    fn mistake(&self, kind: Kind, position: &[i64], choice: Option<&str>) -> Mistake {
        let pieces = [self.show(position)].into_iter().chain(choice.map(str::to_owned));
        Mistake(kind, pieces.map(|piece| format!("`{piece}`")).collect())
    }

    fn first_arm(&self, arms: &[(Term, Verdict)], position: &[i64]) -> Result<Option<Outcome>, Kind> {
        for (test, verdict) in arms {
            if !holds(test, &mut env(position))? {
                continue;
            }
            let is_win = match (verdict, self.turn) {
                (Verdict::Plain("Draw"), _) => return Ok(Some(Outcome::Draw)),
                (Verdict::Plain(name), _) => matches!(*name, "Solved" | "LastMoverLoses"),
                (Verdict::Wins(winner), turn) => {
                    let (at, players) = turn.unwrap();
                    winner
                        .eval(&mut env(position))
                        .filter(|winner| players.contains(winner))
                        .ok_or(Kind::Evaluation)?
                        == position[at]
                }
            };
            return Ok(Some(if is_win { Outcome::Win { plies: 0 } } else { Outcome::Loss { plies: 0 } }));
        }
        Ok(None)
    }

    fn status(&self, position: &[i64]) -> Result<Status, Kind> {
        if !self.legal.as_ref().map_or(Ok(true), |legal| holds(legal, &mut env(position)))? {
            return Ok(Status::Illegal);
        }
        if self
            .slots()
            .zip(position)
            .any(|(field, value)| !field.fits.is_empty() && !field.fits.contains(value))
        {
            return Err(Kind::DoesNotFit);
        }
        match self.first_arm(&self.ends, position)? {
            Some(outcome) => Ok(Status::Over(outcome)),
            None if self.slots().zip(position).all(|(field, value)| field.values.contains(value)) => {
                Ok(Status::Open)
            }
            None => Err(Kind::OutOfRange),
        }
    }

    fn try_move(&self, choice: &Move, mut env: Env) -> Result<Option<(Position, bool)>, Kind> {
        for (part, _) in &choice.guard {
            if !holds(part, &mut env)? {
                return Ok(None);
            }
        }
        for statement in &choice.body {
            statement.eval(&mut env).ok_or(Kind::Evaluation)?;
        }
        if let (Some((at, [first, second])), false) = (self.turn, env.plays_again) {
            env.slots[at] = if env.slots[at] == first { second } else { first };
        }
        Ok((self.status(&env.slots)? != Status::Illegal)
            .then_some((env.slots, env.plays_again || self.solitaire)))
    }

    fn bind(&self, number: usize, env: &mut Env, steps: &mut Vec<Step>) -> Result<(), Mistake> {
        let choice = &self.moves[number];
        let name = format!("M{number}");
        let Some(binder) = choice.binders.get(env.locals.len()) else {
            let values: Vec<String> = env.locals.iter().map(i64::to_string).collect();
            let shown = if values.is_empty() { name } else { format!("{name}({})", values.join(", ")) };
            let result = self
                .try_move(choice, env.clone())
                .map_err(|kind| self.mistake(kind, &env.slots, Some(&shown)))?;
            steps.extend(result.map(|(next, keeps_turn)| (shown, next, keeps_turn)));
            return Ok(());
        };
        for value in
            (binder.items)(env).ok_or_else(|| self.mistake(Kind::Evaluation, &env.slots, Some(&name)))?
        {
            env.locals.push(value);
            self.bind(number, env, steps)?;
            env.locals.pop();
        }
        Ok(())
    }

    fn steps(&self, position: &[i64]) -> Result<Vec<Step>, Mistake> {
        let mut steps = Vec::new();
        for (number, choice) in self.moves.iter().enumerate() {
            // The parts of a guard that use no binder go first, unless one of them faults.
            let mut early = choice.guard.iter().filter(|(_, is_early)| *is_early);
            let mut padded = Env { locals: vec![0; choice.binders.len()], ..env(position) };
            if early.find_map(|(part, _)| Some(part.eval(&mut padded)).filter(|value| *value != Some(1)))
                != Some(Some(0))
            {
                self.bind(number, &mut env(position), &mut steps)?;
            }
        }
        Ok(steps)
    }

    /// The positions of the table, in the order in which mistakes are looked for.
    fn positions(&self) -> Result<Vec<Position>, Mistake> {
        let combinations = self.slots().fold(vec![Vec::new()], |heads: Vec<Position>, field| {
            heads
                .iter()
                .flat_map(|head| field.values.iter().map(move |&value| [head, &[value][..]].concat()))
                .collect()
        });
        let mut found = Vec::new();
        for position in if self.starts.is_empty() { combinations } else { self.starts.clone() } {
            let status = self.status(&position).map_err(|kind| self.mistake(kind, &position, None))?;
            if status != Status::Illegal && (self.starts.is_empty() || !found.contains(&position)) {
                found.push(position);
            }
        }
        let mut queue: VecDeque<Position> =
            found.iter().filter(|_| !self.starts.is_empty()).cloned().collect();
        while let Some(position) = queue.pop_front() {
            let steps =
                if self.status(&position) == Ok(Status::Open) { self.steps(&position)? } else { Vec::new() };
            for (_, next, _) in steps {
                if !found.contains(&next) {
                    found.push(next.clone());
                    queue.push_back(next);
                }
            }
        }
        if found.is_empty() { Err(Mistake(Kind::Empty, Vec::new())) } else { Ok(found) }
    }

    pub fn solve(&self) -> Result<Solution, Mistake> {
        let mut positions = self.positions()?;
        let rank = |(field, value): (&crate::generate::Field, &i64)| match field.name {
            "mark" | "turn" => field.values.iter().position(|listed| listed == value).unwrap() as i64,
            _ => *value,
        };
        positions.sort_by_cached_key(|position| self.slots().zip(position).map(rank).collect::<Vec<_>>());
        let mut graph = BTreeMap::new();
        let mut all_steps = BTreeMap::new();
        for position in &positions {
            let steps =
                if self.status(position) == Ok(Status::Open) { self.steps(position)? } else { Vec::new() };
            for end in steps.iter().map(|(_, next, _)| next).chain([position]) {
                if let Ok(Status::Over(outcome)) = self.status(end) {
                    graph.insert(end.clone(), Node::Over(outcome));
                }
            }
            if !steps.is_empty() {
                graph.insert(
                    position.clone(),
                    Node::Open(
                        steps.iter().map(|(_, next, keeps_turn)| (next.clone(), *keeps_turn)).collect(),
                    ),
                );
            } else if !graph.contains_key(position) {
                let verdict = self
                    .first_arm(&self.stuck, position)
                    .map_err(|kind| self.mistake(kind, position, None))?;
                graph.insert(position.clone(), Node::Over(verdict.unwrap_or(Outcome::Loss { plies: 0 })));
            }
            all_steps.insert(position.clone(), steps);
        }
        Ok(Solution { positions, outcomes: naive::solve(&graph), steps: all_steps })
    }

    /// A line for each position: it, its outcome, its moves and the best of them.
    pub fn dump(&self, solution: &Solution) -> Vec<String> {
        let line = |position: &Position| {
            let outcome = solution.outcomes[position];
            let steps = &solution.steps[position];
            let best = steps
                .iter()
                .find(|(_, next, keeps_turn)| naive::after(solution.outcomes[next], *keeps_turn) == outcome);
            let moves: Vec<String> =
                steps.iter().map(|(shown, next, _)| format!("{shown} {}", self.show(next))).collect();
            format!("{} {outcome} {moves:?} {:?}", self.show(position), best.map(|(shown, ..)| shown))
        };
        solution.positions.iter().map(line).collect()
    }
}
