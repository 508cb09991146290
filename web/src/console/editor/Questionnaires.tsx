import { useState } from "preact/hooks";
import { Button } from "../../design";
import type { Questionnaire } from "../../protocol/generated/questionnaire";
import { Badge, Panel } from "../ui";
import { count } from "../words";
import { Adder, Amount, Arrange, Select, Switch, Text } from "./controls";
import { freshName, useEditing, useSetting } from "./draft";
import { Questions } from "./Questions";
import { type Moment, Rules, subjectsIn, useEarlier } from "./Rules";

const BLANK = "*";
const idOf = (entry: string | Questionnaire) => (typeof entry === "string" ? entry : entry.id);

export function Questionnaires() {
  const { file, parts } = useEditing();
  return (
    <>
      <Forms moment="before" title="Before" help={`Asked after consent. ${parts.before ?? ""}`} />
      {(parts.repeated || !!file.between?.length) && (
        <Forms
          moment="between"
          title={`After each ${parts.repeated ?? "episode"}`}
          help="These answers are about the system that was just met."
        />
      )}
      <Forms moment="after" title="At the end" help="Asked last, before the completion code." />
    </>
  );
}

function Forms({ moment, title, help }: { moment: Moment; title: string; help: string }) {
  const { file, options, set } = useEditing();
  const taken = [file.before, file.between, file.after].flatMap((forms) => forms ?? []).map(idOf);
  const builtIn = Object.keys(options.questionnaires).filter((id) => !taken.includes(id));
  function add(choice: string) {
    const blank = {
      id: freshName("questions", taken),
      title: "A few questions",
      introduction: "",
      shuffle: false,
      items: [],
    };
    set([moment], [...(file[moment] ?? []), choice === BLANK ? blank : choice]);
  }
  return (
    <Panel title={title} help={help}>
      {file[moment]?.map((entry, index) => (
        <Entry key={index} moment={moment} index={index} entry={entry} />
      ))}
      <Adder
        label={`New questionnaire ${title.toLowerCase()}`}
        choices={[[BLANK, "Write your own"], ...builtIn.map((id) => [id, `Built in: ${id}`] as const)]}
        onAdd={add}
      />
    </Panel>
  );
}

/** Who sees a questionnaire, and who goes on after it. */
function Logic({ moment, index, form }: { moment: Moment; index: number; form: Questionnaire }) {
  const { set, problem } = useEditing();
  const at = (...names: (string | number)[]) => [moment, index, ...names];
  const earlier = useEarlier(moment, index);
  const subjects = [...earlier, ...subjectsIn(form.id, form.items)];
  const [, , quizError] = useSetting(at("quiz"));
  const quotas = form.quotas ?? [];
  const used = [form.show_if ?? [], form.screen_out ?? [], quotas, form.quiz ?? []].flat().length > 0;
  const [open, setOpen] = useState(used);
  return (
    <details
      class="box"
      open={open || (used && !!problem)}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>Conditions, screening, quotas and quiz</summary>
      <div class="stack">
        <Rules
          at={at("show_if")}
          label="Show this page only if"
          help="All of these must hold."
          subjects={earlier}
        />
        <Rules
          at={at("screen_out")}
          label="Screen out if"
          help="Any one of these ends the study as “Screened out”, whose code and payment are under Recruitment."
          subjects={subjects}
        />
        {quotas.map((_, place) => (
          <div key={place} class="box stack">
            <div class="row spread">
              <Amount at={at("quotas", place, "limit")} label={`Places in quota ${place + 1}`} />
              <Arrange at={at("quotas")} index={place} name={`quota ${place + 1}`} movable={false} />
            </div>
            <Rules
              at={at("quotas", place, "when")}
              label="For those whose answers are"
              help="All of these must hold. Once the places are taken, such people are screened out."
              subjects={subjects}
            />
          </div>
        ))}
        <div class="row">
          {moment === "before" && subjects.length > 0 && (
            <Button onClick={() => set(at("quotas"), [...quotas, { when: [], limit: 50 }])}>
              Add a quota
            </Button>
          )}
          <Button
            onClick={() => set(at("quiz"), form.quiz ? null : { retries: 2, on_failure: "screened_out" })}
          >
            {form.quiz ? "Remove the quiz" : "Make this a quiz"}
          </Button>
        </div>
        {form.quiz && (
          <div class="columns">
            <Amount
              at={at("quiz", "retries")}
              label="Retries"
              help="Tick the right answers in each question. A quiz comes after the instructions."
            />
            <Select
              at={at("quiz", "on_failure")}
              label="After the last attempt fails"
              choices={[
                ["screened_out", "Screen out"],
                ["failed_checks", "End as failed checks"],
                ["continue", "Go on, flagged"],
              ]}
            />
          </div>
        )}
        {quizError && <p class="field-error">{quizError}</p>}
      </div>
    </details>
  );
}

function Entry({ moment, index, entry }: { moment: Moment; index: number; entry: string | Questionnaire }) {
  const { file, options, parts, set } = useEditing();
  const form = typeof entry === "string" ? options.questionnaires[entry] : entry;
  const at = (name: string) => [moment, index, name];
  const earlier = useEarlier(moment, index);
  return (
    <div class="box stack">
      <div class="row spread">
        <h3 dir="auto">
          {form?.title ?? idOf(entry)} {typeof entry === "string" && <Badge>Built in</Badge>}
        </h3>
        <Arrange at={[moment]} index={index} name={idOf(entry)} />
      </div>
      {typeof entry === "string" ? (
        form && (
          <div class="row spread">
            <details>
              <summary>{count(form.items.length, "question")}</summary>
              <ol>
                {form.items.map((item) => (
                  <li key={item.id}>{item.text}</li>
                ))}
              </ol>
            </details>
            <Button aria-label={`Edit a copy of ${entry}`} onClick={() => set([moment, index], form)}>
              Edit a copy
            </Button>
          </div>
        )
      ) : (
        <>
          <div class="columns">
            <Text at={at("title")} label="Heading" />
            <Text at={at("id")} label="Questionnaire id" />
          </div>
          <Text at={at("introduction")} label="Text above the questions" rows={2} />
          <Switch at={at("shuffle")} label="Shuffle the questions" help="Each person's order is recorded." />
          <Questions
            at={at("items")}
            comparing={moment === "after" && parts.episodesEach(file) > 1}
            checks
            page={{ id: entry.id, quiz: !!entry.quiz, earlier }}
          />
          <Logic moment={moment} index={index} form={entry} />
        </>
      )}
    </div>
  );
}
