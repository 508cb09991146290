import { afterEach, beforeEach, expect, test, vi } from "vitest";
import shared from "../../../../../tests/support/movement-cases.json";
import { Floor } from "../floor";
import { BACKWARD, FORWARD, LEFT, RIGHT } from "../keys";
import type { Pose, Scene, Situation, Walk } from "../protocol";
import { Session } from "../session";
import { RADIUS, SPEED, TURN_RATE } from "./body";
import { FakeWorld } from "./fake-world";
import { MAX_LEAD } from "./prediction";
import type { Roaming } from "./roaming";

// The tutorial's rooms, three tiles wide. North of 1,2 is a door, and 1,5 is an alarm tile.
const floor = new Floor(shared.scene as unknown as Scene);
const START: Situation = {
  pose: { x: 1, y: 0, heading: 0 },
  open_doors: ["d1"],
  armed_tiles: [],
  picture_aside: false,
  safe_open: false,
  trophy_taken: false,
};
vi.setConfig({ testTimeout: 60_000 });

const FRAME_MS = 16;
const STRIDE = (SPEED * FRAME_MS) / 1000;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"] });
  vi.advanceTimersByTime(5_000);
});
afterEach(() => {
  vi.useRealTimers();
});

const seeded = (seed: number) => () => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
};
const apart = (a: Pose, b: Pose) => Math.hypot(a.x - b.x, a.y - b.y);
const strides = (poses: Pose[]) => poses.slice(1).map((pose, index) => apart(pose, poses[index] as Pose));

/** By default each way takes 200 ms, give or take 60. */
function game(start: Partial<Situation> = {}, delay?: () => number) {
  const jitter = seeded(7);
  const world = new FakeWorld(floor, { ...START, ...start }, delay ?? (() => 140 + 120 * jitter()));
  const session = new Session({ token: "t", episode: "e" }, world.connect);
  const hints: string[] = [];
  session.subscribe((cue) => cue?.kind === "hint" && hints.push(cue.text));
  session.connection.open();
  world.enter();
  const roaming = session.roaming as Roaming;
  /** Gives the pose of every frame that is drawn. */
  const run = (ms: number, frameMs = FRAME_MS) =>
    Array.from({ length: Math.round(ms / frameMs) }, () => {
      vi.advanceTimersByTime(frameMs);
      world.pump();
      roaming.advance();
      return roaming.pose;
    });
  return { world, session, roaming, held: roaming.held, hints, run };
}

test("at 200 ms of delay the view sets off in the first frame, and keeps an even speed", () => {
  const { world, held, run } = game();
  held.hold("up", FORWARD);
  const poses = run(3_008);
  for (const stride of strides([START.pose, ...poses])) expect(stride).toBeCloseTo(STRIDE, 2);
  expect(world.socket.commands).toHaveLength(15);
  held.release("up");
  expect(Math.max(...strides([...poses.slice(-1), ...run(1_000)]))).toBeLessThan(0.002);
  expect(world.situation.pose.y).toBeCloseTo(3.008 * SPEED, 2);
});

test.each([1, 2, 3])(
  "a minute of wandering along walls and round corners needs no correction: %i",
  (seed) => {
    const [random, slow, local] = [seeded(1_000 * seed), game(), () => game({}, () => 0)];
    const script = Array.from({ length: 150 }, () => ({
      drive: random() < 0.85 ? FORWARD : BACKWARD,
      turn: [LEFT, RIGHT, null, null][Math.floor(4 * random())],
      ms: 100 + 600 * random(),
    }));
    function wander({ held, run }: ReturnType<typeof game>) {
      const poses = script.flatMap(({ drive, turn, ms }) => {
        held.hold("drive", drive);
        if (turn) held.hold("turn", turn);
        else held.release("turn");
        return run(ms);
      });
      held.releaseAll();
      return [...poses, ...run(1_000)];
    }
    const poses = wander(slow);
    const undelayed = wander(local());
    expect(Math.max(...poses.map((pose, index) => apart(pose, undelayed[index] as Pose)))).toBeLessThan(0.02);
    expect(Math.max(...strides(poses))).toBeLessThan(1.5 * STRIDE);
    expect(apart(slow.world.situation.pose, poses.at(-1) as Pose)).toBeLessThan(0.005);
    expect(slow.world.cut).toBe(0);
    expect(slow.world.socket.commands.length).toBeLessThanOrEqual((5 * poses.length * FRAME_MS) / 1000);
  },
);

