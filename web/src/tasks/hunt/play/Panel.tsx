import "./panel.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Goes beside the title. */
  aside?: ComponentChildren;
  /** Shown while there are no children. */
  empty: string;
  /** Keep the end in view, unless the reader has scrolled away from it. */
  follow?: boolean;
  children?: ComponentChildren;
}

export function Panel({ title, aside, empty, follow = false, children }: Props) {
  const body = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (follow && atEnd.current) body.current?.scrollTo(0, body.current.scrollHeight);
  });
  return (
    <section class={`panel panel-${title.toLowerCase().replaceAll(" ", "-")}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      <div
        ref={body}
        class="panel-body"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to do that
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          atEnd.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        {children || <p class="panel-empty">{empty}</p>}
      </div>
    </section>
  );
}
