// The exam, as a pupil uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { command, commandJson, enter, file, PHONE, press, solved, textOf, texts, withPage } from "./browser";

const GROWING = ["--moves", "+1 +3 *2", "--end", ">=46"];

async function answersOn(page: Page): Promise<string[]> {
  const tasks = await texts(page, ".task");
  return (await texts(page, ".answer")).map((answer, at) => `${tasks[at] ?? ""}: ${answer}`);
}

function answersOfCommand(text: string): string[] {
  const { answers } = commandJson("exam", "--text", file("task.txt", text)) as {
    answers: { task: number; answer: number[] }[];
  };
  return answers.map(({ task, answer }) => `Task ${task}: ${answer.join(" ")}`);
}

/** The line that follows each heading in the command's text. */
function setsOfCommand(...flags: string[]): string[] {
  const blocks = command("exam", ...flags).split("\n\n");
  return blocks.slice(1).map((block) => block.split("\n")[1]?.trim() ?? "");
}

test("the ready tasks have their known answers, which are the command's", () =>
  withPage({ view: "task" }, async (page) => {
    const known = {
      "Growing heap": ["22", "11 19 21", "18"],
      "Shrinking heap": ["19", "20 38", "21"],
      "Two heaps": ["18", "31 34", "30"],
    };
    for (const [name, answers] of Object.entries(known)) {
      await press(page, name);
      assert.deepEqual(await texts(page, ".answer"), answers);
      assert.deepEqual(await answersOn(page), answersOfCommand(await page.inputValue("#text")));
    }
  }));

test("a pasted task is restated and answered, with reasons", () =>
  withPage({ view: "task" }, async (page) => {
    const text = (await page.inputValue("#text"))
      .replace("не меньше 46", "не меньше 47")
      .replace("три значения", "все значения");
    await enter(page, "#text", text);
    assert.deepEqual(await answersOn(page), answersOfCommand(text));
    assert.match(await textOf(page, ".understood"), /47 or more.*Start: S, 1 ≤ S ≤ 45/);
    await page.getByText("Solution", { exact: true }).first().click();
    assert.ok(await page.getByText("Since 47 : 2 = 23.5, that means S ≥ 24.").isVisible());
    assert.ok(await page.getByText("Petya: 23 + 1 = 24; Vanya: 24 · 2 = 48 — a win").isVisible());
  }));

test("rules that are filled in give the command's sets", () =>
  withPage({ view: "rules" }, async (page) => {
    await page.selectOption("#comparison", "<=");
    await page.fill("[name=goal]", "19");
    await enter(page, "[name=moves]", "-2 -5 /3");
    await page.waitForURL(/moves=-2/);
    const shown = await texts(page, ".answer");
    assert.deepEqual(shown.sort(), setsOfCommand("--moves", "-2 -5 /3", "--end", "<=19").sort());
  }));

test("each of the rarer rules reaches the solver, and numbers beyond 2⁵³ stay exact", async () => {
  const games: Record<string, string>[] = [
    { end: ">=46", "lose-above": "60", "no-repeat": "own", range: "5<=S<=40" },
    { end: "any>=21", start: "3,S", "end-if": "first == second", "only-to": "first != 6" },
    { end: ">=46", "lose-if": "stones % 2 == 1", where: "wins_in(3)" },
    { end: ">=100000000000000007" },
  ];
  for (const game of games) {
    const rules = { moves: "+1 +3 *2", ...game };
    const flags = Object.entries(rules).flatMap(([flag, value]) => [`--${flag}`, value]);
    await withPage({ view: "rules", ...rules }, async (page) => {
      assert.deepEqual((await texts(page, ".answer")).sort(), setsOfCommand(...flags).sort());
    });
  }
  await withPage({ view: "rules", "last-mover-loses": "yes" }, async (page) => {
    const expected = setsOfCommand(...GROWING, "--last-mover-loses");
    assert.deepEqual((await texts(page, ".answer")).sort(), expected.sort());
  });
});

test("a mistake in a field is named, and hides the old answers", () =>
  withPage({ view: "rules" }, async (page) => {
    await enter(page, "[name=moves]", "+1-3");
    assert.match(await textOf(page, ".problem"), /^Moves: \+1-3/);
    assert.deepEqual(await texts(page, ".answer"), []);
  }));

