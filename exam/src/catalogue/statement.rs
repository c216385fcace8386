//! What is said about a task that was pasted as text.

use foregone_workbench::Text;

foregone_workbench::messages! {
    stops_at(word) { "this sentence is not understood, from “{word}” on", "это предложение не понято, начиная с «{word}»" }
    not_understood() { "this sentence is not understood", "это предложение не понято" }
    two_meanings() { "this sentence can be read in more than one way", "это предложение можно понять по-разному" }
    sentence_too_long() { "this sentence is too long or too involved to read", "это предложение слишком длинное или запутанное" }
    does_not_fit() { "this does not fit with the other rules", "это не согласуется с остальными правилами" }
    other_rules() {
        "this changes rules that have already been given",
        "здесь меняются уже заданные правила",
    }
    rules_are_elsewhere() {
        "there is a question but no rules; in the exam they are in task 19, so paste that too",
        "здесь есть вопрос, но нет правил игры; они записаны в задании 19, вставьте и его",
    }
    questions_before_rules() {
        "it is not clear which questions go with which rules; give one task at a time",
        "неясно, какие вопросы к какой игре относятся; вставляйте по одной задаче",
    }
    negative_coordinates() {
        "a chip is followed only where no coordinate can be negative, nor a zero be multiplied",
        "задачи о фишке решаются, только если координаты не бывают отрицательными и не приходится умножать ноль",
    }
    winner_depends_on(letter) { "who wins depends on {letter}, which is not given", "победитель зависит от {letter}, а это значение не задано" }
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
        "в задании нужно найти {asked}, а подходящих — {found}",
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
    nothing_fits() { "No answer fits", "Ответ не получается" }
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
        "the text is longer than {kibibytes} KiB; give it in parts",
        "текст длиннее {kibibytes} КиБ; вставляйте его по частям",
    }
    not_utf8() {
        "the text is not in UTF-8; copy it into a plain text file, and save that as UTF-8",
        "текст не в кодировке UTF-8; скопируйте его в простой текстовый файл и сохраните как UTF-8",
    }
    not_russian() { "there is no Russian text to read", "здесь нет текста на русском языке" }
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
    coordinates_are_heaps() {
        "The chip's x and y are taken as the first heap and the second.",
        "Координаты фишки x и y считаем первой и второй кучами.",
    }
    contradiction() {
        "The text names two different goals, so each question is answered for both.",
        "В условии конец игры указан по-разному, поэтому ответы даны для обоих случаев.",
    }
    losing_move_counts() {
        "A move that loses at once counts as a move of the winner.",
        "Ход, которым игрок сразу проигрывает, засчитывается как ход соперника.",
    }
    left_open(cause) {
        "Note that {cause}. Only answers that do not depend on it are given.",
        "Учтите: {cause}. Даны только ответы, которые от этого не зависят.",
    }
    see_the_solution() {
        "Add --explain for the solution by hand, or --python for a program.",
        "Добавьте --explain, чтобы увидеть решение вручную, или --python, чтобы получить программу.",
    }
    as_flags(command) { "As flags: {command}", "То же флагами: {command}" }
    answer() { "Answer", "Ответ" }
    the_question() { "The question", "Вопрос" }
    not_answered() { "not answered", "решить не удалось" }
    no_value_fits() { "no value fits", "подходящих значений нет" }
    any_will_do(values) { "Any of {values} will do; this is the least.", "Подходит любое из значений {values}; в ответе наименьшее." }
    any_of_these(values) { " (these fit: {values})", " (подходят {values})" }
    these_fit(values) { "these fit: {values}", "подходят значения {values}" }
    next_task() { "The next task", "Следующая задача" }
    mended(slips) { "Misprints: {slips}.", "Исправлены опечатки: {slips}." }
    read_as(written, read) { "“{written}” is read as “{read}”", "«{written}» → «{read}»" }
    skipped(kind, text) { "Set aside ({kind}): “{text}”", "Пропущено ({kind}): «{text}»" }
    of_the_page() { "a header or a credit", "колонтитул или подпись" }
    a_heading() { "a heading", "заголовок" }
    another_task() { "another task", "другая задача" }
    a_solution() { "a solution", "решение" }
    advice_on_writing() { "how to write it out", "указание к оформлению" }
    not_about_the_game() { "not about the game", "не об игре" }
    by_your_choice() { "by your choice", "по вашему выбору" }

    only_starts(condition) { "Only the starts count where {condition}.", "Учитываем только те начальные позиции, где {condition}." }
    find_one(wanted, name, required) { "Find {wanted} of {name} for which {required}.", "Найдите {wanted} {name}, при котором {required}." }
    find_several(wanted, name, required) { "Find {wanted} of {name} for which {required}.", "Найдите {wanted} {name}, при которых {required}." }
    and_also(first, second) { "{first}, and {second}", "{first}, и при этом {second}" }
    wins_at_once(player) { "{player} can win with move 1", "{player} может выиграть за один ход" }
    who_wins_here() { "Who wins against any play?", "У кого есть выигрышная стратегия?" }
    has_a_strategy(player) { "{player} wins against any play", "{player} имеет выигрышную стратегию" }
    forces_a_win(player, when, foe) { "{player} wins against any play {when}", "{player} выигрывает {when} при любой игре {foe}" }
    but_no_sooner(win, sooner) { "{win}, but cannot be sure to win {sooner}", "{win}, но не может гарантированно выиграть {sooner}" }
    wins_with_the_second_move(player, foe) {
        "{player} cannot win with move 1, but wins against any play with move 2",
        "{player} не может выиграть первым ходом, но выигрывает вторым ходом при любой игре {foe}",
    }
    cannot_force_a_win(player, when) { "{player} cannot be sure to win {when}", "{player} не может гарантированно выиграть {when}" }
    wins_after_a_slip(player, when, foe) {
        "{player} can win {when} if the opponent slips",
        "{player} может выиграть {when} после неудачного хода {foe}",
    }
    finishes_after_a_slip(player, foe) {
        "{player} can end the game and win with move 1 if the opponent slips",
        "{player} может первым ходом закончить игру и выиграть после неудачного хода {foe}",
    }
    has_just(player, moves) { "{player} has exactly {moves}", "{player} имеет ровно {moves}" }
    does_so_in_just(player, ways) { "{player} has exactly {ways} that do so", "{player} может сделать это ровно {ways}" }
    sooner_or_later() { "sooner or later", "рано или поздно" }
    all_values() { "all values", "все значения" }
    the_value() { "a value", "значение" }
    least() { "least", "наименьших" }
    greatest() { "greatest", "наибольших" }
    the_least() { "the least value", "наименьшее значение" }
    the_greatest() { "the greatest value", "наибольшее значение" }
    both_extremes() { "the least and the greatest value", "наименьшее и наибольшее значения" }
    how_many() { "the number of values", "количество значений" }
    how_many_pairs() { "the number of values", "количество пар" }
    write_their_sum() { " Write their sum.", " В ответе запишите их сумму." }
    write_their_product() { " Write their product.", " В ответе запишите их произведение." }
    write_their_difference() { " Write their difference.", " В ответе запишите их разность." }
    write_ascending() { "", " Запишите их в порядке возрастания." }
    write_descending() { " Write the greatest first.", " Запишите их в порядке убывания." }
}

