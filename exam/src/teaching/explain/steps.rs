//! One step backwards from the goal: which starts are of a class, why, and why no others are.

use super::arithmetic;
use super::board::Board;
use super::class::Class;
use crate::catalogue::or;
use crate::catalogue::teaching as say;
use crate::exam::Members;
use crate::shorthand::Measure;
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

/// Why some moves end the game from one start, and not from the next further off.
struct Bound {
    /// Each position on the way, in terms of the unknown.
    positions: Vec<String>,
    condition: Text,
    /// The sum that solves it.
    sum: Option<Text>,
    /// `S ≥ 35`.
    solution: String,
}

impl Board<'_, '_> {
    /// Finds the `starts` of `class`. If they are many, those among `asked` are the examples.
    pub fn find(&mut self, class: Class, starts: &Members, asked: &[Vec<i64>]) -> Result<()> {
        // With one heap and no memory of moves, every position is a start.
        let are_all_starts = self.rules.heaps == 1 && self.rules.no_repeat.is_none();
        if class == Class(0) && starts.is_empty() && are_all_starts {
            return Ok(());
        }
        let ends_only_by_winning = class == Class::WINS_IN_ONE && self.classes.is_empty();
        self.say(say::seek(class.name(), class.meaning(self.rules.is_normal_play() || ends_only_by_winning)));
        let is_shown = match class {
            Class::WINS_IN_ONE => self.state_bound(starts, 1)?,
            Class::WINS_IN_TWO if !are_all_starts => self.search_the_border()?,
            _ => false,
        };
        if class.is_winning() && starts.count() > FEW && !is_shown {
            self.list_serving_moves(starts, Class(class.0 - 1))?;
        }
        let is_named = |member: &&Vec<i64>| class != Class::WINS_IN_ONE && starts.contains(member);
        let mut examples: Vec<Vec<i64>> = asked.iter().filter(is_named).cloned().collect();
        if starts.count() <= FEW {
            examples = starts.iter().collect();
        } else if examples.is_empty() {
            examples.extend(starts.iter().next().into_iter().chain(starts.iter().next_back()));
        }
        self.is_abridged = !class.is_winning() && starts.count() > FEW;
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
        if starts.is_empty() && !are_all_starts && class.0 > 1 && !class.is_winning() {
            closing.push(say::may_arise(class.name()));
        }
        self.say(Text::join(&closing, " "));
        Ok(())
    }

    /// Says which move leads to `target` from which of `starts`.
    pub fn list_serving_moves(&mut self, starts: &Members, target: Class) -> Result<()> {
        let candidates = self.moves_to(starts.iter().take(MAX_SORTED + 1).collect(), target)?;
        for (step, served) in fewest(candidates) {
            self.write(1, say::move_serves(step, self.listed(&Members::of(&starts.ranges, &served))));
        }
        Ok(())
    }

    /// Shows how the positions L1 that are no starts are found: for each first move, beside where it leads to W1.
    /// Gives whether it has.
    fn search_the_border(&mut self) -> Result<bool> {
        let ranges = &self.session.loaded.ranges;
        let members = self.starts()?;
        let won = self.moves_to(members.clone(), Class::WINS_IN_ONE)?;
        let lost = self.moves_to(members, Class::LOSES_IN_ONE)?;
        if ranges.each.len() != 1 || won.is_empty() || won.len() > 2 * MAX_SERVING {
            return Ok(false);
        }
        self.say(say::border(Class::LOSES_IN_ONE.name(), Class::WINS_IN_ONE.name()));
        let mut steps: Vec<&String> = won.iter().chain(&lost).map(|(step, _)| step).collect();
        steps.sort_by_key(|step| (lost.iter().all(|(other, _)| other != *step), *step));
        steps.dedup();
        for step in steps {
            let served = |moves: &[Serving]| {
                let own = moves.iter().find(|(other, _)| other == step);
                Members::of(ranges, own.map_or(&[], |(_, served)| served))
            };
            let mut parts = Vec::new();
            if let Some(bound) = self.bound(&served(&won), 2, Some(step))? {
                parts.push(say::is_class_if(Class::WINS_IN_ONE.name(), bound.condition, bound.solution));
            } else {
                parts.push(self.class_at(Class::WINS_IN_ONE, &served(&won)));
            }
            parts.push(self.class_at(Class::LOSES_IN_ONE, &served(&lost)));
            self.write(1, say::after_the_move(step, Text::join(&parts, "; ")));
        }
        Ok(true)
    }

