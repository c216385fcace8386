//! Loads a game in shorthand: works out its starts and their ranges, and writes the description for them.

use super::{Domain, Shorthand, ShorthandRequest, USUAL_UP_TO};
use crate::catalogue as say;
use foregone_engine::model::layout::IntType;
use foregone_rules::check::Purpose;
use foregone_workbench::error::{Result, in_flag, refusal, usage};
use foregone_workbench::input::{self, Ranges, Template, Term, Unknowns};
use foregone_workbench::load::{Description, Loaded, Needs, Scope, Setting, require_known};
use foregone_workbench::query::Query;
use foregone_workbench::request::GameRequest;

/// How far the standard questions of the exam look ahead, which sizes a table that nothing else does.
const USUAL_PLIES: u64 = 4;

/// The rules, and where play starts.
struct Heaps<'a> {
    request: &'a GameRequest,
    needs: &'a Needs,
    rules: Shorthand,
    start: Vec<Term>,
    /// The other positions that will be looked up.
    at: Vec<Vec<Term>>,
    unknowns: Unknowns,
}

pub fn load(typed: &ShorthandRequest, request: &GameRequest, needs: &Needs) -> Result<Loaded> {
    let heaps = Heaps::read(typed, request, needs)?;
    if needs.scope != Scope::Starts {
        return heaps.in_one_table();
    }
    let mut loaded = heaps.for_each_start()?;
    if request.table.is_some() {
        // The table was saved from the description that holds every start.
        let saving = Needs { saves: true, ..Needs::default() };
        loaded.game.fingerprint = load(typed, request, &saving)?.game.fingerprint;
    }
    Ok(loaded)
}

/// Whether a table is saved or loaded. Its description must then be the same for every command and every `--at`.
fn is_for_a_file(request: &GameRequest, needs: &Needs) -> bool {
    needs.saves || request.table.is_some()
}

impl<'a> Heaps<'a> {
    fn read(typed: &ShorthandRequest, request: &'a GameRequest, needs: &'a Needs) -> Result<Self> {
        let count = match (&request.start, needs.at.first()) {
            (Some(start), _) => in_flag("--start", start, input::values_of(start))?.len(),
            (None, Some(at)) => in_flag("--at", at, input::values_of(at))?.len(),
            (None, None) => 1,
        };
        let rules = Shorthand::read(typed, count, &request.set)?;
        if needs.grundy && !rules.is_normal_play() {
            return refusal(say::grundy_needs_normal_play());
        }
        let in_goal = rules.end.and_then(|end| end.goal.unknown);
        require_known(in_goal.as_slice(), needs)?;
        let mut at = needs.at.iter().map(|at| rules.position("--at", at)).collect::<Result<Vec<_>>>()?;
        at.retain(|heaps| !is_for_a_file(request, needs) && heaps.iter().all(|heap| heap.unknown.is_none()));
        let start = match (&request.start, at.first()) {
            (Some(text), _) => rules.position("--start", text)?,
            (None, Some(root)) if needs.scope == Scope::Local => root.clone(),
            _ if in_goal.is_some() => return usage(say::unknown_goal_needs_a_start()),
            _ => "KLMNP".chars().take(count - 1).chain(['S']).map(Term::bare).collect(),
        };
        let names = start.iter().filter_map(|heap| heap.unknown).chain(in_goal);
        let mut unknowns = Unknowns::read(names, &request.range)?;
        let up_to = request.up_to.or((needs.grundy && count == 1).then_some(USUAL_UP_TO));
        for unknown in &mut unknowns.each {
            unknown.max = unknown.max.or(up_to.map(i64::from));
            unknown.min = unknown.min.or(needs.grundy.then_some(0));
        }
        Ok(Self { request, needs, rules, start, at, unknowns })
    }

