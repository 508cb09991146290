/** What participants do: the settings that belong to one kind of study. */

import { useState } from "preact/hooks";
import { Notice } from "../../design";
import type { Upload } from "../../protocol/console";
import { api, useAction } from "../api";
import { readText } from "../text-file";
import { Panel } from "../ui";
import { count, worldName } from "../words";
import { Amount, Arrange, FilePicker, Switch, Ticks } from "./controls";
import { useEditing, useSetting } from "./draft";
import { Questions } from "./Questions";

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

export function Chats() {
  return (
    <Panel title="Chats" help="Systems are met in a random order, under neutral names.">
      <div class="columns">
        <Amount at={["dialog", "systems_each"]} label="Systems for each person" placeholder="All of them" />
        <Amount at={["dialog", "min_turns"]} label="Fewest turns" help="Then the participant may finish." />
        <Amount at={["dialog", "max_turns"]} label="Most turns" />
        <Amount
          at={["dialog", "reply_seconds"]}
          label="Seconds for a reply"
          help="A slower system has failed that chat."
        />
      </div>
      <Switch
        at={["dialog", "speech"]}
        label="Offer speech input and output"
        help="Where the browser has them."
      />
    </Panel>
  );
}

export function Items() {
  const [, setItems, error] = useSetting<string>(["rating", "items"]);
  const action = useAction();
  const [read, setRead] = useState("");
  async function upload(file: File) {
    setRead("");
    const stored = await api<Upload>("POST", `uploads?name=${encodeURIComponent(file.name)}`, file);
    setItems(stored.items);
    setRead(
      `${file.name} has ${count(stored.count, "item")}, ${stored.gold} of them with gold answers. Save to use them.`,
    );
  }
  return (
    <>
      <Panel title="Items" help="A new study has a few sample items, so that you can preview it at once.">
        <FilePicker
          label="Replace the items"
          help="Dialog logs or other texts as JSON, JSON Lines or CSV."
          error={action.problem?.reason ?? error}
          onFile={(file) => action.run(() => upload(file))}
        />
        {read && <Notice>{read}</Notice>}
        <div class="columns">
          <Amount
            at={["rating", "ratings_per_item"]}
            label="Ratings for each item"
            help="The study is full once all have these."
          />
          <Amount at={["rating", "items_each"]} label="Items for each person" />
          <Amount
            at={["rating", "gold_each"]}
            label="Gold items besides"
            help="With a known answer, if the file has any."
          />
          <Amount
            at={["rating", "repeats_each"]}
            label="Items shown twice"
            help="To see whether a person agrees with themselves."
          />
        </div>
      </Panel>
      <Panel title="Questions about each item">
        <Questions at={["rating", "questions"]} comparing checks={false} />
      </Panel>
    </>
  );
}
