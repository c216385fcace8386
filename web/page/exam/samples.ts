// Tasks that are ready to open, each as a text and as rules.

import twoHeaps from "../../../docs/task.ru.txt";
import growing from "./growing.txt";
import shrinking from "./shrinking.txt";

export const SAMPLES = {
  growing: { text: growing, moves: "+1 +3 *2", end: ">=46", start: "S" },
  shrinking: { text: shrinking, moves: "-1 /2exact *2/3", end: "<=9", start: "S" },
  // The file is wrapped for the manual, but here the field wraps it.
  twoHeaps: { text: twoHeaps.replace(/\r?\n(?!\d+\.)/g, " "), moves: "+1 *2", end: ">=77", start: "7, S" },
};
