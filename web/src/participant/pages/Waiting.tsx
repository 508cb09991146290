import { useState } from "preact/hooks";
import { Button, Confirm, Countdown, Icon, Message, Notice, Spinner } from "../../design";
import type { Lobby } from "../../protocol/generated/browser";
import type { PageOf } from "../../protocol/pages";
import type { Participation } from "../participation";
import "./waiting.css";

interface Props {
  page: PageOf<"waiting">;
  participation: Participation;
}

/** Who is here, of those that a group needs. */
function Group({ lobby: { present, seats } }: { lobby: Lobby }) {
  const roles = [...new Set(seats)];
  const either = new Intl.ListFormat("en", { type: "disjunction" });
  return (
    <div class="lobby stack">
      <div class="row" aria-hidden="true">
        {seats.map((_, index) => (
          <span key={index} class={index < present ? "lobby-place lobby-taken" : "lobby-place"}>
            {index < present && <Icon name="check" />}
          </span>
        ))}
      </div>
      <p role="status">
        <strong>{`${present} of ${seats.length} people ${present === 1 ? "is" : "are"} here`}</strong>
        {present === 1 ? ": you." : ", including you."}
      </p>
      {roles.length > 1 && (
        <p class="soft">Your role is drawn when the task starts: {either.format(roles)}.</p>
      )}
    </div>
  );
}

function titleOf({ paused, lobby }: PageOf<"waiting">): string {
  if (paused) return "This study is paused";
  if (!lobby) return "Waiting for a free place";
  return lobby.seats.length > 2 ? "Waiting for your group" : "Waiting for a partner";
}

export function Waiting({ page, participation: { reply, failure } }: Props) {
  const [leaving, setLeaving] = useState(false);
  function leave(confirmed: boolean) {
    setLeaving(false);
    if (confirmed) reply({ leave: "waited_too_long" });
  }
  const title = titleOf(page);
  return (
    <Message key={title} icon="clock" title={title}>
      {page.paused ? (
        <>
          <p>The researchers have paused it. This page moves on by itself when they resume.</p>
          <p>You need not wait here: open the same link in this browser later, and go on where you are.</p>
        </>
      ) : (
        <>
          {page.lobby && <Group lobby={page.lobby} />}
          <p>
            Please keep this page open. It moves on by itself as soon as{" "}
            {page.lobby ? "everybody is here" : "it is your turn"}.
          </p>
          {page.mode !== "preview" && (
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
          )}
          {page.lobby && !page.later && page.mode !== "preview" && (
            <p>If the time runs out, the study ends for you. That does not count against you.</p>
          )}
          {page.paid && <p>You are paid for the time that you wait.</p>}
        </>
      )}
      {page.later && <p>After that the study goes on without this part, and you can still complete it.</p>}
      {page.mode === "preview" ? (
        <>
          <Notice>
            {page.lobby
              ? "To fill another seat, open the preview link in a private window or another browser."
              : "A system is not connected, or has no room. In a preview you can go on without it."}
          </Notice>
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
