import { Table } from "../ui";
import { EXITS } from "../words";

interface Props {
  label: string;
  codes: Record<string, string>;
  exits?: Record<string, string>;
}

/** The completion code of each way out of a study. */
export function Codes({ label, codes, exits = EXITS }: Props) {
  return (
    <Table
      label={label}
      rows={Object.entries(codes)}
      empty="This study shows no codes."
      columns={[
        { label: "Way out", cell: ([exit]) => exits[exit] ?? exit },
        { label: "Code", cell: ([, code]) => <code>{code}</code> },
      ]}
    />
  );
}
