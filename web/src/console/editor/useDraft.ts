/** The editor's unsaved changes, and the steps of saving them. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Effects, Problem, StudyDetails, Trail } from "../../protocol/console";
import type { StudyFile } from "../../protocol/generated/study";
import { api, problemOf, useAction } from "../api";
import { merge, type Versions } from "../merging/merge";
import { storeDraft, storedDraft, type Unsaved, withValue } from "./draft";

/** What a save is waiting for the researcher to decide. */
type Question =
  | { about: "clashes"; versions: Versions<StudyFile>; answer: (merged: StudyFile) => void }
  | { about: "effects"; effects: Effects; answer: (confirmed: boolean) => void };

export function useDraft(
  study: StudyDetails,
  onChange: (study: StudyDetails) => void,
  onRefused: (problem: Problem) => void,
) {
  const action = useAction();
  const [draft, showDraft] = useState(() => storedDraft(study.id));
  const [problem, setProblem] = useState<Problem>();
  const [question, setQuestion] = useState<Question>();
  const [merged, setMerged] = useState(false);
  /** The draft as it is now, for steps that run after a request. */
  const newest = useRef(draft);
  const path = `studies/${study.id}`;

  function setDraft(next: Unsaved | null) {
    newest.current = next;
    storeDraft(study.id, next);
    showDraft(next);
  }

  const unsaved = !!draft;
  useLayoutEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);

  function forget() {
    setProblem(undefined);
    setQuestion(undefined);
    setMerged(false);
  }

  function attempt(step: () => Promise<void>) {
    setProblem(undefined);
    setQuestion(undefined);
    return action.run(() =>
      step()
        .catch((error) => (problemOf(error).code === "stale" ? mergeLatest() : Promise.reject(error)))
        .catch((error) => {
          setProblem(problemOf(error));
          onRefused(problemOf(error));
        }),
    );
  }

  /** Saves at once, unless the study is launched: then the researcher is first told what the change will do. */
  async function propose() {
    const sent = newest.current;
    if (!sent) return;
    const effects = await api<Effects>("POST", `${path}/effects`, sent);
    if (!effects.notes.length && !effects.warnings.length) return store(sent, false);
    const answer = (confirmed: boolean) =>
      confirmed ? attempt(() => store(sent, true)) : setQuestion(undefined);
    setQuestion({ about: "effects", effects, answer });
  }

  async function store(sent: Unsaved, repin: boolean) {
    const saved = await api<StudyDetails>("PUT", path, { ...sent, repin });
    const now = newest.current;
    // What was typed while the request was under way stays unsaved.
    setDraft(now === sent || !now ? null : { ...now, after: saved.version });
    onChange(saved);
  }

  /** Brings in what somebody else has saved since the draft was begun, and then goes on saving. */
  async function mergeLatest() {
    const [base, latest] = await Promise.all([
      api<StudyDetails>("GET", `${path}?version=${newest.current?.after ?? study.version}`),
      api<StudyDetails>("GET", path),
    ]);
    if (!newest.current) return;
    onChange(latest);
    const versions = { base: base.file, mine: newest.current.file, theirs: latest.file };
    function answer(file: StudyFile) {
      setDraft({ after: latest.version, file });
      setMerged(true);
      return attempt(propose);
    }
    const result = merge(versions);
    if (result.clashes.length) setQuestion({ about: "clashes", versions, answer });
    else await answer(result.merged);
  }

  return {
    draft,
    problem,
    question,
    /** Whether the last save took in somebody else's changes. */
    merged,
    busy: action.busy,
    save: () => attempt(propose),
    set(trail: Trail, value: unknown) {
      forget();
      const old = newest.current ?? { after: study.version, file: study.file };
      setDraft({ ...old, file: withValue(old.file, trail, value) });
    },
    discard() {
      forget();
      setDraft(null);
      action.run(() => api<StudyDetails>("GET", path).then(onChange));
    },
  };
}
