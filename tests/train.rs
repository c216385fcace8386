//! The train against a simulation that knows nothing of games, and its example as the judge would run it.

#[path = "support/naive.rs"]
mod naive;

use foregone::Outcome;
use foregone::games::{ChaseError, Train, TrainParams, TrainPlayer};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::process::{Command, Stdio};

fn setup(cars: u32, stowaway: u32, controller: u32, to_head: bool, schedule: &[u8]) -> TrainParams<'_> {
    Train::PARAMS
        .with_cars(cars)
        .with_stowaway(stowaway)
        .with_controller(controller)
        .with_to_head(to_head)
        .with_schedule(schedule)
}

/// The controller's car before each minute, and after the last.
fn patrol(setup: &TrainParams<'_>) -> Vec<u32> {
    let walk = |&(car, to_head): &(u32, bool)| {
        let next = if to_head { car - 1 } else { car + 1 };
        Some((next, next == setup.cars || to_head && next != 1))
    };
    std::iter::successors(Some((setup.controller, setup.to_head)), walk)
        .map(|(car, _)| car)
        .take(setup.schedule.len() + 1)
        .collect()
}

/// The minute after which there is no car that the stowaway could still be in.
fn simulate(setup: &TrainParams<'_>) -> Option<u32> {
    let patrol = patrol(setup);
    let mut possible = BTreeSet::from([setup.stowaway]);
    (1..setup.schedule.len()).find_map(|minute| {
        let can_reach = |&car: &u32| {
            setup.schedule[minute - 1] == b'1'
                || car != patrol[minute - 1] && possible.range(car - 1..=car + 1).count() > 0
        };
        possible = (1..=setup.cars).filter(can_reach).filter(|&car| car != patrol[minute]).collect();
        possible.is_empty().then_some(minute as u32)
    })
}

fn assert_chase(setup: TrainParams<'_>) {
    let chase = Train::chase(setup).unwrap();
    let patrol = patrol(&setup);
    assert_eq!(chase.caught_at, simulate(&setup), "{setup:?}");
    assert_eq!(chase.winner == TrainPlayer::Controller, chase.caught_at.is_some());
    assert_eq!(chase.route.len(), chase.caught_at.map_or(setup.schedule.len(), |minute| minute as usize));
    let mut car = setup.stowaway;
    for (at, minute) in chase.route[..chase.route.len() - 1].iter().enumerate() {
        let next = minute.stowaway.unwrap();
        assert!(minute.controller == patrol[at + 1] && next != minute.controller, "{setup:?}");
        assert!(setup.schedule[at] == b'1' || next.abs_diff(car) <= 1 && next != patrol[at], "{setup:?}");
        car = next;
    }
}

#[test]
fn every_small_train() {
    for (cars, minutes) in (2..=5).flat_map(|cars| (0..6).map(move |minutes| (cars, minutes))) {
        for (stowaway, controller) in
            (1..=cars).flat_map(|a| (1..=cars).map(move |b| (a, b))).filter(|(a, b)| a != b)
        {
            for (stops, to_head) in (0..1 << minutes).flat_map(|stops| [(stops, true), (stops, false)]) {
                let schedule: Vec<u8> =
                    (0..minutes).map(|minute| b'0' + (stops >> minute & 1)).chain(*b"1").collect();
                if controller != if to_head { 1 } else { cars } {
                    assert_chase(setup(cars, stowaway, controller, to_head, &schedule));
                }
            }
        }
    }
}

#[test]
fn random_trains_up_to_the_judges_limits() {
    let mut rng = fastrand::Rng::with_seed(74);
    for round in 0..60 {
        let (cars, minutes) = if round == 0 { (50, 199) } else { (rng.u32(2..=50), rng.usize(..200)) };
        let controller = rng.u32(1..=cars);
        let stowaway = (controller + rng.u32(..cars - 1)) % cars + 1;
        let schedule: Vec<u8> =
            (0..minutes).map(|_| b'0' + u8::from(rng.u32(..cars) == 0)).chain(*b"1").collect();
        assert_chase(setup(
            cars,
            stowaway,
            controller,
            controller == cars || controller != 1 && rng.bool(),
            &schedule,
        ));
    }
}

#[test]
fn the_const_table_is_what_solve_and_a_naive_solver_find() {
    assert!(Train::solve(Train::PARAMS).unwrap().iter().eq(Train::TABLE.iter()));
    let key = |train: &Train| format!("{train:?}");
    let node = |train: Train| {
        let winner = if train.stowaway_car == train.controller_car {
            TrainPlayer::Controller
        } else {
            TrainPlayer::Stowaway
        };
        let moves: Vec<_> = train
            .moves()
            .map(|choice| train.play(choice).unwrap())
            .map(|next| (key(&next), next.turn == train.turn))
            .collect();
        let ending =
            if winner == train.turn { Outcome::Win { plies: 0 } } else { Outcome::Loss { plies: 0 } };
        (key(&train), if moves.is_empty() { naive::Node::Over(ending) } else { naive::Node::Open(moves) })
    };
    let expected = naive::solve(&Train::TABLE.iter().map(|(train, _)| node(train)).collect());
    assert_eq!(
        Train::TABLE.iter().map(|(train, outcome)| (key(&train), outcome)).collect::<BTreeMap<_, _>>(),
        expected
    );
}

#[test]
fn impossible_set_ups_are_named() {
    let cases = [
        (setup(1, 1, 1, true, b"1"), ChaseError::TooFewCars),
        (setup(5, 0, 2, true, b"1"), ChaseError::NoSuchCar(TrainPlayer::Stowaway)),
        (setup(5, 1, 6, true, b"1"), ChaseError::NoSuchCar(TrainPlayer::Controller)),
        (setup(5, 2, 2, true, b"1"), ChaseError::SameCar),
        (setup(5, 2, 1, true, b"1"), ChaseError::FacesOutwards),
        (setup(5, 2, 5, false, b"1"), ChaseError::FacesOutwards),
        (setup(5, 3, 2, true, b"0x1"), ChaseError::BadMinute(2)),
        (setup(5, 3, 2, true, b"010"), ChaseError::NoTerminus),
        (setup(5, 3, 2, true, b""), ChaseError::NoTerminus),
    ];
    for (setup, error) in cases {
        assert_eq!(Train::chase(setup), Err(error));
    }
}

/// What the example prints, results and errors together.
fn example(input: &str, arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--example", "train", "--"]).args(arguments);
    let mut child =
        cargo.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn the_example_speaks_the_judges_format() {
    assert_eq!(example("5 3 2\nto head\n0001001\n", &[]), "Stowaway\n");
    assert_eq!(example("\u{feff} 3  2 1 \r\n\r\nTo  TAIL\r\n0001", &[]), "Controller 2\n");
    assert_eq!(example("4 1 2\nto tail\n00001\n", &[]), "Stowaway\n");
    assert_eq!(
        example("2 1 2\nto head\n0001\n", &["--route"]),
        "Controller 1\n\n start          [S][C]\n     1  moving  [X][ ]  caught\n"
    );
    assert!(example("5 3 two\nto head\n1\n", &[]).contains("the controller's car should be a whole number"));
    assert!(example("5 3 2\nto front\n1\n", &[]).contains("not `to front`"));
    assert!(example("5 3 2\nto head\n0021\n", &[]).contains("minute 3"));
}
