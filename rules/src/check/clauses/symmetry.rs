//! The `symmetry` clause.

use crate::blindness::is_blind;
use crate::check::scope::Section;
use crate::check::{Checked, Checker, Reported};
use crate::diagnostic::{closest, plain, suggest};
use crate::lists::{List, PushSome};
use crate::syntax::{Clauses, SymmetryEntry};
use crate::tree::{Rules, Ty};
use crate::types::Layout;
use foregone_engine::model::symmetry::{Body, MAX_MEMBERS, Ordered, Symmetry};
use foregone_engine::support::lists::{sort_by, sum, tabulate};
use proc_macro2::Ident;

/// An array field that a built-in symmetry names.
struct Array<'w> {
    written: &'w Ident,
    first_slot: usize,
    len: usize,
    element: Layout,
}

/// A two-dimensional array field.
struct Board {
    first_slot: usize,
    rows: usize,
    columns: usize,
    /// The slots in one cell.
    size: usize,
}

/// What the entries have declared so far.
#[derive(Default)]
struct Generators {
    permutations: Vec<Vec<u16>>,
    orders: Vec<Ordered>,
    bodies: Vec<Body>,
}

impl Checker<'_> {
    pub(super) fn check_symmetry(&mut self, clauses: &Clauses) {
        let Some(clause) = clauses.symmetry else { return };
        let mut generators = Generators::default();
        for entry in &clauses.symmetries {
            // A mistake costs only its own entry.
            let _ = match entry {
                SymmetryEntry::BuiltIn { is_assumed, name, fields } => {
                    self.built_in_symmetry(name, fields, *is_assumed, &mut generators)
                }
                SymmetryEntry::Body { name, .. } => {
                    let body = self.game.symmetries.get(generators.bodies.len());
                    let is_blind = matches!(body, Some(body) if is_blind(self.game, body));
                    generators.bodies.push(Body { name: plain(name), is_blind });
                    Ok(())
                }
            };
        }
        let Generators { permutations, orders, bodies } = generators;
        self.game.symmetry_location = Some(clause);
        let is_assumed = clauses.symmetries.all(SymmetryEntry::is_assumed);
        let symmetry = Symmetry::generated(self.game.schema.width(), &permutations, &orders, bodies);
        self.game.schema.symmetry = symmetry.map(|symmetry| symmetry.assumed(is_assumed));
        if self.game.schema.symmetry.is_none() {
            let message = format!(
                "apart from `any_order`, a class can have at most {MAX_MEMBERS} members, and these symmetries give it more; leave one out"
            );
            self.report(clause, message);
        }
    }

    pub(super) fn check_symmetry_bodies(&mut self, clauses: &Clauses, rules: &mut Rules) {
        let mut names = Vec::new();
        for entry in &clauses.symmetries {
            let SymmetryEntry::Body { name, body, .. } = entry else { continue };
            if names.contains(&plain(name)) {
                self.error(name, format!("the symmetry `{}` is declared twice; rename one", plain(name)));
            }
            names.push(plain(name));
            self.enter(Section::Symmetry);
            let body = self.typed(body, Ty::UNIT);
            rules.symmetries.push_some(self.kept(body));
        }
    }

    fn built_in_symmetry(
        &mut self,
        name: &Ident,
        fields: &[Ident],
        is_assumed: bool,
        generators: &mut Generators,
    ) -> Checked<()> {
        const KINDS: [&str; 3] = ["dihedral", "mirror", "any_order"];
        let kind = plain(name);
        if !KINDS.contains(&kind.as_str()) {
            let others = "there are `dihedral`, `mirror` and `any_order`, and bodies such as `Swap => (a, b) = (b, a)`";
            let mend = suggest(&kind, &KINDS, others);
            return Err(self.error(name, format!("unknown symmetry `{kind}`; {mend}")));
        }
        if fields.is_empty() {
            return Err(self.error(name, format!("`{kind}` needs an array field, as in `{kind}(board)`")));
        }
        let arrays = self.symmetric_arrays(&kind, fields)?;
        let width = self.game.schema.width();
        match kind.as_str() {
            "dihedral" => {
                let boards = arrays.try_mapped(|array| self.board(array))?;
                generators.permutations.append(&mut dihedral(width, &boards));
            }
            "mirror" => generators.permutations.push(mirror(width, &arrays)),
            _ => self.any_order(&arrays, is_assumed, &mut generators.orders)?,
        }
        Ok(())
    }

    /// The arrays that `fields` name, in the order of their slots.
    fn symmetric_arrays<'w>(&mut self, kind: &str, fields: &'w [Ident]) -> Checked<Vec<Array<'w>>> {
        let mut arrays: Vec<Array<'_>> = Vec::new();
        for written in fields {
            let name = plain(written);
            let all = &self.game.schema.fields;
            let found = all.position(|field| field.name == name);
            let problem = match found
                .map(|at| (all[at].layout.clone(), sum(0..at, &|earlier| all[earlier].size())))
            {
                Some((_, slot)) if arrays.any(|earlier| earlier.first_slot == slot) => {
                    format!("`{kind}` names `{name}` twice")
                }
                Some((Layout::Array(element, len), first_slot)) => {
                    arrays.push(Array { written, first_slot, len, element: *element });
                    continue;
                }
                Some((Layout::Never, _)) => return Err(Reported),
                Some((layout, _)) => format!(
                    "`{kind}` moves the elements of arrays, but `{name}` is `{layout}`; write a body, as in `Swap => (a, b) = (b, a)`"
                ),
                None => {
                    let known = all.mapped(|field| field.name.as_str());
                    let mend = closest(&name, &known).map(|meant| format!("; did you mean `{meant}`?"));
                    format!(
                        "`{kind}` takes array fields, and there is no field `{name}`{}",
                        mend.unwrap_or_default()
                    )
                }
            };
            return Err(self.error(written, problem));
        }
        sort_by(&mut arrays, &|first, second| first.first_slot.cmp(&second.first_slot));
        Ok(arrays)
    }

    fn board(&mut self, array: &Array<'_>) -> Checked<Board> {
        let Layout::Array(cell, columns) = &array.element else {
            let message = format!(
                "`dihedral` turns two-dimensional arrays, but `{}` has one dimension; declare it as `[[T; COLUMNS]; ROWS]`, or write each symmetry as a body",
                plain(array.written),
            );
            return Err(self.error(array.written, message));
        };
        Ok(Board { first_slot: array.first_slot, rows: array.len, columns: *columns, size: cell.size() })
    }

    fn any_order(
        &mut self,
        arrays: &[Array<'_>],
        is_assumed: bool,
        orders: &mut Vec<Ordered>,
    ) -> Checked<()> {
        for array in arrays {
            let name = plain(array.written);
            let problem = if array.len != arrays[0].len {
                format!(
                    "`any_order` moves its arrays together, but `{name}` has {} elements and `{}` has {}; give each an `any_order` of its own",
                    array.len,
                    plain(arrays[0].written),
                    arrays[0].len,
                )
            } else if orders.any(|earlier| earlier.first_slot == array.first_slot) {
                format!("`{name}` is in two `any_order` entries; name each field in one")
            } else {
                continue;
            };
            return Err(self.error(array.written, problem));
        }
        orders.append(&mut arrays.enumerated(|at, array| Ordered {
            first_slot: array.first_slot,
            size: array.element.size(),
            len: array.len,
            is_joined: at > 0,
            is_assumed,
        }));
        Ok(())
    }
}

