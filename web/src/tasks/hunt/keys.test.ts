import { expect, test } from "vitest";
import { FORWARD, intentOf, LEFT } from "./keys";

test.each([
  ["Z on a French keyboard", "KeyW", "z", FORWARD],
  ["W on a French keyboard", "KeyZ", "w", undefined],
  ["Ф on a Russian keyboard", "KeyA", "ф", LEFT],
  ["H with caps lock", "KeyH", "H", { type: "help" }],
  ["H on a Dvorak keyboard", "KeyJ", "h", { type: "help" }],
  ["D on a Dvorak keyboard", "KeyH", "d", undefined],
  ["the place of H on a Russian keyboard", "KeyH", "р", { type: "help" }],
  ["2 without shift on a French keyboard", "Digit2", "é", { type: "use", index: 1 }],
])("%s", (_, code, key, intent) => {
  expect(intentOf({ code, key })).toEqual(intent);
});
