import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Button, Loading, Notice } from "../../design";
import type { Problem } from "../../protocol/console";
import type { Loaded } from "../api";

interface PanelProps {
  title: string;
  help?: ComponentChildren;
  /** Stands opposite the title. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Panel({ title, help, aside, children }: PanelProps) {
  return (
    <section class="panel stack">
      <header class="row spread">
        <div>
          <h2>{title}</h2>
          {help && <p class="soft">{help}</p>}
        </div>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Badge({
  tone,
  children,
}: {
  tone?: "good" | "bad" | undefined;
  children: ComponentChildren;
}) {
  return <span class={tone ? `badge badge-${tone}` : "badge"}>{children}</span>;
}

interface TabsProps {
  label: string;
  tabs: readonly { href: string; label: string; current: boolean }[];
  side?: boolean;
}

export function Tabs({ label, tabs, side = false }: TabsProps) {
  return (
    <nav class={side ? "tabs tabs-side" : "tabs"} aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.current ? "page" : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

export function Failure({ problem }: { problem: Problem | undefined }) {
  return problem ? <Notice problem>{problem.reason}</Notice> : null;
}

/** What is being loaded: a spinner, the reason for a failure, or its content. */
export function Await<T>({
  loaded,
  children,
}: {
  loaded: Loaded<T>;
  children: (data: T) => ComponentChildren;
}) {
  return (
    <>
      {loaded.problem && (
        <Notice problem>
          {loaded.problem.reason}{" "}
          <button type="button" class="link" onClick={loaded.reload}>
            Try again
          </button>
        </Notice>
      )}
      {loaded.data === undefined ? !loaded.problem && <Loading /> : children(loaded.data)}
    </>
  );
}

/** Text to take elsewhere. Without a clipboard, as on plain HTTP, the button selects it. */
export function Copyable({
  label,
  text,
  children,
}: {
  label: string;
  text: string;
  children?: ComponentChildren;
}) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  function copy() {
    input.current?.select();
    navigator.clipboard?.writeText(text).then(() => setCopied(text), console.warn);
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="row copyable">
        <input id={id} ref={input} readOnly value={text} />
        <Button onClick={copy}>{copied === text ? "Copied" : "Copy"}</Button>
        {children}
      </div>
    </div>
  );
}
