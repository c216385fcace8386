//! The solution by hand, the pupil's program, variants and practice.
//!
//! Players' names stand only where Russian needs no case ending, since a task may call them anything.

use foregone_workbench::Text;

foregone_workbench::text::messages! {
    only_for_heaps(what) {
        "{what} is only for games in shorthand and for pasted tasks",
        "{what} есть только для игр в краткой записи и для вставленных задач",
    }
    a_solution() { "a solution by hand", "решение вручную" }
    a_program() { "a program in Python", "программа на Python" }
    a_variant() { "making variants", "составление вариантов" }
    task(label, wording) { "Task {label}. {wording}", "Задание {label}. {wording}" }
    under_reading(label, number) { "{label}, reading {number}", "{label}, прочтение {number}" }
    read_so(wording, reading) { "{wording} Here it is taken to mean: {reading}", "{wording} Условие понимаем так: {reading}" }

    first_game_only(flags) {
        "the text gives more than one game; this is the first: {flags}",
        "в тексте не одна игра; взята первая: {flags}",
    }

    play_begins(first, start, ranges) { "{first} moves first. The start is {start}{ranges}.", "Начинает {first}. Начальная позиция: {start}{ranges}." }
    history_matters() {
        "A position includes the moves that may not be repeated, so the same heaps may be won in one game and lost in another.",
        "Позиция включает и ходы, которые нельзя повторять, поэтому при одном и том же числе камней она бывает и выигрышной, и проигрышной.",
    }
    notation() {
        "We reason backwards from the end of the game. A position is winning (W) if the player who moves from it can \
         win against any play, and losing (L) if the opponent can. The number after the letter says how many moves \
         the winner needs.",
        "Будем рассуждать от конца игры к началу. Позиция выигрышная (В), если игрок, который из неё ходит, может \
         выиграть при любой игре соперника, и проигрышная (П), если так может выиграть соперник. Число после буквы \
         показывает, сколько ходов нужно победителю.",
    }
    winning(moves) { "W{moves}", "В{moves}" }
    losing(moves) { "L{moves}", "П{moves}" }
    seek(class, meaning) { "Find the positions {class}: {meaning}.", "Найдём позиции {class}: {meaning}." }
    every_move_loses() { "in them every move loses at once", "в них любой ход сразу приводит к поражению" }
    one_move_wins() { "from them one move wins", "из них можно выиграть одним ходом" }
    one_move_wins_or_leads_to(class) {
        "they have a move that wins at once or leads to {class}",
        "из них есть ход, который сразу выигрывает или ведёт в {class}",
    }
    some_move_leads_to(class) {
        "they have a move to {class}, and no quicker win",
        "из них есть ход в {class}, а выиграть быстрее нельзя",
    }
    every_move_leads_to(classes) { "from them every move leads to {classes}", "из них любой ход ведёт в {classes}" }
    every_safe_move_leads_to(classes) {
        "from them every move either loses at once or leads to {classes}",
        "из них любой ход либо сразу проигрывает, либо ведёт в {classes}",
    }
    all_safe_moves_lead_to(class) {
        "they have moves that do not lose at once, but all of those lead to {class}",
        "из них есть ходы, которые не проигрывают сразу, но все они ведут в {class}",
    }
    and_one_to(meaning, class) {
        "{meaning}, and at least one to {class}, so try those a move away from {class}",
        "{meaning}, причём хотя бы один — в {class}. Значит, проверять нужно позиции в одном ходе от {class}",
    }
    strongest_move(step, condition) {
        "The strongest move is to {step}. It ends the game if {condition}.",
        "Самый сильный ход даёт {step}. Он заканчивает игру, если {condition}.",
    }
    quickest_game(positions, condition) {
        "The game is over soonest if it goes {positions}. These moves end it if {condition}.",
        "Быстрее всего игра закончится так: {positions}. Эти ходы заканчивают её, если {condition}.",
    }
    once_rounded(condition) { "{condition} (once rounded)", "{condition} (после округления)" }
    since(sum, bound) { "Since {sum}, that means {bound}.", "Так как {sum}, получаем {bound}." }
    that_means(bound) { "That means {bound}.", "Получаем {bound}." }
    move_serves(step, values) { "The move to {step} serves for {values}.", "Ход в позицию {step} подходит при {values}." }
    border(lost, won) {
        "The positions {lost} lie next to {won}. So for each first move, see where {won} begins and try the starts beside that.",
        "Позиции {lost} лежат на границе с {won}. Поэтому для каждого первого хода найдём эту границу и проверим значения рядом с ней.",
    }
    after_the_move(step, classes) { "After the move to {step}: {classes}.", "Позиция {step}: {classes}." }
    is_class_if(class, condition, bound) { "{class} if {condition}, that is, {bound}", "{class}, если {condition}, то есть при {bound}" }
    is_class_at(class, values) { "{class} at {values}", "{class} при {values}" }
    is_never(class) { "no {class}", "{class} не получается" }
    escapes(limit, kind, steps) {
        "Every start that is still unmarked{limit} has a move {kind}: to {steps}.",
        "Из каждой ещё не разобранной начальной позиции{limit} есть ход в {steps}, {kind}.",
    }
    that_is_safe() { "that does not lose at once", "который не проигрывает сразу" }
    that_holds_out() { "after which the opponent does not win so soon", "после которого соперник так быстро не выиграет" }
    class_is(class, values) { "So {class} is {values}.", "Итак, позиции {class}: {values}." }
    class_is_empty(class) { "So no start is {class}.", "Итак, среди начальных позиций нет ни одной {class}." }
    may_arise(class) {
        "Positions {class} must be sought among those that arise in play.",
        "Позиции {class} придётся искать среди тех, что возникают по ходу игры.",
    }
    they_fit() { "These are what the question is about.", "Именно они отвечают условию." }
    rest_likewise() { "The other cases are checked in the same way.", "Остальные случаи проверяются так же." }
    and_so_on() {
        "Going on in the same way, we mark the other positions.",
        "Продолжая так же, разметим остальные позиции.",
    }
    many_values(some, count) { "{some} ({count} in all)", "{some} (всего {count})" }
    a_win() { "a win", "победа" }
    a_loss() { "a loss", "поражение" }
    position_of(class) { "a position {class}", "позиция {class}" }
    more_moves() { "… and so on for the other moves", "… и так далее для остальных ходов" }

    slip_leads_to(first, second, class) {
        "{second} wins with the first move if {first} moves to a position {class}. One such move is enough.",
        "{second} выиграет первым ходом, если {first} сделает ход в позицию {class}. Достаточно одного такого хода.",
    }
    classes_fit(classes, values) {
        "The question is about the positions {classes}, which are {values}.",
        "Условию отвечают позиции {classes}, то есть {values}.",
    }
    values_fit(values) { "The condition holds for {values}.", "Условие выполняется при {values}." }
    nothing_fits() { "The condition holds for no start.", "Условие не выполняется ни для одной начальной позиции." }
    it_holds() { "The condition holds.", "Условие выполняется." }
    it_fails() { "The condition does not hold.", "Условие не выполняется." }
    start_is(position, class) { "The start {position} is a position {class}.", "Начальная позиция {position} — это {class}." }
    answer_is(answer) { "Answer: {answer}", "Ответ: {answer}" }

    note_on_moves() {
        "The positions that one move leads to. There are none once the game is over.",
        "Позиции, в которые можно попасть за один ход. Если игра окончена, их нет.",
    }
    note_on_history() {
        "A position also remembers the moves that may not be repeated.",
        "Позиция помнит и ходы, которые нельзя повторять.",
    }
    note_on_win(limit) { "The player to move wins against any play, {limit}.", "Тот, кто ходит, выигрывает при любой игре соперника, {limit}." }
    note_on_lose(limit) { "The opponent wins against any play, {limit}.", "Его соперник выигрывает при любой игре, {limit}." }
    in_own_moves() { "making at most n moves", "сделав не более n ходов" }
    in_all_moves() { "within n moves of both players", "причём в партии не более n ходов" }
    not_in_python(text) { "`{text}` has no short form in Python", "`{text}` не удаётся коротко записать на Python" }
    too_much_for_python() {
        "this task has too many starts, or its games are too long, for a short program to go through",
        "в этой задаче слишком много начальных позиций или слишком длинные партии для короткой программы-перебора",
    }
    endless_for_python() {
        "play may go on for ever, so a short program needs a question with a limit on the moves",
        "партия может не кончиться, поэтому короткой программе нужен вопрос с ограничением на число ходов",
    }
    program_too_long(lines) { "the program would take more than {lines} lines", "программа заняла бы больше {lines} строк" }

    one_unknown_to_vary() {
        "the usual three questions need a start with one unknown, such as S or 7,S",
        "для трёх обычных вопросов нужна начальная позиция с одной неизвестной, например S или 7,S",
    }
    variant_count(most) { "the number of variants must be from 1 to {most}", "вариантов может быть от 1 до {most}" }
    cannot_vary() {
        "variants cannot be made of this task: some rule or question of it has no wording that is sure to be read as meant",
        "варианты этой задачи составить не удаётся: какое-то её правило или вопрос не получается записать однозначно",
    }
    too_few_variants(found, wanted) {
        "the variants in which every question has an answer, and no two keys are alike, come to {found} rather than {wanted}",
        "вариантов, в которых на все вопросы есть ответ и ключи не повторяются, нашлось {found} из {wanted}",
    }
    one_game_to_vary() {
        "variants are made of one task at a time, which must have only one reading",
        "варианты составляются по одной задаче, и её условие должно читаться однозначно",
    }

    not_numbers() { "Write whole numbers, with spaces between them.", "Запишите целые числа через пробел." }
    wrong_count(wanted) { "The answer must have {wanted}.", "В ответе нужно записать {wanted}." }
    wrong_order() { "The numbers are right, but not their order.", "Числа верные, но записаны не в том порядке." }
    repeated_value() { "The numbers must differ.", "Числа должны быть разными." }
    out_of_reach(value) {
        "{value} does not fit: the game that the question asks for cannot begin there.",
        "{value} не подходит: с такой позиции нужная партия начаться не может.",
    }
    fits_but(value, wanted) {
        "{value} meets the condition, but the question asks for {wanted}.",
        "{value} отвечает условию, но требуется найти {wanted}.",
    }
    really(value, winner, moves) {
        "{value} does not fit: {winner} wins there, and needs {moves}. This is a game in which both play their best:",
        "{value} не подходит: здесь выигрывает {winner}, и для этого нужно сделать {moves}. Вот партия при лучшей игре обоих:",
    }
    no_slip(value, first, second) {
        "{value} does not fit: whatever {first} plays, {second} cannot win even with the strongest move.",
        "{value} не подходит: что бы ни выбрал {first}, {second} не выиграет даже самым сильным ходом.",
    }
    game_goes_on(line) { "{line}, and the game goes on", "{line} — игра продолжается" }
}

/// "2 moves".
pub fn moves(count: u64) -> Text {
    Text::counted(count, ["move", "moves"], ["ход", "хода", "ходов"])
}

/// "2 numbers".
pub fn numbers(count: usize) -> Text {
    Text::counted(count as u64, ["number", "numbers"], ["число", "числа", "чисел"])
}
