import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../design";
import type { StudyDetails } from "../../protocol/console";
import type { Mode } from "../../protocol/study";
import { Field } from "../ui";

export const PAGE_SIZE = 50;

export interface TabProps {
  study: StudyDetails;
  mode: Mode;
  /** The control that changes `mode`. */
  modes: ComponentChildren;
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Partial<Record<T, string>>;
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <Field label={label}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
          {Object.entries<string | undefined>(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Tick({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label class="tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Facts({
  facts,
  large = false,
}: {
  facts: Record<string, ComponentChildren>;
  large?: boolean;
}) {
  return (
    <dl class={large ? "facts facts-large" : "facts"}>
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A list's query and the buttons that page through it. Other filters start again at the first page. */
export function usePages(filters: Record<string, string>, [back, on] = ["Newer", "Older"]) {
  const key = new URLSearchParams(filters).toString();
  const [place, setPlace] = useState({ key, offset: 0 });
  const offset = place.key === key ? place.offset : 0;
  const turn = (pages: number) => setPlace({ key, offset: offset + pages * PAGE_SIZE });
  const pager = (total: number) =>
    (total > PAGE_SIZE || offset > 0) && (
      <div class="row">
        <Button disabled={!offset} onClick={() => turn(-1)}>
          {back}
        </Button>
        <Button disabled={offset + PAGE_SIZE >= total} onClick={() => turn(1)}>
          {on}
        </Button>
        <span class="soft">{`${(offset + 1).toLocaleString()} to ${Math.min(total, offset + PAGE_SIZE).toLocaleString()} of ${total.toLocaleString()}`}</span>
      </div>
    );
  return { query: `${key}&offset=${offset}&limit=${PAGE_SIZE}`, pager };
}
