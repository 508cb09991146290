import { useState } from "preact/hooks";
import { Heading } from "../../design";
import type { StudyDetails } from "../../protocol/console";
import type { TaskOption, TemplateOption } from "../../protocol/generated/task_pages";
import { api } from "../api";
import { studyParts } from "../editor/tasks";
import { navigate } from "../router";
import { useTasks } from "../tasks";
import { readText } from "../text-file";
import { Await, Field, Form } from "../ui";
import { slug } from "../words";

const FROM_FILE: TemplateOption = {
  name: "",
  title: "From a file",
  description: "A study's YAML, from this console or the command line.",
};

function templatesOf(tasks: TaskOption[]): TemplateOption[] {
  return tasks
    .map(({ name, templates }) => ({ templates, ...studyParts(name) }))
    .sort((a, b) => a.order - b.order)
    .flatMap(({ templates }) => templates);
}

export function NewStudy() {
  return (
    <>
      <Heading>New study</Heading>
      <Await loaded={useTasks()}>{(tasks) => <Start starts={[...templatesOf(tasks), FROM_FILE]} />}</Await>
    </>
  );
}

function Start({ starts }: { starts: TemplateOption[] }) {
  const [start, setStart] = useState(starts[0]?.name);
  const [title, setTitle] = useState("");
  const [id, setId] = useState<string>();
  const [file, setFile] = useState<File>();
  const templated = start !== FROM_FILE.name;

  async function create() {
    const source = templated ? { template: start } : { yaml: file ? await readText(file) : "" };
    const names = { id: (id ?? slug(title)) || null, title: title || null };
    navigate(`studies/${(await api<StudyDetails>("POST", "studies", { ...source, ...names })).id}/design`);
  }
  return (
    <div class="panel">
      <Form submit="Create the study" onSubmit={create}>
        <fieldset class="field">
          <legend>Start from</legend>
          <div class="columns">
            {starts.map(({ name: value, title: label, description: about }) => (
              <label key={value} class="tick option">
                <input type="radio" name="start" checked={start === value} onChange={() => setStart(value)} />
                <span>
                  <strong>{label}</strong>
                  <br />
                  {about}
                </span>
              </label>
            ))}
          </div>
        </fieldset>
        {!templated && (
          <Field label="The study's file" help="Leave the two fields below empty to keep what the file says.">
            {(control) => (
              <input
                {...control}
                type="file"
                accept=".yaml,.yml,.json"
                required
                onChange={(event) => setFile(event.currentTarget.files?.[0])}
              />
            )}
          </Field>
        )}
        <div class="columns">
          <Field label="Title" help="Participants see this.">
            {(control) => (
              <input
                {...control}
                value={title}
                required={templated}
                onInput={(event) => setTitle(event.currentTarget.value)}
              />
            )}
          </Field>
          <Field label="Id" help="Part of the study's address: letters, digits, - and _. It cannot change.">
            {(control) => (
              <input
                {...control}
                value={id ?? slug(title)}
                required={templated}
                pattern="[A-Za-z0-9][A-Za-z0-9_\-]{0,47}"
                title="Up to 48 letters (A to Z), digits, - and _, with no spaces."
                onInput={(event) => setId(event.currentTarget.value)}
              />
            )}
          </Field>
        </div>
      </Form>
    </div>
  );
}
