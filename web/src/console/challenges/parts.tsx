/** What the organiser's pages and the team's share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Confirm } from "../../design";
import type { Phase } from "../../protocol/generated/challenge";
import { Badge } from "../ui";

export const PHASES: Record<Phase, string> = {
  development: "Development",
  evaluation: "Evaluation",
  open: "Open for runs",
  closed: "Deadline passed",
  released: "Results released",
};
export const NAME_PATTERN = "[A-Za-z0-9][A-Za-z0-9_\\-]{0,47}";

export const REMOVAL =
  "Its teams, worlds, test set, submissions and ranking are deleted, and the teams' systems are cut off. Its study stays. This cannot be undone.";

/** A page's tabs, and the one that is shown: the first, unless another is asked for. */
export function tabsOf(root: string, labels: Record<string, string>, wanted = "") {
  const names = Object.keys(labels);
  const tab = names.includes(wanted) ? wanted : (names[0] ?? "");
  const tabs = Object.entries(labels).map(([name, label]) => ({
    href: `${root}/${name}`,
    label,
    current: name === tab,
  }));
  return { tab, tabs };
}

export const PhaseBadge = ({ phase }: { phase: Phase }) => (
  <Badge tone={phase === "released" ? "good" : undefined}>{PHASES[phase]}</Badge>
);

interface AskProps {
  verb: string;
  /** Ends the question, and tells like buttons apart to a screen reader. */
  what: string;
  primary?: boolean;
  disabled?: boolean;
  onYes: () => void;
  children: ComponentChildren;
}

/** A button for a step that cannot be undone. */
export function Ask({ verb, what, primary = false, disabled = false, onYes, children }: AskProps) {
  const [asking, setAsking] = useState(false);
  function answer(confirmed: boolean) {
    setAsking(false);
    if (confirmed) onYes();
  }
  return (
    <>
      <Button
        kind={primary ? "primary" : "plain"}
        disabled={disabled}
        aria-label={`${verb} ${what}`}
        onClick={() => setAsking(true)}
      >
        {primary ? `${verb} ${what}` : verb}…
      </Button>
      {asking && (
        <Confirm question={`${verb} ${what}?`} yes={verb} no="Cancel" onAnswer={answer}>
          {children}
        </Confirm>
      )}
    </>
  );
}
