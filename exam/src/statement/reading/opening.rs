//! The start of one question, from what the rules say of it and what the question adds or changes.

use super::sections::Said;
use super::spelling;
use crate::catalogue::statement as say;
use crate::shorthand::{condition_in_words, heap_names};
use crate::statement::facts::{Bound, Condition, Fact, Heaps, Rule, Start, Test, Verdict, agree};
use foregone_workbench::Text;
use foregone_workbench::input::{Term, Unknown};

/// What one part of a text says of the start.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Setting {
    heaps: Vec<Heaps>,
    bounds: Vec<Bound>,
    filters: Vec<(char, Test)>,
    /// The unknown that play goes on to.
    goal: Option<char>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Opening {
    pub heaps: Vec<Term>,
    /// Where the rules have an unknown for the goal: that, or the number that a question puts in its place.
    pub goal: Option<Term>,
    /// In the order in which they appear.
    pub unknowns: Vec<Unknown>,
    /// Bounds on several unknowns at once, as `--range` takes them.
    joint_bounds: Vec<String>,
    /// What else some heaps must satisfy. Each is a bare unknown.
    pub filters: Vec<(usize, Test)>,
}

impl Setting {
    pub fn of(said: &[Said]) -> Self {
        let mut setting = Self::default();
        for said in said {
            match &said.value {
                Fact::Start(start) => setting.add(start),
                Fact::Rule(Rule::End(end) | Rule::Verdict(Verdict { reached: Some(end), .. })) => {
                    setting.goal = setting.goal.or(unknown_goal(end));
                }
                _ => {}
            }
        }
        setting
    }

    pub fn add(&mut self, start: &Start) {
        match start {
            Start::Heaps(heaps) => self.heaps.push(heaps.clone()),
            Start::Bound(bound) => self.bounds.push(bound.clone()),
            Start::Filter(letter, test) => self.filters.push((*letter, *test)),
        }
    }

    pub fn has_start(&self) -> bool {
        !self.heaps.is_empty()
    }

    pub fn heap_count(&self) -> Option<usize> {
        let counts = self.heaps.iter().filter_map(|heaps| match heaps {
            Heaps::Listed(terms) => Some(terms.len()),
            Heaps::One(heap, _) => Some(2.max(heap + 1)),
            Heaps::Each(_) => None,
        });
        counts.max()
    }

    /// The start that earlier questions have named, if they have named just one.
    pub fn only_start(earlier: &[Self]) -> Option<&Self> {
        let mut starts = earlier.iter().filter(|setting| setting.has_start());
        let first = starts.next()?;
        starts.all(|other| other == first).then_some(first)
    }

    pub fn with(&self, more: &Self) -> Self {
        Self {
            heaps: [&self.heaps[..], &more.heaps].concat(),
            bounds: [&self.bounds[..], &more.bounds].concat(),
            filters: [&self.filters[..], &more.filters].concat(),
            goal: self.goal,
        }
    }

    pub fn with_start(&self, terms: Vec<Term>) -> Self {
        Self { heaps: vec![Heaps::Listed(terms)], ..self.clone() }
    }

    /// What each heap holds, where that is said.
    fn terms(&self, count: usize) -> Option<Vec<Option<Term>>> {
        let mut terms = vec![None; count];
        for heaps in &self.heaps {
            match heaps {
                Heaps::Listed(listed) if listed.len() != count => return None,
                Heaps::Listed(listed) => {
                    terms.iter_mut().zip(listed).try_for_each(|(slot, term)| agree(slot, *term))?
                }
                Heaps::Each(term) => terms.iter_mut().try_for_each(|slot| agree(slot, *term))?,
                Heaps::One(heap, term) => agree(terms.get_mut(*heap)?, *term)?,
            }
        }
        Some(terms)
    }

