/** The builder for rules about answers: `show_if`, `screen_out` and a quota's `when`. */

import { Button } from "../../design";
import type { Trail } from "../../protocol/console";
import type { FormItem, Rule, Rules as Written } from "../../protocol/generated/questionnaire";
import { Field } from "../ui";
import { Amount, Ticks } from "./controls";
import { useEditing, useSetting } from "./draft";

export type Moment = "before" | "between" | "after";

/** Something that a rule can test. Without `answers`, it is a number. */
export interface Subject {
  key: "item" | "factor";
  /** The names by which a rule may call it, the full one first. */
  names: string[];
  label: string;
  answers?: string[];
}

const BLANK = { item: "", factor: "", any_of: [], none_of: [], at_least: null, at_most: null };

export function subjectsIn(form: string, items: FormItem[]): Subject[] {
  const subject = (id: string, text: string, answers?: string[]): Subject[] => [
    { key: "item", names: [`${form}.${id}`, id], label: `${text} (${form}.${id})`, answers },
  ];
  return items.flatMap((item) => {
    if (item.kind === "matrix")
      return item.rows.flatMap((row) => subject(`${item.id}.${row.id}`, row.text, item.labels));
    if (item.kind === "likert") return subject(item.id, item.text, item.labels);
    if (item.kind === "slider") return subject(item.id, item.text);
    return "choices" in item ? subject(item.id, item.text, item.choices) : [];
  });
}

/** Lists what is known before the questionnaire `index` of `moment`. */
export function useEarlier(moment: Moment, index: number): Subject[] {
  const { file, options } = useEditing();
  const moments = ["before", "between", "after"] as const;
  const forms = moments
    .slice(0, moments.indexOf(moment) + 1)
    .flatMap((each) => (file[each] ?? []).slice(0, each === moment ? index : undefined))
    .flatMap((entry) => (typeof entry === "string" ? (options.questionnaires[entry] ?? []) : entry));
  const factors = file.design.factors.filter(
    ({ vary }) => moment === "between" || (moment === "after" && vary === "between"),
  );
  return [
    ...forms.flatMap((form) => subjectsIn(form.id, form.items)),
    ...factors.map(({ name, levels }): Subject => {
      const answers = levels.map((level) => (typeof level === "string" ? level : level.name));
      return { key: "factor", names: [name], label: `The factor ${name}`, answers };
    }),
  ];
}

const about = ({ key, names }: Subject): Rule => ({ ...BLANK, [key]: names[0] });

export function Rules({
  at,
  label,
  help,
  subjects,
}: {
  at: Trail;
  label: string;
  help: string;
  subjects: Subject[];
}) {
  const [written = [], set, error] = useSetting<Written | undefined>(at);
  const rules = [written].flat();
  const latest = subjects.at(-1);
  if (!latest && rules.length === 0) return null;
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <p class="help">{help}</p>
      {rules.map((_, index) => (
        <OneRule
          key={index}
          at={Array.isArray(written) ? [...at, index] : at}
          subjects={subjects}
          onRemove={() => set(rules.filter((_, place) => place !== index))}
        />
      ))}
      {error && rules.length === 0 && <p class="field-error">{error}</p>}
      {latest && (
        <div class="row">
          <Button aria-label={`Add a rule: ${label}`} onClick={() => set([...rules, about(latest)])}>
            Add a rule
          </Button>
        </div>
      )}
    </fieldset>
  );
}

function OneRule({ at, subjects, onRemove }: { at: Trail; subjects: Subject[]; onRemove: () => void }) {
  const [rule, set, error] = useSetting<Rule>(at);
  const subject = subjects.filter(({ key, names }) => names.includes(rule[key])).at(-1);
  const ticks = (part: "any_of" | "none_of", label: string) => (
    <Ticks
      at={[...at, part]}
      label={label}
      choices={[...new Set([...(subject?.answers ?? []), ...rule[part]])].map((answer) => [answer, answer])}
    />
  );
  return (
    <div class="box stack">
      <Field label="The answer to" error={error}>
        {(control) => (
          <select
            {...control}
            value={subject ? subjects.indexOf(subject) : -1}
            onChange={({ currentTarget }) => {
              const chosen = subjects[Number(currentTarget.value)];
              if (chosen) set(about(chosen));
            }}
          >
            {!subject && <option value={-1}>{rule.item || rule.factor} (not asked before this)</option>}
            {subjects.map(({ label }, index) => (
              <option key={label} value={index}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <div class="columns">
        {subject?.answers && ticks("any_of", "Is any of")}
        {subject?.answers && ticks("none_of", "Is none of")}
        {(!subject?.answers || rule.at_least != null) && (
          <Amount at={[...at, "at_least"]} label="Is at least" />
        )}
        {(!subject?.answers || rule.at_most != null) && <Amount at={[...at, "at_most"]} label="Is at most" />}
      </div>
      <div class="row">
        <Button kind="quiet" onClick={onRemove}>
          Remove this rule
        </Button>
      </div>
    </div>
  );
}
