//! What a sentence says, as typed facts. The grammar allows more than makes sense, so each reader here gives
//! `None` for a tree that it cannot account for in full.

mod claims;
mod conditions;
mod endings;
mod examples;
mod forms;
mod moves;
mod repair;
mod sentence;
mod starts;

pub use claims::{Claim, Manner, Person, Timing};
pub use conditions::{Condition, Measure, Test};
pub use endings::{Case, Verdict};
pub use examples::{Sample, Shown};
pub use forms::{Ask, Fold, Note, Order, Pick, Sought};
pub use moves::{Branch, Effect, Offer, Place, RoundingNote};
pub use repair::of_sentence;
pub use sentence::Unread;
pub use starts::{Bound, Heaps};

use super::grammar::{Node, Tag};
use crate::Whose;
use crate::shorthand::Step;

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    Rule(Rule),
    Start(Start),
    Shown(Shown),
    Asked(Asked),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Rule {
    /// The players are introduced.
    Players,
    Heaps(usize),
    /// The heaps are the coordinates of a chip.
    Plane,
    Begins(usize),
    /// A list of moves begins.
    Moves,
    MoreMoves,
    Move(Offer),
    Branch(Branch),
    /// A move that has been listed is available only under a condition.
    OnlyIf(Step, Condition),
    Rounding(RoundingNote),
    NoRepeat(Whose),
    MayRepeat(Whose),
    OnlyTo(Condition),
    /// What may be done to equal heaps, and a factor that may not be used on them.
    WhenLevel {
        offers: Vec<Offer>,
        banned: Option<i64>,
    },
    LeaveLarger,
    /// Whether moves only add stones, or else only take them.
    OnlyGrows(bool),
    End(Condition),
    /// No start passes this test. That goes without saying if it is the test that ends play.
    StartsUnfinished(Test),
    EndsWhenStuck,
    Verdict(Verdict),
    /// A move that loses at once counts as a move of the winner.
    Counted,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Start {
    Heaps(Heaps),
    Bound(Bound),
    Filter(char, Test),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Asked {
    /// «Известно, что…», which opens a question.
    Known,
    /// «…когда такая ситуация возможна».
    Possible,
    /// So many conditions follow.
    Conditions(usize),
    Claim(Claim),
    /// A player made a bad move.
    Blunder(Option<Person>),
    /// The loser can choose at which move the winner wins.
    Choice {
        loser: Person,
        winner: Person,
        is_first_or_second: bool,
    },
    /// The first player has just so many winning moves.
    WinningMoves {
        owner: Option<Person>,
        count: i64,
        /// Whether only those count that win as soon as the question says.
        are_in_time: bool,
    },
    Ask(Ask),
    /// «Кто выигрывает?»
    Who,
    /// It is asked for each of these starts.
    Cases(Vec<Start>),
    Note(Note),
}

fn of_meaning(nodes: &[Node]) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    // A value outside every tag is one that changes nothing, such as the 19 of «в задании 19».
    for (tag, inner) in nodes.iter().filter_map(tagged) {
        match tag {
            Tag::Start | Tag::Lettered | Tag::Chain | Tag::Filter | Tag::Whole | Tag::AtLeast => {
                facts.extend(starts::read(tag, inner)?.into_iter().map(Fact::Start));
            }
            Tag::Could if only(inner, Tag::Move).len() == inner.len() => {
                facts.extend(examples::named_moves(inner)?.into_iter().map(Fact::Shown));
            }
            Tag::At | Tag::Reach | Tag::Played | Tag::Could | Tag::Barred | Tag::Over | Tag::Winner => {
                facts.push(Fact::Shown(examples::read(tag, inner)?));
            }
            Tag::Claim => {
                facts.push(Fact::Asked(Asked::Claim(claims::read(inner)?)));
                facts.extend(of_meaning(&only(inner, Tag::Lettered))?);
            }
            Tag::Aside => {}
            // «Запишите ответ в таблицу» says nothing, and may stand anywhere.
            Tag::Note if forms::note(inner)? == Note::default() => {}
            _ => match asked(tag, inner) {
                Some(asked) => facts.push(Fact::Asked(asked)),
                None => facts.extend(rules(tag, inner)?.into_iter().map(Fact::Rule)),
            },
        }
    }
    // In «если в куче 10 камней, то…» only an example may follow: anything else would be a rule with a condition.
    let mut from_example = facts.iter().skip_while(|fact| !matches!(fact, Fact::Shown(_)));
    let is_only_shown = from_example.all(|fact| matches!(fact, Fact::Shown(_)));
    // «Если S > 10, нельзя…» is one too.
    let is_under_a_bound = matches!(facts.first(), Some(Fact::Start(Start::Bound(_) | Start::Filter(..))))
        && facts
            .iter()
            .any(|fact| matches!(fact, Fact::Rule(rule) if !matches!(rule, Rule::StartsUnfinished(_))));
    // After a question, «если в куче 10 камней» is its start.
    let is_mixed = facts.iter().any(|fact| matches!(fact, Fact::Asked(_)))
        && facts.iter().any(|fact| matches!(fact, Fact::Shown(_)));
    (is_only_shown && !is_under_a_bound && !is_mixed).then_some(facts)
}

fn asked(tag: Tag, inner: &[Node]) -> Option<Asked> {
    Some(match tag {
        Tag::Who => Asked::Who,
        Tag::Cases => Asked::Cases(starts::cases(inner)?),
        Tag::Ways => claims::winning_moves(inner)?,
        Tag::Possible => Asked::Possible,
        Tag::Known => Asked::Known,
        // «Выполняется одно условие» may mean one of those that follow.
        Tag::Conditions if numbers(inner)?.contains(&1) => return None,
        Tag::Conditions => Asked::Conditions(numbers(inner)?.first().map_or(1, |&count| count as usize)),
        Tag::Blunder => Asked::Blunder(inner.first().and_then(Person::read)),
        Tag::Choice => claims::choice(inner)?,
        Tag::Ask => Asked::Ask(forms::ask(inner)?),
        Tag::Note => Asked::Note(forms::note(inner)?),
        _ => return None,
    })
}

fn rules(tag: Tag, inner: &[Node]) -> Option<Vec<Rule>> {
    let whose = || inner.iter().map(moves::whose).collect::<Option<Vec<_>>>();
    Some(vec![match (tag, inner) {
        (Tag::HeapCount, &[Node::Number(count @ 1..=6)]) => Rule::Heaps(count as usize),
        (Tag::Begins, &[Node::Player(player)]) => Rule::Begins(player),
        (Tag::Follows, &[Node::Player(player)]) => Rule::Begins(1 - player),
        (Tag::Moves, _) => Rule::Moves,
        (Tag::MoreMoves, _) => Rule::MoreMoves,
        (Tag::Move | Tag::Together | Tag::Shift, _) => {
            return Some(moves::read(tag, inner)?.into_iter().map(Rule::Move).collect());
        }
        (Tag::Branch, _) => Rule::Branch(moves::branch(inner)?),
        (Tag::Players, _) => Rule::Players,
        (Tag::Plane, _) => return Some(vec![Rule::Plane, Rule::Heaps(2)]),
        (Tag::Rounding | Tag::WholeOnly, _) => Rule::Rounding(moves::rounding(tag, inner)?),
        (Tag::NoRepeat, _) => return Some(whose()?.into_iter().map(Rule::NoRepeat).collect()),
        (Tag::MayRepeat, _) => return Some(whose()?.into_iter().map(Rule::MayRepeat).collect()),
        (Tag::OnlyTo, [condition]) => Rule::OnlyTo(Condition::read(condition)?),
        (Tag::NeverTo, [condition]) => Rule::OnlyTo(Condition::read(condition)?.negated()?),
        (Tag::WhenLevel, _) => moves::when_level(inner)?,
        (Tag::OnlyIf, [named @ .., condition]) => moves::only_if(named, condition)?,
        (Tag::OneWay, [banned, ..]) => Rule::OnlyGrows(tagged(banned)?.0 == Tag::Take),
        (Tag::LeaveLarger, _) => Rule::LeaveLarger,
        (Tag::End, [condition]) => Rule::End(Condition::read(condition)?),
        (Tag::Until, [condition]) => Rule::End(Condition::read(condition)?.negated()?),
        (Tag::NoMove, _) => Rule::EndsWhenStuck,
        (Tag::Verdict, _) => Rule::Verdict(endings::verdict(inner)?),
        (Tag::NotOver, _) => Rule::StartsUnfinished(Test::Prime),
        (Tag::Counted, _) => Rule::Counted,
        _ => return None,
    }])
}

fn tagged(node: &Node) -> Option<(Tag, &[Node])> {
    if let Node::Tagged(tag, inner) = node { Some((*tag, inner)) } else { None }
}

fn only(nodes: &[Node], wanted: Tag) -> Vec<Node> {
    nodes.iter().filter(|node| tagged(node).is_some_and(|(tag, _)| tag == wanted)).cloned().collect()
}

fn numbers(nodes: &[Node]) -> Option<Vec<i64>> {
    nodes.iter().map(|node| if let Node::Number(number) = node { Some(*number) } else { None }).collect()
}

fn number(nodes: &[Node]) -> Option<i64> {
    if let [Node::Number(number)] = nodes { Some(*number) } else { None }
}

/// Fills `slot`, or gives `None` if it already holds something else.
pub fn agree<T: PartialEq>(slot: &mut Option<T>, value: T) -> Option<()> {
    if slot.as_ref().is_some_and(|held| *held != value) {
        return None;
    }
    *slot = Some(value);
    Some(())
}
