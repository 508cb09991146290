import { useEffect, useRef } from "preact/hooks";
import { Button, Notice } from "../../design";
import { t } from "../../i18n";
import { AUDIO_NOTE, isComposing, useDraft } from "./draft";
import { MAX_UTTERANCE_CHARS, type Say } from "./protocol";
import { canListen } from "./speech";

interface Props {
  episode: string;
  speech: boolean;
  /** It is the participant's turn. They may write ahead when it is not. */
  ready: boolean;
  onSay: (say: Say) => void;
}

export function Composer({ episode, speech, ready, onSay }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const draft = useDraft(episode, MAX_UTTERANCE_CHARS, box);
  const { problem, listening, edit, listen } = draft;
  useEffect(() => box.current?.focus(), []);

  function send(event: Event) {
    event.preventDefault();
    const say = ready && draft.take();
    if (!say) return;
    onSay(say);
    box.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event)) send(event);
  }

  return (
    <form class="composer" onSubmit={send}>
      {problem && <Notice problem>{problem}</Notice>}
      <div class="composer-row">
        <textarea
          ref={box}
          rows={2}
          dir="auto"
          aria-label={t("Your message")}
          placeholder={listening ? t("Listening…") : t("Your message")}
          enterkeyhint="send"
          maxLength={MAX_UTTERANCE_CHARS}
          value={draft.text}
          onInput={(event) => edit(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {speech && canListen && <Button onClick={listen}>{listening ? t("Stop") : t("Speak")}</Button>}
        <Button type="submit" kind="primary" busy={!ready || !draft.text.trim()}>
          {t("Send")}
        </Button>
      </div>
      {draft.text.length >= MAX_UTTERANCE_CHARS && (
        <Notice>{t("A message cannot be longer than this.")}</Notice>
      )}
      {speech && canListen && <p class="composer-note">{AUDIO_NOTE}</p>}
    </form>
  );
}
