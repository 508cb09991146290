import { useState } from "preact/hooks";
import { Notice } from "../../design";
import { Download, Panel, ReportLinks, Tick } from "../ui";
import type { TabProps } from "./tab";

export function Downloads({ study, mode, modes }: TabProps) {
  const [ids, setIds] = useState(false);
  const at = (route: string, query: string) => `studies/${study.id}/${route}?mode=${mode}&${query}`;
  const tables = (format: string) => at("export", `format=${format}&recruitment_ids=${ids}`);
  const payments = (title: string, givers: boolean) => (
    <Panel
      title={title}
      help={
        <>
          Whole lists of what is still to be paid.{" "}
          <a href={`studies/${study.id}/payments`}>The Payments tab</a> splits them for pasting, and records
          what you have paid.
        </>
      }
    >
      <div class="row">
        <Download path={at("payments", `list=approve&givers=${givers}`)}>Ids to approve</Download>
        <Download path={at("payments", `list=bonus&givers=${givers}`)}>Bonuses</Download>
        <Download path={at("payments", `list=all&givers=${givers}`)}>Everybody, as CSV</Download>
      </div>
    </Panel>
  );
  return (
    <>
      <Panel title="Report" help="Comparisons with intervals, plots and methods, on one page." aside={modes}>
        {mode === "live" && study.status !== "closed" && (
          <Notice>The study is not closed, so a report is recorded as an interim look.</Notice>
        )}
        <ReportLinks at={(format) => at("report", `format=${format}`)} />
      </Panel>
      <Panel
        title="Export"
        help="Episodes, events, answers, participations and the task's own tables, with a data dictionary, in a zip file."
      >
        <div class="row">
          <Download path={tables("csv")}>CSV</Download>
          <Download path={tables("jsonl")}>JSON Lines</Download>
          <Download path={tables("parquet")}>Parquet</Download>
        </div>
        <Tick label="Include recruitment ids, which identify people" value={ids} onChange={setIds} />
      </Panel>
      {payments("Payments", false)}
      {study.links.giver && payments("Givers' payments", true)}
    </>
  );
}
