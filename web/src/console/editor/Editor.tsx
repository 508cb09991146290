import { useState } from "preact/hooks";
import { Button, Confirm, Notice } from "../../design";
import type { Effects, Options, Problem, StudyDetails, SystemOption } from "../../protocol/console";
import { useLoad } from "../api";
import { Clashes } from "../merging/Clashes";
import { navigate } from "../router";
import { Await, Tabs } from "../ui";
import { EditingContext } from "./draft";
import { Experiment } from "./Experiment";
import { Language } from "./Language";
import type { Section } from "./parts";
import { Questionnaires } from "./Questionnaires";
import { Assignment, Limits, Plan, Recruitment, Texts } from "./settings";
import { studyParts } from "./tasks";
import { useDraft } from "./useDraft";
import "./editor.css";

const TEXTS: Section = {
  path: "texts",
  label: "Texts",
  Content: () => (
    <>
      <Texts />
      <Language />
    </>
  ),
  keys: ["title", "introduction", "consent", "instructions"],
};
const SHARED: Section[] = [
  { path: "experiment", label: "Experiment", Content: Experiment, keys: ["design"] },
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
  },
  { path: "recruitment", label: "Recruitment", Content: Recruitment, keys: ["recruitment", "may_repeat"] },
  { path: "limits", label: "Limits", Content: Limits, keys: ["limits", "device"] },
  { path: "analysis", label: "Analysis", Content: Plan, keys: ["analysis", "quality"] },
];

interface Props {
  study: StudyDetails;
  systems: SystemOption[] | undefined;
  section: string | undefined;
  onChange: (study: StudyDetails) => void;
}

export function Editor({ study, systems = [], section, onChange }: Props) {
  const options = useLoad<Options>("options", 5);
  const [discarding, setDiscarding] = useState(false);
  const parts = studyParts(study.task);
  const shared = SHARED.filter(({ Content }) => Content !== Assignment || parts.condition !== null);
  const sections = [TEXTS, ...parts.sections(study.file), ...shared];
  const current = sections.find(({ path }) => path === section) ?? TEXTS;
  const href = ({ path }: Section) => `studies/${study.id}/design/${path}`;

  const homeOf = (found: Problem) => sections.find(({ keys }) => keys.includes(String(found.trail?.[0])));
  const editing = useDraft(study, onChange, (found) => {
    const home = homeOf(found);
    if (home && home !== current) navigate(href(home));
  });
  const { draft, problem, question } = editing;
  const faulty = problem && homeOf(problem);

  function discard(confirmed: boolean) {
    setDiscarding(false);
    if (confirmed) editing.discard();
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
        {question?.about === "clashes" && <Clashes versions={question.versions} onMerged={question.answer} />}
        <Await loaded={options}>
          {(loaded) => (
            <EditingContext.Provider
              value={{
                study,
                file: draft?.file ?? study.file,
                options: loaded,
                parts,
                problem,
                systems,
                set: editing.set,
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
              {editing.merged && ". Somebody else's changes have been merged in."}
            </span>
            <span class="row">
              {draft && <Button onClick={() => setDiscarding(true)}>Discard…</Button>}
              <Button kind="primary" disabled={!draft} busy={editing.busy} onClick={editing.save}>
                Save
              </Button>
            </span>
          </div>
        </div>
      </div>
      {question?.about === "effects" && (
        <Confirm
          question="Change the launched study?"
          yes="Save the change"
          no="Keep editing"
          onAnswer={question.answer}
        >
          <EffectList {...question.effects} />
        </Confirm>
      )}
      {discarding && (
        <Confirm question="Discard your changes?" yes="Discard" no="Keep editing" onAnswer={discard}>
          The study goes back to its latest saved version.
        </Confirm>
      )}
    </div>
  );
}

function EffectList({ notes, warnings }: Effects) {
  return (
    <span class="effects">
      {warnings.map((warning) => (
        <strong key={warning}>{warning}</strong>
      ))}
      {notes.map((note) => (
        <span key={note}>{note}</span>
      ))}
    </span>
  );
}
