import "./turns.css";
import { Table } from "../../console/ui";
import type { LogRecord } from "../../protocol/episode";

interface Line {
  text: string;
  spoken?: boolean;
  confidence?: number;
  full_length?: number;
}

const SPEAKERS: Record<string, string> = { said: "Participant", replied: "System", noted: "System's note" };

function remark({ text, spoken, confidence, full_length }: Line) {
  if (full_length) return `Cut from ${full_length.toLocaleString()} characters`;
  if (confidence !== undefined) return `Spoken, with confidence ${confidence.toFixed(2)}`;
  return spoken ? "Spoken" : text ? "" : "Said nothing";
}

export function TurnTable({ records }: { records: readonly LogRecord[] }) {
  return (
    <Table
      label="Transcript"
      rows={records.filter(({ type }) => type in SPEAKERS)}
      empty="Nothing has been said."
      columns={[
        { label: "Seconds", cell: ({ at }) => at.toFixed(1), numeric: true },
        { label: "Speaker", cell: ({ type }) => SPEAKERS[type] },
        {
          label: "Words",
          cell: ({ type, data }) => (
            <div class={`utterance utterance-${type}`}>
              <p dir="auto">{(data as Line).text}</p>
              <p class="help">{remark(data as Line)}</p>
            </div>
          ),
        },
      ]}
    />
  );
}
