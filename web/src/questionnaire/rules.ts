/** Which of a page's items are asked. The server decides again, in `give_studies/rules.py`. */

import type { Answer, FormItem, Rule } from "../protocol/generated/questionnaire";

/** The names under which an item is answered: a matrix has one for each row. */
export const answerIds = (item: FormItem) =>
  item.kind === "matrix" ? item.rows.map((row) => `${item.id}.${row.id}`) : [item.id];

function holds(rule: Rule, answer: Answer): boolean {
  if (answer === null) return false;
  if (typeof answer === "number" && (answer < (rule.at_least ?? answer) || answer > (rule.at_most ?? answer)))
    return false;
  const given = Array.isArray(answer) ? answer : [String(answer)];
  const among = (texts: string[]) => given.some((each) => texts.includes(each));
  return !among(rule.none_of) && (rule.any_of.length === 0 || among(rule.any_of));
}

/** The answer to an item that is hidden counts for no rule. */
export function asked(items: FormItem[], answerTo: (id: string) => Answer): FormItem[] {
  const known = new Map<string, Answer>();
  return items.filter((item) => {
    if (![item.show_if ?? []].flat().every((rule) => holds(rule, known.get(rule.item) ?? null))) return false;
    for (const id of answerIds(item)) {
      const answer = answerTo(id);
      known.set(id, item.kind === "ranking" && Array.isArray(answer) ? answer.slice(0, 1) : answer);
    }
    return true;
  });
}
