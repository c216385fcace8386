//! Whether patterns cover every value of a type, by splitting the values one column at a time.

use crate::check::Checker;
use crate::diagnostic::plain;
use crate::lists::List;
use crate::tree::{Form, Pattern, Ty};
use foregone_engine::support::lists::sort_by;

/// Beyond these the search gives up, and a value that no pattern covers is left to be a fault.
const MAX_STEPS: usize = 20_000;
const MAX_DEPTH: usize = 128;

/// The parts of one pattern that are still to be looked at, the next one last.
type Row<'p> = Vec<&'p Pattern>;

/// The parts of a pattern, if it covers the values that are being tried.
type Opener<'a> = &'a dyn for<'p> Fn(&'p Pattern) -> Option<Row<'p>>;

struct Coverage<'a, 'g> {
    checker: &'a Checker<'g>,
    is_declared: bool,
    steps: usize,
}

/// `row`, with `parts` to be looked at before it, in their order.
fn followed<'p>(row: &Row<'p>, parts: &[&'p Pattern]) -> Row<'p> {
    let mut longer = row.clone();
    for at in (0..parts.len()).rev() {
        longer.push(parts[at]);
    }
    longer
}

/// The next part of each row, with the rest of that row. Alternatives get a row each.
fn heads(mut rows: Vec<Row<'_>>) -> Vec<(&Pattern, Row<'_>)> {
    let mut heads = Vec::new();
    while let Some(mut row) = rows.pop() {
        match row.pop() {
            Some(Pattern::Either(cases)) => {
                for case in cases {
                    rows.push(followed(&row, &[case]));
                }
            }
            Some(Pattern::Bind(.., inner)) => rows.push(followed(&row, &[inner])),
            Some(head) => heads.push((head, row)),
            None => {}
        }
    }
    heads
}

impl Checker<'_> {
    /// A value of the type `ty` that none of `patterns` covers, as a pattern.
    ///
    /// If `is_declared`, it is among those of the declared types, which the user must cover. Otherwise it is among all
    /// that a slot can hold part-way through a move, and what is left of those is a fault.
    pub(in crate::check) fn uncovered(
        &self,
        patterns: &[&Pattern],
        ty: Ty,
        is_declared: bool,
    ) -> Option<String> {
        let rows = patterns.mapped(|&pattern| vec![pattern]);
        Coverage { checker: self, is_declared, steps: 0 }.search(rows, vec![ty], 0)?.pop()
    }
}

impl Coverage<'_, '_> {
    /// The same for several columns. The result is in the order of `columns`.
    fn search(&mut self, rows: Vec<Row<'_>>, mut columns: Vec<Ty>, depth: usize) -> Option<Vec<String>> {
        self.steps += 1;
        if rows.any(|row| row.all(|pattern| matches!(pattern, Pattern::Any))) {
            return None;
        }
        if rows.is_empty() || self.steps > MAX_STEPS || depth > MAX_DEPTH {
            return if rows.is_empty() || !self.is_declared {
                Some(vec!["_".into(); columns.len()])
            } else {
                None
            };
        }
        let checker = self.checker;
        let types = &checker.tree.types;
        let ty = types.resolved(types.referent(columns.pop()?));
        let heads = heads(rows);
        let is_declared = self.is_declared;
        // The missing values that begin with one whose parts have these types, and which `spell` shows.
        let mut attempt = |parts: &[Ty], opens: Opener<'_>, spell: &dyn Fn(String) -> String| {
            let mut rows = Vec::new();
            for (head, rest) in &heads {
                let own = if let Pattern::Any = head {
                    Some(vec![&Pattern::Any; parts.len()])
                } else {
                    opens(head)
                };
                if let Some(own) = own {
                    rows.push(followed(rest, &own));
                }
            }
            let mut wider = columns.clone();
            for at in (0..parts.len()).rev() {
                wider.push(parts[at]);
            }
            let mut found = self.search(rows, wider, depth + 1)?;
            let shown = parts.filter_mapped(|_| found.pop());
            found.push(spell(shown.join(", ")));
            Some(found)
        };
        if heads.all(|(head, _)| matches!(head, Pattern::Any)) {
            return attempt(&[], &|_| None, &|_| "_".into());
        }
        match types.form(ty) {
            // The lengths of a list are not reasoned about.
            Form::List | Form::Str => attempt(
                &[],
                &|_| if is_declared && types.form(ty) == Form::List { Some(Vec::new()) } else { None },
                &|_| "_".into(),
            ),
            Form::Array => {
                let len = types.len(ty).unwrap_or(0);
                let opens: Opener<'_> = &|head| {
                    let Pattern::Items(items, rest) = head else { return None };
                    let mut parts = items.mapped(|item| item);
                    if let Some(rest) = *rest {
                        let mut after = parts.split_off(rest + 1);
                        parts.pop();
                        parts.append(&mut vec![&Pattern::Any; (len + 1).checked_sub(items.len())?]);
                        parts.append(&mut after);
                    }
                    if parts.len() == len { Some(parts) } else { None }
                };
                attempt(&vec![types.inner(ty); len], opens, &|parts| format!("[{parts}]"))
            }
            form @ (Form::Bool | Form::Int(_)) => {
                let own = types.node(ty).and_then(|node| types.integers.known(node)).filter(|_| is_declared);
                let (min, max) = if form == Form::Bool {
                    (0, 1)
                } else {
                    own.map_or((i64::MIN.into(), u64::MAX.into()), |own| (own.least(), own.greatest()))
                };
                let mut values = vec![0, min];
                for (head, _) in &heads {
                    if let Pattern::Range(first, last) = head {
                        values.push(*first);
                        values.push(last + 1);
                    }
                }
                // One value from each stretch that the ranges cut, the least of those that are not negative first.
                sort_by(&mut values, &|&first, &second| (first as u128).cmp(&(second as u128)));
                for (at, &value) in values.iter().enumerate() {
                    if value < min || value > max || at > 0 && values[at - 1] == value {
                        continue;
                    }
                    let opens: Opener<'_> = &|head| {
                        if matches!(head, Pattern::Range(min, max) if *min <= value && value <= *max) {
                            Some(Vec::new())
                        } else {
                            None
                        }
                    };
                    let is_surrogate =
                        own == Some(crate::types::CHAR) && char::from_u32(value as u32).is_none();
                    let found = attempt(&[], opens, &|_| {
                        if form == Form::Bool { (value == 1).to_string() } else { value.to_string() }
                    });
                    if found.is_some() && !is_surrogate {
                        return found;
                    }
                }
                None
            }
            _ => {
                let listed = checker.items.listed.find(|(field, _)| *field == ty && is_declared);
                (0..types.variant_count(ty).unwrap_or(1)).find_map(|code| {
                    if matches!(listed, Some((_, codes)) if !codes.contains(&code)) {
                        return None;
                    }
                    let name = match types.as_named(ty) {
                        Some(named) if named.is_enum => {
                            format!("{}::{}", named.name, plain(&named.variants[code].name))
                        }
                        Some(named) => named.name.clone(),
                        None if types.variant_count(ty).is_some() => ["None", "Some"][code].into(),
                        None => String::new(),
                    };
                    let opens: Opener<'_> = &|head| match head {
                        Pattern::Parts(variant, parts) if variant.unwrap_or(0) == code => {
                            Some(parts.mapped(|part| part))
                        }
                        _ => None,
                    };
                    attempt(&types.members(ty, code), opens, &|parts| {
                        if parts.is_empty() { name.clone() } else { format!("{name}({parts})") }
                    })
                })
            }
        }
    }
}
