import type { FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Confirm, Notice } from "../../design";
import type { Options, Problem, StudyDetails, Trail } from "../../protocol/console";
import type { Task } from "../../protocol/study";
import { api, problemOf, useAction, useLoad } from "../api";
import { navigate } from "../router";
import { Await, Tabs } from "../ui";
import { EditingContext, storeDraft, storedDraft, withValue } from "./draft";
import { GameOptions } from "./GameOptions";
import { Chats, Items, Worlds } from "./Material";
import { Questionnaires } from "./Questionnaires";
import { Systems } from "./Systems";
import { Assignment, Limits, Plan, Recruitment, Texts } from "./settings";
import "./editor.css";

interface Section {
  path: string;
  label: string;
  Content: FunctionComponent;
  /** The study's settings that it holds. */
  keys: string[];
  tasks?: Task[];
}

const TEXTS: Section = {
  path: "texts",
  label: "Texts",
  Content: Texts,
  keys: ["title", "introduction", "consent", "instructions"],
};
const SECTIONS: Section[] = [
  TEXTS,
  {
    path: "systems",
    label: "Systems",
    Content: Systems,
    keys: ["systems", "givers"],
    tasks: ["hunt", "dialog"],
  },
  { path: "worlds", label: "Worlds", Content: Worlds, keys: ["worlds"], tasks: ["hunt"] },
  { path: "options", label: "Game options", Content: GameOptions, keys: ["hunt"], tasks: ["hunt"] },
  { path: "chats", label: "Chats", Content: Chats, keys: ["dialog"], tasks: ["dialog"] },
  { path: "items", label: "Items", Content: Items, keys: ["rating"], tasks: ["rating"] },
  {
    path: "questionnaires",
    label: "Questionnaires",
    Content: Questionnaires,
    keys: ["before", "between", "after"],
  },
  {
    path: "assignment",
    label: "Assignment",
    Content: Assignment,
    keys: ["assignment"],
    tasks: ["hunt", "dialog"],
  },
  { path: "recruitment", label: "Recruitment", Content: Recruitment, keys: ["recruitment", "may_repeat"] },
  { path: "limits", label: "Limits", Content: Limits, keys: ["limits", "device"] },
  { path: "analysis", label: "Analysis", Content: Plan, keys: ["analysis", "quality"] },
];

interface Props {
  study: StudyDetails;
  section: string | undefined;
  onChange: (study: StudyDetails) => void;
}

export function Editor({ study, section, onChange }: Props) {
  const options = useLoad<Options>("options", 5);
  const action = useAction();
  const [draft, setDraft] = useState(() => storedDraft(study.id));
  const [problem, setProblem] = useState<Problem>();
  const [discarding, setDiscarding] = useState(false);
  const sections = SECTIONS.filter(({ tasks }) => tasks?.includes(study.task) ?? true);
  const current = sections.find(({ path }) => path === section) ?? TEXTS;
  const href = ({ path }: Section) => `studies/${study.id}/design/${path}`;

  const homeOf = (found: Problem) => sections.find(({ keys }) => keys.includes(String(found.trail?.[0])));
  const faulty = problem && homeOf(problem);

  // An ordinary effect waits for the next frame, and a reload before it would lose the last change.
  useLayoutEffect(() => {
    storeDraft(study.id, draft);
    if (!draft) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [study.id, draft]);

  function set(trail: Trail, value: unknown) {
    setProblem(undefined);
    setDraft((old) => ({
      after: old?.after ?? study.version,
      file: withValue(old?.file ?? study.file, trail, value),
    }));
  }

  async function save(after = draft?.after) {
    if (!draft) return;
    try {
      const saved = await api<StudyDetails>("PUT", `studies/${study.id}`, { file: draft.file, after });
      storeDraft(study.id, null);
      // What was typed while the request was under way stays unsaved.
      setDraft((now) => (now === draft || !now ? null : { ...now, after: saved.version }));
      setProblem(undefined);
      onChange(saved);
      options.reload();
    } catch (error) {
      const found = problemOf(error);
      const home = homeOf(found);
      setProblem(found);
      if (home && home !== current) navigate(href(home));
      throw error;
    }
  }

  const latest = () => api<StudyDetails>("GET", `studies/${study.id}`);
  function discard(confirmed: boolean) {
    setDiscarding(false);
    if (!confirmed) return;
    setDraft(null);
    setProblem(undefined);
    action.run(() => latest().then(onChange));
  }

  return (
    <div class="editor">
      <Tabs
        side
        label="Design"
        tabs={sections.map((each) => ({ href: href(each), label: each.label, current: each === current }))}
      />
      <div class="stack">
        {study.status === "closed" && <Notice>The study is closed, and cannot be changed.</Notice>}
        <Await loaded={options}>
          {(loaded) => (
            <EditingContext.Provider
              value={{
                study,
                file: draft?.file ?? study.file,
                options: loaded,
                problem,
                set,
                save: () => save(),
              }}
            >
              <fieldset class="plain stack" disabled={study.status === "closed"}>
                <current.Content />
              </fieldset>
            </EditingContext.Provider>
          )}
        </Await>
        <div class="save-bar stack">
          {problem && (
            <Notice problem>
              <strong>Not saved.</strong>{" "}
              {faulty && (
                <>
                  <a href={href(faulty)}>{faulty.label}</a>:{" "}
                </>
              )}
              {problem.reason}
            </Notice>
          )}
          <div class="row spread">
            <span role="status">
              {draft
                ? `Unsaved changes${study.launched_at ? ", which will make a new version" : ""}`
                : `Version ${study.version} is saved`}
            </span>
            <span class="row">
              {draft && <Button onClick={() => setDiscarding(true)}>Discard…</Button>}
              {problem?.code === "stale" && (
                <Button onClick={() => action.run(async () => save((await latest()).version))}>
                  Save over the other changes
                </Button>
              )}
              <Button
                kind="primary"
                disabled={!draft}
                busy={action.busy}
                onClick={() => action.run(() => save())}
              >
                Save
              </Button>
            </span>
          </div>
        </div>
      </div>
      {discarding && (
        <Confirm question="Discard your changes?" yes="Discard" no="Keep editing" onAnswer={discard}>
          The study goes back to its latest saved version.
        </Confirm>
      )}
    </div>
  );
}
