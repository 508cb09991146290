import "./rating.css";
import { t } from "../../i18n";
import { type Card, LETTERS, type Passage } from "../../protocol/generated/rating";

function Words({ passage }: { passage: Passage }) {
  if (typeof passage === "string") return <p dir="auto">{passage}</p>;
  return (
    <ol class="rating-turns">
      {passage.map(({ speaker, text }, index) => (
        <li key={index} class={speaker === "User" ? "rating-user" : undefined}>
          <strong dir="auto">{t(speaker)}</strong>
          <p dir="auto">{text}</p>
        </li>
      ))}
    </ol>
  );
}

/** An item as its rater sees it. `systems` adds the names that the rater does not see. */
export function Exhibit({ card: { context, contents }, systems = [] }: { card: Card; systems?: string[] }) {
  const comparing = contents.length > 1;
  return (
    <div class="rating-exhibit">
      {context.length > 0 && (
        <div class="rating-passage rating-context">
          <h2>{t("Context")}</h2>
          <Words passage={context} />
        </div>
      )}
      {contents.map((content, side) => {
        const name = comparing
          ? t("Option {letter}", { letter: LETTERS.charAt(side) })
          : context.length > 0
            ? t("To judge")
            : "";
        const title = [name, systems[side]].filter(Boolean).join(": ");
        return (
          <div key={side} class="rating-passage">
            {title && <h2>{title}</h2>}
            <Words passage={content} />
          </div>
        );
      })}
    </div>
  );
}
