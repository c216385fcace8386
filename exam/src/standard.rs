use crate::catalogue as say;
use foregone_workbench::text::Text;

/// The sets that tasks 19 to 21 usually ask about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    LosesAtOnce,
    WinsInOne,
    LosesInOne,
    WinsInTwo,
    LosesInTwo,
    UnluckyMove,
}

impl Standard {
    /// In the order in which they are shown.
    pub const ALL: [Self; 6] = [
        Self::LosesAtOnce,
        Self::WinsInOne,
        Self::LosesInOne,
        Self::WinsInTwo,
        Self::LosesInTwo,
        Self::UnluckyMove,
    ];

    /// The one that `query` is, if any.
    pub fn of(query: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|standard| standard.query() == query.replace(' ', ""))
    }

    pub fn query(self) -> &'static str {
        match self {
            Self::LosesAtOnce => "loses_in(0)",
            Self::WinsInOne => "wins_in(1)",
            Self::LosesInOne => "loses_in(1)",
            Self::WinsInTwo => "wins_in(2)",
            Self::LosesInTwo => "loses_in(2)",
            Self::UnluckyMove => "some_move(wins_in(1))",
        }
    }

    pub fn wording(self) -> Text {
        match self {
            Self::LosesAtOnce => say::petya_loses_at_once(),
            Self::WinsInOne => say::petya_wins_in_one(),
            Self::LosesInOne => say::vanya_wins_in_one(),
            Self::WinsInTwo => say::petya_wins_in_two(),
            Self::LosesInTwo => say::vanya_wins_in_two(),
            Self::UnluckyMove => say::vanya_wins_after_a_slip(),
        }
    }
}
