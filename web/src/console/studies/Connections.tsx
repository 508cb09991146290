import { useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { Connection, SystemOption } from "../../protocol/console";
import { systemName } from "../../protocol/console";
import type { Endpoint } from "../../protocol/generated/study";
import { api, useAction } from "../api";
import { same } from "../merging/merge";
import { Badge, Failure } from "../ui";
import { count } from "../words";

export function Presence({ system }: { system: SystemOption | undefined }) {
  if (system?.usable) return <Badge tone="good">Connected, {count(system.usable, "place")}</Badge>;
  return <Badge tone="bad">{system?.capacity ? "Not the pinned version" : "Not connected"}</Badge>;
}

/** Tries a system as it stands in the editor, and saves nothing. */
export function CheckConnection({ study, system }: { study: string; system: string | Endpoint }) {
  const action = useAction();
  const name = systemName(system);
  const [checked, setChecked] = useState<{ system: unknown; result: Connection }>();
  const result = checked && same(checked.system, system) ? checked.result : undefined;
  async function check() {
    setChecked(undefined);
    setChecked({
      system,
      result: await api<Connection>("POST", `studies/${study}/check-system`, { system }),
    });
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
