import { Choice, Field, Tick } from "../../../console/ui";
import { Button } from "../../../design";
import { type Colour, type LandmarkKind, SAFE, type Slot, type World } from "../protocol";
import { SIDES } from "../scene/compass";
import { changed, move, switched, withScene } from "./edits";
import { effectInWords, possibleEffects, roomKey, START, startEdge, things } from "./things";

const named = <T extends string>(...names: readonly T[]) =>
  Object.fromEntries<string>(names.map((name) => [name, name])) as Record<T, string>;
export const COLOURS = named<Colour>("red", "green", "blue", "yellow", "purple", "white");
export const KINDS = named<LandmarkKind>(
  "chair",
  "couch",
  "lamp",
  "flower",
  "table",
  "bookshelf",
  "clock",
  "statue",
);
const SLOTS = named<Slot>(
  "centre",
  "left",
  "right",
  "top",
  "bottom",
  "top-left",
  "top-right",
  "bottom-left",
  "bottom-right",
);

interface Props {
  world: World;
  change: (world: World, field?: string) => void;
}

export function Text(props: { label: string; value: string; most: number; onInput: (text: string) => void }) {
  return (
    <Field label={props.label}>
      {(control) => (
        <input
          {...control}
          value={props.value}
          maxLength={props.most}
          onInput={(event) => props.onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface ChipsProps {
  label: string;
  items: string[];
  empty: string;
  choices: string[];
  onAdd: (choice: number) => void;
  onRemove: (item: number) => void;
}

/** A list whose items are added from a menu, and removed with a click. */
function Chips({ label, items, empty, choices, onAdd, onRemove }: ChipsProps) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="world-chips">
        {items.length === 0 && <span class="soft">{empty}</span>}
        {items.map((item, index) => (
          <button key={index} type="button" aria-label={`Remove ${item}`} onClick={() => onRemove(index)}>
            {item} ×
          </button>
        ))}
      </div>
      <form
        class="world-add"
        onSubmit={(event) => {
          event.preventDefault();
          onAdd(Number(new FormData(event.currentTarget).get("choice")));
        }}
      >
        <select name="choice" aria-label={`${label}: choices`}>
          {choices.map((choice, index) => (
            <option key={choice} value={index}>
              {choice}
            </option>
          ))}
        </select>
        <Button type="submit" aria-label={`Add: ${label}`} disabled={!choices.length}>
          Add
        </Button>
      </form>
    </fieldset>
  );
}

export function Code({ world, change }: Props) {
  const ids = world.scene.buttons.map(({ id }) => id);
  return (
    <Chips
      label="The safe's code"
      items={world.code}
      empty="Add the buttons that open the safe, in order."
      choices={ids}
      onAdd={(index) => change({ ...world, code: [...world.code, ...ids.slice(index, index + 1)] })}
      onRemove={(index) => change({ ...world, code: world.code.filter((_, n) => n !== index) })}
    />
  );
}

function Properties({ world, change, selected: id }: Props & { selected: string }) {
  const { scene, start, effects } = world;
  const button = scene.buttons.find((each) => each.id === id);
  const landmark = scene.landmarks.find((each) => each.id === id);
  const room = scene.rooms.find((each) => roomKey(each.id) === id);
  if (button) {
    const own = effects.filter((effect) => effect.button === id);
    const possible = possibleEffects(world, id);
    const set = (part: Partial<typeof button>) =>
      change(withScene(world, { buttons: changed(scene.buttons, id, part) }));
    return (
      <>
        <div class="world-pair">
          <Choice
            label="Colour"
            options={COLOURS}
            value={button.colour}
            onChange={(colour) => set({ colour })}
          />
          <Choice
            label="On the wall"
            options={SLOTS}
            value={button.slot}
            onChange={(slot) => set({ slot })}
          />
        </div>
        <Chips
          label="Effects"
          items={own.map(effectInWords)}
          empty={world.code.includes(id) ? "None. It is part of the code." : "None: it is a distractor."}
          choices={possible.map(effectInWords)}
          onAdd={(index) => change({ ...world, effects: [...effects, ...possible.slice(index, index + 1)] })}
          onRemove={(index) => change({ ...world, effects: effects.filter((each) => each !== own[index]) })}
        />
      </>
    );
  }
  if (landmark) {
    const set = (kind: LandmarkKind) =>
      change(withScene(world, { landmarks: changed(scene.landmarks, id, { kind }) }));
    return <Choice label="Kind" options={KINDS} value={landmark.kind} onChange={set} />;
  }
  if (room) {
    const set = (name: string) =>
      change(withScene(world, { rooms: changed(scene.rooms, room.id, { name }) }), id);
    return <Text label="What systems call it" value={room.name} most={60} onInput={set} />;
  }
  if (id === START) {
    const { tile, wall } = startEdge(world);
    return (
      <Choice
        label="Facing"
        options={named(...SIDES)}
        value={wall}
        onChange={(side) => change(move(world, START, { tile, wall: side }))}
      />
    );
  }
  const tick = (label: string, list: "open_doors" | "armed_tiles") => (
    <Tick
      label={label}
      value={start[list].includes(id)}
      onChange={(on) => change({ ...world, start: { ...start, [list]: switched(start[list], id, on) } })}
    />
  );
  if (scene.doors.some((each) => each.id === id)) return tick("Open at the start", "open_doors");
  if (scene.alarm_tiles.some((each) => each.id === id)) return tick("Armed at the start", "armed_tiles");
  return id === SAFE ? <p class="soft">To win, a player moves the picture and presses the code.</p> : null;
}

interface InspectorProps extends Props {
  selected: string | undefined;
  onSelect: (key: string) => void;
  onRemove: () => void;
}

/** The selected thing's settings. */
export function Inspector({ world, change, selected, onSelect, onRemove }: InspectorProps) {
  const options = {
    "": "Nothing",
    ...Object.fromEntries(things(world).map(({ key, label }) => [key, label])),
  };
  return (
    <>
      <Choice<string> label="Selected" options={options} value={selected ?? ""} onChange={onSelect} />
      {selected && <Properties world={world} change={change} selected={selected} />}
      {selected && selected !== SAFE && selected !== START && (
        <div>
          <Button onClick={onRemove}>Delete</Button>
        </div>
      )}
    </>
  );
}
