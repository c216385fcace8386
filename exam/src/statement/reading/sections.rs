//! Divides a text into its rules and its questions.

use super::Quoted;
use super::lines::{Entry, Line};
use crate::statement::Unclear;
use crate::statement::facts::{Asked, Fact, Rule, Start};
use crate::statement::text::Label;
use std::rc::Rc;

pub const EXAM_TASKS: std::ops::RangeInclusive<i64> = 19..=21;

pub type Said = Quoted<Fact>;

#[derive(Default)]
pub struct Outline {
    pub rules: Vec<Said>,
    pub sections: Vec<Section>,
    /// The sentences that were not understood, and may be rules.
    pub problems: Vec<Unclear>,
}

/// One question.
#[derive(Default)]
pub struct Section {
    pub label: Option<Label>,
    /// The «а» of its «а)».
    pub part: Option<char>,
    /// Whether it is one of several parts, rather than a question whose conditions have letters.
    pub is_part: bool,
    /// Whether what is to be found was said once, for this part and the one before it.
    shares_ask: bool,
    pub said: Vec<Said>,
    /// Its first sentence that was not understood.
    pub unread: Option<Unclear>,
    sentences: Vec<Rc<str>>,
    opened_by: Border,
}

/// How sure it is that a new question begins.
#[derive(Default, Clone, Copy, PartialEq)]
enum Border {
    #[default]
    Heading,
    /// A bare number, which may be a page's.
    Label,
    /// Only the wording suggests it.
    Wording,
}

impl Section {
    pub fn text(&self) -> String {
        self.sentences.join(" ")
    }

    fn has(&self, wanted: fn(&Asked) -> bool) -> bool {
        self.said.iter().any(|said| matches!(&said.value, Fact::Asked(asked) if wanted(asked)))
    }

    fn asks(&self) -> bool {
        self.unread.is_some() || self.has(|asked| matches!(asked, Asked::Ask(_) | Asked::Who))
    }

    fn has_claims(&self) -> bool {
        self.has(|asked| {
            matches!(asked, Asked::Claim(_) | Asked::Choice { .. } | Asked::WinningMoves { .. } | Asked::Who)
        })
    }

    fn is_whole(&self) -> bool {
        self.unread.is_some() || self.asks() && self.has_claims() && !self.lacks_conditions()
    }

    /// Whether a number or a letter may begin another question. «Сколько их?» only goes on with the one before it.
    fn may_end(&self) -> bool {
        self.is_whole() || self.opened_by == Border::Wording && self.asks() && !self.has_claims()
    }

    pub fn asked(&self) -> Vec<&Asked> {
        self.said
            .iter()
            .filter_map(|said| if let Fact::Asked(asked) = &said.value { Some(asked) } else { None })
            .collect()
    }

    /// Whether «выполняются два условия» is followed by fewer.
    pub fn lacks_conditions(&self) -> bool {
        let lacking = self.asked().into_iter().fold(0, |lacking: usize, asked| match asked {
            Asked::Conditions(count) => lacking.max(*count),
            Asked::Claim(_) | Asked::Choice { .. } | Asked::WinningMoves { .. } => lacking.saturating_sub(1),
            _ => lacking,
        });
        lacking > 0
    }

    fn is_question(&self) -> bool {
        self.unread.is_some() || self.has(|asked| *asked != Asked::Known)
    }

    /// Whether `facts`, which have a part's letter, ask something else rather than add a condition.
    fn is_followed_by_part(&self, facts: &[Fact]) -> bool {
        let affirmed = |fact: &Fact| match fact {
            Fact::Asked(Asked::Claim(claim)) if !claim.is_denied => Some((claim.subject, claim.timing)),
            _ => None,
        };
        let is_other = |(own, next): ((Option<_>, Option<_>), (Option<_>, Option<_>))| {
            own.0.zip(next.0).is_some_and(|(own, next)| own != next)
                || own.1.zip(next.1).is_some_and(|(own, next)| own != next)
        };
        let claims =
            self.said.iter().find_map(|said| affirmed(&said.value)).zip(facts.iter().find_map(affirmed));
        let is_announced = self.has(|asked| matches!(asked, Asked::Conditions(_)));
        self.may_end()
            && (facts.iter().any(is_ask)
                || self.part.is_some() && !is_announced && claims.is_some_and(is_other))
    }

    fn append(&mut self, next: Self) {
        self.said.extend(next.said);
        self.sentences.extend(next.sentences);
        self.is_part |= next.is_part;
        self.unread = self.unread.take().or(next.unread);
    }
}

pub fn outline(entries: &[Entry]) -> Outline {
    let mut reader = Reader::default();
    for entry in entries {
        match entry {
            Entry::Heading(label) => reader.heading(label.clone()),
            Entry::Label(label) => reader.label = Some(label.clone()),
            Entry::Line(line) => reader.line(line),
        }
    }
    reader.open(None, Border::Heading);
    let sections = &mut reader.outline.sections;
    // What was said under a last heading that asks nothing is not dropped either.
    if let Some(last) = sections.last_mut() {
        last.append(reader.section);
    }
    // How to write the answer is said once too, after the last part.
    for at in (1..sections.len()).rev() {
        let (before, after) = sections.split_at_mut(at);
        if after[0].shares_ask {
            let notes = after[0].said.iter().filter(|said| matches!(said.value, Fact::Asked(Asked::Note(_))));
            before[at - 1].said.extend(notes.cloned());
            before[at - 1].unread = before[at - 1].unread.take().or(after[0].unread.clone());
        }
    }
    reader.outline
}

