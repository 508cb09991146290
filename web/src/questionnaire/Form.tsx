import "./form.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Heading, Notice, Paragraphs } from "../design";
import type { Answer, Questionnaire } from "../protocol/generated/questionnaire";
import type { Answers, Problem } from "../protocol/pages";
import { recall, remember } from "../storage";
import { type Alternative, Question } from "./Question";

interface Props {
  questionnaire: Questionnaire;
  /** Under this name the answers outlive a reload, until the tab is closed. */
  draft: string;
  busy: boolean;
  /** Why the answers were not accepted. */
  problem: Problem | null;
  onSubmit: (answers: Answers) => void;
  alternatives?: Alternative[];
  /** What the questions are about. It stands between the introduction and the items. */
  children?: ComponentChildren;
}

const blank = (answer: Answer) => answer === null || (typeof answer === "string" && !answer.trim());

function goTo(item: string): void {
  const question = document.getElementById(`item-${item}`);
  question?.scrollIntoView({ block: "center" });
  question?.querySelector<HTMLElement>("input, textarea")?.focus({ preventScroll: true });
}

export function Form({
  questionnaire: { title, introduction, items },
  draft,
  busy,
  problem,
  onSubmit,
  alternatives,
  children,
}: Props) {
  // A map, because an item may be called `constructor`.
  const [answers, setAnswers] = useState(() => new Map(recall<[string, Answer][]>(draft, "sessionStorage")));
  const [tried, setTried] = useState(false);
  const answerTo = (id: string) => answers.get(id) ?? null;
  const missing = items.filter((item) => item.required && blank(answerTo(item.id)));

  useEffect(() => {
    if (problem?.item) goTo(problem.item);
  }, [problem]);

  function record(id: string, answer: Answer) {
    const next = new Map(answers).set(id, answer);
    remember(draft, [...next], "sessionStorage");
    setAnswers(next);
  }

  function submit(event: Event) {
    event.preventDefault();
    setTried(true);
    if (missing[0]) goTo(missing[0].id);
    else if (!busy) onSubmit(Object.fromEntries([...answers].filter(([, answer]) => !blank(answer))));
  }

  return (
    <form class="stack" noValidate onSubmit={submit}>
      <Heading>{title}</Heading>
      <Paragraphs text={introduction} />
      {children}
      {items.map((item) => {
        const refused = problem?.item === item.id ? problem.reason : undefined;
        return (
          <Question
            key={item.id}
            item={item}
            alternatives={alternatives}
            answer={answerTo(item.id)}
            fault={tried && missing.includes(item) ? "Please answer this question." : refused}
            onAnswer={(answer) => record(item.id, answer)}
          />
        );
      })}
      {tried && missing.length > 0 && (
        <Notice problem>
          {missing.length === 1 ? "One question still needs" : `${missing.length} questions still need`} an
          answer.
        </Notice>
      )}
      {problem && !problem.item && <Notice problem>{problem.reason}</Notice>}
      <div class="row">
        <Button type="submit" kind="primary" busy={busy}>
          Continue
        </Button>
      </div>
    </form>
  );
}
