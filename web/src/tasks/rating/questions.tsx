/** Puts the questions that only rating studies have into a questionnaire's form, and takes their answers out. */

import { useState } from "preact/hooks";
import { t } from "../../i18n";
import type { Answer, Item } from "../../protocol/generated/questionnaire";
import { type Card, LETTERS, type RatingAnswer, type RatingQuestion } from "../../protocol/generated/rating";
import type { Answers } from "../../protocol/pages";
import { Marker } from "./Marker";
import { textOf } from "./Passage";

interface FieldProps {
  answer: Answer;
  onAnswer: (answer: Answer) => void;
}

export const marksErrors = ({ kind }: RatingQuestion) => kind === "mqm" || kind === "esa";

/** A question with a control of its own is a text to the form, which keeps its error spans as JSON. */
export function formItems(question: RatingQuestion): Item[] {
  const text: Item = { ...question, kind: "text", max_length: 0 };
  switch (question.kind) {
    case "da":
      return [{ ...question, kind: "slider" }];
    case "mos":
      return [{ ...question, kind: "likert" }];
    case "mqm":
    case "best_worst":
      return [text];
    case "esa": {
      const scale = {
        min: 0,
        max: 100,
        step: 1,
        min_label: t("No meaning preserved"),
        max_label: t("Perfect"),
      };
      const asked = { id: `${question.id}.score`, text: t("How good is it overall?") };
      return [text, { ...question, kind: "slider", better: "higher", ...scale, ...asked }];
    }
    default:
      return [question];
  }
}

export function answersTo(questions: RatingQuestion[], given: Answers): Record<string, RatingAnswer> {
  const answered = questions.filter(({ id }) => Object.hasOwn(given, id));
  return Object.fromEntries(
    answered.map((question) => {
      const answer = given[question.id] ?? null;
      const score = (given[`${question.id}.score`] ?? null) as number | null;
      return [
        question.id,
        marksErrors(question) ? { type: "marking", spans: JSON.parse(String(answer)), score } : answer,
      ];
    }),
  );
}

function BestAndWorst({ id, sides, answer, onAnswer }: FieldProps & { id: string; sides: number }) {
  const [begun, setBegun] = useState(["", ""]);
  const picks = Array.isArray(answer) ? answer : begun;
  function pick(end: number, letter: string) {
    const next = picks.map((each, at) => (at === end ? letter : each === letter ? "" : each));
    setBegun(next.every(Boolean) ? ["", ""] : next);
    onAnswer(next.every(Boolean) ? next : null);
  }
  return [t("Best"), t("Worst")].map((label, end) => (
    <div key={label} class="rating-end" role="radiogroup" aria-label={label}>
      <strong aria-hidden="true">{label}</strong>
      {[...LETTERS.slice(0, sides)].map((letter) => (
        <label key={letter} class="option">
          <input
            type="radio"
            name={`${id}.${end}`}
            checked={picks[end] === letter}
            onChange={() => pick(end, letter)}
          />
          <span>{t("Option {letter}", { letter })}</span>
        </label>
      ))}
    </div>
  ));
}

export function ownField(question: RatingQuestion | undefined, { contents }: Card, field: FieldProps) {
  if (question?.kind === "best_worst")
    return <BestAndWorst id={question.id} sides={contents.length} {...field} />;
  if (question?.kind !== "mqm" && question?.kind !== "esa") return null;
  return (
    <Marker
      id={question.id}
      text={textOf(contents[0] ?? "")}
      categories={question.kind === "mqm" ? question.categories : []}
      severities={question.kind === "mqm" ? question.severities : ["minor", "major"]}
      spans={JSON.parse(String(field.answer))}
      onChange={(spans) => field.onAnswer(spans && JSON.stringify(spans))}
    />
  );
}
