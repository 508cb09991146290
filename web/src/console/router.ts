/** Addresses under the console's root are pages of this one app. */

import { useEffect, useState } from "preact/hooks";

const root = () => new URL(document.baseURI).pathname;
const segments = () => location.pathname.slice(root().length).split("/").filter(Boolean);

export function navigate(path: string, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", new URL(path, document.baseURI));
  dispatchEvent(new PopStateEvent("popstate"));
}

function follow(event: MouseEvent) {
  const link = (event.target as Element).closest("a");
  const plain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
  if (!link || !plain || link.target || link.hasAttribute("download")) return;
  if (link.href.startsWith(document.baseURI) && !link.pathname.startsWith(`${root()}api/`)) {
    event.preventDefault();
    navigate(link.href);
  }
}

/** The address's segments under the console's root. Use it once: it also takes over ordinary links. */
export function useRoute(): string[] {
  const [path, setPath] = useState(segments);
  useEffect(() => {
    const update = () => setPath(segments());
    addEventListener("popstate", update);
    addEventListener("click", follow);
    return () => {
      removeEventListener("popstate", update);
      removeEventListener("click", follow);
    };
  }, []);
  return path;
}
