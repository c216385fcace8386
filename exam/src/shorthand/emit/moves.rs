//! The `moves` clause.

use crate::Whose;
use crate::shorthand::Shorthand;
use crate::shorthand::moves::{Action, HeapStep, Target};
use crate::shorthand::step::{Rounding, Scale, Step};

/// The helper that holds `--only-to`.
pub const MAY_REACH: &str = "may_reach";
/// A range of more amounts than this stops at the size of the heap, rather than trying each.
const FEW_AMOUNTS: i64 = 16;

/// The code for one step on one heap.
struct Pieces {
    name: String,
    binder: Option<String>,
    guard: Vec<String>,
    /// The new size of the heap.
    result: String,
    assignment: String,
    /// What is added, with its sign.
    added: String,
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

impl Shorthand {
    pub(super) fn move_entries(&self) -> impl Iterator<Item = String> {
        (1..).zip(&self.actions).map(|(number, action)| self.move_entry(action, number))
    }

    fn move_entry(&self, action: &Action, number: usize) -> String {
        let heaps = self.heap_names();
        let is_joint = action.parts.len() > 1;
        let pieces = action.parts.iter().map(|&HeapStep { heap, step }| {
            let amount = if is_joint { format!("{}_amount", heaps[heap]) } else { "amount".into() };
            Pieces::of(step, heaps[heap], heaps[heaps.len() - 1 - heap], &amount)
        });
        let pieces: Vec<Pieces> = pieces.collect();
        let heap = heaps[action.parts[0].heap];

        let names: Vec<&str> = pieces.iter().map(|piece| piece.name.as_str()).collect();
        let place = if is_joint || self.heaps == 1 { String::new() } else { capitalised(heap) };
        let suffix = match action.target {
            Target::Larger => "IfLarger",
            Target::Smaller => "IfSmaller",
            Target::Any | Target::Heap(_) => "",
        };
        let binders: Vec<&str> = pieces.iter().filter_map(|piece| piece.binder.as_deref()).collect();
        let binders = if binders.is_empty() { String::new() } else { format!("({})", binders.join(", ")) };

        let mut guard = action.guards(heaps);
        guard.extend(pieces.iter().flat_map(|piece| piece.guard.clone()));
        let code = action.code.map_or(pieces[0].added.clone(), |code| code.to_string());
        guard.extend(self.history().first().map(|last| format!("{last} != {code}")));
        if self.only_to.is_some() {
            let mut results = heaps.to_vec();
            action.parts.iter().zip(&pieces).for_each(|(part, piece)| results[part.heap] = &piece.result);
            guard.push(format!("{MAY_REACH}({})", results.join(", ")));
        }
        let guard = if guard.is_empty() { String::new() } else { format!(" if {}", guard.join(" && ")) };

        let body = self.body(action, &pieces, &code);
        // One step may be listed under several conditions.
        let case = action.condition.as_ref().map_or(String::new(), |_| format!("Case{number}"));
        format!("{}{place}{suffix}{case}{binders}{guard} => {body}", names.join("And"))
    }

    fn body(&self, action: &Action, pieces: &[Pieces], code: &str) -> String {
        let mut statements: Vec<String> = pieces.iter().map(|piece| piece.assignment.clone()).collect();
        // The second heap gains what the first held before the move.
        if let [_, HeapStep { step: Step::AddOther, .. }] = action.parts[..] {
            statements.insert(0, "let held = first".into());
            statements[2] = "second += held".into();
        }
        statements.extend((self.no_repeat == Some(Whose::Own)).then(|| "mine = theirs".into()));
        statements.extend(self.no_repeat.map(|_| format!("theirs = {code}")));
        match &statements[..] {
            [only] => only.clone(),
            _ => format!("{{ {}; }}", statements.join("; ")),
        }
    }
}

impl Pieces {
    /// `binder` is the name for an amount from a range.
    fn of(step: Step, heap: &str, other: &str, binder: &str) -> Self {
        let (verb, sign) = if step.grows() { ("Add", "+") } else { ("Take", "-") };
        let (name, amount, range) = match step {
            Step::Scale(scale) => return Self::scaling(scale.reduced(), heap),
            Step::AddOther => ("AddOther".into(), other.into(), None),
            Step::Add(least, most) | Step::Take(least, most) => match least == most {
                true => (format!("{verb}{least}"), least.to_string(), None),
                false => (format!("{verb}{least}To{most}"), binder.into(), Some((least, most))),
            },
        };
        let stops_at_the_heap = matches!(step, Step::Take(least, most) if most - least >= FEW_AMOUNTS);
        Self {
            name,
            binder: range.map(|(least, most)| match stops_at_the_heap {
                true => format!("{binder} in {least}..={heap}.min({most})"),
                false => format!("{binder} in {least}..={most}"),
            }),
            guard: match step {
                Step::Take(..) if !stops_at_the_heap => vec![format!("{heap} >= {amount}")],
                Step::AddOther => vec![format!("{other} > 0")],
                _ => Vec::new(),
            },
            result: step.result(heap, other, &amount),
            assignment: format!("{heap} {sign}= {amount}"),
            added: format!("{}{amount}", sign.trim_start_matches('+')),
        }
    }

    fn scaling(scale @ Scale { times, over, rounding, .. }: Scale, heap: &str) -> Self {
        let result = Step::Scale(scale).result(heap, "", "");
        let guard = match rounding {
            _ if over == 1 => vec![format!("{heap} > 0")],
            Rounding::Exact => vec![format!("{heap} > 0"), result.replace('/', "%") + " == 0"],
            Rounding::Down if times == 1 => vec![format!("{heap} > 0")],
            Rounding::Up if times == 1 => vec![format!("{heap} > 1")],
            Rounding::Down | Rounding::Up => vec![format!("{result} != {heap}")],
        };
        let name = match (times, over) {
            (_, 1) => format!("Times{times}"),
            (1, _) => format!("DivideBy{over}{rounding:?}"),
            _ => format!("Times{times}Over{over}{rounding:?}"),
        };
        let assignment = if over == 1 { format!("{heap} *= {times}") } else { format!("{heap} = {result}") };
        Self { name, binder: None, guard, result, assignment, added: String::new() }
    }
}
