/** How long a browser is given to begin a download. */
const DOWNLOAD_MS = 60_000;

/** Offers `contents` as a file called `name`. */
export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
