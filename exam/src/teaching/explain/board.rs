//! The board that a solution is written on: the solved game, and the lines of play so far.

use super::arithmetic;
use super::class::Class;
use crate::catalogue::teaching as say;
use crate::exam::Members;
use crate::shorthand::Shorthand;
use crate::teaching::subject::rules_of;
use foregone_engine::Outcome;
use foregone_workbench::analysis::Successor;
use foregone_workbench::session::{after_best, tuple};
use foregone_workbench::{Result, Session, Text};
use serde::Serialize;
use std::collections::HashSet;

/// The most replies that are written out for one position.
const MAX_REPLIES: usize = 12;
/// The most pieces of a set that are listed.
const MAX_RUNS: usize = 32;
/// A proof opens no further position once it has so many lines, or is nested so deeply.
const MAX_PROOF_LINES: usize = 24;
const MAX_DEPTH: usize = 3;

/// A sentence, or some moves.
#[derive(Debug, Clone, Serialize)]
pub struct Line {
    /// 0 for a sentence. Moves are indented below what they prove.
    pub depth: usize,
    pub text: Text,
}

pub struct Board<'s, 'a> {
    pub session: &'s mut Session<'a>,
    pub rules: &'a Shorthand,
    pub lines: Vec<Line>,
    /// The starts of each class that has been found.
    pub classes: Vec<(Class, Members)>,
    /// The positions whose replies have been written out.
    pub opened: HashSet<Vec<i64>>,
    /// Where the present proof began among the lines.
    proof_start: usize,
    /// Whether some claim has been left for the reader to check.
    pub is_abridged: bool,
}

impl<'s, 'a> Board<'s, 'a> {
    pub fn new(session: &'s mut Session<'a>) -> Result<Self> {
        Ok(Self {
            rules: rules_of(session.loaded, say::a_solution())?,
            session,
            lines: Vec::new(),
            classes: Vec::new(),
            opened: HashSet::new(),
            proof_start: 0,
            is_abridged: false,
        })
    }

    pub fn say(&mut self, text: Text) {
        self.write(0, text);
    }

    pub fn write(&mut self, depth: usize, text: Text) {
        self.lines.push(Line { depth, text });
    }

    pub fn has_known_goal(&self) -> bool {
        self.rules.end.is_none_or(|end| end.goal.unknown.is_none())
    }

    /// The start that these values of the unknowns give. Until the next call, all questions must be about play from it.
    pub fn begin(&mut self, member: &[i64]) -> Result<Vec<i64>> {
        let loaded = self.session.loaded;
        let start: Vec<i64> = Session::start_for(loaded, member).collect();
        self.session.set_params(&loaded.ranges.lookup(member))?;
        self.session.analysis.set_starts(vec![start.clone()]);
        if !self.has_known_goal() {
            self.opened.clear();
        }
        Ok(start)
    }

    /// The start, with its unknowns.
    pub fn heaps(&self) -> Vec<String> {
        let heaps = self.session.loaded.start.iter().flatten().take(self.rules.heaps);
        heaps.map(|term| term.to_string().replace('*', "·").replace('-', "−")).collect()
    }

    /// `S = 22`, or the one start.
    pub fn named(&self, member: &[i64]) -> String {
        let names: Vec<char> = self.session.loaded.ranges.each.iter().map(|range| range.name).collect();
        if names.is_empty() { tuple(&self.heaps()) } else { format!("{} = {}", tuple(&names), tuple(member)) }
    }

    /// `S = 11, 19, 23..45`. A set of many pieces is shown by its ends.
    pub fn listed(&self, members: &Members) -> Text {
        if members.runs().nth(MAX_RUNS).is_none() {
            return members.folded();
        }
        let mut each = members.iter();
        let first = self.named(&each.next().unwrap_or_default());
        let last = tuple(&each.next_back().unwrap_or_default());
        let next: Vec<String> = each.take(MAX_RUNS / 4).map(|member| tuple(&member)).collect();
        say::many_values(format!("{first}, {}, …, {last}", next.join(", ")), members.count())
    }

    pub fn moves(&mut self, position: &[i64]) -> Result<Vec<Successor>> {
        self.session.ask(|analysis| analysis.successors(position))
    }

    pub fn outcome(&mut self, position: &[i64], plies: u64) -> Result<Option<Outcome>> {
        self.session.ask(|analysis| analysis.outcome_within(position, plies))
    }

    /// The move that keeps to `outcome`. Of several that end the game, a teacher would take the one that goes furthest.
    pub fn best_move(&mut self, position: &[i64], outcome: Outcome) -> Result<Option<Successor>> {
        if outcome != (Outcome::Win { plies: 1 }) {
            return self.session.ask(|analysis| analysis.best_move(position, outcome));
        }
        let mut winning = Vec::new();
        for step in self.moves(position)? {
            if self.outcome(&step.position, 0)?.is_some_and(|after| !after.is_win()) {
                winning.push(step);
            }
        }
        Ok(winning.into_iter().max_by_key(|step| self.stride(position, step)))
    }

