/** The rating task's part of the participant's pages. */

import "../../episode/primer.css";
import { Icon } from "../../design";
import type { TaskPages } from "../../episode/task";
import { t } from "../../i18n";
import { Sheet } from "./Sheet";

function Primer() {
  return (
    <ul class="primer">
      <li>
        <Icon name="info" />
        <strong>{t("Read each item")}</strong>
        <span>{t("You see one at a time, with the same questions under each.")}</span>
      </li>
      <li>
        <Icon name="check" />
        <strong>{t("Give your own view")}</strong>
        <span>{t("Take the time you need. Once you have moved on, you cannot go back.")}</span>
      </li>
      <li>
        <Icon name="clock" />
        <strong>{t("Finish in one sitting")}</strong>
        <span>{t("Keep the page open until the end. A clock shows how long you have.")}</span>
      </li>
    </ul>
  );
}

export const pages: TaskPages = { Primer, Episode: Sheet };
