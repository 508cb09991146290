import { expect, test } from "vitest";
import { Slider, Walk } from "./motion";

function path(walk: Walk) {
  const poses = [];
  while (walk.advance(1 / 60)) poses.push(walk.pose);
  return poses;
}

test("a turn from west to north goes the short way round", () => {
  const walk = new Walk({ x: 0, y: 0, heading: 270 });
  walk.go({ x: 0, y: 0, heading: 0 }, true);
  const headings = path(walk).map(({ heading }) => heading);
  expect(headings.length).toBeGreaterThan(5);
  expect(Math.min(...headings)).toBeGreaterThan(270);
  expect(walk.pose.heading).toBe(0);
});

test("quick moves round a corner do not cut it, and are hurried", () => {
  const [single, corner] = [new Walk({ x: 0, y: 0, heading: 0 }), new Walk({ x: 0, y: 0, heading: 0 })];
  single.go({ x: 0, y: 1, heading: 0 }, true);
  corner.go({ x: 0, y: 1, heading: 0 }, true);
  corner.go({ x: 0, y: 1, heading: 90 }, true);
  corner.go({ x: 1, y: 1, heading: 90 }, true);
  const poses = path(corner);
  expect(poses.filter(({ x, y }) => x > 0 && y < 1)).toEqual([]);
  expect(poses.length).toBeLessThan(2 * path(single).length);
  expect(corner.pose).toEqual({ x: 1, y: 1, heading: 90 });
});

test("a far pose is jumped to, not walked to through walls", () => {
  const walk = new Walk({ x: 0, y: 0, heading: 0 });
  walk.go({ x: 5, y: 2, heading: 90 }, true);
  expect(walk.pose).toEqual({ x: 5, y: 2, heading: 90 });
});

test("a slider that is sent back turns round where it is", () => {
  const shown: number[] = [];
  const slider = new Slider(1, (value) => shown.push(value));
  slider.set(true, true);
  slider.advance(0.5);
  slider.set(false, true);
  while (slider.advance(0.25));
  expect(shown).toEqual([0, 0.5, 0.25, 0]);
});

test.each([0.5, 1, 4])("the poses of a free walk are passed at an even speed, at pace %d", (pace) => {
  const walk = new Walk({ x: 0, y: 0, heading: 10 });
  walk.pace = pace;
  const period = 12 / pace;
  const strides = [];
  for (let frame = 0, sent = 0; sent < 30; frame++) {
    // Every third pose is 0.1 s late.
    if (frame >= (sent + (sent % 3 === 1 ? 0.5 : 0)) * period)
      walk.go({ x: 0, y: 0.4 * ++sent, heading: 10 }, true);
    const before = walk.pose.y;
    walk.advance(1 / 60);
    if (sent > 3) strides.push(walk.pose.y - before);
  }
  for (const stride of strides) expect(stride).toBeCloseTo(0.4 / period, 3);
});
