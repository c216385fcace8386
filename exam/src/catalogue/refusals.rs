//! Why a question about heaps is not answered.

foregone_workbench::messages! {
    no_combination(ranges) { "no values of the unknowns meet {ranges}", "нет значений, при которых {ranges}" }
    octal_has_a_point() { "an octal code has a point, as in 0.77", "в восьмеричном коде есть точка, например 0.77" }
    octal_first_digit() {
        "the digit before the point is 0, or 4 if a heap may be split without taking from it",
        "перед точкой стоит 0, либо 4, если кучу можно делить, ничего не забирая",
    }
    not_octal(digit) { "`{digit}` is not an octal digit, 0 to 7", "`{digit}` — не восьмеричная цифра от 0 до 7" }
    octal_without_moves() { "this code allows no move", "при таком коде нет ни одного хода" }
    octal_too_long(most) { "a code can have at most {most} digits", "в коде может быть не больше {most} цифр" }
    no_unfinished_position() {
        "there is no position in which play is not over",
        "нет ни одной позиции, в которой игра не окончена",
    } => [End, Range] { "; check --end and --range", "; проверьте --end и --range" }
    grundy_needs_normal_play() {
        "Grundy values need the last mover to win",
        "числа Гранди есть, только если последний ход выигрывает",
    } => [End] {
        ", so they do not go with --last-mover-loses, --lose-above or --lose-if",
        ", поэтому они не сочетаются с --last-mover-loses, --lose-above и --lose-if",
    }
    cycle_without_grundy_values(cycle, first) {
        "Grundy values need a game that cannot repeat, but this one has the cycle {cycle} → {first}",
        "числа Гранди есть только у игры без повторений, а здесь есть цикл {cycle} → {first}",
    }
    too_many_members(query, count, limit) {
        "`{query}` holds at {count} starts, over the limit of {limit} to list",
        "`{query}` выполняется в {count} начальных позициях, а перечислить можно не больше {limit}",
    } => [Range] {
        "; narrow it with --range, or leave --format out to see the set in short",
        "; сузьте --range или уберите --format, чтобы увидеть множество кратко",
    }
    too_many_positions(limit) {
        "solving this game takes more than {limit} positions",
        "чтобы решить эту игру целиком, нужно больше {limit} позиций",
    } => [MaxPositions] {
        "; ask about a bounded number of moves, as in `exam --where \"wins_within(10)\"`, or raise the limit with --max-positions",
        "; ограничьте число ходов в вопросе, например `exam --where \"wins_within(10)\"`, или поднимите предел флагом --max-positions",
    }
    too_many_steps(limit) {
        "this game has too many positions and moves to go through in the limit of {limit} steps; ask about smaller \
         heaps or fewer moves",
        "в игре слишком много позиций и ходов, чтобы перебрать их за {limit} шагов; возьмите кучи поменьше или вопрос \
         о меньшем числе ходов",
    } => [MaxSteps] {
        ", or raise the limit with --max-steps",
        ", либо поднимите предел флагом --max-steps",
    }
    too_many_moves(position) {
        "there are too many moves at {position} to list",
        "в позиции {position} слишком много ходов",
    } => [Moves] { "; narrow the ranges in --moves", "; сузьте диапазоны в --moves" }
    gave_up_after(limit) { "", "" } => [MaxPositions] {
        "; if it is finite after all, it has more than {limit} positions, so raise --max-positions",
        "; если игра всё же конечна, в ней больше {limit} позиций: поднимите --max-positions",
    }
    overflow(position, operation) {
        "at {position}, `{operation}` overflows: numbers must stay below 2^63, so take smaller heaps",
        "в позиции {position} при вычислении `{operation}` происходит переполнение: числа должны быть меньше 2^63, \
         возьмите кучи поменьше",
    }
    has_no_result(position, operation) {
        "at {position}, an expression comes to `{operation}`, which has no result",
        "в позиции {position} выражение сводится к `{operation}`, а это нельзя вычислить",
    }
    up_to_is_too_large(count, limit) {
        "--up-to asks for {count} values, over the limit of {limit}; lower it, or raise the limit with --max-positions",
        "число значений для --up-to — {count}, а предел — {limit}; уменьшите его или поднимите --max-positions",
    }
    too_many_to_list(count, limit) {
        "{count} values are more than the limit of {limit} to list",
        "значений {count}, а перечислить можно не больше {limit}",
    } => [MaxPositions] {
        "; raise it with --max-positions",
        "; поднимите предел флагом --max-positions",
    }
    value_too_large(heap, most) { "the value of the heap {heap} is above {most}", "число Гранди кучи {heap} больше {most}" }
    steps_ran_out_at_heap(limit, heap) {
        "the limit of {limit} steps ran out at the heap {heap}, with no period proved; ask about smaller heaps",
        "предел в {limit} шагов исчерпан на куче {heap}, а период не доказан; возьмите кучи поменьше",
    } => [MaxSteps] { ", or raise --max-steps", " или поднимите --max-steps" }
    heap_beyond_the_values(heap, last) {
        "the heap {heap} is too large to reach, and no period is proved up to {last}",
        "до кучи {heap} слишком далеко, а период до {last} не доказан",
    } => [] { "; --up-to searches further", "; искать дальше позволяет --up-to" }
}
