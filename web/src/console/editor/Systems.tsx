import { Button } from "../../design";
import { type Endpoint, systemName } from "../../protocol/study";
import { CheckConnection, Presence } from "../studies/Connections";
import { Field, Form, Panel } from "../ui";
import { Amount, Arrange, Text } from "./controls";
import { freshName, useEditing, useSetting } from "./draft";

export function Systems() {
  const { file, options } = useEditing();
  const [systems, set, error] = useSetting<(string | Endpoint)[]>(["systems"]);
  const names = systems.map(systemName);
  const offered = options.systems.filter(
    (system) => system.task === file.task && !names.includes(system.name),
  );
  const addServer = () =>
    set([...systems, { name: freshName(`${file.id.slice(0, 36)}-server`, names), url: "", capacity: 20 }]);
  return (
    <Panel title="Systems" help="The programs that are compared. Participants never learn their names.">
      {systems.map((system, index) => (
        <System key={index} system={system} index={index} />
      ))}
      {error && <p class="field-error">{error}</p>}
      <Form
        inline
        submit="Add the system"
        onSubmit={async (value) => set([...systems, value("name").trim()])}
      >
        <Field label="A worker's name">
          {(control) => <input {...control} name="name" list="known-systems" required />}
        </Field>
        <datalist id="known-systems">
          {offered.map((system) => (
            <option key={system.name} value={system.name} />
          ))}
        </datalist>
      </Form>
      {offered.length > 0 && (
        <p class="help">Known here: {offered.map((system) => system.name).join(", ")}</p>
      )}
      {file.task === "dialog" && (
        <div>
          <Button onClick={addServer}>Add a DialPort server</Button>
        </div>
      )}
    </Panel>
  );
}

function System({ system, index }: { system: string | Endpoint; index: number }) {
  const { study, options, save } = useEditing();
  const name = systemName(system);
  return (
    <div class="box stack">
      <div class="row spread">
        <h3>
          {name} <Presence system={options.systems.find((known) => known.name === name)} />
        </h3>
        <Arrange at={["systems"]} index={index} name={name} movable={false} />
      </div>
      {typeof system !== "string" && (
        <div class="columns">
          <Text at={["systems", index, "name"]} label="Name" />
          <Text
            at={["systems", index, "url"]}
            label="Address"
            placeholder="https://…"
            help="It answers at /init, /next and /end."
          />
          <Amount at={["systems", index, "capacity"]} label="Chats at once" />
        </div>
      )}
      <CheckConnection key={name} study={study.id} name={name} prepare={save} />
    </div>
  );
}
