//! The player as a bare image for a microcontroller, which `.ci/firmware` builds and measures.
//!
//! A real device adds its own start-up code, buttons and display. On a computer this plays one game and prints it.

#![cfg_attr(target_os = "none", no_std, no_main)]

use foregone_example_firmware::TicTacToe;

#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    use core::hint::black_box;

    let mut game = TicTacToe::EMPTY;
    loop {
        // The optimiser knows neither which button is pressed nor who looks at the board.
        let button = black_box(0);
        game = black_box(game.answer(button).unwrap_or(game));
    }
}

#[cfg(target_os = "none")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

#[cfg(not(target_os = "none"))]
fn main() {
    let mut game = TicTacToe::EMPTY;
    while let Some(next) = (0..9).find_map(|cell| game.answer(cell)) {
        game = next;
        println!("{:?}", game.board);
    }
}
