/** The builder for a list of questions. */

import { useState } from "preact/hooks";
import type { Trail } from "../../protocol/console";
import type { Item } from "../../protocol/generated/questionnaire";
import { Badge } from "../ui";
import { Adder, Amount, Arrange, Lines, Select, Switch, Text, Ticks } from "./controls";
import { freshName, useSetting } from "./draft";

type ItemKind = Item["kind"];

const AGREEMENT = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"];
const KINDS: Record<ItemKind, [label: string, settings: object]> = {
  likert: ["Likert scale", { labels: AGREEMENT, better: "higher" }],
  slider: ["Slider", { min: 0, max: 100, step: 1, better: "higher" }],
  single: ["Single choice", { choices: ["Yes", "No"] }],
  multiple: ["Multiple choice", { choices: [] }],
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
}

export function Questions({ at, comparing, checks }: Props) {
  const [items, set] = useSetting<(Partial<Item> & Pick<Item, "id">)[]>(at);
  const kinds = Object.entries(KINDS).filter(([kind]) => comparing || kind !== "ab");
  function add(kind: string) {
    const id = freshName(
      "question",
      items.map((item) => item.id),
    );
    set([
      ...items,
      {
        kind: kind as ItemKind,
        id,
        text: "",
        required: true,
        expected: [],
        ...KINDS[kind as ItemKind][1],
      },
    ]);
  }
  return (
    <>
      {items.map((_, index) => (
        <Question key={index} list={at} index={index} checks={checks} />
      ))}
      <Adder label="New question" choices={kinds.map(([kind, [label]]) => [kind, label])} onAdd={add} />
    </>
  );
}

function Question({ list, index, checks }: { list: Trail; index: number; checks: boolean }) {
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
          <span dir="auto">{item.text || "New question"}</span> <Badge>{KINDS[item.kind][0]}</Badge>{" "}
          {item.expected.length > 0 && <Badge tone="good">Attention check</Badge>}
        </summary>
        <div class="stack">
          <Text at={at("text")} label="Question" />
          <div class="columns">
            <Text at={at("id")} label="Question id" help="Its name in the report and the export." />
            {item.kind === "likert" && (
              <Lines at={at("labels")} label="Labels" help="One on each line; the first counts as 1." />
            )}
            {"choices" in item && <Lines at={at("choices")} label="Choices" />}
            {item.kind === "slider" && (
              <>
                <Amount at={at("min")} label="Lowest value" />
                <Amount at={at("max")} label="Highest value" />
                <Amount at={at("step")} label="Step" />
                <Text at={at("min_label")} label="Label at the low end" />
                <Text at={at("max_label")} label="Label at the high end" />
              </>
            )}
            {(item.kind === "likert" || item.kind === "slider") && (
              <Select at={at("better")} label="Which end is better" choices={DIRECTIONS} />
            )}
            {item.kind === "text" && <Amount at={at("max_length")} label="Most characters" />}
          </div>
          {item.kind === "ab" && <Switch at={at("allow_tie")} label="Allow a tie" />}
          <Switch at={at("required")} label="Must be answered" />
          {checks && answers && (
            <Ticks
              at={at("expected")}
              label="Attention check"
              help="To make this one, tick the answers that pass it."
              choices={[...new Set([...answers, ...item.expected])].map((answer) => [answer, answer])}
            />
          )}
        </div>
      </details>
      <Arrange at={list} index={index} name={`question ${index + 1}`} />
    </div>
  );
}
