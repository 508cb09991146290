import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { FakeServer } from "../../episode/fake-socket";
import { BACKWARD, FORWARD, LEFT, RIGHT } from "./keys";
import { MAX_UNANSWERED } from "./prediction";
import type { Pose, Scene, Situation } from "./protocol";
import { Session } from "./session";

// A corridor that runs east, in three rooms:  0 1 (opening) 2 (door) 3 4,  with an alarm tile at 4.
const room = (id: string, ...xs: number[]) => ({ id, name: id, tiles: xs.map((x) => [x, 0] as const) });
const SCENE: Scene = {
  rooms: [room("a", 0, 1), room("b", 2), room("c", 3, 4), { id: "d", name: "d", tiles: [[0, -1]] }],
  safe: { tile: [0, 0], wall: "west" },
  openings: [{ tile: [2, 0], wall: "west" }],
  doors: [{ id: "d1", tile: [2, 0], wall: "east" }],
  buttons: [
    { id: "b1", tile: [0, 0], wall: "north", colour: "red", slot: "right" },
    { id: "b2", tile: [0, 0], wall: "north", colour: "blue", slot: "left" },
  ],
  alarm_tiles: [{ id: "a1", tile: [4, 0] }],
  landmarks: [],
};
const at = (x: number, heading = 90): Pose => ({ x, y: 0, heading });
const START: Situation = {
  pose: at(0),
  open_doors: [],
  armed_tiles: ["a1"],
  picture_aside: false,
  safe_open: false,
  trophy_taken: false,
};

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

function game(start: Partial<Situation> = {}) {
  const server = new FakeServer();
  const session = new Session({ token: "t", episode: "e" }, server.connect);
  const view = { scene: SCENE, situation: { ...START, ...start }, instructions: [], lesson: null };
  const hints: string[] = [];
  const seen: (number | undefined)[] = [];
  const pose = () => session.prediction?.situation.pose;
  let seq = 1;
  session.connection.open();
  server.admit(view);
  session.subscribe((cue) => {
    seen.push(pose()?.x);
    if (cue?.kind === "hint") hints.push(cue.text);
  });
  function answer(acked: number, events: object[], refusals: object[] = []) {
    const shown = events.map((event) => ({ seq: ++seq, at: 0, event }));
    server.socket.deliver({ type: "update", acked, events: shown, refusals });
  }
  function reconnect(changes: object = {}) {
    server.socket.onclose?.();
    vi.advanceTimersToNextTimer();
    server.admit({ ...view, ...changes }, seq);
  }
  return { server, session, pose, hints, seen, answer, reconnect };
}

const moved = (x: number) => ({ type: "moved", direction: "forward", pose: at(x) });
const instructed = (number: number) => ({ type: "instructed", number, text: `Instruction ${number}` });

