import { expect, test } from "vitest";
import { toHtml } from "../../design/markdown";
import { parser } from "./maths";
import { slice, unitsOf } from "./units";

test("offsets count code points, and no unit splits a character", () => {
  const text = "👩‍👩‍👧 e\u0301 你好 שלום";
  const units = unitsOf(text, "grapheme");
  expect(units.slice(0, 3).map(({ start, end }) => [start, end])).toEqual([
    [0, 5],
    [5, 6],
    [6, 8],
  ]);
  expect(units.map((unit) => slice(text, unit))).toEqual(units.map((unit) => unit.text));
  expect(unitsOf(text, "word").at(-1)).toEqual({ text: "שלום", start: 12, end: 16 });
});

test("formulas become MathML, and prices, code and commands that load something do not", () => {
  const html = (text: string) => toHtml(text, { parser });
  for (const text of ["$x^2$", "$$\nx^2\n$$", "\\(x^2\\)", "\\[x^2\\]"])
    expect(html(text)).toContain("<msup>");
  for (const text of ["$5 or $6", "`$x$`", "$\\nosuch<b>$"]) expect(html(text)).not.toMatch(/<math|<b>/);
  expect(html("$\\includegraphics{http://a.test/b}\\href{javascript:1}{x}$")).not.toMatch(/src=|href=/);
});
