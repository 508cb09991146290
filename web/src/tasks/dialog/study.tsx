/** The dialog's part of the console's pages about a study. */

import { Amount, Switch } from "../../console/editor/controls";
import { freshName, useEditing } from "../../console/editor/draft";
import type { Section, StudyParts } from "../../console/editor/parts";
import { Systems } from "../../console/editor/Systems";
import { Panel } from "../../console/ui";
import { Button } from "../../design";
import { systemName } from "../../protocol/console";

function Partners() {
  const { file, set } = useEditing();
  function addServer() {
    const name = freshName(`${file.id.slice(0, 36)}-server`, file.systems.map(systemName));
    set(["systems"], [...file.systems, { name, url: "", capacity: 20 }]);
  }
  return (
    <Systems serverHelp="It answers at /init, /next and /end.">
      <Button onClick={addServer}>Add a DialPort server</Button>
    </Systems>
  );
}

function Chats() {
  return (
    <Panel title="Chats" help="Systems are met in a balanced order, under neutral names.">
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

const SECTIONS: Section[] = [
  { path: "systems", label: "Systems", Content: Partners, keys: ["systems"] },
  { path: "chats", label: "Chats", Content: Chats, keys: ["dialog"] },
];

export const study: Partial<StudyParts> = {
  order: 2,
  templates: [
    { name: "dialog", title: "One chat", description: "People talk to one system, and rate it from 1 to 5." },
    {
      name: "dialog-ab",
      title: "Two chats, A/B",
      description: "People talk to two systems in a random order, and choose one.",
    },
  ],
  sections: () => SECTIONS,
  condition: "the systems that a person meets, in their order",
  limits: { episode: "Each chat" },
  repeated: "chat",
  episodesEach: (file) =>
    file.design?.episodes_each ??
    (file.design?.systems === "between" ? 1 : (file.dialog?.systems_each ?? file.systems.length)),
};