    /// The start for a question that says `local`, where this is what the rules say.
    pub fn opening(&self, local: &Self, count: usize) -> Result<Opening, Text> {
        let usual = self.terms(count).ok_or_else(say::unclear_start)?;
        let own = local.terms(count).ok_or_else(say::unclear_start)?;
        let heaps: Option<Vec<Term>> = own.iter().zip(&usual).map(|(own, usual)| own.or(*usual)).collect();
        let mut heaps = heaps.ok_or_else(say::no_start)?;
        let mut bounds = self.bounds_for(&usual, &heaps, local).ok_or_else(say::unclear_start)?;
        bounds.extend(local.bounds.iter().cloned());
        heaps.extend(self.goal.map(Term::bare));
        // «При K = 6» puts a number in the place of an unknown.
        while let Some((letter, value)) = bounds.iter().find_map(fixed) {
            if !heaps.iter().any(|heap| heap.unknown == Some(letter)) {
                return Err(say::no_such_unknown(letter));
            }
            for term in heaps.iter_mut().chain(bounds.iter_mut().flat_map(|bound| &mut bound.sum)) {
                *term = replaced(*term, letter, Term::number(value));
            }
        }
        let mut opening = Opening {
            unknowns: Vec::new(),
            goal: self.goal.and_then(|_| heaps.pop()),
            heaps,
            joint_bounds: Vec::new(),
            filters: Vec::new(),
        };
        for letter in opening.heaps.iter().chain(&opening.goal).filter_map(|heap| heap.unknown) {
            if opening.unknowns.iter().all(|unknown| unknown.name != letter) {
                opening.unknowns.push(Unknown { name: letter, min: None, max: None });
            }
        }
        bounds.iter().try_for_each(|bound| opening.narrow(bound))?;
        for &(letter, test) in self.filters.iter().chain(&local.filters) {
            let heap = opening.heaps.iter().position(|heap| *heap == Term::bare(letter));
            opening.filters.push((heap.ok_or_else(|| say::no_such_unknown(letter))?, test));
        }
        Ok(opening)
    }

    /// The rules' bounds, as they bear on a question that starts from `heaps`.
    fn bounds_for(&self, usual: &[Option<Term>], heaps: &[Term], local: &Self) -> Option<Vec<Bound>> {
        if usual.iter().zip(heaps).all(|(usual, heap)| usual.is_none_or(|usual| usual == *heap)) {
            return Some(self.bounds.clone());
        }
        // Bounds on «K камней» and «S камней» are on the heaps, whatever a question calls them.
        let is_general =
            usual.iter().all(|term| term.is_some_and(|term| term.unknown.map(Term::bare) == Some(term)));
        if !is_general {
            return (self.bounds.is_empty() || !local.bounds.is_empty()).then(Vec::new);
        }
        let moved = |term: &Term| match term.unknown {
            Some(letter) => Some(replaced(
                *term,
                letter,
                heaps[usual.iter().position(|usual| *usual == Some(Term::bare(letter)))?],
            )),
            None => Some(*term),
        };
        self.bounds
            .iter()
            .map(|bound| Some(Bound { sum: bound.sum.iter().map(moved).collect::<Option<_>>()?, ..*bound }))
            .collect()
    }
}

fn unknown_goal(end: &Condition) -> Option<char> {
    if let [Test::Goal { letter, .. }] = end.tests[..] { Some(letter) } else { None }
}

fn fixed(bound: &Bound) -> Option<(char, i64)> {
    match (&bound.sum[..], bound.test) {
        (&[Term { unknown: Some(letter), factor: 1, constant: 0 }], Test::Exactly(value)) => {
            Some((letter, value))
        }
        _ => None,
    }
}

fn replaced(term: Term, letter: char, by: Term) -> Term {
    if term.unknown != Some(letter) {
        return term;
    }
    Term {
        unknown: by.unknown,
        factor: term.factor * by.factor,
        constant: term.constant + term.factor * by.constant,
    }
}

