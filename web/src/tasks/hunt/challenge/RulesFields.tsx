/** A challenge's worlds and its qualifying rule. */

import { useState } from "preact/hooks";
import { useLoad } from "../../../console/api";
import type { RulesProps } from "../../../console/challenges/tasks";
import { FilePicker } from "../../../console/editor/controls";
import { readText } from "../../../console/text-file";
import { Choice, Field, Panel, Tick } from "../../../console/ui";
import { Button } from "../../../design";
import type { Options } from "../../../protocol/console";
import type { Qualifying, Rules } from "../../../protocol/generated/challenge";
import { worldName } from "../study/Worlds";
import { PLAYERS } from "./parts";

type World = Rules["public_worlds"][number];

interface WorldsProps {
  kind: string;
  help: string;
  builtIn: string[];
  worlds: World[];
  onChange: (worlds: World[]) => void;
}

function Worlds({ kind, help, builtIn, worlds, onChange }: WorldsProps) {
  const without = (world: World) => worlds.filter((each) => each !== world);
  const names = new Set([...builtIn, ...worlds.filter((world) => typeof world === "string")]);
  return (
    <Panel title={`The ${kind} worlds`} help={help}>
      {names.size > 0 && (
        <div class="row">
          {[...names].map((name) => (
            <Tick
              key={name}
              label={name}
              value={worlds.includes(name)}
              onChange={(on) => onChange(on ? [...worlds, name] : without(name))}
            />
          ))}
        </div>
      )}
      {worlds.map(
        (world, index) =>
          typeof world !== "string" && (
            <div key={index} class="question-row">
              <details class="box">
                <summary>{worldName(world.text)}</summary>
                <pre>{world.text}</pre>
              </details>
              <Button
                kind="quiet"
                aria-label={`Remove ${worldName(world.text)}`}
                onClick={() => onChange(without(world))}
              >
                Remove
              </Button>
            </div>
          ),
      )}
      <FilePicker
        label={`Add a ${kind} world's file`}
        help="Write one by hand, or make one with: give world generate"
        onFile={async (file) => onChange([...worlds, { text: await readText(file) }])}
      />
    </Panel>
  );
}

function QualifyingRule({ rule, onChange }: { rule: Qualifying; onChange: (rule: Qualifying) => void }) {
  const [start] = useState(rule);
  const amount = (label: string, value: number, min: number, max: number, to: (n: number) => object) => (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          {...{ type: "number", min, max, required: true, defaultValue: value }}
          onInput={(event) => onChange({ ...rule, ...to(event.currentTarget.valueAsNumber) })}
        />
      )}
    </Field>
  );
  return (
    <Panel title="Qualifying" help="A simulated run in the public worlds admits one version of a system.">
      <div class="columns">
        <Choice<Qualifying["player"]>
          label="Simulated player"
          options={PLAYERS}
          value={rule.player}
          onChange={(player) => onChange({ ...rule, player })}
        />
        {amount("Games", start.games, 1, 200, (games) => ({ games }))}
        {amount("Least share won, in %", Math.round(100 * start.min_success), 0, 100, (share) => ({
          min_success: share / 100,
        }))}
      </div>
    </Panel>
  );
}

export function RulesFields({ rules, onChange: change }: RulesProps) {
  const builtIn = useLoad<Options>("options").data?.worlds ?? [];
  return (
    <>
      <Worlds
        kind="public"
        help="Teams download these, practise in them and qualify in them."
        builtIn={builtIn}
        worlds={rules.public_worlds}
        onChange={(public_worlds) => change({ public_worlds })}
      />
      <Worlds
        kind="private"
        help="The evaluation is played in these. Teams can download them only after the release. You may add them later."
        builtIn={[]}
        worlds={rules.private_worlds}
        onChange={(private_worlds) => change({ private_worlds })}
      />
      <QualifyingRule rule={rules.qualifying} onChange={(qualifying) => change({ qualifying })} />
    </>
  );
}
