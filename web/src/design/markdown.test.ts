import { expect, test } from "vitest";
import { toHtml } from "./markdown";

test.each([
  "<script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
  "[a](javascript:alert(1))",
  "[a](data:image/png;base64,AAAA)",
  "[a](api/withdraw)",
  "![a](https://example.org/pixel.png)",
  "![a](constructor)",
])("%s runs and loads nothing", (text) => {
  expect(toHtml(text)).not.toMatch(/<(script|img)|href=/);
});

test("an image is found by its name, and its description stays text", () => {
  const images = { "ä b.png": "data:image/png;base64,AAAA" };
  expect(toHtml('![" x](<ä b.png>)', { images, inline: true })).toBe(
    '<img src="data:image/png;base64,AAAA" alt="&quot; x">',
  );
});

test("a numbered question is no list, and a heading stays under the page's", () => {
  expect(toHtml("1. Your **age**", { inline: true })).toBe("1. Your <strong>age</strong>");
  expect(toHtml("# Risks")).toContain("<h2");
});
