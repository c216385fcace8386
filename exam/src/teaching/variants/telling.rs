//! The text of a variant. Its rules and its questions are in the words that restate any task.

use super::numbers::Numbers;
use crate::catalogue::{self, statement as say};
use crate::shorthand::{Measure, Shorthand, Step};
use crate::statement::{Question, Requirement, USUAL_PLAYERS};
use foregone_workbench::estimate::Span;
use foregone_workbench::input::{Range, Relation, Term, Unknown};
use foregone_workbench::session::tuple;
use foregone_workbench::{Loaded, Text};

pub struct Teller<'a> {
    pub model: &'a [Question],
    /// Those of the model's questions.
    pub games: &'a [Loaded],
    /// The variant's own.
    pub rules: Shorthand,
    pub numbers: Numbers,
}

impl Teller<'_> {
    /// A line for the rules, and one for each question. It is `None` if something has no wording.
    pub fn text(&self, labels: &[String]) -> Option<String> {
        let Question { game, story, .. } = &self.model[0];
        let names = game.players.clone().unwrap_or(USUAL_PLAYERS.map(String::from));
        let [first, second] = &names;
        let rules = match story.is_on_a_plane {
            true => self.chip()?,
            false => Text::join(&self.rules.rules_in_words(), " ").ru,
        };
        let mut text = format!(
            "Два игрока, {first} и {second}, играют в следующую игру. Они ходят по очереди, начинает {first}. {rules}"
        );
        text.extend(story.counts_losing_move.then(|| format!(" {}", say::losing_move_counts().ru)));
        let widest =
            (0..self.games.len()).max_by_key(|&at| self.games[at].ranges.count(None).unwrap_or(u64::MAX))?;
        let has_one_start = (0..self.games.len()).all(|at| {
            self.games[at].start == self.games[0].start && self.model[at].story.filters == story.filters
        });
        if has_one_start {
            text += &self.start(widest)?;
        }
        for (at, question) in self.model.iter().enumerate() {
            let required = Requirement::all_in_words(&question.requirements, &names.each_ref().map(Text::of));
            let asked =
                question.form.as_ref().map_or_else(say::who_wins_here, |form| form.question(&required));
            let start = if has_one_start { String::new() } else { self.start(at)? };
            text += &format!("\nЗадание {}.{start} {}", labels[at], asked.ru);
        }
        Some(text)
    }

    /// The rules of a chip, which shorthand knows as two heaps.
    fn chip(&self) -> Option<String> {
        let rules = &self.rules;
        let mut points = Vec::new();
        for action in &rules.actions {
            let mut point = ["x", "y"].map(String::from);
            for part in &action.parts {
                point[part.heap] = match part.step {
                    Step::Add(amount, _) => format!("{} + {amount}", point[part.heap]),
                    Step::Scale(scale) => format!("{}{}", scale.times, point[part.heap]),
                    Step::Take(..) | Step::AddOther => return None,
                };
            }
            points.push(tuple(&point));
        }
        let squared = || {
            rules.end_if.as_ref()?.text.strip_prefix("(first * first + second * second) >= ")?.parse().ok()
        };
        let (measure, goal) = match rules.end {
            Some(end) if end.measure == Measure::Total => ("сумма координат фишки", end.goal.constant),
            _ => ("расстояние от фишки до начала координат", i64::isqrt(squared()?)),
        };
        (rules.is_normal_play() && rules.only_to.is_none() && rules.no_repeat.is_none()).then(|| {
            format!(
                "На координатной плоскости стоит фишка. За один ход можно переместить фишку из точки (x, y) в точку {}. \
                 Выигрывает тот, после чьего хода {measure} станет не меньше {goal}.",
                Text::list(&points, catalogue::or()).ru
            )
        })
    }

    /// Where play begins in the question numbered `at`.
    fn start(&self, at: usize) -> Option<String> {
        let (game, story) = (&self.games[at], &self.model[at].story);
        let heaps = game.start.iter().flatten().take(self.rules.heaps);
        let heaps: Vec<Term> = heaps.map(|&heap| self.numbers.start(heap, game.ranges.is_fixed())).collect();
        let held = |heap: &Term| match heap.unknown {
            None => catalogue::stones(heap.constant).ru,
            Some(_) if heap.constant != 0 => format!("({heap}) камней").replace(" * ", ""),
            Some(_) => format!("{heap} камней").replace(" * ", ""),
        };
        let in_heap = |(heap, term)| format!("{} {}", catalogue::in_nth_heap(heap).ru, held(term));
        let start = match &heaps[..] {
            _ if story.is_on_a_plane => format!("фишка находится в точке {}", tuple(&heaps)),
            [only] => format!("в куче {}", held(only)),
            _ => heaps.iter().enumerate().map(in_heap).collect::<Vec<_>>().join(", "),
        };
        let mut bounds: Vec<String> = match (&game.ranges.each[..], self.rules.end) {
            ([Range { name: one, .. }, Range { name: other, .. }], Some(end))
                if (end.measure, end.relation) == (Measure::Total, Relation::AtLeast) =>
            {
                vec![format!("{one} ≥ 1, {other} ≥ 1, {one} + {other} ≤ {}", end.goal.constant - 1)]
            }
            (ranges, _) => ranges.iter().map(|range| self.bounds(range, &heaps)).collect::<Option<_>>()?,
        };
        bounds.extend(story.filters.iter().map(|filter| filter.ru.clone()));
        Some(format!(
            " В начале игры {start}{}{}.",
            if bounds.is_empty() { "" } else { "; " },
            bounds.join(", ")
        ))
    }

    /// All values of an unknown with which the game is not over before it begins. Where they have no end, and a
    /// question needs one, it is the model's.
    fn bounds(&self, &Range { name, max, .. }: &Range, heaps: &[Term]) -> Option<String> {
        let is_over = |values| {
            let span_of = |letter| if letter == name { values } else { Span::from(1) };
            self.rules.is_ended(&self.rules.starts(heaps, span_of)) == Span::YES
        };
        let own = heaps.iter().filter(|heap| heap.unknown == Some(name));
        let mut least = own.map(|heap| 1 - heap.constant).fold(1, i64::max);
        let unknown = Unknown { name, min: Some(least), max: None };
        if is_over(Span::between(least, least)) {
            least = unknown.last_where(|values| is_over(Span { min: least.into(), max: values.min }))? + 1;
        }
        let mut requirements = self.model.iter().flat_map(|question| &question.requirements);
        let needs_an_end = self.rules.grows() || requirements.any(|it| it.plies().is_none());
        match unknown.last_where(|values| !is_over(values)).or(needs_an_end.then(|| self.numbers.size(max))) {
            Some(most) => (least < most).then(|| format!("{least} ≤ {name} ≤ {most}")),
            None => Some(format!("{name} ≥ {least}")),
        }
    }
}
