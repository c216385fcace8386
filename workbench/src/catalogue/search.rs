//! Searching, and positions that are given by their moves.

crate::text::messages! {
    about_search() { "Prove one position of a game that is too large to solve", "Доказать исход одной позиции в игре, которую не решить целиком" }
    flag_search_at() {
        "A position to prove (repeatable) [default: the only start]",
        "Позиция (можно повторять) [по умолчанию: единственная начальная]",
    }
    flag_after() {
        "Moves to make first, from --at or the start: \"Drop(3) Drop(4)\"",
        "Ходы, которые делаются сначала, из --at или начальной позиции: \"Drop(3) Drop(4)\"",
    }
    flag_memory() { "The most memory for a search [default: 1GiB]", "Сколько памяти может занять перебор [по умолчанию: 1GiB]" }
    flag_think() {
        "Search for this long a move, as in 500ms, instead of solving the game",
        "Не решать игру целиком, а думать над ходом столько времени, например 500ms",
    }
    a_size_of_memory() { "write a size such as 512MiB or 4GiB", "укажите объём, например 512MiB или 4GiB" }
    a_span_of_time() { "write a time with its unit, such as 2s or 500ms", "укажите время с единицей, например 2s или 500ms" }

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
