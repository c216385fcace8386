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

            /// Whether the table was solved for `params`. A loaded table plays by the params in its file.
            #[must_use]
            pub fn has_params(&self, params: G::Params<'_>) -> bool {
                self.inner.has_params(params)
            }

            /// Reads a saved table in place, at any alignment. This needs neither `std` nor an allocator, and goes
            /// with `include_bytes!`.
            ///
            /// It checks the whole file's checksum, and a sample of its values against the rules.
            ///
            /// # Errors
            ///
            /// If the bytes are cut off, damaged, from a newer release, or for other rules or another kind of value.
            pub fn from_bytes(bytes: &'static [u8]) -> Result<Self, $crate::LoadError> {
                $crate::table::GameTable::open($crate::support::bytes::Bytes::Static(bytes))
                    .map(|inner| Self { inner })
            }

            /// As [`from_bytes`](Self::from_bytes), but the table owns the bytes.
            ///
            /// # Errors
            ///
            /// As `from_bytes`, or if memory runs out.
            #[cfg(feature = "alloc")]
            pub fn from_vec(bytes: alloc::vec::Vec<u8>) -> Result<Self, $crate::LoadError> {
                $crate::table::GameTable::open($crate::support::bytes::Bytes::Owned(bytes))
                    .map(|inner| Self { inner })
            }

            /// Reads the file that [`save`](Self::save) or `foregone solve --save` wrote.
            ///
            /// # Errors
            ///
            /// As [`from_vec`](Self::from_vec), or if the file cannot be read.
            #[cfg(feature = "std")]
            pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, $crate::LoadError> {
                Self::from_vec($crate::table::saved::read_file(path.as_ref())?)
            }

            /// The table as one self-contained file, in the small layout. The bytes are the same on every machine,
            /// for any number of threads, and from a `const` or a solved table.
            ///
            /// # Panics
            ///
            /// If memory runs out.
            #[cfg(feature = "alloc")]
            #[must_use]
            pub fn to_bytes(&self) -> alloc::vec::Vec<u8> {
                self.inner.to_bytes().expect("there is no memory for the bytes of the table")
            }

            /// Writes [`to_bytes`](Self::to_bytes) to `path`, which by convention ends in `.fgt`. A file that is
            /// there is replaced whole or not at all.
            ///
            /// # Errors
            ///
            /// If the file cannot be written, or memory runs out.
            #[cfg(feature = "std")]
            pub fn save(&self, path: impl AsRef<std::path::Path>) -> std::io::Result<()> {
                let bytes = self.inner.to_bytes().ok_or(std::io::ErrorKind::OutOfMemory)?;
                $crate::table::saved::replace_file(path.as_ref(), &bytes)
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
