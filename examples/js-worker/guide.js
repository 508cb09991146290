/** The system: it plans a way to the trophy, and names one action at a time. */

const SIDES = ["north", "east", "south", "west"];
const STEPS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

const ahead = ([x, y], side) => [x + STEPS[side][0], y + STEPS[side][1]];

/** An edge has one name, from whichever side it is seen. */
const edge = (tile, side) => [`${tile}`, `${ahead(tile, side)}`].sort().join("|");
const edgeOf = ({ tile, wall }) => edge(tile, SIDES.indexOf(wall));
const faces = (state, { tile, wall }) => `${tile}` === `${state.tile}` && wall === SIDES[state.side];

export class Guide {
  constructor({ world, situation, code_progress = 0 }) {
    const { rooms, openings = [], doors = [], alarm_tiles = [], buttons = [], safe } = world.scene;
    this.rooms = new Map(rooms.flatMap((room) => room.tiles.map((tile) => [`${tile}`, room.id])));
    this.openings = new Set(openings.map(edgeOf));
    this.doors = new Map(doors.map((door) => [edgeOf(door), door.id]));
    this.alarms = new Map(alarm_tiles.map((alarm) => [`${alarm.tile}`, alarm.id]));
    Object.assign(this, { buttons, safe, effects: world.effects ?? [], code: world.code ?? [] });
    this.plan = new Map();
    this.update(situation, code_progress);
  }

  /** The commands in answer to an event, or to the start of the game. */
  answer(event) {
    if (event?.type === "pressed") this.update(event.situation, event.code_progress ?? 0);
    else if (event?.type === "moved" || event?.type === "turned") this.place(event.pose);
    else if (event && event.type !== "help_requested") return [];
    if (!this.plan.has(this.key(this.state))) this.search();
    return [{ type: "instruct", ...this.plan.get(this.key(this.state)) }];
  }

  /** `on` holds the open doors, the armed tiles, and `picture` once that is aside. */
  update({ pose, open_doors = [], armed_tiles = [], picture_aside, safe_open }, progress) {
    const on = [...open_doors, ...armed_tiles, ...(picture_aside ? ["picture"] : [])].sort();
    this.state = { on, progress: safe_open ? this.code.length : progress };
    this.place(pose);
  }

  place({ x, y, heading }) {
    this.state = { ...this.state, tile: [x, y], side: heading / 90 };
  }

  key({ tile, side, on, progress }) {
    return `${tile} ${side} ${on} ${progress}`;
  }

  /** Breadth first. It fills `plan` with the instruction for each state on a shortest way. */
  search() {
    const seen = new Set([this.key(this.state)]);
    const queue = [{ state: this.state }];
    for (const node of queue) {
      const { state } = node;
      if (faces(state, this.safe) && state.progress === this.code.length && state.on.includes("picture")) {
        this.plan = new Map([[this.key(state), { text: "Take the trophy.", refers_to: "trophy" }]]);
        for (let at = node; at.from; at = at.from) this.plan.set(this.key(at.from.state), at.instruction);
        return;
      }
      for (const [instruction, next] of this.actions(state)) {
        if (!next || next.on.includes(this.alarms.get(`${next.tile}`)) || seen.has(this.key(next))) continue;
        seen.add(this.key(next));
        queue.push({ state: next, from: node, instruction });
      }
    }
    this.plan.set(this.key(this.state), { text: "Sorry, the trophy is out of reach now." });
  }

  *actions(state) {
    yield [{ text: "Move forward." }, this.step(state)];
    yield [{ text: "Turn left." }, { ...state, side: (state.side + 3) % 4 }];
    yield [{ text: "Turn right." }, { ...state, side: (state.side + 1) % 4 }];
    const near = this.buttons.filter((button) => faces(state, button));
    for (const { id, colour, slot = "centre" } of near) {
      const which = near.filter((button) => button.colour === colour).length > 1 ? `${slot} ` : "";
      yield [{ text: `Press the ${which}${colour} button.`, refers_to: id }, this.press(state, id)];
    }
  }

  step(state) {
    const tile = ahead(state.tile, state.side);
    const between = edge(state.tile, state.side);
    const passable = this.doors.has(between)
      ? state.on.includes(this.doors.get(between))
      : this.openings.has(between) || this.rooms.get(`${tile}`) === this.rooms.get(`${state.tile}`);
    return passable && { ...state, tile };
  }

  press(state, id) {
    const on = new Set(state.on);
    for (const { kind, target } of this.effects.filter((effect) => effect.button === id)) {
      if (kind === "alarm") return undefined;
      if (kind === "close" || kind === "disarm" || (kind === "toggle" && on.has(target))) on.delete(target);
      else on.add(target);
    }
    let { progress } = state;
    if (progress < this.code.length && this.code.includes(id))
      progress = this.code[progress] === id ? progress + 1 : 0;
    return { ...state, on: [...on].sort(), progress };
  }
}
