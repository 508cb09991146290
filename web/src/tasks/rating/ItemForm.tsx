import { useEffect, useState } from "preact/hooks";
import { StudyText } from "../../design/StudyText";
import { fromServer, t } from "../../i18n";
import { type Card, LETTERS, type RaterView } from "../../protocol/generated/rating";
import type { Answers } from "../../protocol/pages";
import { Form } from "../../questionnaire/Form";
import { recall, remember } from "../../storage";
import { Exhibit } from "./Exhibit";
import { addressOf, isMedia } from "./Passage";
import { answersTo, formItems, marksErrors, ownField } from "./questions";
import type { Session } from "./session";

interface Props {
  session: Session;
  view: RaterView;
  card: Card;
  /** Under this name the answers outlive a reload. */
  draft: string;
  instructions: string | undefined;
}

/** One item with the study's questions. */
export function ItemForm({ session, view, card, draft, instructions }: Props) {
  const { number, contents, panels = [], preload = [] } = card;
  const [seen, setSeen] = useState(() => recall<string[]>(`${draft}:seen`, "sessionStorage") ?? []);
  const [tried, setTried] = useState(false);
  const media = [...panels.map(({ content }) => content), ...contents].filter(isMedia);
  const due = media.find(({ kind, name }) => (kind === "image" || view.play_to_end) && !seen.includes(name));
  const waiting =
    due?.kind === "image" ? t("Please wait for the picture.") : t("Please play every recording to its end.");
  const reason = tried && due ? waiting : session.refusal && fromServer(session.refusal);

  useEffect(() => remember(`${draft}:seen`, seen, "sessionStorage"), [seen]);
  useEffect(() => {
    // Reading the whole body puts it into the browser's cache.
    for (const name of preload)
      fetch(addressOf(name), { priority: "low" })
        .then((response) => response.blob())
        .catch(() => {});
  }, []);

  function submit(answers: Answers) {
    setTried(true);
    if (!due) session.rate(number, answersTo(view.questions, answers));
  }

  const title = t("{noun} {at} of {of}", { noun: t("Item"), at: number, of: view.total });
  return (
    <>
      <Form
        questionnaire={{
          id: "item",
          title,
          introduction: "",
          shuffle: false,
          items: view.questions.flatMap(formItems),
        }}
        draft={draft}
        busy={session.pending !== null}
        problem={reason ? { code: "refused", reason } : null}
        alternatives={[...LETTERS.slice(0, contents.length)].map((letter) => ({
          letter,
          label: t("Option {letter}", { letter }),
        }))}
        ownField={(id, field) =>
          ownField(
            view.questions.find((each) => each.id === id),
            card,
            field,
          )
        }
        onSubmit={submit}
      >
        {instructions && (
          <details class="rating-instructions">
            <summary>{t("Instructions")}</summary>
            <StudyText text={instructions} />
          </details>
        )}
        <Exhibit
          card={card}
          marking={view.questions.some(marksErrors)}
          onSeen={(name) => setSeen((before) => [...before, name])}
        />
      </Form>
      <p class="soft rating-keys">
        {t("Keys: a digit answers, Tab moves on, Enter continues.")}{" "}
        {media.some(({ kind }) => kind !== "image") && t("P plays the next recording.")}
      </p>
    </>
  );
}
