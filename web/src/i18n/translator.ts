/** Looks texts up in a catalogue, whose keys are the English texts and whose values are ICU messages. */

import { IntlMessageFormat } from "intl-messageformat";
import type { ComponentChildren } from "preact";

export type Values = Record<string, string | number>;
/** A function wraps the content of the tag of its name, as in `<link>this</link>`. */
export type RichValues = Record<
  string,
  ComponentChildren | ((content: ComponentChildren) => ComponentChildren)
>;

const PLACEHOLDER = /\{(\w+)\}/g;

export class Translator {
  private readonly texts: Map<string, string>;
  private readonly formats = new Map<string, IntlMessageFormat>();
  private patterns?: { source: string; pattern: RegExp }[];

  constructor(
    readonly language: string,
    texts: Record<string, string>,
  ) {
    this.texts = new Map(Object.entries(texts));
  }

  /** Without `values`, the text is plain, and its braces mean nothing. */
  text(source: string, values?: Values): string {
    return values ? [this.rich(source, values)].flat().join("") : (this.texts.get(source) ?? source);
  }

  /** A translation that cannot be formatted gives way to the English text. */
  rich(source: string, values: RichValues): ComponentChildren {
    for (const message of [this.text(source), source]) {
      try {
        const format = this.formats.get(message) ?? new IntlMessageFormat(message, this.language);
        this.formats.set(message, format);
        return format.format<ComponentChildren>(values);
      } catch (error) {
        console.error(`The text "${message}" cannot be shown:`, error);
      }
    }
    return source;
  }

  /** Translates English that a server has put together from known sentences. Unknown ones stay. */
  sentences(english: string): string {
    if (this.texts.size === 0) return english;
    const rest = english.match(/.+?(?:[.!?](?= |$)|$) ?/gs) ?? [];
    const done: string[] = [];
    while (rest.length > 0) {
      let count = rest.length;
      const run = () => rest.slice(0, count).join("").trim();
      while (count > 1 && this.match(run()) === undefined) count--;
      done.push(this.match(run()) ?? run());
      rest.splice(0, count);
    }
    return done.join(" ").replace(/([。！？]) /g, "$1");
  }

  /** Finds the key that gives `english` once its placeholders are filled, and translates those too. */
  private match(english: string): string | undefined {
    if (this.texts.has(english)) return this.texts.get(english);
    this.patterns ??= [...this.texts.keys()]
      .filter((source) => source.search(PLACEHOLDER) >= 0 && !/[{}<]/.test(source.replace(PLACEHOLDER, "")))
      .filter((source) => /\p{L}/u.test(source.replace(PLACEHOLDER, "")))
      .sort((a, b) => b.length - a.length)
      .map((source) => {
        const literal = source.replace(/[\\^$.*+?()[\]|]/g, "\\$&");
        return { source, pattern: new RegExp(`^${literal.replace(PLACEHOLDER, "(?<$1>[^.!?]+?)")}$`) };
      });
    for (const { source, pattern } of this.patterns) {
      const groups = pattern.exec(english)?.groups;
      if (!groups) continue;
      const values = Object.entries(groups).map(([name, value]) => [name, this.match(value) ?? value]);
      return this.text(source, Object.fromEntries(values));
    }
    return undefined;
  }
}