#[derive(Default)]
struct Reader {
    outline: Outline,
    section: Section,
    label: Option<Label>,
    /// Whether the rules have ended, so that what follows belongs to some question.
    is_past_rules: bool,
}

impl Reader {
    fn heading(&mut self, label: Option<Label>) {
        self.label = None;
        // A heading may stand between the rules, as long as they have not said when play ends.
        let ends = |said: &Said| {
            matches!(said.value, Fact::Rule(Rule::End(_) | Rule::Verdict(_) | Rule::EndsWhenStuck))
        };
        self.is_past_rules |= self.outline.rules.iter().any(ends);
        self.open(label, Border::Heading);
    }

    /// Closes the present section. One that asks nothing was not a question of its own after all.
    fn open(&mut self, label: Option<Label>, opened_by: Border) {
        let closed = std::mem::replace(&mut self.section, Section { label, opened_by, ..Section::default() });
        let is_doubtful = match closed.opened_by {
            Border::Heading => false,
            Border::Label => !closed.asks(),
            Border::Wording => !closed.asks() || !closed.has_claims() || closed.unread.is_some(),
        };
        match self.outline.sections.last_mut() {
            Some(last) if is_doubtful => last.append(closed),
            _ if closed.is_question() => self.outline.sections.push(closed),
            Some(_) => self.section.said = closed.said,
            None => self.outline.rules.extend(closed.said),
        }
    }

    /// Begins the next part of a question, with what that does not say anew.
    fn open_part(&mut self, facts: &[Fact]) {
        let shares_ask = !facts.is_empty() && !facts.iter().any(is_ask);
        let has_start = facts.iter().any(|fact| matches!(fact, Fact::Start(_)));
        let is_shared = |said: &&Said| match &said.value {
            Fact::Start(_) => !has_start,
            fact => shares_ask && is_ask(fact),
        };
        let shared = self.section.said.iter().filter(is_shared).cloned().collect();
        self.section.is_part = true;
        let label = self.section.label.clone().or_else(|| self.outline.sections.last()?.label.clone());
        self.open(label, Border::Label);
        self.section.is_part = true;
        self.section.said = shared;
        self.section.shares_ask = shares_ask;
    }

    fn line(&mut self, line: &Line) {
        let text = &line.sentence.text;
        let facts = line.facts();
        let is_of_question = line.is_of_question();
        let is_unread = line.read.is_err();
        let may_open = if is_unread { is_of_question } else { facts.iter().any(opens_question) };
        match self.label.take() {
            Some(label) if self.section.may_end() => self.open(Some(label), Border::Label),
            Some(label)
                if !self.section.is_question() && (is_of_question || EXAM_TASKS.contains(&label.task)) =>
            {
                self.section.label.get_or_insert(label);
            }
            _ if line.part.is_some()
                && (self.section.is_followed_by_part(facts)
                    || is_unread && is_of_question && self.section.part.is_some()) =>
            {
                self.open_part(facts)
            }
            _ if may_open && self.section.is_whole() && self.section.unread.is_none() => {
                self.open(None, Border::Wording)
            }
            // What was not understood may bear on it, but it keeps its place among the answers.
            _ if self.section.has(|asked| matches!(asked, Asked::Ask(_)))
                && facts.iter().any(is_ask)
                && facts.iter().any(is_claim)
                && self.section.unread.is_some() =>
            {
                let unread = self.section.unread.clone();
                self.open(None, Border::Label);
                self.section.unread = unread;
            }
            _ => {}
        }
        self.is_past_rules |= is_of_question;
        if is_of_question {
            self.section.part = self.section.part.or(line.part);
            self.section.sentences.push(text.clone());
        }
        match line.unclear() {
            None => {
                let said = if self.is_past_rules { &mut self.section.said } else { &mut self.outline.rules };
                said.extend(facts.iter().map(|fact| Said { value: fact.clone(), sentence: text.clone() }));
            }
            Some(unclear) if is_of_question => drop(self.section.unread.get_or_insert(unclear)),
            Some(unclear) => self.outline.problems.push(unclear),
        }
    }
}

pub fn is_ask(fact: &Fact) -> bool {
    matches!(fact, Fact::Asked(Asked::Ask(_) | Asked::Who))
}

fn is_claim(fact: &Fact) -> bool {
    matches!(fact, Fact::Asked(Asked::Claim(_)))
}

fn opens_question(fact: &Fact) -> bool {
    is_ask(fact)
        || matches!(
            fact,
            Fact::Asked(Asked::Known | Asked::Claim(_) | Asked::Blunder(_))
                | Fact::Start(Start::Heaps(_))
                | Fact::Rule(Rule::Moves | Rule::Heaps(_))
        )
}