    /// How many stones `step` adds or takes.
    pub fn stride(&self, from: &[i64], step: &Successor) -> u128 {
        (0..self.rules.heaps).map(|heap| u128::from(from[heap].abs_diff(step.position[heap]))).sum()
    }

    /// `Petya: 22 + 1 = 23; Vanya: 23 · 2 = 46`, where the player numbered `mover` begins.
    pub fn played(&self, from: &[i64], steps: &[Successor], mover: usize) -> Text {
        let players = self.session.players();
        let positions = [from].into_iter().chain(steps.iter().map(|step| &step.position[..]));
        let turns = positions.zip(steps).zip(mover..).map(|((from, step), mover)| {
            players[mover % 2].clone().then(": ").then(arithmetic::worked_out(self.rules, from, step))
        });
        Text::join(&turns.collect::<Vec<_>>(), "; ")
    }

    /// The same, with what the moves come to: `outcome` is that of the last position.
    pub fn concluded(
        &self,
        from: &[i64],
        steps: &[Successor],
        mover: usize,
        outcome: Option<Outcome>,
    ) -> Text {
        let played = self.played(from, steps, mover);
        let Some(outcome) = outcome else { return played };
        played.then(" — ").then(match Class::of(outcome) {
            Some(class) => say::position_of(class.name()),
            None if outcome.is_win() => say::a_loss(),
            None => say::a_win(),
        })
    }

    /// Writes why the start of `member` has `outcome`: the winning move, or an answer to every move.
    pub fn prove(&mut self, member: &[i64], start: &[i64], outcome: Outcome) -> Result<()> {
        self.proof_start = self.lines.len();
        let name = Text::of(self.named(member));
        if !outcome.is_win() {
            self.write(1, name.then(":"));
            return self.answer_every_move(start, outcome, 0, 2);
        }
        let Some(step) = self.best_move(start, outcome)? else { return Ok(()) };
        let after = after_best(outcome, false);
        let play = self.concluded(start, std::slice::from_ref(&step), 0, Some(after));
        self.write(1, if member.is_empty() { play } else { name.then(". ").then(play) });
        self.open(&step.position, after, 1, 2)
    }

    /// Proves that `position` is lost, unless that is known already.
    fn open(&mut self, position: &[i64], loss: Outcome, mover: usize, depth: usize) -> Result<()> {
        if loss.plies() == Some(0) || self.is_classified(position) || self.opened.contains(position) {
            return Ok(());
        }
        if depth > MAX_DEPTH || self.lines.len() - self.proof_start > MAX_PROOF_LINES {
            self.is_abridged = true;
            return Ok(());
        }
        self.opened.insert(position.to_vec());
        self.answer_every_move(position, loss, mover, depth)
    }

    fn answer_every_move(
        &mut self,
        position: &[i64],
        loss: Outcome,
        mover: usize,
        depth: usize,
    ) -> Result<()> {
        let plies = loss.plies().map_or(0, u64::from);
        let moves = self.moves(position)?;
        let is_cut = moves.len() > MAX_REPLIES;
        for step in moves.into_iter().take(MAX_REPLIES) {
            let win =
                self.outcome(&step.position, plies - 1)?.expect("every move from a loss leads to a win");
            let Some(reply) = self.best_move(&step.position, win)? else {
                self.write(depth, self.concluded(position, &[step], mover, Some(win)));
                continue;
            };
            let after = after_best(win, false);
            let reached = reply.position.clone();
            self.write(depth, self.concluded(position, &[step, reply], mover, Some(after)));
            self.open(&reached, after, mover, depth + 1)?;
        }
        if is_cut {
            self.write(depth, say::more_moves());
        }
        Ok(())
    }

    /// Whether `position` is a start of one of the classes that have been found.
    fn is_classified(&self, position: &[i64]) -> bool {
        let loaded = self.session.loaded;
        let value = |name| {
            let mut heaps = loaded.start.iter().flatten().zip(position);
            let (term, size) = heaps.find(|(term, _)| term.unknown == Some(name))?;
            size.checked_sub(term.constant)?.checked_div(term.factor)
        };
        let member: Option<Vec<i64>> = loaded.ranges.each.iter().map(|range| value(range.name)).collect();
        member.is_some_and(|member| {
            self.classes.iter().any(|(_, starts)| starts.contains(&member))
                && Session::start_for(loaded, &member).eq(position.iter().copied())
        })
    }
}
