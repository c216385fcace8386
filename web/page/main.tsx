// The page: its header, and one of its two uses.

import { type FunctionComponent, render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Exam } from "./exam/Exam";
import { otherSection } from "./link";
import { Segments } from "./parts/controls";
import { StoreContext, useNewStore, useStore } from "./store";

const NOTICE_MS = 2500;

function Page() {
  const store = useNewStore();
  const { state, language, words } = store;
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.title = words.title;
  }, [language]);
  return (
    <StoreContext.Provider value={store}>
      <Header />
      {store.isLinkDamaged && (
        <p class="problem banner" role="alert">
          {words.damagedLink}
        </p>
      )}
      {state.view === "rust" ? <LateRust /> : <Exam />}
      <footer>
        <p>{words.privacy}</p>
        <details class="on-screen">
          <summary>{words.licences}</summary>
          <pre lang="en" tabIndex={0}>
            {LICENCES}
          </pre>
        </details>
      </footer>
    </StoreContext.Provider>
  );
}

/** The editor takes long to set up, which the exam need not wait for. */
function LateRust() {
  const [section, setSection] = useState<{ Rust: FunctionComponent }>();
  useEffect(() => void import("./rust/Rust").then(setSection), []);
  return section && <section.Rust />;
}

function Header() {
  const { state, set, open, language, words } = useStore();
  const examView = language === "ru" ? "task" : "rules";
  const isRust = state.view === "rust";
  const goTo = (section: string) => {
    if (isRust === (section === "rust")) return;
    open(otherSection(state, isRust ? examView : "rust"));
  };
  return (
    <header>
      <p class="brand">
        <span class="logo" aria-hidden="true" />
        <b>Foregone</b> <span class="tagline">{words.tagline}</span>
      </p>
      <nav>
        <Segments
          label={words.sections}
          options={{ exam: words.exam, rust: words.rust }}
          chosen={isRust ? "rust" : "exam"}
          onChoose={goTo}
        />
      </nav>
      <CopyLink />
      <Segments
        label={words.language}
        options={{ ru: "RU", en: "EN" }}
        chosen={language}
        onChoose={(lang) => set({ lang })}
      />
    </header>
  );
}

function CopyLink() {
  const { set, words } = useStore();
  const [notice, setNotice] = useState<string>();
  const [isLocalOnly, setLocalOnly] = useState(false);
  const copy = async () => {
    set({});
    setLocalOnly(location.protocol === "file:");
    try {
      await navigator.clipboard.writeText(location.href);
      setNotice(words.copied);
    } catch {
      setNotice(words.copyByHand);
    }
    setTimeout(setNotice, NOTICE_MS, undefined);
  };
  return (
    <>
      <button class="copy" aria-live="polite" onClick={() => void copy()}>
        {notice ?? words.copyLink}
      </button>
      {isLocalOnly && (
        <p class="note local-link row spread" role="status">
          <span>{words.localLink}</span>
          <button class="link" onClick={() => setLocalOnly(false)}>
            {words.close}
          </button>
        </p>
      )}
    </>
  );
}

render(<Page />, document.body);
