/** Markdown on a page. It is not in the design system's index, so that only pages that show it load the parser. */

import "./markdown.css";
import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { Paragraphs } from "./layout";
import { type Images, toHtml } from "./markdown";

type Options = Parameters<typeof toHtml>[1];

export function Markdown({ text, ...options }: { text: string } & Options) {
  const html = useMemo(() => toHtml(text, options), [text, options.images, options.inline, options.parser]);
  const Tag = options.inline ? "span" : "div";
  return html ? <Tag class="markdown" dangerouslySetInnerHTML={{ __html: html }} /> : null;
}

/** How the current study's texts are written. */
export const TextFormat = createContext<{ markdown: boolean; images: Images }>({
  markdown: false,
  images: {},
});

/** A text that a researcher wrote: Markdown, or plain if the study's texts are. */
export function StudyText({ text, inline = false }: { text: string; inline?: boolean }) {
  const { markdown, images } = useContext(TextFormat);
  if (markdown) return <Markdown text={text} images={images} inline={inline} />;
  return inline ? text : <Paragraphs text={text} />;
}
