//! `Referee`: the rules without a table.

use foregone::games::{Kayles, KaylesMove, TwoHeaps};
use foregone::{Referee, SolveErrorKind, game};

#[test]
fn it_agrees_with_a_table() {
    let referee = Referee::<TwoHeaps>::new(TwoHeaps::PARAMS).unwrap();
    for (position, outcome) in TwoHeaps::TABLE.iter() {
        let moves = referee.moves(&position).unwrap();
        assert!(position.moves().eq(moves.iter().copied()));
        assert!(moves.into_iter().all(|choice| referee.play(&position, choice) == Ok(position.play(choice))));
        assert_eq!(referee.is_over(&position), Ok(outcome.plies() == Some(0)));
    }
}

#[game(
    runtime_only,
    params(last: u64 = 4),
    start(Self { n: 9 }, Self { n: k } for k in 2..=last),
    legal(n != 3),
    moves(Take(k in 1..=2) if k <= n => n -= k, Square if n > 100 => n *= n),
)]
#[derive(Debug, PartialEq)]
struct Heap {
    #[range(0..10)]
    n: u64,
}

#[test]
fn it_answers_for_any_legal_position() {
    let referee = Referee::<Heap>::new(Heap::PARAMS).unwrap();
    assert_eq!(referee.starts().unwrap(), [9, 2, 4].map(|n| Heap { n }));
    assert_eq!(referee.moves(&Heap { n: 4 }).unwrap(), [HeapMove::Take { k: 2 }]);
    assert_eq!(referee.play(&Heap { n: 4 }, HeapMove::Take { k: 1 }), Ok(None));
    assert_eq!(referee.play(&Heap { n: 1000 }, HeapMove::Square), Ok(Some(Heap { n: 1_000_000 })));
    assert_eq!([0, 1].map(|n| referee.is_over(&Heap { n })), [Ok(true), Ok(false)]);
}

#[test]
fn faults_are_errors() {
    let referee = Referee::<Heap>::new(Heap::PARAMS).unwrap();
    let overflow = referee.moves(&Heap { n: 1 << 40 }).unwrap_err();
    assert_eq!(overflow.kind(), SolveErrorKind::Evaluation);
    assert!(overflow.to_string().starts_with("from `Heap { n: 1099511627776 }`, in `Square`"), "{overflow}");
    assert_eq!(referee.is_over(&Heap { n: 3 }).unwrap_err().kind(), SolveErrorKind::IllegalPosition);
    assert_eq!(referee.moves(&Heap { n: u64::MAX }).unwrap_err().kind(), SolveErrorKind::DoesNotFit);
    assert!(Referee::<Heap>::new(HeapParams { last: u64::MAX }).is_ok());
}

#[test]
fn a_split_leaves_no_one_position() {
    let referee = Referee::<Kayles>::new(Kayles::PARAMS).unwrap();
    let row = Kayles { pins: 5 };
    let moves: Vec<KaylesMove> = referee.moves(&row).unwrap();
    assert!(row.moves().eq(moves.iter().copied()));
    assert_eq!(referee.play(&row, moves[0]).unwrap_err().kind(), SolveErrorKind::Unsupported);
    assert_eq!(referee.starts(), Ok(Vec::new()));
}

#[game(
    runtime_only,
    legal(n != 13),
    start(Self { n: 0 }),
    moves(Roll(dice in 1..=2, chance pips in 1..=3) => { weight(pips - 1); n += dice * pips; }, Rest => {}),
)]
#[derive(Debug, PartialEq)]
struct Track {
    n: u8,
}

#[game(
    native,
    legal(self.n != 13),
    start(Self { n: 0 }),
    moves(Roll(dice in 1..=2, chance pips in 1..=3) => { weight(pips - 1); self.n += (dice * pips) as u8; }, Rest => {}),
)]
#[derive(Debug, Clone, PartialEq)]
struct NativeTrack {
    n: u8,
}

macro_rules! results_of {
    ($test:ident, $game:ident, $choice:ident) => {
        #[test]
        fn $test() {
            let referee = Referee::<$game>::new(()).unwrap();
            let start = $game { n: 0 };
            let [one, two] = [1, 2].map(|dice| $choice::Roll { dice });
            assert_eq!(referee.moves(&start).unwrap(), [one, two, $choice::Rest]);
            let results = referee.results(&start, two).unwrap();
            let seen = results.iter().map(|result| (result.drawn[0], result.position.n, result.probability));
            assert!(seen.eq([(2, 4, 1.0 / 3.0), (3, 6, 2.0 / 3.0)]));
            assert_eq!(referee.results(&start, $choice::Rest).unwrap().len(), 1);
            assert!(referee.results(&start, $choice::Roll { dice: 3 }).unwrap().is_empty());
            assert_eq!(referee.play(&start, one).unwrap_err().kind(), SolveErrorKind::Unsupported);
            assert_eq!(referee.moves(&$game { n: 10 }).unwrap_err().kind(), SolveErrorKind::IllegalResult);
        }
    };
}
results_of!(results_of_a_draw, Track, TrackMove);
results_of!(results_of_a_native_draw, NativeTrack, NativeTrackMove);
