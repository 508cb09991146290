import "./talk.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../../design";
import { fromServer, rich, t } from "../../../i18n";
import { AUDIO_NOTE, isComposing, useDraft } from "../../dialog/draft";
import type { Say } from "../../dialog/protocol";
import { canListen } from "../../dialog/speech";
import { leaveFocus } from "../Controls";
import { isLetter } from "../keys";
import { MAX_UTTERANCE_CHARS } from "../protocol";
import type { Session } from "../session";

function useTalkKey(enter: () => void) {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!isLetter(event, "t") || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest("dialog[open], input, textarea")) return;
      event.preventDefault();
      enter();
    }
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

/** The box keeps the keys after sending, or the letters of a second message would walk the player. */
export function Talk({ session, episode }: { session: Session; episode: string }) {
  const box = useRef<HTMLInputElement>(null);
  const draft = useDraft(episode, MAX_UTTERANCE_CHARS, box);
  const [sent, setSent] = useState<Say | null>(null);
  const [refusal, setRefusal] = useState("");
  const over = session.status === "ended" || session.status === "replaced";
  const underWay = session.connection.undelivered.length > 0;
  useTalkKey(() => box.current?.focus());
  useLayoutEffect(
    () =>
      session.subscribe((cue) => {
        if (cue?.kind !== "unsaid") return;
        if (sent && !draft.text) draft.change(sent);
        setRefusal(fromServer(cue.text));
      }),
    [session, sent, draft.text],
  );

  function send(event: Event) {
    event.preventDefault();
    const say = underWay ? null : draft.take();
    if (!say) return;
    session.connection.deliver(say);
    setSent(say);
    setRefusal("");
    // A keyboard on the screen would hide the answer.
    if (matchMedia("(pointer: coarse)").matches) box.current?.blur();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const { key, code } = event;
    const moves = key.startsWith("Arrow") && !draft.text;
    if (key === "Enter") send(event);
    if (key === "Escape" || moves) box.current?.blur();
    if (moves) window.dispatchEvent(new KeyboardEvent("keydown", { key, code }));
  }

  const full = draft.text.length >= MAX_UTTERANCE_CHARS && t("A message cannot be longer than this.");
  const problem = draft.problem || full || refusal;
  return (
    <form class="talk" onSubmit={(event) => event.preventDefault()}>
      <div class="talk-row">
        <input
          ref={box}
          dir="auto"
          autocomplete="off"
          aria-label={t("Message to your guide")}
          aria-keyshortcuts="T"
          placeholder={draft.listening ? t("Listening…") : t("Ask your guide…")}
          enterkeyhint="send"
          maxLength={MAX_UTTERANCE_CHARS}
          disabled={over}
          value={draft.text}
          onInput={(event) => draft.edit(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {canListen && (
          <Button disabled={over} title={AUDIO_NOTE} onMouseDown={leaveFocus} onClick={draft.listen}>
            {draft.listening ? t("Stop") : t("Speak")}
          </Button>
        )}
        <Button
          kind="primary"
          disabled={over}
          busy={underWay || !draft.text.trim()}
          onMouseDown={leaveFocus}
          onClick={send}
        >
          {t("Send")}
        </Button>
      </div>
      <div class="talk-notes soft">
        <p role="status" class={problem ? "talk-problem" : undefined}>
          {problem ||
            (sent && !draft.listening ? (
              <span class="talk-sent">
                {underWay ? t("Sending") : t("You said")}: <bdi>{sent.text}</bdi>
              </span>
            ) : canListen ? (
              AUDIO_NOTE
            ) : (
              t("You can write to your guide at any time.")
            ))}
        </p>
        <p class="talk-enter for-keyboard">
          {rich("Press <key>T</key> to talk", { key: (key) => <kbd>{key}</kbd> })}
        </p>
        <p class="talk-leave for-keyboard">
          {rich("<key>Enter</key> sends, <key>Esc</key> lets you move", { key: (key) => <kbd>{key}</kbd> })}
        </p>
      </div>
    </form>
  );
}
