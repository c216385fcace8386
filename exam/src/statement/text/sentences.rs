//! Finds headings, sentences and the items of lists, and turns punctuation into gaps.

use super::{Gap, Kind, Token};
use std::ops::Range;
use std::rc::Rc;

const PART_LETTERS: [&str; 6] = ["а", "б", "в", "г", "д", "е"];

pub enum Piece<Line = Sentence> {
    /// «Задание 20». A heading for several tasks at once has no number.
    Heading(Option<Label>),
    /// A number before a sentence. It may be a task's, a page's, or that of an item in a list.
    Label(Label),
    Line(Line),
}

/// The number of a question.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub task: i64,
    /// With its part: «4.1», «1а».
    pub whole: String,
}

#[derive(Debug, Clone)]
pub struct Sentence {
    pub tokens: Vec<Token>,
    /// As it was written, on one line.
    pub text: Rc<str>,
    /// The two players, in the order in which the text names them.
    pub names: Rc<[String; 2]>,
    /// The text before its lines were joined, from where its first token begins.
    source: String,
}

impl Sentence {
    /// What is written at the `span` of some of its tokens.
    pub fn written(&self, span: &Range<usize>) -> String {
        let from = self.tokens[0].span.start;
        on_one_line(&self.source[span.start - from..span.end - from])
    }

    /// Some of its tokens, as a sentence of their own.
    pub fn part(&self, tokens: Range<usize>) -> Self {
        let offset = |token: &Token| token.span.start - self.tokens[0].span.start;
        let end = self.tokens.get(tokens.end).map_or(self.source.len(), offset);
        let source = &self.source[offset(&self.tokens[tokens.start])..end];
        Self {
            tokens: self.tokens[tokens].to_vec(),
            text: on_one_line(source).into(),
            names: self.names.clone(),
            source: source.into(),
        }
    }
}

pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "\u{fffd}")
}

pub fn split(text: &str, tokens: Vec<Token>) -> Vec<Piece> {
    let mut splitter =
        Splitter { text, pieces: Vec::new(), tokens: Vec::new(), gap: Gap::Space, marker: None, brackets: 0 };
    let mut at = 0;
    while at < tokens.len() {
        at += splitter.take(at.checked_sub(1).map(|before| &tokens[before]), &tokens[at..]);
    }
    splitter.end_sentence(None);
    splitter.pieces
}

struct Splitter<'a> {
    text: &'a str,
    pieces: Vec<Piece>,
    /// The sentence so far.
    tokens: Vec<Token>,
    gap: Gap,
    marker: Option<char>,
    /// How many brackets are open.
    brackets: usize,
}

