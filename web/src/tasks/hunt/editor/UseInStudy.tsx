import { useState } from "preact/hooks";
import { api, useLoad } from "../../../console/api";
import { storeDraft, storedDraft } from "../../../console/editor/draft";
import { navigate } from "../../../console/router";
import { Await, Choice, Field, Form, Panel } from "../../../console/ui";
import { slug } from "../../../console/words";
import type { StudyDetails, StudyRow } from "../../../protocol/console";
import { worldName } from "../study/Worlds";

/** Puts the world among a study's unsaved changes, so that the study's own checks apply when it is saved. */
export function UseInStudy({ name, text }: { name: string; text: string }) {
  const studies = useLoad<StudyRow[]>("studies");
  const [id, setId] = useState("");

  async function use(value: (name: string) => string) {
    const title = value("title");
    const study = await (id
      ? api<StudyDetails>("GET", `studies/${id}`)
      : api<StudyDetails>("POST", "studies", { template: "hunt", title, id: slug(title) || name }));
    const { after, file } = storedDraft(study.id) ?? { after: study.version, file: study.file };
    const others = file.worlds.filter(
      (each) => id && (typeof each === "string" ? each : worldName(each.text)) !== name,
    );
    storeDraft(study.id, { after, file: { ...file, worlds: [...others, { text }] } });
    navigate(`studies/${study.id}/design/worlds`);
  }

  return (
    <Panel
      title="Use in a study"
      help="The study gets a copy, which replaces any world of the same name. Save the study to keep it."
    >
      <Await loaded={studies}>
        {(rows) => {
          const hunts = rows.filter((row) => row.task === "hunt" && row.status !== "closed");
          const options = {
            "": "A new study",
            ...Object.fromEntries(hunts.map((row) => [row.id, row.title])),
          };
          return (
            <Form submit="Add to the study" onSubmit={use} inline>
              <Choice<string> label="Study" options={options} value={id} onChange={setId} />
              {!id && (
                <Field label="Title">{(control) => <input {...control} name="title" required />}</Field>
              )}
            </Form>
          );
        }}
      </Await>
    </Panel>
  );
}
