/** The dialog's part of the participant's pages. */

import "../../episode/primer.css";
import { Icon } from "../../design";
import type { TaskPages } from "../../episode/task";
import { t } from "../../i18n";
import { Chat, partnerName } from "./Chat";
import { Lines } from "./Lines";
import type { DialogView } from "./protocol";

function Primer() {
  return (
    <ul class="primer">
      <li>
        <Icon name="info" />
        <strong>{t("Take turns")}</strong>
        <span>{t("Your partner is a computer. Send one message, and wait for its reply.")}</span>
      </li>
      <li>
        <Icon name="check" />
        <strong>{t("Finish when you are done")}</strong>
        <span>{t("The “Finish chat” button appears once you have had enough turns.")}</span>
      </li>
    </ul>
  );
}

function Recap({ view, letter }: { view: unknown; letter: string }) {
  const names = { participant: t("You"), system: partnerName(letter) };
  return <Lines lines={(view as DialogView).lines} names={names} />;
}

export const pages: TaskPages = { Primer, Episode: Chat, Recap };
