//! What is to be written as the answer, given the set for which a question's conditions hold.

use super::Opening;
use crate::catalogue::statement as say;
use crate::statement::facts::{Ask, Asked, Fold, Note, Order, Pick, Sought, agree};
use foregone_workbench::Text;
use foregone_workbench::input::Term;
use foregone_workbench::session::tuple;

#[derive(Debug, Clone, PartialEq)]
pub struct Form {
    /// The terms whose sum is taken from each member of the set. There are none if pairs are counted.
    pub terms: Vec<Term>,
    /// As a question names that: `S`, `K + S` or `(K, S)`.
    name: String,
    pub pick: Pick,
    pub fold: Option<Fold>,
    pub is_descending: bool,
    pub if_none: Option<i64>,
}

impl Ask {
    /// The one ask of a question, with all that the notes add to it.
    pub fn of(asked: &[&Asked]) -> Result<Self, Text> {
        let mut ask: Option<Ask> = None;
        let mut notes = Vec::new();
        for asked in asked {
            match asked {
                Asked::Ask(another) => {
                    // «Найдите все значения… Сколько их?» asks once.
                    ask.take_if(|first| first.is_narrowed_by(another));
                    agree(&mut ask, another.clone()).ok_or_else(say::unclear_form)?
                }
                Asked::Note(note) => notes.push(note),
                _ => {}
            }
        }
        // «В ответе укажите наименьшее значение S» may be all that asks.
        let implied = notes.iter().any(|note| note.pick.is_some() || note.fold.is_some());
        let open =
            Self { pick: Pick::All, fold: None, sought: Sought::Unknown(None), order: None, if_none: None };
        let mut ask = ask.or(implied.then_some(open)).ok_or_else(say::nothing_asked)?;
        notes.into_iter().try_for_each(|note| ask.take(note)).ok_or_else(say::unclear_form)?;
        Ok(ask)
    }

    fn take(&mut self, note: &Note) -> Option<()> {
        note.order.map_or(Some(()), |order| agree(&mut self.order, order))?;
        note.if_none.map_or(Some(()), |number| agree(&mut self.if_none, number))?;
        match (self.pick, note.pick) {
            (_, None) => {}
            (_, Some(_)) if self.fold == Some(Fold::Count) => return None,
            (Pick::All, Some(pick)) => self.pick = pick,
            (pick, Some(Pick::LeastAndGreatest)) if size(pick) == Some(2) => {
                agree(&mut self.order, Order::Ascending)?
            }
            (pick, Some(Pick::GreatestAndLeast)) if size(pick) == Some(2) => {
                agree(&mut self.order, Order::Descending)?
            }
            (Pick::Just(count), Some(pick)) if size(pick) == Some(count) => self.pick = pick,
            (pick, Some(again)) => (pick == again).then_some(())?,
        }
        if let Some(fold) = note.fold {
            agree(&mut self.fold, fold)?;
            (size(self.pick) != Some(1)).then_some(())?;
        }
        match (note.count, size(self.pick)) {
            (Some(1), _) if self.fold.is_some() => {}
            (Some(count), None) => self.pick = Pick::Just(count),
            (Some(count), Some(size)) => (count == size).then_some(())?,
            (None, _) => {}
        }
        Some(())
    }

    /// The start that the ask itself implies, for a text that gives none.
    pub fn own_start(&self, heaps: usize) -> Option<Vec<Term>> {
        match (&self.sought, heaps) {
            (Sought::Unknown(letter), 1) => Some(vec![Term::bare(letter.unwrap_or('S'))]),
            (Sought::Stones, 1) => Some(vec![Term::bare('S')]),
            (Sought::Total, 2) => Some(vec![Term::bare('K'), Term::bare('S')]),
            _ => None,
        }
    }

    pub fn at(self, opening: &Opening) -> Result<Form, Text> {
        let Self { pick, fold, sought, order, if_none } = self;
        let letters: Vec<char> = opening.unknowns.iter().map(|unknown| unknown.name).collect();
        let is_counted = fold == Some(Fold::Count);
        let terms = match (sought, &letters[..]) {
            (Sought::Unknown(Some(letter)), _) if !letters.contains(&letter) => {
                return Err(say::no_such_unknown(letter));
            }
            (Sought::Unknown(_), &[letter]) => vec![Term::bare(letter)],
            (Sought::Pairs(named), [_, _]) if is_counted && named.iter().all(|it| letters.contains(it)) => {
                Vec::new()
            }
            (Sought::Stones, [_]) if opening.heaps.len() == 1 => opening.heaps.clone(),
            (Sought::Total, [_, ..]) if fold.is_none() => opening.heaps.clone(),
            (Sought::Heap(heap), [_])
                if opening.heaps.get(heap).is_some_and(|term| term.unknown.is_some()) =>
            {
                vec![opening.heaps[heap]]
            }
            _ => return Err(say::unclear_form()),
        };
        if fold == Some(Fold::Difference) && size(pick) != Some(2) || is_counted && pick != Pick::All {
            return Err(say::unclear_form());
        }
        let name = if terms.is_empty() { tuple(&letters) } else { Text::join(&terms, " + ").en };
        let is_descending = order.map_or(pick == Pick::GreatestAndLeast, |order| order == Order::Descending);
        Ok(Form { terms, name, pick, fold, is_descending, if_none })
    }

