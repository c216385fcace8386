//! Moves, when they are available, and how their divisions round.

use super::{Condition, Measure, Rule, Test, agree, number, numbers, starts, tagged};
use crate::Whose;
use crate::shorthand::{Rounding, Scale, Spelling, Step, Target};
use crate::statement::grammar::{Node, Tag};
use foregone_workbench::input::Term;

/// The most amounts that «от … до …» may stand for.
const MAX_AMOUNTS: i64 = 1000;
const MAX_NUMBER: i64 = u32::MAX as i64;

/// Which heap the text says that a step is made on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Unsaid,
    One(Target),
    /// Every heap at once.
    Each,
}

/// A step, as the text has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effect {
    pub step: Step,
    pub place: Place,
    /// Whether it is a division of which no rounding has been said.
    pub lacks_rounding: bool,
    /// In «убрать треть», a rounding could be of what is taken or of what is left.
    is_part: bool,
}

/// One move on offer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    /// On one heap, or on the first and on the second.
    pub effects: Vec<Effect>,
    pub condition: Option<Condition>,
}

/// Moves that are offered only in some case.
#[derive(Debug, Clone, PartialEq)]
pub struct Branch {
    /// `None` for «иначе».
    pub condition: Option<Condition>,
    /// Whether an «иначе» is said of all the cases before it.
    pub is_for_the_rest: bool,
    /// Whether it has a «может» of its own, so that it needs no list to belong to.
    pub is_permitted: bool,
    /// Whether the player has no choice, so that no other move may be available.
    pub is_forced: bool,
    pub offers: Vec<Offer>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RoundingNote {
    pub rounding: Rounding,
    /// The divisor, where the note names one.
    pub divisor: Option<i64>,
}

pub(super) fn whose(node: &Node) -> Option<Whose> {
    match tagged(node)?.0 {
        Tag::Own => Some(Whose::Own),
        Tag::Theirs => Some(Whose::Opponent),
        _ => None,
    }
}

impl Effect {
    fn of(step: Step) -> Self {
        Self { step, place: Place::Unsaid, lacks_rounding: false, is_part: false }
    }

    fn scale(times: i64, over: i64) -> Option<Self> {
        if times == over || ![times, over].iter().all(|number| (1..=MAX_NUMBER).contains(number)) {
            return None;
        }
        let mut scale =
            Scale { times, over, rounding: Rounding::Down, spelling: Spelling::Fraction }.reduced();
        if scale.times == 1 {
            scale.spelling = Spelling::Divisor;
        }
        Some(Self { lacks_rounding: scale.over > 1, ..Self::of(Step::Scale(scale)) })
    }

    fn sum(grows: bool, least: i64, most: i64) -> Option<Self> {
        let step = if grows { Step::Add(least, most) } else { Step::Take(least, most) };
        (1 <= least && most <= MAX_NUMBER && (0..MAX_AMOUNTS).contains(&(most - least)))
            .then(|| Self::of(step))
    }

    /// The divisor, if it is a division.
    pub fn divisor(&self) -> Option<i64> {
        if let Step::Scale(Scale { over: over @ 2.., .. }) = self.step { Some(over) } else { None }
    }

    /// Its step, with `rounding` if it has none of its own.
    pub fn rounded(&self, rounding: Rounding) -> Step {
        match self.step {
            Step::Scale(scale) if self.lacks_rounding => Step::Scale(Scale { rounding, ..scale }),
            step => step,
        }
    }

    /// Takes in a note, if this is a division that it can be about.
    pub fn round(&mut self, note: RoundingNote) -> Option<()> {
        let Step::Scale(scale @ Scale { over: 2.., .. }) = &mut self.step else { return None };
        let is_clear = !self.is_part || note.rounding == Rounding::Exact;
        let is_named = note.divisor.is_none_or(|divisor| divisor == scale.over && scale.times == 1);
        if !is_clear || !is_named || !self.lacks_rounding && scale.rounding != note.rounding {
            return None;
        }
        scale.rounding = note.rounding;
        self.lacks_rounding = false;
        Some(())
    }

