import type { IconName } from "../design";
import { t } from "../i18n";
import { type Ended, ERASED, type Outcome } from "../protocol/episode";
import type { OwnOutcome } from "../protocol/generated/browser";

export interface Verdict {
  icon: IconName;
  title: string;
  text: string;
  problem?: boolean;
}

/** An outcome, or `erased`: the episode was stopped because one of its people withdrew or was erased. */
export type Ending = OwnOutcome | "erased";

/** How an episode ended for the person in the seat `own`. */
export function endingOf({ outcome, detail, seat }: Ended, own?: string): Ending {
  if (own && seat && seat !== own && (outcome === "cancelled" || outcome === "abandoned"))
    return "partner_left";
  return outcome === "cancelled" && detail === ERASED.detail ? "erased" : outcome;
}

export const asSentence = (title: string) => (/[!！]$/.test(title) ? title : t("{title}.", { title }));

/** What a researcher is shown. */
export const OUTCOMES: Record<Outcome, string> = {
  won: "Won",
  lost: "Lost",
  completed: "Completed",
  cancelled: "Gave up",
  abandoned: "Abandoned",
  timed_out: "Timed out",
  system_failed: "System failed",
  platform_failed: "Platform failed",
};

/** For the question before quitting: doing nothing is not paid, and nobody should learn that afterwards. */
export const QUIT_WARNING = t("In a paid study, quitting without a real try may cost you your payment.");

/** What a participant is told about each way in which an episode ends. */
export const VERDICTS: Record<Ending, Verdict> = {
  won: { icon: "trophy", title: t("You won!"), text: t("Well played.") },
  lost: {
    icon: "warning",
    title: t("The game is lost"),
    text: t("Your game counts all the same."),
    problem: true,
  },
  completed: { icon: "check", title: t("That part is done"), text: t("Thank you.") },
  cancelled: { icon: "info", title: t("You gave up"), text: t("What you did so far is kept.") },
  erased: {
    icon: "info",
    title: t("This part was stopped"),
    text: t("Its record is being erased on request. You did nothing wrong."),
  },
  abandoned: { icon: "clock", title: t("You were away for too long"), text: t("That part has ended.") },
  partner_left: {
    icon: "info",
    title: t("A partner left before the end"),
    text: t("You did nothing wrong, and your part counts in full."),
  },
  timed_out: { icon: "clock", title: t("Time is up"), text: t("What you did so far counts all the same.") },
  system_failed: {
    icon: "warning",
    title: t("The other side stopped answering"),
    text: t("You did nothing wrong."),
    problem: true,
  },
  platform_failed: {
    icon: "warning",
    title: t("Something went wrong on our side"),
    text: t("We are sorry. You did nothing wrong."),
    problem: true,
  },
};
