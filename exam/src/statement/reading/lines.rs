//! Reads each sentence of a text on its own.

use crate::catalogue::statement as say;
use crate::statement::facts::{self, Fact, Rule, Unread};
use crate::statement::grammar::{self, Phrase};
use crate::statement::text::{Gap, Kind, Label, Piece, Sentence};
use crate::statement::{Aside, Mended, Unclear};

/// The steps of matching that one sentence, and that a whole text, may take.
const SENTENCE_PATIENCE: usize = 3_000_000;
const TEXT_PATIENCE: usize = 60_000_000;
/// A sentence is cut at no more places than this.
const MAX_CUTS: usize = 16;

pub type Entry = Piece<Line>;

pub struct Line {
    pub sentence: Sentence,
    pub read: Result<Vec<Fact>, Unread>,
    pub mended: Vec<Mended>,
    /// The «а» of an «а)» in it.
    pub part: Option<char>,
    /// Why it is left out, if it is.
    pub aside: Option<Aside>,
}

impl Entry {
    pub fn line(&self) -> Option<&Line> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    pub fn label(&self) -> Option<&Label> {
        match self {
            Self::Heading(label) => label.as_ref(),
            Self::Label(label) => Some(label),
            Self::Line(_) => None,
        }
    }

    pub fn has(&self, wanted: fn(&Fact) -> bool) -> bool {
        self.line().is_some_and(|line| line.facts().iter().any(wanted))
    }
}

impl Line {
    pub fn facts(&self) -> &[Fact] {
        self.read.as_deref().unwrap_or_default()
    }

    pub fn has_full_stop(&self) -> bool {
        self.sentence.text.ends_with(['.', '?', '!'])
    }

    pub fn has_phrase(&self, name: &'static str) -> bool {
        Phrase(name).occurs_in(&self.sentence.tokens)
    }

    /// Whether it can only be about its own question. In doubt, one that was not understood is taken for a rule.
    pub fn is_of_question(&self) -> bool {
        if let Ok(facts) = &self.read {
            return facts.iter().any(|fact| matches!(fact, Fact::Asked(_)));
        }
        let has_kind = |wanted: fn(Kind) -> bool| self.sentence.tokens.iter().any(|token| wanted(token.kind));
        let asks = self.has_phrase("question_word")
            && (self.has_phrase("sought_word") || has_kind(|kind| matches!(kind, Kind::Letter(_))));
        let supposes = self.has_phrase("known_word")
            && self.has_phrase("win_word")
            && has_kind(|kind| matches!(kind, Kind::Ordinal(_)));
        (asks || supposes) && !self.has_phrase("rule_word")
    }

    pub fn unclear(&self) -> Option<Unclear> {
        let cause = match self.read.as_ref().err()? {
            Unread::At(at) => match self.sentence.tokens.get(*at) {
                Some(token) => say::stops_at(self.sentence.written(&token.span)),
                None => say::not_understood(),
            },
            Unread::Senseless => say::not_understood(),
            Unread::Ambiguous => say::two_meanings(),
            Unread::TooLong => say::sentence_too_long(),
        };
        Some(Unclear::at(&self.sentence.text, cause))
    }
}

pub fn lists_moves(fact: &Fact) -> bool {
    matches!(fact, Fact::Rule(Rule::Moves | Rule::Move(_) | Rule::Branch(_)))
}

pub fn introduces_players(fact: &Fact) -> bool {
    *fact == Fact::Rule(Rule::Players)
}

pub fn read(pieces: Vec<Piece>) -> Vec<Entry> {
    let mut reader = Reader { patience: TEXT_PATIENCE };
    let mut entries = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Heading(label) => entries.push(Entry::Heading(label)),
            Piece::Label(label) => entries.push(Entry::Label(label)),
            Piece::Line(sentence) => entries.extend(reader.lines(sentence).into_iter().map(Entry::Line)),
        }
    }
    entries
}

struct Reader {
    patience: usize,
}

impl Reader {
    fn line(&mut self, sentence: Sentence) -> Line {
        let allowed = self.patience.min(SENTENCE_PATIENCE);
        let mut left = allowed;
        let read = facts::of_sentence(&sentence, &mut left);
        self.patience -= allowed - left;
        let part = sentence.tokens.iter().find_map(|token| token.marker);
        match read {
            Ok((facts, mended)) => Line { sentence, read: Ok(facts), mended, part, aside: None },
            Err(unread) => Line { sentence, read: Err(unread), mended: Vec::new(), part, aside: None },
        }
    }

    fn lines(&mut self, sentence: Sentence) -> Vec<Line> {
        let whole = self.line(sentence);
        let parts = self.parts_of_a_question(&whole);
        parts.or_else(|| self.run_together(&whole)).unwrap_or_else(|| vec![whole])
    }

    /// «При каких S: а) …; б) …», as a line for each letter.
    fn parts_of_a_question(&mut self, whole: &Line) -> Option<Vec<Line>> {
        let tokens = &whole.sentence.tokens;
        let mut cuts: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].marker.is_some()).collect();
        if !(2..=MAX_CUTS).contains(&cuts.len()) || !whole.is_of_question() {
            return None;
        }
        cuts[0] = 0;
        cuts.push(tokens.len());
        let parts: Vec<Line> =
            cuts.windows(2).map(|ends| self.line(whole.sentence.part(ends[0]..ends[1]))).collect();
        parts.iter().all(|part| part.read.is_ok()).then_some(parts)
    }

    /// Sentences that have lost the full stops between them, which only their capitals show.
    fn run_together(&mut self, whole: &Line) -> Option<Vec<Line>> {
        let tokens = &whole.sentence.tokens;
        let may_begin = |at: &usize| {
            let token = &tokens[*at];
            let is_word = matches!(token.kind, Kind::Word | Kind::Thing | Kind::Number(_) | Kind::Ordinal(_));
            token.is_capitalised && (token.gap == Gap::Line || is_word && grammar::knows(&token.word))
        };
        let cuts: Vec<usize> =
            [0].into_iter().chain((1..tokens.len()).filter(may_begin)).chain([tokens.len()]).collect();
        if whole.read.is_ok() || !(3..=MAX_CUTS).contains(&cuts.len()) {
            return None;
        }
        let mut lines = Vec::new();
        let mut from = 0;
        while from + 1 < cuts.len() {
            // The longest run that is understood, or else the shortest.
            for to in (from + 1..cuts.len() - usize::from(from == 0)).rev() {
                let line = self.line(whole.sentence.part(cuts[from]..cuts[to]));
                if line.read.is_ok() || to == from + 1 {
                    lines.push(line);
                    from = to;
                    break;
                }
            }
        }
        let is_known = |line: &Line| line.read.is_ok() || Phrase("solution").begins(&line.sentence.tokens);
        let known = lines.iter().filter(|line| is_known(line)).count();
        let needed = if whole.read == Err(Unread::Ambiguous) { lines.len() } else { 1 };
        (known >= needed).then_some(lines)
    }
}
