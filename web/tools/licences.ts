// The notices that the page owes: its own, and those of every library in its scripts and its solver.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface Library {
  name: string;
  folder: string;
}

const TARGET = "wasm32-unknown-unknown";

function scriptLibraries(root: string): Library[] {
  const lock = JSON.parse(readFileSync(join(root, "web/package-lock.json"), "utf8")) as {
    packages: Record<string, { dev?: boolean }>;
  };
  return Object.entries(lock.packages)
    .filter(([path, { dev }]) => path !== "" && !dev)
    .map(([path]) => ({ name: path.replace(/^.*node_modules\//, ""), folder: join(root, "web", path) }));
}

function solverLibraries(root: string): Library[] {
  const cargo = (line: string) =>
    execFileSync("cargo", [...line.split(" "), "--locked"], {
      cwd: root,
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });
  const linked = cargo(`tree -p foregone-web --target ${TARGET} -e normal,no-proc-macro --prefix none`);
  const { packages } = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`)) as {
    packages: { name: string; version: string; source: string | null; manifest_path: string }[];
  };
  return packages
    .filter(({ name, version, source }) => source !== null && linked.includes(`\n${name} v${version}`))
    .map(({ name, manifest_path }) => ({ name, folder: dirname(manifest_path) }));
}

/** Of the licences to choose from the page takes MIT. One for data, such as Unicode's, holds besides. */
function noticeOf({ name, folder }: Library): string {
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  const chosen = files.some((file) => /mit/i.test(file))
    ? files.filter((file) => /mit|unicode/i.test(file))
    : files;
  if (chosen.length === 0) throw new Error(`${name} comes with no licence`);
  return chosen.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n");
}

export function licences(root: string): string {
  const users = new Map<string, string[]>();
  for (const library of [...scriptLibraries(root), ...solverLibraries(root)]) {
    const notice = noticeOf(library).replaceAll("\r\n", "\n");
    users.set(notice, [...(users.get(notice) ?? []), library.name]);
  }
  const sections = [
    `Foregone, under MIT or Apache 2.0 at your option\n\n${noticeOf({ name: "Foregone", folder: root })}`,
    "Rust's standard library, by The Rust Project Contributors, under MIT or Apache 2.0",
    ...[...users].map(([notice, names]) => `${names.join(", ")}\n\n${notice}`),
  ];
  return sections.join(`\n\n${"-".repeat(40)}\n\n`);
}
