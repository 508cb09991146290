/** The page of a task that has none: the seat's view, the events since, and a form for each command. */

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Notice, Paragraphs } from "../design";
import { t } from "../i18n";
import { inWords } from "../inWords";
import type { CommandForm, FormField } from "../protocol/generated/task_pages";
import { type Client, Refused, type Tagged } from "./client";
import { Data } from "./Data";

const MAX_EVENTS = 200;

function read({ name, kind, choices, required }: FormField, data: FormData): unknown {
  const text = String(data.get(name) ?? "");
  if (kind === "switch") return data.has(name);
  if (!text && !required) return undefined;
  if (kind === "choice") return choices.find((choice) => String(choice) === text);
  if (kind === "number") return Number(text);
  try {
    return kind === "json" ? JSON.parse(text) : text;
  } catch {
    throw new Refused(
      "malformed",
      t("{name} must be JSON, such as {example}.", { name: t(inWords(name)), example: '["a", "b"]' }),
    );
  }
}

function Control({ field, label }: { field: FormField; label: string }) {
  const { name, kind, choices, required, help } = field;
  const id = useId();
  const shared = { id, name, "aria-describedby": `${id}-help` };
  return (
    <div class="command-field">
      <label for={id}>{label}</label>
      {kind === "switch" ? (
        <input {...shared} type="checkbox" defaultChecked={field.default === true} />
      ) : kind === "choice" ? (
        <select {...shared} required={required}>
          {["", ...choices].map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : kind === "number" ? (
        <input {...shared} type="number" step="any" required={required} />
      ) : (
        <input {...shared} required={required} dir="auto" autocomplete="off" />
      )}
      <span id={`${id}-help`} class="soft">
        {kind === "json" ? `${t("As JSON.")} ${t(help)}` : t(help)}
      </span>
    </div>
  );
}

const wordFor = ({ texts }: Client, name: string) => texts[name] ?? t(inWords(name));

function Command({ client, form: { type, fields } }: { client: Client; form: CommandForm }) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  async function submit(form: HTMLFormElement) {
    const data = new FormData(form);
    setBusy(true);
    setProblem("");
    try {
      await client.send({ ...Object.fromEntries(fields.map((each) => [each.name, read(each, data)])), type });
      form.reset();
    } catch (error) {
      setProblem((error as Error).message);
    }
    setBusy(false);
  }
  return (
    <form
      class="command"
      aria-label={wordFor(client, type)}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) submit(event.currentTarget);
      }}
    >
      {fields.map((field) => (
        <Control key={field.name} field={field} label={wordFor(client, field.name)} />
      ))}
      {problem && <Notice problem>{problem}</Notice>}
      <Button type="submit" kind="primary" busy={busy}>
        {wordFor(client, type)}
      </Button>
    </form>
  );
}

export function DefaultPage({ client, forms }: { client: Client; forms: readonly CommandForm[] }) {
  const [view, setView] = useState<unknown>(null);
  const [events, setEvents] = useState<Tagged[]>([]);
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    client.onView((latest) => {
      setView(latest);
      setEvents([]);
    });
    client.onEvent((event) => setEvents((old) => [...old, event].slice(-MAX_EVENTS)));
  }, []);
  useLayoutEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [events]);
  return (
    <div class="stack">
      <h2>{t("Your role: {role}", { role: t(client.seat.replaceAll("_", " ")) })}</h2>
      <Paragraphs text={client.texts[client.seat] ?? ""} />
      {view !== null && <Data value={view} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="plugin-events" ref={log} role="log" aria-label={t("What has happened")} tabIndex={0}>
        {events.length === 0 && <p class="soft">{t("What happens next appears here.")}</p>}
        <ol class="event-log">
          {events.map(({ type, ...fields }, index) => (
            <li key={index}>
              <strong>{wordFor(client, type)}</strong>
              <Data value={fields} />
            </li>
          ))}
        </ol>
      </div>
      {forms.map((form) => (
        <Command key={form.type} client={client} form={form} />
      ))}
    </div>
  );
}
