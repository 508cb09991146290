import type { Ended, LogRecord, Started } from "../../protocol/episode";
import { Lines, type Remarked } from "./Lines";
import type { DialogEvent } from "./protocol";

function linesOf(records: readonly LogRecord[]): Remarked[] {
  const lines: Remarked[] = [];
  for (const { type, at, data } of records) {
    const remarks = [`${at.toFixed(1)} s`];
    const previous = lines.at(-1);
    if (type === "said" || type === "replied") {
      const event = { ...(data as object), type } as DialogEvent;
      if (event.type === "said") {
        if (event.spoken) remarks.push("spoken");
        if (typeof event.confidence === "number") remarks.push(`confidence ${event.confidence.toFixed(2)}`);
      } else if (event.full_length) remarks.push(`cut from ${event.full_length.toLocaleString()} characters`);
      const role = type === "said" ? "participant" : "system";
      lines.push({ role, text: event.text, remark: remarks.join(" · ") });
    } else if (type === "noted" && previous) {
      previous.remark += ` · then the system noted “${(data as { text: string }).text}”`;
    }
  }
  return lines;
}

/** A dialog's log, for researchers: it names the system. The log may still be growing. */
export function Transcript({ records }: { records: readonly LogRecord[] }) {
  const system = (records[0]?.data as Started | undefined)?.system;
  const last = records.at(-1);
  const ended = last?.type === "ended" ? (last.data as Ended) : null;
  return (
    <section class="chat-transcript card stack" aria-label="Transcript">
      <h2>{system ? `Chat with ${system.name}` : "Chat"}</h2>
      {system && <p class="soft">Version {system.version}</p>}
      <Lines
        lines={linesOf(records)}
        names={{ participant: "Participant", system: system?.name ?? "System" }}
      />
      <p role="status">
        {ended ? `Outcome: ${ended.outcome.replace("_", " ")}` : "This chat is still going on."}
      </p>
      {ended?.detail && <p class="soft prose">{ended.detail}</p>}
    </section>
  );
}
