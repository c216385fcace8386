// The board, as someone who has read nothing plays on it.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import {
  enter,
  openExample,
  overhang,
  paste,
  PHONE,
  press,
  solved,
  textOf,
  texts,
  withPage,
} from "./browser";

function cell(page: Page, row: number, column: number): Locator {
  return page.locator(`.stage [data-place="0.${row}.${column}"]`);
}

async function click(page: Page, row: number, column: number): Promise<void> {
  await cell(page, row, column).click();
  await solved(page);
}

/** What the cells that `selector` finds hold, with a dot for a blank. */
async function held(page: Page, selector = ".cell"): Promise<string[]> {
  await solved(page);
  const cells = page.locator(`.stage ${selector}`);
  return cells.evaluateAll((cells) =>
    cells.map(({ dataset }) => (dataset.text === "" ? "." : (dataset.text ?? ""))),
  );
}

/** Clicks the first cell that `selector` finds, until play is over, and gives the result. */
async function playOut(page: Page, selector: string): Promise<string> {
  while ((await texts(page, ".ending")).length === 0) await page.locator(selector).first().click();
  return textOf(page, ".ending p");
}

test("a newcomer plays Connect Four, which is searched, to its end, and a reload keeps the computer's moves", () =>
  withPage({}, async (page) => {
    await press(page, "Games in Rust");
    await page.locator(".rack .handle").first().waitFor();
    await click(page, 0, 0);
    assert.match(await textOf(page, ".status"), /Computer: Drop.*not proved/);
    const board = await held(page);
    assert.equal(board.length, 42);
    assert.equal(board[35], "X");
    await page.reload();
    await page.locator(".rack .handle").first().waitFor();
    assert.deepEqual(await held(page), board);
    assert.match(await playOut(page, ".cell.handle"), /^The computer wins\. [4-7] in a line/);
    await enter(page, "#at", "7, 896");
    await press(page, "Prove its value by search");
    assert.match(await textOf(page, ".verdict"), /^win in 1 ply/);
  }));

test("hints give each column its value, and the end names the line and the slip", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "ConnectFour");
    await click(page, 0, 0);
    assert.equal(await cell(page, 3, 0).getAttribute("data-text"), "X");
    assert.deepEqual(await held(page, ".last"), ["O"]);
    await page.getByLabel("Hints").check();
    assert.equal((await texts(page, ".badge")).length, 4);
    // The move that loses soonest, or else the first.
    while ((await texts(page, ".ending")).length === 0) {
      const badges = await texts(page, ".badge");
      const losses = badges.filter((badge) => badge.includes("−")).sort();
      await page
        .locator(".cell:has(.badge)")
        .nth(Math.max(0, badges.indexOf(losses[0] ?? "")))
        .click();
    }
    assert.match(await textOf(page, ".ending"), /^The computer wins\. 4 in a line\..*threw the draw away/);
    assert.deepEqual(await held(page, ".won"), ["O", "O", "O", "O"]);
    await press(page, "Play again");
    assert.equal((await held(page)).join(""), ".".repeat(16));
  }));

test("Kalah stays the user's way round, and following the hints ends with the lead that they promised", () =>
  withPage(
    { view: "rust" },
    async (page) => {
      await page.click("[data-example=Kalah]");
      await page.locator('[name="set holes"]').waitFor();
      await enter(page, '[name="set holes"]', "3");
      await enter(page, '[name="set seeds"]', "3");
      await click(page, 1, 0);
      // The last seed is in the store, so the turn stays.
      assert.deepEqual(await held(page), ["3", "3", "3", "0", "4", "4"]);
      assert.deepEqual(await texts(page, ".store .count"), ["0", "1"]);
      await press(page, "Undo");
      await page.getByLabel("Hints").check();
      // Kalah with three holes of three seeds is won by 2 (Irving, Donkers and Uiterwijk, 2000).
      assert.ok((await texts(page, ".badge")).includes("★+2"));
      const result = await playOut(page, '.cell:has(.badge:has-text("★"))');
      assert.match(result, /^You win by 2\. One row is empty.*You end with 10, and the computer with 8\./);
      assert.equal(await overhang(page), 0);
    },
    { viewport: PHONE },
  ));

