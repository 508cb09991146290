import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import { type Clash, merge, type Versions } from "./merge";
import "./merging.css";

const SIDES = { theirs: "Saved by somebody else", mine: "Yours" };
type Side = keyof typeof SIDES;

const keyOf = (clash: Clash) => JSON.stringify(clash.path);
const labelOf = (clash: Clash) =>
  clash.path
    .join(" › ")
    .replace(/^[^ ]+/, (key) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " "));

function inWords(value: unknown, indent = ""): string {
  if (value === undefined || value === null || value === "") return "(none)";
  if (typeof value !== "object") return String(value);
  const lines = Object.entries(value).map(
    ([key, inner]) => `${indent}${Array.isArray(value) ? "•" : `${key}:`} ${inWords(inner, `${indent}  `)}`,
  );
  return lines.length ? (indent && "\n") + lines.join("\n") : "(none)";
}

interface Props<T> {
  versions: Versions<T>;
  /** Gets the merged document, once a side has been chosen for every clash. */
  onMerged: (merged: T) => void;
  /** Writes a value that would mean nothing as it is stored, such as a time. */
  show?: (value: unknown, path: string[]) => string | undefined;
}

/** Shows the settings that two people have changed differently, and lets the second choose for each. */
export function Clashes<T>({ versions, onMerged, show }: Props<T>) {
  const [chosen, setChosen] = useState<Record<string, Side>>({});
  const { merged, clashes } = merge(versions, (clash) => chosen[keyOf(clash)] === "mine");
  const id = useId();
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus(), []);
  return (
    <section class="panel stack clashes" ref={panel} tabIndex={-1} aria-label="Changes that clash">
      <Notice problem>
        <strong>Not saved yet.</strong> Somebody else has changed the same settings. Choose which to keep. All
        other changes, theirs and yours, are kept.
      </Notice>
      {clashes.map((clash, index) => (
        <fieldset class="field" key={keyOf(clash)}>
          <legend>{labelOf(clash)}</legend>
          <div class="columns">
            {(Object.keys(SIDES) as Side[]).map((side) => (
              <label key={side} class="tick option">
                <input
                  type="radio"
                  name={`${id}-${index}`}
                  checked={chosen[keyOf(clash)] === side}
                  onChange={() => setChosen({ ...chosen, [keyOf(clash)]: side })}
                />
                <span>
                  <strong>{SIDES[side]}</strong>
                  <span class="clash-value" dir="auto">
                    {show?.(clash[side], clash.path) ?? inWords(clash[side])}
                  </span>
                </span>
              </label>
            ))}
          </div>
        </fieldset>
      ))}
      <div>
        <Button
          kind="primary"
          disabled={clashes.some((clash) => !chosen[keyOf(clash)])}
          onClick={() => onMerged(merged)}
        >
          Save with these choices
        </Button>
      </div>
    </section>
  );
}
