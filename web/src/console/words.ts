/** What the console calls the platform's codes. */

import type { Status } from "../protocol/generated/study";

export const STATUSES: Record<Status, string> = {
  draft: "Draft",
  piloting: "Piloting",
  open: "Open",
  paused: "Paused",
  closed: "Closed",
};

export const EXITS: Record<string, string> = {
  completed: "Completed",
  no_consent: "No consent",
  unsuitable_device: "Unsuitable device",
  study_full: "Study full",
  waited_too_long: "Waited too long",
  failed_checks: "Failed checks",
  not_eligible: "Not eligible",
  screened_out: "Screened out",
  left: "Left the tutorial",
};

export const FLAGS: Record<string, string> = {
  failed_attention: "Failed an attention check",
  failed_gold: "Failed gold items",
  inconsistent: "Inconsistent on repeats",
  speeding: "Speeding",
  straight_lining: "Straight-lining",
  no_effort: "No effort",
};

export const when = (unix: number) =>
  new Date(unix * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const count = (number: number, noun: string) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

export const slug = (title: string) =>
  title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 48)
    .replace(/^-|-$/g, "");
