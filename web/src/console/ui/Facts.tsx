import "./facts.css";
import type { ComponentChildren } from "preact";

export function Facts({
  facts,
  large = false,
}: {
  facts: Record<string, ComponentChildren>;
  large?: boolean;
}) {
  return (
    <dl class={large ? "facts facts-large" : "facts"}>
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
