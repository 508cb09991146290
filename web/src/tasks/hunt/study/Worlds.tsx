import { Arrange, FilePicker, Switch, Ticks } from "../../../console/editor/controls";
import { useEditing } from "../../../console/editor/draft";
import { readText } from "../../../console/text-file";
import { Panel } from "../../../console/ui";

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
            </details>
            <Arrange at={["worlds"]} index={index} name={name} movable={false} />
          </div>
        );
      })}
      <FilePicker
        label="Add a world file"
        help="Write one by hand, or make one with: give world generate"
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
