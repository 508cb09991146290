import { useLayoutEffect, useState } from "preact/hooks";
import { Choice } from "../../../console/ui";
import { saveAs } from "../../../console/ui/Download";
import { Button, Heading, Notice } from "../../../design";
import type { WorldDraft } from "../../../protocol/generated/world_editor";
import { isLetter } from "../keys";
import type { Pose, World } from "../protocol";
import { Canvas } from "./Canvas";
import { type Drafts, useCheck, useHistory } from "./drafts";
import { Refusal, remove } from "./edits";
import { COLOURS, Code, Inspector, KINDS, Text } from "./Inspector";
import { Trial } from "./Trial";
import { things } from "./things";
import { apply, type Style, TOOLS, type Tool } from "./tools";
import { UseInStudy } from "./UseInStudy";
import { Plan, Verdict } from "./Verdict";

const NO_ROUTE: Pose[] = [];
const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

const download = (name: string, text: string) =>
  saveAs(`${name}.world`, new Blob([text], { type: "application/octet-stream" }));

export function Editor({ drafts, id, opened }: { drafts: Drafts; id: string; opened: WorldDraft }) {
  const { world, change, undo, redo, kept } = useHistory(drafts, id, opened);
  const [checked, retry] = useCheck(world, opened.source);
  const [tool, setTool] = useState<Tool>("select");
  const [style, setStyle] = useState<Style>({ colour: "green", kind: "chair" });
  const [chosen, select] = useState<string>();
  const [remark, setRemark] = useState("");
  const [mode, setMode] = useState<"edit" | "play" | "use">("edit");
  const selected = things(world).find(({ key }) => key === chosen)?.key;
  const check = checked?.world === world ? checked.check : undefined;
  const text = check?.text;
  const playing = mode === "play" && text;

  function attempt(edit: () => [World, string?]) {
    try {
      const [next, key] = edit();
      const left = new Set(things(next).map((each) => each.key));
      const gone = things(world).filter((each) => !left.has(each.key) && !each.key.startsWith("@"));
      setRemark(gone.length ? `Deleted: ${gone.map((each) => each.label).join(", ")}.` : "");
      change(next);
      select(key);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRemark(error.message);
    }
  }
  const removeSelected = () => selected && attempt(() => [remove(world, selected)]);
  function pick(next: Tool) {
    setTool(next);
    setRemark("");
  }

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
      if (playing) return event.key === "Escape" ? setMode("edit") : undefined;
      if (event.altKey || within("input:not([type=checkbox]), textarea")) return;
      const wanted = TOOL_NAMES.find((name) => isLetter(event, TOOLS[name].key));
      if (event.ctrlKey || event.metaKey) {
        if (!isLetter(event, "z") && !isLetter(event, "y")) return;
        (event.shiftKey || isLetter(event, "y") ? redo : undo)?.();
        setRemark("");
      } else if (!within(".world-drawing")) return;
      else if (event.key === "Delete" || event.key === "Backspace") removeSelected();
      else if (wanted) pick(wanted);
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <>
      <header class="row spread">
        <Heading>{world.name || "Unnamed world"}</Heading>
        <div class="row">
          {!playing && (
            <>
              <Button kind="quiet" disabled={!undo} onClick={undo}>
                Undo
              </Button>
              <Button kind="quiet" disabled={!redo} onClick={redo}>
                Redo
              </Button>
            </>
          )}
          <Button disabled={!text} onClick={() => text && download(world.name, text)}>
            Save the file
          </Button>
          <Button
            disabled={!check || !!check.problem}
            aria-expanded={mode === "use"}
            onClick={() => setMode(mode === "use" ? "edit" : "use")}
          >
            Use in a study
          </Button>
          <Button kind="primary" disabled={!text} onClick={() => setMode(playing ? "edit" : "play")}>
            {playing ? "Back to editing" : "Play"}
          </Button>
        </div>
      </header>
      {!kept && (
        <Notice problem>This browser could not keep your last change. Save the file before you leave.</Notice>
      )}
      {mode === "use" && text && !check.problem && <UseInStudy name={world.name} text={text} />}
      {playing ? (
        <Trial world={world} text={playing} />
      ) : (
        <div class="world-layout">
          <section class="panel world-drawing" aria-label="Drawing">
            <fieldset class="bare world-tools" aria-label="Tools">
              {TOOL_NAMES.map((name) => (
                <button
                  key={name}
                  type="button"
                  aria-pressed={tool === name}
                  aria-keyshortcuts={TOOLS[name].key}
                  onClick={() => pick(name)}
                >
                  {TOOLS[name].label} <kbd>{TOOLS[name].key.toUpperCase()}</kbd>
                </button>
              ))}
            </fieldset>
            <div class="world-hint">
              <p role="status" class={remark ? "field-error" : "soft"}>
                {remark || TOOLS[tool].hint}
              </p>
              {tool === "button" && (
                <Choice
                  label="New button"
                  options={COLOURS}
                  value={style.colour}
                  onChange={(colour) => setStyle({ ...style, colour })}
                />
              )}
              {tool === "furniture" && (
                <Choice
                  label="New furniture"
                  options={KINDS}
                  value={style.kind}
                  onChange={(kind) => setStyle({ ...style, kind })}
                />
              )}
            </div>
            <Canvas
              world={world}
              route={check?.route ?? NO_ROUTE}
              tool={tool}
              selected={selected}
              onGesture={(from, to) => attempt(() => apply(world, tool, from, to, style))}
            />
            <p class="help">
              On the plan, the arrow keys move the cursor and Shift with an arrow picks a side. Enter uses the
              tool, or begins and ends a rectangle or a wire. Shift+Enter picks a thing up. Ctrl+Z undoes.
            </p>
            <div class="world-pair">
              <Text
                label="Name"
                value={world.name}
                most={48}
                onInput={(name) => change({ ...world, name: name.replace(/\s/g, "-") }, "name")}
              />
              <Text
                label="Description"
                value={world.description}
                most={2000}
                onInput={(description) => change({ ...world, description }, "about")}
              />
            </div>
          </section>
          <section class="panel stack" aria-label="Check and settings" aria-busy={checked?.world !== world}>
            <div class="world-verdict stack">
              <Verdict checked={checked} onRetry={retry} />
            </div>
            <Inspector
              world={world}
              change={change}
              selected={selected}
              onSelect={select}
              onRemove={removeSelected}
            />
            <Code world={world} change={change} />
            {checked && <Plan checked={checked} />}
          </section>
        </div>
      )}
    </>
  );
}
