/** The rating task's part of the console's pages about a study. */

import { useState } from "preact/hooks";
import { api, useAction, useLoad } from "../../console/api";
import { Amount, FilePicker, Switch } from "../../console/editor/controls";
import { useEditing, useSetting } from "../../console/editor/draft";
import type { StudyParts } from "../../console/editor/parts";
import { type Kinds, Questions } from "../../console/editor/Questions";
import { Await, Panel, Table } from "../../console/ui";
import { count } from "../../console/words";
import { Notice } from "../../design";
import type { ItemsInUse, Upload } from "../../protocol/console";
import { MQM_CATEGORIES } from "../../protocol/generated/rating";
import { type Chosen, ColumnChoice, columnsOf } from "./ColumnChoice";
import { textOf } from "./Passage";

const KINDS: Kinds = {
  best_worst: ["Best and worst", {}],
  da: ["Direct assessment", { min: 0, max: 100, step: 1, better: "higher" }],
  mos: ["Mean opinion score", { labels: ["Bad", "Poor", "Fair", "Good", "Excellent"], better: "higher" }],
  mqm: ["Error spans (MQM)", { categories: MQM_CATEGORIES, severities: ["minor", "major"] }],
  esa: ["Error spans and a score (ESA)", {}],
};

function excerpt({ outputs }: ItemsInUse["first"][number]) {
  const text = textOf(outputs[0]?.content ?? "");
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
  const [columns, setColumns] = useState<Chosen>({});
  async function upload(chosen: File) {
    const comparing = !!file.rating?.questions.some(({ kind }) => kind === "ab" || kind === "best_worst");
    const settings = JSON.stringify({ columns: columnsOf(columns), comparing });
    const query = new URLSearchParams({ name: chosen.name, settings });
    const stored = await api<Upload>("POST", `uploads?${query}`, chosen);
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
        <ColumnChoice chosen={columns} onChange={setColumns} />
        <FilePicker
          label="Replace the items"
          help="CSV, Excel, JSON, JSON Lines or Parquet; or a ZIP archive of such a table and its media."
          error={action.problem?.reason ?? error}
          onFile={(file) => action.run(() => upload(file))}
        />
        {replaced && (
          <Notice>
            {name} {read?.items === items ? `has ${sizeOf(read)}` : "is chosen"}. Save to use it.
          </Notice>
        )}
        {read?.warnings.map((warning) => (
          <Notice key={warning} problem>
            {warning}
          </Notice>
        ))}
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
          <Amount
            at={["rating", "sample_size"]}
            label="Inputs that people rate"
            help="A random part, if a model judge rates all."
            placeholder="all"
          />
        </div>
        <Switch
          at={["rating", "play_to_end"]}
          label="Audio and video must be played to the end"
          usual={!!file.rating?.questions.some(({ kind }) => kind === "mos")}
        />
      </Panel>
      <Panel title="Questions about each item">
        <Questions at={["rating", "questions"]} comparing checks={false} own={KINDS} />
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
