//! Finds least members for the solvers.

use crate::model::failure::Failure;
use crate::model::failure::{Asymmetry, Difference};
use crate::model::rules::{DynRules, Status};
use crate::model::schema::Schema;
use crate::model::symmetry::orders::{self, Reordered};
use crate::model::symmetry::{FEW_MEMBERS, Orbit, Ordered, Symmetry, Turn, max_listed_members};
use crate::space::Bounds;
use crate::support::lists::{mapped, sort_by, tabulate};
use crate::support::memory;
use alloc::vec::Vec;

/// A game's symmetry for its params.
#[derive(Debug, Clone)]
pub struct Folder {
    /// Without bodies, if they have turned out to permute slots.
    pub(super) symmetry: Symmetry,
}

impl Folder {
    /// `None` for a game without symmetry.
    pub fn new(rules: &mut dyn DynRules, schema: &Schema) -> Option<Self> {
        let declared = schema.symmetry.as_ref()?;
        Some(Self { symmetry: as_permutations(rules, declared).unwrap_or_else(|| declared.clone()) })
    }

    /// Whether folding runs no body, so that any row of slots may be folded before it is judged.
    pub fn only_moves_slots(&self) -> bool {
        self.symmetry.bodies.is_empty()
    }

    /// The arrays of the `any_order` entries. In a least member the elements of each entry ascend.
    pub fn orders(&self) -> &[Ordered] {
        self.symmetry.group().orders
    }

    /// If the symmetry only permutes slots, and not by `any_order`: all its permutations but the identity. Else none.
    pub fn permutations(&self) -> Vec<&[u16]> {
        let group = self.symmetry.group();
        if group.bodies > 0 || !group.orders.is_empty() {
            return Vec::new();
        }
        tabulate(group.permutations.len() / group.width, &mut |number| {
            &group.permutations[number * group.width..][..group.width]
        })
    }

    /// Makes a legal position the least member of its class.
    pub fn least(&self, rules: &mut dyn DynRules, position: &mut [i64]) -> Result<(), Failure> {
        let group = self.symmetry.group();
        if group.bodies == 0 {
            let slots = if group.permutations.is_empty() { 0 } else { 2 * position.len() };
            with_room(slots, |room| group.least(position, room));
            return Ok(());
        }
        match with_room(FEW_MEMBERS * position.len(), |room| self.search(rules, position, room))? {
            Some(_) => Ok(()),
            None => self.list(rules, position).map(drop),
        }
    }

    /// Whether a legal combination of the ranges is the least of its class. That one must be such a combination too.
    pub fn represents(
        &self,
        rules: &mut dyn DynRules,
        position: &[i64],
        bounds: &Bounds,
    ) -> Result<bool, Failure> {
        with_room(position.len(), |least| {
            least.copy_from_slice(position);
            self.least(rules, least)?;
            if least == position {
                Ok(true)
            } else if !is_within(bounds, least) {
                Err(Asymmetry::between(position, least, Difference::Range))
            } else if matches!(rules.judge(least), Ok(Status::Illegal | Status::Misfit)) {
                Err(Asymmetry::between(position, least, Difference::Legality))
            } else {
                Ok(false)
            }
        })
    }

    /// The failure for a legal position whose class cannot be listed, because of its least member.
    #[cold]
    pub fn unlike_least(&self, rules: &mut dyn DynRules, position: &[i64], bounds: &Bounds) -> Failure {
        let mut least = position.to_vec();
        if let Err(failure) = self.least(rules, &mut least) {
            return failure;
        }
        match rules.judge(&least) {
            Ok(Status::Illegal | Status::Misfit) => {
                Asymmetry::between(position, &least, Difference::Legality)
            }
            Ok(_) if !is_within(bounds, &least) => Asymmetry::between(position, &least, Difference::Range),
            Ok(_) => Asymmetry::between(position, &least, Difference::Orders),
            Err(fault) => Failure::from(fault).at(&least),
        }
    }

