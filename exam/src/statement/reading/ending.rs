//! Works out when play ends and who wins, from sentences that often say it twice.

use super::{Quoted, spelling};
use crate::catalogue::statement as say;
use crate::shorthand::{HeapMove, Moves, ShorthandRequest};
use crate::statement::Unclear;
use crate::statement::facts::{Case, Condition, Measure, Test, Verdict, agree};

#[derive(Debug, Clone, Default)]
pub struct Ending {
    pub ends: Vec<Quoted<Condition>>,
    pub verdicts: Vec<Quoted<Verdict>>,
    pub is_by_no_move: bool,
}

impl Ending {
    /// `rules` with this ending. Two goals, or an exact one, give several readings, and set `doubt`.
    pub fn readings(
        &self,
        heaps: usize,
        rules: &ShorthandRequest,
        doubt: &mut Option<Unclear>,
    ) -> Result<Vec<ShorthandRequest>, Unclear> {
        let ends = self.ends(heaps)?;
        if let [_, second] = &ends[..] {
            *doubt = Some(second.unclear(say::two_ends()));
        }
        let mut readings = self.ending_at(ends.first(), heaps, rules, doubt)?;
        if let Some(second) = ends.get(1) {
            readings.extend(self.ending_at(Some(second), heaps, rules, doubt)?);
        }
        Ok(readings)
    }

    fn ending_at(
        &self,
        end: Option<&Quoted<Condition>>,
        heaps: usize,
        rules: &ShorthandRequest,
        doubt: &mut Option<Unclear>,
    ) -> Result<Vec<ShorthandRequest>, Unclear> {
        let has_step = |grows| matches!(&rules.moves, Moves::Built(all) if all.iter().flat_map(HeapMove::steps).any(|step| step.grows() == grows));
        let [grows, shrinks] = [true, false].map(has_step);
        let mut rules = rules.clone();
        self.write_winner(end.map(|end| &end.value), heaps, &mut rules)?;
        let Some(end) = end else {
            let is_by_no_move =
                self.is_by_no_move || self.verdicts.iter().any(|verdict| verdict.value.is_about_stuck);
            return if is_by_no_move && !grows { Ok(vec![rules]) } else { Err(say::no_end().into()) };
        };
        let is_out_of_reach = match end.value.tests[..] {
            _ if end.value.measure == Measure::Difference => false,
            [Test::AtLeast(_) | Test::Goal { rises: true, .. }] => !grows,
            [Test::AtMost(_) | Test::Goal { rises: false, .. }] => !shrinks,
            _ => false,
        };
        if is_out_of_reach && (grows || shrinks) {
            return Err(end.unclear(say::out_of_reach()));
        }
        let goal = match end.value.tests[..] {
            [Test::Exactly(goal)] if end.value.measure == Measure::Total => goal,
            _ => return Ok(vec![ended(end, heaps, rules)?]),
        };
        let exact = ShorthandRequest { end: Some(format!("={goal}")), ..rules.clone() };
        if rules.only_to.is_some() {
            return Ok(vec![exact]);
        }
        // A move past the goal may be barred, may end the game, or may leave it going on.
        *doubt = Some(end.unclear(say::past_the_goal()));
        let short = Condition {
            measure: Measure::Total,
            tests: vec![if grows { Test::AtMost(goal) } else { Test::AtLeast(goal) }],
        };
        let barred = ShorthandRequest { only_to: spelling::of_condition(&short, heaps), ..exact.clone() };
        let passed =
            ShorthandRequest { end: Some(format!("{}={goal}", if grows { '>' } else { '<' })), ..rules };
        Ok(vec![exact, barred, passed])
    }

    /// The one condition that every mention of the end agrees on, or two that differ only in their goal.
    pub fn ends(&self, heaps: usize) -> Result<Vec<Quoted<Condition>>, Unclear> {
        let reached =
            self.verdicts.iter().filter_map(|verdict| Some(verdict.with(verdict.value.reached.clone()?)));
        let mut mentions = self.ends.iter().cloned().chain(reached).map(|mut mention| {
            mention.value = plain(mention.value, heaps);
            mention
        });
        let Some(mut end) = mentions.next() else { return Ok(Vec::new()) };
        let mut rival = None;
        for mention in mentions {
            let Condition { measure, tests } = &mention.value;
            if end.value.measure == Measure::Unsaid {
                end.value.measure = *measure;
            }
            // «Первым получивший 78» repeats «не менее 78».
            let is_same_bound = matches!(
                (&end.value.tests[..], &tests[..]),
                ([Test::AtLeast(bound) | Test::AtMost(bound)], [Test::Exactly(named)]) if bound == named
            );
            let is_same = *tests == end.value.tests || is_same_bound;
            let is_other_goal = matches!(
                (&end.value.tests[..], &tests[..]),
                ([Test::AtLeast(_)], [Test::AtLeast(_)]) | ([Test::AtMost(_)], [Test::AtMost(_)])
            );
            if ![Measure::Unsaid, end.value.measure].contains(measure)
                || !is_same && (!is_other_goal || rival.is_some())
            {
                return Err(mention.unclear(say::two_ends()));
            }
            if !is_same {
                rival = Some(mention);
            }
        }
        if let Some(rival) = &mut rival {
            rival.value.measure = end.value.measure;
        }
        Ok([end].into_iter().chain(rival).collect())
    }

