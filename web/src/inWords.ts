/** `round_began` as "Round began". */
export const inWords = (name: string) =>
  name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
