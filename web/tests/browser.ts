// Opens the built page in a browser, and runs the command to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, firefox, type Page } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
export const PAGE = join(ROOT, "target/web/foregone.html");
export const PHONE = { width: 360, height: 740 };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

function setting(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set; run web/test`);
}

function launch(): Promise<Browser> {
  // That channel drives an ordinary Firefox, by WebDriver BiDi. Playwright 1.65 sends it a command that Firefox ESR lacks.
  return setting("ENGINE") === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: setting("FIREFOX") })
    : chromium.launch({ executablePath: setting("CHROMIUM"), args: ["--disable-gpu", "--disable-quic"] });
}

const scratch = mkdtempSync(join(tmpdir(), "foregone-web-"));
let browser: Promise<Browser> | undefined;
after(async () => {
  await (await browser)?.close();
  rmSync(scratch, { recursive: true });
});

/**
 * Gives `use` the page, opened from the disk at a link with these `params`. Whatever it does, the page must ask
 * the network for nothing, throw nothing and break none of its own policy.
 */
export async function withPage(
  params: Record<string, string>,
  use: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): Promise<void> {
  browser ??= launch();
  const context = await (await browser).newContext({ locale: "en-GB", offline: true, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const address = pathToFileURL(PAGE).href;
  const faults: string[] = [];
  context.on("request", (request) => {
    if (request.url() !== address && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => faults.push(message.text()));
  try {
    const page = await context.newPage();
    await page.goto(`${address}#${new URLSearchParams(params).toString()}`);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Waits until nothing is being solved. */
export async function solved(page: Page): Promise<void> {
  await page.locator("main").waitFor();
  await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
}

/** Makes an `edit`, and waits for the pause after which the page takes that into its link. */
async function settle(page: Page, edit: () => Promise<void>): Promise<void> {
  const before = await page.evaluate(() => location.hash);
  await edit();
  await page.waitForFunction((before) => location.hash !== before, before);
}

export function enter(page: Page, field: string, text: string): Promise<void> {
  return settle(page, () => page.fill(field, text));
}

/** Pastes `code` over all that the editor holds. */
export function paste(page: Page, code: string): Promise<void> {
  return settle(page, async () => {
    const editor = page.locator(".cm-content");
    await editor.press("ControlOrMeta+a");
    await editor.evaluate((editor, code) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", code);
      // Firefox empties the data of a `ClipboardEvent` that a script has made.
      editor.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    }, code);
  });
}

export async function openExample(page: Page, name: string): Promise<void> {
  await page.click(`[data-example=${name}]`);
  await page.locator(`[data-example=${name}][aria-pressed=true]`).waitFor();
  await solved(page);
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).first().click();
  await solved(page);
}

/** The file that pressing `name` offers. It is caught in the page, since Firefox tells of no download. */
export async function download(page: Page, name: string): Promise<{ name: string; bytes: Buffer }> {
  const caught = await page.evaluateHandle(() => {
    const file = { name: "", blob: new Blob() };
    URL.createObjectURL = (blob) => {
      file.blob = blob as Blob;
      return "blob:caught";
    };
    HTMLAnchorElement.prototype.click = function () {
      file.name = this.download;
    };
    return file;
  });
  await press(page, name);
  await page.waitForFunction((file) => file.name !== "", caught);
  const bytes = await caught.evaluate(async ({ blob }) => [...new Uint8Array(await blob.arrayBuffer())]);
  return { name: await caught.evaluate((file) => file.name), bytes: Buffer.from(bytes) };
}

/** By how many pixels the page is wider than its window. */
export function overhang(page: Page): Promise<number> {
  return page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
}

/** The text of each element that `selector` finds, once nothing is being solved. */
export async function texts(page: Page, selector: string): Promise<string[]> {
  await solved(page);
  return page.locator(selector).allTextContents();
}

export async function textOf(page: Page, selector: string): Promise<string> {
  return (await texts(page, selector)).join("\n");
}

/** A path for a file of the test's own, with `contents` if there are any. */
export function file(name: string, contents?: string): string {
  const path = join(scratch, name);
  if (contents !== undefined) writeFileSync(path, contents);
  return path;
}

export function command(...words: string[]): string {
  return execFileSync(setting("FOREGONE"), [...words, "--lang", "en"], { encoding: "utf8", stdio: "pipe" });
}

export function commandJson(...words: string[]): unknown {
  return JSON.parse(command(...words, "--format", "json"));
}
