//! The widest positions fit the stack of a test's thread, however many moves there are.

use foregone::{Outcome, Referee, game};

/// Games in which each move lights one lamp, after those before it.
macro_rules! lamps {
    ($this:ident, $($name:ident $at:literal)*) => {
        #[game(start(Self { lit: [false; 4096] }), moves($($name if !lit[$at + 1] && ($at == 0 || lit[$at]) => lit[$at + 1] = true),*))]
        pub struct Declared {
            lit: [bool; 4096],
        }

        #[game(native, start(Self { lit: [false; 4096] }), moves($($name if $this.may_light($at + 1) => $this.lit[$at + 1] = true),*))]
        #[derive(Clone)]
        pub struct Native {
            lit: [bool; 4096],
        }
    };
}
lamps!(self, A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

impl Native {
    fn may_light(&self, lamp: usize) -> bool {
        !self.lit[lamp] && (lamp == 1 || self.lit[lamp - 1])
    }
}

#[test]
fn declared_rules() {
    let dark = Declared { lit: [false; 4096] };
    assert_eq!(dark.best_move(), Some(DeclaredMove::A));
    assert_eq!(Declared::solve().unwrap().outcome(&dark), Some(Outcome::Loss { plies: 12 }));
    assert_eq!(Referee::<Declared>::new(()).unwrap().moves(&dark).unwrap(), [DeclaredMove::A]);
}

#[test]
fn a_line_of_declared_rules() {
    assert_eq!(Declared::TABLE.line(&Declared { lit: [false; 4096] }).count(), 12);
}

#[test]
fn native_rules() {
    assert_eq!(Native::solve().unwrap().line(&Native { lit: [false; 4096] }).count(), 12);
}
