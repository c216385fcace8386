use crate::catalogue as say;
use foregone_workbench::text::Text;

/// A set that tasks 19 to 21 usually ask about.
#[derive(Clone, Copy)]
pub struct Standard {
    pub query: &'static str,
    pub wording: fn() -> Text,
    /// The task that usually does.
    pub task: Option<i64>,
}

impl Standard {
    pub const LOSES_AT_ONCE: &str = "loses_in(0)";
    pub const LOSES_IN_ONE: &str = "loses_in(1)";
    pub const UNLUCKY_MOVE: &str = "some_move(wins_in(1))";

    /// In the order in which they are shown.
    pub const ALL: [Self; 6] = [
        Self { query: Self::LOSES_AT_ONCE, wording: say::petya_loses_at_once, task: None },
        Self { query: "wins_in(1)", wording: say::petya_wins_in_one, task: None },
        Self { query: Self::LOSES_IN_ONE, wording: say::vanya_wins_in_one, task: Some(19) },
        Self { query: "wins_in(2)", wording: say::petya_wins_in_two, task: Some(20) },
        Self { query: "loses_in(2)", wording: say::vanya_wins_in_two, task: Some(21) },
        Self { query: Self::UNLUCKY_MOVE, wording: say::vanya_wins_after_a_slip, task: Some(19) },
    ];

    /// The one that `query` is, however it is spaced.
    pub fn of(query: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|standard| standard.query == query.replace(' ', ""))
    }

    pub fn is(query: &str, standard: &str) -> bool {
        query.replace(' ', "") == standard
    }
}
