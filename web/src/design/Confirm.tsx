import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";

interface Props {
  question: string;
  yes: string;
  no: string;
  onAnswer: (confirmed: boolean) => void;
  children: ComponentChildren;
}

/** Asks before something that cannot be undone. The harmless answer has the focus, and Escape gives it. */
export function Confirm({ question, yes, no, onAnswer, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="dialog card"
      aria-labelledby={id}
      onClose={(event) => onAnswer(event.currentTarget.returnValue === "yes")}
    >
      <div class="stack">
        <h2 id={id}>{question}</h2>
        <p>{children}</p>
        <div class="row">
          <Button onClick={() => dialog.current?.close("no")}>{no}</Button>
          <Button kind="danger" onClick={() => dialog.current?.close("yes")}>
            {yes}
          </Button>
        </div>
      </div>
    </dialog>
  );
}
