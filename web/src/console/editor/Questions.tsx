/** The builder for a list of questions. */

import { useState } from "preact/hooks";
import { Button } from "../../design";
import type { Trail } from "../../protocol/console";
import { AGREEMENT, type BaseItem, type FormItem, type Matrix } from "../../protocol/generated/questionnaire";
import { Badge } from "../ui";
import { Adder, Amount, Arrange, Lines, Select, Switch, Text, Ticks } from "./controls";
import { freshName, useEditing, useSetting } from "./draft";
import { Rules, type Subject, subjectsIn } from "./Rules";

type Item = FormItem | (Omit<BaseItem, "kind"> & { kind: "own" });
/** By kind: its name, and the settings of a new question. */
export type Kinds = Record<string, [label: string, settings: object]>;

const newRow = (rows: Matrix["rows"]) => ({
  id: freshName(
    "row",
    rows.map((row) => row.id),
  ),
  text: "",
  expected: [],
});
const KINDS: Kinds = {
  likert: ["Likert scale", { labels: AGREEMENT, better: "higher" }],
  slider: ["Slider", { min: 0, max: 100, step: 1, better: "higher" }],
  single: ["Single choice", { choices: ["Yes", "No"] }],
  multiple: ["Multiple choice", { choices: [] }],
  matrix: ["Matrix", { labels: AGREEMENT, better: "higher", rows: [newRow([])] }],
  ranking: ["Ranking", { choices: [] }],
  text: ["Open-ended", { max_length: 2000, required: false }],
  ab: ["A/B preference", { allow_tie: true }],
};
const DIRECTIONS = [
  ["higher", "Higher"],
  ["lower", "Lower"],
  ["middle", "The middle"],
  ["neither", "Neither"],
] as const;

interface Props {
  at: Trail;
  /** Whether there is anything to prefer at this point. */
  comparing: boolean;
  /** Whether a question may be an attention check. */
  checks: boolean;
  /** Given in a questionnaire, which has more kinds of question than an episode has, and conditions. */
  page?: Page;
  /** Kinds of question that only this task has. */
  own?: Kinds;
}

interface Page {
  id: string;
  quiz: boolean;
  earlier: Subject[];
}

export function Questions({ at, comparing, checks, page, own }: Props) {
  const [items, set] = useSetting<(Partial<Item> & Pick<Item, "id">)[]>(at);
  const known = { ...KINDS, ...own };
  const kinds = Object.entries(known).filter(
    ([kind]) => (comparing || kind !== "ab") && (page || !["matrix", "ranking"].includes(kind)),
  );
  function add(kind: string) {
    const id = freshName(
      "question",
      items.map((item) => item.id),
    );
    set([
      ...items,
      {
        kind: kind as "own",
        id,
        text: "",
        required: true,
        expected: [],
        ...known[kind]?.[1],
      },
    ]);
  }
  return (
    <>
      {items.map((_, index) => (
        <Question key={index} list={at} index={index} checks={checks} page={page} kinds={known} />
      ))}
      <Adder label="New question" choices={kinds.map(([kind, [label]]) => [kind, label])} onAdd={add} />
    </>
  );
}

function Expected({ at, answers, quiz }: { at: Trail; answers: string[]; quiz: boolean }) {
  const [expected] = useSetting<string[]>(at);
  return (
    <Ticks
      at={at}
      label={quiz ? "Right answers" : "Attention check"}
      help={
        quiz
          ? "With none ticked, the question is not marked."
          : "To make this one, tick the answers that pass it."
      }
      choices={[...new Set([...answers, ...expected])].map((answer) => [answer, answer])}
    />
  );
}

