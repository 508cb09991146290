import { Heading } from "../../design";
import type { StudyRow } from "../../protocol/console";
import { useLoad } from "../api";
import { useTaskTitles } from "../tasks";
import { Await, Badge, Table } from "../ui";
import { when } from "../words";
import { StatusBadge } from "./StatusBadge";

export function StudyList() {
  const titleOf = useTaskTitles();
  const studies = useLoad<StudyRow[]>("studies", 10);
  return (
    <>
      <div class="row spread">
        <Heading>Studies</Heading>
        <a class="button button-primary" href="new">
          New study
        </a>
      </div>
      <div class="panel stack">
        <Await loaded={studies}>
          {(rows) => (
            <Table
              label="Studies"
              rows={rows}
              empty="You have no studies yet. Start one from a template: it can be previewed and piloted before anybody sees it."
              columns={[
                {
                  label: "Study",
                  cell: (study) => (
                    <>
                      <a href={`studies/${study.id}`} dir="auto">
                        {study.title}
                      </a>
                      <p class="help">{study.id}</p>
                    </>
                  ),
                },
                {
                  label: "Status",
                  cell: (study) => (
                    <>
                      <StatusBadge status={study.status} />{" "}
                      {study.alarms.length > 0 && <Badge tone="bad">A system is missing</Badge>}
                    </>
                  ),
                },
                { label: "Kind", cell: (study) => titleOf(study.task) },
                { label: "Arrived", cell: (study) => study.arrived, numeric: true },
                { label: "Completed", cell: (study) => study.completed, numeric: true },
                { label: "Owner", cell: (study) => study.owner ?? "Administrators" },
                { label: "Changed", cell: (study) => when(study.updated_at) },
              ]}
            />
          )}
        </Await>
      </div>
    </>
  );
}
