//! The moves of a run, with all the amounts of a move in one [`Ray`].

use super::Lines;
use super::merit::{MODEST, Merits};
use crate::model::arithmetic::Operator;
use crate::model::rules::Status;
use crate::solve::tracer::{Linear, Pause, Tracer};
use alloc::vec::Vec;

/// Moves that differ only in their amount, and so lead to places at even strides.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    /// `None` for a move that ends the game outside the ranges. Its whole merit is in `gain`.
    pub target: Option<Linear>,
    pub keeps_turn: bool,
    /// Without the item's part.
    pub gain: Linear,
    /// The index of the item, which counts `gain.per_item` times.
    pub item: Linear,
    pub last_amount: Linear,
    /// The number of its sheaf, if it has one.
    pub sheaf: Option<usize>,
}

impl Lines {
    /// Replaces `rays` with those of the run that begins at the odometer's open position. Gives its last step, or `None`
    /// if a move is unusual.
    pub(super) fn trace_rays(&mut self, rays: &mut Vec<Ray>) -> Option<i64> {
        let &mut Self { ref mut tracer, ref odometer, slot, merits, is_closed, .. } = self;
        rays.clear();
        tracer.begin(odometer.left(slot) + 1);
        tracer.enter(&odometer.position, slot, if odometer.descends(slot) { -1 } else { 1 });
        let mut address = tracer.moves;
        let mut first_of_stretch = 0;
        loop {
            match tracer.run(&mut address)? {
                Pause::Halt(_) => return Some(tracer.extent.last_step),
                Pause::FirstAmount => first_of_stretch = rays.len(),
                Pause::LastAmount(last) => {
                    for ray in &mut rays[first_of_stretch..] {
                        if matches!(ray.target, Some(target) if target.per_amount != 0) {
                            ray.last_amount = last;
                        }
                    }
                }
                Pause::Offer(effect) => {
                    rays.push(offered(tracer, merits, is_closed, effect.keeps_turn())?);
                    tracer.restore();
                }
            }
        }
    }
}

/// The ray of the move in the registers, as yet with one amount.
fn offered(tracer: &mut Tracer, merits: Merits, is_closed: bool, keeps_turn: bool) -> Option<Ray> {
    let zero = Linear::flat(0);
    let mut gain =
        if let Some(slot) = merits.gain_slot() { tracer.registers[tracer.ranges.len() + slot] } else { zero };
    let target = tracer.place();
    let mut ending = 0;
    if target.is_none() {
        let status = tracer.status(tracer.judge)?;
        if status == Status::Open || is_closed && status != Status::Illegal {
            return None;
        }
        if let Some(merit) = merits.of_ending(status, keeps_turn) {
            ending = merit;
        } else {
            let worth = tracer.evaluate(tracer.worth)?;
            modest(tracer, worth)?;
            gain =
                tracer.extent.apply(if keeps_turn { Operator::Add } else { Operator::Sub }, gain, worth)?;
        }
    }
    modest(tracer, gain)?;
    let extent = &mut tracer.extent;
    let most = |rate: i64, size: u128| u128::from(rate.unsigned_abs()) * size;
    let is_followed = matches!(target, Some(target) if target.per_amount != 0)
        && most(gain.per_amount, 1 << 32) + most(gain.per_item, extent.any_param.size()) < MODEST as u128 / 2;
    if gain.heeds_amount() && !is_followed {
        gain = Linear::flat(extent.fixed(gain));
    }
    let mut item = zero;
    if gain.per_item != 0 {
        item = extent.item?;
        gain.value -= gain.per_item * extent.params[item.value as usize];
    }
    gain.value += ending;
    Some(Ray { target, keeps_turn, gain, item, last_amount: zero, sheaf: None })
}

fn modest(tracer: &mut Tracer, number: Linear) -> Option<Linear> {
    let is_modest = tracer.extent.within(number, Linear::flat(-MODEST), Linear::flat(MODEST));
    if is_modest { Some(number) } else { None }
}

impl Ray {
    /// Counts its amounts from the other end.
    pub fn reverse(&mut self) {
        let last = self.last_amount;
        let reverse = |linear: &mut Linear| {
            linear.value += linear.per_amount * last.value;
            linear.per_step = linear.per_step.wrapping_add(linear.per_amount.wrapping_mul(last.per_step));
            linear.per_amount = -linear.per_amount;
        };
        reverse(&mut self.gain);
        reverse(&mut self.item);
        if let Some(target) = &mut self.target {
            reverse(target);
        }
    }
}
