// What `tools/bundle.ts` puts into the page.

/** The script of `solver/worker.ts`. */
declare const WORKER: string;
/** The repository's games, by name. */
declare const EXAMPLES: { name: string; code: string }[];
/** From the manual, with code between backquotes. */
declare const CLAUSES: { form: string; meaning: string }[];
/** The licences of the page and of all that is bundled into it. */
declare const LICENCES: string;

declare module "*.txt" {
  const text: string;
  export default text;
}
