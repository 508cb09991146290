import { useEffect, useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import { Markdown } from "../../design/StudyText";
import { t } from "../../i18n";
import type { Media, Passage } from "../../protocol/generated/rating";

/** The share of a recording that must have been played. Skipping ahead does not count. */
const ENOUGH = 0.95;

export const addressOf = (name: string) => `media/${name}`;
export const isMedia = (passage: Passage): passage is Media =>
  typeof passage === "object" && "kind" in passage;

export function textOf(passage: Passage): string {
  if (typeof passage === "string") return passage;
  if (Array.isArray(passage)) return passage.map((turn) => turn.text).join(" / ");
  return isMedia(passage) ? `(${passage.kind})` : passage.text;
}

/** The parser of maths is large, and is loaded only for a text that may have some. */
function Rich({ text }: { text: string }) {
  const [maths, setMaths] = useState<typeof import("./maths")>();
  useEffect(() => {
    if (/\$|\\[[(]/.test(text)) import("./maths").then(setMaths, () => {});
  }, [text]);
  return maths ? <Markdown text={text} parser={maths.parser} /> : <Markdown text={text} />;
}

interface Props {
  label: string;
  /** Called once a picture is there, or a recording has been played through. */
  onSeen?: ((name: string) => void) | undefined;
}

function Player({ media: { kind, name }, label, onSeen }: Props & { media: Media }) {
  const [failed, setFailed] = useState(false);
  if (failed) {
    return (
      <div class="stack">
        <Notice problem>{t("This could not be loaded.")}</Notice>
        <Button onClick={() => setFailed(false)}>{t("Try again")}</Button>
      </div>
    );
  }
  const source = { src: addressOf(name), onError: () => setFailed(true) };
  if (kind === "image") return <img {...source} alt={label} onLoad={() => onSeen?.(name)} />;
  function check({ currentTarget: { played, duration } }: { currentTarget: HTMLMediaElement }) {
    let seconds = 0;
    for (let at = 0; at < played.length; at++) seconds += played.end(at) - played.start(at);
    if (seconds >= ENOUGH * duration) onSeen?.(name);
  }
  const Tag = kind;
  return (
    <Tag
      {...source}
      aria-label={label}
      controls
      controlsList="nodownload noplaybackrate"
      preload="auto"
      onEnded={check}
      onPause={check}
    />
  );
}

export function Shown({ passage, ...rest }: Props & { passage: Passage }) {
  if (typeof passage === "string") return <p dir="auto">{passage}</p>;
  if (isMedia(passage)) return <Player media={passage} {...rest} />;
  if (!Array.isArray(passage)) return <Rich text={passage.text} />;
  return (
    <ol class="rating-turns">
      {passage.map(({ speaker, text }, index) => (
        <li key={index} class={speaker === "User" ? "rating-user" : undefined}>
          <strong dir="auto">{t(speaker)}</strong>
          <p dir="auto">{text}</p>
        </li>
      ))}
    </ol>
  );
}
