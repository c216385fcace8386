//! Scores and chance.

use crate::text::messages;

messages! {
    has_only_scores(command, game) {
        "`{command}` needs wins and losses, but `{game}` is `scored`, so its positions have scores",
        "для `{command}` нужны выигрыши и проигрыши, а в игре `{game}` (`scored`) у позиций есть только счёт",
    } => [] { "; use `solve`, `search` or `play`", "; подойдут `solve`, `search` и `play`" }
    has_only_expectations(command, game) {
        "`{command}` needs wins and losses, but `{game}` has chance, so its positions have expectations",
        "для `{command}` нужны выигрыши и проигрыши, а в игре `{game}` есть случай (`chance`), и у позиций есть только ожидания",
    } => [] { "; use `solve` or `play`", "; подойдут `solve` и `play`" }
    precision_without_chance(game) {
        "--precision is for games of chance, but `{game}` has no `chance` binder, so its values are exact",
        "--precision нужен только играм со случаем, а в `{game}` нет `chance`, и все значения точные"
    }
    bad_precision() { "the precision must be a number above 0, as in 1e-12", "точность должна быть числом больше 0, например 1e-12" }

    count_without_value() { "without a value", "без значения" }
    least_value() { "least", "наименьшее" }
    greatest_value() { "greatest", "наибольшее" }
    error_bound() { "error at most", "погрешность до" }
    a_score(score) { "score {score}", "счёт {score}" }
    an_expected_score(score) { "expected score {score}", "ожидаемый счёт {score}" }
    a_chance_of_winning(chance) { "chance of winning {chance}", "шанс выиграть {chance}" }
    a_chance_of_solving(chance) { "chance of solving {chance}", "шанс решить {chance}" }
    chance_has_no_lines(game) {
        "`{game}` has chance, so it has no lines of perfect play to count",
        "в игре `{game}` есть случай, поэтому партии без ошибок в ней не сосчитать",
    }
    cannot_surely_be_solved() { "no value: it cannot be solved for sure", "значения нет: решить наверняка нельзя" }
    the_best_move() { "best move:", "лучший ход:" }
    drawing(label, values) { "{label}, drawing {values}", "{label}, выпало {values}" }

    the_seed_is(seed) { "The dice are those of --seed {seed}.", "Кости выпадают так же, как при --seed {seed}." }
    total_so_far(total) { "Total: {total}", "Счёт: {total}" }
    totals_so_far(user, computer) { "You: {user}, computer: {computer}", "Вы: {user}, компьютер: {computer}" }
    by_a_margin(result, margin) { "{result} by {margin}", "{result} с перевесом {margin}" }
    with_a_total(result, total) { "{result}, with a total of {total}", "{result}, счёт {total}" }
}
