/** Markdown with TeX between dollars or escaped brackets. It becomes MathML, which needs no fonts or styles. */

import katex from "katex";
import { safeParser } from "../../design/markdown";

// As in Pandoc, a single dollar must touch its formula and not precede a digit, so that prices stay text.
const FORMULA =
  /\$\$(.{1,5000}?)\$\$|\\\[(.{1,5000}?)\\\]|\\\((.{1,2000}?)\\\)|\$(?=\S)([^$\n]{1,500})(?<=\S)\$(?!\d)/sy;

export const parser = safeParser();

parser.inline.ruler.before("escape", "maths", (state, silent) => {
  FORMULA.lastIndex = state.pos;
  const found = FORMULA.exec(state.src);
  if (!found || FORMULA.lastIndex > state.posMax) return false;
  state.pos = FORMULA.lastIndex;
  if (!silent) {
    const token = state.push("maths", "", 0);
    token.content = found.slice(1).join("");
    token.markup = found[0];
    token.block = Boolean(found[1] ?? found[2]);
  }
  return true;
});

parser.renderer.rules.maths = (tokens, at) => {
  const { content = "", markup = "", block = false } = tokens[at] ?? {};
  try {
    return katex.renderToString(content, {
      output: "mathml",
      displayMode: block,
      strict: false,
      maxSize: 20,
    });
  } catch {
    return parser.utils.escapeHtml(markup);
  }
};
