import { useEffect } from "preact/hooks";
import { Heading, Notice } from "../../design";
import type { Account, Readiness, StudyDetails } from "../../protocol/console";
import { useLoad } from "../api";
import { Editor } from "../editor/Editor";
import { Prolific, prolificGroups } from "../prolific/Prolific";
import { RESULT_TABS, Results } from "../results";
import { useTaskTitles } from "../tasks";
import { Await, Tabs } from "../ui";
import { Run } from "./Run";
import { Sharing } from "./Sharing";
import { StatusBadge } from "./StatusBadge";

const TABS = [
  { path: "design", label: "Design" },
  { path: "run", label: "Run" },
  ...RESULT_TABS,
  { path: "prolific", label: "Prolific" },
  { path: "sharing", label: "Sharing" },
];

export function StudyPage({ id, path, account }: { id: string; path: string[]; account: Account }) {
  const loaded = useLoad<StudyDetails>(`studies/${id}`);
  const readiness = useLoad<Readiness>(`studies/${id}/readiness`, 3);
  const titleOf = useTaskTitles();
  const now = readiness.data;
  const [alarm, ...causes] = now?.alarms ?? [];

  // Follows what a colleague saves, launches or pauses.
  useEffect(() => {
    const shown = loaded.data;
    if (now && shown && (now.version !== shown.version || now.status !== shown.status)) loaded.reload();
  }, [now]);

  function onChange(study: StudyDetails) {
    loaded.set(study);
    loaded.reload(); // Drops a request from before the change, which could bring the old study back.
    readiness.reload();
  }

  function content(study: StudyDetails) {
    const [tab = study.launched_at ? "progress" : "design", ...rest] = path;
    const tabs = TABS.filter(({ path }) => path !== "prolific" || prolificGroups(study).length);
    const props = { study, onChange, systems: now?.systems };
    return (
      <>
        <div>
          <Heading>{study.title}</Heading>
          <p class="row soft">
            <StatusBadge status={study.status} /> {titleOf(study.task)} · {study.id} · version {study.version}
          </p>
        </div>
        {alarm && (
          <Notice problem>
            <strong>{alarm}</strong>
            {causes.map((cause) => (
              <p key={cause}>{cause}</p>
            ))}
          </Notice>
        )}
        <Tabs
          label="Study"
          tabs={tabs.map(({ path, label }) => ({
            href: `studies/${id}/${path}`,
            label,
            current: path === tab,
          }))}
        />
        {tab === "design" ? (
          <Editor {...props} section={rest[0]} />
        ) : tab === "run" ? (
          <Run {...props} />
        ) : tab === "prolific" ? (
          <Prolific study={study} />
        ) : tab === "sharing" ? (
          <Sharing study={study} me={account.name} onChange={loaded.reload} />
        ) : (
          <Results study={study} path={[tab, ...rest]} />
        )}
      </>
    );
  }
  return <Await loaded={loaded}>{content}</Await>;
}