    /// One description that holds every start.
    fn in_one_table(self) -> Result<Loaded> {
        let ranges = self.ranges(Some(USUAL_PLIES))?;
        let others = self.at.iter().filter(|heaps| **heaps != self.start);
        let starts: Vec<_> = [&self.start].into_iter().chain(others).cloned().collect();
        let is_whole = self
            .start
            .iter()
            .enumerate()
            .all(|(at, heap)| heap.as_bare().is_some() && !self.start[..at].contains(heap));
        let is_narrowed = (self.needs.scope == Scope::Listing || is_for_a_file(self.request, self.needs))
            && self.rules.is_narrowed_by(&self.unknowns.each);
        let may_use_ranges = is_whole && !is_narrowed && ranges.conditions.is_empty();
        let domain = Domain {
            starts: &starts,
            ranges: &ranges,
            may_use_ranges,
            grundy: self.needs.grundy,
            answers: &[],
        };
        let text = self.rules.description(Some(&domain));
        let mut loaded = Description::emitted(&text).compile(self.request, self.needs, Purpose::Command)?;
        let is_worked_out = self.unknowns.each.iter().any(|unknown| unknown.max.is_none());
        if is_worked_out && self.at.is_empty() && !self.rules.grows() {
            loaded.notes.push(say::taking_ranges(&ranges));
        }
        self.complete(&mut loaded, &domain);
        Ok(loaded)
    }

    /// A description with no starts, to which the exam gives those that it has to look at.
    fn for_each_start(self) -> Result<Loaded> {
        let bare = self.rules.description(None);
        let mut loaded =
            Description::emitted(&bare).compile(self.request, self.needs, Purpose::GivenStarts)?;
        loaded.vocabulary = Some(Box::new(self.rules.clone()));
        let ranges = self.ranges(loaded.look_ahead())?;
        let leaves_starts_out =
            self.unknowns.each.iter().filter(|unknown| unknown.max.is_none()).any(|unknown| {
                !self.rules.is_over_beyond(
                    unknown,
                    ranges.of(unknown.name).max,
                    &self.start,
                    &self.unknowns.each,
                )
            });
        let open_ended = loaded.queries.iter().filter(|query| leaves_starts_out && !query.needs_an_end());
        loaded.notes = open_ended.map(|query| say::may_hold_beyond(&query.text, &ranges)).collect();

        let answers: Vec<String> =
            (1..).zip(&loaded.queries).map(|(number, query)| answer(number, query)).collect();
        let starts = [self.start.clone()];
        let domain = Domain {
            starts: &starts,
            ranges: &ranges,
            may_use_ranges: false,
            grundy: false,
            answers: &answers,
        };
        loaded.emitted = self.rules.description(Some(&domain));
        self.complete(&mut loaded, &domain);
        let ranged = Domain { may_use_ranges: true, answers: &[], ..domain };
        if self.rules.field_range(&ranged).is_some() {
            loaded
                .add_ranged_twin(Description::emitted(&self.rules.description(Some(&ranged))), self.request);
        }
        Ok(loaded)
    }

    /// The ranges of the unknowns, with the missing ends worked out for questions that look `plies` ahead.
    fn ranges(&self, plies: Option<u64>) -> Result<Ranges> {
        let largest_at = self.at.iter().flatten().map(|heap| heap.constant).max();
        let ranges = self.unknowns.close(|unknown| match largest_at {
            Some(largest) if self.rules.is_finite(1) => Ok(largest),
            _ => self.rules.upper_bound(unknown, &self.start, &self.unknowns.each, plies),
        })?;
        match self.start.iter().find(|heap| heap.span(|name| ranges.span(name)).min < 0) {
            Some(heap) => usage(say::heap_may_be_negative(ranges, heap)),
            None => Ok(ranges),
        }
    }

    fn complete(&self, loaded: &mut Loaded, domain: &Domain<'_>) {
        let mut start = self.start.clone();
        // No move has been made yet.
        start.resize(loaded.game.schema.width(), Term::number(0));
        let goal = self.rules.end.map(|end| end.goal);
        let setting =
            goal.map(|goal| Setting { typed: goal.to_string(), value: Template::Scalar(goal, IntType::U64) });
        loaded.start = Some(start);
        loaded.settings = setting.into_iter().map(Some).collect();
        loaded.vocabulary = Some(Box::new(self.rules.clone()));
        loaded.ranges = domain.ranges.clone();
        loaded.may_be_infinite = !self.rules.is_finite(domain.least());
    }
}

/// A query as an entry of `answers`, where `wins_in(2)` is called `WINS_IN_2`.
fn answer(number: usize, query: &Query) -> String {
    let text = input::plain_signs(&query.text);
    if crate::standard::Standard::ALL.iter().all(|standard| standard.query != text) {
        return format!("ANSWER_{number} = is_start() && ({text})");
    }
    let words: Vec<&str> = text.split(['(', ')']).filter(|word| !word.is_empty()).collect();
    format!("{} = is_start() && {text}", words.join("_").to_uppercase())
}
