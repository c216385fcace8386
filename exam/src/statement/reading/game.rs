//! Gathers the rules of a text into shorthand.

use super::ending::Ending;
use super::offers::Offers;
use super::sections::Said;
use super::{Quoted, spelling};
use crate::catalogue::statement as say;
use crate::shorthand::{Moves, Rounding, Scale, Step, Target};
use crate::statement::facts::{Condition, Fact, Measure, Place, Rule, Test, agree};
use crate::statement::{Story, Unclear};
use crate::{ShorthandRequest, Whose};

#[derive(Debug, Clone)]
pub struct Game {
    pub heaps: usize,
    /// Who begins, by their place among the names.
    pub first: usize,
    /// Where the text leaves a rule open, there is one reading for each way to settle it.
    pub readings: Vec<ShorthandRequest>,
    /// What was left open. It is a problem only if the readings give different answers.
    pub doubt: Option<Unclear>,
    /// Whether the readings are those of a text that contradicts itself. It then has no one answer, even if they agree.
    pub is_contradictory: bool,
    pub story: Story,
}

impl Game {
    pub fn is_same(&self, other: &Self) -> bool {
        self.heaps == other.heaps
            && self.first == other.first
            && self.readings == other.readings
            && self.story.counts_losing_move == other.story.counts_losing_move
    }
}

/// The rules so far.
#[derive(Debug, Clone, Default)]
pub struct Draft {
    pub heaps: Option<usize>,
    first: Option<usize>,
    story: Story,
    offers: Offers,
    /// Whether the last rule was part of a list of moves, so that one more move goes on with it.
    is_listing: bool,
    has_list: bool,
    no_repeat: Option<Whose>,
    only_to: Vec<Quoted<Condition>>,
    ending: Ending,
    /// Rules that add nothing if the others were read rightly.
    remarks: Vec<Quoted<Rule>>,
}

impl Draft {
    /// Takes in the rules among `said`, and gives those that do not fit with the ones before them.
    pub fn take_all(&mut self, said: &[Said]) -> Vec<Unclear> {
        let mut problems = Vec::new();
        for said in said {
            if let Fact::Rule(rule) = &said.value
                && self.take(&said.with(rule.clone())).is_none()
            {
                problems.push(said.unclear(say::does_not_fit()));
            }
        }
        problems.dedup_by(|next, last| next.sentence == last.sentence);
        self.is_listing = false;
        problems
    }

    fn take(&mut self, rule: &Quoted<Rule>) -> Option<()> {
        let was_listing = std::mem::take(&mut self.is_listing);
        match rule.value.clone() {
            Rule::Heaps(count) => agree(&mut self.heaps, count)?,
            Rule::Begins(player) => agree(&mut self.first, player)?,
            Rule::Moves if !std::mem::replace(&mut self.has_list, true) => self.is_listing = true,
            Rule::MoreMoves if !self.offers.listed.is_empty() => self.is_listing = true,
            Rule::Move(value) if was_listing => {
                self.offers.add(rule.with(value));
                self.is_listing = true;
            }
            Rule::Branch(value) if was_listing || value.is_permitted || value.is_forced => {
                self.offers.add_branch(rule.with(value))?;
                self.is_listing = true;
            }
            Rule::Moves | Rule::MoreMoves | Rule::Move(_) | Rule::Branch(_) => return None,
            Rule::OnlyIf(step, condition) => self.offers.restrict(step, &condition)?,
            Rule::Players => {}
            Rule::Plane => self.story.is_on_a_plane = true,
            Rule::Rounding(note) => {
                self.is_listing = was_listing;
                self.offers.round(note)?;
            }
            Rule::NoRepeat(whose) => agree(&mut self.no_repeat, whose)?,
            Rule::OnlyTo(value) => self.only_to.push(rule.with(value)),
            Rule::End(value) => self.ending.ends.push(rule.with(value)),
            Rule::Verdict(value) => self.ending.verdicts.push(rule.with(value)),
            Rule::EndsWhenStuck => self.ending.is_by_no_move = true,
            Rule::Counted => self.story.counts_losing_move = true,
            _ => self.remarks.push(rule.clone()),
        }
        Some(())
    }

    /// As much of the game as is clear. What is not goes to `problems`.
    pub fn game(&self, heaps: Option<usize>, usual_first: usize, problems: &mut Vec<Unclear>) -> Game {
        problems.extend(self.offers.listed.is_empty().then(|| say::no_moves().into()));
        problems.extend((heaps.is_none() && !self.offers.listed.is_empty()).then(|| say::no_start().into()));
        let heaps = heaps.unwrap_or(if self.speaks_of_several_heaps() { 2 } else { 1 });
        problems.extend(self.unclear_target());
        problems.extend(
            self.remarks
                .iter()
                .filter(|remark| !self.bears_out(&remark.value))
                .map(|remark| remark.unclear(say::does_not_fit())),
        );
        problems.extend(self.off_the_plane());
        let mut doubt =
            self.offers.with(|effect| effect.lacks_rounding).map(|offer| offer.unclear(say::no_rounding()));
        let roundings = [Rounding::Down, Rounding::Up, Rounding::Exact];
        let mut readings = Vec::new();
        for &rounding in &roundings[..if doubt.is_some() { roundings.len() } else { 1 }] {
            let rules = self.rules(heaps, rounding, problems);
            match self.ending.readings(heaps, &rules, &mut doubt) {
                Ok(ended) => readings.extend(ended),
                Err(problem) => {
                    problems.extend((!self.offers.listed.is_empty()).then_some(problem));
                    readings.push(rules);
                }
            }
            if !problems.is_empty() {
                break;
            }
        }
        problems.dedup_by(|next, last| next.sentence.is_some() && next.sentence == last.sentence);
        Game {
            heaps,
            first: self.first.unwrap_or(usual_first),
            readings,
            doubt,
            is_contradictory: self.ending.ends(heaps).is_ok_and(|ends| ends.len() > 1),
            story: self.story.clone(),
        }
    }