impl Opening {
    fn narrow(&mut self, bound: &Bound) -> Result<(), Text> {
        let constant = bound.sum.iter().fold(0, |sum: i64, term| sum.saturating_add(term.constant));
        let mut factors = vec![0; self.unknowns.len()];
        for term in &bound.sum {
            let Some(letter) = term.unknown else { continue };
            let at = self.unknowns.iter().position(|unknown| unknown.name == letter);
            factors[at.ok_or_else(|| say::no_such_unknown(letter))?] += term.factor;
        }
        let mut involved: Vec<_> =
            self.unknowns.iter_mut().zip(factors).filter(|(_, factor)| *factor > 0).collect();
        match (&mut involved[..], bound.test) {
            ([], test) if test.holds(constant) == Some(true) => {}
            ([(unknown, factor)], Test::AtLeast(least)) => {
                unknown.min = unknown.min.max(Some(-constant.saturating_sub(least).div_euclid(*factor)));
            }
            ([(unknown, factor)], Test::AtMost(most)) => {
                let most = most.saturating_sub(constant).div_euclid(*factor);
                unknown.max = Some(unknown.max.map_or(most, |known| known.min(most)));
            }
            ([_, _, ..], test) => {
                let terms = involved
                    .iter()
                    .map(|(unknown, factor)| Term { factor: *factor, ..Term::bare(unknown.name) });
                let sum = terms
                    .chain((constant != 0).then(|| Term::number(constant)))
                    .map(spelling::of_term)
                    .collect::<Vec<_>>();
                self.joint_bounds
                    .push(spelling::of_test(test, &sum.join("+")).replace(' ', "").replace("==", "="));
            }
            _ => return Err(say::unclear_start()),
        }
        Ok(())
    }

    /// What `term` comes to, where `member` has a value for each unknown.
    pub fn value(&self, term: Term, member: &[i64]) -> Option<i64> {
        let Some(at) = self.unknowns.iter().position(|unknown| Some(unknown.name) == term.unknown) else {
            return Some(term.constant);
        };
        member[at].checked_mul(term.factor)?.checked_add(term.constant)
    }

    /// The same with a number for each unknown, from `member`.
    pub fn at(&self, member: &[i64]) -> Option<Self> {
        let fixed = |term: &Term| self.value(*term, member).map(Term::number);
        Some(Self {
            heaps: self.heaps.iter().map(fixed).collect::<Option<_>>()?,
            goal: self.goal.as_ref().and_then(fixed),
            unknowns: Vec::new(),
            joint_bounds: Vec::new(),
            filters: Vec::new(),
        })
    }

    /// Whether the text keeps this heap at `least` or above.
    pub fn is_said_to_reach(&self, heap: usize, least: i64) -> bool {
        let lower_bounds: Option<Vec<i64>> = self.unknowns.iter().map(|unknown| unknown.min).collect();
        lower_bounds
            .and_then(|member| self.value(self.heaps[heap], &member))
            .is_some_and(|value| value >= least)
    }

    /// As `--start` takes it.
    pub fn start(&self) -> String {
        self.heaps.iter().map(|heap| spelling::of_term(*heap)).collect::<Vec<_>>().join(",")
    }

    /// `(7, S), 1 ≤ S ≤ 69`.
    pub fn in_words(&self) -> Text {
        let heaps: Vec<String> = self.heaps.iter().map(|heap| spelling::of_term(*heap)).collect();
        let ranges = self.ranges().into_iter().map(|range| range.replace("<=", " ≤ ").replace(">=", " ≥ "));
        let parts: Vec<Text> =
            [foregone_workbench::session::tuple(&heaps)].into_iter().chain(ranges).map(Text::of).collect();
        crate::catalogue::start_is(Text::join(&[parts, self.filters_in_words()].concat(), ", "))
    }

    pub fn filter_queries(&self) -> impl Iterator<Item = String> {
        self.filters.iter().map(|&(heap, test)| spelling::of_test(test, heap_names(self.heaps.len())[heap]))
    }

    pub fn filters_in_words(&self) -> Vec<Text> {
        let spelled =
            self.filters.iter().map(|&(heap, test)| spelling::of_test(test, &self.heaps[heap].to_string()));
        spelled.map(|filter| condition_in_words(&filter)).collect()
    }

    /// As `--range` takes them.
    pub fn ranges(&self) -> Vec<String> {
        let ranges =
            self.unknowns.iter().filter_map(|&Unknown { name: letter, min, max }| match (min, max) {
                (None | Some(1), None) => None,
                (Some(least), None) => Some(format!("{letter}>={least}")),
                (least, Some(most)) => Some(format!("{}<={letter}<={most}", least.unwrap_or(1))),
            });
        ranges.chain(self.joint_bounds.iter().cloned()).collect()
    }
}
