//! Saved tables.

use crate::text::messages;

messages! {
    save_with_start() {
        "`--save` does not go with `--start` for a file, since the table must be the one that the file describes; write the starts in its `start` clause",
        "для файла `--save` не сочетается со `--start`: таблица должна быть той, которую описывает файл; запишите начальные позиции в его раздел `start`"
    }
    table_with_start() {
        "this command goes through the whole table, so `--start` cannot narrow it; leave out `--start` or `--table`",
        "эта команда проходит всю таблицу, и `--start` не может её сузить; уберите `--start` или `--table`"
    }
    not_a_table(name) { "{name} is not a saved table", "{name} — не сохранённая таблица" }
    table_is_cut_off(name) { "the table {name} is cut off", "таблица {name} оборвана" }
    table_is_damaged(name) { "the table {name} is damaged", "таблица {name} повреждена" }
    table_is_newer(name) {
        "the table {name} is in a newer format; update foregone to read it",
        "таблица {name} записана в более новом формате; обновите foregone"
    }
    table_has_other_kind(name) {
        "the table {name} holds another kind of value than this command needs",
        "в таблице {name} значения не того вида, который нужен этой команде"
    }
    table_has_other_rules(name) {
        "the table {name} was solved for other rules",
        "таблица {name} построена для других правил"
    }
    table_needs_the_same_flags() {
        "give the same shorthand, `--start` and `--range` as when it was saved",
        "укажите те же правила, `--start` и `--range`, что и при сохранении"
    }
    make_the_table_again() { "make it again with `solve --save`", "постройте её заново командой `solve --save`" }
    table_is_too_large(name) { "the table {name} does not fit in memory", "таблица {name} не помещается в памяти" }
    table_has_other_param(name, param) {
        "the table {name} was solved for another value of `{param}`",
        "таблица {name} построена для другого значения `{param}`"
    }
    table_has_params(name, params) {
        "the params are those of the table {name}: {params}",
        "параметры взяты из таблицы {name}: {params}"
    }
    table_with_check_symmetry() {
        "`--check-symmetry` proves the symmetry while solving, and with `--table` nothing is solved; give it to `solve --save`",
        "`--check-symmetry` доказывает симметрию при решении, а с `--table` ничего не решается; укажите этот флаг в `solve --save`"
    }
    table_is_less_precise(name, error) {
        "the values of the table {name} may be off by {error}, which is more than `--precision`; save it again with that flag",
        "погрешность таблицы {name} доходит до {error}, а это больше, чем `--precision`; сохраните её заново с этим флагом"
    }
    start_is_not_in_the_table(start, name) {
        "the start {start} is not in the table {name}; narrow `--range`, or leave out `--table`",
        "начальной позиции {start} нет в таблице {name}; сузьте `--range` или уберите `--table`"
    }
}
