/** The console's form for saying which columns of a file of items are shown. */

import { Field } from "../../console/ui";
import type { ShownColumn } from "../../protocol/generated/study";

export type Chosen = Record<string, string>;

const FORMATS: ShownColumn["format"][] = ["text", "markdown", "dialog", "image", "audio", "video"];
const SHOWN = { outputs: "Outputs", source: "Source", reference: "Reference", context: "Context" };
const OTHERS = { transcript: "Chat transcript", id: "Id", system: "System", keep: "Kept for the export" };
const LISTS = ["outputs", "id", "keep"];

/** Makes `rating.columns`, or null if no column is named. */
export function columnsOf(chosen: Chosen): object | null {
  const parts = Object.keys({ ...SHOWN, ...OTHERS }).flatMap((role) => {
    const written = chosen[role] ?? "";
    const names = (LISTS.includes(role) ? written.split(",") : [written])
      .map((name) => name.trim())
      .filter(Boolean);
    const format = chosen[`${role} format`] ?? "text";
    const columns = names.map((column) => (role in SHOWN ? { column, format } : column));
    return names.length ? [[role, LISTS.includes(role) ? columns : columns[0]]] : [];
  });
  return parts.length ? Object.fromEntries(parts) : null;
}

export function ColumnChoice({ chosen, onChange }: { chosen: Chosen; onChange: (chosen: Chosen) => void }) {
  const bound = (key: string, usual = "") => ({
    value: chosen[key] ?? usual,
    onInput: (event: { currentTarget: { value: string } }) =>
      onChange({ ...chosen, [key]: event.currentTarget.value }),
  });
  const named = (role: string, label: string) => (
    <Field key={role} label={label} help={LISTS.includes(role) ? "One or more, with commas." : undefined}>
      {(control) => <input {...control} {...bound(role)} />}
    </Field>
  );
  return (
    <details class="box">
      <summary>Name the next file's columns</summary>
      <div class="stack">
        <p class="soft">
          Add your questions first. With a comparison, an input's outputs are shown together.
        </p>
        {Object.entries(SHOWN).map(([role, label]) => (
          <div key={role} class="columns">
            {named(role, label)}
            <Field label={`${label}: shown as`}>
              {(control) => (
                <select {...control} {...bound(`${role} format`, "text")}>
                  {FORMATS.map((format) => (
                    <option key={format}>{format}</option>
                  ))}
                </select>
              )}
            </Field>
          </div>
        ))}
        <div class="columns">{Object.entries(OTHERS).map(([role, label]) => named(role, label))}</div>
      </div>
    </details>
  );
}
