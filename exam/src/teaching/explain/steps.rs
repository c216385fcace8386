//! One step backwards from the goal: which starts are of a class, why, and why no others are.

use super::arithmetic::{self, Heap};
use super::board::Board;
use super::class::Class;
use crate::catalogue::or;
use crate::catalogue::teaching as say;
use crate::exam::Members;
use foregone_engine::Outcome;
use foregone_workbench::analysis::Successor;
use foregone_workbench::input::Relation;
use foregone_workbench::session::tuple;
use foregone_workbench::{Result, Text};

/// So few starts are all proved one by one.
const FEW: u64 = 4;
/// The most starts that are sorted by the move that serves them, and the most such moves.
const MAX_SORTED: usize = 2000;
const MAX_SERVING: usize = 6;

/// A move, and the starts that it serves.
type Serving = (String, Vec<Vec<i64>>);

impl Board<'_, '_> {
    /// Finds the `starts` of `class`. If they are many, those among `asked` are the examples.
    pub fn find(&mut self, class: Class, starts: &Members, asked: &[Vec<i64>]) -> Result<()> {
        self.say(say::seek(class.name(), class.meaning(self.rules.is_normal_play())));
        let summary = starts.summary();
        let is_bounded = class == Class::WINS_IN_ONE && self.state_bound(starts, 1)?;
        if class.is_winning() && summary.count > FEW && !is_bounded {
            self.list_serving_moves(starts, Class(class.0 - 1))?;
        }
        let mut examples: Vec<Vec<i64>> =
            asked.iter().filter(|member| starts.contains(member)).cloned().collect();
        if summary.count <= FEW {
            examples = starts.iter().collect();
        } else if examples.is_empty() {
            examples.extend(starts.iter().next().into_iter().chain(starts.iter().next_back()));
        }
        self.is_abridged = !class.is_winning() && summary.count > FEW;
        for member in &examples {
            let start = self.begin(member)?;
            let outcome = self.outcome(&start, class.plies())?.expect("a start of a class is decided");
            self.prove(member, &start, outcome)?;
        }
        self.classes.push((class, starts.clone()));
        let mut closing = Vec::from_iter(self.is_abridged.then(say::rest_likewise));
        if !class.is_winning() {
            closing.extend(self.escapes(class)?);
        }
        closing.push(match starts.is_empty() {
            true => say::class_is_empty(class.name()),
            false => say::class_is(class.name(), self.listed(starts)),
        });
        if starts.is_empty() && self.rules.heaps > 1 && class.0 > 1 && !class.is_winning() {
            closing.push(say::may_arise(class.name()));
        }
        self.say(Text::join(&closing, " "));
        Ok(())
    }

    /// Says which move leads to `target` from which of `starts`.
    pub fn list_serving_moves(&mut self, starts: &Members, target: Class) -> Result<()> {
        let ranges = &self.session.loaded.ranges;
        // A game that the move ends is as good as L0.
        let is_target = |outcome: Option<Outcome>| {
            outcome.is_some_and(|outcome| {
                Class::of(outcome).or((!outcome.is_win()).then_some(Class(0))) == Some(target)
            })
        };
        let members = starts.iter().take(MAX_SORTED + 1).collect();
        for (step, served) in self.serving(members, target.plies(), &is_target)? {
            self.write(1, say::move_serves(step, self.listed(&Members::of(ranges, &served))));
        }
        Ok(())
    }

    /// Why the starts that have no class so far are not of the losing `class` either.
    fn escapes(&mut self, class: Class) -> Result<Option<Text>> {
        let ranges = &self.session.loaded.ranges;
        let count = ranges.count(None)?;
        if count > MAX_SORTED as u64 {
            return Ok(None);
        }
        let is_open = |member: &Vec<i64>| {
            ranges.allows(member) && self.classes.iter().all(|(_, starts)| !starts.contains(member))
        };
        let others = (0..count).map(|number| ranges.combination(number)).filter(is_open).collect();
        let serving =
            self.serving(others, class.0, &|outcome| outcome.is_none_or(|outcome| !outcome.is_win()))?;
        let steps: Vec<String> = serving.into_iter().map(|(step, _)| step).collect();
        // A shrinking heap may start beyond what was searched, where a move that has a condition may be missing.
        let holds_beyond = self.rules.grows() || self.rules.is_monotone();
        let limit = if holds_beyond { String::new() } else { format!(" ({ranges})") };
        let kind = if class == Class(0) { say::that_is_safe() } else { say::that_holds_out() };
        Ok((!steps.is_empty()).then(|| say::escapes(limit, kind, Text::list(&steps, or()))))
    }

