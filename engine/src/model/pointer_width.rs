//! `usize` and `isize` on a target where they are narrower than the rules' integers.

use crate::model::arithmetic::Fault;
use crate::model::rules::Status;

/// Whether every slot fits either type, so that nothing here has any work to do.
pub const IS_FULL: bool = usize::BITS >= i64::BITS;

/// Whether `value` is a `usize` here.
#[inline(always)]
pub const fn is_usize(value: i64) -> bool {
    IS_FULL || value as usize as i64 == value
}

/// Whether `value` is an `isize` here.
#[inline(always)]
pub const fn is_isize(value: i64) -> bool {
    IS_FULL || value as isize as i64 == value
}

/// `status`, unless the position is legal and one of its slots `unsigned` or `signed` does not fit. Each comes
/// with what it holds for zero.
#[inline(always)]
pub fn checked(
    status: Status,
    position: &[i64],
    unsigned: &[(usize, i64)],
    signed: &[(usize, i64)],
) -> Result<Status, Fault> {
    let fits = IS_FULL
        || matches!(status, Status::Illegal | Status::Misfit)
        || unsigned.iter().all(|&(slot, zero)| is_usize(position[slot] ^ zero))
            && signed.iter().all(|&(slot, zero)| is_isize(position[slot] ^ zero));
    if fits { Ok(status) } else { Err(Fault::PointerWidth) }
}
