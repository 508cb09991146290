/** Form controls, each bound to one setting of the study being edited. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Icon } from "../../design";
import type { Trail } from "../../protocol/console";
import { Field } from "../ui";
import { useSetting } from "./draft";

interface Props {
  at: Trail;
  label: string;
  help?: ComponentChildren;
}

type Choices = readonly (readonly [value: string, label: string])[];

/** With `optional`, an empty text leaves the setting out. */
export function Text({
  at,
  rows,
  optional,
  placeholder,
  ...field
}: Props & { rows?: number; optional?: boolean; placeholder?: string | undefined }) {
  const [value, set, error] = useSetting<string | undefined>(at);
  const onInput = (event: { currentTarget: { value: string } }) =>
    set(event.currentTarget.value || (optional ? undefined : ""));
  const shared = { value: value ?? "", onInput, placeholder, dir: "auto" as const };
  return (
    <Field {...field} error={error}>
      {(control) =>
        rows ? <textarea {...control} {...shared} rows={rows} /> : <input {...control} {...shared} />
      }
    </Field>
  );
}

/** What was typed stays as it is, such as a half-written number, for as long as it stands for the value. */
function useTyped<T>(value: T, parse: (text: string) => T, format: (value: T) => string) {
  const [typed, setTyped] = useState(() => format(value));
  return [format(parse(typed)) === format(value) ? typed : format(value), setTyped] as const;
}

/** Left empty, it takes its default. What is no number goes to the server, which says so. */
export function Amount({ at, placeholder, ...field }: Props & { placeholder?: string }) {
  const [value, set, error] = useSetting<number | string | undefined>(at);
  const parse = (text: string) =>
    text.trim() ? (Number.isFinite(Number(text)) ? Number(text) : text) : undefined;
  const [text, setText] = useTyped(value, parse, (number) => String(number ?? ""));
  return (
    <Field {...field} error={error}>
      {(control) => (
        <input
          {...control}
          inputMode="decimal"
          placeholder={placeholder}
          value={text}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            set(parse(currentTarget.value));
          }}
        />
      )}
    </Field>
  );
}

/** Left empty, it takes its default. What is not JSON goes to the server as text, which says so. */
export function Json({ at, placeholder, ...field }: Props & { placeholder: string }) {
  const [value, set, error] = useSetting<unknown>(at);
  function parse(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      return text.trim() ? text : undefined;
    }
  }
  const [text, setText] = useTyped(value, parse, (data) => JSON.stringify(data) ?? "");
  return (
    <Field {...field} error={error}>
      {(control) => (
        <textarea
          {...control}
          rows={3}
          placeholder={placeholder}
          value={text}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            set(parse(currentTarget.value));
          }}
        />
      )}
    </Field>
  );
}

export function Lines({ at, help = "One on each line.", ...field }: Props) {
  const [value, set, error] = useSetting<string[]>(at);
  const parse = (text: string) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const [text, setText] = useTyped(value ?? [], parse, (lines) => lines.join("\n"));
  return (
    <Field {...field} help={help} error={error}>
      {(control) => (
        <textarea
          {...control}
          dir="auto"
          rows={Math.min(8, Math.max(2, text.split("\n").length))}
          value={text}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            set(parse(currentTarget.value));
          }}
        />
      )}
    </Field>
  );
}

export function Select({
  at,
  choices,
  onChosen,
  ...field
}: Props & { choices: Choices; onChosen?: (value: string) => void }) {
  const [value, set, error] = useSetting<string>(at);
  return (
    <Field {...field} error={error}>
      {(control) => (
        <select
          {...control}
          value={value}
          onChange={({ currentTarget }) => (onChosen ?? set)(currentTarget.value)}
        >
          {choices.map(([choice, label]) => (
            <option key={choice} value={choice}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** `usual` is what a setting that is left out means. */
export function Switch({ at, label, help, usual = false }: Props & { usual?: boolean }) {
  const [value = usual, set, error] = useSetting<boolean | undefined>(at);
  return (
    <div>
      <label class="tick">
        <input type="checkbox" checked={value} onChange={({ currentTarget }) => set(currentTarget.checked)} />
        <span>
          {label}
          {help && (
            <>
              <br />
              <span class="help">{help}</span>
            </>
          )}
        </span>
      </label>
      {error && <p class="field-error">{error}</p>}
    </div>
  );
}

/** Puts texts into a list or takes them out, and leaves whatever else is in it. */
export function Ticks({
  at,
  label,
  help,
  choices,
  after,
}: Props & { choices: Choices; after?: (value: string) => ComponentChildren }) {
  const [list, set, error] = useSetting<unknown[]>(at);
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {help && <p class="help">{help}</p>}
      {choices.map(([value, text]) => (
        <div key={value} class="row">
          <label class="tick">
            <input
              type="checkbox"
              checked={list.includes(value)}
              onChange={({ currentTarget }) =>
                set(currentTarget.checked ? [...list, value] : list.filter((each) => each !== value))
              }
            />
            {text}
          </label>
          {after?.(value)}
        </div>
      ))}
      {error && <p class="field-error">{error}</p>}
    </fieldset>
  );
}

/** Moves or removes the entry `index` of the list `at`. `name` says which entry, to a screen reader. */
export function Arrange({
  at,
  index,
  name,
  movable = true,
}: {
  at: Trail;
  index: number;
  name: string;
  movable?: boolean;
}) {
  const [list, set] = useSetting<unknown[]>(at);
  const without = list.filter((_, place) => place !== index);
  const move = (to: number, icon: "up" | "down") => (
    <Button
      kind="quiet"
      aria-label={`Move ${name} ${icon}`}
      disabled={to < 0 || to >= list.length}
      onClick={() => set([...without.slice(0, to), list[index], ...without.slice(to)])}
    >
      <Icon name={icon} />
    </Button>
  );
  return (
    <span class="arrange">
      {movable && move(index - 1, "up")}
      {movable && move(index + 1, "down")}
      <Button kind="quiet" aria-label={`Remove ${name}`} onClick={() => set(without)}>
        Remove
      </Button>
    </span>
  );
}

/** A menu whose choices are actions. */
export function Adder({
  label,
  choices,
  onAdd,
}: {
  label: string;
  choices: Choices;
  onAdd: (value: string) => void;
}) {
  const [chosen, setChosen] = useState("");
  const value = choices.some(([choice]) => choice === chosen) ? chosen : (choices[0]?.[0] ?? "");
  return (
    <div class="row inline-form">
      <Field label={label}>
        {(control) => (
          <select {...control} value={value} onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
            {choices.map(([choice, text]) => (
              <option key={choice} value={choice}>
                {text}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Button aria-label={`Add: ${label}`} onClick={() => onAdd(value)}>
        Add
      </Button>
    </div>
  );
}

export function FilePicker({
  onFile,
  ...field
}: {
  label: string;
  help: string;
  error?: string | undefined;
  onFile: (file: File) => void;
}) {
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type="file"
          onChange={({ currentTarget }) => {
            const [file] = currentTarget.files ?? [];
            if (file) onFile(file);
            currentTarget.value = ""; // So that the same file can be chosen again once it is mended.
          }}
        />
      )}
    </Field>
  );
}
