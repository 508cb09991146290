import { Button } from "../../design";
import type { Questionnaire } from "../../protocol/generated/questionnaire";
import { Badge, Panel } from "../ui";
import { count } from "../words";
import { Adder, Arrange, Switch, Text } from "./controls";
import { freshName, useEditing } from "./draft";
import { Questions } from "./Questions";

type Moment = "before" | "between" | "after";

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

function Entry({ moment, index, entry }: { moment: Moment; index: number; entry: string | Questionnaire }) {
  const { file, options, parts, set } = useEditing();
  const form = typeof entry === "string" ? options.questionnaires[entry] : entry;
  const at = (name: string) => [moment, index, name];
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
          <Questions at={at("items")} comparing={moment === "after" && parts.episodesEach(file) > 1} checks />
        </>
      )}
    </div>
  );
}
