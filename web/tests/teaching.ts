// Practice, the program and variants.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { command, commandJson, download, file, press, textOf, texts, withPage } from "./browser";

async function handIn(page: Page, answers: string[]): Promise<string[]> {
  for (const [at, answer] of answers.entries()) await page.fill(`#answer-${at}`, answer);
  await press(page, "Check");
  await page.locator(".mark").first().waitFor();
  return texts(page, ".mark > b");
}

/** What the command answers to the task on the page. */
async function keys(page: Page): Promise<string[]> {
  const task = (await texts(page, ".practice [lang=ru]")).join("\n");
  const read = commandJson("exam", "--text", file("practice.txt", task)) as {
    answers: { answer: number[] }[];
  };
  return read.answers.map(({ answer }) => answer.join(" "));
}

test("practice refutes a wrong value, and remembers the first try at each task", () =>
  withPage({ view: "practice", variant: "1" }, async (page) => {
    const [first = "", ...others] = await keys(page);
    // One stone more than a start that loses in one lets the first player win at once.
    const wrong = String(Number(first) + 3);
    assert.deepEqual(await handIn(page, [wrong, ...others]), ["Wrong", "Right", "Right"]);
    assert.match(
      await textOf(page, ".mark.wrong"),
      new RegExp(`Petya wins there.*Petya: ${wrong} · \\d = \\d+ — a win`),
    );
    assert.deepEqual(await handIn(page, [first, ...others]), ["Right", "Right", "Right"]);
    assert.equal(await textOf(page, ".score"), "0 of 1");

    const before = await textOf(page, ".practice [lang=ru]");
    await page.reload();
    assert.equal(await textOf(page, ".practice [lang=ru]"), before);
    await press(page, "Two growing heaps");
    await page.getByText("две кучи").waitFor();
    const right = await keys(page);
    await handIn(page, right);
    await page.reload();
    assert.deepEqual(await texts(page, ".score"), ["0 of 1", "1 of 1"]);
    await press(page, "Show the solution");
    assert.deepEqual(await texts(page, ".answer"), right);
    await press(page, "Practise");
    await press(page, "Forget my results");
    assert.deepEqual(await texts(page, ".score"), []);
  }));

test("every kind of practice has a task", () =>
  withPage({ view: "practice" }, async (page) => {
    const seen = new Set<string>();
    for (const kind of await page.locator(".kinds button").all()) {
      await kind.click();
      assert.equal((await texts(page, ".practice label")).length, 3);
      seen.add((await textOf(page, ".practice > [lang=ru]")).replace(/\d+ (кам\S+|раза?)|\d+/g, ""));
    }
    assert.equal(seen.size, 6);
  }));

test("the solution and the program are the command's, and variants come as a sheet", () =>
  withPage({ view: "task" }, async (page) => {
    const task = ["exam", "--text", file("task.txt", await page.inputValue("#text"))];
    const written = command(...task, "--explain");
    const lines = await texts(page, ".lines p");
    assert.ok(lines.length > 15);
    for (const line of lines) assert.ok(written.includes(line), line);

    await press(page, "Python program");
    assert.equal(await textOf(page, "#for-class pre"), command(...task, "--python"));
    await press(page, "Variants");
    await page.selectOption("#count", "4");
    await texts(page, ".variant");
    const sheet = (await download(page, "Download the sheet")).bytes.toString();
    assert.equal(sheet.match(/<h2>Вариант/g)?.length, 4);
    assert.match(sheet, /<h2>Ответы/);
  }));
