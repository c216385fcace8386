//! The methods that all public tables have.

/// Implements them for `$table<G>`, a struct with the fields `raw` and `game`, whose values are of the kind `$kind`.
/// It names the game's rules for such a table `Rules`.
macro_rules! table_type {
    ($table:ident, $kind:ident) => {
        type Rules<'t, G> = super::TableRules<'t, G, { $crate::model::rules::ValueKind::$kind.number() }>;

        impl<G> $table<G> {
            #[doc(hidden)]
            pub const fn __new(raw: $crate::table::RawTable) -> Self {
                Self { raw, game: core::marker::PhantomData }
            }

            #[doc(hidden)]
            #[inline(always)]
            pub const fn __raw(&self) -> &$crate::table::RawTable {
                &self.raw
            }

            /// How many positions the table holds. With `symmetry`, how many classes.
            #[must_use]
            pub const fn len(&self) -> usize {
                self.raw.len
            }

            /// Always false: a game with no position is an error.
            #[must_use]
            pub const fn is_empty(&self) -> bool {
                self.raw.len == 0
            }

            /// The memory that the values take, with the list of positions if the table keeps one.
            #[must_use]
            pub const fn size_in_bytes(&self) -> usize {
                self.raw.size_in_bytes()
            }
        }

        impl<G: $crate::Game> $table<G> {
            #[inline(always)]
            fn probe(&self) -> $crate::probe::Probe<'_, Rules<'_, G>> {
                Rules::probe(&self.raw)
            }

            /// The available moves, in declaration order. A finished position has none.
            pub fn moves<'t>(&'t self, position: &G) -> impl Iterator<Item = G::Move> + use<'t, G> {
                let steps =
                    self.probe().steps(G::__Emitted::encode(position)).map(|available| available.step);
                steps.filter(|step| step.stakes.is_first).map(|step| step.choice)
            }

            /// Whether the table was solved for `params`. A loaded table plays by the params in its file.
            #[must_use]
            pub fn has_params(&self, params: G::Params<'_>) -> bool {
                G::__Emitted::list_params(params, |params| {
                    $crate::model::params::Encoder::gives(params, self.raw.params())
                })
            }

            /// Reads a saved table in place, at any alignment. This needs neither `std` nor an allocator, and goes
            /// with `include_bytes!`.
            ///
            /// It checks the file's checksum, and the fingerprint of the rules. Where that cannot vouch for the table, as
            /// with `native` rules or a file in version 1 of the format, it checks every position against its moves.
            ///
            /// # Errors
            ///
            /// If the bytes are cut off, damaged, from a newer release, or for other rules or another kind of value.
            pub fn from_bytes(bytes: &'static [u8]) -> Result<Self, $crate::LoadError> {
                Rules::<G>::open($crate::support::bytes::Bytes::Static(bytes)).map(Self::__new)
            }

            /// As [`from_bytes`](Self::from_bytes), but no position is checked. It is for a table that the same build
            /// made, as a build script does. One that was solved for other `native` code gives wrong answers.
            ///
            /// # Errors
            ///
            /// As `from_bytes`, as far as the checksum and the fingerprint tell.
            pub fn from_bytes_trusted(bytes: &'static [u8]) -> Result<Self, $crate::LoadError> {
                Rules::<G>::open_trusted($crate::support::bytes::Bytes::Static(bytes)).map(Self::__new)
            }

            /// As [`from_bytes`](Self::from_bytes), but the table owns the bytes.
            ///
            /// # Errors
            ///
            /// As `from_bytes`, or if memory runs out.
            #[cfg(feature = "alloc")]
            pub fn from_vec(bytes: alloc::vec::Vec<u8>) -> Result<Self, $crate::LoadError> {
                Rules::<G>::open($crate::support::bytes::Bytes::Owned(bytes)).map(Self::__new)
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
                self.file().expect("there is no memory for the bytes of the table")
            }

            /// Writes [`to_bytes`](Self::to_bytes) to `path`, which by convention ends in `.fgt`. A file that is
            /// there is replaced whole or not at all.
            ///
            /// # Errors
            ///
            /// If the file cannot be written, or memory runs out.
            #[cfg(feature = "std")]
            pub fn save(&self, path: impl AsRef<std::path::Path>) -> std::io::Result<()> {
                let bytes = self.file().ok_or(std::io::ErrorKind::OutOfMemory)?;
                $crate::table::saved::replace_file(path.as_ref(), &bytes)
            }

            #[cfg(feature = "alloc")]
            fn file(&self) -> Option<alloc::vec::Vec<u8>> {
                Some(self.raw.to_small(G::__Emitted::SIGNATURE.identity(Rules::<G>::VALUE_KIND)).ok()?.0)
            }
        }

        impl<G> Clone for $table<G> {
            fn clone(&self) -> Self {
                Self::__new(self.raw.clone())
            }
        }

        impl<G> core::fmt::Debug for $table<G> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($table)).field("len", &self.len()).finish_non_exhaustive()
            }
        }
    };
}

/// Adds the methods of a table in which each move leads to one position.
macro_rules! lines_of_play {
    ($table:ident) => {
        impl<G: $crate::Game> $table<G> {
            /// The position after `choice`, or `None` if that move is not available.
            ///
            /// This goes through the moves of `position` until it meets `choice`.
            #[must_use]
            pub fn play(&self, position: &G, choice: G::Move) -> Option<G> {
                Some(G::__Emitted::decode(&self.probe().step(&G::__Emitted::encode(position)?, choice)?.next))
            }

            /// How many lines of perfect play lead from `position` to the end. In a puzzle those are its shortest or cheapest solutions,
            /// and it is 0 if there is none. It is `None` where the position has no value, and where the lines are endless or
            /// more than fit.
            ///
            /// Time and memory grow with the positions on those lines, not with the lines.
            #[cfg(feature = "alloc")]
            #[must_use]
            pub fn count_lines(&self, position: &G) -> Option<u128> {
                Rules::count_lines(&self.raw, position)
            }

            /// The lines that [`count_lines`](Self::count_lines) counts, lazily, in the order of their moves. Each has every
            /// move with the position after it. Where they are endless, it gives those that come to no position twice.
            #[cfg(feature = "alloc")]
            pub fn lines<'t>(
                &'t self,
                position: &G,
            ) -> impl Iterator<Item = alloc::vec::Vec<(G::Move, G)>> + use<'t, G> {
                Rules::lines(&self.raw, position)
            }
        }
    };
}

pub(super) use {lines_of_play, table_type};
