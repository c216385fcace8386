//! Whether patterns cover every value of a type, by splitting the values one column at a time.

use super::Checker;
use crate::diagnostic::plain;
use crate::tree::{Form, Pattern, Ty};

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

/// The next part of each row, with the rest of that row. Alternatives get a row each.
fn heads(mut rows: Vec<Row<'_>>) -> Vec<(&Pattern, Row<'_>)> {
    let mut heads = Vec::new();
    while let Some(mut row) = rows.pop() {
        match row.pop() {
            Some(Pattern::Either(cases)) => {
                for case in cases {
                    rows.push([&row[..], &[case]].concat());
                }
            }
            Some(Pattern::Bind(.., inner)) => rows.push([&row[..], &[inner]].concat()),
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
    pub(super) fn uncovered(&self, patterns: &[&Pattern], ty: Ty, is_declared: bool) -> Option<String> {
        let rows = patterns.iter().map(|&pattern| vec![pattern]).collect();
        Coverage { checker: self, is_declared, steps: 0 }.search(rows, vec![ty], 0)?.pop()
    }
}

impl Coverage<'_, '_> {
    /// The same for several columns. The result is in the order of `columns`.
    fn search(&mut self, rows: Vec<Row<'_>>, mut columns: Vec<Ty>, depth: usize) -> Option<Vec<String>> {
        self.steps += 1;
        if rows.iter().any(|row| row.iter().all(|pattern| matches!(pattern, Pattern::Any))) {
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
                if let Some(mut own) = own {
                    own.reverse();
                    rows.push([&rest[..], &own].concat());
                }
            }
            let mut wider = columns.clone();
            wider.extend(parts.iter().rev());
            let mut found = self.search(rows, wider, depth + 1)?;
            let mut shown = found.split_off(columns.len());
            shown.reverse();
            found.push(spell(shown.join(", ")));
            Some(found)
        };
        if heads.iter().all(|(head, _)| matches!(head, Pattern::Any)) {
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
                    let mut parts = Vec::from_iter(items);
                    if let Some(rest) = *rest {
                        parts.splice(rest..=rest, vec![&Pattern::Any; (len + 1).checked_sub(items.len())?]);
                    }
                    Some(parts).filter(|parts| parts.len() == len)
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
                        values.extend([*first, last + 1]);
                    }
                }
                // One value from each stretch that the ranges cut, the least of those that are not negative first.
                while let Some(value) = values
                    .iter()
                    .copied()
                    .filter(|value| (min..=max).contains(value))
                    .min_by_key(|&value| value as u128)
                {
                    values.retain(|&other| other != value);
                    let opens: Opener<'_> = &|head| {
                        if matches!(head, Pattern::Range(min, max) if (*min..=*max).contains(&value)) {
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
                let listed = checker.items.listed.iter().find(|(field, _)| *field == ty && is_declared);
                (0..types.variant_count(ty).unwrap_or(1)).find_map(|code| {
                    if listed.is_some_and(|(_, codes)| !codes.contains(&code)) {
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
                            Some(Vec::from_iter(parts))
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
