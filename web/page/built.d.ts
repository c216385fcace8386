// What `tools/bundle.ts` puts into the page.

/** The script of `solver/worker.ts`. */
declare const WORKER: string;
/** The repository's games, by name. */
declare const EXAMPLES: { name: string; code: string }[];

declare module "*.txt" {
  const text: string;
  export default text;
}
