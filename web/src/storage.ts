/** What the browser remembers. Where it forbids storage, nothing is remembered and nothing fails. */

type Area = "localStorage" | "sessionStorage";

/** Installations under different paths of one host keep their entries apart. */
const scoped = (key: string) => `give:${new URL(document.baseURI).pathname}:${key}`;

export function recall<Value>(key: string, area: Area = "localStorage"): Value | null {
  try {
    return JSON.parse(window[area].getItem(scoped(key)) ?? "null");
  } catch {
    return null;
  }
}

/** `null` forgets the entry. */
export function remember(key: string, value: unknown, area: Area = "localStorage"): void {
  try {
    if (value === null) window[area].removeItem(scoped(key));
    else window[area].setItem(scoped(key), JSON.stringify(value));
  } catch {
    // The page works on without it.
  }
}