/// Makes the element numbered `to`, of an array from `first_slot` on, come from that numbered `from`.
fn take_from(permutation: &mut [u16], first_slot: usize, size: usize, to: usize, from: usize) {
    for offset in 0..size {
        permutation[first_slot + to * size + offset] = (first_slot + from * size + offset) as u16;
    }
}

fn identity(width: usize) -> Vec<u16> {
    tabulate(width, &mut |slot| slot as u16)
}

fn mirror(width: usize, arrays: &[Array<'_>]) -> Vec<u16> {
    let mut permutation = identity(width);
    for array in arrays {
        for at in 0..array.len {
            take_from(&mut permutation, array.first_slot, array.element.size(), at, array.len - 1 - at);
        }
    }
    permutation
}

/// Two flips that generate every turn and flip that keeps the shape of all the boards.
fn dihedral(width: usize, boards: &[Board]) -> Vec<Vec<u16>> {
    let flip = |source: fn(&Board, usize, usize) -> usize| {
        let mut permutation = identity(width);
        for board in boards {
            for cell in 0..board.rows * board.columns {
                let from = source(board, cell / board.columns, cell % board.columns);
                take_from(&mut permutation, board.first_slot, board.size, cell, from);
            }
        }
        permutation
    };
    let upside_down = flip(|board, row, column| (board.rows - 1 - row) * board.columns + column);
    if boards.all(|board| board.rows == board.columns) {
        vec![upside_down, flip(|board, row, column| column * board.columns + row)]
    } else {
        vec![upside_down, flip(|board, row, column| (row + 1) * board.columns - 1 - column)]
    }
}
