//! Holds the members of one class to each other.
//!
//! Each member is made from an earlier one by a step of the symmetry. If that step takes the results of the one
//! to the results of the other, they agree, and no least member need be found. Only where it does not are the
//! results compared by their classes.

use super::behaviour::{Behaviour, Setting, View};
use crate::model::failure::{Asymmetry, Difference};
use crate::model::failure::{Failure, Problem};
use crate::model::rules::{Rules, Status};
use crate::model::symmetry::MAX_MEMBERS;
use crate::model::symmetry::orders::Reordered;
use crate::model::symmetry::{Ordered, permute};
use alloc::vec::Vec;
use core::mem;

/// Which orders of each member are visited.
#[derive(Clone, Copy)]
pub(super) enum Orders<'a> {
    /// All that these arrays have.
    Every(&'a [Ordered]),
    /// So many at random.
    Sampled(usize),
}

pub(super) struct ClassChecker<'a> {
    setting: &'a Setting<'a>,
    orders: Orders<'a>,
    /// Whether moves may lead to finished positions that no table holds.
    has_outside: bool,
    /// How many members have been visited, in all classes.
    pub visited: usize,
    /// One order of each member that has been found, side by side.
    members: Vec<i64>,
    /// For each, whether it was not made by a permutation, so that its own images may be new.
    is_root: Vec<bool>,
    /// For each member and body, the number of the member that results.
    targets: Vec<usize>,
    own: Behaviour,
    other: Behaviour,
    room: Room,
    outside: Vec<i64>,
    seed: u64,
}

/// Positions in the making.
#[derive(Default)]
struct Room {
    member: Vec<i64>,
    image: Vec<i64>,
    reordered: Reordered,
    sources: Vec<u16>,
}

impl<'a> ClassChecker<'a> {
    pub fn new(setting: &'a Setting<'a>, orders: Orders<'a>, has_outside: bool) -> Self {
        Self {
            setting,
            orders,
            has_outside,
            visited: 0,
            members: Vec::new(),
            is_root: Vec::new(),
            targets: Vec::new(),
            own: Behaviour::default(),
            other: Behaviour::default(),
            room: Room::default(),
            outside: Vec::new(),
            seed: 0,
        }
    }

    /// Checks the class of a table's position, and those that its moves lead to outside the table.
    pub fn check<R: Rules>(&mut self, rules: &mut R, least: &[i64]) -> Result<(), Failure> {
        self.check_sorted(rules, least)?;
        if self.has_outside {
            let mut outside = mem::take(&mut self.outside);
            outside.clear();
            self.own.list(rules, self.setting, least, View::Whole)?;
            self.own.results_outside(self.setting.bounds, &mut outside)?;
            for position in outside.chunks(least.len()) {
                self.check_any(rules, position)?;
            }
            self.outside = outside;
        }
        Ok(())
    }

    /// Checks the class of any position, unless that is illegal.
    pub fn check_any<R: Rules>(&mut self, rules: &mut R, position: &[i64]) -> Result<(), Failure> {
        let status = rules.judge(position).map_err(|fault| Failure::from(fault).at(position))?;
        if matches!(status, Status::Illegal | Status::Misfit) {
            return Ok(());
        }
        let mut sorted = position.to_vec();
        self.setting.folder.symmetry.group().sort(&mut sorted);
        if sorted != position {
            compare_classes(rules, self.setting, position, &sorted)?;
        }
        self.check_sorted(rules, &sorted)
    }

    fn check_sorted<R: Rules>(&mut self, rules: &mut R, first: &[i64]) -> Result<(), Failure> {
        let width = first.len();
        self.members.clear();
        self.is_root.clear();
        self.targets.clear();
        let mut room = mem::take(&mut self.room);
        room.image.resize(width, 0);
        self.add(first, true);
        let mut done = 0;
        while done < self.is_root.len() {
            if self.is_root.len() > MAX_MEMBERS {
                return Err(Asymmetry::between(first, &room.member, Difference::TooMany(MAX_MEMBERS)));
            }
            room.member.clear();
            room.member.extend_from_slice(&self.members[done * width..][..width]);
            self.step_from(rules, &mut room, self.is_root[done])?;
            done += 1;
        }
        if !self.is_one_to_one() {
            return Err(self.setting.folder.one_way(rules, &self.members));
        }
        for number in 0..self.is_root.len() {
            self.check_orders(rules, &mut room, number)?;
        }
        self.room = room;
        Ok(())
    }

