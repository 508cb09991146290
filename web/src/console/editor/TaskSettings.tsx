/** A form for any task's `settings`, made from their types. */

import { Notice } from "../../design";
import { inWords } from "../../inWords";
import type { Trail } from "../../protocol/console";
import type { FormField } from "../../protocol/generated/task_pages";
import { Choice, Panel } from "../ui";
import { Amount, Json, Switch, Text } from "./controls";
import { useEditing, useSetting } from "./draft";
import { WithTask } from "./WithTask";

export function TaskSettings() {
  const { study } = useEditing();
  return (
    <Panel
      title="Task settings"
      help="The launch freezes these. A field that is left empty takes its default."
    >
      {study.launched_at && <Notice>The settings were frozen when the study was launched.</Notice>}
      <WithTask>
        {({ settings }) =>
          settings.length === 0 ? (
            <p class="empty">This task has no settings.</p>
          ) : (
            <fieldset class="plain" disabled={!!study.launched_at}>
              <div class="columns">
                {settings.map((field) => (
                  <Setting key={field.name} at={["settings"]} field={field} />
                ))}
              </div>
            </fieldset>
          )
        }
      </WithTask>
    </Panel>
  );
}

/** The control for one of the task's settings, which are kept `at` a trail. */
export function Setting({ at, field }: { at: Trail; field: FormField }) {
  const props = { at: [...at, field.name], label: inWords(field.name), help: field.help };
  const [value, set, error] = useSetting<unknown>(props.at);
  const placeholder = String(field.default ?? "");
  switch (field.kind) {
    case "text":
      return <Text {...props} placeholder={placeholder} rows={2} optional />;
    case "number":
      return <Amount {...props} placeholder={placeholder} />;
    case "switch":
      return <Switch {...props} usual={field.default === true} />;
    case "json":
      return <Json {...props} help={`As JSON. ${field.help}`} placeholder={JSON.stringify(field.default)} />;
    case "choice": {
      const choices = [...(field.default === null ? [""] : []), ...field.choices.map(String)];
      return (
        <div>
          <Choice<string>
            label={props.label}
            options={Object.fromEntries(choices.map((choice) => [choice, choice]))}
            value={String(value ?? placeholder)}
            onChange={(chosen) => set(field.choices.find((choice) => String(choice) === chosen))}
          />
          <p class={error ? "field-error" : "help"}>{error ?? field.help}</p>
        </div>
      );
    }
  }
}
