//! The functions `moves`, `win` and `lose` of a game.

use super::expression::{Counting, Scope, all, negated};
use super::translated;
use crate::catalogue::teaching as say;
use crate::shorthand::{Action, Rounding, Scale, Shorthand, Step, Whose};
use foregone_workbench::estimate::Span;
use foregone_workbench::session::tuple;
use foregone_workbench::{Language, Result, Text};

/// What heaps are called in the program, and what they are called after a move.
const ONE_HEAP: [(&str, &str); 1] = [("s", "t")];
const HEAPS: [(&str, &str); 6] = [("a", "x"), ("b", "y"), ("c", "z"), ("d", "u"), ("e", "v"), ("f", "w")];
/// The most moves in one line.
const MOVES_TO_A_LINE: usize = 6;

/// A part of a position.
pub struct Field {
    /// In conditions and queries. The moves that may not be repeated have none.
    pub name: &'static str,
    pub now: &'static str,
    pub next: &'static str,
}

/// The heaps, the moves that may not be repeated, and the goal if it is unknown.
pub fn fields(rules: &Shorthand) -> Vec<Field> {
    let letters = if rules.heaps == 1 { &ONE_HEAP[..] } else { &HEAPS };
    let heaps = rules.heap_names().iter().zip(letters).map(|(&name, &(now, next))| Field { name, now, next });
    let mut fields: Vec<Field> = heaps.collect();
    if rules.no_repeat == Some(Whose::Own) {
        fields.push(Field { name: "", now: "mine", next: "p" });
    }
    if rules.no_repeat.is_some() {
        fields.push(Field { name: "", now: "theirs", next: "q" });
    }
    if rules.end.is_some_and(|end| end.goal.unknown.is_some()) {
        fields.push(Field { name: "goal", now: "goal", next: "g" });
    }
    fields
}

/// One entry of the list of moves.
struct Entry {
    position: String,
    /// The `for` of each amount that is chosen from a range.
    loops: String,
    guard: Option<String>,
}

pub struct Writer<'a> {
    pub rules: &'a Shorthand,
    /// Inside the three functions.
    pub scope: Scope<'a>,
    /// No unfinished position has a smaller heap.
    pub least_heap: i64,
    pub language: Language,
}

