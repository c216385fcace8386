// The editor, as a programmer uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { findExamples } from "../tools/examples";
import {
  command,
  commandJson,
  download,
  enter,
  file,
  openExample,
  paste,
  press,
  ROOT,
  solved,
  textOf,
  texts,
  withPage,
} from "./browser";

const EXAMPLES = findExamples(ROOT);

const COINS = `#[game(
    scored,
    params(row: &[i64] = &[10, 80, 90, 30]),
    start(Self { from: 0, to: row.len() }),
    moves(
        First if from < to => { gain(row[from]); from += 1; },
        Last if from < to => { to -= 1; gain(row[to]); },
    ),
)]
struct Coins { from: u32, to: u32 }`;

/** Whoever first throws a six wins, so the first player's chance is 6/11. */
const SIX = `#[game(
    start(Self { die: 0 }),
    moves(Throw(chance face in 1..=6) => die = face),
    ends(die == 6 => LastMoverWins),
)]
struct Six { die: u8 }`;

const STONES = `#[game(params(size: u8 = 9), start(Self { left: size }), moves(Take(k in 1..=3) if k <= left => left -= k))]
struct Stones { left: u8 }`;

function fileOf(name: string): string[] {
  const example = EXAMPLES.find((example) => example.name === name) ?? assert.fail(`no example ${name}`);
  return [example.file, "--game", name];
}

async function assertCounts(page: Page, ...flags: string[]): Promise<void> {
  const expected = commandJson("solve", ...flags) as Record<string, number>;
  for (const key of ["positions", "wins", "losses", "draws", "longest"]) {
    assert.equal(await textOf(page, `[data-key=${key}]`), expected[key]?.toLocaleString("en"), key);
  }
}

test("every example opens on a board, with its rules and with play still to come", () =>
  withPage({ view: "rust" }, async (page) => {
    assert.ok(EXAMPLES.length >= 22);
    for (const { name } of EXAMPLES) {
      await openExample(page, name);
      assert.deepEqual(await texts(page, ".problem"), [], name);
      assert.notEqual(await textOf(page, ".heading .faint"), "", `${name} has no rules in words`);
      assert.ok((await texts(page, ".cell")).length > 0, name);
      assert.deepEqual(await texts(page, ".ending"), [], name);
    }
  }));

test("the counts of examples are those that the command finds in their files", () =>
  withPage({ view: "rust" }, async (page) => {
    for (const name of ["Train", "Chomp", "CatAndMouse", "TicTacToe", "Wythoff"]) {
      await openExample(page, name);
      await assertCounts(page, ...fileOf(name));
    }
  }));

test("with other params, the train has the command's counts, moves and saved table", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "Train");
    await enter(page, '[name="set cars"]', "7");
    await enter(page, '[name="set schedule"]', 'b"00000001"');
    const flags = [...fileOf("Train"), "--set", "cars=7", "--set", 'schedule=b"00000001"'];
    await assertCounts(page, ...flags);

    const at = "1,4,2,true,Controller";
    await enter(page, "#at", at);
    const printed = command("solve", ...flags, "--at", at);
    assert.ok(printed.includes(`\n${await textOf(page, ".verdict .pill")} for Controller`), printed);
    const moves = [...printed.matchAll(/^ {2}(\w\S+) {2,}(.*)$/gm)].map((move) => move.slice(1).join());
    assert.equal((await texts(page, ".moves :is(th .position, .pill)")).join(), moves.join());

    const table = await download(page, "Download the table");
    command("solve", ...flags, "--save", file("train.fgt"));
    assert.deepEqual(table, { name: "train.fgt", bytes: readFileSync(file("train.fgt")) });
  }));

test("a mistake is underlined where it is, also after letters of several bytes", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(page, `// Ёлка 🎲\n${COINS.replace("gain(row[to])", "gain(rov[to])")}`);
    assert.match(await textOf(page, ".problem"), /^Line 8.*rov/);
    assert.equal(await textOf(page, ".cm-lintRange-error"), "rov");
    await paste(page, COINS);
    assert.deepEqual(await texts(page, ".cm-lintRange-error, .problem"), []);
  }));

test("a fault that only solving finds is underlined too", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(page, COINS.replace("to -= 1; gain(row[to]);", "gain(row[to]); to -= 1;"));
    assert.match(await textOf(page, ".problem"), /^Line 7/);
    assert.match(await textOf(page, ".cm-lintRange-error"), /\bto\b/);
  }));

test("a text may hold several games, of scores and of chance", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(page, `${COINS}\n${SIX}`);
    assert.equal(await textOf(page, ".verdict .pill"), "score 10");
    await page.getByRole("combobox", { name: "Game", exact: true }).selectOption("Six");
    assert.match(await textOf(page, ".verdict .pill"), /^chance of winning 0\.545454/);
    assert.deepEqual(await texts(page, ".moves small"), Array<string>(6).fill("16.7%"));

    await page.click(".choices button");
    const history = await texts(page, ".history li");
    assert.match(history[0] ?? "", /^YouThrow, drawing \d/);
    await page.reload();
    assert.deepEqual(await texts(page, ".history li"), history);
  }));

