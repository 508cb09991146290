import "./rating.css";
import { t } from "../../i18n";
import { type Card, LETTERS } from "../../protocol/generated/rating";
import { Shown } from "./Passage";

interface Props {
  card: Card;
  /** The names that the rater does not see. */
  systems?: string[];
  /** Whether a question shows the text itself, to mark errors in. */
  marking?: boolean;
  onSeen?: (name: string) => void;
}

/** An item as its rater sees it. */
export function Exhibit({ card: { context, contents, panels = [] }, systems = [], marking, onSeen }: Props) {
  const above = context === "" ? panels : [{ label: "Context", content: context }, ...panels];
  return (
    <div class="rating-exhibit">
      {above.map(({ label, content }, index) => (
        <div key={index} class="rating-passage rating-context">
          <h2 dir="auto">{t(label)}</h2>
          <Shown passage={content} label={t(label)} onSeen={onSeen} />
        </div>
      ))}
      {contents.map((content, side) => {
        if (marking && typeof content === "string") return null;
        const name =
          contents.length > 1 ? t("Option {letter}", { letter: LETTERS.charAt(side) }) : t("To judge");
        const title = [(contents.length > 1 || above.length > 0) && name, systems[side]]
          .filter(Boolean)
          .join(": ");
        return (
          <div key={`side ${side}`} class="rating-passage">
            {title && <h2>{title}</h2>}
            <Shown passage={content} label={name} onSeen={onSeen} />
          </div>
        );
      })}
    </div>
  );
}
