/** A challenge's title, and the rules of its task. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Heading, Notice } from "../../design";
import type { Challenge, Rules } from "../../protocol/generated/challenge";
import { type Action, api, useAction } from "../api";
import { navigate } from "../router";
import { Choice, Failure, Field, Panel } from "../ui";
import { slug } from "../words";
import { NAME_PATTERN } from "./parts";
import { CHALLENGES } from "./tasks";

const TITLES = Object.fromEntries([...CHALLENGES].map(([task, { title }]) => [task, title]));
/** With the rules of every task, so that choosing another task loses nothing. */
const FRESH: Rules = Object.assign(
  { title: "", description: "" },
  ...[...CHALLENGES.values()].map(({ rules }) => rules),
);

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
  const RulesFields = CHALLENGES.get(task)?.RulesFields;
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
        {RulesFields && <RulesFields rules={rules} onChange={change} />}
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
  const [task, setTask] = useState(Object.keys(TITLES)[0] ?? "");
  const [rules, setRules] = useState(FRESH);
  const action = useAction();
  async function create() {
    const keys = ["title", "description", ...Object.keys(CHALLENGES.get(task)?.rules ?? {})];
    const own = Object.fromEntries(Object.entries(rules).filter(([key]) => keys.includes(key)));
    const body = { ...own, task, id: id ?? slug(rules.title) };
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
      <Choice<string> label="Task" options={TITLES} value={task} onChange={setTask} />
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