    /// Takes out of a refused game what only one of its readings says, so that no guess is offered as read.
    pub fn keep_only_what_was_read(&self, game: &mut Game) {
        game.readings.truncate(1);
        let rules = &mut game.readings[0];
        let moves = self.offers.as_far_as_read(game.heaps);
        rules.moves = if moves.is_empty() { Moves::default() } else { moves.into() };
        // «Первым получивший 46» only repeats an ending, and may stand for «не менее 46».
        rules.end.take_if(|end| self.ending.ends.is_empty() && end.starts_with('='));
    }

    fn speaks_of_several_heaps(&self) -> bool {
        let reached = self.ending.verdicts.iter().filter_map(|verdict| verdict.value.reached.as_ref());
        let mut ends = self.ending.ends.iter().map(|end| &end.value).chain(reached);
        ends.any(|end| end.measure != Measure::Unsaid)
            || self.offers.effects().any(|effect| effect.place != Place::Unsaid)
    }

    /// All but the ending, with `rounding` for the divisions that have none.
    fn rules(&self, heaps: usize, rounding: Rounding, problems: &mut Vec<Unclear>) -> ShorthandRequest {
        let moves = Moves::Built(self.offers.moves(heaps, rounding, problems));
        let mut rules = ShorthandRequest { moves, no_repeat: self.no_repeat, ..ShorthandRequest::default() };
        let mut limits = Vec::new();
        for limit in &self.only_to {
            match spelling::of_condition(&limit.value, heaps) {
                Some(spelled) => limits.push(spelled),
                None => problems.push(limit.unclear(say::which_heap())),
            }
        }
        limits.dedup();
        rules.only_to = (!limits.is_empty()).then(|| limits.join(" && "));
        rules
    }

    /// A heap cannot fall below 0, as a coordinate can.
    fn off_the_plane(&self) -> Option<Unclear> {
        let falling = self.offers.with(|effect| self.story.is_on_a_plane && !effect.step.grows())?;
        Some(falling.unclear(say::negative_coordinates()))
    }

    fn unclear_target(&self) -> Option<Unclear> {
        let aimed_at = |place| self.offers.with(|effect| effect.place == place);
        // After «в меньшую кучу», a bare «в куче» may be that heap or any.
        let names_a_heap = self
            .offers
            .effects()
            .any(|effect| !matches!(effect.place, Place::Unsaid | Place::One(Target::Any)));
        let is_level_known = self.remarks.iter().any(|remark| matches!(remark.value, Rule::WhenLevel { .. }))
            || self.ending.ends.iter().any(|end| end.value.tests == [Test::Level]);
        match (aimed_at(Place::Unsaid), aimed_at(Place::One(Target::Smaller))) {
            (Some(listed), _) if names_a_heap => Some(listed.unclear(say::which_heap())),
            (_, Some(listed)) if !is_level_known => Some(listed.unclear(say::level_heaps())),
            _ => None,
        }
    }

    fn bears_out(&self, remark: &Rule) -> bool {
        match remark {
            Rule::MayRepeat(whose) => self.no_repeat != Some(*whose),
            Rule::StartsUnfinished(test) => {
                self.heaps == Some(1) && self.ending.ends.iter().any(|end| end.value.tests == [*test])
            }
            Rule::OnlyGrows(grows) => self.offers.effects().all(|effect| effect.step.grows() == *grows),
            Rule::LeaveLarger => {
                self.offers.effects().all(|effect| effect.place == Place::One(Target::Smaller))
            }
            // In shorthand, each of two equal heaps is the larger and neither is the smaller.
            Rule::WhenLevel { offers, banned } => {
                let allowed =
                    self.offers.effects().filter(|effect| effect.place != Place::One(Target::Smaller));
                let allowed: Vec<Step> = allowed.map(|effect| effect.step).collect();
                let is_banned = |step: &Step| matches!(*step, Step::Scale(Scale { times, over: 1, .. }) if Some(times) == *banned);
                let effects = offers.iter().flat_map(|offer| &offer.effects);
                effects.clone().map(|effect| &effect.step).eq(&allowed)
                    && effects
                        .clone()
                        .all(|effect| matches!(effect.place, Place::Unsaid | Place::One(Target::Any)))
                    && !allowed.iter().any(is_banned)
            }
            _ => false,
        }
    }
}
