import { useState } from "preact/hooks";
import { Heading } from "../../design";
import type { StudyDetails } from "../../protocol/console";
import { api } from "../api";
import { navigate } from "../router";
import { readText } from "../text-file";
import { Field, Form } from "../ui";
import { slug } from "../words";

const FROM_FILE = "file";
const STARTS = [
  ["hunt", "Treasure hunt", "People follow a system's instructions through a 3D world."],
  ["dialog", "One chat", "People talk to one system, and rate it from 1 to 5."],
  ["dialog-ab", "Two chats, A/B", "People talk to two systems in a random order, and choose one."],
  ["rating", "Rating", "People rate, label or compare items that you upload."],
  [FROM_FILE, "From a file", "A study's YAML, from this console or the command line."],
] as const;

export function NewStudy() {
  const [start, setStart] = useState<string>("hunt");
  const [title, setTitle] = useState("");
  const [id, setId] = useState<string>();
  const [file, setFile] = useState<File>();
  const templated = start !== FROM_FILE;

  async function create() {
    const source = templated ? { template: start } : { yaml: file ? await readText(file) : "" };
    const names = { id: (id ?? slug(title)) || null, title: title || null };
    navigate(`studies/${(await api<StudyDetails>("POST", "studies", { ...source, ...names })).id}/design`);
  }
  return (
    <>
      <Heading>New study</Heading>
      <div class="panel">
        <Form submit="Create the study" onSubmit={create}>
          <fieldset class="field">
            <legend>Start from</legend>
            <div class="columns">
              {STARTS.map(([value, label, about]) => (
                <label key={value} class="tick option">
                  <input
                    type="radio"
                    name="start"
                    checked={start === value}
                    onChange={() => setStart(value)}
                  />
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
            <Field
              label="The study's file"
              help="Leave the two fields below empty to keep what the file says."
            >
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
    </>
  );
}
