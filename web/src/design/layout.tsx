import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface ShellProps {
  title?: string;
  /** Stands opposite the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A page with one card of reading width. */
export function Shell({ title, aside, children }: ShellProps) {
  return (
    <div class="shell">
      <header class="row">
        <strong dir="auto">{title}</strong>
        {aside}
      </header>
      <main class="card stack">{children}</main>
    </div>
  );
}

/** A page's heading. It takes the focus when it appears, so a screen reader notices the new page. */
export function Heading({ children }: { children: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h1 ref={heading} tabIndex={-1} dir="auto">
      {children}
    </h1>
  );
}

/** Plain text, in which a blank line starts a paragraph. */
export function Paragraphs({ text }: { text: string }) {
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  return (
    <>
      {paragraphs.map((paragraph, index) => (
        <p key={index} class="prose" dir="auto">
          {paragraph.trim()}
        </p>
      ))}
    </>
  );
}