    /// Whether `condition` says no more than that the step is possible.
    fn implies(&self, condition: &Condition) -> bool {
        let needed = match self.step {
            Step::Take(least, most) if least == most => Some(Test::AtLeast(least)),
            _ => self.divisor().map(Test::multiple_of),
        };
        condition.measure == Measure::Unsaid && needed.is_some_and(|needed| condition.tests == [needed])
    }
}

impl Offer {
    fn of(effects: Vec<Effect>) -> Self {
        Self { effects, condition: None }
    }

    /// Whether it is available wherever its step is possible.
    pub fn is_plain(&self) -> bool {
        self.condition
            .as_ref()
            .is_none_or(|condition| matches!(&self.effects[..], [only] if only.implies(condition)))
    }

    /// Makes it available only where `condition` holds.
    pub fn restrict(&mut self, condition: &Condition) -> Option<()> {
        let is_of_a_move =
            |test: &Test| matches!(test, Test::AtLeast(_) | Test::AtMost(_) | Test::Remainder { .. });
        if !condition.tests.iter().all(is_of_a_move) {
            return None;
        }
        if let [effect] = &mut self.effects[..]
            && effect.divisor().is_some()
            && effect.implies(condition)
        {
            // A division that was said to round is, under this condition, exact all the same.
            effect.lacks_rounding = true;
            effect.round(RoundingNote { rounding: Rounding::Exact, divisor: None })?;
        }
        agree(&mut self.condition, condition.clone())
    }

