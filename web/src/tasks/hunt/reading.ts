/** Which instructions stay on the screen. A new one is never held back, as that would make its system look slow. */

import type { Instruction } from "./protocol";

export interface OnScreen extends Instruction {
  /** When it arrived, in milliseconds. */
  since: number;
}

const MOST = 4;

/** The time to notice a text and to read it at about 200 words a minute. */
const readingMs = (text: string) => 400 + 50 * text.length;

/** The one before always stays, and so do older ones that nobody could have read yet. */
export function withInstruction(shown: readonly OnScreen[], next: Instruction, now: number): OnScreen[] {
  const last = shown.at(-1);
  if (last && next.number <= last.number) return [...shown];
  const kept = shown.filter((old) => old === last || now - old.since < readingMs(old.text));
  const { number, text, arrow, highlight } = next;
  return [...kept, { number, text, arrow, highlight, since: now }].slice(-MOST);
}
