/** The pieces of a text that can be marked. Offsets count code points, as Python does, and not UTF-16 units. */

export interface Unit {
  text: string;
  start: number;
  end: number;
}

/** No unit splits an emoji, or a letter from its marks. */
export function unitsOf(text: string, granularity: "word" | "grapheme"): Unit[] {
  let end = 0;
  return Array.from(new Intl.Segmenter(undefined, { granularity }).segment(text), ({ segment }) => {
    const start = end;
    end += [...segment].length;
    return { text: segment, start, end };
  });
}

export const slice = (text: string, { start, end }: Omit<Unit, "text">) =>
  [...text].slice(start, end).join("");
