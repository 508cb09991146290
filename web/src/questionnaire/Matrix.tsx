import { Icon } from "../design";
import { StudyText } from "../design/StudyText";
import { t } from "../i18n";
import type { Answer, Matrix as Item } from "../protocol/generated/questionnaire";
import { Framed } from "./Question";
import { answerIds } from "./rules";

const MOST_COLUMNS = 7;

interface Props {
  item: Item;
  answerTo: (id: string) => Answer;
  faultOf: (id: string) => string | undefined;
  onAnswer: (id: string, answer: Answer) => void;
}

/** A grid where there is room for one. On a phone, each row has its own list of labels. */
export function Matrix({ item, answerTo, faultOf, onAnswer }: Props) {
  const ids = answerIds(item);
  function clear() {
    for (const id of ids) onAnswer(id, null);
  }
  return (
    <Framed item={item} onClear={ids.some((id) => answerTo(id) !== null) && clear}>
      <div
        class={item.labels.length <= MOST_COLUMNS ? "as-grid" : undefined}
        style={{ "--points": item.labels.length }}
      >
        <div class="matrix-head" aria-hidden="true">
          <span />
          {item.labels.map((label, index) => (
            <span key={index}>{t(label)}</span>
          ))}
        </div>
        {item.rows.map((row) => {
          const id = `${item.id}.${row.id}`;
          const fault = faultOf(id);
          return (
            <div
              key={id}
              id={`item-${id}`}
              class="matrix-row"
              role="radiogroup"
              aria-labelledby={`text-${id}`}
            >
              <div id={`text-${id}`} dir="auto">
                <StudyText text={t(row.text)} inline />
                {fault && (
                  <p class="fault">
                    <Icon name="warning" /> {fault}
                  </p>
                )}
              </div>
              {item.labels.map((label, index) => (
                <label key={index} class="option">
                  <input
                    type="radio"
                    name={id}
                    checked={answerTo(id) === index + 1}
                    onChange={() => onAnswer(id, index + 1)}
                  />
                  <span dir="auto">{t(label)}</span>
                </label>
              ))}
            </div>
          );
        })}
      </div>
    </Framed>
  );
}
