/** The rating task's part of the console's pages about a study. */

import { useState } from "preact/hooks";
import { api, useAction, useLoad } from "../../console/api";
import { Amount, FilePicker } from "../../console/editor/controls";
import { useEditing, useSetting } from "../../console/editor/draft";
import type { StudyParts } from "../../console/editor/parts";
import { Questions } from "../../console/editor/Questions";
import { Await, Panel, Table } from "../../console/ui";
import { count } from "../../console/words";
import { Notice } from "../../design";
import type { ItemsInUse, Upload } from "../../protocol/console";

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

function Items() {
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

export const study: Partial<StudyParts> = {
  order: 3,
  templates: [
    { name: "rating", title: "Rating", description: "People rate, label or compare items that you upload." },
  ],
  sections: () => [{ path: "items", label: "Items", Content: Items, keys: ["rating"] }],
  condition: null,
  limits: { episode: "All the items" },
  sampleSize: "what the items need",
};