    fn is_narrowed_by(&self, later: &Self) -> bool {
        let is_open = self.pick == Pick::All && self.fold.is_none() && self.order.is_none();
        is_open
            && matches!(self.sought, Sought::Unknown(_))
            && (later.sought == self.sought || later.sought == Sought::Unknown(None))
    }
}

fn size(pick: Pick) -> Option<usize> {
    match pick {
        Pick::All => None,
        Pick::Just(count) | Pick::Least(count) | Pick::Greatest(count) => Some(count),
        Pick::LeastAndGreatest | Pick::GreatestAndLeast => Some(2),
    }
}

impl Form {
    /// Asks for some values of the unknown called `letter`.
    pub fn picking(pick: Pick, letter: char) -> Self {
        let terms = vec![Term::bare(letter)];
        Self { terms, name: letter.into(), pick, fold: None, is_descending: false, if_none: None }
    }

    /// «Два наименьших значения».
    pub fn wanted(&self) -> Text {
        match self.pick {
            _ if self.terms.is_empty() => say::how_many_pairs(),
            _ if self.fold == Some(Fold::Count) => say::how_many(),
            Pick::All => say::all_values(),
            Pick::Just(1) => say::the_value(),
            Pick::Just(count) => say::so_many(count, None),
            Pick::Least(1) => say::the_least(),
            Pick::Least(count) => say::so_many(count, Some(say::least())),
            Pick::Greatest(1) => say::the_greatest(),
            Pick::Greatest(count) => say::so_many(count, Some(say::greatest())),
            Pick::LeastAndGreatest | Pick::GreatestAndLeast => say::both_extremes(),
        }
    }

    /// The whole question, in which this is `required` of the play.
    pub fn question(&self, required: &Text) -> Text {
        let asking = say::find_several(self.wanted(), &self.name, required);
        asking.then(match self.fold {
            _ if size(self.pick) == Some(1) => return say::find_one(self.wanted(), &self.name, required),
            Some(Fold::Count) => Text::default(),
            Some(Fold::Sum) => say::write_their_sum(),
            Some(Fold::Product) => say::write_their_product(),
            Some(Fold::Difference) => say::write_their_difference(),
            None if self.is_descending => say::write_descending(),
            None => say::write_ascending(),
        })
    }

    /// The values that the answer is made from, in the order asked. `values` ascend, and each is there once.
    pub fn picked(&self, values: &[i64]) -> Result<Vec<i64>, Text> {
        if values.is_empty() {
            let has_answer = self.if_none.is_some() || self.fold == Some(Fold::Count);
            return if has_answer { Ok(Vec::new()) } else { Err(say::no_such_values()) };
        }
        let mut picked = match self.pick {
            Pick::All => values.to_vec(),
            Pick::Just(count) if count == values.len() => values.to_vec(),
            Pick::Just(1) => vec![values[0]],
            Pick::Least(count) if count <= values.len() => values[..count].to_vec(),
            Pick::Greatest(count) if count <= values.len() => values[values.len() - count..].to_vec(),
            Pick::LeastAndGreatest | Pick::GreatestAndLeast => vec![values[0], values[values.len() - 1]],
            Pick::Just(count) | Pick::Least(count) | Pick::Greatest(count) => {
                return Err(say::other_count(crate::catalogue::values(count), values.len()));
            }
        };
        if self.is_descending {
            picked.reverse();
        }
        Ok(picked)
    }

    /// The numbers to write.
    pub fn answer(&self, values: &[i64]) -> Result<Vec<i64>, Text> {
        let picked = self.picked(values)?;
        let folded = match (self.fold, self.if_none) {
            (_, Some(number)) if picked.is_empty() => Some(number),
            (None, _) => return Ok(picked),
            (Some(Fold::Count), _) => Some(picked.len() as i64),
            (Some(Fold::Sum), _) => picked.iter().try_fold(0, |sum: i64, &value| sum.checked_add(value)),
            (Some(Fold::Product), _) => {
                picked.iter().try_fold(1, |product: i64, &value| product.checked_mul(value))
            }
            (Some(Fold::Difference), _) => Some((picked[0] - picked[1]).abs()),
        };
        folded.map(|number| vec![number]).ok_or_else(say::answer_too_large)
    }
}
