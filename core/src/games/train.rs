//! The stowaway and the controller, as a game.

use crate::game;

/// The two players of [`Train`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TrainPlayer {
    /// Wins by reaching the terminus.
    Stowaway,
    /// Wins by being in the stowaway's car.
    Controller,
}

/// A stowaway dodges a controller who paces a train (Codeforces problem 74B).
///
/// Cars are numbered from 1 at the head. The controller walks one car a minute and turns round at the ends.
/// In a moving minute the stowaway first stays or steps to a neighbouring car. In a stopped minute he gets
/// off, and boards any car after the controller has walked. The last minute is the terminus.
///
/// The defaults are the problem's first sample. `Train::chase` checks a set-up and gives the result in the
/// problem's own terms.
#[game(
    crate = crate,
    non_exhaustive,
    params(
        /// How many cars the train has.
        cars: u32 = 5,
        /// The car that the stowaway starts in.
        stowaway: u32 = 3,
        /// The car that the controller starts in.
        controller: u32 = 2,
        /// Whether the controller first walks towards car 1.
        to_head: bool = true,
        /// A byte for each minute: `b'0'` if the train moves, `b'1'` if it stops. The last is `b'1'`.
        schedule: &[u8] = b"0001001",
    ),
    start(Self {
        minute: first_minute(),
        stowaway_car: stowaway,
        controller_car: controller,
        walks_to_head: to_head,
        turn: TrainPlayer::Stowaway,
    }),
    helpers(
        fn first_minute() -> u32 {
            let is_of_digits = schedule.iter().all(|&kind| kind == b'0' || kind == b'1');
            assert!(is_of_digits, "the schedule is a text of the digits 0 and 1, such as 0001");
            assert!(schedule.last() == Some(&b'1'), "the schedule ends with 1, the terminus");
            0
        }
        fn is_aboard_in(kind_of_minute: u8) -> bool {
            turn == TrainPlayer::Stowaway && stowaway_car != 0 && schedule[minute] == kind_of_minute
        }
    ),
    moves(
        /// The stowaway stays in his car.
        Stay if is_aboard_in(b'0') => minute += 1,
        /// The stowaway steps one car towards the head.
        StepToHead if is_aboard_in(b'0') && stowaway_car > 1 => {
            minute += 1;
            stowaway_car -= 1;
        },
        /// The stowaway steps one car towards the tail.
        StepToTail if is_aboard_in(b'0') && stowaway_car < cars => {
            minute += 1;
            stowaway_car += 1;
        },
        /// The stowaway gets off at a stop.
        GetOff if is_aboard_in(b'1') => {
            minute += 1;
            stowaway_car = 0;
        },
        /// The stowaway boards a car, and then begins the next minute.
        Board(car: u32 in 1..=cars) if turn == TrainPlayer::Stowaway && stowaway_car == 0 => {
            stowaway_car = car;
            play_again();
        },
        /// The controller walks to the next car.
        Walk if turn == TrainPlayer::Controller => {
            controller_car += if walks_to_head { -1 } else { 1 };
            if controller_car == 1 || controller_car == cars {
                walks_to_head = !walks_to_head;
            }
        },
    ),
    ends(
        stowaway_car == controller_car => Wins(TrainPlayer::Controller),
        stowaway_car == 0 && minute == schedule.len() => Wins(TrainPlayer::Stowaway),
    ),
    show(
        train = grid(1, cars, |_, car| match car + 1 {
            car if car == controller_car => if walks_to_head { '<' } else { '>' },
            car if car == stowaway_car => 'S',
            _ => '.',
        }),
        stops_ahead = grid(1, schedule.len() - minute as usize, |_, later| schedule[minute as usize + later] as char),
    ),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Train {
    /// How many minutes have begun.
    #[range(0..=schedule.len())]
    pub minute: u32,
    /// The stowaway's car, or 0 while he is on the platform.
    #[range(0..=cars)]
    pub stowaway_car: u32,
    /// The controller's car.
    #[range(1..=cars)]
    pub controller_car: u32,
    /// Whether the controller's next step is towards car 1.
    pub walks_to_head: bool,
    /// Who moves.
    #[turn(Stowaway, Controller)]
    pub turn: TrainPlayer,
}
