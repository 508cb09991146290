import { expect, test } from "vitest";
import { Floor } from "./floor";
import { describePointers } from "./pointing";
import type { Pointers, Scene, Situation } from "./protocol";

// A room of 3 by 2 tiles, and a door to a closet in the east.
const SCENE: Scene = {
  rooms: [
    { id: "a", name: "a", tiles: [0, 1, 2].flatMap((x) => [[x, 0] as const, [x, 1] as const]) },
    { id: "b", name: "b", tiles: [[3, 0]] },
  ],
  safe: { tile: [2, 1], wall: "east" },
  openings: [],
  doors: [{ id: "d1", tile: [3, 0], wall: "west" }],
  buttons: [
    { id: "b1", tile: [2, 1], wall: "north", colour: "red", slot: "top-left" },
    { id: "b2", tile: [3, 0], wall: "east", colour: "blue", slot: "centre" },
  ],
  alarm_tiles: [],
  landmarks: [],
};
const at = (x: number, y: number, heading: number) => ({ x, y, heading });
const START: Situation = {
  pose: at(0, 0, 90),
  open_doors: [],
  armed_tiles: [],
  picture_aside: false,
  safe_open: false,
  trophy_taken: false,
};

test.each<[Pointers, Partial<Situation>, string]>([
  [{}, {}, ""],
  [{ highlight: "b1" }, {}, "Highlighted: the red button, top left, 2 steps ahead and 1 step to the left."],
  [{ highlight: "b1" }, { pose: at(2, 1, 0) }, "Highlighted: the red button, top left, in front of you."],
  [{ highlight: "b1" }, { pose: at(2, 1, 180) }, ""],
  [{ highlight: "d1" }, {}, "Highlighted: a door, 2 steps ahead."],
  [{ highlight: "b2" }, {}, ""],
  [{ highlight: "b2" }, { open_doors: ["d1"] }, "Highlighted: the blue button, 3 steps ahead."],
  [{ highlight: "safe" }, {}, ""],
  [
    { highlight: "safe" },
    { picture_aside: true },
    "Highlighted: the safe, 2 steps ahead and 1 step to the left.",
  ],
  [{ arrow: at(1, 0, 0) }, {}, "An arrow on the floor, 1 step ahead, points to the left."],
  [{ arrow: at(0, 0, 270) }, {}, "An arrow on the floor, where you stand, points back."],
  [{ arrow: at(1, 0, 0) }, { pose: at(0, 0, 270) }, ""],
])("%j in the situation %j is announced as %j", (pointers, changes, words) => {
  expect(describePointers(new Floor(SCENE), { ...START, ...changes }, pointers)).toBe(words);
});
