import { useEffect, useRef } from "preact/hooks";
import { Button, Notice } from "../../../design";
import { t } from "../../../i18n";
import { useDraft } from "../../dialog/draft";
import type { Pointers } from "../protocol";
import { MAX_INSTRUCTION_CHARS } from "./protocol";
import type { Game } from "./shift";
import { nameOf } from "./words";

interface Props {
  game: Game;
  /** They go with the next instruction. */
  pointers: Pointers;
  onPointers: (pointers: Pointers) => void;
  onSend: (text: string) => void;
}

export function Composer({ game: { opening, refusal }, pointers, onPointers, onSend }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const draft = useDraft(`giver:${opening.episode}`, MAX_INSTRUCTION_CHARS, box);
  const { arrow, highlight } = pointers;
  // After pointing, the giver can go straight on typing.
  useEffect(() => box.current?.focus({ preventScroll: true }), [pointers]);

  function send(event: Event) {
    event.preventDefault();
    const said = draft.take();
    if (said) onSend(said.text);
    box.current?.focus();
  }

  const chip = (label: string, without: Pointers) => (
    <Button
      class="desk-chip"
      aria-label={t("Remove: {label}", { label })}
      onClick={() => onPointers({ ...pointers, ...without })}
    >
      {label} <span aria-hidden="true">×</span>
    </Button>
  );
  return (
    <form class="desk-composer" onSubmit={send}>
      {refusal && <Notice problem>{refusal}</Notice>}
      {(arrow || highlight) && (
        <p class="row soft">
          {t("Sent with your text:")}
          {highlight &&
            chip(t("highlight on {name}", { name: nameOf(opening.view.world.scene, highlight) }), {
              highlight: null,
            })}
          {arrow && chip(t("arrow"), { arrow: null })}
        </p>
      )}
      <div>
        <input
          ref={box}
          dir="auto"
          aria-label={t("Your instruction")}
          placeholder={t("Type an instruction, then press Enter")}
          autocomplete="off"
          enterkeyhint="send"
          maxLength={MAX_INSTRUCTION_CHARS}
          value={draft.text}
          onInput={(event) => draft.edit(event.currentTarget.value)}
        />
        <Button type="submit" kind="primary" busy={!draft.text.trim()}>
          {t("Send")}
        </Button>
      </div>
    </form>
  );
}
