/** What participants do: the settings that belong to one kind of study. */

import { useState } from "preact/hooks";
import { Notice } from "../../design";
import type { ItemsInUse, Upload } from "../../protocol/console";
import { api, useAction, useLoad } from "../api";
import { readText } from "../text-file";
import { Await, Panel, Table } from "../ui";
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

function excerpt({ outputs }: ItemsInUse["first"][number]) {
  const content = outputs[0]?.content ?? "";
  const text = typeof content === "string" ? content : content.map((turn) => turn.text).join(" / ");
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}

const sizeOf = (items: Upload) => `${count(items.count, "item")}, ${items.gold} of them with gold answers`;

function SavedItems() {
  const { study } = useEditing();
  const loaded = useLoad<ItemsInUse>(`studies/${study.id}/items?version=${study.version}`);
  const name = study.file.rating?.items_name;
  return (
    <Await loaded={loaded}>
      {(items) => (
        <>
          <p>
            In use: <strong dir="auto">{name === "sample" ? "the sample" : name || items.items}</strong>, with{" "}
            {sizeOf(items)}. It begins:
          </p>
          <Table
            label="First items"
            rows={items.first}
            columns={[
              { label: "Id", cell: (item) => <span class="item-id">{item.id}</span> },
              { label: "Text", cell: (item) => <span dir="auto">{excerpt(item)}</span> },
            ]}
          />
        </>
      )}
    </Await>
  );
}

export function Items() {
  const { study, file, set } = useEditing();
  const [items, setItems, error] = useSetting<string>(["rating", "items"]);
  const action = useAction();
  const [read, setRead] = useState<Upload>();
  async function upload(chosen: File) {
    const stored = await api<Upload>("POST", `uploads?name=${encodeURIComponent(chosen.name)}`, chosen);
    setItems(stored.items);
    set(["rating", "items_name"], chosen.name);
    setRead(stored);
  }
  const name = file.rating?.items_name;
  const replaced = items !== study.file.rating?.items || name !== study.file.rating?.items_name;
  return (
    <>
      <Panel title="Items" help="A new study has a few sample items, so that you can preview it at once.">
        <SavedItems />
        <FilePicker
          label="Replace the items"
          help="Dialog logs or other texts as JSON, JSON Lines or CSV."
          error={action.problem?.reason ?? error}
          onFile={(file) => action.run(() => upload(file))}
        />
        {replaced && (
          <Notice>
            {name} {read?.items === items ? `has ${sizeOf(read)}` : "is chosen"}. Save to use it.
          </Notice>
        )}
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
