/** What a task adds to the pages of a challenge, and where it is found. */

import type { ComponentChildren, FunctionComponent } from "preact";
import { byTask } from "../../byTask";
import type { Challenge, Rules, Team } from "../../protocol/generated/challenge";

export interface OrganiserProps {
  challenge: Challenge;
  onChange: () => void;
}

export interface TeamProps {
  team: Team;
  tab: string;
  /** The next part of the address. */
  item: string | undefined;
  onChange: () => void;
}

export interface RulesProps {
  rules: Rules;
  onChange: (part: Partial<Rules>) => void;
}

/** A task exports it as `challenge` from `tasks/NAME/challenge/index.tsx`. */
export interface ChallengeParts {
  title: string;
  /** Where it stands among the others. */
  order: number;
  /** The task's own rules in a new challenge. */
  rules: Partial<Rules>;
  RulesFields: FunctionComponent<RulesProps>;
  /** Warns of what saving a change would do. */
  warning?: (challenge: Challenge, before: Rules, after: Rules) => ComponentChildren;
  /** Words a value of the rules, when two people's changes clash. */
  showValue?: (value: unknown, path: string[]) => string | undefined;
  organiser: {
    /** Labels by address. `teams` and `rules` are drawn by the console. */
    tabs: Record<string, string>;
    Tab: FunctionComponent<OrganiserProps & { tab: string }>;
    /** Says what a team can do. */
    teamsHelp: string;
    /** Says what becomes of a removed team's work. */
    removal: string;
    BelowTeams?: FunctionComponent<OrganiserProps>;
  };
  team: {
    /** Labels by address. `results` and `members` are drawn by the console. */
    tabs: Record<string, string>;
    /** It stays in the page on every tab, so that it can keep a secret that is shown only once. */
    Tab: FunctionComponent<TeamProps>;
    /** Shown once the results are released. */
    Results: FunctionComponent<{ team: Team }>;
  };
}

const found = import.meta.glob<ChallengeParts>("../../tasks/*/challenge/index.tsx", {
  import: "challenge",
  eager: true,
});

export const CHALLENGES = new Map([...byTask(found)].sort(([, a], [, b]) => a.order - b.order));

export const NO_PAGES = "The console has no pages for this kind of challenge.";
