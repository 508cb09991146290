import { useState } from "preact/hooks";
import { Button, Confirm, Countdown, Message, Notice, Spinner } from "../../design";
import type { PageOf } from "../../protocol/pages";
import type { Participation } from "../participation";

interface Props {
  page: PageOf<"waiting">;
  participation: Participation;
}

export function Waiting({ page, participation: { reply, failure } }: Props) {
  const [leaving, setLeaving] = useState(false);
  function leave(confirmed: boolean) {
    setLeaving(false);
    if (confirmed) reply({ leave: "waited_too_long" });
  }
  const title = page.paused ? "This study is paused" : "Waiting for a free place";
  return (
    <Message key={title} icon="clock" title={title}>
      {page.paused ? (
        <>
          <p>The researchers have paused it. This page moves on by itself when they resume.</p>
          <p>You need not wait here: open the same link in this browser later, and go on where you are.</p>
        </>
      ) : (
        <>
          <p>Please keep this page open. It moves on by itself as soon as it is your turn.</p>
          <p class="row">
            <Spinner />
            <span>
              You will wait for{" "}
              <strong>
                <Countdown seconds={page.seconds_left} />
              </strong>{" "}
              at most.
            </span>
          </p>
        </>
      )}
      {page.later && <p>After that the study goes on without this part, and you can still complete it.</p>}
      {page.mode === "preview" ? (
        <>
          <Notice>A system is not connected, or has no room. In a preview you can go on without it.</Notice>
          <Button kind="primary" onClick={() => reply({ skip: true })}>
            Skip this part
          </Button>
        </>
      ) : (
        <Button onClick={() => setLeaving(true)}>Leave the study</Button>
      )}
      {failure && <Notice problem>The connection is lost. We keep trying.</Notice>}
      {leaving && (
        <Confirm question="Leave the study?" yes="Yes, leave" no="Keep waiting" onAnswer={leave}>
          The study ends here for you. The researchers will see that they kept you waiting, and for how long.
        </Confirm>
      )}
    </Message>
  );
}