test("the strip and the tree are the command's, and the keyboard picks a square", () =>
  withPage({ view: "rules" }, async (page) => {
    const labels = command("plot", ...GROWING).match(/[+−]\d+(?=\s)/g) ?? [];
    // The first two are the moves in its title.
    assert.deepEqual(await texts(page, ".strip .square"), labels.slice(2));

    await page.locator('.strip [tabindex="0"]').focus();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    assert.equal(await page.inputValue("#at"), "21");
    const [title, , ...steps] = command("tree", ...GROWING, "--at", "21")
      .trim()
      .split("\n");
    assert.equal(await textOf(page, ".verdict"), title);
    const nodes = steps.map((step) => step.replace(/^[^A-Z]+| → | {2}/g, ""));
    assert.deepEqual(await texts(page, ".node:not(.root)"), nodes);
  }));

test("a square of the grid is a position, and one of other heaps is refused", () =>
  withPage({ view: "rules", moves: "+1 *2", end: ">=24", start: "7,S" }, async (page) => {
    await page.getByLabel("All pairs of heaps").check();
    await page.getByRole("button", { name: /^\(5, 9\)/ }).click();
    const tree = command("tree", "--moves", "+1 *2", "--end", ">=24", "--at", "5,9");
    assert.equal(await textOf(page, ".verdict"), tree.split("\n")[0]);
    await enter(page, "#at", "5");
    assert.match(await textOf(page, "#position .problem"), /2 values/);
  }));

test("a long strip is shown a page at a time", () =>
  withPage({ view: "rules", end: ">=450", at: "449" }, async (page) => {
    assert.equal((await texts(page, ".strip span"))[0], "401");
    await press(page, "← Smaller");
    assert.equal((await texts(page, ".strip span"))[0], "201");
  }));

test("a pupil wins by the strategy, loses by a slip, and can take a move back", () =>
  withPage({ view: "rules", at: "21" }, async (page) => {
    await press(page, "Play");
    await press(page, "+3 → 24");
    assert.equal(await textOf(page, ".status"), "The computer wins.");
    await press(page, "Undo");
    await press(page, "+1 → 22");
    await page.getByLabel("Hints").check();
    assert.deepEqual(await texts(page, ".choices .win b"), ["*2"]);
    assert.match(await textOf(page, ".choices .win"), /★ a win by move 1$/);
    await page.click(".choices .win");
    assert.equal(await textOf(page, ".status"), "You win.");
    await press(page, "Computer begins");
    assert.deepEqual(await texts(page, ".history li"), ["Computer+1 → 22"]);
  }));

test("on paper there are the task and all its reasons, and no control", () =>
  withPage({ view: "task" }, async (page) => {
    await solved(page);
    // Firefox cannot be told to act as a printer, so the styles for paper and for screens change places.
    await page.evaluate(() => {
      for (const rule of document.styleSheets[0]?.cssRules ?? []) {
        if (!(rule instanceof CSSMediaRule)) continue;
        const { media } = rule;
        media.mediaText = media.mediaText.replace(/print|screen/, (word) =>
          word === "print" ? "all" : "print",
        );
      }
      dispatchEvent(new Event("beforeprint"));
    });
    assert.ok(await page.locator(".statement").isVisible());
    assert.equal(await page.locator(".reason:visible").count(), 3);
    assert.equal(await page.locator(":is(button:not(.square), input, textarea):visible").count(), 0);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.equal(await page.locator(".reason:visible").count(), 0);
  }));

test("rules open as a description with the same values", () =>
  withPage({ view: "rules" }, async (page) => {
    await press(page, "Open as Rust");
    await page.locator(".figures").waitFor();
    const { wins } = commandJson("solve", ...GROWING) as { wins: number };
    assert.equal(await textOf(page, "[data-key=wins]"), String(wins));
  }));

test("what was not read stays in view, and no answer shows until the user has seen to it", () =>
  withPage({ view: "task" }, async (page) => {
    const strange = "По вторникам Петя ходит дважды.";
    await enter(page, "#text", (await page.inputValue("#text")).replace("Побеждает", `${strange} Побеждает`));
    assert.match(await textOf(page, "blockquote"), /По вторникам Петя ходит дважды/);
    assert.deepEqual(await texts(page, ".answer"), []);
    await press(page, "Complete the rules by hand");
    assert.equal(await page.inputValue("[name=moves]"), "+1 +3 *2");
    await page.reload();
    assert.match(await textOf(page, ".unread"), /По вторникам.*the form cannot answer/);
    assert.deepEqual(await texts(page, ".answer"), []);
    await page.getByLabel("I have put this into the form").check();
    assert.ok((await texts(page, ".answer")).includes("S = 18, 20"));
    assert.match(await textOf(page, ".unread"), /По вторникам/);
  }));

