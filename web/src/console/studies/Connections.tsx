import { useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { Connection, SystemOption } from "../../protocol/console";
import { api, useAction } from "../api";
import { Badge, Failure } from "../ui";
import { count } from "../words";

export function Presence({ system }: { system: SystemOption | undefined }) {
  return system?.capacity ? (
    <Badge tone="good">Connected, {count(system.capacity, "place")}</Badge>
  ) : (
    <Badge tone="bad">Not connected</Badge>
  );
}

interface Props {
  study: string;
  name: string;
  /** Done first, because only a saved system can be checked. */
  prepare?: () => Promise<unknown>;
}

export function CheckConnection({ study, name, prepare }: Props) {
  const action = useAction();
  const [result, setResult] = useState<Connection>();
  async function check() {
    setResult(undefined);
    await prepare?.();
    setResult(await api<Connection>("POST", `studies/${study}/systems/${name}/check`));
  }
  return (
    <>
      <div>
        <Button busy={action.busy} onClick={() => action.run(check)}>
          {action.busy ? "Checking…" : `Check ${name}`}
        </Button>
      </div>
      <Failure problem={action.problem} />
      {result && (
        <Notice problem={!result.ok}>
          <strong>{result.summary}</strong>
          {result.details.map((line, index) => (
            <p key={index} dir="auto">
              {line}
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}
