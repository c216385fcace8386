//! The methods that all public tables have.

/// Implements them for `$table<G>`, a struct whose only field is a `GameTable` called `inner`.
macro_rules! table_type {
    ($table:ident) => {
        impl<G> $table<G> {
            #[doc(hidden)]
            pub const fn __new(raw: $crate::table::RawTable) -> Self {
                Self { inner: $crate::table::GameTable::new(raw) }
            }

            #[doc(hidden)]
            #[inline(always)]
            pub const fn __raw(&self) -> &$crate::table::RawTable {
                &self.inner.raw
            }

            /// How many positions the table holds. With `symmetry`, how many classes.
            #[must_use]
            pub const fn len(&self) -> usize {
                self.inner.raw.len
            }

            /// Always false: a game with no position is an error.
            #[must_use]
            pub const fn is_empty(&self) -> bool {
                self.inner.raw.len == 0
            }

            /// The memory that the values take, with the list of positions if the table keeps one.
            #[must_use]
            pub const fn size_in_bytes(&self) -> usize {
                self.inner.raw.size_in_bytes()
            }
        }

        impl<G: $crate::Game> $table<G> {
            /// The available moves, in declaration order. A finished position has none.
            pub fn moves<'t>(&'t self, position: &G) -> impl Iterator<Item = G::Move> + use<'t, G> {
                let steps = self.inner.steps(position).map(|available| available.step);
                steps.filter(|step| step.stakes.is_first).map(|step| step.choice)
            }
        }

        impl<G> Clone for $table<G> {
            fn clone(&self) -> Self {
                Self::__new(self.inner.raw.clone())
            }
        }

        impl<G> core::fmt::Debug for $table<G> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($table)).field("len", &self.len()).finish_non_exhaustive()
            }
        }
    };
}

pub(super) use table_type;
