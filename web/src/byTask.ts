/** Keys what `import.meta.glob` found in the folders `tasks/NAME` by the tasks' names. */
export function byTask<T>(found: Record<string, T>): Map<string, T> {
  return new Map(
    Object.entries(found).map(([path, value]) => [/tasks\/([^/]+)/.exec(path)?.[1] ?? "", value]),
  );
}
