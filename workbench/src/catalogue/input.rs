//! What is wrong with a value as it was typed.

crate::text::messages! {
    in_flag(flag, value, problem) { "in {flag} \"{value}\": {problem}", "в {flag} \"{value}\": {problem}" }
    expected_at_the_end(what) { "expected {what} at the end", "в конце ожидается {what}" }
    expected_but_found(what, found) { "expected {what}, found `{found}`", "ожидается {what}, а стоит `{found}`" }
    a_number() { "a number", "число" }
    a_number_or_unknown() { "a number, or one letter for an unknown", "число или одна буква (неизвестное)" }
    a_list() { "a list such as [1,3]", "список вида [1,3]" }
    a_range() { "a range", "диапазон" }
    a_blank() { "a blank between numbers", "пробел между числами" }
    nothing_more() { "nothing more", "конец записи" }

    not_whole(number) { "`{number}` is not a whole number", "`{number}` — не целое число" }
    too_large(number) { "`{number}` is too large", "`{number}` — слишком большое число" }
    part_of_a_number(digits) {
        "`{digits}` looks like part of a longer number; write that without spaces or commas",
        "`{digits}` похоже на часть длинного числа; запишите его без пробелов и запятых",
    }
    exponent_is_a_number() {
        "an exponent is a whole number right after `^`, as in 10^9",
        "показатель степени — целое число сразу после `^`, например 10^9",
    }
    does_not_fit(value, ty) { "{value} does not fit `{ty}`", "{value} не помещается в `{ty}`" }
    does_not_fit_field(value, ty, field) {
        "{value} does not fit `{ty}`, the type of `{field}`",
        "{value} не помещается в `{ty}`, тип поля `{field}`",
    }

    a_string() { "a string in double quotes", "строка в двойных кавычках" }
    faulty_escape(string) { "{string} has a backslash that Rust does not allow", "в {string} недопустимая обратная черта" }
    unclosed_string() { "a string lacks its closing quote", "у строки нет закрывающей кавычки" }
    quote_the_string() { "", "" } => [] {
        "; if the shell took the quotes off b\"…\", put single quotes round it all",
        "; если командная строка убрала кавычки у b\"…\", возьмите всё в одинарные кавычки",
    }
    repeat_or_two_items() {
        "`[a;b]` could be two items or a repeat; write every item out, with commas",
        "`[a;b]` может означать два элемента или повтор; выпишите все элементы через запятую",
    }
    wrong_list_length(wanted, found) {
        "expected {wanted} in the list, not {found}",
        "в списке должно быть {wanted}, а не {found}",
    }
    lists_of(count, inner) { "{count} lists of {inner}", "списков: {count}, в каждом {inner}" }
    value_forms() { "a value is written like 7, S, 2*S or S+1", "значение записывается как 7, S, 2*S или S+1" }
    position_form(count, names) { "a position here has {count}: {names}", "в этой позиции {count}: {names}" }
    no_field(name) { "there is no field `{name}`", "нет поля `{name}`" }
    too_many_values() { "too many values", "слишком много значений" }
    for_field(name, shape, problem) { "for `{name}`{shape}, {problem}", "для `{name}`{shape} {problem}" }
    given_twice(name) { "`{name}` is given twice", "`{name}` задано дважды" }
    set_twice(name) { "`{name}` is set twice", "`{name}` задан дважды" }
    has_no_value(name) { "`{name}` has no value", "для `{name}` нет значения" }
    number_in_place_of(name) {
        "a position needs a number in place of {name}",
        "в позиции вместо {name} должно стоять число",
    }
    fails_legal() { "this position fails `legal`", "эта позиция не удовлетворяет `legal`" }

    set_form() { "write NAME=VALUE, as in goal=47", "пишите ИМЯ=ЗНАЧЕНИЕ, например goal=47" }
    each_form() {
        "write NAME=FIRST..LAST or NAME=A,B,C, as in holes=3..4 or seeds=1,3,5",
        "пишите ИМЯ=ОТ..ДО или ИМЯ=A,B,C, например holes=3..4 или seeds=1,3,5",
    }
    too_many_rows(limit) { "--each gives more than {limit} rows", "--each даёт больше {limit} строк" }
    each_takes_one_position() { "--each goes with one --at at most", "с --each можно указать только один --at" }
    no_param(name) { "there is no param `{name}`", "нет параметра `{name}`" }
    game_has_no_params() { "the game has none", "у игры их нет" }
    game_has_params(names) { "the game has {names}", "у игры есть {names}" }
    for_param(name, problem) { "for the param `{name}`, {problem}", "в параметре `{name}`: {problem}" }
    param_lacks_default(name) {
        "the param `{name}` has no default",
        "у параметра `{name}` нет значения по умолчанию",
    } => [Params] { "; give it a value with --set {name}=…", "; задайте его: --set {name}=…" }
    file_not_given(name) { "the file {name} is not at hand", "файл {name} недоступен" }
    file_is_empty(name) {
        "the file {name} is empty; an empty list is written []",
        "файл {name} пуст; пустой список записывается как []",
    }
    one_number_or_several(line, word) {
        "`{word}` on line {line} could be one number or several; write a number in digits alone, and a blank between numbers",
        "`{word}` в строке {line} может быть и одним числом, и несколькими; пишите число одними цифрами, а между числами ставьте пробел",
    }
    unknown_param(name) {
        "a param cannot be unknown here; put a number in place of {name}",
        "здесь параметр не может быть неизвестным; поставьте число вместо {name}",
    } => [] { "; only `exam` can search for one", "; перебирать его умеет только `exam`" }

    range_forms() {
        "write for example \"1<=S<=45\", 1..45, \"S>9\" or \"K+S<=29\"",
        "пишите, например, \"1<=S<=45\", 1..45, \"S>9\" или \"K+S<=29\"",
    }
    same_side() { "both signs bound the same side", "оба знака ограничивают с одной стороны" }
    one_number() { "one number is not a range", "одно число — ещё не диапазон" }
    no_bound() { "no bound is given", "граница не указана" } => [] {
        " (without quotes, the shell reads > and < as redirection)",
        " (без кавычек командная строка принимает > и < за перенаправление)",
    }
    no_unknown() {
        "there is no unknown to give a range to",
        "диапазон не к чему отнести: неизвестных нет",
    } => [Starts] {
        "; put a letter in --start, as in 7,S",
        "; поставьте букву в --start, например 7,S",
    }
    no_such_unknown(name, names) { "there is no unknown {name}, only {names}", "нет неизвестного {name}, есть только {names}" }
    russian_es() {
        " (the Russian С is read as C; type a Latin S)",
        " (русская С читается как C; наберите латинскую S)",
    }
    which_unknown(names, first) {
        "say which of {names} this is for, as in \"1<={first}<=45\"",
        "укажите, к какому из {names} это относится, например \"1<={first}<=45\"",
    }
    second_range(name) {
        "{name} already has a range; give each unknown one",
        "у {name} уже есть диапазон; каждому неизвестному нужен один",
    }
    empty_range(name, min, max) {
        "the range of {name} is empty: it runs from {min} to {max}",
        "диапазон {name} пуст: от {min} до {max}",
    }
    needs_a_bound(name, reason, min, max) {
        "{name} needs an upper bound, since {reason}",
        "для {name} нужна верхняя граница, так как {reason}",
    } => [Range] {
        "; add for example --range \"{min}<={name}<={max}\"",
        "; добавьте, например, --range \"{min}<={name}<={max}\"",
    }

    not_rust() { "this is not Rust", "эту запись не удаётся прочитать" }
    look_for_a_bracket() {
        "look for a bracket or a quote without its partner, or a typographic sign",
        "поищите скобку или кавычку без пары либо типографский знак",
    }
    not_text(name) {
        "{name} cannot be read as text; save it as plain text in UTF-8",
        "{name} не читается как текст; сохраните его как обычный текст в кодировке UTF-8",
    }
    unknown_name(name) { "unknown name `{name}`", "неизвестное имя `{name}`" }
    faulty_expression() { "there is a mistake in this expression", "выражение записано неверно" }
    expression_forms(names) {
        "a condition is made of {names}, numbers, + - * / %, the comparisons == != < <= > >=, && (and), || (or) and ! (not); \
         a query may also call functions such as wins_in(2)",
        "условие составляют из {names}, чисел, + - * / %, сравнений == != < <= > >=, && (и), || (или) и ! (не); \
         в вопросе есть ещё функции, например wins_in(2)",
    }

    no_bound_for_a_file() { "none is worked out for a file", "для игры из файла она не выводится" }
}
