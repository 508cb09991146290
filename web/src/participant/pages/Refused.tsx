import { Button, type IconName, Message } from "../../design";
import type { Problem } from "../../protocol/pages";
import { Trouble } from "./Trouble";

/** `passing`: the same link may work later. */
const REFUSALS: Record<string, { icon: IconName; title: string; passing?: boolean }> = {
  no_such_study: { icon: "info", title: "There is no study at this address" },
  bad_link: { icon: "warning", title: "This link is not right" },
  missing_id: { icon: "warning", title: "This link lacks your id" },
  not_open: { icon: "clock", title: "This study is not open yet", passing: true },
  paused: { icon: "clock", title: "This study is paused", passing: true },
  too_many_joins: { icon: "clock", title: "Please wait a little", passing: true },
  closed: { icon: "info", title: "This study has ended" },
  withdrawn: { icon: "check", title: "You are no longer in this study" },
};

/** Why a visitor cannot begin. */
export function Refused({
  problem,
  busy,
  onRetry,
}: {
  problem: Problem;
  busy: boolean;
  onRetry: () => void;
}) {
  const refusal = REFUSALS[problem.code];
  if (!refusal)
    return <Trouble title="The study did not open" reason={problem.reason} busy={busy} onRetry={onRetry} />;
  return (
    <Message icon={refusal.icon} title={refusal.title} problem={refusal.icon === "warning"}>
      <p>{problem.reason}</p>
      {refusal.passing && (
        <Button busy={busy} onClick={onRetry}>
          Check again
        </Button>
      )}
    </Message>
  );
}
