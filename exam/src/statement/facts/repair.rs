//! Mends a sentence where the grammar has stopped, by the smallest changes that cannot alter what it says.
//!
//! No change adds, removes or respells a number, a name or a «не». Where several changes fit, they must agree.

use super::sentence::{Unread, as_written};
use super::{Fact, Offer, Rule};
use crate::statement::Mended;
use crate::statement::grammar::{self, Phrase};
use crate::statement::text::{Gap, Kind, Sentence, Token, is_stone, respellings};

/// A sentence that needs more changes than this is not a known one with slips in it.
const MAX_CHANGES: usize = 4;
/// One of these may be put in, where no other word would do.
const EASILY_LOST: [&str; 7] = ["в", "из", "при", "у", "от", "того", "как"];
/// These tell what they are about by their place.
const FIXED_IN_PLACE: [&str; 8] = ["нет", "или", "либо", "если", "чем", "только", "лишь", "нельзя"];

/// What a sentence says, and the words that were mended for that. Takes steps from `patience`.
pub fn of_sentence(sentence: &Sentence, patience: &mut usize) -> Result<(Vec<Fact>, Vec<Mended>), Unread> {
    let mut tokens = sentence.tokens.clone();
    let mut read = as_written(&tokens, patience);
    for _ in 0..MAX_CHANGES {
        let Err(Unread::At(stop)) = read else { break };
        let mut furthest = tokens[stop].span.start;
        let mut best = None;
        for changed in changes(&tokens, stop) {
            let attempt = as_written(&changed, patience);
            let reached = match (&attempt, &best) {
                (Ok(facts), Some((_, Ok(known)))) if facts != known => return Err(Unread::Ambiguous),
                (Err(Unread::Ambiguous), _) => return Err(Unread::Ambiguous),
                (Ok(_), _) => usize::MAX,
                (Err(Unread::At(at)), _) => changed[*at].span.start,
                (Err(_), _) => 0,
            };
            if reached > furthest {
                furthest = reached;
                best = Some((changed, attempt));
            }
        }
        let Some(progress) = best else { break };
        (tokens, read) = progress;
    }
    match read {
        Ok(facts)
            if facts.iter().any(has_condition) && Phrase("after_the_move").occurs_in(&sentence.tokens) =>
        {
            Err(Unread::Ambiguous)
        }
        Ok(facts) => Ok((facts, mended(sentence, tokens, patience))),
        Err(Unread::At(stop)) => Err(Unread::At(
            sentence.tokens.partition_point(|token| token.span.end <= tokens[stop].span.start),
        )),
        Err(unread) => Err(unread),
    }
}

/// Whether it makes a move depend on more than its being possible.
fn has_condition(fact: &Fact) -> bool {
    match fact {
        Fact::Rule(Rule::Move(offer)) => !offer.is_plain(),
        Fact::Rule(Rule::Branch(branch)) => !branch.offers.iter().all(Offer::is_plain),
        Fact::Rule(Rule::OnlyIf(..)) => true,
        _ => false,
    }
}

