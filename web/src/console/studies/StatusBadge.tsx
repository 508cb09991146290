import type { Status } from "../../protocol/generated/study";
import { Badge } from "../ui";
import { STATUSES } from "../words";

export function StatusBadge({ status }: { status: Status }) {
  return (
    <Badge tone={status === "open" ? "good" : status === "paused" ? "bad" : undefined}>
      {STATUSES[status]}
    </Badge>
  );
}