    /// Takes in «если…».
    fn require(&mut self, needs: &Node) -> Option<()> {
        match (tagged(needs)?.0, &mut self.effects[..]) {
            (Tag::Possible, [Effect { step: Step::Take(..), .. }]) => Some(()),
            (Tag::Possible, [effect]) => {
                effect.round(RoundingNote { rounding: Rounding::Exact, divisor: None })
            }
            _ => self.restrict(&Condition::read(needs)?),
        }
    }
}

/// The moves of a `Move`, which one verb stands for, of a `Together` or of a `Shift`.
pub(super) fn read(tag: Tag, nodes: &[Node]) -> Option<Vec<Offer>> {
    match tag {
        Tag::Together => return Some(vec![together(nodes)?]),
        Tag::Shift => return shifts(nodes),
        _ => {}
    }
    let (needs, nodes) = match nodes.split_last() {
        Some((Node::Tagged(Tag::Needs, needs), before)) => (needs.first(), before),
        _ => (None, nodes),
    };
    let mut effects = effects(nodes, None)?;
    // «1 (один) камень» names one amount twice.
    effects.dedup();
    let mut offers: Vec<Offer> = effects.into_iter().map(|effect| Offer::of(vec![effect])).collect();
    if let Some(needs) = needs {
        let (last, others) = offers.split_last_mut()?;
        last.require(needs)?;
        // In «убрать один камень или половину, если их число чётно», only its sense tells what it is said of.
        if !others.is_empty() && !last.is_plain() {
            return None;
        }
    }
    Some(offers)
}

pub(super) fn branch(nodes: &[Node]) -> Option<Branch> {
    let mut branch = Branch {
        condition: None,
        is_for_the_rest: false,
        is_permitted: false,
        is_forced: false,
        offers: Vec::new(),
    };
    let mut needs = None;
    let mut verbs = 0;
    for node in nodes {
        match tagged(node)? {
            (Tag::Needs, [condition]) => needs = Some(condition),
            (Tag::All, _) => branch.is_for_the_rest = true,
            (Tag::Able, _) => branch.is_permitted = true,
            (Tag::Forced, _) => branch.is_forced = true,
            (Tag::Rounding, inner) => {
                branch.offers.last_mut()?.effects[0].round(rounding(Tag::Rounding, inner)?)?
            }
            (tag, inner) => {
                branch.offers.extend(read(tag, inner)?);
                verbs += 1;
            }
        }
    }
    // With no word that opens a list of its own, a second verb may belong to the list around it.
    if verbs > 1 && !branch.is_permitted && !branch.is_forced
        || branch.offers.iter().any(|offer| offer.condition.is_some())
    {
        return None;
    }
    if let Some(needs) = needs {
        branch.offers.iter_mut().try_for_each(|offer| offer.require(needs))?;
        branch.condition =
            Some(Condition::read(needs).unwrap_or(Condition { measure: Measure::Unsaid, tests: Vec::new() }));
    }
    Some(branch)
}

fn effects(nodes: &[Node], mut grows: Option<bool>) -> Option<Vec<Effect>> {
    let mut effects: Vec<Effect> = Vec::new();
    let mut common = None;
    let mut is_choice = false;
    for node in nodes {
        match tagged(node)? {
            (tag @ (Tag::Add | Tag::Take), _) => grows = Some(tag == Tag::Add),
            (Tag::Either, _) => is_choice = true,
            (Tag::Likewise, _) => {}
            (Tag::Share, inner) => {
                // «Добавить в меньшую кучу один камень или три камня»: a heap that is named once holds on.
                let inherited = effects.last().map_or(common.unwrap_or(Place::Unsaid), |effect| effect.place);
                effects.extend(share(inner, grows?, inherited)?);
            }
            (tag, inner) => agree(&mut common, place(tag, inner)?)?,
        }
    }
    // So does one that is named last: «добавить один или три камня в любую кучу».
    let last = effects.last()?.place;
    effects.iter_mut().filter(|effect| effect.place == Place::Unsaid).for_each(|effect| effect.place = last);
    // With no «или», «из первой кучи 3 камня, из второй 4» may be one move or two.
    (is_choice || effects.iter().all(|effect| effect.place == last)).then_some(effects)
}

fn share(nodes: &[Node], grows: bool, inherited: Place) -> Option<Vec<Effect>> {
    let mut effects = Vec::new();
    let mut named = None;
    let mut is_floored = false;
    for node in nodes {
        let (tag, inner) = tagged(node)?;
        match (tag, &numbers(inner).unwrap_or_default()[..]) {
            (Tag::Amount, &[amount]) => effects.push(Effect::sum(grows, amount, amount)?),
            (Tag::Span, &[least, most]) => effects.push(Effect::sum(grows, least, most)?),
            (Tag::Limits, _) => effects.push(limits(inner, grows)?),
            (Tag::Other, _) if grows => effects.push(Effect::of(Step::AddOther)),
            (Tag::Times, &[factor, ref over @ ..]) => {
                let over = *over.first().unwrap_or(&1);
                let effect = if grows { Effect::scale(factor, over) } else { Effect::scale(over, factor) };
                effects.push(effect.filter(|_| factor > over)?);
            }
            (Tag::Part, &[share, of]) => effects.push(Effect {
                is_part: true,
                ..Effect::scale(if grows { of + share } else { of - share }, of)?
            }),
            (Tag::Left, &[share, of]) if share < of => effects.push(Effect::scale(share, of)?),
            (Tag::Floor, _) => is_floored = true,
            // A heap that is named twice is where stones come from and where they go.
            _ if named.is_some() => return None,
            _ => named = Some(place(tag, inner)?),
        }
    }
    for effect in &mut effects {
        effect.place = named.unwrap_or(inherited);
        if is_floored {
            effect.round(RoundingNote { rounding: Rounding::Down, divisor: None })?;
        }
    }
    Some(effects)
}

fn limits(nodes: &[Node], grows: bool) -> Option<Effect> {
    let mut least = None;
    let mut most = None;
    for node in nodes {
        let (tag, inner) = tagged(node)?;
        agree(if tag == Tag::AtLeast { &mut least } else { &mut most }, number(inner)?)?;
    }
    Effect::sum(grows, least.unwrap_or(1), most?)
}

fn place(tag: Tag, inner: &[Node]) -> Option<Place> {
    Some(Place::One(match (tag, inner) {
        (Tag::AnyHeap, _) => Target::Any,
        (Tag::Nth, &[Node::Number(place @ 1..=6)]) => Target::Heap(place as usize - 1),
        (Tag::Larger, _) => Target::Larger,
        (Tag::Smaller, _) => Target::Smaller,
        (Tag::Each, _) => return Some(Place::Each),
        _ => return None,
    }))
}

/// «Убрать из первой кучи 3 камня и из второй 4». Other moves that are joined by «и» are not read.
fn together(nodes: &[Node]) -> Option<Offer> {
    let mut all: Vec<Effect> = Vec::new();
    for node in nodes {
        match tagged(node)? {
            (Tag::Rounding, inner) => all.last_mut()?.round(rounding(Tag::Rounding, inner)?)?,
            (_, inner) => {
                let grows = all.last().and_then(|effect| effect.step.amounts().map(|_| effect.step.grows()));
                let [effect] = effects(inner, grows)?[..] else { return None };
                all.push(effect);
            }
        }
    }
    let places = [0, 1].map(|heap| Place::One(Target::Heap(heap)));
    if all.first()?.place == places[1] {
        all.reverse();
    }
    all.iter().map(|effect| effect.place).eq(places).then(|| Offer::of(all))
}

/// «Из (x, y) в (x + 3, y) или (2x, y + 1)».
fn shifts(nodes: &[Node]) -> Option<Vec<Offer>> {
    let (from, nodes) = match nodes {
        [Node::Tagged(Tag::From, from), rest @ ..] => (starts::position(from.first()?)?, rest),
        _ => (vec![Term::bare('X'), Term::bare('Y')], nodes),
    };
    let shift = |node| {
        let to = starts::position(node).filter(|to| to.len() == 2 && from.len() == 2)?;
        let mut effects = Vec::new();
        for (heap, (from, to)) in from.iter().zip(to).enumerate() {
            let effect = match (to.factor, to.constant) {
                _ if from.as_bare().is_none() || to.unknown != from.unknown => return None,
                (1, 0) => continue,
                (1, added) => Effect::sum(added > 0, added.abs(), added.abs())?,
                (factor, 0) => Effect::scale(factor, 1)?,
                _ => return None,
            };
            effects.push(Effect { place: Place::One(Target::Heap(heap)), ..effect });
        }
        (!effects.is_empty()).then(|| Offer::of(effects))
    };
    nodes.iter().filter(|node| tagged(node).is_some()).map(shift).collect()
}

pub(super) fn rounding(tag: Tag, nodes: &[Node]) -> Option<RoundingNote> {
    let mut rounding = (tag == Tag::WholeOnly).then_some(Rounding::Exact);
    let mut divisor = None;
    for node in nodes {
        match tagged(node)? {
            (Tag::Down, _) => agree(&mut rounding, Rounding::Down)?,
            (Tag::Up, _) => agree(&mut rounding, Rounding::Up)?,
            (Tag::By, inner) => agree(&mut divisor, number(inner)?)?,
            (Tag::Uneven, [condition]) => match Condition::read(condition)?.tests[..] {
                [Test::Remainder { divisor: named, remainder: 0, is_wanted: false }] => {
                    agree(&mut divisor, named)?
                }
                _ => return None,
            },
            _ => return None,
        }
    }
    Some(RoundingNote { rounding: rounding?, divisor })
}

/// «Делить пополам можно, только если число чётно».
pub(super) fn only_if(named: &[Node], condition: &Node) -> Option<Rule> {
    let condition = Condition::read(condition)?;
    let effect = match (named, &condition.tests[..]) {
        ([Node::Tagged(Tag::Move, inner)], _) => {
            *effects(inner, None).filter(|all| all.len() == 1)?.first()?
        }
        ([Node::Tagged(Tag::Times, inner)], _) => Effect::scale(1, number(inner)?)?,
        ([], &[Test::Remainder { divisor, remainder: 0, is_wanted: true }]) => Effect::scale(1, divisor)?,
        _ => return None,
    };
    (effect.place == Place::Unsaid).then_some(Rule::OnlyIf(effect.step, condition))
}

pub(super) fn when_level(nodes: &[Node]) -> Option<Rule> {
    let mut offers = Vec::new();
    let mut banned = None;
    for node in nodes {
        match tagged(node)? {
            (Tag::Move, inner) => offers.extend(read(Tag::Move, inner)?),
            (Tag::Banned, inner) => banned = Some(number(inner)?),
            _ => return None,
        }
    }
    offers.iter().all(|offer| offer.condition.is_none()).then_some(Rule::WhenLevel { offers, banned })
}
