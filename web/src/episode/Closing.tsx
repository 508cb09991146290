import "./episode.css";
import { useEffect, useRef } from "preact/hooks";
import { Button, Notice } from "../design";
import { t } from "../i18n";
import { asSentence, type Ending, VERDICTS } from "./outcomes";

interface Props {
  outcome: Ending;
  /** Replaces the usual one. */
  title?: string | undefined;
  onFinished: () => void;
}

/** Says how an episode ended, below what the participant last saw of it. */
export function Closing({ outcome, title = VERDICTS[outcome].title, onFinished }: Props) {
  const { text, problem } = VERDICTS[outcome];
  const box = useRef<HTMLDivElement>(null);
  // Not the button, or an Enter meant for the next message would skip the partner's last words.
  useEffect(() => box.current?.focus(), []);
  return (
    <div class="closing" ref={box} tabIndex={-1}>
      <Notice problem={problem}>
        <strong>{asSentence(title)}</strong> {text}
      </Notice>
      <Button kind="primary" onClick={onFinished}>
        {t("Continue")}
      </Button>
    </div>
  );
}
