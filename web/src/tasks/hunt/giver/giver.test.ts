import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FakeServer } from "../../../episode/fake-socket";
import type { World } from "../map";
import { centre, placesOf } from "../map/layout";
import { afterClick } from "./pointing";
import type { Step } from "./protocol";
import { Shift } from "./shift";
import { legsOf } from "./words";

const at = (x: number, y: number, heading: number) => ({ x, y, heading });
const row = (...xs: number[]) => xs.map((x) => [x, 0] as const);

/** A corridor from west to east: a a | b, with the button at its end. */
const world: World = {
  name: "corridor",
  description: "",
  scene: {
    rooms: [
      { id: "a", name: "a", tiles: row(0, 1) },
      { id: "b", name: "b", tiles: row(2) },
    ],
    safe: { tile: [0, 0], wall: "west" },
    openings: [{ tile: [1, 0], wall: "east" }],
    doors: [],
    buttons: [{ id: "b1", colour: "blue", tile: [2, 0], wall: "east", slot: "centre" }],
    alarm_tiles: [],
    landmarks: [],
  },
  start: {
    pose: at(0, 0, 0),
    open_doors: [],
    armed_tiles: [],
    picture_aside: false,
    safe_open: false,
    trophy_taken: false,
  },
  effects: [{ button: "b1", kind: "move", target: "picture" }],
  code: [],
};
const plan: Step[] = [
  { kind: "right", target: null, after: at(0, 0, 90) },
  { kind: "forward", target: null, after: at(1, 0, 90) },
  { kind: "forward", target: null, after: at(2, 0, 90) },
  { kind: "press", target: "b1", after: at(2, 0, 90) },
];

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("the plan counts steps on the grid, and none in free movement", () => {
  expect(legsOf(world, at(0, 0, 0), plan, false)).toEqual([
    { way: ["turn right", "2 steps forward"], goal: "press blue button 1", why: "moves the picture" },
  ]);
  const way = (heading: number) => legsOf(world, at(0.2, 0.1, heading), plan, true)[0]?.way;
  expect(way(350)).toEqual(["turn right", "walk into the next room"]);
  expect(way(170)).toEqual(["turn left", "walk into the next room"]);
  expect(way(275)).toEqual(["turn round", "walk into the next room"]);
  expect(way(80)).toEqual(["walk into the next room"]);
});

test("a click points only as the study allows, and a second one turns or removes", () => {
  const { scene, start: situation } = world;
  const route = [situation.pose, ...plan.map(({ after }) => after)];
  const ground = { scene, situation, route, options: { arrows: true, highlights: true } };
  const place = (id: string) => placesOf(scene).get(id) ?? centre([9, 9]);
  const arrow = afterClick({}, centre([1, 0]), ground);
  expect(arrow).toEqual({ arrow: at(1, 0, 90) });
  expect(afterClick(arrow, centre([1, 0]), ground)).toEqual({ arrow: at(1, 0, 180) });
  expect(afterClick({}, centre([1, 1]), ground)).toEqual({});
  expect(afterClick({}, place("safe"), ground)).toEqual({ highlight: "picture" });
  expect(afterClick({ highlight: "b1" }, place("b1"), ground)).toEqual({ highlight: null });
  expect(afterClick({}, place("b1"), { ...ground, options: { arrows: false, highlights: false } })).toEqual(
    {},
  );
});

function seated() {
  const server = new FakeServer();
  const shift = new Shift("token", () => {}, server.connect);
  function admit(key: number, conversation: object[] = []) {
    const view = { world, situation: world.start, code_progress: 2 };
    server.socket.onopen?.();
    server.socket.deliver({ type: "standing", stage: "game", episode: "e" });
    server.socket.deliver({ type: "opening", episode: "e", seq: 5, at: 0, view, key, conversation });
  }
  shift.open();
  admit(0);
  return { server, shift, admit };
}

test("after a drop, only the instructions that did not arrive are sent again", () => {
  const { server, shift, admit } = seated();
  for (const text of ["one", "two"]) shift.instruct({ type: "instruct", text });
  server.socket.onclose?.();
  shift.instruct({ type: "instruct", text: "three" });
  expect(shift.status).toBe("reconnecting");
  vi.advanceTimersByTime(250);
  admit(1, [{ seq: 4, at: 1, event: { type: "instructed", number: 1, text: "one" } }]);
  expect(server.socket.sent.slice(1)).toMatchObject([
    { key: 2, command: { text: "two" } },
    { key: 3, command: { text: "three" } },
  ]);
  expect(shift.game?.timeline.frames.at(-1)).toMatchObject({ instructions: ["one"], codeProgress: 2 });
});

test("an instruction joins the conversation once it is acknowledged, unless it was refused", () => {
  const { server, shift } = seated();
  for (const text of ["one", "two", "three"]) shift.instruct({ type: "instruct", text });
  server.socket.deliver({ type: "update", acked: 2, refusals: [{ n: 2, code: "x", reason: "Too fast." }] });
  expect(shift.game?.timeline.entries.map(({ text }) => text)).toEqual(["one"]);
  expect(shift.game?.refusal).toBe("The player did not get “two”. Too fast.");
  expect(shift.game?.outbox.commands).toMatchObject([{ text: "three" }]);
});

test("a tab that is replaced does not take the desk back by itself", () => {
  const { server, shift } = seated();
  server.socket.deliver({ type: "error", code: "replaced", reason: "", fatal: true });
  vi.advanceTimersByTime(60_000);
  expect([shift.status, server.sockets.length]).toEqual(["replaced", 1]);
});
