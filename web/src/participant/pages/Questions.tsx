import { useEffect } from "preact/hooks";
import { Notice } from "../../design";
import { StudyText } from "../../design/StudyText";
import { rich, t } from "../../i18n";
import type { Met, PageOf } from "../../protocol/pages";
import { Form } from "../../questionnaire/Form";
import type { Participation } from "../participation";
import { useTask } from "../tasks";
import { LastOutcome } from "./LastOutcome";

const partner = (letter: string) => t("Partner {letter}", { letter });

/** Recalls which partner was which. The questions do not wait for it. */
function Recaps({ task, met }: { task: string; met: Met[] }) {
  const pages = useTask(task);
  const Recap = pages && pages !== "failed" ? pages.Recap : undefined;
  return (
    <div class="recaps">
      {met.map(({ letter, view }) => (
        <section
          key={letter}
          class="recap"
          aria-label={t("Your time with {partner}", { partner: partner(letter) })}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within the keyboard's reach
          tabIndex={0}
        >
          <h2>{partner(letter)}</h2>
          {Recap && view ? (
            <Recap view={view} letter={letter} />
          ) : (
            <p class="soft">{t("There is nothing to show.")}</p>
          )}
        </section>
      ))}
    </div>
  );
}

interface Props {
  page: PageOf<"questionnaire">;
  token: string;
  participation: Participation;
}

export function Questions({ page, token, participation: { reply, busy, failure } }: Props) {
  const { quiz } = page.questionnaire;
  useEffect(() => window.scrollTo(0, 0), [page.attempt]);
  return (
    <>
      {page.met.length === 0 && <LastOutcome page={page} />}
      <Form
        key={page.attempt}
        wrong={page.wrong}
        questionnaire={page.questionnaire}
        draft={`draft:${token.slice(-8)}:${page.step}`}
        busy={busy}
        problem={failure?.problem ?? null}
        alternatives={page.met.map(({ letter }) => ({ letter, label: partner(letter) }))}
        onSubmit={(answers) => reply({ answers, attempt: page.attempt })}
      >
        {quiz && page.attempt > 1 && (
          <Notice problem>
            {t(
              "Some answers were not right. {left, plural, one {You have one attempt left.} other {You have # attempts left.}}",
              { left: quiz.retries + 2 - page.attempt },
            )}
          </Notice>
        )}
        {page.instructions && (
          <details>
            <summary>{t("Instructions")}</summary>
            <StudyText text={page.instructions} />
          </details>
        )}
        {page.about && (
          <p>
            {rich("These questions are about <b>{partner}</b>.", {
              partner: partner(page.about),
              b: (words) => <strong>{words}</strong>,
            })}
          </p>
        )}
        {page.met.length > 0 && <Recaps task={page.task} met={page.met} />}
      </Form>
    </>
  );
}
