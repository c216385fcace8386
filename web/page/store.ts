// Keeps the state, and the link in step with it.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fromLink, toLink } from "./link";
import type { Language, Text } from "./solver/protocol";
import type { State } from "./state";
import { WORDS, type Words } from "./words";

const TYPING_PAUSE_MS = 250;
const DRAFT = "foregone-draft";

export interface Store {
  /** What the fields show. */
  state: State;
  /** What is solved: the state as it was at the last pause in typing. */
  settled: State;
  isLinkDamaged: boolean;
  /** A change that more keys may follow. */
  type: (change: Partial<State>) => void;
  set: (change: Partial<State>) => void;
  /** A change of view, or one that replaces the user's text. The browser's Back undoes it. */
  open: (change: Partial<State>) => void;
  language: Language;
  words: Words;
  say: (text: Text) => string;
}

function browserLanguage(): Language {
  return navigator.language.toLowerCase().startsWith("ru") ? "ru" : "en";
}

/**
 * Browsers limit how often a link may change, so what is typed reaches it only after a pause. Until then it is kept in
 * the tab's storage, where a reload finds it. Without storage, it is only the last moment of typing that can be lost.
 */
function keepDraft(state: State | null): void {
  try {
    if (state) sessionStorage.setItem(DRAFT, JSON.stringify({ over: location.hash, link: toLink(state) }));
    else sessionStorage.removeItem(DRAFT);
  } catch {
    // Storage is denied or full.
  }
}

function restoreDraft(): void {
  try {
    const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}") as { over?: string; link?: string };
    if (draft.over === location.hash) history.replaceState(null, "", draft.link);
  } catch {
    // Storage is denied.
  }
  keepDraft(null);
}

function readLink() {
  const { state, isDamaged } = fromLink(location.hash);
  // Tasks are read only in Russian.
  state.view ||= (state.lang || browserLanguage()) === "ru" ? "task" : "rules";
  return { state, settled: state, isLinkDamaged: isDamaged };
}

export function useNewStore(): Store {
  const [current, setCurrent] = useState(() => {
    restoreDraft();
    return readLink();
  });
  const latest = useRef(current.state);
  const pause = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    addEventListener("popstate", () => {
      clearTimeout(pause.current);
      keepDraft(null);
      const read = readLink();
      latest.current = read.state;
      setCurrent(read);
    });
  }, []);

  const set = (change: Partial<State>) => {
    clearTimeout(pause.current);
    const state = (latest.current = { ...latest.current, ...change });
    setCurrent({ state, settled: state, isLinkDamaged: false });
    history.replaceState(null, "", toLink(state));
    keepDraft(null);
  };
  const type = (change: Partial<State>) => {
    clearTimeout(pause.current);
    const state = (latest.current = { ...latest.current, ...change });
    setCurrent((before) => ({ ...before, state }));
    keepDraft(state);
    pause.current = window.setTimeout(set, TYPING_PAUSE_MS, {});
  };
  const open = (change: Partial<State>) => {
    set({});
    history.pushState(null, "");
    set(change);
  };
  const language = (current.state.lang || browserLanguage()) as Language;
  return { ...current, type, set, open, language, words: WORDS[language], say: (text) => text[language] };
}

export const StoreContext = createContext<Store | null>(null);

export function useStore(): Store {
  const store = useContext(StoreContext);
  if (!store) throw new Error("the component is outside the page");
  return store;
}
