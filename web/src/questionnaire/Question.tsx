import type { ComponentChildren } from "preact";
import { Icon } from "../design";
import { StudyText } from "../design/StudyText";
import { t } from "../i18n";
import type { Answer, AnsweredItem as Item } from "../protocol/generated/questionnaire";
import { Ranking } from "./Ranking";

interface Props<Kind extends Item["kind"] = Item["kind"]> {
  item: Extract<Item, { kind: Kind }>;
  answer: Answer;
  onAnswer: (answer: Answer) => void;
  /** What an A/B item chooses among. */
  alternatives?: Alternative[];
}

export interface Alternative {
  letter: string;
  label: string;
}

function Preferred({ item, answer, onAnswer, alternatives = [] }: Props<"ab">) {
  const options = item.allow_tie
    ? [...alternatives, { letter: "tie", label: t("No preference") }]
    : alternatives;
  return (
    <div class="options">
      {options.map(({ letter, label }) => (
        <label key={letter} class="option">
          <input type="radio" name={item.id} checked={answer === letter} onChange={() => onAnswer(letter)} />
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}

/** A scale's answer is the position of its label, and a choice's is its text. */
function OneOf({ item, answer, onAnswer }: Props<"likert" | "single">) {
  const labels = item.kind === "likert" ? item.labels : item.choices;
  const layout =
    item.kind === "single" ? "options" : labels.length <= 7 ? "options scale" : "options scale-long";
  return (
    <div class={layout}>
      {labels.map((label, index) => {
        const value = item.kind === "likert" ? index + 1 : label;
        return (
          <label key={value} class="option">
            <input type="radio" name={item.id} checked={answer === value} onChange={() => onAnswer(value)} />
            <span dir="auto">{t(label)}</span>
          </label>
        );
      })}
    </div>
  );
}

function SomeOf({ item, answer, onAnswer }: Props<"multiple">) {
  const chosen = Array.isArray(answer) ? answer : [];
  function toggle(choice: string) {
    const next = item.choices.filter((other) => (other === choice) !== chosen.includes(other));
    onAnswer(next.length ? next : null);
  }
  return (
    <>
      <p class="soft">{t("Choose all that apply.")}</p>
      <div class="options">
        {item.choices.map((choice) => (
          <label key={choice} class="option">
            <input type="checkbox" checked={chosen.includes(choice)} onChange={() => toggle(choice)} />
            <span dir="auto">{t(choice)}</span>
          </label>
        ))}
      </div>
    </>
  );
}

/** It has no answer until it is touched, so that its resting place is never taken for an opinion. */
function Slider({ item, answer, onAnswer }: Props<"slider">) {
  const set = typeof answer === "number";
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
    onAnswer(currentTarget.valueAsNumber);
  return (
    <div class={set ? "slider" : "slider unset"}>
      <input
        type="range"
        aria-labelledby={`text-${item.id}`}
        aria-valuetext={set ? undefined : t("Not answered")}
        min={item.min}
        max={item.max}
        step={item.step}
        value={set ? answer : (item.min + item.max) / 2}
        onInput={take}
        onPointerUp={take}
        onKeyDown={(event) => {
          if (event.key !== " ") return;
          event.preventDefault();
          take(event);
        }}
      />
      <span class="soft">{t(item.min_label) || item.min}</span>
      <strong>{set ? answer : t("Move the slider")}</strong>
      <span class="soft">{t(item.max_label) || item.max}</span>
    </div>
  );
}

function FreeText({ item, answer, onAnswer }: Props<"text">) {
  const text = typeof answer === "string" ? answer : "";
  return (
    <>
      <textarea
        rows={4}
        dir="auto"
        aria-labelledby={`text-${item.id}`}
        maxLength={item.max_length}
        value={text}
        onInput={(event) => onAnswer(event.currentTarget.value)}
      />
      {text.length > 0.8 * item.max_length && (
        <p class="soft">
          {t("{used} of at most {most} characters", { used: text.length, most: item.max_length })}
        </p>
      )}
    </>
  );
}

function Field({ item, ...rest }: Props) {
  switch (item.kind) {
    case "likert":
    case "single":
      return <OneOf item={item} {...rest} />;
    case "multiple":
      return <SomeOf item={item} {...rest} />;
    case "slider":
      return <Slider item={item} {...rest} />;
    case "ab":
      return <Preferred item={item} {...rest} />;
    case "ranking":
      return <Ranking item={item} {...rest} />;
    case "text":
      return <FreeText item={item} {...rest} />;
  }
}

interface FramedProps {
  item: Pick<Item, "id" | "text" | "required">;
  fault?: string | undefined;
  /** Given while there is an answer that may be taken back. */
  onClear?: (() => void) | false;
  children: ComponentChildren;
}

/** A question's wording and its fault, around the controls that answer it. */
export function Framed({ item, fault, onClear, children }: FramedProps) {
  const faultId = `fault-${item.id}`;
  return (
    <fieldset class="question" id={`item-${item.id}`} aria-describedby={fault ? faultId : undefined}>
      <legend dir="auto">
        <span id={`text-${item.id}`}>
          <StudyText text={t(item.text)} inline />
        </span>{" "}
        {!item.required && <span class="soft">{t("(optional)")}</span>}
      </legend>
      {fault && (
        <p class="fault" id={faultId}>
          <Icon name="warning" /> {fault}
        </p>
      )}
      {children}
      {!item.required && onClear && (
        <button type="button" class="clear soft" onClick={onClear}>
          {t("Clear this answer")}
        </button>
      )}
    </fieldset>
  );
}

export function Question({
  fault,
  children,
  ...props
}: Props & { fault?: string | undefined; children?: ComponentChildren }) {
  const { item, answer, onAnswer } = props;
  return (
    <Framed
      item={item}
      fault={fault}
      onClear={answer !== null && item.kind !== "text" && (() => onAnswer(null))}
    >
      {children ?? <Field {...props} />}
    </Framed>
  );
}
