import { useEffect, useState } from "preact/hooks";
import { Button, Confirm, Message, Notice, Shell } from "../../design";
import { rich, t } from "../../i18n";
import { Failure, withdraw } from "../api";
import { announceWithdrawal } from "../withdrawals";

export function WithdrawalLink({ secret }: { secret: string }) {
  // The server reads no fragment, so the query says whose texts the page needs.
  const study = document.getElementById("texts")?.dataset.study;
  const query = study ? `?study=${encodeURIComponent(study)}` : "";
  return (
    <p class="withdrawal soft">
      {rich(
        "You can withdraw and have your data erased, now or later. Keep <link>your withdrawal link</link> as a bookmark: opening it erases nothing until you confirm.",
        {
          link: (words) => (
            <a href={`withdraw${query}#${secret}`} target="_blank" rel="noreferrer">
              {words}
            </a>
          ),
        },
      )}
    </p>
  );
}

export function Withdrawal({ secret }: { secret: string }) {
  const [state, setState] = useState<"idle" | "asking" | "busy" | "erased" | Failure>("idle");
  useEffect(() => {
    document.title = t("Withdraw from the study");
  }, []);

  async function answer(confirmed: boolean) {
    setState(confirmed ? "busy" : "idle");
    if (!confirmed) return;
    try {
      await withdraw(secret);
      setState("erased");
      announceWithdrawal(secret);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      setState(error);
    }
  }

  return (
    <Shell>
      {state === "erased" ? (
        <Message key="erased" icon="check" title={t("Your data is erased")}>
          <p>{t("You have withdrawn from the study. You can close this page.")}</p>
        </Message>
      ) : (
        <Message icon="info" title={t("Withdraw from the study")}>
          <p>
            {t("This erases your answers and everything you did in the study. You cannot begin it again.")}
          </p>
          <p>
            {t("It also erases the record that you took part, so wait until any payment has been approved.")}
          </p>
          {state instanceof Failure && <Notice problem>{state.message}</Notice>}
          <Button kind="danger" busy={state === "busy"} onClick={() => setState("asking")}>
            {t("Erase my data")}
          </Button>
          <p class="soft">{t("To stay in the study, close this page.")}</p>
        </Message>
      )}
      {state === "asking" && (
        <Confirm
          question={t("Erase your data?")}
          yes={t("Yes, erase it")}
          no={t("Keep it")}
          onAnswer={answer}
        >
          {t("This cannot be undone.")}
        </Confirm>
      )}
    </Shell>
  );
}
