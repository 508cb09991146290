/** A message that is being typed or spoken. It outlives a reload of the tab. */

import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n";
import { recall, remember } from "../../storage";
import type { Say } from "./protocol";
import { useListening } from "./speech";

type Draft = Omit<Say, "type">;

/** Safari ends a composition before it reports the Enter that did so, and only this code tells. */
const IME_KEY_CODE = 229;
const EMPTY: Draft = { text: "" };

export const AUDIO_NOTE = t("If you speak, your browser may send the audio to its maker. We get only text.");

/** The key belongs to an input method, such as one for Japanese. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === IME_KEY_CODE;

export function useDraft(episode: string, mostChars: number, box: RefObject<HTMLElement | null>) {
  const name = `draft:${episode}`;
  const typed = useRef("");
  const [draft, setDraft] = useState(() => recall<Draft>(name, "sessionStorage") ?? EMPTY);
  const [problem, setProblem] = useState("");
  const { listening, toggle, cancel } = useListening(({ text, confidence }) => {
    const whole = `${typed.current} ${text}`.trim().slice(0, mostChars);
    change({ text: whole, spoken: true, confidence: typed.current ? undefined : confidence });
    box.current?.focus();
  }, setProblem);
  useEffect(() => () => remember(name, null, "sessionStorage"), []);

  function change(next: Draft) {
    setDraft(next);
    setProblem("");
    remember(name, next, "sessionStorage");
  }

  function edit(text: string) {
    cancel();
    // The recogniser's confidence was in other words than these.
    change({ text, spoken: text && draft.spoken ? true : undefined });
  }

  function listen() {
    if (!listening) typed.current = draft.text.trim();
    setProblem("");
    toggle();
  }

  /** Empties the draft and gives it as a command, unless it is blank. */
  function take(): Say | null {
    // Half of a surrogate pair, which the length limit can leave, is not valid in a frame.
    const text = draft.text.replace(/\p{Surrogate}/gu, "").trim();
    if (!text) return null;
    cancel();
    change(EMPTY);
    return { type: "say", ...draft, text };
  }

  return { text: draft.text, problem, listening, change, edit, listen, take };
}
