//! The command's help.

foregone_workbench::messages! {
    about() {
        "Solves small games exactly: a #[game] struct in a Rust file, or a heap game in shorthand",
        "Точно решает небольшие игры: структуру #[game] из файла на Rust или игру с кучами в краткой записи",
    }
    examples() { "Examples:", "Примеры:" }
    about_solve() { "Say who wins, count the positions, and look some up", "Узнать, кто выигрывает, сосчитать и разобрать позиции" }
    about_search() { "Prove one position of a game that is too large to solve", "Доказать исход одной позиции в игре, которую не решить целиком" }
    about_exam() { "Answer tasks 19 to 21 of the Russian informatics exam", "Решить задания 19–21 ЕГЭ по информатике" }
    about_variants() {
        "Make tasks like a given one, with other numbers and with keys",
        "Составить варианты задачи: с другими числами и с ответами",
    }
    about_tree() { "Draw the tree of all games under the winning strategy", "Построить дерево всех партий при выигрышной стратегии" }
    about_plot() {
        "Draw the strip or grid of wins and losses, or of Grundy values",
        "Нарисовать полосу или таблицу выигрышей и проигрышей либо чисел Гранди",
    }
    about_play() { "Play against perfect play, with hints and undo", "Сыграть против компьютера, с подсказками и отменой хода" }
    about_grundy() { "Find Grundy values and their period", "Найти числа Гранди и их период" }
    about_completions() {
        "Print a script that completes this command in a shell",
        "Напечатать скрипт автодополнения для командной строки",
    }

    heading_of_the_game() { "The game", "Игра" }
    heading_of_shorthand() { "A heap game in shorthand, in place of a file", "Игра с кучами в краткой записи, вместо файла" }
    heading_of_limits() { "Limits", "Пределы" }

    flag_shell() { "The shell", "Командная оболочка" }
    flag_lang() { "The language [default: from the locale]", "Язык [по умолчанию: язык системы]" }
    flag_format() { "The form of the output", "Вид вывода" }
    flag_file() { "A Rust file with a #[game] struct", "Файл на Rust со структурой #[game]" }
    flag_game() { "The struct to use, if the file has several", "Имя структуры, если их в файле несколько" }
    flag_set() {
        "Override a param, as in goal=47 or takes=@FILE (repeatable)",
        "Задать параметр: goal=47 или takes=@ФАЙЛ (можно повторять)",
    }
    flag_start() {
        "Where play starts, with letters for unknowns: S, 7,S or 2,S,2*S",
        "Начальная позиция, с буквами вместо неизвестных: S, 7,S или 2,S,2*S",
    }
    flag_range() {
        "The values of the unknowns: \"1<=S<=45\", 1..45, \"S>9\" or \"K+S<=29\" (repeatable)",
        "Значения неизвестных: \"1<=S<=45\", 1..45, \"S>9\" или \"K+S<=29\" (можно повторять)",
    }
    flag_octal() { "An octal game, such as 0.77, in place of a file", "Восьмеричная игра, например 0.77, вместо файла" }
    flag_up_to() {
        "The largest heap of an octal game or of shorthand [default for Grundy values: 1000]",
        "Наибольшая куча восьмеричной игры или краткой записи [для чисел Гранди по умолчанию: 1000]",
    }
    flag_check_symmetry() {
        "Prove the game's symmetry even where it says `assume`",
        "Доказать симметрию игры, даже если перед ней стоит `assume`",
    }
    flag_moves() {
        "The moves, in one quoted argument: \"+1 -3 *2 /3 /3up /3exact *2/3 /1.5 +1..3 +other *2@first -8&/2\"",
        "Ходы, все вместе в кавычках: \"+1 -3 *2 /3 /3up /3exact *2/3 /1.5 +1..3 +other *2@first -8&/2\"",
    }
    flag_move() {
        "One more move, with a condition if it needs one: \"/2 if stones % 2 == 0\" (repeatable)",
        "Ещё один ход, при необходимости с условием: \"/2 if stones % 2 == 0\" (можно повторять)",
    }
    flag_end() {
        "When play ends, in quotes: \">=46\", \"<=9\", \"=42\", \"any>=21\" or \"product>=123\"",
        "Когда игра кончается, в кавычках: \">=46\", \"<=9\", \"=42\", \"any>=21\" или \"product>=123\"",
    }
    flag_end_if() {
        "Play also ends where this holds, as in \"first == second\"",
        "Игра кончается и там, где выполнено это условие, например \"first == second\"",
    }
    flag_lose_if() {
        "Whoever finishes where this holds loses, as in \"stones % 2 == 1\"",
        "Кто закончил игру там, где выполнено это условие, проигрывает, например \"stones % 2 == 1\"",
    }
    flag_only_to() {
        "A move must lead to where this holds, as in \"stones <= 50\"",
        "Ходить можно только туда, где выполнено это условие, например \"stones <= 50\"",
    }
    flag_lose_above() { "Whoever finishes with a total above N loses", "Кто закончил игру с суммой больше N, проигрывает" }
    flag_last_mover_loses() { "Whoever makes the last move loses", "Сделавший последний ход проигрывает" }
    flag_no_repeat() { "Whose last move may not be repeated", "Чей последний ход нельзя повторять: свой (own) или соперника (opponent)" }
    flag_emit() {
        "Print the #[game] struct that these flags stand for, and stop",
        "Напечатать структуру #[game], которую задают эти флаги, и остановиться",
    }
    flag_max_positions() {
        "The most positions [default: 2^30 over ranges, 2^24 explored from starts, any number in a search]",
        "Наибольшее число позиций [по умолчанию: 2^30 по диапазонам, 2^24 от начальных позиций, при переборе — любое]",
    }
    flag_max_steps() {
        "The most steps that the rules may take [default: 12_000_000_000]",
        "Наибольшее число шагов при выполнении правил [по умолчанию: 12_000_000_000]",
    }
    flag_threads() { "The most threads [default: one for each core]", "Наибольшее число потоков [по умолчанию: по числу ядер]" }
    flag_solve_at() {
        "Show a position's value, every move's, and the line of perfect play (repeatable)",
        "Показать оценку позиции и каждого хода, а также лучшую игру (можно повторять)",
    }
    flag_solve_where() {
        "List the unfinished positions for which a query holds",
        "Перечислить неоконченные позиции, где выполняется условие",
    }
    flag_count() {
        "Count the lines of perfect play, or a puzzle's best solutions, from the start and each --at",
        "Сосчитать партии без ошибок или лучшие решения задачи из начальной позиции и каждой --at",
    }
    flag_each() {
        "Solve for each value of a param, as in holes=3..4 or seeds=1,3,5, with a row for each (repeatable)",
        "Решить для каждого значения параметра, например holes=3..4 или seeds=1,3,5, по строке на каждое (можно повторять)",
    }
    flag_best_move() {
        "In CSV, add the best move, and list every member of a symmetry's classes",
        "Добавить в CSV лучший ход и перечислить все симметричные позиции",
    }
    flag_solve_format() {
        "CSV has a row for each position asked about, or else for all",
        "В CSV по строке на каждую запрошенную позицию, а без запроса — на все",
    }
    flag_exam_text() {
        "A file with an exam task in Russian, as it is printed (- for standard input)",
        "Файл с условием и вопросами, как они напечатаны (- означает стандартный ввод)",
    }
    flag_exam_where() {
        "A query to answer in place of the standard ones (repeatable)",
        "Свой вопрос вместо стандартных (можно повторять)",
    }
    flag_explain() { "Write the solution out as it is done by hand", "Записать решение так, как его делают вручную" }
    flag_python() { "Write a short program in Python that solves the task", "Написать короткую программу на Python, которая решает задачу" }
    flag_count_of_variants() { "How many variants to make, up to 200", "Сколько вариантов составить, не больше 200" }
    flag_seed_of_variants() {
        "The same number gives the same variants [default: new ones each time]",
        "С одним и тем же числом выходят те же варианты [по умолчанию: каждый раз новые]",
    }
    flag_tree_at() { "The root [default: the game's only start]", "Корень [по умолчанию: единственная начальная позиция]" }
    flag_max_nodes() { "The most nodes", "Наибольшее число вершин" }
    flag_grundy() {
        "Draw Grundy values, as is always done for an octal game or one that splits",
        "Нарисовать числа Гранди; для восьмеричной игры и игры с делением кучи рисуются всегда они",
    }
    flag_play_at() { "Where to begin [default: the game's only start]", "Откуда начать [по умолчанию: единственная начальная позиция]" }
    flag_second() { "Let the computer move first", "Первым ходит компьютер" }
    flag_grundy_at() {
        "Show the value of a sum of heaps, such as 5,7,2,5, and a winning move (repeatable)",
        "Показать число Гранди суммы куч, например 5,7,2,5, и выигрышный ход (можно повторять)",
    }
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
    flag_save() {
        "Save the table to this file, for `--table` or for the crate",
        "Сохранить таблицу в этот файл: для `--table` или для библиотеки"
    }
    flag_table() {
        "Read a table that was saved for this game, in place of solving it",
        "Взять сохранённую таблицу этой игры, а не решать её заново"
    }
    flag_precision() {
        "In a game of chance, the error permitted, relative to any value above 1 [default: 1e-9]",
        "Допустимая погрешность в игре со случаем, для значений больше 1 — относительная [по умолчанию: 1e-9]"
    }
    flag_seed() {
        "In a game of chance, roll the same dice as every other game with this number",
        "В игре со случаем бросать кости так же, как в любой другой партии с этим числом"
    }
}

/// The words that the argument parser puts into help by itself, each with its Russian.
pub const HELP_PHRASES: [(&str, &str); 11] = [
    ("Usage:", "Вызов:"),
    ("Commands:", "Команды:"),
    ("Arguments:", "Аргументы:"),
    ("Options:", "Флаги:"),
    ("[OPTIONS]", "[ФЛАГИ]"),
    ("COMMAND", "КОМАНДА"),
    ("default:", "по умолчанию:"),
    ("possible values:", "значения:"),
    (
        "Print this message or the help of the given subcommand(s)",
        "Показать эту справку или справку о команде",
    ),
    ("Print help", "Показать справку"),
    ("Print version", "Показать версию"),
];