    /// Shows `visit` every member of the class of a legal position, in each of its orders, until it gives false.
    pub fn for_each_member(
        &self,
        rules: &mut dyn DynRules,
        position: &[i64],
        visit: &mut dyn FnMut(&[i64]) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let mut reordered = Reordered::default();
        for sorted in self.members(rules, position)? {
            reordered.begin(&sorted);
            loop {
                if !visit(&reordered.position)? {
                    return Ok(());
                }
                if !reordered.advance(self.orders()) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// How many members the class of a legal position has, if only `orders` are reordered. It stops at `u64::MAX`.
    pub fn count_members(
        &self,
        rules: &mut dyn DynRules,
        position: &[i64],
        orders: &[Ordered],
    ) -> Result<u64, Failure> {
        let members = self.members(rules, position)?;
        Ok(members.iter().fold(0, |count, sorted| orders::count(orders, sorted).saturating_add(count)))
    }

    /// Whether a class is known to have at most 64 members, apart from their orders.
    pub(super) fn has_few_members(&self) -> bool {
        let group = self.symmetry.group();
        group.bodies == 0 && group.permutations.len() < 64 * group.width
    }

    /// One order of each member of the class of `position`, in ascending order.
    fn members(&self, rules: &mut dyn DynRules, position: &[i64]) -> Result<Vec<Vec<i64>>, Failure> {
        let mut own = position.to_vec();
        let mut members = if self.only_moves_slots() {
            self.symmetry.group().sort(&mut own);
            let mut members = self.symmetry.images(position);
            members.push(own);
            members
        } else {
            self.list(rules, &mut own)?
        };
        sort_by(&mut members, &Ord::cmp);
        members.dedup();
        Ok(members)
    }

    /// [`search`](Self::search) with as much room as it takes, which gives the members.
    #[inline(never)]
    fn list(&self, rules: &mut dyn DynRules, position: &mut [i64]) -> Result<Vec<Vec<i64>>, Failure> {
        let width = position.len();
        let limit = max_listed_members(width);
        let mut room = Vec::new();
        for members in [FEW_MEMBERS, FEW_MEMBERS * FEW_MEMBERS, limit] {
            room = memory::zeroed(members.min(limit) * width)?;
            if let Some(slots) = self.search(rules, position, &mut room)? {
                return Ok(rows(&room[..slots], width));
            }
        }
        Err(Asymmetry::between(position, &room[room.len() - width..], Difference::TooMany(limit)))
    }

    /// Lists the class in `room`, makes `position` its least member, and gives the slots that the list takes.
    /// If the room is too small it gives `None`, and `position` is still in the class.
    #[inline]
    fn search(
        &self,
        rules: &mut dyn DynRules,
        position: &mut [i64],
        room: &mut [i64],
    ) -> Result<Option<usize>, Failure> {
        let group = self.symmetry.group();
        let mut orbit = Orbit::new(&group, room);
        loop {
            match orbit.next(position) {
                Turn::Run(body) => {
                    rules
                        .transform(body, position)
                        .map_err(|fault| Failure::from(fault).at(orbit.source()))?;
                }
                Turn::Least => return Ok(Some(orbit.members().len())),
                Turn::Full => {
                    position.copy_from_slice(&orbit.members()[..group.width]);
                    return Ok(None);
                }
                Turn::OneWay => return Err(self.one_way(rules, orbit.members())),
            }
        }
    }

    /// Why a search from the first of `members` did not lead back to it.
    #[cold]
    pub(super) fn one_way(&self, rules: &mut dyn DynRules, members: &[i64]) -> Failure {
        let members = rows(members, rules.width());
        let disordered = || Asymmetry::between(&members[0], &members[members.len() - 1], Difference::Orders);
        check_one_to_one(rules, &self.symmetry, &members).err().unwrap_or_else(disordered)
    }
}

fn rows(slots: &[i64], width: usize) -> Vec<Vec<i64>> {
    tabulate(slots.len() / width, &mut |row| slots[row * width..][..width].to_vec())
}

/// Lends `work` this many slots, from the stack if they are few.
#[inline(always)]
fn with_room<T>(slots: usize, work: impl FnOnce(&mut [i64]) -> T) -> T {
    let mut small;
    let mut medium;
    let mut large;
    let room: &mut [i64] = if slots <= 32 {
        small = [0; 32];
        &mut small
    } else if slots <= 160 {
        medium = [0; 160];
        &mut medium
    } else {
        large = alloc::vec![0; slots];
        &mut large
    };
    work(room.split_at_mut(slots).0)
}

#[inline]
pub(super) fn is_within(bounds: &Bounds, position: &[i64]) -> bool {
    (0..position.len())
        .all(|slot| bounds.slots[slot].min <= position[slot] && position[slot] <= bounds.slots[slot].max)
}

/// Requires that no body takes two of `members` to the same position.
fn check_one_to_one(
    rules: &mut dyn DynRules,
    symmetry: &Symmetry,
    members: &[Vec<i64>],
) -> Result<(), Failure> {
    for body in 0..symmetry.bodies.len() {
        // Each image is followed by its member, so that sorting brings those with one image together.
        let mut pairs = Vec::new();
        for member in members {
            let mut pair = member.clone();
            rules.transform(body, &mut pair).map_err(|fault| Failure::from(fault).at(member))?;
            pair.extend_from_slice(member);
            pairs.push(pair);
        }
        sort_by(&mut pairs, &Ord::cmp);
        for at in 1..pairs.len() {
            let (image, first) = pairs[at - 1].split_at(rules.width());
            if let Some(second) = pairs[at].strip_prefix(image) {
                return Err(Asymmetry::between(
                    first,
                    second,
                    Difference::Merged { body, image: image.into() },
                ));
            }
        }
    }
    Ok(())
}

/// The same symmetry without bodies, if each of them only permutes slots.
fn as_permutations(rules: &mut dyn DynRules, declared: &Symmetry) -> Option<Symmetry> {
    let group = declared.group();
    if group.bodies == 0 || !group.orders.is_empty() || !declared.bodies.iter().all(|body| body.is_blind) {
        return None;
    }
    let mut generators = tabulate(group.generators, &mut |at| group.permutation(at).to_vec());
    for body in 0..group.bodies {
        // A constant that the body stores could pass for a slot's label once, but not twice.
        let permutation = probe(rules, body, 0)?;
        if probe(rules, body, 1 << 32)? != permutation {
            return None;
        }
        generators.push(permutation);
    }
    Symmetry::generated(group.width, &generators, &[], Vec::new())
}

/// Labels the slots from `first_label` on, and reads off how a body permutes them, if it does.
fn probe(rules: &mut dyn DynRules, body: usize, first_label: i64) -> Option<Vec<u16>> {
    let labels = tabulate(rules.width(), &mut |slot| first_label + slot as i64);
    let mut image = labels.clone();
    rules.transform(body, &mut image).ok()?;
    let permutation = mapped(&image, &|label| label.wrapping_sub(first_label) as u16);
    sort_by(&mut image, &Ord::cmp);
    if image == labels { Some(permutation) } else { None }
}