impl Writer<'_> {
    pub fn functions(&self) -> Result<Vec<String>> {
        Ok([self.moves()?, self.judge(true)?, self.judge(false)?].concat())
    }

    fn comment(&self, text: Text) -> String {
        format!("# {}", text.get(self.language))
    }

    fn condition(&self, text: &str) -> Result<String> {
        translated(text, &self.scope)
    }

    /// Whether `--end` or `--end-if` finishes play.
    fn is_ended(&self) -> Result<Option<String>> {
        let mut ends = self.rules.end.map_or(Vec::new(), |end| end.conditions(self.rules.heap_names()));
        ends.extend(self.rules.end_if.iter().map(|end| end.text.clone()));
        (!ends.is_empty()).then(|| self.condition(&ends.join(" || "))).transpose()
    }

    fn moves(&self) -> Result<Vec<String>> {
        let mut lines = vec![String::new(), self.comment(say::note_on_moves())];
        lines.extend(self.rules.no_repeat.map(|_| self.comment(say::note_on_history())));
        lines.push(format!("def moves({}):", self.scope.arguments()));
        if let Some(is_ended) = self.is_ended()? {
            lines.extend([format!("    if {is_ended}:"), "        return []".into()]);
        }
        let entries = self.rules.actions.iter().map(|action| self.entry(action));
        let (plain, others): (Vec<Entry>, Vec<Entry>) = entries
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .partition(|entry| entry.guard.is_none() && entry.loops.is_empty());
        let plain: Vec<String> = plain.into_iter().map(|entry| entry.position).collect();
        let mut lists: Vec<String> =
            plain.chunks(MOVES_TO_A_LINE).map(|some| format!("[{}]", some.join(", "))).collect();
        let (ranged, guarded): (Vec<Entry>, Vec<Entry>) =
            others.into_iter().partition(|entry| !entry.loops.is_empty());
        lists.extend(ranged.into_iter().map(|Entry { position, loops, guard }| {
            format!("[{position}{loops}{}]", guard.map(|guard| format!(" if {guard}")).unwrap_or_default())
        }));
        let filter = self.filter()?;
        if let ([only], [], None) = (&lists[..], &guarded[..], &filter) {
            lines.push(format!("    return {only}"));
            return Ok(lines);
        }
        lines.push(format!("    options = {}", lists.first().map_or("[]", String::as_str)));
        lines.extend(lists.iter().skip(1).map(|list| format!("    options += {list}")));
        for Entry { position, guard, .. } in guarded {
            lines.extend(guard.map(|guard| format!("    if {guard}: options.append({position})")));
        }
        let next = self.scope.next();
        lines.push(match filter {
            Some(filter) => format!(
                "    return [{} for {} in options if {filter}]",
                tuple(&next.position),
                next.arguments()
            ),
            None => "    return options".into(),
        });
        Ok(lines)
    }

    /// What the position after a move must satisfy.
    fn filter(&self) -> Result<Option<String>> {
        let only_to =
            self.rules.only_to.as_ref().map(|only_to| translated(&only_to.text, &self.scope.next()));
        let is_new =
            self.rules.no_repeat.map(|whose| if whose == Whose::Own { "q != mine" } else { "q != theirs" });
        let conditions: Vec<String> =
            only_to.transpose()?.into_iter().chain(is_new.map(String::from)).collect();
        Ok((!conditions.is_empty()).then(|| all(&conditions)))
    }

    fn entry(&self, action: &Action) -> Result<Entry> {
        let names = self.rules.heap_names();
        let mut position = self.scope.position.clone();
        let mut loops = String::new();
        let mut guards = action.guards(names);
        let mut scope = self.scope.clone();
        // What `--no-repeat` remembers. Sums are told apart by their amounts, since ranges may overlap.
        let alike = self.rules.actions.iter().find(|other| other.code == action.code).unwrap_or(action);
        let mut code = format!("{:?}", alike.sign(&[]));
        for part in &action.parts {
            let heap = names[part.heap];
            let mut amount = String::new();
            if let Step::Add(least, most) | Step::Take(least, most) = part.step {
                amount = least.to_string();
                if least < most {
                    amount = "k".repeat(scope.constants.len() - self.scope.constants.len() + 1);
                    loops += &format!(" for {amount} in range({least}, {})", most + 1);
                    scope.constants.push((amount.clone(), amount.clone()));
                }
                if action.code.is_none() {
                    code = format!("{}{amount}", if part.step.grows() { "" } else { "-" });
                }
            }
            let other = names[names.len() - 1 - part.heap];
            let result = part.step.result(heap, other, &amount);
            guards.extend(self.guards(part.step, heap, other, &amount, &result));
            position[part.heap] = translated(&result, &scope)?;
        }
        let remembered = match self.rules.no_repeat {
            Some(Whose::Own) => vec!["theirs".into(), code],
            Some(Whose::Opponent) => vec![code],
            None => Vec::new(),
        };
        position.splice(names.len()..names.len() + remembered.len(), remembered);
        let guard = (!guards.is_empty()).then(|| translated(&guards.join(" && "), &scope)).transpose()?;
        Ok(Entry { position: tuple(&position), loops, guard })
    }

    /// What `step` needs in order to be a move, but for what always holds.
    fn guards(&self, step: Step, heap: &str, other: &str, amount: &str, result: &str) -> Vec<String> {
        let any = Span::from(self.least_heap);
        if step.change(any, any, step.amounts().unwrap_or(any)).is_available == Span::YES {
            return Vec::new();
        }
        match step {
            Step::Add(..) => Vec::new(),
            Step::Take(..) => vec![format!("{heap} >= {amount}")],
            Step::AddOther => vec![format!("{other} > 0")],
            Step::Scale(scale) => match scale.reduced() {
                Scale { over, rounding: Rounding::Exact, .. } => {
                    let is_not_empty = (self.least_heap == 0).then(|| format!("{heap} > 0"));
                    is_not_empty
                        .into_iter()
                        .chain((over > 1).then(|| format!("{heap} % {over} == 0")))
                        .collect()
                }
                Scale { times: 1, rounding: Rounding::Down, .. } => vec![format!("{heap} > 0")],
                _ => vec![format!("{result} != {heap}")],
            },
        }
    }

    /// When the player who has made the last move has lost, unless that never happens.
    fn last_mover_loses(&self) -> Result<Option<String>> {
        let mut cases = Vec::from_iter(self.rules.last_mover_loses.then(|| "True".into()));
        if let Some(most) = self.rules.lose_above {
            let exceeds = self.condition(&format!("{} > {most}", self.rules.heap_names().join(" + ")))?;
            let is_ended = self.is_ended()?.filter(|_| self.rules.can_be_stuck());
            cases.push(all(&is_ended.into_iter().chain([exceeds]).collect::<Vec<_>>()));
        }
        cases.extend(self.rules.lose_if.as_ref().map(|lose_if| self.condition(&lose_if.text)).transpose()?);
        Ok((!cases.is_empty()).then(|| cases.join(" or ")))
    }

    /// The function `win`, or else `lose`.
    fn judge(&self, is_win: bool) -> Result<Vec<String>> {
        let position = self.scope.arguments();
        let next = self.scope.next().arguments();
        let counts_plies = self.scope.counting == Counting::Plies;
        let limit = if counts_plies { say::in_all_moves() } else { say::in_own_moves() };
        let mut lines = vec![
            String::new(),
            self.comment(if is_win { say::note_on_win(limit) } else { say::note_on_lose(limit) }),
            "@lru_cache(None)".into(),
            format!("def {}({position}, n):", if is_win { "win" } else { "lose" }),
        ];
        let has_won = self.last_mover_loses()?;
        if has_won.is_some() || counts_plies {
            let has_won = has_won.unwrap_or_else(|| "False".into());
            let verdict = if is_win { has_won } else { negated(&has_won) };
            lines.extend([format!("    if not moves({position}):"), format!("        return {verdict}")]);
        }
        let looks = match (is_win, counts_plies) {
            (true, _) => format!("n > 0 and any(lose({next}, n - 1)"),
            (false, true) => format!("n > 0 and all(win({next}, n - 1)"),
            (false, false) => format!("all(win({next}, n)"),
        };
        lines.push(format!("    return {looks} for {next} in moves({position}))"));
        Ok(lines)
    }
}