function Rows({ at, item, quiz }: { at: Trail; item: Matrix; quiz: boolean }) {
  const [rows, set] = useSetting<Partial<Matrix["rows"][number]>[]>(at);
  const { set: setAt } = useEditing();
  return (
    <>
      {item.rows.map((row, index) => (
        <div key={index} class="question-row">
          <div class="box stack">
            <Text at={[...at, index, "text"]} label={`Row ${index + 1}`} />
            <details>
              <summary>Id, direction and check</summary>
              <div class="columns">
                <Text at={[...at, index, "id"]} label="Row id" />
                <Select
                  at={[...at, index, "better"]}
                  label="Which end is better"
                  choices={[["", "As in the matrix"], ...DIRECTIONS]}
                  onChosen={(chosen) => setAt([...at, index, "better"], chosen || undefined)}
                />
                <Expected at={[...at, index, "expected"]} answers={item.labels} quiz={quiz} />
              </div>
            </details>
          </div>
          <Arrange at={at} index={index} name={`row ${row.id}`} />
        </div>
      ))}
      <div class="row">
        <Button onClick={() => set([...rows, newRow(item.rows)])}>Add a row</Button>
      </div>
    </>
  );
}

function Question({
  list,
  index,
  checks,
  page,
  kinds,
}: { list: Trail; index: number; kinds: Kinds } & Pick<Props, "checks" | "page">) {
  const [items] = useSetting<Item[]>(list);
  const quiz = !!page?.quiz;
  const [item, , error] = useSetting<Item>([...list, index]);
  const [open, setOpen] = useState(!item.text);
  const at = (name: string) => [...list, index, name];
  const answers = "labels" in item ? item.labels : "choices" in item && item.choices;
  return (
    <div class="question-row">
      <details
        class="box"
        open={open || !!error}
        onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      >
        <summary>
          <span dir="auto">{item.text || "New question"}</span> <Badge>{kinds[item.kind]?.[0]}</Badge>{" "}
          {item.expected.length > 0 && <Badge tone="good">{quiz ? "Marked" : "Attention check"}</Badge>}{" "}
          {[item.show_if ?? []].flat().length > 0 && <Badge>Conditional</Badge>}
        </summary>
        <div class="stack">
          <Text at={at("text")} label="Question" rows={2} />
          <div class="columns">
            <Text at={at("id")} label="Question id" help="Its name in the report and the export." />
            {"labels" in item && (
              <Lines at={at("labels")} label="Labels" help="One on each line; the first counts as 1." />
            )}
            {"choices" in item && <Lines at={at("choices")} label="Choices" />}
            {"categories" in item && <Lines at={at("categories")} label="Kinds of error" />}
            {"step" in item && (
              <>
                <Amount at={at("min")} label="Lowest value" />
                <Amount at={at("max")} label="Highest value" />
                <Amount at={at("step")} label="Step" />
                <Text at={at("min_label")} label="Label at the low end" />
                <Text at={at("max_label")} label="Label at the high end" />
              </>
            )}
            {("labels" in item || "step" in item) && (
              <Select at={at("better")} label="Which end is better" choices={DIRECTIONS} />
            )}
            {item.kind === "text" && <Amount at={at("max_length")} label="Most characters" />}
          </div>
          {item.kind === "matrix" && <Rows at={at("rows")} item={item} quiz={quiz} />}
          {page && (item.kind === "matrix" || "choices" in item) && (
            <Switch
              at={at("shuffle")}
              label={item.kind === "matrix" ? "Shuffle the rows" : "Shuffle the choices"}
              help="Each person's order is recorded."
            />
          )}
          {"choices" in item && (item.shuffle || !!item.keep_last) && (
            <Amount at={at("keep_last")} label="Choices that stay last" help="Such as “None of these”." />
          )}
          {item.kind === "ab" && <Switch at={at("allow_tie")} label="Allow a tie" />}
          <Switch at={at("required")} label="Must be answered" />
          {checks && answers && item.kind !== "matrix" && item.kind !== "ranking" && (
            <Expected at={at("expected")} answers={answers} quiz={quiz} />
          )}
          {page && (
            <Rules
              at={at("show_if")}
              label="Ask only if"
              help="All of these must hold."
              subjects={[...page.earlier, ...subjectsIn(page.id, items.slice(0, index) as FormItem[])]}
            />
          )}
        </div>
      </details>
      <Arrange at={list} index={index} name={`question ${index + 1}`} />
    </div>
  );
}
