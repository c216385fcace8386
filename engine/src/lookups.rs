//! The lookups behind a game's `const` API. A `const fn` cannot call trait methods, so they are written once
//! here as a macro, which each game instantiates.

/// The `?` operator, which `const fn`s lack.
#[doc(hidden)]
#[macro_export]
macro_rules! __ok {
    ($result:expr) => {
        match $result {
            ::core::result::Result::Ok(__value) => __value,
            ::core::result::Result::Err(__fault) => return ::core::result::Result::Err(__fault),
        }
    };
}

/// Lookups on top of a game's emitted `new`, `judge`, `next_candidate`, `same_move`, `encode` and `decode`.
/// It is called where the engine's prelude and the aliases `Position`, `Move` and `Slots` are in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! __lookups {
    ($rules:ident, $game:ident, width = $width:literal, depth = $depth:literal, $($solve:tt)*) => {
        impl $rules<'_> {
            #[inline]
            const fn status(table: &RawTable, slots: &Slots) -> Status {
                match $rules::new(table.params.as_slice()).judge(slots) {
                    Ok(code) => Status::from_code(code),
                    Err(_) => Status::Illegal,
                }
            }

            #[cold]
            #[inline]
            const fn score_outside(table: &RawTable, slots: Slots) -> Score {
                Self::status(table, &slots).score()
            }

            #[inline(always)]
            const fn score(table: &RawTable, slots: &Slots) -> Score {
                let score = table.score(slots.split_at($width).0);
                if score.is_mark() { Self::score_outside(table, *slots) } else { score }
            }

            #[cold]
            #[inline]
            const fn rare_score(table: &RawTable, slots: Slots) -> Score {
                Self::score(table, &slots)
            }

            /// Each result leaves by a way of its own, so a caller's tests for the rare ones are optimised away.
            #[inline(always)]
            const fn outcome(table: &RawTable, position: &Position) -> Option<Outcome> {
                let Some(slots) = Self::encode(position) else { return None };
                let decided = match table.decided(slots.split_at($width).0) {
                    Some(decided) => decided,
                    None => match Self::rare_score(table, slots) {
                        Score::DRAW => return Some(Outcome::Draw),
                        score if score.is_mark() => return None,
                        score => score.folded(),
                    },
                };
                Some(decided.win_or_loss())
            }

            #[inline]
            const fn is_open(table: &RawTable, slots: &Slots) -> bool {
                !table.score(slots.split_at($width).0).is_mark() && Self::status(table, slots) as u8 == Status::Open as u8
            }

            /// The part of `slots` with this number, moved to the front.
            #[inline]
            const fn part(slots: &Slots, part: usize) -> Slots {
                let (mut front, mut slot) = (*slots, 0);
                while slot < $width {
                    front[slot] = slots[part * $width + slot];
                    slot += 1;
                }
                front
            }

            #[inline]
            const fn is_legal(table: &RawTable, step: &Step<Move, Slots>) -> bool {
                let mut part = 0;
                while part < step.effect.parts() {
                    if Self::score(table, &Self::part(&step.next, part)).is_mark() {
                        return false;
                    }
                    part += 1;
                }
                true
            }

            #[inline]
            const fn next_step(table: &RawTable, slots: &Slots, cursor: &mut Cursor<$depth>) -> Option<Step<Move, Slots>> {
                // Solving has tried every move of every open position, so there is no fault here.
                while let Ok(Some(step)) = $rules::new(table.params.as_slice()).next_candidate(slots, cursor) {
                    if Self::is_legal(table, &step) {
                        return Some(step);
                    }
                }
                None
            }

            #[inline]
            const fn best_step(table: &RawTable, slots: &Slots) -> Option<Step<Move, Slots>> {
                if !Self::is_open(table, slots) {
                    return None;
                }
                let (wanted, mut cursor) = (Self::score(table, slots), Cursor::START);
                while let Some(step) = Self::next_step(table, slots, &mut cursor) {
                    let rank = Self::score(table, &step.next).rank(step.effect.keeps_turn());
                    if Score::by_best_move(rank).is(wanted) {
                        return Some(step);
                    }
                }
                None
            }

            #[inline]
            const fn step(table: &RawTable, slots: &Slots, choice: Move) -> Option<Step<Move, Slots>> {
                if !Self::is_open(table, slots) {
                    return None;
                }
                let mut cursor = Cursor::START;
                while let Ok(Some(step)) = $rules::new(table.params.as_slice()).next_candidate(slots, &mut cursor) {
                    if Self::same_move(step.choice, choice) {
                        return if Self::is_legal(table, &step) { Some(step) } else { None };
                    }
                }
                None
            }

            #[inline]
            const fn first_position(table: &RawTable) -> Position {
                let mut slots = <$rules<'static> as Native<Position>>::BLANK;
                let _ = table.seek(0, slots.split_at_mut($width).0);
                Self::decode(&slots)
            }

            #[inline]
            const fn next_position(table: &RawTable, position: &Position) -> Option<Position> {
                let Some(mut slots) = Self::encode(position) else { return None };
                if table.advance(slots.split_at_mut($width).0) { Some(Self::decode(&slots)) } else { None }
            }
        }

        impl Native<$game> for $rules<'static> {
            type Slots = Slots;
            type Cursor = Cursor<$depth>;
            const WIDTH: usize = $width;
            const BLANK: Slots = [0; ::core::mem::size_of::<Slots>() / 8];
            const START: Cursor<$depth> = Cursor::START;

            #[inline(always)]
            fn encode(position: &Position) -> Option<Slots> {
                Self::encode(position)
            }
            #[inline]
            fn decode(slots: &Slots) -> Position {
                Self::decode(slots)
            }
            #[inline(always)]
            fn score(table: &RawTable, slots: &Slots) -> Score {
                Self::score(table, slots)
            }
            #[inline(always)]
            fn outcome(table: &RawTable, position: &Position) -> Option<Outcome> {
                Self::outcome(table, position)
            }
            #[inline]
            fn is_open(table: &RawTable, slots: &Slots) -> bool {
                Self::is_open(table, slots)
            }
            #[inline]
            fn next_step(table: &RawTable, slots: &Slots, cursor: &mut Cursor<$depth>) -> Option<Step<Move, Slots>> {
                Self::next_step(table, slots, cursor)
            }
            #[inline]
            fn best_step(table: &RawTable, slots: &Slots) -> Option<Step<Move, Slots>> {
                Self::best_step(table, slots)
            }
            #[inline]
            fn step(table: &RawTable, slots: &Slots, choice: Move) -> Option<Step<Move, Slots>> {
                Self::step(table, slots, choice)
            }
            $($solve)*
        }
    };
}
