// CodeMirror, set up for a description.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { rust } from "@codemirror/lang-rust";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** Marks a change that the user did not type. */
const fromOutside = Annotation.define<boolean>();

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.self], color: "var(--keyword)" },
  { tag: [tags.number, tags.bool, tags.string, tags.character], color: "var(--literal)" },
  { tag: [tags.typeName, tags.className], color: "var(--accent)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)", padding: "8px 0" },
  ".cm-gutters": { background: "var(--page)", color: "var(--faint)", border: "none" },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--edge)", maxWidth: "min(36rem, 90vw)" },
  ".cm-lintRange-error": {
    background: "var(--error-wash)",
    textDecoration: "underline wavy var(--error)",
    textDecorationSkipInk: "none",
  },
  ".cm-lintPoint:after": { borderBottomColor: "var(--error)" },
});

export class Editor {
  readonly #view: EditorView;
  readonly #label = new Compartment();

  constructor(host: HTMLElement, onType: (code: string) => void) {
    const listener = EditorView.updateListener.of(({ transactions, state }) => {
      const isTyped = transactions.some((change) => change.docChanged && !change.annotation(fromOutside));
      if (isTyped) onType(state.doc.toString());
    });
    this.#view = new EditorView({
      // In a shadow root CodeMirror adds its styles with no <style>, which the page's policy would refuse.
      parent: host.attachShadow({ mode: "open" }),
      extensions: [
        [lineNumbers(), history(), bracketMatching(), indentOnInput(), indentUnit.of("    ")],
        // Tab is left to move the focus.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        [rust(), EditorView.lineWrapping, syntaxHighlighting(colours), theme, this.#label.of([]), listener],
      ],
    });
  }

  setCode(code: string): void {
    const { doc } = this.#view.state;
    if (code === doc.toString()) return;
    const changes = { from: 0, to: doc.length, insert: code };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, annotations: fromOutside.of(true) });
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  setLabel(label: string): void {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label });
    this.#view.dispatch({ effects: this.#label.reconfigure(attributes) });
  }

  underline(mistakes: Diagnostic[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, mistakes));
  }

  goTo(offset: number): void {
    const anchor = Math.min(offset, this.#view.state.doc.length);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}