test("tic-tac-toe is played by keyboard, and the computer does not lose", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "TicTacToe");
    await page.locator('.cell[tabindex="0"]').focus();
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    assert.equal((await held(page))[4], "X");
    assert.match((await page.locator(":focus").getAttribute("aria-label")) ?? "", /^Row 2, column 2: X/);
    assert.match(
      await playOut(page, ".cell.handle"),
      /^(The computer wins\. 3 in a line|A draw\. No move is left)/,
    );
  }));

test("a click means the bite with its corner there, and a car takes two", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "Chomp");
    await click(page, 1, 2);
    assert.equal((await texts(page, ".history li"))[0], "YouBite(2, 2)");
    await openExample(page, "RushHour");
    await click(page, 0, 1);
    assert.deepEqual(await held(page, ".next"), [".", ".", "."]);
    await click(page, 0, 3);
    assert.equal((await held(page)).slice(0, 6).join(""), "..BB.C");
    // A move that turns pieces is made where its own is put.
    await openExample(page, "Othello");
    await click(page, 2, 3);
    assert.deepEqual(new Set(await held(page, ".handle")), new Set(["."]));
  }));

test("a board that is drawn as the mover sees it does not flip, and a list settles what cells cannot", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(
      page,
      `#[game(
        start(Self { mine: [3, 5], theirs: [2, 4] }),
        moves(Take(heap in 0..2, count in 1..=mine[heap]) => { mine[heap] -= count; (mine, theirs) = (theirs, mine); }),
      )] struct Own { mine: [u8; 2], theirs: [u8; 2] }`,
    );
    await click(page, 0, 0);
    assert.deepEqual(await texts(page, ".choices b"), ["Take(0, 1)", "Take(0, 2)", "Take(0, 3)"]);
    await press(page, "Take(0, 1)");
    assert.deepEqual((await held(page)).slice(0, 2), ["2", "5"]);
    assert.equal((await held(page, '.last[data-place^="1."]')).length, 1);
    assert.deepEqual(await held(page, '.last[data-place^="0."]'), []);
  }));

test("the end names the one rule that fits the result, and pins that stand in a row stay pins", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "Train");
    const result = await playOut(page, ".choices button");
    assert.match(result, /^The computer wins\. By the rule [^.]*Controller\)\./);
    assert.doesNotMatch(result, /Stowaway/);
    await openExample(page, "Kayles");
    assert.equal(await page.locator(".pin").count(), 12);
  }));

test("Kayles is played on its pins, which stay in their places, and the hints win it", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "Kayles");
    await click(page, 0, 4);
    await click(page, 0, 5);
    const row = await held(page);
    assert.equal(row.length, 12);
    assert.deepEqual(row.slice(4, 6), [".", "."]);
    // The values of 4 and 6 pins are 1 and 3, so that move has lost.
    assert.match(
      await playOut(page, ".choices button, .table:not(:has(.choices)) .handle"),
      /^The computer wins.*threw the win away/,
    );
    await press(page, "Play again");
    await page.getByLabel("Hints").check();
    const best = '.choices button:has(.best), .table:not(:has(.choices)) .cell:has(.badge:has-text("★"))';
    assert.match(await playOut(page, best), /^You win\./);
  }));

test("a cube of Quixo is picked up, and then put in", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "SmallQuixo");
    await click(page, 0, 1);
    assert.equal((await held(page, ".next")).length, 3);
    await click(page, 2, 1);
    assert.equal((await texts(page, ".history li"))[0], "YouFromBottom(0, 1)");
  }));

test("a double click plays one move", () =>
  withPage({ view: "rules", at: "1", play: "yes" }, async (page) => {
    for (const detail of [1, 2]) {
      await solved(page);
      // However long the computer takes, the second click comes just after the first.
      await page
        .locator(".choices button")
        .first()
        .evaluate((button, detail) => {
          const click = new MouseEvent("click", { detail });
          button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: 100 * detail }));
        }, detail);
    }
    assert.equal((await texts(page, ".history .first")).length, 1);
  }));
