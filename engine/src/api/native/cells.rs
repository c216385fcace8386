//! The cells of a `native` game's `show` clause, as text.

use crate::model::arithmetic::Fault;
use crate::model::board::{BLANK, Grid, letter_text};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Debug;
use core::marker::PhantomData;

/// What the clause gives.
pub type Grids = Result<Vec<Grid>, Fault>;

/// A type that a cell of the game `G` can have. The macro implements it for the enums that it knows.
pub trait Shown<G> {
    fn __text(&self) -> String;
}

macro_rules! shown_as_displayed {
    ($($ty:ty)*) => {$(
        impl<G> Shown<G> for $ty {
            fn __text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

shown_as_displayed!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<G> Shown<G> for char {
    fn __text(&self) -> String {
        letter_text(*self)
    }
}

impl<G, T: Shown<G>> Shown<G> for Option<T> {
    fn __text(&self) -> String {
        self.as_ref().map_or_else(|| BLANK.into(), T::__text)
    }
}

/// A cell. Its method `__text` is the inherent one if its type is [`Shown`], and else that of [`ByDebug`].
pub struct Cell<G, T>(pub T, pub PhantomData<G>);

impl<G, T: Shown<G>> Cell<G, T> {
    pub fn __text(self) -> String {
        self.0.__text()
    }
}

/// Names the variants of an enum that the macro has not seen.
#[diagnostic::on_unimplemented(
    message = "a cell is a `char`, an integer, a `bool`, an enum with `Debug`, or an `Option` of one"
)]
pub trait ByDebug {
    fn __text(self) -> String;
}

impl<G, T: Debug> ByDebug for Cell<G, T> {
    fn __text(self) -> String {
        let text = format!("{:?}", self.0);
        if !core::any::type_name::<T>().contains("Option<") {
            return text;
        }
        text.strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(BLANK).into()
    }
}

/// A grid whose rows and columns are numbered in the types of its sizes.
pub fn grid<R: Size, C: Size, T>(
    name: &str,
    rows: R,
    columns: C,
    mut cell: impl FnMut(R, C) -> T,
    text: impl Fn(T) -> String,
) -> Result<Grid, Fault> {
    Grid::new(name, rows.count(), columns.count(), &mut |row, column| {
        Ok(text(cell(R::at(row), C::at(column))))
    })
}

/// An integer that counts rows or columns.
#[diagnostic::on_unimplemented(message = "the size of a grid is an integer, not `{Self}`")]
pub trait Size {
    fn count(self) -> i64;
    /// `number` is less than some count of this type.
    fn at(number: i64) -> Self;
}

macro_rules! sizes {
    ($($ty:ty)*) => {$(
        impl Size for $ty {
            fn count(self) -> i64 {
                i128::min(self as i128, i64::MAX.into()) as i64
            }

            fn at(number: i64) -> Self {
                number as Self
            }
        }
    )*};
}

sizes!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
