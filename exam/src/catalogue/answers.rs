//! The results of `exam` and `grundy`.

foregone_workbench::messages! {
    the_game(name, params) { "The game {name}{params}.", "Игра {name}{params}." }
    play_begins_at(first, second, start) {
        "{first} moves first, then {second}. Start: {start}.",
        "Первым ходит {first}, вторым {second}. Начало: {start}.",
    }
    start_is(start) { "Start: {start}.", "Начало: {start}." }
    searched(ranges) { "Searched: {ranges}.", "Перебор: {ranges}." }
    every_start_is_over() { "Play is already over at every start.", "Во всех начальных позициях игра уже окончена." }
    petya_loses_at_once() {
        "Petya loses with his own first move, whichever he makes",
        "Петя проигрывает сразу при любом своём ходе",
    }
    petya_wins_in_one() { "Petya wins with his first move", "Петя выигрывает первым ходом" }
    vanya_wins_in_one() {
        "Vanya wins with his first move, whatever Petya does",
        "Ваня выигрывает первым ходом при любой игре Пети",
    }
    petya_wins_in_two() {
        "Petya wins with his second move, but cannot with his first",
        "Петя не может выиграть первым ходом, но выигрывает вторым при любой игре Вани",
    }
    vanya_wins_in_two() {
        "Vanya wins with his first or second move, but cannot be sure of the first",
        "Ваня выигрывает первым или вторым ходом, но не может гарантированно выиграть первым",
    }
    vanya_wins_after_a_slip() {
        "Vanya wins with his first move after an unlucky move of Petya",
        "Ваня выигрывает первым ходом после неудачного хода Пети",
    }
    none() { "none", "нет" }
    no_such_values() { "none", "нет таких значений" }
    long_set(names, first, last) {
        "{names} = {first}, …, {last} (--format csv lists them all)",
        "{names} = {first}, …, {last} (полный список даёт --format csv)",
    }
    extremes(least, greatest, count) {
        "smallest {least}, largest {greatest}, count {count}",
        "наименьшее {least}, наибольшее {greatest}, количество {count}",
    }
    with_sum(extremes, sum) { "{extremes}, sum {sum}", "{extremes}, сумма {sum}" }
    pairs_of_extremes(least, greatest) {
        "two smallest {least}, two largest {greatest}",
        "два наименьших {least}, два наибольших {greatest}",
    }
    every_move_is_unlucky(starts, rest) {
        "* At {starts} every move is unlucky. Some authors leave that out: {rest}",
        "* При {starts} неудачен любой ход. Некоторые авторы это не считают: {rest}",
    }
    after_each_move() { "after each move that there is:", "после каждого из возможных ходов:" }
    drawn_line() {
        "Perfect play, until it ends or a position repeats:",
        "Партия без ошибок, до конца или до повторения позиции:",
    }
    lone_line() { "Perfect play:", "Лучшая игра:" }
    stubborn_line() {
        "Perfect play, in which the loser holds out longest:",
        "Партия, в которой проигрывающий держится дольше всего:",
    }
    period(length, heap, ground) { "Period {length} from heap {heap}: {ground}.", "Период {length} начиная с кучи {heap}: {ground}." }
    by_guy_and_smith() { "proved by the theorem of Guy and Smith", "доказан по теореме Гая и Смита" }
    by_the_window() {
        "proved by the window argument for subtraction games",
        "доказан, так как в игре на вычитание повторилось окно значений",
    }
    seen_up_to(heap) { "seen up to {heap}", "наблюдается до {heap}" }
    no_period(heap) { "No period is seen up to {heap}.", "До {heap} периода не видно." }
    more_values(count) { "… --format csv or json lists all {count} values", "… все значения ({count}) даёт --format csv или json" }
    sum_is_worth(parts, value) { "{parts}: Grundy value {value}", "{parts}: число Гранди {value}" }
    winning_move(label, part, leaves) {
        "a winning move: {label} on {part}, which leaves {leaves}",
        "выигрышный ход: {label} в {part}, остаётся {leaves}",
    }
    nothing() { "nothing", "пусто" }
}
