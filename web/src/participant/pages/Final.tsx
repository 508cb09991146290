import type { ComponentChildren } from "preact";
import { Loading, Message } from "../../design";
import type { Verdict } from "../../episode/outcomes";
import { t } from "../../i18n";
import type { Exit, PageOf } from "../../protocol/pages";
import { Copy } from "../Copy";
import { LastOutcome } from "./LastOutcome";
import { WithdrawalLink } from "./Withdrawal";

export const EXITS: Record<Exit, Verdict> = {
  completed: { icon: "check", title: t("Thank you for taking part"), text: t("Everything is saved.") },
  waited_too_long: {
    icon: "clock",
    title: t("No place became free"),
    text: t("We are sorry to have kept you waiting. Thank you for your time."),
  },
  unsuitable_device: {
    icon: "info",
    title: t("This browser cannot run the study"),
    text: t("Thank you for trying."),
  },
  no_consent: {
    icon: "info",
    title: t("You have not taken part"),
    text: t("That is fine. Thank you for considering it."),
  },
  study_full: {
    icon: "info",
    title: t("This study is full"),
    text: t("Every place has been taken. Thank you for your interest."),
  },
  failed_checks: {
    icon: "info",
    title: t("The study ends here"),
    text: t(
      "Some questions checked that they had been read, and too many of them were missed. Thank you for your time.",
    ),
  },
  not_eligible: {
    icon: "info",
    title: t("You cannot take part in this study"),
    text: t("You took part in a related one, and this one needs newcomers. Thank you for your interest."),
  },
  screened_out: {
    icon: "info",
    title: t("The study ends here"),
    text: t("Based on your answers, we cannot offer you a place in this study. Thank you for your time."),
  },
  left: {
    icon: "info",
    title: t("You have left the study"),
    text: t("The practice was not finished. Thank you for trying."),
  },
};

const CLOSED: Verdict = {
  icon: "info",
  title: t("This study has ended"),
  text: t(
    "The researchers have closed it, so your turn could not come. We are sorry. Thank you for your time.",
  ),
};

const NO_EFFORT: Verdict = {
  icon: "info",
  title: t("The task was not attempted"),
  text: t(
    "You ended the task before making a try, so the study does not count as completed. If something went wrong, please tell the researchers.",
  ),
};

export function Completion({ code, exit, redirect }: { code: string; exit: Exit; redirect: string | null }) {
  return (
    <div class="completion stack">
      <p>{exit === "completed" ? t("Your completion code") : t("Your code")}</p>
      <code>{code}</code>
      <div class="row">
        {redirect && (
          <a class="button button-primary" href={redirect} rel="noreferrer">
            {t("Hand it in and finish")}
          </a>
        )}
        <Copy text={code} label={t("Copy the code")} />
      </div>
      <p class="soft">
        {redirect
          ? t("The first button takes you to {site}.", { site: new URL(redirect).hostname })
          : t("Enter it on the site that sent you here.")}
      </p>
    </div>
  );
}

export function Final({ page, children }: { page: PageOf<"final">; children: ComponentChildren }) {
  if (page.saving) {
    return (
      <Message key="saving" icon="clock" title={t("Saving your work")}>
        <p>{t("Please keep this page open. If it takes long, you can open the same link again later.")}</p>
        <Loading label={t("Saving…")} />
      </Message>
    );
  }
  const { text, ...verdict } = page.closed ? CLOSED : page.no_effort ? NO_EFFORT : EXITS[page.exit];
  const exit = page.no_effort ? "left" : page.exit;
  return (
    <Message key="saved" {...verdict}>
      {page.exit === "completed" && <LastOutcome page={page} />}
      <p>{text}</p>
      {page.code ? (
        <Completion {...page} exit={exit} code={page.code} />
      ) : (
        <p class="soft">{t("You can close this page.")}</p>
      )}
      {children}
      <WithdrawalLink secret={page.withdrawal} />
    </Message>
  );
}
