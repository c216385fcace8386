// The words of the section for games in Rust.

import type { Totals } from "../solver/protocol";

const en = {
  examples: "Examples",
  newGame: "+ New game",
  awaitingGame: "Describe a game in the editor, and it appears here.",
  useTemplate: "Start from a template",
  rustHeading: "The whole game, in Rust",
  rustHint: "Change the rules, and it is solved again as you type.",
  editor: "The description of the game, in Rust",
  clauses: "All the clauses of #[game]",
  game: "Game",
  params: "Params",
  defaults: "Defaults",

  board: "Board",
  cell: (row: number, column: number) => `Row ${row}, column ${column}`,
  emptyCell: "empty",
  lastMove: "last move",
  yourMove: "Your move.",
  computersMove: "Thinking…",
  total: (total: string) => `Total: ${total}`,
  movesMade: (count: number) => `Moves: ${count}`,
  hintKeys: {
    moves: "★ is best. +3 wins in three moves, −2 loses in two, and = draws.",
    puzzle: "★ is best. A number is the moves to the goal, and after × there is no way there.",
    sum: "+ wins, since it leaves parts whose Grundy values cancel out, and − loses.",
    score: "★ is best. A number is your final lead, or total, if play is perfect from there.",
    chance: "★ is best. A number is what you can expect, if play is perfect from there.",
  },
  searchKey: "A search stops in time, so ★ alone is only its advice, and ? is unknown.",
  inALine: (count: number) => `${count} in a line.`,
  endedBy: (rules: string[]) => `By the rule ${rules.join(" or ")}.`,
  userIsStuck: "You have no move.",
  computerIsStuck: "The computer has no move.",
  noMoveIsLeft: "No move is left.",
  endless: "Play would go round for ever.",
  finalTotals: ({ user, computer }: Totals) => `You end with ${user}, and the computer with ${computer}.`,
  playAgain: "Play again",

  valueAndMoves: "Value and moves",
  toTheStart: "Back to the start",
  prove: "Prove its value by search",
  forTheMover: "for the player to move",
  playIsOver: "Play is over here.",
  move: "Move",
  leadsTo: "Leads to",
  gives: "Gives the mover",
  perfectPlay: "Perfect play",

  allPositions: "All positions",
  searched:
    "There are too many to solve at once, so the computer searches for each move, and says when it could not prove it best. To solve them all the same, give “Most positions” under “Limits”.",
  download: "Download the table",
  downloadHint:
    "The crate reads this file with from_bytes, load or the clause table, and so does the foregone command.",
};

const ru: typeof en = {
  examples: "Примеры",
  newGame: "+ Новая игра",
  awaitingGame: "Опишите игру в редакторе, и она появится здесь.",
  useTemplate: "Начать с шаблона",
  rustHeading: "Вся игра на Rust",
  rustHint: "Измените правила, и игра тут же решится заново.",
  editor: "Описание игры на Rust",
  clauses: "Все разделы #[game] (по-английски)",
  game: "Игра",
  params: "Параметры",
  defaults: "Как было",

  board: "Доска",
  cell: (row, column) => `Строка ${row}, столбец ${column}`,
  emptyCell: "пусто",
  lastMove: "последний ход",
  yourMove: "Ваш ход.",
  computersMove: "Думаю…",
  total: (total) => `Счёт: ${total}`,
  movesMade: (count) => `Ходов: ${count}`,
  hintKeys: {
    moves: "★ — лучший ход. +3 — выигрыш третьим ходом, −2 — проигрыш за два хода, = — ничья.",
    puzzle: "★ — лучший ход. Число — сколько ходов до цели; после × её не достичь.",
    sum: "+ выигрывает: после него числа Гранди всех частей дают в xor ноль; − проигрывает.",
    score: "★ — лучший ход. Число — ваш итоговый перевес или счёт при лучшей игре.",
    chance: "★ — лучший ход. Число — чего вам ожидать при лучшей игре.",
  },
  searchKey: "Перебор ограничен по времени, поэтому ★ без числа — лишь совет, а ? — неизвестно.",
  inALine: (count) => `${count} в ряд.`,
  endedBy: (rules) => `По правилу ${rules.join(" или ")}.`,
  userIsStuck: "У вас нет хода.",
  computerIsStuck: "У компьютера нет хода.",
  noMoveIsLeft: "Ходов не осталось.",
  endless: "Игра ходила бы по кругу без конца.",
  finalTotals: ({ user, computer }) => `В итоге у вас ${user}, у компьютера ${computer}.`,
  playAgain: "Сыграть ещё",

  valueAndMoves: "Оценка и ходы",
  toTheStart: "К начальной позиции",
  prove: "Найти точную оценку перебором",
  forTheMover: "для того, кто ходит",
  playIsOver: "Здесь игра окончена.",
  move: "Ход",
  leadsTo: "Куда ведёт",
  gives: "Что даёт",
  perfectPlay: "Лучшая игра",

  allPositions: "Все позиции",
  searched:
    "Их слишком много, чтобы решить сразу, поэтому компьютер ищет каждый ход перебором и сообщает, если не доказал, что тот лучший. Чтобы всё же решить игру целиком, задайте «Предел позиций» в «Ограничениях».",
  download: "Скачать таблицу",
  downloadHint:
    "Библиотека читает этот файл через from_bytes, load или table; читает его и команда foregone.",
};

export const RUST_WORDS = { en, ru };
