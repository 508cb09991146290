import { expect, test } from "vitest";
import { merge } from "./merge";

const item = (id: string, text = id) => ({ id, text });
const [a, b, c] = [item("a"), item("b"), item("c")];
const paths = (base: unknown, mine: unknown, theirs: unknown) =>
  merge({ base, mine, theirs }).clashes.map((clash) => clash.path.join("."));

test("changes to different settings are all kept", () => {
  const base = { title: "Old", consent: "Old", limits: { away: 1, idle: 2 } };
  const mine = { ...base, title: "Mine", limits: { away: 5, idle: 2 } };
  const theirs = { ...base, consent: "Theirs", limits: { away: 1, idle: 7 } };
  expect(merge({ base, mine, theirs })).toEqual({
    merged: { title: "Mine", consent: "Theirs", limits: { away: 5, idle: 7 } },
    clashes: [],
  });
});

test("a clash keeps the saved value unless mine is chosen, and the same change twice is none", () => {
  const versions = { base: { x: 0, y: 0, z: 0 }, mine: { x: 1, y: 1, z: 3 }, theirs: { x: 2, y: 2, z: 3 } };
  expect(merge(versions).clashes).toEqual(["x", "y"].map((key) => ({ path: [key], mine: 1, theirs: 2 })));
  expect(merge(versions, ({ path }) => path[0] === "y").merged).toEqual({ x: 2, y: 1, z: 3 });
});

test("entries of a list are followed by id through moves, additions and removals", () => {
  const mine = [c, item("new"), a, b];
  const theirs = [item("a", "Edited"), c, item("last")];
  const { merged, clashes } = merge({ base: [a, b, c], mine, theirs });
  expect(clashes).toEqual([]);
  expect(merged).toEqual([c, item("last"), item("new"), item("a", "Edited")]);
});

test("what cannot be kept from both sides is a clash", () => {
  expect(paths([a, b], [b], [item("a", "Edited"), b])).toEqual(["a"]);
  expect(paths([a], [a, item("q", "Mine")], [a, item("q", "Theirs")])).toEqual(["q"]);
  expect(paths({ l: [a, b, c] }, { l: [b, a, c] }, { l: [a, c, b] })).toEqual(["l"]);
  expect(paths({ l: [a] }, { l: [item("x", "a")] }, { l: [item("y", "a")] })).toEqual(["l"]);
  expect(paths({ l: ["No", "Yes"] }, { l: ["No", "?", "Yes"] }, { l: ["No", "Yes", "!"] })).toEqual(["l"]);
});
