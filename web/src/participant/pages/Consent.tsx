import { useState } from "preact/hooks";
import { Button, Confirm, Heading, Notice } from "../../design";
import { StudyText } from "../../design/StudyText";
import { t } from "../../i18n";
import type { PageOf } from "../../protocol/pages";
import type { Participation } from "../participation";
import { WithdrawalLink } from "./Withdrawal";

export function Consent({
  page,
  participation: { reply, busy, failure },
}: {
  page: Pick<PageOf<"consent">, "text" | "withdrawal">;
  participation: Pick<Participation, "reply" | "busy" | "failure">;
}) {
  const [declining, setDeclining] = useState(false);
  function decline(confirmed: boolean) {
    setDeclining(false);
    if (confirmed) reply({ agree: false });
  }
  return (
    <>
      <Heading>{t("Your consent")}</Heading>
      <StudyText text={page.text} />
      <WithdrawalLink secret={page.withdrawal} />
      {failure && <Notice problem>{failure.message}</Notice>}
      <div class="row">
        <Button kind="primary" busy={busy} onClick={() => reply({ agree: true })}>
          {t("I agree")}
        </Button>
        <Button busy={busy} onClick={() => setDeclining(true)}>
          {t("I do not agree")}
        </Button>
      </div>
      {declining && (
        <Confirm question={t("Leave the study?")} yes={t("Yes, leave")} no={t("Go back")} onAnswer={decline}>
          {t("Without your consent the study ends here, and you cannot start it again.")}
        </Confirm>
      )}
    </>
  );
}
