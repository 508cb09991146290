import { useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import { request, useAction } from "../api";
import { Failure, Panel } from "../ui";
import { type TabProps, Tick } from "./parts";

async function save(path: string) {
  const response = await request("GET", path);
  const link = document.createElement("a");
  link.download = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function Download({ path, children }: { path: string; children: string }) {
  const action = useAction();
  return (
    <>
      <Button busy={action.busy} onClick={() => action.run(() => save(path))}>
        {action.busy ? "Preparing…" : children}
      </Button>
      <Failure problem={action.problem} />
    </>
  );
}

export function Downloads({ study, mode, modes }: TabProps) {
  const [ids, setIds] = useState(false);
  const at = (route: string, query: string) => `studies/${study.id}/${route}?mode=${mode}&${query}`;
  const tables = (format: string) => at("export", `format=${format}&recruitment_ids=${ids}`);
  const payments = (title: string, givers: boolean) => (
    <Panel title={title} help="The first two lists can be pasted into Prolific.">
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
        <div class="row">
          <a
            class="button button-primary"
            href={`api/${at("report", "format=html")}`}
            target="_blank"
            rel="noopener"
          >
            Open the report
          </a>
          <Download path={at("report", "format=html")}>Save as HTML</Download>
          <Download path={at("report", "format=json")}>Save as JSON</Download>
        </div>
      </Panel>
      <Panel
        title="Export"
        help="Episodes, events, answers, participations and a hunt's corpus, with a data dictionary, in a zip file."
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
