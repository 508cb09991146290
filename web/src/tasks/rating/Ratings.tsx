import type { LogRecord } from "../../protocol/episode";
import type { Answer, Item } from "../../protocol/generated/questionnaire";
import type { Rated, RatingConfig, Showing } from "../../protocol/generated/rating";
import { Exhibit } from "./Exhibit";

const PURPOSES = { ordinary: "", gold: "gold item", repeat: "shown again" };

function inWords(question: Item, answer: Answer | undefined): string {
  if (answer === null || answer === undefined) return "(skipped)";
  if (question.kind === "likert") return `${answer}: ${question.labels[Number(answer) - 1]}`;
  if (question.kind === "ab") return answer === "tie" ? "No preference" : `Option ${answer}`;
  return Array.isArray(answer) ? answer.join(", ") : String(answer);
}

interface EntryProps {
  number: number;
  showing: Showing;
  questions: Item[];
  rated?: Rated;
  seconds: number;
}

function Entry({ number, showing: { item, order, purpose }, questions, rated, seconds }: EntryProps) {
  const outputs = order.flatMap((side) => item.outputs[side] ?? []);
  const facts = [PURPOSES[purpose], rated ? `${seconds.toFixed(1)} s` : "not rated"];
  return (
    <li class="card stack">
      <p>
        <strong dir="auto">{`${number}. ${item.id}`}</strong>{" "}
        <span class="soft">{facts.filter(Boolean).join(", ")}</span>
      </p>
      <Exhibit
        card={{ number, context: item.context ?? "", contents: outputs.map(({ content }) => content) }}
        systems={outputs.map(({ system }) => system ?? "")}
      />
      {rated && (
        <dl class="rating-answers">
          {questions.map((question) => (
            <div key={question.id}>
              <dt dir="auto">{question.text}</dt>
              <dd dir="auto">{inWords(question, rated.answers[question.id])}</dd>
            </div>
          ))}
        </dl>
      )}
    </li>
  );
}

/** What one rater saw and answered, with the systems named. The log may still be growing. */
export function Ratings({ records }: { records: readonly LogRecord[] }) {
  if (!records[0]) return <p class="soft">Nothing is logged yet.</p>;
  const { questions, showings } = (records[0].data as { config: RatingConfig }).config;
  const given = records.filter(({ type }) => type === "rated");
  const last = records.at(-1);
  const outcome = last?.type === "ended" ? (last.data as { outcome: string }).outcome : "running";
  return (
    <div class="rating-log stack">
      <p>{`${given.length} of ${showings.length} items rated (${outcome.replace("_", " ")}).`}</p>
      <ol class="stack">
        {showings.slice(0, given.length + 1).map((showing, index) => (
          <Entry
            key={index}
            number={index + 1}
            showing={showing}
            questions={questions}
            rated={given[index]?.data as Rated | undefined}
            seconds={(given[index]?.at ?? 0) - (given[index - 1]?.at ?? 0)}
          />
        ))}
      </ol>
    </div>
  );
}
