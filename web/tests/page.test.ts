// The page as a whole. It takes in the tests of its two uses, so that they share one browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromBase85, toBase85 } from "../page/solver/base85";
import { enter, PAGE, PHONE, overhang, paste, press, solved, textOf, texts, withPage } from "./browser";
import "./board";
import "./exam";
import "./rust";
import "./teaching";

test("the file is small, and its policy allows no connection", () => {
  const page = readFileSync(PAGE);
  assert.ok(page.length <= 3_000_000);
  const policy = /Content-Security-Policy" content="(.*?)"/.exec(page.toString())?.[1] ?? "";
  assert.match(policy, /^default-src 'none'/);
  assert.doesNotMatch(policy, /http|\*|'self'|'unsafe-|connect-src/);
});

test("the solver's bytes come back from their letters, whatever their number", () => {
  for (let length = 0; length < 9; length++) {
    const bytes = Uint8Array.from({ length }, (_, at) => (at < 4 ? 255 : 25 * at));
    assert.deepEqual(fromBase85(toBase85(bytes)), bytes);
  }
});

test("the language is the browser's until it is switched", () =>
  withPage(
    {},
    async (page) => {
      assert.match(await textOf(page, ".understood"), /Как поняты правила.*лежит куча/);
      await press(page, "EN");
      await page.reload();
      assert.match(await textOf(page, ".understood"), /The rules as understood.*One heap/);
      assert.equal(await page.getAttribute("html", "lang"), "en");
    },
    { locale: "ru-RU" },
  ));

test("a link holds the task, the position and the match, and Back undoes a sample", () =>
  withPage({ view: "task" }, async (page) => {
    const text = (await page.inputValue("#text")).replace("не меньше 46", "не менее 46");
    await enter(page, "#text", text);
    await enter(page, "#at", "11");
    await press(page, "Play");
    await press(page, "*2 → 22");
    const shown = await textOf(page, ".results");

    const other = await page.context().newPage();
    await other.goto(page.url());
    assert.equal(await textOf(other, ".results"), shown);
    await press(other, "Two heaps");
    await other.goBack();
    assert.equal(await other.inputValue("#text"), text);
  }));

test("a reload keeps the code and its params", () =>
  withPage({ view: "rust" }, async (page) => {
    const code =
      "#[game(params(most: u8 = 5), moves(Take if n > 0 => n -= 1))] struct Ёж { #[range(0..most)] n: u8 }";
    await paste(page, code);
    await enter(page, '[name="set most"]', "9");
    await page.reload();
    assert.equal(await textOf(page, ".cm-content"), code);
    assert.equal(await textOf(page, "[data-key=positions]"), "9");
  }));

test("a damaged link says so, and the page works", () =>
  withPage(
    { view: "task", text: "!!", lang: "constructor", choices: "-1", "max-steps": "many" },
    async (page) => {
      assert.match(await textOf(page, ".banner"), /could not be read/);
      assert.equal((await texts(page, ".answer")).length, 3);
    },
  ));

test("markup from a link or a paste stays text", () => {
  const markup = `<i class="injected">текст</i></textarea></script>`;
  return withPage({ view: "rules", at: markup }, async (page) => {
    const assertShownAsText = async (selector: string) => {
      assert.match(await textOf(page, selector), /<i class="injected">/);
      assert.equal(await page.locator(".injected").count(), 0);
    };
    await assertShownAsText("#position .problem");
    await enter(page, "[name=moves]", markup);
    await assertShownAsText(".problem");
    await press(page, "Paste a task");
    await enter(page, "#text", `Петя и Ваня играют в игру. Ходят ${markup} дважды.`);
    await assertShownAsText(".results");
    await press(page, "Games in Rust");
    await paste(page, `#[game(params(p: u8 = r#"${markup}"#), moves())] struct G { n: u8 }`);
    await assertShownAsText(".cm-content");
  });
});

test("no view is wider than a phone", async () => {
  const views: Record<string, string>[] = [
    { view: "task" },
    { view: "rules", moves: "+1 *2", end: ">=40", start: "K,S", "no-repeat": "own", play: "yes" },
    { view: "rust" },
  ];
  for (const view of views) {
    await withPage(
      view,
      async (page) => {
        await solved(page);
        assert.ok(await page.locator("#position .value, .board").first().isVisible());
        assert.equal(await overhang(page), 0);
      },
      { viewport: PHONE, locale: "ru" },
    );
  }
});

test("each section keeps its position and match, and Back goes to the one before", () =>
  withPage({ view: "rules", at: "11", play: "yes" }, async (page) => {
    await press(page, "*2 → 22");
    const history = await texts(page, ".history li");
    await press(page, "Games in Rust");
    await page.reload();
    await press(page, "Exam");
    assert.deepEqual(await texts(page, ".history li"), history);
    await page.goBack();
    await page.locator("main.rust").waitFor();
  }));

test("a reload in the middle of typing loses nothing", () =>
  withPage({ view: "rules" }, async (page) => {
    await solved(page);
    const reloaded = page.waitForEvent("load");
    await page.locator("[name=moves]").evaluate((field: HTMLInputElement) => {
      field.value = "+2 *3";
      field.dispatchEvent(new Event("input"));
      location.reload();
    });
    await reloaded;
    assert.equal(await page.inputValue("[name=moves]"), "+2 *3");
  }));

test("a link to a disk is said to work only here, and the licences can be read", () =>
  withPage({}, async (page) => {
    await press(page, "Copy link");
    assert.match(await textOf(page, ".local-link"), /only on this device/);
    const licences = await textOf(page, "footer pre");
    for (const owed of [
      /^Foregone, under MIT/,
      /preact/,
      /@codemirror\/view/,
      /serde_json/,
      /Marijn Haverbeke/,
    ]) {
      assert.match(licences, owed);
    }
  }));

test("a refusal names the page's own fields, and no flag, shell or file", () =>
  withPage(
    { view: "rules", moves: "+1 *2", end: ">=77", start: "7,S", "max-positions": "5" },
    async (page) => {
      const assertRefused = async (naming: RegExp) => {
        const refusal = await textOf(page, ".problem");
        assert.match(refusal, naming);
        assert.doesNotMatch(refusal, /--[a-z]|quot|shell|\.rs\b/i);
      };
      await assertRefused(/Limits/);
      await enter(page, "[name=max-positions]", "");
      await enter(page, "[name=range]", "S>>");
      await assertRefused(/^Range/);
      await enter(page, "[name=start]", "7,,");
      await assertRefused(/^Start/);
      await enter(page, "[name=goal]", "");
      await assertRefused(/./);
      await press(page, "Games in Rust");
      await paste(page, "struct Plain;");
      await assertRefused(/#\[game/);
      await paste(
        page,
        "#[game(runtime_only, params(most: u8), moves(Take if n > 0 => n -= 1))] struct G { #[range(0..most)] n: u8 }",
      );
      await assertRefused(/most/);
      await enter(page, '[name="set most"]', "many");
      await assertRefused(/^Params/);
      await enter(page, '[name="set most"]', "4");
      await enter(page, "#at", "1, 2");
      await assertRefused(/^Position/);
    },
  ));
