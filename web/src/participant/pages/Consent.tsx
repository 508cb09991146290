import { useState } from "preact/hooks";
import { Button, Confirm, Heading, Notice, Paragraphs } from "../../design";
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
      <Heading>Your consent</Heading>
      <Paragraphs text={page.text} />
      <WithdrawalLink secret={page.withdrawal} />
      {failure && <Notice problem>{failure.message}</Notice>}
      <div class="row">
        <Button kind="primary" busy={busy} onClick={() => reply({ agree: true })}>
          I agree
        </Button>
        <Button busy={busy} onClick={() => setDeclining(true)}>
          I do not agree
        </Button>
      </div>
      {declining && (
        <Confirm question="Leave the study?" yes="Yes, leave" no="Go back" onAnswer={decline}>
          Without your consent the study ends here, and you cannot start it again.
        </Confirm>
      )}
    </>
  );
}
