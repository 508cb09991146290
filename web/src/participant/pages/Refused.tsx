import { Button, type IconName, Message } from "../../design";
import { fromServer, t } from "../../i18n";
import type { Problem } from "../../protocol/pages";
import { Trouble } from "./Trouble";

/** `passing`: the same link may work later. */
const REFUSALS: Record<string, { icon: IconName; title: string; passing?: boolean }> = {
  no_such_study: { icon: "info", title: t("There is no study at this address") },
  bad_link: { icon: "warning", title: t("This link is not right") },
  missing_id: { icon: "warning", title: t("This link lacks your id") },
  not_open: { icon: "clock", title: t("This study is not open yet"), passing: true },
  paused: { icon: "clock", title: t("This study is paused"), passing: true },
  too_many_joins: { icon: "clock", title: t("Please wait a little"), passing: true },
  closed: { icon: "info", title: t("This study has ended") },
  withdrawn: { icon: "check", title: t("You are no longer in this study") },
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
    return (
      <Trouble
        title={t("The study did not open")}
        reason={fromServer(problem.reason)}
        busy={busy}
        onRetry={onRetry}
      />
    );
  return (
    <Message icon={refusal.icon} title={refusal.title} problem={refusal.icon === "warning"}>
      <p>{fromServer(problem.reason)}</p>
      {refusal.passing && (
        <Button busy={busy} onClick={onRetry}>
          {t("Check again")}
        </Button>
      )}
    </Message>
  );
}
