import "./form.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Heading, Notice } from "../design";
import { StudyText } from "../design/StudyText";
import { fromServer, t } from "../i18n";
import type { Answer, FormItem, Questionnaire } from "../protocol/generated/questionnaire";
import type { Answers, Problem } from "../protocol/pages";
import { recall, remember } from "../storage";
import { Matrix } from "./Matrix";
import { type Alternative, Question } from "./Question";
import { answerIds, asked } from "./rules";

interface Props {
  questionnaire: Pick<Questionnaire, "id" | "title" | "introduction" | "shuffle" | "items">;
  /** Under this name the answers outlive a reload, until the tab is closed. */
  draft: string;
  busy: boolean;
  /** Why the answers were not accepted. */
  problem: Problem | null;
  onSubmit: (answers: Answers) => void;
  /** The answers that a quiz's last attempt got wrong. */
  wrong?: string[];
  alternatives?: Alternative[];
  /** Gives an item a control of the task's own, or returns null for the usual one. */
  ownField?: (id: string, field: { answer: Answer; onAnswer: (answer: Answer) => void }) => ComponentChildren;
  /** What the questions are about. It stands between the introduction and the items. */
  children?: ComponentChildren;
}

const blank = (answer: Answer) => answer === null || (typeof answer === "string" && !answer.trim());

/** A ranking that has been begun must be finished, even if it is optional. */
const incomplete = (item: FormItem, answer: Answer) =>
  item.kind === "ranking" && Array.isArray(answer)
    ? answer.length < item.choices.length
    : item.required && blank(answer);

function goTo(item: string): void {
  const question = document.getElementById(`item-${item}`);
  question?.scrollIntoView({ block: "center" });
  question?.querySelector<HTMLElement>("input, textarea, button, [tabindex]")?.focus({ preventScroll: true });
}

export function Form({
  questionnaire: { title, introduction, items },
  draft,
  busy,
  problem,
  onSubmit,
  wrong = [],
  alternatives,
  ownField,
  children,
}: Props) {
  // A map, because an item may be called `constructor`.
  const [answers, setAnswers] = useState(() => new Map(recall<[string, Answer][]>(draft, "sessionStorage")));
  const [tried, setTried] = useState(false);
  const answerTo = (id: string) => answers.get(id) ?? null;
  const [changed, setChanged] = useState<string[]>([]);
  const shown = asked(items, (id) => (blank(answerTo(id)) ? null : answerTo(id)));
  const missing = shown.flatMap((item) => answerIds(item).filter((id) => incomplete(item, answerTo(id))));

  function faultOf(id: string): string | undefined {
    if (tried && missing.includes(id))
      return Array.isArray(answerTo(id)) ? t("Please rank every option.") : t("Please answer this question.");
    if (problem?.item === id) return fromServer(problem.reason);
    return wrong.includes(id) && !changed.includes(id) ? t("This answer was not right.") : undefined;
  }

  useEffect(() => {
    if (problem?.item) goTo(problem.item);
  }, [problem]);

  function record(id: string, answer: Answer) {
    setChanged([...changed, id]);
    setAnswers((before) => {
      const next = new Map(before).set(id, answer);
      remember(draft, [...next], "sessionStorage");
      return next;
    });
  }

  function submit(event: Event) {
    event.preventDefault();
    setTried(true);
    const given = shown.flatMap(answerIds).filter((id) => !blank(answerTo(id)));
    if (missing[0]) goTo(missing[0]);
    else if (!busy) onSubmit(Object.fromEntries(given.map((id) => [id, answerTo(id)])));
  }

  return (
    <form class="stack" noValidate onSubmit={submit}>
      <Heading>{t(title)}</Heading>
      <StudyText text={t(introduction)} />
      {children}
      {shown.map((item) =>
        item.kind === "matrix" ? (
          <Matrix key={item.id} item={item} answerTo={answerTo} faultOf={faultOf} onAnswer={record} />
        ) : (
          <Question
            key={item.id}
            item={item}
            alternatives={alternatives}
            answer={answerTo(item.id)}
            fault={faultOf(item.id)}
            onAnswer={(answer) => record(item.id, answer)}
          >
            {ownField?.(item.id, {
              answer: answerTo(item.id),
              onAnswer: (answer) => record(item.id, answer),
            })}
          </Question>
        ),
      )}
      {tried && missing.length > 0 && (
        <Notice problem>
          {t("{count, plural, one {One question still needs} other {# questions still need}} an answer.", {
            count: missing.length,
          })}
        </Notice>
      )}
      {problem && !problem.item && <Notice problem>{fromServer(problem.reason)}</Notice>}
      <div class="row">
        <Button type="submit" kind="primary" busy={busy}>
          {t("Continue")}
        </Button>
      </div>
    </form>
  );
}
