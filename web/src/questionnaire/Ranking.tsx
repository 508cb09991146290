import { t } from "../i18n";
import type { Answer, Ranking as Item } from "../protocol/generated/questionnaire";

interface Props {
  item: Item;
  answer: Answer;
  onAnswer: (answer: Answer) => void;
}

/**
 * Choices are picked in order, which takes no dragging, and so works alike by key, mouse and finger.
 * Nothing is ranked until it is picked, so the order shown is never taken for an opinion.
 */
export function Ranking({ item, answer, onAnswer }: Props) {
  const order = Array.isArray(answer) ? answer : [];
  function toggle(choice: string) {
    const next = order.includes(choice) ? order.filter((other) => other !== choice) : [...order, choice];
    onAnswer(next.length ? next : null);
  }
  return (
    <>
      <p class="soft">
        {t("Choose every option in order, starting with first place. Choose one again to undo it.")}
      </p>
      <div class="options ranking">
        {item.choices.map((choice) => {
          const rank = order.indexOf(choice) + 1;
          return (
            <button
              key={choice}
              type="button"
              class="option"
              aria-pressed={rank > 0}
              onClick={() => toggle(choice)}
            >
              <span class="rank">{rank || ""}</span> <span dir="auto">{t(choice)}</span>
            </button>
          );
        })}
      </div>
    </>
  );
}
