import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Notice } from "../design";
import { MAX_UTTERANCE_CHARS, type Say } from "../protocol/dialog";
import { recall, remember } from "../storage";
import { canListen, useListening } from "./speech";

type Draft = Omit<Say, "type">;

/** Safari ends a composition before it reports the Enter that did so, and only this code tells. */
const IME_KEY_CODE = 229;
const EMPTY: Draft = { text: "" };

interface Props {
  episode: string;
  speech: boolean;
  /** It is the participant's turn. They may write ahead when it is not. */
  ready: boolean;
  onSay: (say: Say) => void;
}

export function Composer({ episode, speech, ready, onSay }: Props) {
  const name = `draft:${episode}`;
  const box = useRef<HTMLTextAreaElement>(null);
  const typed = useRef("");
  const [draft, setDraft] = useState(() => recall<Draft>(name, "sessionStorage") ?? EMPTY);
  const [problem, setProblem] = useState("");
  const { listening, toggle, cancel } = useListening(({ text, confidence }) => {
    const whole = `${typed.current} ${text}`.trim().slice(0, MAX_UTTERANCE_CHARS);
    change({ text: whole, spoken: true, confidence: typed.current ? undefined : confidence });
    box.current?.focus();
  }, setProblem);
  useEffect(() => {
    box.current?.focus();
    return () => remember(name, null, "sessionStorage");
  }, []);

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

  function send(event: Event) {
    event.preventDefault();
    // Half of a surrogate pair, which the length limit can leave, is not valid in a frame.
    const text = draft.text.replace(/\p{Surrogate}/gu, "").trim();
    if (!ready || !text) return;
    cancel();
    onSay({ type: "say", ...draft, text });
    change(EMPTY);
    box.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const composing = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (event.key === "Enter" && !event.shiftKey && !composing) send(event);
  }

  return (
    <form class="composer" onSubmit={send}>
      {problem && <Notice problem>{problem}</Notice>}
      <div class="composer-row">
        <textarea
          ref={box}
          rows={2}
          dir="auto"
          aria-label="Your message"
          placeholder={listening ? "Listening…" : "Your message"}
          enterkeyhint="send"
          maxLength={MAX_UTTERANCE_CHARS}
          value={draft.text}
          onInput={(event) => edit(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {speech && canListen && <Button onClick={listen}>{listening ? "Stop" : "Speak"}</Button>}
        <Button type="submit" kind="primary" busy={!ready || !draft.text.trim()}>
          Send
        </Button>
      </div>
      {draft.text.length >= MAX_UTTERANCE_CHARS && <Notice>A message cannot be longer than this.</Notice>}
      {speech && canListen && (
        <p class="composer-note">
          If you speak, your browser may send the audio to its maker. We get only text.
        </p>
      )}
    </form>
  );
}
