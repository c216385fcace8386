//! What is to be written as the answer, given the set for which a question's conditions hold.

use super::Opening;
use crate::catalogue::statement as say;
use crate::statement::facts::{Ask, Asked, Fold, Note, Order, Pick, Sought, agree};
use foregone_workbench::Text;
use foregone_workbench::input::Term;

/// An ask, with all that the notes add to it.
pub struct Wanted {
    ask: Ask,
    if_none: Option<i64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Form {
    pub measured: Measured,
    pub pick: Pick,
    pub fold: Option<Fold>,
    order: Option<Order>,
    pub if_none: Option<i64>,
}

/// What is taken from each member of the set.
#[derive(Debug, Clone, PartialEq)]
pub enum Measured {
    /// The sum of these terms.
    Sum(Vec<Term>),
    /// The member as a whole, to be counted.
    Whole,
}

impl Wanted {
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
        let ask = ask.or(implied.then_some(Ask {
            pick: Pick::All,
            fold: None,
            sought: Sought::Unknown(None),
            order: None,
        }));
        let mut wanted = Self { ask: ask.ok_or_else(say::nothing_asked)?, if_none: None };
        notes.into_iter().try_for_each(|note| wanted.take(note)).ok_or_else(say::unclear_form)?;
        Ok(wanted)
    }

    fn take(&mut self, note: &Note) -> Option<()> {
        let ask = &mut self.ask;
        note.order.map_or(Some(()), |order| agree(&mut ask.order, order))?;
        note.if_none.map_or(Some(()), |number| agree(&mut self.if_none, number))?;
        match (ask.pick, note.pick) {
            (_, None) => {}
            (_, Some(_)) if ask.fold == Some(Fold::Count) => return None,
            (Pick::All, Some(pick)) => ask.pick = pick,
            (pick, Some(Pick::LeastAndGreatest)) if size(pick) == Some(2) => {
                agree(&mut ask.order, Order::Ascending)?
            }
            (pick, Some(Pick::GreatestAndLeast)) if size(pick) == Some(2) => {
                agree(&mut ask.order, Order::Descending)?
            }
            (Pick::Just(count), Some(pick)) if size(pick) == Some(count) => ask.pick = pick,
            (pick, Some(again)) => (pick == again).then_some(())?,
        }
        if let Some(fold) = note.fold {
            agree(&mut ask.fold, fold)?;
            (size(ask.pick) != Some(1)).then_some(())?;
        }
        match (note.count, size(ask.pick)) {
            (Some(1), _) if ask.fold.is_some() => {}
            (Some(count), None) => ask.pick = Pick::Just(count),
            (Some(count), Some(size)) => (count == size).then_some(())?,
            (None, _) => {}
        }
        Some(())
    }

    /// The start that the ask itself implies, for a text that gives none.
    pub fn own_start(&self, heaps: usize) -> Option<Vec<Term>> {
        match (&self.ask.sought, heaps) {
            (Sought::Unknown(letter), 1) => Some(vec![Term::bare(letter.unwrap_or('S'))]),
            (Sought::Stones, 1) => Some(vec![Term::bare('S')]),
            (Sought::Total, 2) => Some(vec![Term::bare('K'), Term::bare('S')]),
            _ => None,
        }
    }

    pub fn at(self, opening: &Opening) -> Result<Form, Text> {
        let Ask { pick, fold, sought, order } = self.ask;
        let letters: Vec<char> = opening.unknowns.iter().map(|unknown| unknown.letter).collect();
        let measured = match (sought, &letters[..]) {
            (Sought::Unknown(Some(letter)), _) if !letters.contains(&letter) => {
                return Err(say::no_such_unknown(letter));
            }
            (Sought::Unknown(_), &[letter]) => Measured::Sum(vec![Term::bare(letter)]),
            (Sought::Pairs(named), [_, _])
                if fold == Some(Fold::Count) && named.iter().all(|letter| letters.contains(letter)) =>
            {
                Measured::Whole
            }
            (Sought::Stones, [_]) if opening.heaps.len() == 1 => Measured::Sum(opening.heaps.clone()),
            (Sought::Total, [_, ..]) if fold.is_none() => Measured::Sum(opening.heaps.clone()),
            (Sought::Heap(heap), [_])
                if opening.heaps.get(heap).is_some_and(|term| term.unknown.is_some()) =>
            {
                Measured::Sum(vec![opening.heaps[heap]])
            }
            _ => return Err(say::unclear_form()),
        };
        if fold == Some(Fold::Difference) && size(pick) != Some(2)
            || fold == Some(Fold::Count) && pick != Pick::All
        {
            return Err(say::unclear_form());
        }
        Ok(Form { measured, pick, fold, order, if_none: self.if_none })
    }
}

impl Ask {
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
        let measured = Measured::Sum(vec![Term::bare(letter)]);
        Self { measured, pick, fold: None, order: None, if_none: None }
    }

    /// The terms whose sum is taken from each member. There are none if members are only counted.
    pub fn terms(&self) -> Vec<Term> {
        if let Measured::Sum(terms) = &self.measured { terms.clone() } else { Vec::new() }
    }

    /// Whether the greatest value is written first.
    pub fn is_descending(&self) -> bool {
        self.order.map_or(self.pick == Pick::GreatestAndLeast, |order| order == Order::Descending)
    }

    /// What is to be written, in words.
    pub fn wording(&self) -> Text {
        let picked = match self.pick {
            Pick::All => say::all_values(),
            Pick::Just(1) => say::the_value(),
            Pick::Just(count) => say::so_many(count, None),
            Pick::Least(1) => say::the_least(),
            Pick::Least(count) => say::so_many(count, Some(say::least())),
            Pick::Greatest(1) => say::the_greatest(),
            Pick::Greatest(count) => say::so_many(count, Some(say::greatest())),
            Pick::LeastAndGreatest | Pick::GreatestAndLeast => say::both_extremes(),
        };
        match self.fold {
            None => picked,
            Some(Fold::Count) => say::how_many(),
            Some(Fold::Sum) => say::their_sum(picked),
            Some(Fold::Product) => say::their_product(picked),
            Some(Fold::Difference) => say::their_difference(picked),
        }
    }

    /// The values that the answer is made from, in the order asked. `values` ascend, and each is there once.
    pub fn picked(&self, values: &[i64]) -> Result<Vec<i64>, Text> {
        if values.is_empty() {
            let has_answer = self.if_none.is_some() || self.fold == Some(Fold::Count);
            return if has_answer { Ok(Vec::new()) } else { Err(say::no_such_values()) };
        }
        let least = values[0];
        let greatest = values[values.len() - 1];
        let mut picked = match self.pick {
            Pick::All => values.to_vec(),
            Pick::Just(count) if count == values.len() => values.to_vec(),
            Pick::Just(1) => vec![least],
            Pick::Least(count) if count <= values.len() => values[..count].to_vec(),
            Pick::Greatest(count) if count <= values.len() => values[values.len() - count..].to_vec(),
            Pick::LeastAndGreatest => vec![least, greatest],
            Pick::GreatestAndLeast => vec![greatest, least],
            Pick::Just(count) | Pick::Least(count) | Pick::Greatest(count) => {
                return Err(say::other_count(crate::catalogue::values(count), values.len()));
            }
        };
        match self.order {
            Some(Order::Ascending) => picked.sort_unstable(),
            Some(Order::Descending) => picked.sort_unstable_by(|left, right| right.cmp(left)),
            None => {}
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
