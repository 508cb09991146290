import { useState } from "preact/hooks";
import { useLoad } from "../../../console/api";
import { Await, Choice, Panel, Table } from "../../../console/ui";
import { count } from "../../../console/words";
import type { Entry, Figure, Leaderboard } from "../../../protocol/generated/submissions";
import { JUSTIFICATIONS } from "./parts";

const points = (share: number) => (100 * share).toFixed(1);
const pValue = (p: number | null) => (p === null ? "–" : p < 0.001 ? "< 0.001" : p.toFixed(3));

const figure = ({ value, low, high }: Figure, unit = "%") => (
  <>
    {points(value)}
    {unit}
    <p class="help unbroken">
      {points(low)} to {points(high)}
    </p>
  </>
);

function Description({ text }: { text: string }) {
  if (text.length <= 80) return <p class="help">{text}</p>;
  return (
    <details class="help">
      <summary>Description</summary>
      <p>{text}</p>
    </details>
  );
}

function Entries({ pairs, ways, entries }: Leaderboard) {
  return (
    <Panel
      title="Leaderboard"
      help={`Accuracy on ${count(pairs, "pair")}, with 95% intervals. Two-way accuracy takes NO and UNKNOWN as one answer. Runs that share a letter were not shown to differ, whatever their ranks.`}
    >
      <Table
        label="Leaderboard"
        rows={entries}
        empty="No run has been accepted."
        columns={[
          { label: "Rank", cell: (row) => row.rank },
          {
            label: "Run",
            cell: (row) => (
              <>
                <strong>{row.tag}</strong>
                <Description text={row.description} />
              </>
            ),
          },
          {
            label: "Organisation",
            cell: (row) => (
              <>
                {row.organisation}
                <p class="help">{row.team}</p>
              </>
            ),
          },
          ...(ways === 3
            ? [{ label: "Three-way", cell: (row: Entry) => figure(row.accuracy), numeric: true }]
            : []),
          { label: "Two-way", cell: (row) => figure(row.two_way), numeric: true },
          { label: "Letters", cell: (row) => row.letters || "Not tested" },
          { label: "Justifications", cell: (row) => JUSTIFICATIONS[row.justifications] },
        ]}
      />
    </Panel>
  );
}

function Tests({ ways, entries, tests }: Leaderboard) {
  const tags = entries.filter((entry) => entry.letters).map((entry) => entry.tag);
  const [tag, setTag] = useState(tags[0] ?? "");
  const many = tests.length > 15;
  return (
    <Panel
      title="Paired tests"
      help={`McNemar's exact test of ${ways === 2 ? "two" : "three"}-way accuracy, on the pairs that only one of the two runs got right. Holm's correction is for ${count(tests.length, "test")}.`}
    >
      {many && (
        <Choice
          label="Run"
          options={Object.fromEntries(tags.map((each) => [each, each]))}
          value={tag}
          onChange={setTag}
        />
      )}
      <Table
        label="Paired tests"
        rows={tests.filter(({ a, b }) => !many || a === tag || b === tag)}
        columns={[
          { label: "Runs", cell: (row) => `${row.a} vs ${row.b}` },
          { label: "Difference (points)", cell: (row) => figure(row.difference, ""), numeric: true },
          { label: "p", cell: (row) => pValue(row.p), numeric: true },
          { label: "p (Holm)", cell: (row) => pValue(row.p_holm), numeric: true },
          { label: "Differ", cell: (row) => (row.differs ? <strong>Yes</strong> : "Not shown") },
        ]}
      />
    </Panel>
  );
}

export function LeaderboardPanels({ path }: { path: string }) {
  return (
    <Await loaded={useLoad<Leaderboard>(path)}>
      {(board) => (
        <>
          <Entries {...board} />
          {board.tests.length > 0 && <Tests {...board} />}
        </>
      )}
    </Await>
  );
}
