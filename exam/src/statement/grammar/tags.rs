//! The tags of the grammar. What each means is in the rule that gives it.

macro_rules! tags {
    ($($name:ident)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Tag { $($name),* }

        impl Tag {
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

tags! {
    Able Above Add AfterSome All Allowing Amount Any AnyHeap Ascending Aside Ask At AtLeast AtMost AtOnce
    Banned Bare Barred Because Begins Below Between Blunder Both Branch By Can Cases Chain Choice Claim
    Condition Conditions Could Count Counted Depending Descending Did Difference Distance Does Down Each
    Either End Exactly Fallback Filter Floor Foe Follows Forced From Greatest Heap HeapCount Heaps In
    InOrder InTotal Known Larger LastDigit Least LeaveLarger Left Letter Lettered Level Likewise Limits
    Loses MayRepeat Minus MoreMoves Move Mover Moves Multiple Needs Neither NeverTo NoMove NoRepeat Not
    NotOver Note Nth OneWay OnlyIf OnlyTo Opponent Other Otherwise Over Own Pairs Part Plane Played Players
    Position Possible Prime Product Reach Reached Remainder Reply Rounding Several Share Shift Single
    Smaller Sooner Span Start Stones Strategy Stuck Sum Sure Take Term Theirs Times Together Total Under Uneven
    Unlucky Until Up Verdict Ways When WhenLevel Who Whole WholeOnly Winner Wins Within
}
