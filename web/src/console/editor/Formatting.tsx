/** Markdown in a study's texts: the switch, the images, and how the texts will look. */

import { useState } from "preact/hooks";
import { Button } from "../../design";
import { Markdown } from "../../design/StudyText";
import { Panel } from "../ui";
import { FilePicker, Switch } from "./controls";
import { useEditing, useSetting } from "./draft";

const MAX_BYTES = 1_000_000;
const TEXTS = { introduction: "Introduction", consent: "Consent", instructions: "Instructions" } as const;

export function Formatting() {
  const { file } = useEditing();
  const [images = {}, setImages, error] = useSetting<Record<string, string> | undefined>(["images"]);
  const [refusal, setRefusal] = useState<string>();
  function add(chosen: File) {
    const unfit = !chosen.type.startsWith("image/") || chosen.size > MAX_BYTES;
    setRefusal(unfit ? `${chosen.name} is not an image of at most 1 MB.` : undefined);
    if (unfit) return;
    const reader = new FileReader();
    reader.onload = () =>
      setImages({ ...images, [chosen.name.replace(/[\s()<>%\\]+/g, "-")]: String(reader.result) });
    reader.onerror = () => setRefusal(`${chosen.name} could not be read.`);
    reader.readAsDataURL(chosen);
  }
  const remove = (name: string) =>
    setImages(Object.fromEntries(Object.entries(images).filter(([other]) => other !== name)));
  return (
    <Panel title="Formatting">
      <Switch
        at={["markdown"]}
        label="Texts and questions are Markdown"
        help="Write **bold**, - lists, tables and [links](https://example.org). HTML is shown as typed."
      />
      {Object.entries(images).map(([name, source]) => (
        <div key={name} class="row">
          <img src={source} alt="" height={40} />
          <code>{`![a description](${name})`}</code>
          <Button kind="quiet" aria-label={`Remove ${name}`} onClick={() => remove(name)}>
            Remove
          </Button>
        </div>
      ))}
      {(file.markdown || error) && (
        <FilePicker
          label="Add an image"
          help="Then copy its line into a text. A study's images may have 1 MB in all."
          error={refusal ?? error}
          onFile={add}
        />
      )}
      {file.markdown &&
        (Object.keys(TEXTS) as (keyof typeof TEXTS)[])
          .filter((name) => file[name])
          .map((name) => (
            <details key={name} class="box">
              <summary>Preview: {TEXTS[name]}</summary>
              <Markdown text={file[name]} images={images} />
            </details>
          ))}
    </Panel>
  );
}
