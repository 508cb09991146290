import { Button, Countdown, Message, Notice, Spinner } from "../../design";
import type { PageOf } from "../../protocol/pages";

interface Props {
  page: PageOf<"waiting">;
  offline: boolean;
  onSkip: () => void;
}

export function Waiting({ page, offline, onSkip }: Props) {
  return (
    <Message icon="clock" title="Waiting for a free place">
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
      {page.later && <p>After that the study goes on without this part, and you can still complete it.</p>}
      {page.mode === "preview" && (
        <>
          <Notice>A system is not connected, or has no room. In a preview you can go on without it.</Notice>
          <Button kind="primary" onClick={onSkip}>
            Skip this part
          </Button>
        </>
      )}
      {offline && <Notice problem>The connection is lost. We keep trying.</Notice>}
    </Message>
  );
}