    fn class_at(&self, class: Class, starts: &Members) -> Text {
        if starts.is_empty() {
            say::is_never(class.name())
        } else {
            say::is_class_at(class.name(), self.listed(starts))
        }
    }

    /// There are none if they are too many to go through.
    fn starts(&self) -> Result<Vec<Vec<i64>>> {
        let ranges = &self.session.loaded.ranges;
        let count = Some(ranges.count(None)?).filter(|&count| count <= MAX_SORTED as u64).unwrap_or(0);
        Ok((0..count)
            .map(|number| ranges.combination(number))
            .filter(|member| ranges.allows(member))
            .collect())
    }

    /// Why the starts that have no class so far are not of the losing `class` either.
    fn escapes(&mut self, class: Class) -> Result<Option<Text>> {
        let ranges = &self.session.loaded.ranges;
        let mut unmarked = self.starts()?;
        unmarked.retain(|member| self.classes.iter().all(|(_, starts)| !starts.contains(member)));
        let holds_out = |outcome: Option<Outcome>| outcome.is_none_or(|outcome| !outcome.is_win());
        let serving = fewest(self.moves_where(unmarked, class.0, &holds_out)?);
        let steps: Vec<String> = serving.into_iter().map(|(step, _)| step).collect();
        // A shrinking heap may start beyond what was searched, where a move that has a condition may be missing.
        let holds_beyond = self.rules.grows() || self.rules.is_monotone();
        let limit = if holds_beyond { String::new() } else { format!(" ({ranges})") };
        let kind = if class == Class(0) { say::that_is_safe() } else { say::that_holds_out() };
        Ok((!steps.is_empty()).then(|| say::escapes(limit, kind, Text::list(&steps, or()))))
    }

    /// Each move that takes some of `members` to a position of `class`. A game that it ends is as good as L0.
    fn moves_to(&mut self, members: Vec<Vec<i64>>, class: Class) -> Result<Vec<Serving>> {
        let class_of = |outcome: Outcome| Class::of(outcome).or((!outcome.is_win()).then_some(Class(0)));
        self.moves_where(members, class.plies(), &|outcome| outcome.and_then(class_of) == Some(class))
    }