test("a slow machine walks the same curve as a fast one", () => {
  const [fast, slow] = [5, 250].map((frameMs) => {
    const { held, run } = game({ pose: { x: 0, y: 0, heading: 0 } });
    held.hold("up", FORWARD);
    held.hold("right", RIGHT);
    return run(1_000, frameMs).at(-1);
  }) as [Pose, Pose];
  expect(fast.heading).toBeCloseTo(TURN_RATE);
  expect(apart(fast, slow)).toBeLessThan(0.005);
});

test("a player who meets a wall at a slant slides along it, and is told only when stuck", () => {
  const { held, run, hints } = game({ pose: { x: 0, y: 0, heading: 315 } });
  held.hold("up", FORWARD);
  const { x, y } = run(1_008).at(-1) as Pose;
  expect([x, hints]).toEqual([RADIUS - 0.5, []]);
  expect(y).toBeCloseTo(1.008 * Math.SQRT1_2 * SPEED, 1);
  run(2_000);
  expect(hints).toEqual(["A wall is in the way."]);
});

test("on a stalled line the player stops, and loses no ground when it clears", () => {
  const { world, held, run } = game();
  world.stalled = true;
  held.hold("up", FORWARD);
  expect(run(2_500).at(-1)?.y).toBeCloseTo(MAX_LEAD, 2);
  world.stalled = false;
  const ys = run(2_000).map(({ y }) => y);
  expect(ys).toEqual([...ys].sort((a, b) => a - b));
  expect(ys.at(-1)).toBeGreaterThan(4);
  expect(world.cut).toBe(0);
});

test("where the server disagrees, it wins, and the view is eased over", () => {
  const { world, held, run } = game({ pose: { x: 1, y: 2, heading: 0 } });
  world.situation = { ...world.situation, open_doors: [] };
  held.hold("up", FORWARD);
  const ahead = run(400);
  held.release("up");
  const poses = [...ahead, ...run(2_000)];
  expect(ahead.at(-1)?.y).toBeCloseTo(2.8);
  expect(poses.at(-1)?.y).toBeCloseTo(2.5 - RADIUS);
  expect(Math.max(...strides(poses))).toBeLessThan(0.1);
});

test("a step on an armed tile is reported at once, and the view waits there", () => {
  const { world, held, run } = game({ pose: { x: 1, y: 4.4, heading: 0 }, armed_tiles: ["a1"] });
  held.hold("up", FORWARD);
  run(96);
  expect(world.socket.commands).toMatchObject([
    {
      path: [
        [1, 4.48],
        [1, 4.56],
      ],
    },
  ]);
  expect(run(200).at(-1)?.y).toBe(4.56);
});

test("an alarm in the practice puts the player back, and they stay there though the key is down", () => {
  const { world, held, run } = game({ pose: { x: 1, y: 4.4, heading: 0 }, armed_tiles: ["a1"] });
  world.stalled = true;
  held.hold("up", FORWARD);
  run(400);
  const pose = { x: 1, y: 4, heading: 0 };
  const event = { type: "alarm_sounded", source: "a1", pose };
  world.socket.deliver({ type: "update", acked: 1, events: [{ seq: 2, at: 0, event }] });
  expect(run(1_000).at(-1)).toEqual(pose);
});

test("a press is sent behind the walk that brought its button within reach", () => {
  const { world, session, held, run } = game({ pose: { x: 1, y: 1, heading: 90 } });
  expect(session.targets).toEqual([]);
  held.hold("up", FORWARD);
  run(160);
  for (const target of session.targets) session.use(target);
  const [walk, press] = world.socket.commands as [Walk, unknown];
  expect([walk.path?.at(-1), press]).toEqual([[1.32, 1], { type: "press", button: "b1" }]);
});

test("after a dropped line the player stands where the server says, with no key held", () => {
  const { world, session, held, run } = game();
  held.hold("up", FORWARD);
  run(1_000);
  world.socket.onclose?.();
  run(300);
  world.enter();
  expect(session.status).toBe("live");
  expect(run(1_000).at(-1)).toEqual(world.situation.pose);
  expect(world.socket.commands).toEqual([]);
  expect(world.situation.pose.y).toBeLessThan(2);
});

test("of two keys for one direction, either keeps the player going", () => {
  const { held, run } = game();
  held.hold("ArrowUp", FORWARD);
  held.hold("KeyW", FORWARD);
  held.release("ArrowUp");
  expect(run(400).at(-1)?.y).toBeCloseTo(0.8);
});
