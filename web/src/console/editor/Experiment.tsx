/** The study's `design`: episodes for each person, what varies, and factors of the study's own. */

import { Button, Notice } from "../../design";
import { inWords } from "../../inWords";
import type { Trail } from "../../protocol/console";
import type { Factor, Level } from "../../protocol/generated/design";
import type { FormField } from "../../protocol/generated/task_pages";
import { Panel } from "../ui";
import { Amount, Arrange, Select, Switch, Text } from "./controls";
import { freshName, useEditing, useSetting } from "./draft";
import { Setting } from "./TaskSettings";
import { WithTask } from "./WithTask";

const MAX_FACTORS = 6;
const MAX_LEVELS = 20;
const VARY = [
  ["between", "Between people"],
  ["within", "Within a person"],
] as const;

const newLevel = (name: string): Level => ({ name, settings: {}, instructions: "", episode_seconds: null });
const levelName = (level: string | Level) => (typeof level === "string" ? level : level.name);

export function Experiment() {
  const { study, file, parts, set } = useEditing();
  const frozen = !!study.launched_at;
  const factors = file.design?.factors ?? [];
  const episode = parts.repeated ?? "episode";
  function addFactor() {
    const name = freshName(
      "factor",
      factors.map((factor) => factor.name),
    );
    set(["design", "factors"], [...factors, { name, vary: "between", levels: ["a", "b"].map(newLevel) }]);
  }
  return (
    <>
      <Panel
        title={`${inWords(episode)}s for each person`}
        help="Orders are counterbalanced, and a drop-out's order goes to somebody else."
      >
        {frozen && <Notice>The launch froze the design. Only the levels' instructions can change.</Notice>}
        <fieldset class="plain stack" disabled={frozen}>
          <div class="columns">
            <Amount
              at={["design", "episodes_each"]}
              label={`Number of ${episode}s`}
              placeholder={String(
                parts.episodesEach({ ...file, design: { ...file.design, episodes_each: null } }),
              )}
            />
          </div>
          <div class="columns">
            {parts.condition !== null && <Variation name="systems" label="Systems vary" />}
            {parts.material && <Variation name="worlds" label={`${parts.material}s vary`} />}
          </div>
          {parts.material && (
            <Switch
              at={["design", "repeat_worlds"]}
              label={`A person may meet a ${parts.material.toLowerCase()} again`}
              help={`Needed if there are fewer of them than ${episode}s.`}
            />
          )}
        </fieldset>
      </Panel>
      <Panel
        title="Factors"
        help="A factor is something else that you compare. Its levels change the instructions, the time limit, the task's settings or which questions are asked."
      >
        {factors.map((factor, index) => (
          <FactorForm key={index} factor={factor} index={index} frozen={frozen} />
        ))}
        <div class="row">
          <Button disabled={frozen || factors.length >= MAX_FACTORS} onClick={addFactor}>
            Add a factor
          </Button>
        </div>
      </Panel>
    </>
  );
}

function Variation({ name, label }: { name: "systems" | "worlds"; label: string }) {
  const [, set] = useSetting<string>(["design", name]);
  return (
    <Select
      at={["design", name]}
      label={label}
      choices={[["", "Within, if possible"], ...VARY]}
      onChosen={(value) => set(value || undefined)}
    />
  );
}

function FactorForm({ factor, index, frozen }: { factor: Factor; index: number; frozen: boolean }) {
  const { set, problem } = useEditing();
  const at = ["design", "factors", index];
  const [, , error] = useSetting(at);
  const addLevel = () =>
    set([...at, "levels"], [...factor.levels, newLevel(freshName("level", factor.levels.map(levelName)))]);
  return (
    <section class="box stack" aria-label={`Factor ${index + 1}`}>
      <fieldset class="plain stack" disabled={frozen}>
        <div class="row spread">
          <h3>Factor {index + 1}</h3>
          <Arrange at={["design", "factors"]} index={index} name={`factor ${index + 1}`} movable={false} />
        </div>
        <div class="columns">
          <Text at={[...at, "name"]} label="Name" help={`The export's column is factor_${factor.name}.`} />
          <Select at={[...at, "vary"]} label="Its levels vary" choices={VARY} />
        </div>
      </fieldset>
      {factor.levels.map((level, place) => (
        <LevelForm key={place} at={[...at, "levels"]} place={place} level={level} frozen={frozen} />
      ))}
      {error && problem?.trail?.length === at.length && <p class="field-error">{error}</p>}
      <div class="row">
        <Button disabled={frozen || factor.levels.length >= MAX_LEVELS} onClick={addLevel}>
          Add a level
        </Button>
      </div>
    </section>
  );
}

interface LevelProps {
  at: Trail;
  place: number;
  level: string | Level;
  frozen: boolean;
}

function LevelForm({ at: list, place, level, frozen }: LevelProps) {
  const { set, parts } = useEditing();
  const at = [...list, place];
  const heading = (
    <fieldset class="plain row spread" disabled={frozen}>
      <strong>Level {place + 1}</strong>
      <Arrange at={list} index={place} name={`level ${place + 1}`} movable={false} />
    </fieldset>
  );
  if (typeof level === "string") {
    return (
      <section class="box stack" aria-label={`Level ${place + 1}`}>
        {heading}
        <div class="row spread">
          {level}
          <Button onClick={() => set(at, newLevel(level))}>Edit</Button>
        </div>
      </section>
    );
  }
  return (
    <section class="box stack" aria-label={`Level ${place + 1}`}>
      {heading}
      <fieldset class="plain" disabled={frozen}>
        <div class="columns">
          <Text at={[...at, "name"]} label="Name" />
          <Amount at={[...at, "episode_seconds"]} label="Time limit in seconds" placeholder="As in Limits" />
        </div>
      </fieldset>
      <Text
        at={[...at, "instructions"]}
        label="Instructions"
        rows={2}
        help={`Shown on a page before the ${parts.repeated ?? "episode"}.`}
      />
      {parts.condition !== null && (
        <fieldset class="plain stack" disabled={frozen}>
          <WithTask>{({ settings }) => <Changes at={[...at, "settings"]} fields={settings} />}</WithTask>
        </fieldset>
      )}
    </section>
  );
}

/** The task's settings that a level changes. Those that count a person's episodes are not among them. */
function Changes({ at, fields }: { at: Trail; fields: FormField[] }) {
  const [changes = {}, set] = useSetting<Record<string, unknown>>(at);
  const offered = fields.filter(({ name }) => !["games_each", "systems_each", "scenarios"].includes(name));
  function toggle({ name, default: usual }: FormField, on: boolean) {
    const { [name]: _, ...others } = changes;
    set(on ? { ...others, [name]: typeof usual === "boolean" ? !usual : usual } : others);
  }
  if (offered.length === 0) return null;
  return (
    <>
      <fieldset class="field">
        <legend>Settings that this level changes</legend>
        <div class="row">
          {offered.map((field) => (
            <label key={field.name} class="tick">
              <input
                type="checkbox"
                checked={field.name in changes}
                onChange={({ currentTarget }) => toggle(field, currentTarget.checked)}
              />
              {inWords(field.name)}
            </label>
          ))}
        </div>
      </fieldset>
      {offered.some(({ name }) => name in changes) && (
        <div class="columns">
          {offered.map(
            (field) => field.name in changes && <Setting key={field.name} at={at} field={field} />,
          )}
        </div>
      )}
    </>
  );
}