    fn write_winner(
        &self,
        end: Option<&Condition>,
        heaps: usize,
        rules: &mut ShorthandRequest,
    ) -> Result<(), Unclear> {
        let mut always = None;
        // Where the last mover loses, and whether the text has said so, beyond saying where they win.
        let mut losing: Option<Condition> = None;
        let mut is_loss_stated = false;
        let mut last_case = None;
        let mut last_verb = None;
        for verdict in &self.verdicts {
            let wins = verdict.value.last_mover_wins;
            let verb_before = std::mem::replace(&mut last_verb, verdict.value.says_wins);
            let fits = match &verdict.value.case {
                _ if verdict.value.says_wins.is_none() && verb_before != Some(true) => None,
                _ if verdict.value.is_about_stuck && !wins && end.is_some() => None,
                Case::Always => agree(&mut always, wins),
                Case::Otherwise => last_case.take().filter(|won| *won != wins).map(|_| is_loss_stated = true),
                Case::When(condition) => match end.and_then(|end| beyond(condition, end, heaps)) {
                    Some(condition) if condition.tests.is_empty() => agree(&mut always, wins),
                    condition => {
                        last_case = Some(wins);
                        is_loss_stated |= !wins;
                        let lost = if wins { condition.and_then(|won| won.negated()) } else { condition };
                        lost.and_then(|lost| agree(&mut losing, lost))
                    }
                },
            };
            fits.filter(|()| losing.is_none() || always != Some(false))
                .ok_or_else(|| verdict.unclear(say::who_wins()))?;
        }
        rules.last_mover_loses = always == Some(false);
        let Some((losing, last)) = losing.zip(self.verdicts.last()) else { return Ok(()) };
        match losing.tests[..] {
            _ if !is_loss_stated => return Err(last.unclear(say::who_wins())),
            [Test::AtLeast(least)]
                if losing.measure == Measure::Total && u32::try_from(least - 1).is_ok() =>
            {
                rules.lose_above = u32::try_from(least - 1).ok();
            }
            _ => {
                rules.lose_if = Some(
                    spelling::of_condition(&losing, heaps).ok_or_else(|| last.unclear(say::which_heap()))?,
                )
            }
        }
        Ok(())
    }
}

/// One form for conditions that mean the same.
fn plain(mut condition: Condition, heaps: usize) -> Condition {
    if condition.tests == [Test::Exactly(0)] {
        condition.tests = vec![Test::AtMost(0)];
    }
    condition.measure = match (condition.measure, &condition.tests[..]) {
        (Measure::Unsaid | Measure::Any, _) if heaps == 1 => Measure::Total,
        (Measure::Larger, [Test::AtLeast(_)]) | (Measure::Smaller, [Test::AtMost(_)]) => Measure::Any,
        (measure, _) => measure,
    };
    condition
}

/// What `condition` asks of a finished game, beyond its being finished.
fn beyond(condition: &Condition, end: &Condition, heaps: usize) -> Option<Condition> {
    let mut condition = plain(condition.clone(), heaps);
    if condition.measure == Measure::Unsaid {
        condition.measure = Some(end.measure).filter(|&measure| measure == Measure::Total)?;
    }
    if condition.measure == end.measure {
        condition.tests.retain(|test| !end.tests.contains(test));
    }
    Some(condition)
}

fn ended(
    end: &Quoted<Condition>,
    heaps: usize,
    mut rules: ShorthandRequest,
) -> Result<ShorthandRequest, Unclear> {
    let prefix = match end.value.measure {
        Measure::Total => Some(""),
        Measure::Any => Some("any"),
        Measure::Product if heaps > 1 => Some("product"),
        _ => None,
    };
    match (prefix, &end.value.tests[..]) {
        (Some(prefix), [Test::AtLeast(least)]) => rules.end = Some(format!("{prefix}>={least}")),
        (Some(prefix), [Test::AtMost(most)]) => rules.end = Some(format!("{prefix}<={most}")),
        (Some(prefix), &[goal @ Test::Goal { .. }]) => rules.end = Some(spelling::of_test(goal, prefix)),
        (_, [Test::Exactly(_)] | [_, _, ..]) => return Err(end.unclear(say::past_the_goal())),
        _ => {
            rules.end_if = Some(
                spelling::of_condition(&end.value, heaps).ok_or_else(|| end.unclear(say::which_heap()))?,
            )
        }
    }
    Ok(rules)
}
