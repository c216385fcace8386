// Keeps the state, and the link in step with it.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fromLink, toLink } from "./link";
import type { Language, Text } from "./solver/protocol";
import type { State } from "./state";
import { WORDS, type Words } from "./words";

const TYPING_PAUSE_MS = 250;

export interface Store {
  /** What the fields show. */
  state: State;
  /** What is solved: the state as it was at the last pause in typing. */
  settled: State;
  isLinkDamaged: boolean;
  /** A change that more keys may follow. */
  type: (change: Partial<State>) => void;
  set: (change: Partial<State>) => void;
  /** A change that replaces the user's text, which the browser's Back then brings back. */
  open: (change: Partial<State>) => void;
  language: Language;
  words: Words;
  say: (text: Text) => string;
}

function browserLanguage(): Language {
  return navigator.language.toLowerCase().startsWith("ru") ? "ru" : "en";
}

function readLink() {
  const { state, isDamaged } = fromLink(location.hash);
  // Tasks are read only in Russian.
  state.view ||= (state.lang || browserLanguage()) === "ru" ? "task" : "rules";
  return { state, settled: state, isLinkDamaged: isDamaged };
}

export function useNewStore(): Store {
  const [current, setCurrent] = useState(readLink);
  const latest = useRef(current.state);
  const pause = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    addEventListener("popstate", () => {
      clearTimeout(pause.current);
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
  };
  const type = (change: Partial<State>) => {
    clearTimeout(pause.current);
    const state = (latest.current = { ...latest.current, ...change });
    setCurrent((before) => ({ ...before, state }));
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