test("a click sets a sentence aside or puts it back, and the link keeps that", () =>
  withPage({ view: "task" }, async (page) => {
    const text = await page.inputValue("#text");
    await enter(page, "#text", text.replace("Побеждает", "Желаем удачи! Петя любит удваивать. Побеждает"));
    const click = async (sentence: string) => {
      await page.locator(".sentences button", { hasText: sentence }).click();
      await solved(page);
    };
    assert.deepEqual(await texts(page, ".answer"), []);
    await click("Петя любит удваивать.");
    await page.waitForURL(/set-aside=/);
    await page.reload();
    assert.deepEqual(await texts(page, ".answer"), ["22", "11 19 21", "18"]);
    await click("Желаем удачи!");
    assert.match(await textOf(page, "blockquote"), /Желаем удачи/);
  }));

test("the form takes the task that was pasted, with who begins, and then keeps its own changes", () =>
  withPage({ view: "task" }, async (page) => {
    const swapped = (await page.inputValue("#text"))
      .replaceAll("46", "52")
      .replace(/Пет|Ван/g, (stem) => (stem === "Пет" ? "Ван" : "Пет"));
    await enter(page, "#text", swapped);
    await press(page, "Fill in rules");
    assert.equal(await page.inputValue("[name=goal]"), "52");
    assert.equal(await page.inputValue("[name=players]"), "Ваня, Петя");
    assert.match(await textOf(page, ".understood"), /Ваня moves first/);
    await enter(page, "[name=goal]", "53");
    await press(page, "Paste a task");
    await press(page, "Fill in rules");
    assert.equal(await page.inputValue("[name=goal]"), "53");
  }));

test("a question with a start of its own is restated with that start", () =>
  withPage({ view: "task" }, async (page) => {
    const text = await page.inputValue("#text");
    await enter(
      page,
      "#text",
      text
        .replace("20. ", "20. Вначале в куче S камней, 12 ≤ S ≤ 40. ")
        .replace("три значения", "все значения"),
    );
    assert.doesNotMatch(await textOf(page, ".understood"), /Start/);
    const [first, second] = await texts(page, ".wording");
    assert.match(first ?? "", /S, 1 ≤ S ≤ 45/);
    assert.match(second ?? "", /S, 12 ≤ S ≤ 40/);
  }));

test("a tree of any size shows its first moves, unfolds, and marks its folds on paper", () =>
  withPage({ view: "rules", moves: "+1 *2", end: ">=77", start: "7,S", at: "7,1" }, async (page) => {
    const count = (await texts(page, ".node")).length;
    assert.ok(count > 4);
    await press(page, "Show further moves");
    assert.ok((await texts(page, ".node")).length > count);
    assert.equal(await page.locator(".node .on-paper").count(), await page.locator(".node .link").count());
    assert.match(await textOf(page, "#position small"), /play goes on/);
  }));

test("the root of a tree holds its text at any width", () =>
  withPage({ view: "rules", moves: "+1 *2", end: ">=77", start: "7,S", at: "7,30" }, async (page) => {
    await solved(page);
    for (const width of [720, 980, 1100, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      assert.ok(await page.locator(".node.root").evaluate((root) => root.scrollWidth <= root.clientWidth));
    }
  }));

test("filled-in rules are solved by hand too, in the order of the tasks", () =>
  withPage({ view: "rules" }, async (page) => {
    const solution = await textOf(page, ".reason");
    assert.match(solution, /46 : 2 = 23.*L1 is S = 22.*W2 is S = 11, 19, 21.*L2 is S = 18, 20/s);
    assert.doesNotMatch(solution, /_in\(|--/);
  }));

test("on a phone, what a tap changes comes into sight, and no ending is cut", () =>
  withPage(
    { view: "task" },
    async (page) => {
      const inSight = (selector: string) =>
        page.waitForFunction((selector) => {
          const top = document.querySelector(selector)?.getBoundingClientRect().top ?? -1;
          return top >= 0 && top < innerHeight - 100;
        }, selector);
      await press(page, "Изменить эти правила");
      await inSight("[name=moves]");
      const isWhole = await page.locator("#comparison").evaluate((list) => {
        const given = list.clientWidth;
        Object.assign(list.style, { position: "fixed", maxWidth: "none" });
        return list.clientWidth <= given;
      });
      assert.ok(isWhole);
      await page
        .locator(".strip .square")
        .first()
        .evaluate((square) => square.scrollIntoView({ block: "end" }));
      await page.locator(".strip .square").first().click();
      await inSight("#position");
    },
    { viewport: PHONE, locale: "ru" },
  ));