/// Each way to change `tokens` near the one at `stop`, the likelier first.
fn changes(tokens: &[Token], stop: usize) -> Vec<Vec<Token>> {
    let mut all = Vec::new();
    let mut replace = |place: std::ops::Range<usize>, with: &[Token]| {
        all.push([&tokens[..place.start], with, &tokens[place.end..]].concat());
    };
    let token = &tokens[stop];
    let spelled = |word: &str, like: &Token| Token {
        kind: if is_stone(word) { Kind::Thing } else { Kind::Word },
        word: word.into(),
        ..like.clone()
    };
    let is_known = |word: &str| grammar::knows(word) || is_stone(word);
    let is_plain = |token: &Token| token.kind == Kind::Word && token.respellings.is_empty();

    let repeats = stop > 0 && tokens[stop - 1].word == token.word && is_plain(token) && !token.is(&["не"]);
    if let Some(length) = Phrase("filler").length(&tokens[stop..]).or(repeats.then_some(1)) {
        match tokens.get(stop + length) {
            Some(next) => {
                replace(stop..stop + length + 1, &[Token { gap: next.gap.max(token.gap), ..next.clone() }])
            }
            None if stop > 0 => replace(stop..tokens.len(), &[]),
            None => {}
        }
    }
    let is_name = token.is_capitalised && stop > 0 && token.gap != Gap::Break;
    if is_plain(token) && !is_known(&token.word) && !is_name {
        let (stones, words): (Vec<_>, _) =
            respellings(&token.word).into_iter().partition(|word| is_stone(word));
        if !stones.is_empty() {
            replace(stop..stop + 1, &[Token { kind: Kind::Thing, respellings: stones, ..token.clone() }]);
        }
        if !words.is_empty() {
            replace(stop..stop + 1, &[Token { respellings: words, ..token.clone() }]);
        }
        for (head, tail) in token.word.char_indices().skip(1).map(|(at, _)| token.word.split_at(at)) {
            if is_known(head) && is_known(tail) {
                replace(
                    stop..stop + 1,
                    &[spelled(head, token), Token { gap: Gap::Space, ..spelled(tail, token) }],
                );
            }
        }
    }
    for at in stop.saturating_sub(1)..=stop {
        let [first, second, ..] = &tokens[at..] else { continue };
        // A scanner takes the «З» of «За» for a figure.
        let is_scanned = first.is(&["3"]) && first.span.end == second.span.start;
        let joined = format!("{}{}", if is_scanned { "з" } else { &first.word }, second.word);
        if second.gap <= Gap::Line && (is_plain(first) || is_scanned) && is_plain(second) && is_known(&joined)
        {
            replace(
                at..at + 2,
                &[Token { span: first.span.start..second.span.end, ..spelled(&joined, first) }],
            );
        }
    }
    if !is_known(&token.word) && token.kind == Kind::Word {
        return all;
    }

    if Phrase("heap").begins(&tokens[stop..]) || token.kind == Kind::Word && stop > 0 {
        let lost = Token { respellings: EASILY_LOST.map(String::from).into(), ..spelled("в", token) };
        replace(stop..stop + 1, &[lost, Token { gap: Gap::Space, ..token.clone() }]);
    }
    // A wrong ending may be noticed only a word or two later.
    for at in (stop.saturating_sub(2)..=stop).rev().filter(|&at| is_plain(&tokens[at])) {
        let word = &tokens[at].word;
        let stem: String = word.chars().take(word.chars().count().saturating_sub(3).max(3)).collect();
        let mut endings = respellings(word);
        endings.retain(|other| other.starts_with(&stem));
        if !endings.is_empty() {
            replace(at..at + 1, &[Token { respellings: endings, ..tokens[at].clone() }]);
        }
    }
    let may_move = |token: &Token| {
        matches!(token.kind, Kind::Word | Kind::Thing)
            && token.word.chars().count() > 2
            && !token.is(&FIXED_IN_PLACE)
    };
    for at in stop.saturating_sub(1)..=stop {
        let [first, second, ..] = &tokens[at..] else { continue };
        let is_denied = at > 0 && tokens[at - 1].is(&["не", "ни"]);
        if second.gap <= Gap::Line && may_move(first) && may_move(second) && !is_denied {
            replace(
                at..at + 2,
                &[Token { gap: first.gap, ..second.clone() }, Token { gap: second.gap, ..first.clone() }],
            );
        }
    }
    all
}

/// The words of `sentence` that `tokens` spell otherwise.
fn mended(sentence: &Sentence, mut tokens: Vec<Token>, patience: &mut usize) -> Vec<Mended> {
    for at in 0..tokens.len() {
        // All that fit mean the same, so this only chooses which to show.
        let mut words = std::mem::take(&mut tokens[at].respellings);
        words.sort_by_key(|word| word.chars().last() != tokens[at].word.chars().last());
        for word in words {
            tokens[at].word = word;
            if as_written(&tokens, patience).is_ok() {
                break;
            }
        }
    }
    let is_as_written =
        |token: &Token| sentence.tokens.iter().any(|own| own.span == token.span && own.word == token.word);
    let changed =
        tokens.chunk_by(|token, next| token.span == next.span).filter(|run| !run.iter().all(is_as_written));
    let spelled = |run: &[Token]| Mended {
        written: sentence.written(&run[0].span),
        read: run.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" "),
    };
    changed.map(spelled).collect()
}