test("a game that splits has the command's Grundy values", () =>
  withPage({ view: "rust" }, async (page) => {
    await openExample(page, "Kayles");
    await enter(page, "#at", "11");
    const { grundy } = commandJson("grundy", "--octal", "0.77", "--up-to", "11") as { grundy: number[] };
    const value = (...rows: number[]) =>
      `Grundy value ${rows.reduce((sum, row) => sum ^ (grundy[row] ?? NaN), 0)}`;
    assert.equal(await textOf(page, ".verdict .pill"), value(11));
    const sums = (await texts(page, ".moves td:nth-child(2)")).map((rows) => rows.split(" + ").map(Number));
    assert.equal(sums.length, 21);
    assert.deepEqual(
      await texts(page, ".moves .pill"),
      sums.map((rows) => value(...rows)),
    );
  }));

test("a position or a param does not outlive its game, and the start is a click away", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(page, STONES);
    await enter(page, '[name="set size"]', "12");
    await enter(page, "#at", "5");
    await paste(page, STONES.replace("1..=3", "1..=2"));
    assert.deepEqual(await texts(page, ".cell"), ["5"]);
    await press(page, "Back to the start");
    assert.deepEqual(await texts(page, ".cell"), ["12"]);
    await enter(page, "#at", "5");
    await paste(page, STONES.replace("Stones", "Matches"));
    await page.locator('.cell[data-text="9"]').waitFor();
    assert.equal(await page.inputValue('[name="set size"]'), "");

    await paste(page, RUNAWAY);
    await page.getByRole("heading", { name: "Runaway" }).waitFor();
    assert.equal(await page.locator(".figures").count(), 0);
  }));

test("the value and moves are those of the match, with the best first", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(page, STONES);
    await enter(page, '[name="set size"]', "11");
    assert.equal((await texts(page, ".moves tbody th"))[0], "Take(3)★");
    await press(page, "Take(1)");
    assert.equal(await page.inputValue("#at"), "8");
    assert.match(await textOf(page, ".verdict"), /^loss in 4/);
  }));

test("an empty editor offers a template, the clauses are listed, and limits show their defaults", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(page, " ");
    await press(page, "Start from a template");
    assert.equal(await page.locator(".stone").count(), 10);
    const clauses = await textOf(page, ".clauses dt");
    for (const clause of ["moves(", "ends(", "show(", "solitaire"])
      assert.ok(clauses.includes(clause), clause);
    assert.match(await textOf(page, ".results > * .more"), /16,777,216.*12,000,000,000/);
  }));

const RUNAWAY = `#[game(
    start(Self { step: 0 }),
    moves(Next if (0..1000000000).all(|a| (0..1000000000).all(|b| a + b + step >= 0)) => step += 1),
)]
struct Runaway { step: u64 }`;

test("a runaway can be stopped, or meets its limit, and the text stays", () =>
  withPage({ view: "rust" }, async (page) => {
    await paste(page, RUNAWAY);
    await page.getByRole("progressbar").waitFor();
    await press(page, "Stop");
    assert.match(await textOf(page, "[role=alert]"), /^Stopped/);
    assert.equal(await page.locator(":focus").textContent(), "Solve again");
    await page.getByRole("button", { name: "Solve again" }).click();
    await page.getByRole("progressbar").waitFor();

    await page.getByText("Limits", { exact: true }).click();
    await enter(page, "[name=max-steps]", "1000000");
    assert.match(await textOf(page, ".problem"), /steps/);
    assert.equal((await texts(page, ".cm-line")).join("\n"), RUNAWAY);
  }));

test("a game too large for the tab gives a message, and the page goes on", () =>
  withPage({ view: "rust" }, async (page) => {
    const huge = `#[game(params(most: u32 = 1073000000), moves(Take if left > 0 => left -= 1))]
struct Huge { #[range(0..most)] left: u32 }`;
    await paste(page, huge);
    assert.match(await textOf(page, ".problem"), /memory|too large/);
    await enter(page, '[name="set most"]', "10");
    assert.equal(await textOf(page, "[data-key=positions]"), "10");
  }));

test("the deepest descriptions that the language allows are solved", () =>
  withPage({ view: "rust" }, async (page) => {
    const chain = `left${" + 0".repeat(1000)}`;
    const nest = `${"(".repeat(120)}left${")".repeat(120)}`;
    const blocks = `${"if left > 0 { ".repeat(100)}left${" } else { 0 }".repeat(100)}`;
    for (const [number, deep] of [chain, nest, blocks].entries()) {
      const code = `#[game(moves(Take if left > 0 => left = ${deep} - 1))] struct Deep { #[range(0..=${number + 3})] left: u32 }`;
      await paste(page, code);
      await solved(page);
      assert.deepEqual(await texts(page, ".problem"), []);
      await assertCounts(page, file("deep.rs", code));
    }
  }));