    /// Finds and checks the members that are one step from `room.member`.
    fn step_from<R: Rules>(&mut self, rules: &mut R, room: &mut Room, is_root: bool) -> Result<(), Failure> {
        let Room { member, image, .. } = room;
        let group = self.setting.folder.symmetry.group();
        if is_root && !group.permutations.is_empty() {
            self.list_own(rules, member, View::AsTheyAre);
            for permutation in group.permutations.chunks(group.width) {
                permute(member, permutation, image);
                if self.add(image, false).is_new {
                    self.compare(rules, member, image, View::Before(permutation))?;
                }
            }
        }
        for body in 0..group.bodies {
            image.copy_from_slice(member);
            rules.transform(body, image).map_err(|fault| Failure::from(fault).at(member))?;
            let added = self.add(image, true);
            self.targets.push(added.number);
            if added.is_new {
                self.list_own(rules, member, View::After(body));
                self.compare(rules, member, image, View::AsTheyAre)?;
            }
        }
        Ok(())
    }

    fn check_orders<R: Rules>(
        &mut self,
        rules: &mut R,
        room: &mut Room,
        number: usize,
    ) -> Result<(), Failure> {
        let Room { member, image, reordered, sources } = room;
        let group = self.setting.folder.symmetry.group();
        if group.orders.is_empty() {
            return Ok(());
        }
        member.copy_from_slice(&self.members[number * group.width..][..group.width]);
        reordered.begin(member);
        for visit in 0.. {
            match self.orders {
                Orders::Every(orders) if reordered.advance(orders) => {}
                Orders::Sampled(count) if visit < count => reordered.shuffle(group.orders, &mut self.seed),
                _ => break,
            }
            if visit == 0 {
                self.list_own(rules, member, View::AsTheyAre);
            }
            sources.clear();
            sources.extend(reordered.sources.iter().map(|&slot| slot as u16));
            self.compare(rules, member, &reordered.position, View::Before(sources))?;
            // Classes are listed in one order only, so a body must take the others to the same class.
            for body in 0..group.bodies {
                image.copy_from_slice(&reordered.position);
                rules.transform(body, image).map_err(|fault| Failure::from(fault).at(&reordered.position))?;
                if self.add(image, true).is_new {
                    return Err(Asymmetry::between(member, &reordered.position, Difference::Orders));
                }
            }
        }
        Ok(())
    }

    /// Adds the least order of `position` to the members, unless it is there.
    fn add(&mut self, position: &[i64], is_root: bool) -> Added {
        let count = self.is_root.len();
        self.members.extend_from_slice(position);
        let (known, sorted) = self.members.split_at_mut(count * position.len());
        self.setting.folder.symmetry.group().sort(sorted);
        if let Some(number) = known.chunks_exact(position.len()).position(|member| member == sorted) {
            self.members.truncate(count * position.len());
            return Added { number, is_new: false };
        }
        self.is_root.push(is_root);
        Added { number: count, is_new: true }
    }

    fn is_one_to_one(&mut self) -> bool {
        let bodies = self.setting.folder.symmetry.bodies.len();
        // Once all members are found the flags are free, and can mark those that a body has reached.
        let is_reached = &mut self.is_root;
        (0..bodies).all(|body| {
            is_reached.fill(false);
            self.targets.chunks(bodies).all(|targets| !mem::replace(&mut is_reached[targets[body]], true))
        })
    }

    /// After a failure nothing matches, and [`compare_classes`] meets it again.
    fn list_own<R: Rules>(&mut self, rules: &mut R, member: &[i64], view: View<'_>) {
        let _ = self.own.list(rules, self.setting, member, view);
    }

    /// Holds `image`, in this view, to what has been listed of `member`.
    fn compare<R: Rules>(
        &mut self,
        rules: &mut R,
        member: &[i64],
        image: &[i64],
        view: View<'_>,
    ) -> Result<(), Failure> {
        self.visited += 1;
        if self.other.list(rules, self.setting, image, view).is_ok() && self.own.matches(&self.other) {
            return Ok(());
        }
        compare_classes(rules, self.setting, member, image)
    }
}

struct Added {
    number: usize,
    is_new: bool,
}

/// Requires that two members agree on their verdicts, and on the classes that their moves lead to.
#[cold]
fn compare_classes<R: Rules>(
    rules: &mut R,
    setting: &Setting<'_>,
    first: &[i64],
    second: &[i64],
) -> Result<(), Failure> {
    let mut own = Behaviour::default();
    let mut other = Behaviour::default();
    own.list(rules, setting, first, View::Classes)?;
    match other.list(rules, setting, second, View::Classes) {
        Ok(()) => own.check_alike(&mut other, first, second),
        Err(failure) if failure.is_exhaustion() || matches!(failure.0.problem, Problem::Asymmetry(_)) => {
            Err(failure)
        }
        Err(failure) => Err(Asymmetry::between(first, second, Difference::Mistake(failure))),
    }
}
