use foregone::game;

/// Roll a die as often as you dare, and then bank the total. A 1 loses what is at stake, and the turn.
/// The position is kept as the player to move sees it.
#[game(
    runtime_only,
    params(goal: u8 = 100),
    moves(
        Roll(chance die in 1..=6) => if die == 1 {
            (mine, theirs, at_stake) = (theirs, mine, 0);
        } else {
            at_stake += die;
            play_again();
        },
        Hold if at_stake > 0 => (mine, theirs, at_stake) = (theirs, mine + at_stake, 0),
    ),
    ends(mine + at_stake >= goal => NextMoverWins),
    show(mine = grid(1, 1, |_, _| mine), theirs = grid(1, 1, |_, _| theirs), at_stake = grid(1, 1, |_, _| at_stake)),
)]
#[derive(Debug, Clone, Copy)]
pub struct Pig {
    #[range(0..goal)]
    pub mine: u8,
    #[range(0..goal)]
    pub theirs: u8,
    #[range(0..goal)]
    pub at_stake: u8,
}

pub const START: Pig = Pig { mine: 0, theirs: 0, at_stake: 0 };
