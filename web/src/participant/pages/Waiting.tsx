import { Countdown, Message, Notice, Spinner } from "../../design";

export function Waiting({ secondsLeft, offline }: { secondsLeft: number; offline: boolean }) {
  return (
    <Message icon="clock" title="Waiting for a free place">
      <p>Please keep this page open. It moves on by itself as soon as it is your turn.</p>
      <p class="row">
        <Spinner />
        <span>
          You will wait for{" "}
          <strong>
            <Countdown seconds={secondsLeft} />
          </strong>{" "}
          at most.
        </span>
      </p>
      {offline && <Notice problem>The connection is lost. We keep trying.</Notice>}
    </Message>
  );
}
