// On a phone, what a button changes is often off the screen.

/** The height of an element that must show, for a change in it to be noticed. */
const GLIMPSE = 160;

/** Scrolls to the element with this `id` once the page has been drawn, unless its top can be seen. */
export function reveal(id: string, { takesFocus = false } = {}): void {
  requestAnimationFrame(() => {
    const element = document.getElementById(id);
    if (!element) return;
    if (takesFocus) element.focus({ preventScroll: true });
    const { top } = element.getBoundingClientRect();
    if (top < 0 || top > innerHeight - GLIMPSE) element.scrollIntoView();
  });
}
