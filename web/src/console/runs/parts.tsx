import type { TaskRun } from "../../protocol/generated/task_runs";
import { Badge } from "../ui";

const STATUSES = { running: "Running", finished: "Finished", stopped: "Stopped early" };

export function RunStatus({ status }: Pick<TaskRun, "status">) {
  const tone = status === "running" ? "good" : status === "stopped" ? "bad" : undefined;
  return <Badge tone={tone}>{STATUSES[status]}</Badge>;
}

/** The episodes that count. One that the platform cut short is played again. */
export const done = (outcomes: Record<string, number>) =>
  Object.entries(outcomes).reduce((sum, [outcome, n]) => sum + (outcome === "platform_failed" ? 0 : n), 0);

export const systemsOf = (run: TaskRun) => Object.keys(run.outcomes).join(", ");

export const outOf = (count: number, planned: number | null) =>
  count.toLocaleString() + (planned && planned !== count ? ` of ${planned.toLocaleString()}` : "");
