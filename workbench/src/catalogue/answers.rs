//! The words of results.

crate::text::messages! {
    petya() { "Petya", "Петя" }
    vanya() { "Vanya", "Ваня" }
    lone_player() { "Player", "Игрок" }
    a_draw() { "A draw", "Ничья" }
    solved() { "Solved", "Решено" }
    not_solved() { "Not solved", "Не решено" }
    player_wins(player) { "{player} wins", "Выигрывает {player}" }
    already_over(result) { "{result}: play is already over.", "{result}: игра уже окончена." }
    in_all_moves(result, plies) { "{result}; moves in all: {plies}.", "{result}; всего ходов: {plies}." }
    by_the_first_reply(result) { "{result} by the opponent's first move.", "{result} после первого же хода соперника." }
    by_move(result, moves) {
        "{result} by move {moves}, whatever the opponent does.",
        "{result} не позже своего {moves}-го хода при любой игре соперника.",
    }
    nobody_can_win(result) { "{result}: neither player can force a win.", "{result}: никто не может добиться победы." }
    win_in(plies) { "win in {plies}", "выигрыш за {plies}" }
    loss_in(plies) { "loss in {plies}", "проигрыш за {plies}" }
    draw() { "draw", "ничья" }

    count_of_positions() { "positions", "позиций" }
    count_of_wins() { "wins", "выигрышных" }
    count_of_losses() { "losses", "проигрышных" }
    count_of_draws() { "draws", "ничейных" }
    longest() { "longest", "дольше всего" }
    so_many_plies(count) { "{count} plies", "{count} (в полуходах)" }
    in_plies() { "(plies)", "(полуходов)" }
    grundy_value(value) { "Grundy value {value}", "число Гранди {value}" }
    in_a_part(label, part) { "{label} on {part}", "{label} в части {part}" }
    for_the_mover() { " for the player to move", " для того, кто ходит" }
    for_the_player(player) { " for {player}, who is to move", " для {player} (его ход)" }
    play_is_over() { " (play is over)", " (игра окончена)" }
    so_many_moves(count) { "{count} moves", "{count} (в ходах)" }
    count_of_solvable() { "solvable", "решаемых" }
    count_of_unsolvable() { "unsolvable", "нерешаемых" }
    already_solved() { "solved", "решено" }
    solved_in(moves) { "solved in {moves}", "решается за {moves}" }
    unsolvable() { "unsolvable", "решения нет" }
    the_start() { "start", "начало" }
    from_the_start(prospect) { "From the start: {prospect}", "Из начальной позиции: {prospect}" }
    first_player() { "the first player", "первый игрок" }
    second_player() { "the second player", "второй игрок" }
    player_wins_in(player, plies) { "{player} wins in {plies}", "выигрывает {player} за {plies}" }
    a_drawn_game() { "a draw", "ничья" }
    value_for(value, player) { "{value} for {player}", "{value} ({player})" }
    count_of_lines() { "lines", "партий" }
    perfect_lines(count) { "lines of perfect play: {count}", "партий без ошибок: {count}" }
    shortest_solutions(count) { "shortest solutions: {count}", "кратчайших решений: {count}" }
    cheapest_solutions(count) { "cheapest solutions: {count}", "лучших решений: {count}" }
    countless() { "endless, or 2^128 or more", "бесконечно много или не меньше 2^128" }
    perfect_play() { "perfect play:", "лучшая игра:" }
    holds_in(query, positions) { "{query} holds in {positions}", "{query} выполняется в {positions}" }

    plot_of_winners(game) { "{game}: who wins", "{game}: кто выигрывает" }
    plot_of_grundy_values(game) { "{game}: Grundy values", "{game}: числа Гранди" }
    with_mover(title, player) { "{title} (to move: {player})", "{title} (ход: {player})" }
    offset() { "+ offset", "+ смещение" }
    key_of_wins() { "the player to move wins with their Nth move", "ходящий выигрывает своим N-м ходом" }
    key_of_losses() { "the other player wins with their Nth move", "соперник выигрывает своим N-м ходом" }
    key_of_wins_in_plies() { "the player to move wins in N plies", "ходящий выигрывает за N полуходов" }
    key_of_losses_in_plies() { "the player to move loses in N plies", "ходящий проигрывает за N полуходов" }
    key_of_solutions() { "solved in N moves", "решается за N ходов" }
    key_of_draws() { "a draw", "ничья" }
    key_of_endings() { "play is over", "игра окончена" }
    key_of_zeros() { "the player to move loses", "ходящий проигрывает" }
    key_of_grundy_values() {
        "worth a Nim heap of N; darker is larger",
        "равноценно куче нима из N; чем темнее, тем больше",
    }
    key_of_blocks(down, across) {
        "Each character stands for {down} by {across} positions: − has a loss, = a draw, + only wins, · none unfinished.\n\
         For the numbers, use --format svg or a smaller --range.",
        "Каждый знак — это {down} на {across} позиций: − есть проигрыш, = есть ничья, + только выигрыши, · игра окончена.\n\
         Числа покажет --format svg или меньший --range.",
    }

    how_to_play() {
        "Type a move or its number; or hint, why, undo or quit.",
        "Введите ход или его номер; либо подсказка (hint), почему (why), назад (undo), выход (quit).",
    }
    you_are(player) { "You play {player}.", "Вы играете за {player}." }
    best() { "best", "лучший" }
    slip(number, label, effect, best) {
        "Your move {number}, {label}, {effect}; {best} was best.",
        "Ваш {number}-й ход, {label}, {effect}; лучше было {best}.",
    }
    threw_the_win_away() { "threw the win away", "упустил выигрыш" }
    threw_the_draw_away() { "threw the draw away", "упустил ничью" }
    made_it_unsolvable() { "made the puzzle unsolvable", "сделал задачу нерешаемой" }
    cost_points(points) { "cost {points}", "ухудшил счёт на {points}" }
    cost_on_average(cost) { "cost {cost} in expectation", "уменьшил ожидание на {cost}" }
    you() { "You", "Вы" }
    computer() { "Computer", "Компьютер" }
    you_win() { "You win", "Вы выиграли" }
    the_computer_wins() { "The computer wins", "Компьютер выиграл" }
    which_move(moves) { "Do you mean {moves}?", "Уточните: {moves}?" }
    no_such_move() { "That is not one of the moves.", "Такого хода нет." }
    a_win() { "a win", "выигрыш" }
    a_loss() { "a loss", "проигрыш" }
    hint_in_all(result, plies) { "{result}, moves in all: {plies}", "{result}, всего ходов: {plies}" }
    hint_at_once(result) { "{result} at once", "{result} сразу" }
    hint_of_a_win(moves) { "a win by move {moves}", "выигрыш не позже {moves}-го хода" }
    hint_of_a_loss(moves) { "a loss: the opponent wins by move {moves}", "проигрыш: соперник выигрывает не позже {moves}-го хода" }
}
