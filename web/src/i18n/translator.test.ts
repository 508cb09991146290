import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Translator } from "./translator";

const file = new URL("../../../libs/give_tasks/hunt/languages/de.json", import.meta.url);
const german = new Translator("de", JSON.parse(readFileSync(file, "utf-8")));

test("a language's own plural rules apply", () => {
  const polish = new Translator("pl", {
    "{n} left": "{n, plural, one {# krok} few {# kroki} other {# kroków}}",
  });
  expect([1, 3, 5].map((n) => polish.text("{n} left", { n }))).toEqual(["1 krok", "3 kroki", "5 kroków"]);
});

test("a server's sentences are translated one by one, with their parts", () => {
  const said = "Go to the red button and press it. From here, turn left, then take 3 steps. Not known!";
  expect(german.sentences(said)).toBe(
    "Gehen Sie zum roten Knopf und drücken Sie ihn. Von hier aus: nach links drehen, dann 3 Schritte gehen. Not known!",
  );
});

test("a text without values stays as it is, and a broken translation gives way to English", () => {
  vi.spyOn(console, "error").mockImplementation(() => undefined);
  const broken = new Translator("de", { "Hello {name}": "Hallo {name" });
  expect(broken.text("constructor")).toBe("constructor");
  expect(broken.text("{ <b>")).toBe("{ <b>");
  expect(broken.text("Hello {name}", { name: "<b>{x}" })).toBe("Hello <b>{x}");
});
