/** A study's language, and its own wording for the platform's texts. */

import { useEffect, useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { Translation } from "../../protocol/generated/console";
import { api } from "../api";
import { readText } from "../text-file";
import { Field, Panel } from "../ui";
import { saveAs } from "../ui/Download";
import { FilePicker, Text } from "./controls";
import { useEditing, useSetting } from "./draft";

type Texts = Record<string, string>;

const PAUSE_MS = 400;
const SHOWN = 8;

function nameOf(tag: string): string | undefined {
  try {
    return new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(tag);
  } catch {
    return undefined;
  }
}

/** Asks the server which texts the draft has. While the draft has a fault, the last answer stays. */
function useTranslation(): Translation | undefined {
  const { file } = useEditing();
  const [translation, setTranslation] = useState<Translation>();
  useEffect(() => {
    let wanted = true;
    const ask = () =>
      api<Translation>("POST", "translation", { file }).then(
        (answer) => wanted && setTranslation(answer),
        () => undefined,
      );
    const timer = setTimeout(ask, translation ? PAUSE_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [file.language, file.texts]);
  return translation;
}

async function readTexts(file: File): Promise<Texts> {
  const texts: unknown = JSON.parse(await readText(file));
  const flat = texts instanceof Object && Object.values(texts).every((text) => typeof text === "string");
  if (!flat || Array.isArray(texts)) throw new Error("It must map each English text to its translation.");
  return texts as Texts;
}

export function Language() {
  const { file } = useEditing();
  const [own = {}, setOwn, error] = useSetting<Texts | undefined>(["texts"]);
  const translation = useTranslation();
  const [search, setSearch] = useState("");
  const [unread, setUnread] = useState<string>();
  const all = { ...translation?.texts, ...own };
  const wanted = search.trim().toLowerCase();
  const found = wanted
    ? Object.keys(all).filter((source) => `${source} ${all[source]}`.toLowerCase().includes(wanted))
    : Object.keys(own);

  function upload(chosen: File) {
    setUnread(undefined);
    readTexts(chosen).then(setOwn, ({ message }) => setUnread(`${chosen.name} cannot be read. ${message}`));
  }
  const download = () => saveAs(`${file.language}.json`, new Blob([JSON.stringify(all, null, 2)]));

  return (
    <Panel title="Language" help="Of the pages, the tutorial, speech and the built-in questionnaires.">
      <Text
        at={["language"]}
        label="Language code"
        help={`${nameOf(file.language) ?? "No known language"}. Included are en, de, es, fr and zh; for another, upload its texts.`}
      />
      {translation?.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {!!translation?.missing.length && (
        <Notice problem>
          <details>
            <summary>{`Texts that have no translation, and stay English: ${translation.missing.length}`}</summary>
            <ul>
              {translation.missing.map((source) => (
                <li key={source}>{source}</li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
      {translation?.unknown.map((warning) => (
        <Notice key={warning} problem>
          {warning}
        </Notice>
      ))}
      <Field label="Reword a text" help="Search for a few of its words, in either language." error={error}>
        {(control) => (
          <input
            {...control}
            type="search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </Field>
      {found.slice(0, SHOWN).map((source) => (
        <Text
          key={source}
          at={["texts", source]}
          label={source}
          placeholder={translation?.texts[source]}
          optional
        />
      ))}
      {wanted && found.length === 0 && <p class="soft">No text has these words.</p>}
      {found.length > SHOWN && <p class="soft">{`${found.length - SHOWN} more. Search to find them.`}</p>}
      <FilePicker
        label="Texts from a file"
        help="A JSON file like the one below. It replaces this study's own wording."
        error={unread}
        onFile={upload}
      />
      <div class="row">
        <Button disabled={!translation} onClick={download}>
          Download all texts
        </Button>
      </div>
    </Panel>
  );
}
