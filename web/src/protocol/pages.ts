/** The participant's HTTP API. */

import type * as browser from "./generated/browser";

export type { Joined, Met, Page } from "./generated/browser";
export type { Device, Exit } from "./generated/study";

/** A page makes some problems itself, and those have no item. */
export type Problem = Pick<browser.Problem, "code" | "reason"> & Partial<browser.Problem>;
export type Answers = browser.Reply["answers"];
export type Reply = Pick<browser.Reply, "step"> & Partial<browser.Reply>;
export type PageOf<Kind extends browser.Page["page"]> = Extract<browser.Page, { page: Kind }>;
