/** Who holds each of a task's seats. */

import { useState } from "preact/hooks";
import { systemName } from "../../protocol/console";
import { PERSON } from "../../protocol/generated/study";
import type { SeatOption, TaskOption } from "../../protocol/generated/task_pages";
import { Field, Form, Panel, Tick } from "../ui";
import { useEditing, useSetting } from "./draft";
import { WithTask } from "./WithTask";

export function Seats() {
  const { problem } = useEditing();
  return (
    <Panel
      title="Seats"
      help="Tick several holders of a seat to compare them. Every way of filling the seats that has a person in it is a condition. People who need partners meet in a lobby."
    >
      <WithTask>
        {(task) => task.seats.map((seat) => <Seat key={seat.name} task={task} seat={seat} />)}
      </WithTask>
      {String(problem?.trail) === "seats" && <p class="field-error">{problem?.reason}</p>}
    </Panel>
  );
}

function Seat({ task, seat }: { task: TaskOption; seat: SeatOption }) {
  const { file, options } = useEditing();
  const [given, set, error] = useSetting<string | string[] | undefined>(["seats", seat.name]);
  const listed = file.systems.map(systemName);
  const seated = Object.values(file.seats ?? {}).flat();
  const usual = seat.default === "person" ? [PERSON] : listed.filter((name) => !seated.includes(name));
  const holders = [given ?? usual].flat();
  // A name stays on offer when it is unticked.
  const [named, setNamed] = useState(holders);
  const workers = options.systems.filter((system) => system.task === task.name).map(({ name }) => name);
  const offered = new Set([
    PERSON,
    ...task.baselines,
    ...task.players,
    ...listed,
    ...workers,
    ...named,
    ...holders,
  ]);

  function labelOf(name: string) {
    if (name === PERSON) return "A person";
    if (task.players.includes(name)) return `${name} (simulated player)`;
    return `${name} (${task.baselines.includes(name) ? "baseline" : "system"})`;
  }
  function choose(name: string, ticked: boolean) {
    const chosen = ticked ? [...new Set([...holders, name])] : holders.filter((each) => each !== name);
    setNamed([...named, name]);
    set(chosen.length === 1 ? chosen[0] : chosen);
  }
  return (
    <section class="box stack" aria-label={`Seat ${seat.name}`}>
      <h3>{seat.name}</h3>
      <div class="row">
        {[...offered].map((name) => (
          <Tick
            key={name}
            label={labelOf(name)}
            value={holders.includes(name)}
            onChange={(on) => choose(name, on)}
          />
        ))}
      </div>
      {(error || holders.length === 0) && <p class="field-error">{error ?? "Tick at least one."}</p>}
      <Form inline submit="Add the system" onSubmit={async (value) => choose(value("name").trim(), true)}>
        <Field label="Another worker's name">
          {(control) => <input {...control} name="name" required />}
        </Field>
      </Form>
    </section>
  );
}