    /// A few moves, one of which takes each of `members` to a position whose outcome within `plies` `is_wanted`.
    /// There are none if that takes too many.
    fn serving(
        &mut self,
        members: Vec<Vec<i64>>,
        plies: u64,
        is_wanted: &dyn Fn(Option<Outcome>) -> bool,
    ) -> Result<Vec<Serving>> {
        if members.len() > MAX_SORTED {
            return Ok(Vec::new());
        }
        let heaps = self.heaps();
        let mut candidates: Vec<Serving> = Vec::new();
        for member in members {
            let start = self.begin(&member)?;
            let moves = self.moves(&start)?;
            if moves.len() > MAX_SERVING * MAX_SERVING {
                return Ok(Vec::new());
            }
            for step in moves {
                if is_wanted(self.outcome(&step.position, plies)?) {
                    let name = arithmetic::spelled(self.rules, &heaps, &start, &step);
                    match candidates.iter_mut().find(|(known, _)| *known == name) {
                        Some((_, served)) if served.last() == Some(&member) => {}
                        Some((_, served)) => served.push(member.clone()),
                        None => candidates.push((name, vec![member.clone()])),
                    }
                }
            }
        }
        let mut chosen = Vec::new();
        while let Some(best) = candidates.iter().rev().max_by_key(|(_, served)| served.len()).cloned() {
            for (_, served) in &mut candidates {
                served.retain(|member| best.1.binary_search(member).is_err());
            }
            candidates.retain(|(_, served)| !served.is_empty());
            chosen.push(best);
        }
        Ok(if chosen.len() > MAX_SERVING { Vec::new() } else { chosen })
    }

    /// If `starts` reach as far from the goal as the strongest game of so many `plies` allows, says so with an
    /// inequality. Gives whether it has.
    pub fn state_bound(&mut self, starts: &Members, plies: usize) -> Result<bool> {
        let ([unknown], Some(end)) = (&self.session.loaded.ranges.each[..], self.rules.end) else {
            return Ok(false);
        };
        let (farthest, outwards, sign) = match end.relation {
            Relation::AtLeast | Relation::Above => (starts.iter().next(), -1, '≥'),
            Relation::AtMost | Relation::Below => (starts.iter().next_back(), 1, '≤'),
            Relation::Equal => return Ok(false),
        };
        let is_simple = self.rules.is_monotone() && self.has_known_goal() && starts.runs().count() == 1;
        let Some(farthest) = farthest.filter(|_| is_simple) else { return Ok(false) };
        // The bound must be the game's, and not the range's.
        let beyond = farthest[0].saturating_add(outwards);
        if !(unknown.min..=unknown.max).contains(&beyond) || !self.session.loaded.ranges.conditions.is_empty()
        {
            return Ok(false);
        }
        let start = self.begin(&farthest)?;
        let Some(game) = self.quickest_game(&start, plies)? else { return Ok(false) };

        let mut heaps = self.heaps();
        let mut from = &start;
        let mut positions = vec![tuple(&heaps)];
        for step in &game {
            let Some(next) = arithmetic::after(self.rules, &heaps, from, step) else { return Ok(false) };
            heaps = next;
            positions.push(tuple(&heaps));
            from = &step.position;
        }
        let moved = self.rules.actions[game[plies - 1].choice].parts[0].heap;
        let Some(measure) = Heap::measure(&heaps, &end, moved) else { return Ok(false) };
        // The moves must be possible all the way to the goal, and fall short from one stone further.
        let nearest = farthest[0] - outwards * (starts.summary().count as i64 - 1);
        let is_possible = self.replay(&[nearest], &game[..1])?.is_some();
        let Some(short) = self.replay(&[beyond], &game)?.filter(|_| is_possible) else { return Ok(false) };
        if self.outcome(&short, 0)?.is_some() {
            return Ok(false);
        }
        let condition = measure.compared(&end);
        let opening = match &game[..] {
            [only] => {
                say::strongest_move(arithmetic::spelled(self.rules, &self.heaps(), &start, only), condition)
            }
            _ => say::quickest_game(positions.join(" → "), condition),
        };
        let bound = format!("{} {sign} {}", unknown.name, farthest[0]);
        let solving = measure
            .solved(end.goal.constant)
            .map_or_else(|| say::that_means(&bound), |sum| say::since(sum, &bound));
        self.say(opening.then(" ").then(solving));
        Ok(true)
    }

    /// A game of one or two `plies` that ends with the winner's strongest move.
    pub fn quickest_game(&mut self, start: &[i64], plies: usize) -> Result<Option<Vec<Successor>>> {
        let at_once = Outcome::Win { plies: 1 };
        if plies == 1 {
            return Ok(self.best_move(start, at_once)?.map(|step| vec![step]));
        }
        let mut moves = self.moves(start)?;
        moves.sort_by_key(|step| std::cmp::Reverse(self.stride(start, step)));
        for step in moves {
            if let Some(finish) = self.best_move(&step.position, at_once)? {
                return Ok(Some(vec![step, finish]));
            }
        }
        Ok(None)
    }

    /// Where the moves of `game` lead from the start of `member`, if they can be made there.
    fn replay(&mut self, member: &[i64], game: &[Successor]) -> Result<Option<Vec<i64>>> {
        let mut position = self.begin(member)?;
        for made in game {
            let is_same = |step: &Successor| step.choice == made.choice && step.binders == made.binders;
            let Some(step) = self.moves(&position)?.into_iter().find(is_same) else { return Ok(None) };
            position = step.position;
        }
        Ok(Some(position))
    }
}
