import { Button } from "../../design";
import { systemName } from "../../protocol/console";
import type { Endpoint } from "../../protocol/generated/study";
import { same } from "../merging/merge";
import { CheckConnection, Presence } from "../studies/Connections";
import { Badge, Field, Form, Panel } from "../ui";
import { Amount, Arrange, Text } from "./controls";
import { freshName, useEditing, useSetting } from "./draft";
import { Givers } from "./Givers";

export function Systems() {
  const { file, options, set: setAt } = useEditing();
  const [, set, error] = useSetting<unknown[]>(["systems"]);
  const { systems } = file;
  const names = systems.map(systemName);
  const offered = options.systems.filter(
    (system) => system.task === file.task && !names.includes(system.name),
  );
  const addServer = () =>
    set([...systems, { name: freshName(`${file.id.slice(0, 36)}-server`, names), url: "", capacity: 20 }]);
  const addModel = () => {
    const name = freshName(`${file.id.slice(0, 36)}-llm`, names);
    set([...systems, { name, url: "", protocol: "openai", capacity: 20, llm: { model: "" } }]);
  };
  const addGivers = () => {
    const system = freshName("human", names);
    set([...systems, system]);
    setAt(["givers"], { system });
  };
  return (
    <Panel title="Systems" help="The programs that are compared. Participants never learn their names.">
      {systems.map((system, index) =>
        system === file.givers?.system ? (
          <People key={index} name={system} />
        ) : (
          <System key={index} system={system} index={index} />
        ),
      )}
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
      <div class="row">
        {file.task === "dialog" && <Button onClick={addServer}>Add a DialPort server</Button>}
        <Button onClick={addModel}>Add a language model</Button>
        {file.task === "hunt" && !file.givers && <Button onClick={addGivers}>Add human givers</Button>}
      </div>
    </Panel>
  );
}

function People({ name }: { name: string }) {
  const { file, set } = useEditing();
  function remove() {
    set(
      ["systems"],
      file.systems.filter((system) => system !== name),
    );
    set(["givers"], null);
  }
  return (
    <div class="box stack">
      <div class="row spread">
        <h3>
          {name} <Badge>People</Badge>
        </h3>
        <Button kind="quiet" aria-label={`Remove ${name}`} onClick={remove}>
          Remove
        </Button>
      </div>
      <Givers />
    </div>
  );
}

function System({ system, index }: { system: string | Endpoint; index: number }) {
  const { study, options, systems } = useEditing();
  const name = systemName(system);
  // What is connected under this name says nothing about an address that is not saved.
  const unsaved = typeof system !== "string" && !study.file.systems.some((saved) => same(saved, system));
  const found = [...systems, ...options.systems].find((known) => known.name === name);
  return (
    <div class="box stack">
      <div class="row spread">
        <h3>
          {name} {unsaved ? <Badge>Not saved</Badge> : <Presence system={found} />}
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
            help={
              system.llm
                ? "It is OpenAI-compatible, and usually ends in /v1."
                : "It answers at /init, /next and /end."
            }
          />
          <Amount
            at={["systems", index, "capacity"]}
            label={system.llm ? "Episodes at once" : "Chats at once"}
          />
        </div>
      )}
      {typeof system !== "string" && system.llm && <Model index={index} />}
      <CheckConnection key={name} study={study.id} system={system} />
    </div>
  );
}

function Model({ index }: { index: number }) {
  const at = (setting: string) => ["systems", index, "llm", setting];
  return (
    <>
      <div class="columns">
        <Text at={at("model")} label="Model" help="Its name on that server." />
        <Text
          at={at("key_variable")}
          label="Key variable"
          placeholder="GIVE_LLM_KEY_…"
          help="The name that the operator gave you. Never type the key itself."
          optional
        />
        <Amount at={at("temperature")} label="Temperature" placeholder="0" />
        <Amount at={at("max_tokens")} label="Tokens in an answer" placeholder="200" />
        <Amount at={at("timeout_seconds")} label="Seconds for an answer" placeholder="25" />
        <Amount at={at("requests_per_minute")} label="Requests a minute" placeholder="No limit" />
        <Amount at={at("concurrency")} label="Requests at once" placeholder="8" />
      </div>
      <Text at={at("prompt")} label="Prompt" help="Leave it empty for the built-in one." rows={5} optional />
    </>
  );
}
