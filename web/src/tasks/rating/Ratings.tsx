import type { LogRecord } from "../../protocol/episode";
import type {
  Rated,
  RatingAnswer,
  RatingConfig,
  RatingQuestion,
  Showing,
} from "../../protocol/generated/rating";
import { Exhibit } from "./Exhibit";
import { describe } from "./Marker";
import { textOf } from "./Passage";

const PURPOSES = { ordinary: "", gold: "gold item", repeat: "shown again" };

function inWords(question: RatingQuestion, answer: RatingAnswer | undefined, text: string): string {
  if (answer === null || answer === undefined) return "(skipped)";
  if (typeof answer === "object" && "spans" in answer) {
    const errors = answer.spans.map((span) => describe(span, text)).join("\n") || "No errors";
    return typeof answer.score === "number" ? `${errors}\nScore: ${answer.score}` : errors;
  }
  if (question.kind === "best_worst" && Array.isArray(answer))
    return `Best: ${answer[0]}, worst: ${answer[1]}`;
  if ("labels" in question) return `${answer}: ${question.labels[Number(answer) - 1]}`;
  if (question.kind === "ab") return answer === "tie" ? "No preference" : `Option ${answer}`;
  return Array.isArray(answer) ? answer.join(", ") : String(answer);
}

interface EntryProps {
  number: number;
  showing: Showing;
  questions: RatingQuestion[];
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
        card={{
          number,
          panels: item.panels ?? [],
          context: item.context ?? "",
          contents: outputs.map(({ content }) => content),
        }}
        systems={outputs.map(({ system }) => system ?? "")}
      />
      {rated && (
        <dl class="rating-answers">
          {questions.map((question) => (
            <div key={question.id}>
              <dt dir="auto">{question.text}</dt>
              <dd dir="auto">
                {inWords(question, rated.answers[question.id], textOf(outputs[0]?.content ?? ""))}
              </dd>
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
