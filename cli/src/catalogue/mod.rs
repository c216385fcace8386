//! The sentences that only the command says, beside those of the workbench. Import it as `say`.

mod help;

pub use foregone_workbench::catalogue::*;
pub use help::*;

foregone_workbench::messages! {
    unknown_flag(word) { "unexpected argument '{word}' found", "непонятный аргумент '{word}'" }
    no_command() { "a command is required, such as solve or exam", "нужна команда, например solve или exam" }
    unknown_command(word) { "unrecognized subcommand '{word}'", "нет команды '{word}'" }
    flag_lacks_its_value(flag) { "a value is required for '{flag}' but none was supplied", "после '{flag}' нужно значение" }
    invalid_value(value, flag) { "invalid value '{value}' for '{flag}'", "'{value}' не подходит для '{flag}'" }
    possible_values(values) { "possible values: {values}", "возможные значения: {values}" }
    flag_is_repeated(flag) { "the argument '{flag}' cannot be used multiple times", "'{flag}' можно указать только один раз" }
    flags_conflict(flag, others) { "the argument '{flag}' cannot be used with {others}", "'{flag}' не сочетается с {others}" }
    flag_is_missing(flags) { "a required argument was not provided: {flags}", "не хватает аргумента {flags}" }
    faulty_command_line() { "the command line cannot be read", "не удаётся прочитать командную строку" }
    try_help() { "For more information, try '--help'.", "Подробности: '--help'." }
    whole_number_up_to(most) { "expected a whole number from 0 to {most}", "нужно целое число от 0 до {most}" }
    whole_number_from_one() { "expected a whole number from 1", "нужно целое число от 1" }
    position_comes_from_start() { "this command takes its position from --start", "этой команде позицию задаёт --start" }
    shell_redirects() {
        "without quotes, the shell reads > and < as redirection (look for a stray file named like =46); write --end \">=46\"",
        "без кавычек командная строка принимает > и < за перенаправление (поищите лишний файл с именем вроде =46); \
         пишите --end \">=46\"",
    }
    shell_splits(flag, example) {
        "without plain quotes, the shell splits a value at spaces and replaces * with file names; write {flag} \"{example}\"",
        "без прямых кавычек командная строка делит значение по пробелам и заменяет * именами файлов; пишите {flag} \"{example}\"",
    }
    moves_are_a_file() {
        "this is a file's name, which the shell puts in place of an unquoted *; \
         write for example --moves \"+1 -3 *2 /3\", with the quotes",
        "это имя файла, которое командная строка подставила вместо * без кавычек; \
         пишите, например, --moves \"+1 -3 *2 /3\", в кавычках",
    }
    a_size_of_memory() { "write a size such as 512MiB or 4GiB", "укажите объём, например 512MiB или 4GiB" }
    a_span_of_time() { "write a time with its unit, such as 2s or 500ms", "укажите время с единицей, например 2s или 500ms" }
    no_csv() { "--text has the formats table and json", "с флагом --text возможны форматы table и json" }
    text_is_not_input() {
        "moves are typed on standard input, so the task must be in a file",
        "ходы вводятся с клавиатуры, поэтому условие должно быть в файле",
    }
    variants_are_of_heaps() {
        "`variants` takes a task with --text, or a heap game in shorthand",
        "команде `variants` нужно условие в --text или игра с кучами в краткой записи",
    }
    best_move_needs_csv() {
        "--best-move adds a column to --format csv; for one position's best move, use --at",
        "--best-move добавляет столбец в --format csv; лучший ход в одной позиции покажет --at",
    }
    count_in_csv() {
        "in CSV, --count needs the rows of --at or --each",
        "в CSV для --count нужны строки --at или --each",
    }

    no_such_file() { "there is no such file", "такого файла нет" }
    is_a_folder() { "it is a folder", "это папка" }
    no_permission() { "permission is denied", "нет доступа" }
    file_too_large(name, mebibytes) {
        "{name} is larger than the limit of {mebibytes} MiB",
        "{name} больше предела в {mebibytes} МиБ",
    }
    and_more(count) { "and {count} more", "и ещё {count}" }
    saved_table(name, positions, bytes) {
        "saved {name}: {positions} positions in {bytes} bytes",
        "таблица сохранена в {name}; позиций: {positions}, байтов: {bytes}"
    }
    cannot_save(name, reason) { "cannot save {name}: {reason}", "не удаётся сохранить {name}: {reason}" }
    holds_other_data() {
        "that file is not a table, and would be lost; choose another name",
        "этот файл — не таблица, и он был бы потерян; выберите другое имя"
    }

    position_is(position) { "Position: {position}", "Позиция: {position}" }
    no_slip() { "No move of yours is known to be a slip.", "Ошибок у вас не найдено." }
    nothing_to_undo() { "There is no move to undo.", "Отменять нечего." }
    solving() { "solving", "решаю" }
    exploring(count) { "exploring: {count} positions", "найдено позиций: {count}" }
}
