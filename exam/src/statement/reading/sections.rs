//! Divides a text into its rules and its questions.

use super::Quoted;
use crate::catalogue::statement as say;
use crate::statement::Unclear;
use crate::statement::facts::{self, Asked, Fact, Rule, Start, Unread};
use crate::statement::grammar::Phrase;
use crate::statement::text::{Kind, Piece, Sentence};
use std::rc::Rc;

/// The steps of matching that a whole text may take.
const PATIENCE: usize = 10_000_000;
const EXAM_TASKS: std::ops::RangeInclusive<i64> = 19..=21;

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
    pub task: Option<i64>,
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
        self.unread.is_some() || self.has(|asked| matches!(asked, Asked::Ask(_)))
    }

    fn has_claims(&self) -> bool {
        self.has(|asked| matches!(asked, Asked::Claim(_) | Asked::Choice { .. }))
    }

    fn is_whole(&self) -> bool {
        self.unread.is_some() || self.asks() && self.has_claims() && !self.lacks_conditions()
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
            Asked::Claim(_) | Asked::Choice { .. } => lacking.saturating_sub(1),
            _ => lacking,
        });
        lacking > 0
    }

    fn is_question(&self) -> bool {
        self.unread.is_some() || self.has(|asked| *asked != Asked::Known)
    }

    fn append(&mut self, next: Self) {
        self.said.extend(next.said);
        self.sentences.extend(next.sentences);
        self.unread = self.unread.take().or(next.unread);
    }
}

pub fn outline(pieces: Vec<Piece>) -> Outline {
    let mut reader = Reader { patience: PATIENCE, ..Reader::default() };
    for piece in pieces {
        match piece {
            Piece::Heading(task) => reader.heading(task),
            Piece::Label(number) => reader.label = Some(number),
            Piece::Sentence(sentence) => reader.sentence(&sentence),
        }
        if reader.patience == 0 {
            break;
        }
    }
    reader.open(None, Border::Heading);
    // What was said under a last heading that asks nothing is not dropped either.
    if let Some(last) = reader.outline.sections.last_mut() {
        last.append(reader.section);
    }
    reader.outline
}

#[derive(Default)]
struct Reader {
    outline: Outline,
    section: Section,
    label: Option<i64>,
    /// Whether the rules have ended, so that what follows belongs to some question.
    is_past_rules: bool,
    patience: usize,
}

impl Reader {
    fn heading(&mut self, task: Option<i64>) {
        self.label = None;
        self.is_past_rules |= self.outline.rules.iter().any(|said| said.value == Fact::Rule(Rule::Moves));
        self.open(task, Border::Heading);
    }

    /// Closes the present section. One that asks nothing was not a question of its own after all.
    fn open(&mut self, task: Option<i64>, opened_by: Border) {
        let closed = std::mem::replace(&mut self.section, Section { task, opened_by, ..Section::default() });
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

    fn sentence(&mut self, sentence: &Sentence) {
        let text: Rc<str> = sentence.text.as_str().into();
        let facts = facts::of_sentence(&sentence.tokens, &mut self.patience);
        let is_of_question = match &facts {
            Ok(facts) => facts.iter().any(|fact| matches!(fact, Fact::Asked(_))),
            Err(_) => self.patience > 0 && looks_like_question(sentence),
        };
        let may_open = facts.as_ref().map_or(is_of_question, |facts| facts.iter().any(opens_question));
        match self.label.take() {
            Some(label) if self.section.is_whole() => self.open(Some(label), Border::Label),
            Some(label) if !self.section.is_question() && (is_of_question || EXAM_TASKS.contains(&label)) => {
                self.section.task.get_or_insert(label);
            }
            _ if may_open && self.section.is_whole() && self.section.unread.is_none() => {
                self.open(None, Border::Wording)
            }
            _ => {}
        }
        self.is_past_rules |= is_of_question;
        if is_of_question {
            self.section.sentences.push(text.clone());
        }
        match facts {
            Ok(facts) => {
                let said = if self.is_past_rules { &mut self.section.said } else { &mut self.outline.rules };
                said.extend(facts.into_iter().map(|value| Said { value, sentence: text.clone() }));
            }
            Err(unread) if is_of_question => {
                self.section.unread.get_or_insert(unclear(sentence, &unread));
            }
            Err(unread) => self.outline.problems.push(unclear(sentence, &unread)),
        }
    }
}

fn opens_question(fact: &Fact) -> bool {
    matches!(
        fact,
        Fact::Asked(Asked::Ask(_) | Asked::Known | Asked::Claim(_) | Asked::Blunder(_))
            | Fact::Start(Start::Heaps(_))
            | Fact::Rule(Rule::Moves | Rule::Heaps(_))
    )
}

/// Whether a sentence that was not understood can only be about its own question. In doubt it is taken for a rule.
fn looks_like_question(sentence: &Sentence) -> bool {
    let has = |phrase: Phrase| phrase.occurs_in(&sentence.tokens);
    let has_kind = |wanted: fn(Kind) -> bool| sentence.tokens.iter().any(|token| wanted(token.kind));
    let asks = has(Phrase::QuestionWord)
        && (has(Phrase::SoughtWord) || has_kind(|kind| matches!(kind, Kind::Letter(_))));
    let supposes =
        has(Phrase::KnownWord) && has(Phrase::WinWord) && has_kind(|kind| matches!(kind, Kind::Ordinal(_)));
    (asks || supposes) && !has(Phrase::RuleWord)
}

fn unclear(sentence: &Sentence, unread: &Unread) -> Unclear {
    let cause = match unread {
        Unread::At(at) => say::stops_at(sentence.written(*at)),
        Unread::Senseless => say::not_understood(),
        Unread::Ambiguous => say::two_meanings(),
        Unread::TooLong => say::sentence_too_long(),
    };
    Unclear { sentence: Some(sentence.text.clone()), cause }
}
