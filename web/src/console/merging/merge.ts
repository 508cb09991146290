/** Three-way merge of JSON documents that two people have edited from the same start. */

export interface Versions<T> {
  /** What both began with. */
  base: T;
  mine: T;
  theirs: T;
}

/** A setting that both changed, differently. A value is undefined if that side removed it. */
export interface Clash {
  /** The keys that lead to it, with an entry of a list given by its id or name. */
  path: string[];
  mine: unknown;
  theirs: unknown;
}

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Deep equality. A key that is left out equals one that is undefined. */
export function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((each, index) => same(each, b[index]));
  if (isObject(a) && isObject(b)) return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
  return a === b;
}

/** A list's entries by id or name, in order. Undefined unless each has its own. */
function byKey(list: unknown): Map<string, unknown> | undefined {
  if (!Array.isArray(list)) return undefined;
  const entries = new Map(list.map((each) => [isObject(each) ? (each.id ?? each.name) : each, each]));
  const keyed = entries.size === list.length && [...entries.keys()].every((key) => typeof key === "string");
  return keyed ? entries : undefined;
}

/** Every key of either side, in an order that keeps both sides' moves. Undefined if none does. */
function mergeOrder({ base, mine, theirs }: Versions<string[]>): string[] | undefined {
  const shared = (keys: string[]) => keys.filter((key) => mine.includes(key) && theirs.includes(key));
  const moved = (keys: string[]) => !same(shared(base), shared(keys.filter((key) => base.includes(key))));
  if (moved(mine) && moved(theirs) && !same(shared(mine), shared(theirs))) return undefined;
  // An entry that is gone from both sides, beside a new one, may have been renamed by one of them.
  const goneFromBoth = base.some((key) => !mine.includes(key) && !theirs.includes(key));
  if (goneFromBoth && [...mine, ...theirs].some((key) => !base.includes(key))) return undefined;
  const [order, other] = moved(mine) ? [[...mine], theirs] : [[...theirs], mine];
  other.forEach((key, index) => {
    if (!order.includes(key)) order.splice(order.indexOf(other[index - 1] ?? key) + 1, 0, key);
  });
  return order;
}

/**
 * Takes each side's changes, and lists those that clash. There `theirs` stands, unless `keepMine` says otherwise.
 * Objects merge by key, and lists of objects by id or name. A text, or a list of texts, is one value.
 */
export function merge<T>(
  versions: Versions<T>,
  keepMine: (clash: Clash) => boolean = () => false,
): { merged: T; clashes: Clash[] } {
  const clashes: Clash[] = [];

  function lists(path: string[], sides: unknown[]): unknown[] | undefined {
    const [base, mine, theirs] = sides.map(byKey);
    if (!(base && mine && theirs && sides.flat().some(isObject))) return undefined;
    return mergeOrder({ base: [...base.keys()], mine: [...mine.keys()], theirs: [...theirs.keys()] })
      ?.map((key) => values([...path, key], base.get(key), mine.get(key), theirs.get(key)))
      .filter((entry) => entry !== undefined);
  }

  function values(path: string[], base: unknown, mine: unknown, theirs: unknown): unknown {
    if (same(base, mine) || same(mine, theirs)) return theirs;
    if (same(base, theirs)) return mine;
    if (isObject(base) && isObject(mine) && isObject(theirs)) {
      const keys = Object.keys({ ...theirs, ...mine });
      return Object.fromEntries(
        keys.map((key) => [key, values([...path, key], base[key], mine[key], theirs[key])]),
      );
    }
    const list = lists(path, [base, mine, theirs]);
    if (list) return list;
    const clash = { path, mine, theirs };
    clashes.push(clash);
    return keepMine(clash) ? mine : theirs;
  }

  return { merged: values([], versions.base, versions.mine, versions.theirs) as T, clashes };
}
