//! What is said about a task that was pasted as text.

foregone_workbench::text::messages! {
    stops_at(word) { "this sentence is not understood, from “{word}” on", "это предложение не понято, начиная с «{word}»" }
    not_understood() { "this sentence is not understood", "это предложение не понято" }
    two_meanings() { "this sentence can be read in more than one way", "это предложение можно понять по-разному" }
    sentence_too_long() { "this sentence is too long or too involved to read", "это предложение слишком длинное или запутанное" }
    does_not_fit() { "this does not fit with the other rules", "это не согласуется с остальными правилами" }
    other_rules() {
        "the rules change after the first question; give one game at a time",
        "после первого вопроса правила меняются; вставляйте по одной игре",
    }
    no_moves() { "the text does not say what the moves are", "в тексте не сказано, какие бывают ходы" }
    no_end() { "the text does not say when play ends", "в тексте не сказано, когда кончается игра" }
    no_start() { "the text does not say what the heaps hold at the start", "в тексте не сказано, сколько камней в кучах вначале" }
    no_rounding() {
        "the text does not say what happens when the result of a move is not whole",
        "в тексте не сказано, что делать, если результат хода нецелый",
    }
    which_heap() { "it is not clear which heap is meant", "неясно, о какой куче идёт речь" }
    level_heaps() { "the text does not say which of two equal heaps is the smaller", "в тексте не сказано, как ходить при равных кучах" }
    two_ends() { "this ending differs from the one before it", "это условие конца игры расходится с предыдущим" }
    out_of_reach() { "no move leads towards this ending", "ни один ход не приближает к такому концу игры" }
    who_wins() { "it is not clear who wins in each case", "неясно, кто выигрывает в каждом случае" }
    past_the_goal() {
        "the text does not say what happens if a move goes past the goal",
        "в тексте не сказано, что будет, если ход перескочит через цель",
    }
    unclear_start() { "what is said of the start does not fit together", "сказанное о начальной позиции не согласуется" }
    no_such_unknown(letter) { "the start has no {letter}", "в начальной позиции нет {letter}" }
    missing_condition() { "fewer conditions are listed than are announced", "условий перечислено меньше, чем обещано" }
    unclear_conditions() {
        "the conditions are missing, or are at odds with each other",
        "условия не указаны или противоречат друг другу",
    }
    nothing_asked() { "it does not say what to find", "не сказано, что нужно найти" }
    unclear_form() { "it is not clear what to write as the answer", "неясно, что записать в ответ" }
    no_such_values() { "no value fits; check the text for a misprint", "ни одно значение не подходит; проверьте, нет ли в условии опечатки" }
    other_count(asked, found) {
        "the task asks for {asked}, but the number of values that fit is {found}",
        "в задании требуется значений: {asked}, а подходит: {found}",
    }
    answer_too_large() { "the answer is too large", "ответ слишком велик" }
    unbounded() {
        "values that fit may be however large, and the text gives no bound",
        "подходящие значения могут быть сколь угодно велики, а границы в тексте нет",
    }
    two_questions() {
        "the question can be taken in two ways, and their answers differ",
        "вопрос можно понять двояко, и ответы получаются разные",
    }
    depends_on_the_reading() { "it depends on how the task is read", "зависит от того, как понять условие" }
    under_the_reading(answer, label) { "{answer}, if it means: {label}", "{answer}, если понимать так: {label}" }
    nothing_fits() { "No value fits", "Подходящих значений нет" }
    second_variant() {
        "another variant begins here; give one at a time",
        "здесь начинается другой вариант; вставляйте по одному",
    }
    example_differs(from, results) {
        "this example contradicts the moves as read, which lead from {from} to: {results}",
        "этот пример расходится с прочитанными ходами, по которым из {from} получается: {results}",
    }
    example_ends_otherwise() {
        "this example contradicts the ending as read",
        "этот пример расходится с прочитанным условием конца игры",
    }
    example_of_other_heaps() { "this example has another number of heaps", "в этом примере другое число куч" }
    text_too_long(kibibytes) {
        "the text is longer than {kibibytes} KiB; give one task at a time",
        "текст длиннее {kibibytes} КиБ; вставляйте по одной задаче",
    }
    not_utf8() {
        "the text is not in UTF-8; copy it into a plain text file, and save that as UTF-8",
        "текст не в кодировке UTF-8; скопируйте его в простой текстовый файл и сохраните как UTF-8",
    }
    not_russian() { "there is no Russian text to read", "здесь нет текста на русском языке" }
    no_csv() { "--text has the formats table and json", "с флагом --text возможны форматы table и json" }
    too_many_questions(most) { "the text has more than {most} questions", "в тексте больше {most} вопросов" }

    more_unclear(count) { "… and {count} more", "… и ещё {count}" }
    understood_so_far(command) { "The part that was understood: {command}", "Понятая часть условия: {command}" }
    go_on_with_flags() {
        "Mend a misprint, delete a sentence that changes nothing, or complete the flags by hand. If no flag says what you need, \
         add --emit > game.rs and write the rule in that file.",
        "Исправьте опечатку, удалите предложение, которое ничего не меняет, или допишите флаги сами. Если нужного флага нет, \
         добавьте --emit > game.rs и впишите правило в этот файл.",
    }
    ask_with_where() {
        "Run that to see the standard sets, or add --where with your own condition.",
        "Запустите эту команду, чтобы увидеть обычные множества, или задайте свой вопрос флагом --where.",
    }

    order_of_play(first, second) { "{first} moves first and {second} second.", "Начинает {first}, затем ходит {second}." }
    usual_names(first, second) {
        "Below, Petya stands for {first} and Vanya for {second}.",
        "Ниже Петя — это {first}, а Ваня — {second}.",
    }
    losing_move_counts() {
        "A move that loses at once counts as a move of the winner.",
        "Ход, которым игрок сразу проигрывает, засчитывается как ход победителя.",
    }
    left_open(cause) {
        "Note that {cause}. Only answers that do not depend on it are given.",
        "Учтите: {cause}. Даны только ответы, которые от этого не зависят.",
    }
    as_flags(command) { "As flags: {command}", "То же флагами: {command}" }
    answer() { "Answer", "Ответ" }
    no_answer() { "not answered", "нет ответа" }
    for_values(values, heading) { "With {values}, {heading}:", "При {values} {heading}:" }
    such_a_game() { "play may go like this", "возможна такая партия" }
    winning_move(player, step) { "{player} wins by playing {step}", "{player} выигрывает, сыграв {step}" }
    every_move_is_answered(player) { "{player} has a winning reply to every move", "{player} выигрывает в ответ на любой ход" }
    game_over(player) { "{player} wins", "выигрывает {player}" }
    every_reply_loses(player) { "every reply loses at once, so {player} wins", "любой ответ сразу проигрывает, выигрывает {player}" }
    wins_next_move(player) { "{player} wins with the next move", "{player} выиграет следующим ходом" }
    wins_in_more_moves(player, moves) { "{player} wins within {moves} more moves", "{player} выиграет; нужно ещё ходов: не больше {moves}" }

    question(required, wanted) { "{required}. Wanted: {wanted}.", "{required}. Ищем {wanted}." }
    forces_a_win(player, when) { "{player} wins against any play {when}", "{player} при любой игре соперника выигрывает {when}" }
    cannot_force_a_win(player, when) { "{player} cannot be sure to win {when}", "{player} не может гарантированно выиграть {when}" }
    wins_after_a_slip(player, when) {
        "{player} can win {when} if the opponent slips",
        "{player} может выиграть {when} после неудачного хода соперника",
    }
    finishes_after_a_slip(player) {
        "{player} can end the game and win with move 1 if the opponent slips",
        "{player} может 1-м ходом закончить игру и выиграть после неудачного хода соперника",
    }
    with_no_move() { "without a move", "без единого хода" }
    at_move(number) { "with move {number}", "{number}-м ходом" }
    at_move_and_no_sooner(number) { "with move {number} (no sooner win can be forced)", "{number}-м ходом (раньше выигрыш не гарантирован)" }
    by_move(number) { "by move {number}", "не позже {number}-го хода" }
    between_moves(first, last) {
        "by move {last} (no win before move {first} can be forced)",
        "не позже {last}-го хода (раньше {first}-го выигрыш не гарантирован)",
    }
    not_before_move(first) { "in the end (no win before move {first} can be forced)", "в итоге (раньше {first}-го хода выигрыш не гарантирован)" }
    sooner_or_later() { "sooner or later", "рано или поздно" }
    all_values() { "all values", "все значения" }
    the_value() { "the one value", "единственное значение" }
    so_many_values(count) { "all values, of which there should be {count}", "все значения (их должно быть {count})" }
    the_least() { "the least value", "наименьшее значение" }
    the_greatest() { "the greatest value", "наибольшее значение" }
    so_many_least(count) { "the {count} least values", "наименьшие значения ({count})" }
    so_many_greatest(count) { "the {count} greatest values", "наибольшие значения ({count})" }
    both_extremes() { "the least and the greatest value", "наименьшее и наибольшее значения" }
    how_many() { "how many values there are", "количество значений" }
    their_sum(values) { "the sum of {values}", "{values} и складываем их" }
    their_product(values) { "the product of {values}", "{values} и перемножаем их" }
    their_difference(values) { "the difference of {values}", "{values} и берём их разность" }
}
