import { Table } from "../ui";
import { EXITS } from "../words";

/** The completion code of each way out of a study. */
export function Codes({ label, codes }: { label: string; codes: Record<string, string> }) {
  return (
    <Table
      label={label}
      rows={Object.entries(codes)}
      empty="This study shows no codes."
      columns={[
        { label: "Way out", cell: ([exit]) => EXITS[exit] ?? exit },
        { label: "Code", cell: ([, code]) => <code>{code}</code> },
      ]}
    />
  );
}
