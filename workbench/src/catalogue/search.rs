//! Searching, and positions that are given by their moves.

crate::text::messages! {
    chance_cannot_be_searched(game) {
        "`{game}` leaves some moves to chance, so it cannot be searched; solve it, from a late position if it is large",
        "в `{game}` есть случайные ходы, поэтому перебор невозможен; решите игру целиком, а если она велика — с поздней позиции",
    }
    /// Follows a complaint that the game is too large.
    or_search() { "", "" } => [] {
        "; for one position, use `foregone search`",
        "; для одной позиции есть `foregone search`",
    }
    move_is_not_available(number, moves) {
        "move {number} is not available; the moves there are {moves}",
        "ход {number} невозможен; там есть ходы {moves}",
    }
    play_is_over_before(number) { "play is over before move {number}", "игра кончается раньше хода {number}" }
    move_is_left_to_chance(number, label) {
        "move {number}, {label}, is left to chance, so it leads to no one position",
        "исход хода {number}, {label}, случаен, поэтому позиция после него неизвестна",
    }

    the_computer_searches(time) {
        "The computer thinks for up to {time} s a move, and says which of its moves are proved best.",
        "Компьютер думает над ходом до {time} с и сообщает, какие ходы доказанно лучшие.",
    }
    too_large_for_a_table() { "The game is too large to solve whole.", "Игра слишком велика, чтобы решить её целиком." }
    proved_best() { "proved best", "доказанно лучший" }
    unproved_move(plies) { "not proved; it looked {plies} ahead", "не доказан; просмотрено на {plies} вперёд" }
    unproved_value() { "not known", "неизвестно" }
}
