// The last step of `web/build`: puts the solver, the scripts and the styles into one file.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions } from "esbuild";
import { toBase85 } from "../page/solver/base85";
import { findExamples } from "./examples";
import { licences } from "./licences";

const MAX_BYTES = 3_000_000;
const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><path d='M0 0h2v2H0z' fill='#7fb8e8'/><path d='M2 0v2H0z' fill='#c05400'/></svg>";

const root = join(import.meta.dirname, "../..");

async function bundled(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(root, "web/page", entry)],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome111", "firefox121", "safari16.4"],
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** The rows of the tables in the manual's section on clauses. */
function clauses(): { form: string; meaning: string }[] {
  const manual = readFileSync(join(root, "core/src/game.md"), "utf8");
  const section = /^# Clauses$([^]*?)^# /m.exec(manual)?.[1] ?? "";
  const plain = (cell = "") => cell.replaceAll("\\|", "|").replace(/\[([^\]]*`)\](\([^)]*\))?/g, "$1");
  return [...section.matchAll(/^\| (`.*?) \| (.*) \|$/gm)].map(([, form, meaning]) => ({
    form: plain(form),
    meaning: plain(meaning),
  }));
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const wasm = readFileSync(join(root, "target/web/solver/solver_bg.wasm"));
const examples = findExamples(root).map(({ name, code }) => ({ name, code }));
const style = await bundled("styles/all.css");
const script = await bundled("main.tsx", {
  define: {
    WORKER: JSON.stringify(await bundled("solver/worker.ts")),
    EXAMPLES: JSON.stringify(examples),
    CLAUSES: JSON.stringify(clauses()),
    LICENCES: JSON.stringify(licences(root)),
  },
});
const policy = [
  "default-src 'none'",
  `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
  `style-src ${hashOf(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Foregone</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. <span lang="ru">Этой странице нужен JavaScript.</span></noscript>
<script id="solver" type="application/gzip">${toBase85(gzipSync(wasm, { level: 9 }))}</script>
<script>${script}</script>
</body>
</html>
`;

const bytes = Buffer.byteLength(page);
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, over the limit of ${MAX_BYTES}`);
writeFileSync(join(root, "target/web/foregone.html"), page);
console.log(`target/web/foregone.html: ${bytes} bytes, ${examples.length} examples`);
