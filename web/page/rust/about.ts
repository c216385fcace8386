// What someone who reads no Rust must know to play each example.

import type { Text } from "../solver/protocol";

export interface About {
  title: Text;
  rules: Text;
  /** Why play is over, where the board does not show it. */
  end?: Text;
  /** The usual first position, of a game whose table holds all positions and so has no `start`. */
  start?: string;
  /** Whether solving it would only be given up. */
  isLarge?: boolean;
  /** Whether a move begins at a cell that it may leave as it was: the one whose row and column end its name. */
  picksUp?: boolean;
}

function both(en: string, ru: string): Text {
  return { en, ru };
}

const FOUR_IN_A_LINE = both(
  "Click a column to drop a disc. Four in a line win: across, upright or slanting.",
  "Нажмите на столбец, чтобы бросить фишку. Побеждают четыре в ряд: по горизонтали, вертикали или диагонали.",
);
const QUIXO = both(
  "Take a cube of the rim that is blank or yours, and push it back in from another side with your mark. Click the cube, and then where it comes in. A full line wins.",
  "Возьмите с края пустой или свой кубик и вдвиньте его с другой стороны своим знаком вверх. Нажмите на кубик, а затем туда, где он войдёт. Побеждает полный ряд.",
);
const KALAH = {
  rules: both(
    "Click a hole of your row, the lower one, to sow its seeds anticlockwise. If the last lands in your store, you go again; in an empty hole of yours, it takes the seeds opposite. Most seeds win.",
    "Нажмите на лунку своего, нижнего, ряда: её зёрна разойдутся против часовой стрелки. Последнее зерно в вашем амбаре даёт ещё ход, а в вашей пустой лунке забирает зёрна напротив. Побеждает тот, у кого больше зёрен.",
  ),
  end: both(
    "One row is empty, and the seeds that are left go to their owner.",
    "Один ряд опустел, и оставшиеся зёрна достаются хозяину.",
  ),
};
const IN_ORDER = both("The tiles are in order.", "Плитки стоят по порядку.");
const GOAL_IS_REACHED = both("The goal is reached.", "Цель достигнута.");

