import type { ComponentChildren } from "preact";
import { Button } from "../../design";
import { inWords } from "../../inWords";
import { systemName } from "../../protocol/console";
import type { Endpoint } from "../../protocol/generated/study";
import { same } from "../merging/merge";
import { CheckConnection, Presence } from "../studies/Connections";
import { Badge, Field, Form, Panel } from "../ui";
import { Amount, Arrange, Switch, Text } from "./controls";
import { freshName, useEditing, useSetting } from "./draft";
import type { Section } from "./parts";

export const SYSTEMS: Section = { path: "systems", label: "Systems", Content: Systems, keys: ["systems"] };

interface Props {
  /** Draws a system that is of a kind of the task's own. */
  special?: (system: string | Endpoint) => ComponentChildren;
  /** Says what a server of the task's own protocol must do. */
  serverHelp?: string;
  /** More buttons that add one. */
  children?: ComponentChildren;
}

export function Systems({ special, serverHelp, children }: Props) {
  const { file, options } = useEditing();
  const [, set, error] = useSetting<unknown[]>(["systems"]);
  const { systems } = file;
  const names = systems.map(systemName);
  const offered = options.systems.filter(
    (system) => system.task === file.task && !names.includes(system.name),
  );
  const addModel = () => {
    const name = freshName(`${file.id.slice(0, 36)}-llm`, names);
    set([...systems, { name, url: "", protocol: "openai", capacity: 20, llm: { model: "" } }]);
  };
  return (
    <Panel title="Systems" help="The programs that are compared. Participants never learn their names.">
      {systems.map(
        (system, index) => special?.(system) || <System key={index} {...{ system, index, serverHelp }} />,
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
        <Button onClick={addModel}>Add a language model</Button>
        {children}
      </div>
    </Panel>
  );
}

function System(props: { system: string | Endpoint; index: number; serverHelp: string | undefined }) {
  const { system, index, serverHelp } = props;
  const { study, options, parts, systems } = useEditing();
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
            help={system.llm ? "It is OpenAI-compatible, and usually ends in /v1." : serverHelp}
          />
          <Amount
            at={["systems", index, "capacity"]}
            label={system.llm ? "Episodes at once" : `${inWords(parts.repeated ?? "episode")}s at once`}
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
      <Switch
        at={at("vision")}
        label="Send pictures"
        help="In the hunt, the model also gets the player's view."
      />
    </>
  );
}