/// The word for `number`, if `words` from 1 on go so far, and otherwise its figure with `suffix`.
fn spelled(number: i64, words: &[&str], suffix: &str) -> String {
    let word = usize::try_from(number - 1).ok().and_then(|at| words.get(at));
    word.map_or_else(|| format!("{number}{suffix}"), |word| (*word).into())
}

/// A name in the genitive, if it ends so that this is sure. Otherwise «соперника».
pub fn of_foe(name: &Text) -> String {
    match name.ru.strip_suffix(['а', 'я']).filter(|stem| !stem.contains(' ')) {
        Some(stem) if name.ru.ends_with('я') || stem.ends_with(['г', 'к', 'х', 'ж', 'ч', 'ш', 'щ']) =>
        {
            format!("{stem}и")
        }
        Some(stem) => format!("{stem}ы"),
        None => "соперника".into(),
    }
}

/// "with move 2".
pub fn at_move(number: i64) -> Text {
    let nth = spelled(number, &["первым", "вторым", "третьим", "четвёртым", "пятым"], "-м");
    Text::new(format!("with move {number}"), format!("{nth} ходом"))
}

/// "by move 2".
pub fn by_move(number: i64) -> Text {
    let nth = spelled(number, &["первого", "второго", "третьего", "четвёртого", "пятого"], "-го");
    match number {
        0 => Text::new("without a move", "без единого хода"),
        1 => at_move(1),
        2 => Text::new("with move 1 or 2", "первым или вторым ходом"),
        _ => Text::new(format!("by move {number}"), format!("не позже {nth} хода")),
    }
}

/// "2 first moves", which in Russian is "in 2 ways".
pub fn ways(count: i64) -> Text {
    let noun = if count % 10 == 1 && count % 100 != 11 { "способом" } else { "способами" };
    let english = format!("{count} first move{}", if count == 1 { "" } else { "s" });
    Text::new(english, format!("{} {noun}", spelled(count, &["одним", "двумя", "тремя"], "")))
}

/// "2 winning moves".
pub fn winning_moves(count: i64) -> Text {
    let russian = ["выигрышный ход", "выигрышных хода", "выигрышных ходов"];
    Text::counted(count.unsigned_abs(), ["winning move", "winning moves"], russian)
}

/// "2 values", or with `which` "the 2 least values".
pub fn so_many(count: usize, which: Option<Text>) -> Text {
    let counted = super::values(count);
    let number = spelled(count as i64, &["одно", "два", "три", "четыре", "пять"], "");
    let noun = counted.ru.rsplit(' ').next().unwrap_or_default();
    match which {
        Some(which) => {
            Text::new(format!("the {count} {} values", which.en), format!("{number} {} {noun}", which.ru))
        }
        None => Text::new(&counted.en, format!("{number} {noun}")),
    }
}
