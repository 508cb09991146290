import { Arrange, FilePicker, Switch, Ticks } from "../../../console/editor/controls";
import { useEditing } from "../../../console/editor/draft";
import { readText } from "../../../console/text-file";
import { Panel } from "../../../console/ui";
import { remember } from "../../../storage";

/** Where a world's text waits for the editor. */
export const WORLD_TO_OPEN = "world-to-open";

export const worldName = (text: string) => /^\s*world\s+(\S+)/im.exec(text)?.[1] ?? "your world";

export function Worlds() {
  const { file, options, set } = useEditing();
  return (
    <Panel title="Worlds" help="Each participant plays one game, with one system in one world.">
      <Ticks at={["worlds"]} label="Built-in worlds" choices={options.worlds.map((name) => [name, name])} />
      {file.worlds.map((world, index) => {
        if (typeof world === "string") return null;
        const name = worldName(world.text);
        return (
          <div key={index} class="question-row">
            <details class="box">
              <summary>{name}</summary>
              <pre>{world.text}</pre>
              <a href="worlds" onClick={() => remember(WORLD_TO_OPEN, world.text, "sessionStorage")}>
                Edit a copy in the world editor
              </a>
            </details>
            <Arrange at={["worlds"]} index={index} name={name} movable={false} />
          </div>
        );
      })}
      <FilePicker
        label="Add a world file"
        help="Draw one in the world editor, write one by hand, or make one with: give world generate"
        onFile={async (chosen) => set(["worlds"], [...file.worlds, { text: await readText(chosen) }])}
      />
      <Switch
        at={["tutorial"]}
        label="Begin with the tutorial"
        help="It is the same for every system, and counts in no measure."
      />
    </Panel>
  );
}
