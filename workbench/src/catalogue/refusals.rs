//! Why a game cannot be loaded, or a question cannot be answered.

crate::text::messages! {
    no_game() {
        "give a file with a #[game] struct, or a game in shorthand, such as --moves \"+1 +3 *2\" --end \">=46\"",
        "укажите файл со структурой #[game] или игру в краткой записи, например --moves \"+1 +3 *2\" --end \">=46\"",
    }
    cannot_read(name, reason) { "cannot read {name}: {reason}", "не удаётся прочитать {name}: {reason}" }
    file_without_a_game(name) { "{name} has no struct with #[game(…)] on it", "в {name} нет структуры с #[game(…)]" }
    it_has(games) { "it has {games}", "в нём есть {games}" }
    choose_a_game(name) { "choose a game of {name}", "выберите игру из {name}" } => [Game] { " with --game", " флагом --game" }
    no_such_game(name, game) { "{name} has no game `{game}`", "в {name} нет игры `{game}`" }
    games_share_a_name(name, game) {
        "{name} has several games called `{game}`; rename one",
        "в {name} несколько игр с именем `{game}`; переименуйте одну",
    }
    in_the_emitted_rules(problem) {
        "in the rules that this stands for: {problem}",
        "в правилах, которые так заданы, есть ошибка: {problem}",
    } => [] { " (--emit prints them)", " (их печатает --emit)" }

    usual_start_does_not_suit(problem) {
        "the usual start, S, does not suit this game: {problem}",
        "обычное начало, S, этой игре не подходит: {problem}",
    } => [Starts] { "; give one with --start", "; задайте его флагом --start" }
    start_too_large() { "a start is too large for 64 bits", "начальная позиция не помещается в 64 бита" }
    illegal_start(position) { "the start {position} fails `legal`", "начальная позиция {position} не удовлетворяет `legal`" }
    say_where_to_begin(fields) { "say where to begin", "укажите начальную позицию" } => [Position] { ", with --at and the values of {fields}", ": --at и значения {fields}" }
    not_reached(position) {
        "the position {position} cannot be reached from the starts",
        "в позицию {position} нельзя попасть из начальных",
    } => [Position, Starts] { "; give others with --start", "; задайте другие флагом --start" }
    outside_the_ranges(position) {
        "the position {position} is outside the ranges",
        "позиция {position} лежит вне диапазонов",
    }

    has_only_grundy_values(command, game) {
        "`{command}` needs wins and losses with their distances, but a move of `{game}` splits the position into a \
         sum, which has only Grundy values",
        "команде `{command}` нужны выигрыши и проигрыши с числом ходов, а ход в `{game}` делит позицию на сумму игр, у \
         которой есть только числа Гранди",
    } => [] {
        "; use `foregone grundy` or `foregone plot`",
        "; используйте `foregone grundy` или `foregone plot`",
    }

    too_many_starts(ranges, limit) {
        "{ranges} gives more starts to go through than the limit of {limit}",
        "при {ranges} пришлось бы перебрать больше {limit} начальных позиций",
    } => [Range, MaxPositions] {
        "; narrow it with --range, or raise the limit with --max-positions",
        "; сузьте --range или поднимите предел флагом --max-positions",
    }
    /// Follows the solver's advice to raise that limit.
    of_positions() { "", "" } => [MaxPositions] { " with --max-positions", " with --max-positions" }
    /// Likewise.
    of_steps() { "", "" } => [MaxSteps] { " with --max-steps", " with --max-steps" }
    too_large_to_solve() { "the game is too large to solve here", "игра слишком велика, чтобы решить её здесь" }
    may_be_infinite() {
        "the heaps of this game may grow without end, so it has no complete table",
        "кучи в этой игре могут расти без конца, поэтому решить её целиком нельзя",
    } => [] {
        "; ask about a bounded number of moves, as in `exam --where \"wins_within(10)\"`",
        "; ограничьте число ходов в вопросе, например `exam --where \"wins_within(10)\"`",
    }
    no_win_found(plies, position, reason) {
        "no win within {plies} plies of {position} was found, and {reason}",
        "из позиции {position} не найдено выигрыша за {plies} полуходов, а {reason}",
    }

    draw_has_no_tree(position) {
        "{position} is a draw, so neither player has a winning strategy to draw",
        "в позиции {position} ничья, поэтому выигрышной стратегии нет ни у кого",
    } => [] { "; `solve --at` shows a line", "; пример партии покажет `solve --at`" }
    unsolvable_has_no_tree(position) {
        "{position} is unsolvable, so there is no solution to show",
        "из позиции {position} решения нет, поэтому показать нечего",
    }
    too_many_nodes(limit) {
        "the tree has more nodes than the limit of {limit}",
        "в дереве больше {limit} вершин",
    } => [Position, MaxNodes] {
        "; begin nearer the end with --at, or raise the limit with --max-nodes",
        "; начните ближе к концу (--at) или поднимите предел флагом --max-nodes",
    }
    plot_needs_integers(game) {
        "`plot` draws one or two integers, but a position of `{game}` is not that",
        "`plot` рисует одно или два целых числа, а позиция `{game}` устроена иначе",
    } => [Starts, Range] {
        "; fix the other values with --start, as in K,S,5, and give --range",
        "; закрепите остальные значения в --start, например K,S,5, и задайте --range",
    }
    plot_needs_whole_unknowns() {
        "a plot needs each unknown of the start to be one whole value, as in 7,S or K,S",
        "для рисунка каждое неизвестное в начальной позиции должно быть отдельным значением, например 7,S или K,S",
    }
    too_many_squares(count, limit) {
        "the plot would have {count} squares, over the limit of {limit}",
        "на рисунке было бы {count} клеток, а можно не больше {limit}",
    } => [Starts, Range] {
        "; choose a part with --start and --range",
        "; выберите часть флагами --start и --range",
    }
}
