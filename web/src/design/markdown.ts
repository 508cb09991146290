/** Turns Markdown into HTML that is safe to show, whoever wrote it. */

import MarkdownIt from "markdown-it";

/** The `data:` address of each image, by the name that a text gives it. */
export type Images = Readonly<Record<string, string>>;

const LINK = /^(https?:\/\/|mailto:)/i;

function decoded(source: string): string {
  try {
    return decodeURIComponent(source);
  } catch {
    return source;
  }
}

/**
 * Makes a parser of CommonMark with tables, to which plug-ins can be added with `use`.
 * HTML stays text, a link leads only to the web or to mail, and no image is fetched from anywhere.
 */
export function safeParser() {
  const parser = new MarkdownIt({ html: false, breaks: true, linkify: true });
  const { rules } = parser.renderer;
  const { escapeHtml } = parser.utils;
  parser.linkify.set({ fuzzyLink: false });
  // The page has its `h1`, and its security policy allows no `style` attribute.
  parser.core.ruler.push("fit_page", ({ tokens }) => {
    for (const token of tokens) {
      if (token.type.startsWith("heading")) token.tag = `h${Math.min(6, Number(token.tag[1]) + 1)}`;
      const style = token.attrGet("style");
      if (style) token.attrs = [["class", String(style).replace("text-align:", "align-")]];
      if (token.nesting === 1 && token.level === 0) token.attrSet("dir", "auto");
    }
  });
  rules.link_open = (tokens, at) => {
    const href = String(tokens[at]?.attrGet("href") ?? "");
    return LINK.test(href)
      ? `<a href="${escapeHtml(href)}" target="_blank" rel="noopener noreferrer">`
      : "<a>";
  };
  rules.image = (tokens, at, options, env, renderer) => {
    const images = (env?.images ?? {}) as Images;
    const name = decoded(String(tokens[at]?.attrGet("src") ?? ""));
    const source = Object.hasOwn(images, name) ? images[name] : name;
    const alt = escapeHtml(renderer.renderInlineAsText(tokens[at]?.children ?? [], options, env));
    return source?.startsWith("data:image/") ? `<img src="${escapeHtml(source)}" alt="${alt}">` : alt;
  };
  rules.table_open = () => '<div class="wide" tabindex="0"><table dir="auto">';
  rules.table_close = () => "</table></div>";
  return parser;
}

const usual = safeParser();

/** With `inline`, a text of one line gets no paragraph, and "1. Your age" does not become a list. */
export function toHtml(text: string, { images = {} as Images, inline = false, parser = usual } = {}): string {
  const trimmed = text.trim();
  return inline && !trimmed.includes("\n")
    ? parser.renderInline(trimmed, { images })
    : parser.render(text, { images });
}
