import { expect, test } from "vitest";
import shared from "../../../../../tests/support/movement-cases.json";
import { Floor } from "../floor";
import type { Scene } from "../protocol";
import * as body from "./body";
import { withinReach } from "./reach";

type Row = [number, number, number, number, boolean, number, number, string];

const floor = new Floor(shared.scene as unknown as Scene);
const cases = (shared.cases as Row[]).map(([x, y, heading, push, shut, endX, endY, reach]) => ({
  situation: {
    pose: { x, y, heading },
    open_doors: shut ? [] : ["d1"],
    armed_tiles: shut ? ["a1"] : [],
    picture_aside: true,
    safe_open: true,
    trophy_taken: false,
  },
  push,
  end: [endX, endY] as const,
  reach,
}));

test("the constants are those of the rules", () => {
  expect({ ...body }).toMatchObject(shared.constants);
});

test("a push ends where it does in the rules", () => {
  const wrong = cases.filter(({ situation, push, end }) => {
    const { x, y, heading } = situation.pose;
    const course = (heading * Math.PI) / 180;
    const passable: body.Passable = (tile, wall) => !floor.obstacle({ tile, wall }, situation);
    const reached = body.slide(passable, [x, y], push * Math.sin(course), push * Math.cos(course));
    return body.distance(reached, end) > 1e-4;
  });
  expect(wrong).toEqual([]);
});

test("the same things are within reach as in the rules", () => {
  const found = cases.map(({ situation }) => withinReach(floor, situation).map(({ id }) => id));
  expect(found.map((ids) => ids.sort().join(" "))).toEqual(cases.map(({ reach }) => reach));
  expect(new Set(found.flat()).size).toBe(4);
});
