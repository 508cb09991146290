import "./editor.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api, useAction, useLoad } from "../../../console/api";
import { FilePicker } from "../../../console/editor/controls";
import { freshName } from "../../../console/editor/draft";
import { navigate } from "../../../console/router";
import { readText } from "../../../console/text-file";
import { Await, Failure, Panel } from "../../../console/ui";
import { Button, Confirm, Heading, Message } from "../../../design";
import type { WorldDraft } from "../../../protocol/generated/world_editor";
import { recall, remember } from "../../../storage";
import { WorldMap } from "../map";
import type { World } from "../protocol";
import { WORLD_TO_OPEN } from "../study/Worlds";
import { API, Drafts } from "./drafts";
import { Editor } from "./Editor";
import { firstWorld } from "./edits";

/** The list of worlds, or the editor of the one that the address names. */
export function Worlds({ path: [id], account }: { path: string[]; account: string }) {
  const drafts = useMemo(() => new Drafts(account), [account]);
  const opened = useMemo(() => (id ? drafts.get(id) : null), [drafts, id]);
  if (!id) return <WorldList drafts={drafts} />;
  if (opened) return <Editor key={id} drafts={drafts} id={id} opened={opened} />;
  return (
    <Message icon="warning" title="This world is not in this browser" problem>
      A world stays in the browser where it was drawn, if that browser allows storage and has room. To pass it
      on, save its file. <a href="worlds">See your worlds</a>
    </Message>
  );
}

const Preview = ({ world }: { world: World }) => (
  <div class="world-preview" aria-hidden="true">
    <WorldMap scene={world.scene} situation={world.start} />
  </div>
);

function WorldList({ drafts }: { drafts: Drafts }) {
  const builtIn = useLoad<WorldDraft[]>(API);
  const opening = useAction();
  const [deleting, setDeleting] = useState<{ id: string; world: World }>();
  const own = drafts.ids().flatMap((id) => {
    const world = drafts.get(id)?.world;
    return world ? [{ id, world }] : [];
  });

  function open(draft: WorldDraft) {
    const id = freshName(draft.world.name, drafts.ids());
    drafts.put(id, draft);
    navigate(`worlds/${id}`);
  }
  const openText = (text: Promise<string> | string) =>
    opening.run(async () => open(await api<WorldDraft>("POST", `${API}/open`, { text: await text })));
  useEffect(() => {
    const text = recall<string>(WORLD_TO_OPEN, "sessionStorage");
    remember(WORLD_TO_OPEN, null, "sessionStorage");
    if (text) openText(text);
  }, []);
  const names = own.map(({ world }) => world.name);

  return (
    <>
      <header class="row spread">
        <Heading>World editor</Heading>
        <Button
          kind="primary"
          onClick={() => open({ world: firstWorld(freshName("my-world", names)), source: "" })}
        >
          New world
        </Button>
      </header>
      <Panel
        title="Your worlds"
        help="This browser keeps every change. Save a world's file to keep it anywhere else."
      >
        {own.length === 0 && <p class="empty">You have no worlds yet. Draw a new one, or open one below.</p>}
        <div class="columns">
          {own.map(({ id, world }) => (
            <div key={id} class="box world-card">
              <a href={`worlds/${id}`}>
                <Preview world={world} />
                {world.name || id}
              </a>
              <Button
                kind="quiet"
                aria-label={`Delete ${world.name}`}
                onClick={() => setDeleting({ id, world })}
              >
                Delete
              </Button>
            </div>
          ))}
        </div>
      </Panel>
      <Panel title="Open a world" help="You edit a copy. Its comments are kept.">
        <Await loaded={builtIn}>
          {(worlds) => (
            <div class="columns">
              {worlds.map((draft) => (
                <button
                  key={draft.world.name}
                  type="button"
                  class="box world-card"
                  onClick={() => open(draft)}
                >
                  <Preview world={draft.world} />
                  <span>{draft.world.name}</span>
                </button>
              ))}
            </div>
          )}
        </Await>
        <FilePicker
          label="Open a world file"
          help="Such as cellar.world"
          onFile={(file) => openText(readText(file))}
        />
        <Failure problem={opening.problem} />
      </Panel>
      {deleting && (
        <Confirm
          question={`Delete ${deleting.world.name}?`}
          yes="Delete"
          no="Keep it"
          onAnswer={(confirmed) => {
            if (confirmed) drafts.put(deleting.id, null);
            setDeleting(undefined);
          }}
        >
          Saved files and studies keep their copies.
        </Confirm>
      )}
    </>
  );
}