export const ABOUT: Partial<Record<string, About>> = {
  FourInARow: { title: both("Connect Four", "Четыре в ряд"), rules: FOUR_IN_A_LINE },
  ConnectFour: { title: both("Small Connect Four", "Малые четыре в ряд"), rules: FOUR_IN_A_LINE },
  ConnectFourMirrored: {
    title: both("Connect Four, mirrored", "Четыре в ряд с симметрией"),
    rules: FOUR_IN_A_LINE,
  },
  FullKalah: { title: both("Kalah", "Калах"), ...KALAH, isLarge: true },
  Kalah: { title: both("Small Kalah", "Малый калах"), ...KALAH },
  TicTacToe: {
    title: both("Tic-tac-toe", "Крестики-нолики"),
    rules: both(
      "Click a free cell. Three in a line win.",
      "Нажмите на свободную клетку. Побеждают три в ряд.",
    ),
  },
  Chomp: {
    title: both("Chomp", "Шоколадка"),
    rules: both(
      "Click a square to eat it, with all above it and to its right. The bottom left one is poisoned.",
      "Нажмите на дольку, чтобы съесть её со всеми, что выше и правее. Левая нижняя отравлена.",
    ),
    end: both("The poisoned square is eaten.", "Отравленная долька съедена."),
  },
  Nim: {
    title: both("Nim", "Ним"),
    rules: both(
      "Take any number of stones from one heap. Whoever takes the last of all wins.",
      "Берите сколько угодно камней из одной кучи. Побеждает взявший самый последний.",
    ),
    start: "[2, 3, 5, 7]",
  },
  Wythoff: {
    title: both("Wythoff’s game", "Игра Витхоффа"),
    rules: both(
      "Take any number from one heap, or as many from both. Whoever takes the last wins.",
      "Берите сколько угодно из одной кучи или поровну из обеих. Побеждает взявший последний камень.",
    ),
    start: "7, 10",
  },
  Kayles: {
    title: both("Kayles", "Кегли"),
    rules: both(
      "Knock down one pin, or two that stand together. Whoever knocks down the last wins.",
      "Сбивайте одну кеглю или две соседние. Побеждает сбивший последнюю.",
    ),
    start: "12",
  },
  Pig: {
    title: both("Pig", "Свинья"),
    rules: both(
      "Roll the die as often as you dare, and then hold to bank the total. A 1 loses what is at stake. The first to the goal wins.",
      "Бросайте кость (Roll), сколько решитесь, и записывайте сумму (Hold). Единица сжигает всё, что на кону. Побеждает первый, кто дошёл до цели.",
    ),
    end: GOAL_IS_REACHED,
  },
  EightPuzzle: {
    title: both("Eight puzzle", "Игра в восемь"),
    rules: both(
      "Click a tile to slide it into the gap, until all are in order.",
      "Сдвигайте плитки на пустое место, пока они не встанут по порядку.",
    ),
    end: IN_ORDER,
  },
  FifteenPuzzle: {
    title: both("Fifteen puzzle", "Пятнашки"),
    rules: both(
      "Click a tile to slide it, until the gap is at the top left and all follow it in order.",
      "Сдвигайте плитки, пока пустое место не окажется слева вверху, а плитки не встанут за ним по порядку.",
    ),
    end: IN_ORDER,
  },
  RushHour: {
    title: both("Rush Hour", "Час пик"),
    rules: both(
      "Click a car, and then where it should go along its lane. Bring the red one to the right edge.",
      "Нажмите на машину, а затем туда, куда ей ехать по своей полосе. Выведите красную к правому краю.",
    ),
    end: both("The red car is out.", "Красная машина выехала."),
  },
  KingAndRook: {
    title: both("King and rook", "Король и ладья"),
    rules: both(
      "Click a piece, and then a square. White must give mate.",
      "Нажмите на фигуру, а затем на поле. Белые должны поставить мат.",
    ),
    end: both("The rook is taken.", "Ладья взята."),
  },
  Othello: {
    title: both("Othello", "Реверси"),
    rules: both(
      "Click a free cell that closes a line of the computer’s pieces against one of yours, and they turn. Most pieces win.",
      "Нажмите на свободную клетку так, чтобы зажать ряд чужих фишек между своими: они перевернутся. Побеждает тот, у кого фишек больше.",
    ),
  },
  SmallQuixo: { title: both("Quixo 3×3", "Квиксо 3×3"), rules: QUIXO, picksUp: true },
  Quixo: { title: both("Quixo 4×4", "Квиксо 4×4"), rules: QUIXO, isLarge: true, picksUp: true },
  CatAndMouse: {
    title: both("Cat and mouse", "Кошка и мышка"),
    rules: both(
      "Click your animal, and then a node that the graph joins to its own. The mouse runs for the hole, which the cat may not enter. The cat wins by meeting it.",
      "Нажмите на своего зверя, а затем на соседнюю по графу вершину. Мышь бежит к норе, куда кошке нельзя. Кошка побеждает, встретив её.",
    ),
  },
  Train: {
    title: both("Train", "Поезд"),
    rules: both(
      "The controller (< or >) walks to and fro. The stowaway (S) must reach the terminus without meeting him, and may change cars at a stop (1).",
      "Контролёр (< или >) ходит по поезду туда и обратно. Заяц (S) должен доехать до конечной, не встретив его, и на остановке (1) может пересесть.",
    ),
  },
  GrowingHeap: {
    title: both("Growing heap", "Куча растёт"),
    rules: both(
      "Add to the heap, or multiply it. Whoever brings it to the goal wins.",
      "Добавляйте камни или умножайте кучу. Побеждает тот, кто доведёт её до цели.",
    ),
    end: GOAL_IS_REACHED,
  },
  ShrinkingHeap: {
    title: both("Shrinking heap", "Куча убывает"),
    rules: both(
      "Take stones, or a share of the heap. Whoever brings it down to the threshold wins.",
      "Забирайте камни или долю кучи. Побеждает тот, кто уменьшит её до порога.",
    ),
    end: GOAL_IS_REACHED,
    start: "40",
  },
  TwoHeaps: {
    title: both("Two heaps", "Две кучи"),
    rules: both(
      "Add to one heap, or multiply it. Whoever brings their total to the goal wins.",
      "Добавляйте камни в одну из куч или умножайте её. Побеждает тот, кто доведёт их сумму до цели.",
    ),
    end: GOAL_IS_REACHED,
    start: "7, 10",
  },
};
