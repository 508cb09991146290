import { useEffect, useState } from "preact/hooks";
import { Button, Confirm, Message, Notice, Shell } from "../../design";
import { Failure, withdraw } from "../api";
import { announceWithdrawal } from "../withdrawals";

export function WithdrawalLink({ secret }: { secret: string }) {
  return (
    <p class="withdrawal soft">
      You can withdraw and have your data erased, now or later. Keep{" "}
      <a href={`withdraw#${secret}`} target="_blank" rel="noreferrer">
        your withdrawal link
      </a>{" "}
      as a bookmark: opening it erases nothing until you confirm.
    </p>
  );
}

export function Withdrawal({ secret }: { secret: string }) {
  const [state, setState] = useState<"idle" | "asking" | "busy" | "erased" | Failure>("idle");
  useEffect(() => {
    document.title = "Withdraw from the study";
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
        <Message key="erased" icon="check" title="Your data is erased">
          <p>You have withdrawn from the study. You can close this page.</p>
        </Message>
      ) : (
        <Message icon="info" title="Withdraw from the study">
          <p>This erases your answers and everything you did in the study. You cannot begin it again.</p>
          <p>It also erases the record that you took part, so wait until any payment has been approved.</p>
          {state instanceof Failure && <Notice problem>{state.message}</Notice>}
          <Button kind="danger" busy={state === "busy"} onClick={() => setState("asking")}>
            Erase my data
          </Button>
          <p class="soft">To stay in the study, close this page.</p>
        </Message>
      )}
      {state === "asking" && (
        <Confirm question="Erase your data?" yes="Yes, erase it" no="Keep it" onAnswer={answer}>
          This cannot be undone.
        </Confirm>
      )}
    </Shell>
  );
}
