//! Shorthand: its rules in words, and what can be wrong with it.

foregone_workbench::text::messages! {
    one_heap_moves(moves) { "One heap. A move: {moves}.", "Перед игроками лежит куча камней. За один ход можно {moves}." }
    any_heap_moves(heaps, moves) { "{heaps}. A move changes one of them: {moves}.", "Перед игроками лежат {heaps} камней. За один ход можно {moves}." }
    mixed_moves(heaps, moves) { "{heaps}. A move is one of these: {moves}.", "Перед игроками лежат {heaps} камней. За один ход можно {moves}." }
    from_to(least, most) { "{least} to {most}", "от {least} до {most}" }
    add(place, amount) { "add {amount}", "добавить {place} {amount}" }
    take(place, amount) { "take {amount}", "убрать {place} {amount}" }
    as_in_the_other() { "as many as the other heap holds", "столько камней, сколько их в другой куче" }
    multiply_by(place, number) { "multiply by {number}", "увеличить количество камней {place} в {number}" }
    divide_by(place, number) { "divide by {number}", "уменьшить количество камней {place} в {number}" }
    rounding_down(step) { "{step} (rounding down)", "{step} (с округлением вниз)" }
    rounding_up(step) { "{step} (rounding up)", "{step} (с округлением вверх)" }
    only_if_whole(step, test) { "{step} (only if the result is whole)", "{step} (если их количество {test})" }
    only_if(step, condition) { "{step} (only if {condition})", "{step} (если {condition})" }
    at_once(parts) { "at once, {parts}", "{parts}" }
    and_at_once() { "and", "и одновременно" }
    of_equal_heaps() {
        "Of equal heaps each is the larger, and neither the smaller.",
        "Из равных куч каждая считается большей, и ни одна — меньшей.",
    }
    only_to(condition) { "A move must lead to where {condition}.", "Разрешается делать только такие ходы, после которых {condition}." }
    no_repeat_of_own() { "A player may not repeat their own last move.", "Нельзя повторять свой предыдущий ход." }
    no_repeat_of_opponents() {
        "A player may not repeat the opponent's last move.",
        "Нельзя повторять последний ход соперника.",
    }
    play_ends_when(condition, result) {
        "Play ends when {condition}. Whoever moved last {result}.",
        "Игра заканчивается, когда {condition}. Тот, кто сделал последний ход, {result}.",
    }
    or_when() { "or when", "или когда" }
    becomes(measure, size) { "{measure} is {size}", "{measure} становится {size}" }
    is(measure, test) { "{measure} is {test}", "{measure} {test}" }
    at_least(goal) { "{goal} or more", "не меньше {goal}" }
    more_than(goal) { "more than {goal}", "больше {goal}" }
    at_most(goal) { "{goal} or less", "не больше {goal}" }
    less_than(goal) { "less than {goal}", "меньше {goal}" }
    just(goal) { "{goal}", "равным {goal}" }
    exactly(goal) { "exactly {goal} (passing it ends nothing)", "равным {goal} (перескочить это число можно)" }
    equal_to(number) { "{number}", "равно {number}" }
    not(test) { "not {test}", "не {test}" }
    even() { "even", "чётно" }
    odd() { "odd", "нечётно" }
    prime() { "prime", "является простым" }
    multiple_of(divisor) { "divisible by {divisor}", "кратно {divisor}" }
    leaves(divisor, remainder) { "{remainder} more than a multiple of {divisor}", "даёт остаток {remainder} при делении на {divisor}" }
    ends_in(digit) { "a number that ends in {digit}", "оканчивается на {digit}" }
    heaps_are_level() { "the heaps are equal", "камней в кучах становится поровну" }
    wins() { "wins", "выигрывает" }
    loses() { "loses", "проигрывает" }
    wins_but_loses_if(condition) { "wins, but loses if {condition}", "выигрывает, но если после этого хода {condition}, то выигрывает его соперник" }
    stuck_player(result) { "A player with no move {result}.", "Тот, кто не может сделать ход, {result}." }
    stuck_loses_unless(condition) {
        "A player with no move loses, but wins if {condition}.",
        "Тот, кто не может сделать ход, проигрывает, но выигрывает, если {condition}.",
    }

    moves_form() { "write for example \"+1 -3 *2 /3\"", "пишите, например, \"+1 -3 *2 /3\"" }
    extend_the_emitted() { "", "" } => [] {
        "; for what shorthand cannot say, print a description with --emit and add it to that",
        "; то, чего нет в краткой записи, можно дописать в описание игры, которое печатает --emit",
    }
    no_moves() { "there are no moves", "не указано ни одного хода" }
    listed_twice(choice) { "`{choice}` is listed twice", "ход `{choice}` указан дважды" }
    a_condition() { "a condition, such as `stones % 2 == 0`", "условие, например `stones % 2 == 0`" }
    one_move_to_a_flag() {
        "this is more than one move; repeat --move for each, or list them in --moves",
        "здесь больше одного хода; повторите --move для каждого или перечислите их в --moves",
    }
    a_sign() { "+, -, * or /", "+, -, * или /" }
    a_number_after(sign) { "a number after `{sign}`", "число после `{sign}`" }
    lacks_a_sign(number) {
        "`{number}` lacks a sign; write +{number} to add or -{number} to take, and * or / to multiply or divide",
        "у `{number}` нет знака; пишите +{number}, чтобы добавить, -{number}, чтобы убрать, * и / для умножения и деления",
    }
    no_powers_of_a_heap() { "shorthand cannot raise a heap to a power", "в краткой записи нельзя возвести кучу в степень" }
    fraction_or_two_moves(written) {
        "`{written}` could be a fraction or several moves; only * and / take a fraction, and each move has its sign",
        "`{written}` может означать дробь или несколько ходов; дробь бывает только после * и /, а у каждого хода свой знак",
    }
    amount_too_large(amount, most) {
        "{amount} is too large for a move; the most is {most}",
        "{amount} — слишком много для хода; можно не больше {most}",
    }
    too_many_digits(number) { "`{number}` has too many digits", "в `{number}` слишком много цифр" }
    empty_amounts(sign, least, most) {
        "`{sign}{least}..{most}` is empty; put the smaller amount first, as in {sign}{most}..{least}",
        "диапазон `{sign}{least}..{most}` пуст; сначала идёт меньшее число: {sign}{most}..{least}",
    }
    separate_the_moves() { "put a space or a comma between moves", "разделяйте ходы пробелом или запятой" }
    range_or_two_moves(sign, first, next) {
        "`{sign}{first}-{next}` could be a range or two moves; write {sign}{first}..{next} or \"{sign}{first} -{next}\"",
        "`{sign}{first}-{next}` может означать диапазон или два хода; пишите {sign}{first}..{next} или \"{sign}{first} -{next}\"",
    }
    part_or_two_moves(sign, first, next) {
        "`{sign}{first}/{next}` could be a part of the heap or two moves; for a part, write what remains (taking a third is *2/3), \
         and for two moves \"{sign}{first} /{next}\"",
        "`{sign}{first}/{next}` может означать часть кучи или два хода; для части пишите, что остаётся (убрать треть — это *2/3), \
         а для двух ходов — \"{sign}{first} /{next}\"",
    }
    one_move_or_two(times, over) {
        "`*{times} / {over}` could be one move or two; write *{times}/{over} or \"*{times}, /{over}\"",
        "`*{times} / {over}` может означать один ход или два; пишите *{times}/{over} или \"*{times}, /{over}\"",
    }
    product_then_sum() {
        "a product or quotient with + or - right after it could be one move or two; put a space between moves",
        "умножение или деление, за которым сразу идёт + или -, может означать один ход или два; разделяйте ходы пробелом",
    }
    glued_to_other() {
        "`+other` with a sign right after it could be one move or two; put a space between moves",
        "`+other` со знаком сразу после него может означать один ход или два; разделяйте ходы пробелом",
    }
    changes_nothing(step) {
        "`{step}` changes nothing, so it is never available",
        "ход `{step}` ничего не меняет, поэтому его нельзя сделать",
    }
    no_letter_for_the_heap() {
        "a move is a sign and a number, with no letter for the heap",
        "ход — это знак и число, без буквы для кучи",
    }
    division_by_zero() { "a heap cannot be divided by 0", "кучу нельзя разделить на 0" }
    only_sums_take_ranges() {
        "only + and - take a range; list the others one by one, as in \"*2 *3\"",
        "диапазон бывает только у + и -; остальные ходы перечислите по одному, например \"*2 *3\"",
    }
    a_target() {
        "first, second, third, larger or smaller after `@`",
        "first, second, third, larger или smaller после `@`",
    }
    no_such_heap(target, heaps) {
        "`@{target}` does not fit a game with {heaps}",
        "`@{target}` не подходит: в игре {heaps}",
    } => [Starts] {
        "; --start gives the heaps, as in --start 7,S",
        "; кучи задаёт --start, например --start 7,S",
    }
    other_needs_two_heaps(heaps) {
        "`+other` needs two heaps, but the game has {heaps}",
        "для `+other` нужны две кучи, а в игре {heaps}",
    } => [Starts] {
        "; --start gives the heaps, as in --start 7,S",
        "; кучи задаёт --start, например --start 7,S",
    }
    a_part_for_each_heap(choice, parts, heaps) {
        "`{choice}` has {parts} parts, but the game has {heaps}; such a move has a part for each heap",
        "число частей в `{choice}` — {parts}, а в игре {heaps}; у такого хода по одной части на каждую кучу",
    } => [Moves, Starts] { " of --start", " из --start" }
    parts_take_no_target() {
        "the parts of a move with & go to the heaps from first to last, so they take no @",
        "части хода с & относятся к кучам по порядку, поэтому @ при них не ставится",
    }
    repeat_of_ranged_parts() {
        "a ban on repeats does not go with a range in a move with &",
        "запрет повторов не сочетается с диапазоном внутри хода с &",
    } => [Moves] { " (--no-repeat)", " (--no-repeat)" }

    heap_count(most) {
        "shorthand has from 1 to {most} heaps",
        "в краткой записи бывает от 1 до {most} куч",
    } => [Starts] { ", as in --start 7,S", ", например --start 7,S" }
    negative_heap(size) { "a heap cannot hold {size} stones", "в куче не может быть {size} камней" }
    heap_may_be_negative(ranges, heap) {
        "with {ranges} the heap {heap} can be below 0",
        "при {ranges} куча {heap} может оказаться меньше 0",
    } => [Range] { "; narrow --range", "; сузьте --range" }
    only_param_is_goal() {
        "the only param of shorthand is `goal`",
        "в краткой записи один параметр, `goal`",
    } => [] { ", the number in --end", ": это число из --end" }
    say_when_play_ends() { "say when play ends", "укажите, когда игра кончается" } => [End] {
        ", as in --end \">=46\" (with the quotes, or the shell takes > for redirection)",
        ", например --end \">=46\" (в кавычках, иначе командная строка примет > за перенаправление)",
    }
    loses_anyway() {
        "the last mover loses anyway, so no further condition for losing can apply",
        "сделавший последний ход и так проигрывает, поэтому другие условия проигрыша не действуют",
    } => [End] {
        "; --last-mover-loses cannot be used with --lose-above or --lose-if",
        "; --last-mover-loses не сочетается с --lose-above и --lose-if",
    }
    heap_or_total(letter) {
        "{letter} could be one heap or the total; write \">=46\" for the total, or \"any>=46\" for any one heap",
        "{letter} может означать одну кучу или сумму; пишите \">=46\" для суммы или \"any>=46\" для любой одной кучи",
    }
    end_lacks_a_sign(goal) { "say how the heap compares with {goal}", "укажите, как куча сравнивается с {goal}" } => [End] {
        "; write --end \">={goal}\", \"<={goal}\" or \"={goal}\"",
        ": --end \">={goal}\", \"<={goal}\" или \"={goal}\"",
    }
    end_is_empty() { "the comparison is missing", "нет сравнения" } => [End] {
        " (without quotes, the shell reads > and < as redirection); write for example --end \"any>=21\"",
        " (без кавычек командная строка принимает > и < за перенаправление); пишите, например, --end \"any>=21\"",
    }
    a_comparison() { ">=, >, <=, < or =", ">=, >, <=, < или =" }
    end_forms() {
        "write for example \">=46\", \"any<10\" or \"product>=123\"",
        "пишите, например, \">=46\", \"any<10\" или \"product>=123\"",
    } => [End] {
        "; any other condition goes in --end-if",
        "; любое другое условие задаёт --end-if",
    }
    negative_goal() { "a heap is never below 0, so the goal cannot be", "куча не бывает меньше 0, поэтому и порог тоже" }
    end_takes_one_comparison() { "the end is one comparison", "в условии конца игры одно сравнение" } => [End] {
        "; an upper limit goes in --lose-above, and any other condition in --end-if",
        "; верхний предел задаёт --lose-above, а любое другое условие — --end-if",
    }
    comment_in_expression() {
        "`//` and `/*` would begin a comment; a single / divides, and drops the remainder",
        "с `//` и `/*` начинается комментарий; деление нацело записывается одной чертой /",
    }
    unknown_goal_needs_a_start() {
        "with an unknown goal, say where play starts",
        "если порог неизвестен, укажите начальную позицию",
    } => [Starts] { ", as in --start 15", ", например --start 15" }

    no_bound_for_such_a_start() { "none can be worked out for such a start", "для такой начальной позиции её не вывести" }
    no_bound_with_an_empty_heap() {
        "a start with an empty heap is unfinished however large it is",
        "с пустой кучей игра не окончена при сколь угодно больших значениях",
    }
    no_bound_on_looking_ahead() { "the question looks any number of moves ahead", "в вопросе не ограничено число ходов" }
    looks_too_far_ahead(plies) {
        "none is worked out for a question that looks more than {plies} plies ahead",
        "она не выводится, когда вопрос заглядывает дальше чем на {plies} полуходов",
    }
    may_finish_however_large() {
        "play may finish within the moves asked about however large it is",
        "игра может кончиться за указанное число ходов при сколь угодно больших значениях",
    }
    taking_ranges(ranges) { "taking {ranges}", "взято {ranges}" } => [Range] { "; --range chooses other heaps", "; другие кучи задаёт --range" }
    may_hold_beyond(query, ranges) {
        "`{query}` may also hold beyond {ranges}, where play cannot finish so soon",
        "`{query}` может выполняться и за пределами {ranges}, где игра так быстро не кончается",
    } => [Range] { "; --range searches further", "; перебор расширяет --range" }
}