describe("prediction", () => {
  test("movement starts at once, and the server's agreement changes nothing", () => {
    const { session, seen, answer } = game();
    session.move(FORWARD);
    session.move(FORWARD);
    answer(1, [moved(1)]);
    answer(2, [moved(2)]);
    expect(seen).toEqual([1, 2, 2, 2]);
  });

  test("turning wraps round, and stepping back keeps the heading", () => {
    const { session, pose } = game({ pose: at(0, 0) });
    session.move(LEFT);
    session.move(BACKWARD);
    expect(pose()).toEqual(at(1, 270));
    session.move(RIGHT);
    expect(pose()).toEqual(at(1, 0));
  });

  test.each([
    ["an outer wall", at(0, 0), "A wall is in the way."],
    ["a wall between rooms", at(0, 180), "A wall is in the way."],
    ["a closed door", at(2), "This door is closed."],
    ["a closed door from behind", at(3, 270), "This door is closed."],
  ])("%s stops a step, and the player is told once", (_, start, hint) => {
    const { session, pose, hints, answer } = game({ pose: start });
    session.move(FORWARD);
    expect(pose()).toEqual(start);
    answer(1, [], [{ n: 1, code: "blocked", reason: "Blocked." }]);
    expect(hints).toEqual([hint]);
  });

  test("a refused step is undone, and later ones start from the true place", () => {
    const { session, pose, hints, answer } = game();
    session.move(FORWARD);
    session.move(LEFT);
    answer(1, [], [{ n: 1, code: "too_fast", reason: "Too fast." }]);
    expect([pose(), hints]).toEqual([at(0, 0), ["Too fast."]]);
  });

  test("a step that looked blocked goes through if the door opened first", () => {
    const { session, pose, answer } = game({ pose: at(2) });
    session.move(FORWARD);
    answer(0, [{ type: "pressed", button: "b1", situation: { ...START, pose: at(2), open_doors: ["d1"] } }]);
    expect(pose()).toEqual(at(3));
  });

  test("on an armed tile the player waits for the server, which may put them back", () => {
    const { server, session, pose, answer } = game({ pose: at(3) });
    session.move(FORWARD);
    session.move(LEFT);
    expect([pose(), server.socket.commands]).toEqual([at(4), [FORWARD]]);
    answer(1, [moved(4), { type: "alarm_sounded", source: "a1", pose: at(3) }]);
    session.move(LEFT);
    expect(pose()).toEqual(at(3, 0));
  });

  test("it runs only a few movements ahead, and a new snapshot drops them", () => {
    const { server, session, pose, reconnect } = game();
    session.move(FORWARD);
    for (let turn = 0; turn < 20; turn++) session.move(LEFT);
    expect(server.socket.commands).toHaveLength(MAX_UNANSWERED);
    reconnect();
    expect(pose()).toEqual(at(0));
  });
});

describe("reach", () => {
  test("the buttons on the faced wall come in reading order", () => {
    const { session } = game();
    expect(session.targets).toEqual([]);
    session.move(LEFT);
    expect(session.targets.map(({ id }) => id)).toEqual(["b2", "b1"]);
  });

  test.each([
    [true, true, [{ id: "trophy" }]],
    [true, false, []],
    [false, true, []],
  ])("the trophy, with the picture aside %s and the safe open %s", (picture_aside, safe_open, targets) => {
    expect(game({ pose: at(0, 270), picture_aside, safe_open }).session.targets).toEqual(targets);
  });
});

describe("instructions", () => {
  test("a burst stays on the screen, and what has been read makes way", () => {
    const { session, answer } = game();
    const numbers = () => session.instructions.map(({ number }) => number);
    answer(0, [1, 2, 3].map(instructed));
    expect(numbers()).toEqual([1, 2, 3]);
    vi.advanceTimersByTime(1_900);
    answer(0, [instructed(4)]);
    expect(numbers()).toEqual([3, 4]);
  });

  test("pointers come with their instruction, return after a reconnection, and go with the next", () => {
    const { session, answer, reconnect } = game();
    const pointers = { arrow: at(2), highlight: "b1" };
    answer(0, [{ ...instructed(1), highlight: "b2" }]);
    expect(session.instructions.at(-1)?.highlight).toBe("b2");
    reconnect({ instructions: [instructed(1), { ...instructed(2), ...pointers }] });
    expect(session.instructions.at(-1)).toMatchObject(pointers);
    answer(0, [instructed(3)]);
    expect(session.instructions.at(-1)).toMatchObject({ arrow: undefined, highlight: undefined });
  });

  test("each is reported as displayed once, and again only if that report was lost", () => {
    const { server, session, answer, reconnect } = game();
    answer(0, [1, 2, 3].map(instructed));
    session.reportDisplayed(2);
    session.reportDisplayed(2);
    answer(1, []);
    reconnect({ instructions: [2, 3].map(instructed) });
    session.reportDisplayed(3);
    const display = (number: number) => ({ type: "display", number });
    expect(server.sockets.map(({ commands }) => commands)).toEqual([
      [1, 2].map(display),
      [2, 3].map(display),
    ]);
  });
});