impl Splitter<'_> {
    /// Deals with the start of `rest`, and says how many tokens that was.
    fn take(&mut self, before: Option<&Token>, rest: &[Token]) -> usize {
        let token = &rest[0];
        if let Some((heading, length)) = self.heading(rest) {
            self.end_sentence(None);
            self.pieces.push(heading);
            return length;
        }
        if self.is_list_marker(before, rest) {
            self.gap = Gap::Break;
            self.marker = token.word.chars().next();
            return 2;
        }
        if matches!(rest, [open, mark, close, ..] if open.is(&["("]) && mark.is(&["а", "б", "в", "г"]) && close.is(&[")"]))
        {
            self.gap = Gap::Break;
            self.marker = rest[1].word.chars().next();
            return 3;
        }
        if let Some(length) = position_length(rest) {
            for token in &rest[..length] {
                match token.word.as_str() {
                    "," | ";" => self.pause(Gap::Pause),
                    "–" => self.push(&Token { word: "-".into(), ..token.clone() }),
                    "х" => self.push(&Token { kind: Kind::Letter('X'), ..token.clone() }),
                    "у" => self.push(&Token { kind: Kind::Letter('Y'), ..token.clone() }),
                    _ => self.push(token),
                }
            }
            return length;
        }
        if self.is_part_number(rest) {
            return 2;
        }
        // «1..28» is «1–28».
        let dots = rest.iter().take_while(|dot| dot.is(&["."])).count();
        if dots > 1 && before.is_some_and(is_value) && rest.get(dots).is_some_and(is_value) {
            self.push(&Token { word: "-".into(), ..token.clone() });
            return dots;
        }
        match token.word.as_str() {
            "." | "?" | "!" => self.end_sentence(Some(token)),
            ";" | "•" => self.pause(Gap::Break),
            "," | ":" => self.pause(Gap::Pause),
            "(" | ")" => {
                self.brackets =
                    if token.is(&["("]) { self.brackets + 1 } else { self.brackets.saturating_sub(1) };
                self.pause(Gap::Pause);
            }
            "-" | "–" if is_minus(before, rest) => self.push(&Token { word: "-".into(), ..token.clone() }),
            "-" if before.is_some_and(|before| before.touches(token)) => {}
            "*" if token.gap != Gap::Line
                && rest.get(1).is_some_and(|next| next.number().is_some() && token.touches(next)) =>
            {
                self.push(token)
            }
            "-" | "–" | "*"
                if token.gap == Gap::Line
                    && (before.is_none_or(|before| before.kind == Kind::Sign)
                        || self.is_listing_by(token)) =>
            {
                self.pause(Gap::Break);
            }
            "-" | "–" => self.pause(Gap::Pause),
            "*" | "#" | "_"
                if !before.is_some_and(|before| before.number().is_some() && token.is(&["*"])) =>
            {
                self.pause(token.gap);
            }
            _ => self.push(token),
        }
        1
    }

    /// The «.1» of «в задании 19.1».
    fn is_part_number(&self, rest: &[Token]) -> bool {
        let ([.., word, task], [dot, part, ..]) = (&self.tokens[..], rest) else { return false };
        let is_joined = dot.is(&["."]) && task.touches(dot) && dot.touches(part);
        is_joined && word.word.starts_with("зада") && task.number().is_some() && part.number().is_some()
    }

    /// Whether an earlier item of the sentence has begun its line with this `dash`.
    fn is_listing_by(&self, dash: &Token) -> bool {
        let before = |item: &Token| self.text[..item.span.start].trim_end().strip_suffix(&dash.word);
        let mut items = self.tokens.iter().filter(|token| token.gap == Gap::Break);
        items.any(|item| before(item).is_some_and(|line| line.trim_end_matches(' ').ends_with('\n')))
    }

    fn pause(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn push(&mut self, token: &Token) {
        let gap = std::mem::replace(&mut self.gap, Gap::Space).max(token.gap);
        self.tokens.push(Token { gap, marker: self.marker.take(), ..token.clone() });
    }

    fn end_sentence(&mut self, stop: Option<&Token>) {
        self.brackets = 0;
        let tokens = std::mem::take(&mut self.tokens);
        let Some(first) = tokens.first() else { return };
        let last = stop.unwrap_or(&tokens[tokens.len() - 1]);
        let source = &self.text[first.span.start..last.span.end];
        self.pieces.push(Piece::Line(Sentence {
            tokens,
            text: on_one_line(source).into(),
            names: Rc::default(),
            source: source.into(),
        }));
    }

    /// The heading that `rest` begins with, and its length.
    fn heading(&self, rest: &[Token]) -> Option<(Piece, usize)> {
        let first = &rest[0];
        let is_between_sentences = self.tokens.is_empty();
        let is_named = first.is(&["задание", "задача", "вопрос", "задания", "задачи", "тип"])
            && first.is_capitalised
            && (is_between_sentences || first.gap == Gap::Line || first.is(&["задание", "задача", "вопрос"]));
        let mut length = usize::from(is_named);
        length += usize::from(rest.get(length)?.is(&["#"]));
        let is_named = is_named || length == 1 && is_between_sentences && first.gap == Gap::Line;
        let number = rest.get(length)?.number()?;
        length += 1;
        let mut label = Label { task: number, whole: number.to_string() };
        let mut is_for_several = false;
        while let [sign, next, ..] = &rest[length..] {
            let is_part = sign.is(&["."]) && rest[length - 1].touches(sign) && sign.touches(next);
            let is_range =
                sign.is(&["-", "–", ",", "и"]) && sign.gap == Gap::Space && (is_named || number == 19);
            if is_named
                && sign.gap == Gap::Space
                && sign.number().is_some_and(|other| (1..=2).contains(&(other - number)))
            {
                is_for_several = true;
                length += 1;
                continue;
            }
            if next.number().is_none() || !is_part && !is_range {
                break;
            }
            is_for_several |= is_range;
            if is_part {
                label.whole += &format!(".{}", next.word);
            }
            length += 2;
        }
        if let Some(letter) =
            rest.get(length).filter(|next| next.is(&PART_LETTERS) && rest[length - 1].touches(next))
        {
            label.whole += &letter.word;
            length += 1;
        }
        // A site's own number for the task: «Задание 19 (17532)», «Задание 19 № 27416».
        length += match &rest[length..] {
            [open, id, close, ..]
                if is_named && open.is(&["("]) && id.number().is_some() && close.is(&[")"]) =>
            {
                3
            }
            [sign, id, ..] if is_named && sign.is(&["#"]) && id.number().is_some() => 2,
            _ => 0,
        };
        let next = rest.get(length);
        let has_stop = next.is_some_and(|next| next.is(&[".", ")", ":"]));
        length += usize::from(has_stop);
        if is_named {
            return Some((Piece::Heading((!is_for_several).then_some(label)), length));
        }
        let opens_sentence =
            rest.get(length).is_none_or(|next| next.is_capitalised && next.kind == Kind::Word);
        let stands_alone = has_stop || opens_sentence || next.is_some_and(|next| next.gap == Gap::Line);
        // A task's number may follow a sentence that has lost its full stop.
        let is_after_lost_stop =
            first.gap == Gap::Line && (19..=22).contains(&number) && opens_sentence && self.may_have_ended();
        let is_announced =
            has_stop && self.tokens.last().is_some_and(|last| last.is(&["задания", "задачи", "вопросы"]));
        (is_between_sentences && stands_alone || is_after_lost_stop || is_announced && self.gap == Gap::Pause)
            .then_some((Piece::Label(label), length))
    }

    fn may_have_ended(&self) -> bool {
        let ends = ["возможна", "возможно", "возрастания", "убывания", "ходом"];
        let is_name = |token: &Token| token.is_capitalised && token.kind == Kind::Word;
        self.tokens.last().is_some_and(|last| last.is(&ends) || is_name(last))
    }

    /// «б)» and «2)» anywhere, and «2.» where an item of a list is due.
    fn is_list_marker(&self, before: Option<&Token>, rest: &[Token]) -> bool {
        let [mark, sign, after, ..] = rest else { return false };
        let is_number = mark.number().is_some_and(|number| number < 10);
        let is_letter = mark.is(&PART_LETTERS) || mark.is(&["b", "с", "d"]);
        let is_due = before.is_none_or(|before| before.is(&[":", ";", ",", "."]));
        let opens_line = mark.gap == Gap::Line && after.gap == Gap::Space && after.kind == Kind::Word;
        let is_dotted = opens_line && (is_due || is_letter && mark.is_capitalised || !after.is_capitalised)
            || before.is_some_and(|before| before.is(&[":", ";"]));
        (is_number || is_letter) && self.brackets == 0 && (sign.is(&[")"]) || sign.is(&["."]) && is_dotted)
    }
}

fn is_value(token: &Token) -> bool {
    matches!(token.kind, Kind::Number(_) | Kind::Letter(_))
}

/// The length of «(7, S)», if `rest` begins with such a thing. Other brackets are only punctuation.
fn position_length(rest: &[Token]) -> Option<usize> {
    let inside = rest.split_first().filter(|(open, _)| open.is(&["("]))?.1;
    let length = inside
        .iter()
        .take(40)
        .position(|token| !is_value(token) && !token.is(&[",", ";", "+", "-", "–", "*", "х", "у"]))?;
    let has_parts = inside[..length].iter().any(|token| token.is(&[",", ";"]));
    (has_parts && inside[length].is(&[")"])).then_some(length + 2)
}

/// Whether a dash is that of «1–3», «S – 1» or «−5», and so must not be taken for punctuation.
fn is_minus(before: Option<&Token>, rest: &[Token]) -> bool {
    let [dash, after, ..] = rest else { return false };
    after.number().is_some()
        && dash.gap == Gap::Space
        && (dash.touches(after) || before.is_some_and(is_value))
}