    /// The same for positions whose outcome within `plies` `is_wanted`. There are none if there are too many to try.
    fn moves_where(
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
                    let name = tuple(&arithmetic::after(self.rules, &heaps, &start, &step));
                    match candidates.iter_mut().find(|(known, _)| *known == name) {
                        Some((_, served)) if served.last() == Some(&member) => {}
                        Some((_, served)) => served.push(member.clone()),
                        None => candidates.push((name, vec![member.clone()])),
                    }
                }
            }
        }
        Ok(candidates)
    }

    /// If `starts` reach as far from the goal as the strongest game of so many `plies` allows, says so with an
    /// inequality. Gives whether it has.
    pub fn state_bound(&mut self, starts: &Members, plies: usize) -> Result<bool> {
        let Some(Bound { positions, condition, sum, solution }) = self.bound(starts, plies, None)? else {
            return Ok(false);
        };
        let opening = match plies {
            1 => say::strongest_move(&positions[1], condition),
            _ => say::quickest_game(positions.join(" → "), condition),
        };
        let solving = sum.map_or_else(|| say::that_means(&solution), |sum| say::since(sum, &solution));
        self.say(opening.then(" ").then(solving));
        Ok(true)
    }

    /// That inequality. With `first`, the game must begin with that move.
    fn bound(&mut self, starts: &Members, plies: usize, first: Option<&str>) -> Result<Option<Bound>> {
        let ranges = &self.session.loaded.ranges;
        let ([unknown], Some(end)) = (&ranges.each[..], self.rules.end) else { return Ok(None) };
        let ends = starts.iter().next().zip(starts.iter().next_back());
        let (farthest, nearest, outwards, sign) = match (end.relation, ends) {
            (Relation::AtLeast | Relation::Above, Some((least, most))) => (least, most, -1, '≥'),
            (Relation::AtMost | Relation::Below, Some((least, most))) => (most, least, 1, '≤'),
            _ => return Ok(None),
        };
        let is_simple = self.rules.is_monotone() && self.has_known_goal() && starts.runs().count() == 1;
        // The bound must be the game's, and not the range's.
        let beyond = farthest[0].saturating_add(outwards);
        if !is_simple || !(unknown.min..=unknown.max).contains(&beyond) || !ranges.conditions.is_empty() {
            return Ok(None);
        }
        let start = self.begin(&farthest)?;
        let Some(game) = self.quickest_game(&start, plies, first)? else { return Ok(None) };
        // The moves must be possible all the way to the goal, and fall short from one stone further.
        let is_possible = self.replay(&nearest, &game[..1])?.is_some();
        let Some(short) = self.replay(&[beyond], &game)?.filter(|_| is_possible) else { return Ok(None) };
        if self.outcome(&short, 0)?.is_some() {
            return Ok(None);
        }

        let mut heaps = self.heaps();
        let mut positions = vec![tuple(&heaps)];
        let mut from = &start;
        for step in &game {
            heaps = arithmetic::after(self.rules, &heaps, from, step);
            positions.push(tuple(&heaps));
            from = &step.position;
        }
        let moved = self.rules.actions[game[plies - 1].choice].parts[0].heap;
        let mut measure = arithmetic::measure(&end, &heaps, moved);
        let mut sum = None;
        let is_squared = end.measure == Measure::Product && measure.matches(unknown.name).count() > 1;
        if !measure.contains([':', '/']) && !is_squared {
            let [reached, missed] =
                [from, &short].map(|it| arithmetic::measured(&end, &it[..heaps.len()], moved));
            let factor = (missed - reached) * i128::from(outwards);
            let constant = reached - factor * i128::from(farthest[0]);
            measure = arithmetic::linear(factor, unknown.name, constant);
            sum = arithmetic::solved(factor, constant, end.goal.constant);
        }
        let solution = format!("{} {sign} {}", unknown.name, farthest[0]);
        Ok(Some(Bound { positions, condition: arithmetic::compared(&measure, &end), sum, solution }))
    }

    /// A game of one or two `plies` that ends with the winner's strongest move, and begins with `first` if that is given.
    pub fn quickest_game(
        &mut self,
        start: &[i64],
        plies: usize,
        first: Option<&str>,
    ) -> Result<Option<Vec<Successor>>> {
        let at_once = Outcome::Win { plies: 1 };
        if plies == 1 {
            return Ok(self.best_move(start, at_once)?.map(|step| vec![step]));
        }
        let mut moves = self.moves(start)?;
        let spelled = |step: &Successor| tuple(&arithmetic::after(self.rules, &self.heaps(), start, step));
        moves.retain(|step| first.is_none_or(|first| spelled(step) == first));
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

/// A few of the `candidates` that serve all their starts. There are none if that takes too many.
fn fewest(mut candidates: Vec<Serving>) -> Vec<Serving> {
    let mut chosen = Vec::new();
    while let Some(best) = candidates.iter().rev().max_by_key(|(_, served)| served.len()).cloned() {
        for (_, served) in &mut candidates {
            served.retain(|member| best.1.binary_search(member).is_err());
        }
        candidates.retain(|(_, served)| !served.is_empty());
        chosen.push(best);
    }
    if chosen.len() > MAX_SERVING { Vec::new() } else { chosen }
}
