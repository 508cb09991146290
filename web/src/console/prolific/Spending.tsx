import { useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { Quote, Spend } from "../../protocol/generated/prolific";
import { api, useAction } from "../api";
import { Failure } from "../ui";

type Action = Spend["action"];

interface Props {
  /** The label of each action's button. */
  actions: Partial<Record<Action, string>>;
  path: string;
  onChanged: () => void;
}

/** Buttons that spend money. Each shows its sum first, and spends only that sum. */
export function Spending({ actions, path, onChanged }: Props) {
  const work = useAction();
  const [shown, setShown] = useState<{ action: Action; quote: Quote; spent: boolean }>();
  const send = (action: Action, key = "") =>
    work.run(async () => {
      setShown(undefined);
      const quote = await api<Quote>("POST", path, { action, key }).finally(onChanged);
      setShown({ action, quote, spent: key !== "" && quote.people > 0 });
    });
  return (
    <>
      <div class="row">
        {Object.entries(actions).map(([action, label]) => (
          <Button key={action} busy={work.busy} onClick={() => send(action as Action)}>
            {label}
          </Button>
        ))}
      </div>
      <Failure problem={work.problem} />
      {shown?.spent && <Notice>Prolific has accepted this. {shown.quote.summary}</Notice>}
      {shown && !shown.spent && (
        <>
          <Notice>
            <strong>{shown.quote.summary}</strong>
            {shown.quote.notes?.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </Notice>
          {shown.quote.people > 0 && (
            <div class="row">
              <Button kind="primary" onClick={() => send(shown.action, shown.quote.key)}>
                Spend {shown.quote.total} {shown.quote.currency}
              </Button>
              <Button onClick={() => setShown(undefined)}>Cancel</Button>
            </div>
          )}
        </>
      )}
    </>
  );
}
