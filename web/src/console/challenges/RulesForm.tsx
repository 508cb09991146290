/** A challenge's title, and its worlds and qualifying rule or its deadline. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Heading, Notice } from "../../design";
import type { Options } from "../../protocol/console";
import type { Challenge, Qualifying, Rules } from "../../protocol/generated/challenge";
import { type Action, api, useAction, useLoad } from "../api";
import { FilePicker } from "../editor/controls";
import { navigate } from "../router";
import { readText } from "../text-file";
import { Choice, Failure, Field, Panel, Tick } from "../ui";
import { slug, worldName } from "../words";
import { Deadline } from "./entailment/parts";
import { CHALLENGE_TASKS, NAME_PATTERN, PLAYERS } from "./parts";

type World = Rules["public_worlds"][number];

const FRESH: Rules = {
  title: "",
  description: "",
  public_worlds: ["classic"],
  private_worlds: [],
  qualifying: { player: "careful", games: 20, min_success: 0.5 },
  submissions: { deadline: 0, runs_per_team: 3 },
};

interface WorldsProps {
  kind: string;
  help: string;
  builtIn: string[];
  worlds: World[];
  onChange: (worlds: World[]) => void;
}

function Worlds({ kind, help, builtIn, worlds, onChange }: WorldsProps) {
  const without = (world: World) => worlds.filter((each) => each !== world);
  const names = new Set([...builtIn, ...worlds.filter((world) => typeof world === "string")]);
  return (
    <Panel title={`The ${kind} worlds`} help={help}>
      {names.size > 0 && (
        <div class="row">
          {[...names].map((name) => (
            <Tick
              key={name}
              label={name}
              value={worlds.includes(name)}
              onChange={(on) => onChange(on ? [...worlds, name] : without(name))}
            />
          ))}
        </div>
      )}
      {worlds.map(
        (world, index) =>
          typeof world !== "string" && (
            <div key={index} class="question-row">
              <details class="box">
                <summary>{worldName(world.text)}</summary>
                <pre>{world.text}</pre>
              </details>
              <Button
                kind="quiet"
                aria-label={`Remove ${worldName(world.text)}`}
                onClick={() => onChange(without(world))}
              >
                Remove
              </Button>
            </div>
          ),
      )}
      <FilePicker
        label={`Add a ${kind} world's file`}
        help="Write one by hand, or make one with: give world generate"
        onFile={async (file) => onChange([...worlds, { text: await readText(file) }])}
      />
    </Panel>
  );
}

function QualifyingRule({ rule, onChange }: { rule: Qualifying; onChange: (rule: Qualifying) => void }) {
  const [start] = useState(rule);
  const amount = (label: string, value: number, min: number, max: number, to: (n: number) => object) => (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          {...{ type: "number", min, max, required: true, defaultValue: value }}
          onInput={(event) => onChange({ ...rule, ...to(event.currentTarget.valueAsNumber) })}
        />
      )}
    </Field>
  );
  return (
    <Panel title="Qualifying" help="A simulated run in the public worlds admits one version of a system.">
      <div class="columns">
        <Choice<Qualifying["player"]>
          label="Simulated player"
          options={PLAYERS}
          value={rule.player}
          onChange={(player) => onChange({ ...rule, player })}
        />
        {amount("Games", start.games, 1, 200, (games) => ({ games }))}
        {amount("Least share won, in %", Math.round(100 * start.min_success), 0, 100, (share) => ({
          min_success: share / 100,
        }))}
      </div>
    </Panel>
  );
}

interface Props {
  task: string;
  /** Some fields read this only at first: change the form's key to show other rules. */
  rules: Rules;
  onChange: (update: (old: Rules) => Rules) => void;
  /** Left out once the rules can no longer change. */
  submit?: string | undefined;
  action: Action;
  onSubmit: () => Promise<unknown>;
  besideTitle?: ComponentChildren;
  /** Stands above the button. */
  children?: ComponentChildren;
}

export function RulesForm({ task, rules, onChange, submit, action, onSubmit, besideTitle, children }: Props) {
  const builtIn = useLoad<Options>("options").data?.worlds ?? [];
  const change = (part: Partial<Rules>) => onChange((old) => ({ ...old, ...part }));
  const text = (key: "title" | "description") => ({
    value: rules[key],
    dir: "auto" as const,
    onInput: (event: { currentTarget: { value: string } }) => change({ [key]: event.currentTarget.value }),
  });
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(onSubmit);
      }}
    >
      {!submit && <Notice>The rules are fixed, since the challenge has its study or its results.</Notice>}
      <fieldset class="stack bare" disabled={!submit}>
        <Panel title="About">
          <div class="columns">
            <Field label="Title">{(control) => <input {...control} {...text("title")} required />}</Field>
            {besideTitle}
          </div>
          <Field label="Description" help="Every team sees this: give your dates, and whom to write to.">
            {(control) => <textarea {...control} {...text("description")} rows={3} />}
          </Field>
        </Panel>
        {task === "hunt" ? (
          <>
            <Worlds
              kind="public"
              help="Teams download these, practise in them and qualify in them."
              builtIn={builtIn}
              worlds={rules.public_worlds}
              onChange={(public_worlds) => change({ public_worlds })}
            />
            <Worlds
              kind="private"
              help="The evaluation is played in these. Teams can download them only after the release. You may add them later."
              builtIn={[]}
              worlds={rules.private_worlds}
              onChange={(private_worlds) => change({ private_worlds })}
            />
            <QualifyingRule rule={rules.qualifying} onChange={(qualifying) => change({ qualifying })} />
          </>
        ) : (
          rules.submissions && (
            <Deadline rules={rules.submissions} onChange={(submissions) => change({ submissions })} />
          )
        )}
      </fieldset>
      <Failure problem={action.problem} />
      {children}
      {submit && (
        <div>
          <Button type="submit" kind="primary" busy={action.busy}>
            {submit}
          </Button>
        </div>
      )}
    </form>
  );
}

export function NewChallenge() {
  const [id, setId] = useState<string>();
  const [task, setTask] = useState<string>("hunt");
  const [rules, setRules] = useState(FRESH);
  const action = useAction();
  async function create() {
    const unused = task === "hunt" ? { submissions: null } : { public_worlds: [], private_worlds: [] };
    const body = { ...rules, ...unused, task, id: id ?? slug(rules.title) };
    const made = await api<Challenge>("POST", "challenges", body);
    navigate(`challenges/${made.id}`);
  }
  const fields = (
    <>
      <Field label="Id" help="Letters, digits, - and _. It cannot change.">
        {(control) => (
          <input
            {...control}
            value={id ?? slug(rules.title)}
            pattern={NAME_PATTERN}
            required
            onInput={(event) => setId(event.currentTarget.value)}
          />
        )}
      </Field>
      <Choice<string> label="Task" options={CHALLENGE_TASKS} value={task} onChange={setTask} />
    </>
  );
  return (
    <>
      <Heading>New challenge</Heading>
      <RulesForm
        task={task}
        rules={rules}
        onChange={setRules}
        action={action}
        submit="Create the challenge"
        onSubmit={create}
        besideTitle={fields}
      />
    </>
  );
}
