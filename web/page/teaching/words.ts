// The words of practice, the program and variants.

const en = {
  forClass: "For the lesson",
  python: "Python program",
  downloadProgram: "Download the program",
  variants: "Variants",
  howManyVariants: "How many",
  otherNumbers: "Other numbers",
  firstVariant: "The first of them",
  downloadSheet: "Download the sheet",
  sheetHint: "Open it and print it. The keys are on the last page.",

  kindOfTask: "The kind of task",
  kinds: {
    growing: "A growing heap",
    shrinking: "A shrinking heap",
    twoGrowing: "Two growing heaps",
    twoShrinking: "Two shrinking heaps",
    noRepeat: "No move may be repeated",
    window: "Going too far loses",
  },
  score: (right: number, tried: number) => `${right} of ${tried}`,
  progressHint:
    "A task counts if all three answers are right at the first try. Results stay in this browser.",
  forgetProgress: "Forget my results",
  checkAnswers: "Check",
  anotherTask: "Another task",
  showSolution: "Show the solution",
  right: "Right",
  wrong: "Wrong",
  allRight: "All the answers are right.",
  notAllRight: "Not all the answers are right. Mend them, and check again.",
};

const ru: typeof en = {
  forClass: "Для урока",
  python: "Программа на Python",
  downloadProgram: "Скачать программу",
  variants: "Варианты",
  howManyVariants: "Сколько",
  otherNumbers: "Другие числа",
  firstVariant: "Первый из них",
  downloadSheet: "Скачать лист",
  sheetHint: "Откройте его и напечатайте. Ответы — на последней странице.",

  kindOfTask: "Тип задачи",
  kinds: {
    growing: "Куча растёт",
    shrinking: "Куча убывает",
    twoGrowing: "Две кучи растут",
    twoShrinking: "Две кучи убывают",
    noRepeat: "Нельзя повторять ход",
    window: "Слишком много камней — проигрыш",
  },
  score: (right, tried) => `${right} из ${tried}`,
  progressHint:
    "Задача засчитывается, если все три ответа верны с первой попытки. Результаты хранятся в этом браузере.",
  forgetProgress: "Сбросить результаты",
  checkAnswers: "Проверить",
  anotherTask: "Другая задача",
  showSolution: "Показать решение",
  right: "Верно",
  wrong: "Неверно",
  allRight: "Все ответы верны.",
  notAllRight: "Есть ошибки. Исправьте их и проверьте ещё раз.",
};

export const TEACHING_WORDS = { en, ru };
