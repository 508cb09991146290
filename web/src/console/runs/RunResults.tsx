import { useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { Comparison, Figures, TaskRun, TaskRuns } from "../../protocol/generated/task_runs";
import { useLoad } from "../api";
import { Await, Download, Panel, ReportLinks, Tick } from "../ui";
import { when } from "../words";
import { done, systemsOf } from "./parts";

const begun = (run: TaskRun) => Object.values(run.outcomes).some(done);

function FigureTable({ table: { caption, head, rows, note, labels } }: { table: Figures }) {
  const kind = (column: number) => (column < labels ? undefined : "numeric");
  return (
    <div class="figures">
      <h3>{caption}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be focusable */}
      <section class="table" aria-label={caption} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {head.map((text, column) => (
                <th key={column} scope="col" class={kind(column)}>
                  {text}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {typeof row === "string" ? (
                  <td class="figures-group" colSpan={head.length}>
                    {row}
                  </td>
                ) : (
                  row.map(({ text, detail, letters, strong }, column) => (
                    <td key={column} class={kind(column)}>
                      {strong ? <strong>{text}</strong> : text}
                      {letters && <sup>{letters}</sup>}
                      {detail && <p class="help">{detail}</p>}
                    </td>
                  ))
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {note && <p class="help">{note}</p>}
    </div>
  );
}

function Findings({ path, running }: { path: string; running: boolean }) {
  const loaded = useLoad<Comparison>(path);
  const refresh = running && <Button onClick={loaded.reload}>Refresh</Button>;
  return (
    <Panel title="Comparison" aside={refresh}>
      <Await loaded={loaded}>
        {({ headline: [verdict, ...reasons], cautions, tables }) => (
          <>
            <p class="verdict">{verdict}</p>
            {reasons.map((text) => (
              <p key={text}>{text}</p>
            ))}
            {cautions.map((text) => (
              <Notice key={text}>{text}</Notice>
            ))}
            {tables.map((table) => (
              <FigureTable key={table.caption} table={table} />
            ))}
          </>
        )}
      </Await>
    </Panel>
  );
}

export function RunResults({ run }: { run: TaskRun }) {
  const [beside, setBeside] = useState<string[]>([]);
  const listed = useLoad<TaskRuns>(`runs?task=${run.task}`).data?.runs ?? [];
  const others = listed.filter((other) => other.id !== run.id && begun(other));
  const at = (route: string, format = "") =>
    `runs/${run.id}/${route}?beside=${beside.join()}${format && `&format=${format}`}`;
  if (!begun(run)) return <p class="panel empty">No episode has ended yet.</p>;
  return (
    <>
      <Panel title="Report and export" help="The report adds plots, methods and sample transcripts.">
        <ReportLinks at={(format) => at("report", format)} />
        <div class="row">
          <Download path={at("export", "csv")}>Export CSV</Download>
          <Download path={at("export", "jsonl")}>Export JSON Lines</Download>
          <Download path={at("export", "parquet")}>Export Parquet</Download>
        </div>
        {others.length > 0 && (
          <details>
            <summary>Add other runs{beside.length > 0 && ` (${beside.length} added)`}</summary>
            <p class="help">Two systems are compared on the items that both answered.</p>
            {others.map((other) => (
              <Tick
                key={other.id}
                label={`${systemsOf(other)} · ${other.input} · seed ${other.seed} · ${when(other.created_at)}`}
                value={beside.includes(other.id)}
                onChange={(on) =>
                  setBeside(on ? [...beside, other.id] : beside.filter((id) => id !== other.id))
                }
              />
            ))}
          </details>
        )}
      </Panel>
      <Findings key={run.status} path={at("comparison")} running={run.status === "running"} />
    </>
  );
}
